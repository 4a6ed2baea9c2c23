"""The demos' scenes, as the studio sees them and as levels."""

import json
import math
import shutil
import subprocess
from contextlib import closing

import pytest

from behaviours.trace.shapes import Cone
from runtime.debugging.recorded import RecordedSnapshot
from runtime.lint.checking import check_project
from runtime.project.folder import open_project
from runtime.targets.game import GameTarget
from runtime.world.commands import EditAssets
from tests.support.attaching import until
from tests.support.godot import GODOT, environment, godot, needs_godot
from tests.support.godot_listening import why
from tests.support.godot_scenes import PRACTICE, demo_with

pytestmark = needs_godot
in_both = pytest.mark.parametrize("scene", ["yard_2d.tscn", "yard_3d.tscn"])


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return demo_with(PRACTICE, tmp_path_factory.mktemp("demos") / "game")


@pytest.fixture
def target(demo, scene):
    command = [GODOT, "--headless", "--no-header", "--path", demo, scene, "--", "--skulk-listen=0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment(demo), **pipes) as game:
        try:
            with closing(GameTarget.connect(game.stdout.readline().split()[-1])) as attached:
                yield attached
        finally:
            game.kill()
        assert game.stderr.read() == ""


def view_after(target, frames):
    end = target.recording.end + frames
    until(lambda: target.recording.end >= end or target.ending, target.poll)
    assert not (target.ending or target.notices)
    return RecordedSnapshot(target.recording).go_to(target.recording.latest)


@in_both
def test_the_studio_sees_a_scenes_bodies_cones_and_walls_and_can_edit_its_guard(target):
    view = view_after(target, 30)
    guard, groups = view.agents["Guard"], view.reported.groups
    assert set(view.agents) == {"Guard", "Lookout"} and view.entities["Scout"].at == pytest.approx((2, 12))
    assert guard.at[1] == pytest.approx(2.5, abs=0.1) and guard.branch == "Patrol"
    sight = guard.spec.archetype.sight
    assert groups["Guard", "cones"] == (Cone(2 * sight.half_angle, sight.range),)
    outlines = [{(round(x, 2), round(y, 2)) for x, y in wall.points} for wall in groups["", "walls"]]
    assert len(outlines) == 8 and {(5, 4), (10, 4), (10, 7), (5, 7)} in outlines
    assert "Patrol" in why(target.recording, "Guard")
    edited = json.loads(
        json.dumps(view.project.documents["trees/guard.json"]).replace('"Patrol"', '"Stroll"')
    )
    target.send(EditAssets({"trees/guard.json": edited}))
    until(lambda: view_after(target, 2).agents["Guard"].branch == "Stroll")


@pytest.mark.parametrize("scene", ["yard_2d.tscn"])
def test_an_edit_to_an_archetype_changes_how_its_bodies_see_and_move(target):
    guard = view_after(target, 2).project.documents["archetypes/guard.json"]
    keen = {"half_angle": 180, "range": 30, "lose_range": 30, "attitude": "any"}
    target.send(EditAssets({"archetypes/guard.json": guard | {"speed": 9, "sight": guard["sight"] | keen}}))
    cones = [(Cone(360, 30, colour=colour),) for colour in ("", "#f0605d")]  # It may now see the scout.
    until(lambda: view_after(target, 2).reported.groups["Guard", "cones"] in cones)
    until(lambda: view_after(target, 2).agents["Guard"].branch == "Chase")
    assert "Guard's sight set target" in why(target.recording, "Guard")
    events = target.recording.events(target.recording.first_in(0), target.recording.latest.event, "Guard")
    assert (
        next(one.subject for one in events if one.kind == "saw")
        == view_after(target, 1).agents["Guard"].keys["target"]
    )
    past, recording = RecordedSnapshot(target.recording), target.recording
    view_after(target, 60)
    places = [
        past.go_to(recording.start_of(frame)).agents["Guard"].at
        for frame in range(recording.first, recording.end)
    ]
    assert max(map(math.dist, places, places[1:])) > 4 / 60


@pytest.mark.parametrize("scene", ["yard_2d.tscn"])
def test_the_studio_is_shown_a_cone_as_it_follows_a_key(target):
    documents = view_after(target, 2).project.documents
    guard, tree = documents["archetypes/guard.json"], documents["trees/guard.json"]
    sight = guard["sight"] | {"half_angle": {"key": "width"}, "choose": "0 - distance(self, candidate)"}
    narrows = {"type": "UpdateKeys", "params": {"interval": 0.1, "each": "width = max(10, width - 10)"}}
    root = tree["root"] | {"services": [narrows]}
    keys = tree.get("keys", {}) | {"width": {"type": "float", "default": 30}}
    edits = {"trees/guard.json": tree | {"root": root, "keys": keys}}
    target.send(EditAssets(edits | {"archetypes/guard.json": guard | {"sight": sight}}))
    until(lambda: view_after(target, 2).reported.groups["Guard", "cones"] == (Cone(20, sight["range"]),))


@in_both
def test_a_scene_is_saved_as_a_level_with_no_problems(demo, scene, tmp_path):
    path = shutil.copytree(PRACTICE, tmp_path / "design") / "levels/yard.json"
    arguments = "--fixed-fps", "60", "--quit-after", "600", scene, "--", f"--skulk-save-level={path}"
    saved = godot(demo, *arguments)
    assert (saved.returncode, saved.stderr) == (0, "")
    level = json.loads(path.read_bytes())
    assert level["tiles"][5] == "#....#####....##.....#"
    assert level["patrols"]["Round"] == {"mode": "loop", "points": [[3, 2.5], [12, 2.5], [12, 8.5], [3, 8.5]]}
    assert level["patrols"]["Beat"]["points"][0]["wait"] == 1
    assert [(one["id"], one.get("patrol")) for one in level["agents"]][:2] == [("Guard", "Round"), ("Lookout", "Beat")]  # fmt: skip
    assert not check_project(open_project(str(path.parents[1]), False))
    if scene == "yard_2d.tscn":
        again = godot(demo, *arguments)
        assert again.returncode == 2 and "that file exists" in again.stderr
