"""The studio on what a game reports: its view, and its declared node types."""

import json
import math

import numpy as np
import pytest
from pygame import Rect, Vector2
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter

from behaviours import Runner, Task, declare_nodes, load_tree
from runtime.debugging.reading import read_recording
from runtime.debugging.recorded import RecordedSnapshot
from runtime.view.colours import DARK
from runtime.view.reported_scene import ReportedScene, reported_at
from studio.editors.tree.palette import Palette
from tests.support.declared import NODES, project_for_a_game
from tests.support.trees import stub, tree

SWITCHES = {"cones", "paths", "shapes"}


@pytest.fixture
def record(tmp_path):
    def run(play):
        (tmp_path / "idle.json").write_text(json.dumps(tree(stub("Idle"))))
        runner, idle = Runner(), load_tree(tmp_path / "idle.json")
        for own in ("ann", "bob", "ghost"):
            runner.add(own, idle)
        with runner.record(tmp_path / "run.skulkrec"):
            play(runner, runner.view)
        return read_recording(tmp_path / "run.skulkrec")

    return run


def yard(unit, origin):
    """Ann looks at a wall, while Bob walks down the far side of it."""

    def at(x, y):
        return Vector2(origin) + unit * Vector2(x, y)

    def play(runner, view):
        view.walls([(*at(5, -4), unit, 8 * unit), (at(-4, -9), at(14, -9)), (at(-4, 9), at(14, 9))])
        view.cone("ann", 60, 9 * unit)
        for frame in range(120):
            view.body("ann", at(0, 0), 0, 0.5 * unit)
            view.body("bob", at(12, frame / 10 - 6), 90, 0.5 * unit)
            if frame == 30:
                view.line(at(-3, 6), at(3, 6), colour="#00ff00", seconds=0.5)
            runner.step()

    return at, play


def painted(world, switches=SWITCHES):
    scene, image = ReportedScene(), QImage(500, 500, QImage.Format.Format_RGB32)
    camera = scene.fitting(world, 500, 500)
    with QPainter(image) as painter:
        scene.paint(painter, world, camera, DARK, switches, None)
    return camera, lambda point: image.pixelColor(camera.to_screen(point).toPoint())


@pytest.mark.parametrize(
    "unit, origin", [(1, (0, 0)), (32, (-5000, -900)), (0.001, (0, 0)), (1000, (1e6, 0))]
)
def test_walls_cones_and_bodies_are_drawn_in_any_units(qapp, record, unit, origin):
    at, play = yard(unit, origin)
    recording = record(play)
    world = RecordedSnapshot(recording).go_to(recording.start_of(40))
    (camera, colour), (_, plain) = painted(world), painted(world, ())
    assert colour(at(5.5, 3)) == QColor(DARK.wall) and colour(at(12, -2)) == QColor(DARK.teams[0])
    assert colour(at(3.3, 0.4)) != plain(at(3.3, 0.4)), "the cone"
    assert colour(at(7.3, 0.4)) == plain(at(7.3, 0.4)), "which stops at the wall"
    assert reported_at(world, camera, camera.to_screen(at(0.3, 0))).id == "ann"
    assert reported_at(world, camera, camera.to_screen(at(2, 0))) is None
    assert not world.has_place(world.agents["ghost"])


def test_a_debug_shape_lasts_until_the_games_next_turn_or_for_its_seconds(record):
    def play(runner, view):
        for turn in range(40):  # Its pace is now slower than the runner's, and now faster.
            if turn < 30:
                view.text((0, 0), turn)
            if turn == 2:
                view.circle(np.zeros(2), 5, (255, 0, 0), seconds=0.1, agent="ann")
                view.walls([Rect(0, 0, 4, 2)], "door")
            if turn == 6:
                view.walls([], "door")
            runner.advance(1 / 30 if turn < 10 else 1 / 120)
            runner.flush()

    recording = record(play)
    world, frames = RecordedSnapshot(recording), range(recording.end)
    shown = {frame: world.go_to(recording.start_of(frame)).reported.groups for frame in reversed(frames)}
    texts = [[one.text for one in shown[frame].get(("", "debug"), ())] for frame in frames]
    assert texts == [[str(turn)] for turn in (*sorted([*range(10)] * 2), *range(11, 30, 2))] + [[]] * 5
    assert [frame for frame in frames if any(own == "ann" for own, _ in shown[frame])] == [*range(4, 11)]
    assert [frame for frame in frames if ("", "walls door") in shown[frame]] == [*range(4, 12)]
    assert shown[4]["", "walls door"][0].points == ((0, 0), (4, 0), (4, 2), (0, 2))


def test_a_games_nonsense_is_refused_by_name_or_left_out_of_the_picture(qapp, record):
    def play(runner, view):
        for call, cause in [
            (lambda: view.body("ann", "here"), 'the body "ann"'),
            (lambda: view.walls([(1, 2, 3)]), "width, height"),
            (lambda: view.circle((0, 0), 1, colour=(300, 0, 0)), "0 to 255"),
            (lambda: view.path("ann", [3]), "expected a point"),
        ]:
            with pytest.raises(ValueError, match=cause):
                call()
        view.body("ann", (math.nan, 0))
        view.body("bob", (3, 4), math.inf)
        view.cone("bob", 720, 5, "no such colour")
        view.circle((0, 0), 1e11)
        view.path("ann", [(1e12, -1e12), (0, 0)])
        runner.step()

    recording = record(play)
    world = RecordedSnapshot(recording).go_to(recording.latest)
    assert [world.ids[row] for row in world.reported.rows] == ["bob"]
    assert painted(world)[1]((3, 4)) == QColor(DARK.teams[0])


def test_a_click_watches_the_agent_that_was_there_in_the_frame_shown(open_studio, record):
    at, play = yard(32, (-5000, -900))
    studio = open_studio("blank")
    studio.window.recordings.view(record(play), "yard")
    studio.scrub(100)
    late = at(12, studio.world.frame / 10 - 6)
    studio.click_world(late)
    assert studio.window.context.agent.id == "bob"
    studio.click_world(at(0, 0))
    studio.scrub(5)
    studio.click_world(late)
    assert studio.window.context.agent.id == "ann"
    assert not studio.window.commands["shapes"].reason and studio.window.commands["patrols"].reason


def test_a_declared_type_is_in_the_palette_and_its_stub_is_set_in_the_inspector(open_studio, tmp_path):
    studio = open_studio(project_for_a_game(tmp_path / "game"))
    studio.click_asset("trees/dog.json")
    studio.click_node("top")
    studio.add("bark")
    studio.fill("Times", "5")
    added = studio.workspace.document("trees/dog.json")["root"]["children"][-1]
    assert (added["type"], added["params"]["times"]) == ("Bark", 5)
    studio.run(0.5)
    assert studio.world.agents["dog"].branch == "Sequence"
    studio.click_asset("declarations/game.json")
    studio.click(studio.inspector.field("Is true"))
    studio.run(2.5)
    assert studio.world.agents["dog"].branch == "Wait"
    studio.press("Ctrl+Z")
    assert "IsAwake" not in studio.workspace.document("declarations/game.json").get("stubs", {})
    declare_nodes(tmp_path / "game", [*NODES, type("Fetch", (Task,), {})])
    palette = studio.window.findChild(Palette).types
    studio.qtbot.waitUntil(lambda: bool(palette.findItems("Fetch", Qt.MatchFlag.MatchExactly)))
