"""Loads a packed game as a player's machine would, to see that nothing is missing from it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec

from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.lint.checking import check_project
from runtime.project.folder import open_project
from runtime.world.world import World

_ROOT = Path(__file__).resolve().parents[2]


def errors_in(game: Path, trust: bool, original: Path | None) -> list[Problem]:
    """With `trust` it takes a new process, which has no module of the `original` and is not in its folder."""
    if not trust:
        return errors_here(game, trust=False)
    given = [Path(path).resolve() for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    paths = [_ROOT, *(path for path in given if not (original and _is_own(path, original)))]
    with tempfile.TemporaryDirectory(prefix="skulk-") as empty:
        answer = Path(empty, "errors.json")
        ended = subprocess.run(
            [sys.executable, "-B", "-m", __name__, str(game.resolve()), str(answer)],
            cwd=empty,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if answer.exists():
            return msgspec.json.decode(answer.read_bytes(), type=list[Problem])
    said = ended.stderr.decode(errors="replace").strip().splitlines()[-1:]
    return [
        Problem("", (), ": ".join([f"loading it ended the process, with status {ended.returncode}", *said]))
    ]


def _is_own(path: Path, project: Path) -> bool:
    return path.is_relative_to(project) and "site-packages" not in path.parts


def errors_here(game: Path, trust: bool) -> list[Problem]:
    """In this process. With `trust` it also runs each level for a second."""
    try:
        project = open_project(game, trust)
        Report(project.code.problems).raise_errors()
        Report(check_project(project)).raise_errors()
        for level in project.library.names("levels"):
            world = World(project, level)
            if trust:  # A node may import a module, or open a file, only once it runs.
                world.step(FRAMES_A_SECOND)
    except BadInput as error:
        return list(error.problems)
    return []


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(msgspec.json.encode(errors_here(Path(sys.argv[1]), trust=True)))
