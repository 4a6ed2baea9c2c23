"""How long `skulk check` takes, from start to exit, on a project that is full of misspelt names."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from runtime.project.creating import new_project

COMMAND = [sys.executable, "-c", "from studio.cli.app import main; main()", "check", "--json"]
TARGET = "The target is under 2 s for 2,000."
MISTAKES = {
    "Keys, among as many": lambda number: {
        "type": "Wait",
        "params": {"seconds": {"key": f"pateince_{number}"}},
    },
    "Node types": lambda number: {"type": f"MoevTo{number}"},
    "Parameters": lambda number: {"type": "Wait", "params": {"seconds": 1, f"secnods{number}": 1}},
}


def seconds(mistake, count):
    """Of CPU."""
    keys = {f"patience_{number}": {"type": "float", "default": 1} for number in range(count)}
    tree = {"keys": keys, "root": {"type": "Sequence", "children": list(map(mistake, range(count)))}}
    with tempfile.TemporaryDirectory() as scratch:
        new_project(folder := Path(scratch, "game"), "blank")
        (folder / "trees" / "typos.json").write_text(json.dumps(tree, indent=2), encoding="utf-8")
        before = sum(psutil.Process().cpu_times()[2:4])
        report = json.loads(subprocess.run([*COMMAND, folder], capture_output=True, check=False).stdout)
        took = sum(psutil.Process().cpu_times()[2:4]) - before
    assert len({one["line"] for one in report["problems"] if "did you mean" in one["message"]}) == count
    return took


def main():
    print("| Misspelt | 200 | 2,000 |\n| --- | --- | --- |")
    for name, mistake in MISTAKES.items():
        print(f"| {name} | {seconds(mistake, 200):.2f} s | {seconds(mistake, 2000):.2f} s |")
    print(f"\n{TARGET}")


if __name__ == "__main__":
    main()
