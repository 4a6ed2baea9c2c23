"""Seconds of CPU for every `skulk` command, from launch to exit, on `manor` and on two sizes of large project.

The commands are listed by the CLI itself, and any that has no case here is named.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import typer

from behaviours.assets.files import write_document
from studio.cli.app import app
from tests.benchmarks import estate
from tests.benchmarks.growth import growth, heading, is_wanted, make_project, parser
from tests.benchmarks.starting import COMMAND, SKULK

ELSEWHERE = {"attach": "it takes no project, and tests.benchmarks.attaching times it"}
# Each is a command line, run in the project's folder. Later ones read what earlier ones wrote.
CASES = {
    "new": "new ../fresh --from manor",
    "check": "check .",
    "run": "run . --seconds 2",
    "run --record": "run . --seconds 2 --record ../run.skulkrec",
    "explain": "explain ../run.skulkrec",
    "explain --agent": "explain ../run.skulkrec --agent {guard}",
    "replay --find": "replay ../run.skulkrec --find target",
    "replay --verify": "replay ../run.skulkrec --verify",
    "replay --project": "replay ../run.skulkrec --project .",
    "test": "test . --jobs 1",
    "test --scenario": "test . --scenario {scenario} --jobs 1",
    "diff": "diff . ../edited",
    "diff HEAD": "diff HEAD",
    "diff --behaviour": "diff . ../edited --behaviour --scenario {scenario} --jobs 1",
    "merge": "merge {level} ../ours.json ../edited/{level} --path {level}",
    "export": "export . -o ../game.skulk",
    "export --to godot": "export . --to godot -o ../godot",
    "export-tree xml": "export-tree . {tree} -o ../tree.xml",
    "export-tree svg": "export-tree . {tree} -o ../tree.svg",
    "import": "import ../tree.xml --into ../edited",
    "trace": "trace trees/{machine}.json",
    "schema": "schema tree --project .",
    "nodes": "nodes --project .",
    "explore": "explore . --runs 1 --jobs 1",
    "sneak": "sneak . --agent thief --to {goal} --seconds 10 --jobs 1",
    "setup-git": "setup-git",
    "studio": "studio .",
    "play": "play . --level {start}",
}
_NEEDS = {"../run.skulkrec": "run --record", "../tree.xml": "export-tree xml"}
_WINDOWS = "studio", "play"  # Until the window is painted.
_MANOR = {"start": "grounds", "tree": "guard", "machine": "take_it_easy", "guard": "wat", "goal": "6.5,32.5"}
_ESTATE = {"start": "estate", "tree": "steward", "machine": "moods", "guard": "guard_0", "goal": "12.5,6.5"}


def commands_with_no_case() -> list[str]:
    timed = {line.split()[0] for line in CASES.values()}
    return [name for name in typer.main.get_command(app).commands if name not in timed]


def prepare(scratch: Path, size: int) -> dict[str, str]:
    """Makes the project and two edits of it, and gives the names that the command lines lack."""
    make_project(folder := scratch / "project", size)
    names = _ESTATE | {"scenario": "round_0"} if size else _MANOR | {"scenario": "watchman"}
    names["level"] = level = estate.LEVEL if size else "levels/grounds.json"
    shutil.copytree(folder, scratch / "edited", ignore=shutil.ignore_patterns(".git"))
    for path, group in ((scratch / "ours.json", "things"), (scratch / "edited" / level, "agents")):
        document = json.loads((folder / level).read_text())
        document[group] = [one | {"facing": 180} for one in document[group]]
        write_document(path, document)
    (scratch / "godot").mkdir()
    (scratch / "godot/project.godot").write_text("config_version=5\n")
    return names


def cpu_of(line: str, scratch: Path) -> float:
    """Status 1 is an answer, such as that no route was found. Any other failure is printed, and has no time."""
    environment = os.environ | {"XDG_CONFIG_HOME": str(scratch), "SKULK_PLAYER_HOME": str(scratch)}
    environment |= {"PYTHONPATH": str(Path(__file__).parents[2]), "QT_QPA_PLATFORM": "offscreen"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-c", SKULK if line.startswith(_WINDOWS) else COMMAND, *line.split()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ended = subprocess.run(command, cwd=scratch / "project", env=environment, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if ended.returncode not in (0, 1) or "Traceback" in ended.stderr:
        print(f"skulk {line}: {ended.stderr[-300:]}", file=sys.stderr)
        return float("nan")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    asked = parser(__doc__, "commands").parse_args()
    wanted = [name for name in CASES if is_wanted(name, asked.only)]
    wanted += [maker for file, maker in _NEEDS.items() if any(file in CASES[name] for name in wanted)]
    with tempfile.TemporaryDirectory() as scratch:
        projects = {Path(scratch, str(size)): prepare(Path(scratch, str(size)), size) for size in asked.sizes}
        print(f"{'Seconds of CPU':20}{heading(asked.sizes)}")
        for name in (name for name in CASES if name in wanted):
            costs = [cpu_of(CASES[name].format(**names), folder) for folder, names in projects.items()]
            figures = "".join(f"{cost:9.1f}" for cost in costs)
            print(f"{name:20}{figures}{growth(asked.sizes, costs, 0.3)}", flush=True)
    for name in commands_with_no_case():
        print(f"Not timed: {name}: {ELSEWHERE.get(name, 'IT HAS NO CASE')}")


if __name__ == "__main__":
    main()
