"""Slips in a game's own code are refused by name, and never silently ignored."""

import json
import shutil

import pytest

from behaviours import BadInput, GameRunner, Runner, Task, load_project
from examples.night_watch.__main__ import PRACTICE
from runtime.debugging.reading import read_recording
from tests.support.games import Plain, game_of, written
from tests.support.trees import node
from tests.support.worlds import project


def test_a_misspelt_field_of_a_spawn_is_an_error_unless_it_is_the_games_own(tmp_path):
    runner, game = game_of(tmp_path, {"at": [2, 2]}, supplied={"own_fields": "loot"})
    game.at["new"], game.faces["new"] = (3, 3), 0
    with pytest.raises(BadInput, match='unknown field "sped"; did you mean "speed"'):
        runner.spawn("new", "a", sped=3)
    runner.spawn("new", "a", speed=3, loot=5)
    assert runner.fields("new")["loot"] == 5


def test_a_method_with_the_wrong_arguments_is_an_error_on_loading():
    class Wrong(Plain):
        def walk(self, to): ...

    class Unusual(Plain):
        line_is_clear = staticmethod(lambda start, end: True)

        def walk(self, *arguments, gently=True): ...

    level = load_project(PRACTICE, Unusual, own_fields=["evidence"]).level()
    load_project(PRACTICE, Unusual(level), own_fields=["evidence"])
    for game in (Wrong, Wrong(level)):
        with pytest.raises(BadInput, match=r"Wrong to have walk\(id, to\), with just those arguments"):
            load_project(PRACTICE, game, own_fields=["evidence"])


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda runner: runner.step(1 / 60), "`advance` takes seconds"),
        (lambda runner: runner.despawn(runner.agents["a0"]), "some text as an id"),
        (lambda runner: runner.path(runner.agents["a0"]), "some text as an id"),
        (lambda runner: runner.remove("a0"), "expected an agent"),
        (lambda runner: runner.listen("0"), "whole number as the port"),
        (lambda runner: runner.listen(0, while_paused=[]), "expected a function"),
        (lambda runner: runner.view.walls((1, 2, 3, 4)), "a list of walls"),
    ],
)
def test_the_wrong_kind_of_argument_is_named(tmp_path, slip, words):
    with pytest.raises((TypeError, ValueError), match=words):
        slip(game_of(tmp_path, {"at": [2, 2]})[0])


def test_milliseconds_given_to_advance_are_warned_of_and_a_sleep_is_not():
    runner, problems = Runner(), []
    runner.on_problem = problems.append
    for seconds in (600, 0.016) * 6:
        runner.advance(seconds)
    assert not problems
    for _ in range(20):
        runner.advance(16)
    assert len(problems) == 1 and "not milliseconds" in problems[0].message


def test_recording_needs_no_with_and_one_file_takes_one_recording_at_a_time(tmp_path):
    runner, path = Runner(), tmp_path / "run.skulkrec"
    recording = runner.record(path)
    runner.step(70)
    with pytest.raises(BadInput, match="being recorded to already"):
        runner.record(path)
    recording.close()
    runner.step(10)
    assert (read := read_recording(path)).end == 70 and read.is_whole


def test_a_misspelt_field_in_a_reloaded_file_is_warned_of(tmp_path):
    loaded = load_project(written(tmp_path, project([{"at": [2, 2]}]).documents), Plain)
    runner, problems = GameRunner(loaded, Plain(loaded.level()), reload=True), []
    runner.add_level(loaded.level())
    runner.on_problem = problems.append
    written(tmp_path, {"archetypes/a.json": {"tree": "main", "sped": 6}})
    runner.step()
    assert [(one.severity, one.place) for one in problems] == [("warning", ("sped",))]


def test_a_task_that_forgets_to_return_its_status_is_reported(tmp_path):
    class Forget(Task):
        def update(self): ...

    (runner, _), problems = (
        game_of(tmp_path, {"at": [2, 2]}, root=node("Forget"), supplied={"nodes": [Forget]}),
        [],
    )
    runner.on_problem = problems.append
    runner.step()
    assert "test_mistakes.py" in problems[0].file and "update returned None" in problems[0].message


def test_files_that_name_their_schemas_give_a_game_no_more_warnings(tmp_path):
    folder = shutil.copytree(PRACTICE, tmp_path / "game")
    plain = load_project(folder, Plain, own_fields=["evidence"], archetypes=["scout"]).warnings
    for path in folder.rglob("*.json"):
        path.write_text(json.dumps({"$schema": "a.json"} | json.loads(path.read_bytes())))
    assert load_project(folder, Plain, own_fields=["evidence"], archetypes=["scout"]).warnings == plain
