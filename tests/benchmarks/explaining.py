"""A minute of `crowd`, recorded: the file's size, and `skulk explain` on it from launch to exit.

Run: python -m tests.benchmarks.explaining [PROJECT]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

SKULK = [sys.executable, "-c", "from studio.cli.app import main; main()"]
TRIES = 3


def skulk(*arguments):
    """Its output, and its seconds by the clock and of CPU. As once installed, it has its bytecode."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    before, start = sum(os.times()[2:4]), perf_counter()
    out = subprocess.check_output([*SKULK, *map(str, arguments)], env=environment)
    return out, perf_counter() - start, sum(os.times()[2:4]) - before


def explain(title, *arguments):
    outs, clocks, processors = zip(*(skulk("explain", *arguments) for _ in range(TRIES)), strict=True)
    print(f"explain, {title}: {min(clocks):.2f} s by the clock, {min(processors):.2f} s of CPU")
    return outs[0]


def ask_about(path):
    run = json.loads(explain("the warnings about everyone", path, "--json"))
    for agent in run["agents"][len(run["agents"]) // 3], run["agents"][-3]:
        explain(f"{agent} at the end (target: 1 s)", path, "--agent", agent)
    explain(f"{agent} half-way", path, "--agent", agent, "--frame", run["end"] // 2 + 25)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.skulkrec")
        _, clock, processor = skulk("run", (sys.argv[1:] or ["crowd"])[0], "--seconds", 60, "--record", path)
        print(f"recorded in {clock:.1f} s by the clock, {processor:.1f} s of CPU")
        print(
            f"file: {path.stat().st_size / (1 << 20):.1f} MB (target: 25), or {path.stat().st_size:,} bytes"
        )
        ask_about(path)
