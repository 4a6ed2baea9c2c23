"""A process of Godot that listens for the studio."""

import subprocess

import pytest

from tests.support.godot import GODOT, bare_project, environment
from tests.support.godot_listening import Game, sentry


@pytest.fixture(scope="module")
def process(tmp_path_factory):
    folder = bare_project(tmp_path_factory.mktemp("listening"))
    command = [GODOT, "--headless", "--path", folder, "-s", "listening.gd"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        (folder / "errors.txt").open("w") as errors,
        subprocess.Popen(command, stderr=errors, env=environment(folder), **pipes) as started,
    ):
        yield started, folder
        started.kill()


@pytest.fixture
def game(process):
    game = Game(*process)
    with game.stack:
        yield game
    assert "SCRIPT ERROR" not in (game.folder / "errors.txt").read_text()


@pytest.fixture
def watched(game):
    game.start({"trees/main": sentry()}, ["add", "sam", "main"], ["step", 3])
    game.attach()
    return game
