"""`skulk play`, and the same for the player with no studio. What can be refused is, before Qt starts."""

import argparse
import sys
from pathlib import Path

from behaviours.assets.problems import BadInput, Report
from runtime.lint.checking import check_project
from runtime.platform.no_home import name_a_home
from runtime.platform.terminal import guard_streams, say
from runtime.player.display import start_qt
from runtime.player.storage.identity import game_folder
from runtime.player.storage.saves import check_fit, read_save
from runtime.project.folder import open_project
from runtime.project.own_code import loaded
from runtime.project.project import Project
from runtime.world.garbage import pause_collections


def open_player(source: str, level: str | None, seed: int | None, trust: bool, save: Path | None) -> int:
    """The exit status. Raises `BadInput`."""
    pause_collections()
    project, app = open_project(source, trust), None
    if save:
        check_fit(project, game_folder(project), read_save(save), save)
    if project.code.awaits_trust:
        if (app := start_qt()) is None:
            return 2
        from runtime.player.starting import may_run_code

        if not may_run_code(project):
            return 0
        assert project.folder is not None
        project = project.with_code(loaded(project.code, project.folder))
    _check(project, level)
    if (app := app or start_qt()) is None:
        return 2
    from runtime.player.starting import run_player

    return run_player(app, project, level, seed, save)


def play_from_arguments(program: str, game: str | None = None) -> int:
    """With no `game`, the first argument names it."""
    guard_streams()
    name_a_home()
    parser = argparse.ArgumentParser(prog=program, description="Play a game.")
    if game is None:
        parser.add_argument("project", help="A project's folder, a .skulk file, or an example's name.")
    parser.add_argument("--level", help="Go straight to this level.")
    parser.add_argument("--save", type=Path, metavar="FILE", help="Go straight on from this save.")
    parser.add_argument("--seed", type=int, help="Seeds every random stream. Without it, each match differs.")
    parser.add_argument("--trust", action="store_true", help="Run the game's Python nodes without asking.")
    given = parser.parse_args()
    if not -(2**31) <= (given.seed or 0) < 2**63:
        parser.error("--seed is out of range")
    try:
        return open_player(game or given.project, given.level, given.seed, given.trust, given.save)
    except BadInput as error:
        for problem in error.problems:
            say(f"{problem.severity}: {problem}", file=sys.stderr)
        return 2


def _check(project: Project, level: str | None) -> None:
    Report(check_project(project, running=[level] if level else [])).raise_errors()
    project.level_name(level)
