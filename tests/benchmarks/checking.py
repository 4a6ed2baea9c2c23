"""How long `skulk check` takes, from start to exit, on a project that is full of misspelt names."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import psutil

from runtime.project.creating import new_project

COMMAND = [sys.executable, "-c", "from studio.cli.app import main; main()", "check", "--json"]
TARGET = "The target is under 2 s for 2,000."


def in_a_tree(node, count):
    keys = {f"patience_{number}": {"type": "float", "default": 1} for number in range(count)}
    return "trees", {"keys": keys, "root": {"type": "Sequence", "children": list(map(node, range(count)))}}


def in_a_level(fields, count):
    patrols = {f"round_{number}": {"points": [[1, 1]]} for number in range(count)}
    agents = [{"at": [1, 1]} | fields(number) for number in range(count)]
    return "levels", {"tiles": ["..", ".."], "patrols": patrols, "agents": agents}


def wait(**params):
    return {"type": "Wait", "params": {"seconds": 1} | params}


def check(condition):
    return {"decorators": [{"type": "Check", "params": {"condition": condition}}]}


MISTAKES = {
    "Keys, among as many": partial(in_a_tree, lambda at: wait(seconds={"key": f"pateince_{at}"})),
    "The same in expressions": partial(in_a_tree, lambda at: wait() | check(f"pateince_{at} > 0")),
    "Node types": partial(in_a_tree, lambda at: {"type": f"MoevTo{at}"}),
    "Parameters": partial(in_a_tree, lambda at: wait(**{f"secnods{at}": 1})),
    "Agents' archetypes": partial(in_a_level, lambda at: {"archetype": f"wakler{at}"}),
    "Patrols, among as many": partial(in_a_level, lambda at: {"patrol": f"ruond_{at}"}),
}


def seconds(mistake, count):
    """Of CPU."""
    kind, document = mistake(count)
    with tempfile.TemporaryDirectory() as scratch:
        new_project(folder := Path(scratch, "game"), "blank")
        (folder / kind / "typos.json").write_text(json.dumps(document, indent=2), encoding="utf-8")
        before = sum(psutil.Process().cpu_times()[2:4])
        report = json.loads(subprocess.run([*COMMAND, folder], capture_output=True, check=False).stdout)
        took = sum(psutil.Process().cpu_times()[2:4]) - before
    assert len({one["line"] for one in report["problems"] if "unknown" in one["message"]}) == count
    return took


def main():
    print("| Misspelt | 200 | 2,000 |\n| --- | --- | --- |")
    for name, mistake in MISTAKES.items():
        print(f"| {name} | {seconds(mistake, 200):.2f} s | {seconds(mistake, 2000):.2f} s |")
    print(f"\n{TARGET}")


if __name__ == "__main__":
    main()
