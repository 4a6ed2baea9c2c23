"""What is kept from one paint to the next is never stale, and a crowd costs no call for each body."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QPainter

from behaviours.expressions.functions import offset
from runtime import Teleport, World, open_project
from runtime.debugging.recorded import RecordedSnapshot
from runtime.features.senses.outline_kernels import outline_seen
from runtime.features.senses.perceiving import alertness_of
from runtime.features.senses.view import fans
from runtime.kernels.stamping import stamp_all
from runtime.recording.recorder import Recorder
from runtime.view import crowds, routes
from runtime.view.camera import Camera
from runtime.view.colours import DARK, LIGHT, tinted
from runtime.view.pens import stripes_of
from runtime.view.pixels import image_over
from runtime.view.scene import Scene
from runtime.world.commands import EditAssets, Remove, SetTiles
from tests.support.crowds import crowd
from tests.support.labels import blank, painted, texts_of
from tests.support.worlds import SIGHT, project, room

SWITCHES = ("labels", "patrols", "cones", "paths")


def test_patrols_are_drawn_once_while_agents_walk_them(qapp, monkeypatch):
    world, scene, drawn, draw = World(open_project("practice")), Scene(), [], routes.draw_patrol
    monkeypatch.setattr(routes, "draw_patrol", lambda *given: drawn.append(draw(*given)))
    for _ in range(5):
        world.step(10)
        painted(world, Camera.fitting(world.grid, 500, 400), SWITCHES, scene=scene)
    assert len(drawn) == len(world.level.patrols)


def test_a_scene_that_has_painted_before_paints_as_a_new_one_does(qapp):
    world, scene = World(open_project("courtyard")), Scene()
    level, agent = world.level, next(one for one in world.agents.values() if one.spec.archetype.player)
    plate = next(level.zones[own] for door in level.zones.values() for own in door.opened_by)
    patrols = level.document["patrols"]
    name = next(iter(patrols))
    turned = patrols | {name: patrols[name] | {"points": patrols[name]["points"][::-1]}}
    given = {"camera": (camera := Camera.fitting(world.grid, 760, 620)), "switches": SWITCHES}
    for change, command in (
        ({}, None),
        ({}, Teleport(agent.id, tuple(np.add(plate.at, np.divide(plate.size, 2)).tolist()))),
        ({}, EditAssets({level.file: level.document | {"patrols": turned}})),
        ({"chosen": next(one for one in world.agents.values() if one.placement.patrol)}, None),
        ({"camera": replace(camera, x=camera.x + 0.3)}, None),
        ({"colours": LIGHT}, None),
        ({"ratio": 2, "colours": DARK}, None),
    ):
        given |= change
        if command:
            world.send(command)
        world.step(20)
        new = painted(world, **given)
        for _ in range(4):  # The last only repeats its calls.
            kept = painted(world, scene=scene, **given)
            assert kept.image == new.image and texts_of(kept.labels) == texts_of(new.labels), change


@pytest.mark.parametrize(
    ("example", "sign"), [("courtyard", "alert"), ("manor", "alert"), ("relics", "launch")]
)
def test_through_a_fight_and_back_a_scene_paints_as_a_new_one_does(qapp, example, sign):
    world, scene, kinds = World(open_project(example)), Scene(), set()
    recorder, agents = Recorder(world), list(world.agents.values())
    player = next(one for one in agents if one.spec.archetype.player)
    guard = next(one for one in agents if one.is_hostile_to(player.id) and one.placement.patrol)
    camera = Camera(420, 320, *guard.at, 9)

    def check(shown):
        given = {"camera": camera, "switches": (*SWITCHES, "noises"), "chosen": guard}
        fresh = Scene()
        fresh.terrain = scene.terrain  # Which is slow to paint, and has the test above.
        kept, new = painted(shown, scene=scene, **given), painted(shown, scene=fresh, **given)
        assert kept.image == new.image and texts_of(kept.labels) == texts_of(new.labels), shown.frame
        kinds.update(kept.events.kinds, map(alertness_of, kept.agents))

    for frame in range(300):
        if frame == 40:
            recorder.send(Teleport(player.id, world.grid.floor_at(*offset(guard.at, guard.facing, 1.5))))
        if frame == 200:
            recorder.send(Remove(next(one.id for one in agents if one not in (player, guard))))
        recorder.step()
        if frame % 12 == 0:
            check(world)
    past = RecordedSnapshot(recorder.recording, world)
    for frame in (250, 150, 60, 10):
        check(past.go_to(recorder.recording.start_of(frame)))
    assert sign in kinds


def test_only_the_cones_of_those_who_have_moved_or_turned_are_cast_again(qapp, monkeypatch):
    world, scene, cast, outline = World(open_project("courtyard")), Scene(), [], fans.cone_outline
    monkeypatch.setattr(fans, "cone_outline", lambda *given: cast.append(given[1:3]) or outline(*given))
    guards = [one for one in world.agents.values() if not one.spec.archetype.player]
    world.step(100)
    painted(world, camera := Camera.fitting(world.grid, 300, 200), SWITCHES, scene=scene)
    before = [(one.at, one.facing) for one in guards]
    cast.clear()
    world.step()
    painted(world, camera, SWITCHES, scene=scene)
    moved = [one.at for one, pose in zip(guards, before, strict=True) if pose != (one.at, one.facing)]
    assert cast == moved and 0 < len(moved) < len(guards)


def test_a_crowd_is_stamped_again_only_when_it_has_moved_and_then_as_a_new_scene_would(qapp, monkeypatch):
    world, scene, stamped = World(crowd(200)), Scene(), []
    monkeypatch.setattr(crowds, "stamp_all", lambda *given: stamped.append(stamp_all(*given)))
    camera = Camera.fitting(world.grid, 300, 300)
    for _ in range(3):
        world.step(15)
        assert painted(world, camera, scene=scene).image == (new := painted(world, camera)).image
        stamped.clear()
        assert painted(world, camera, scene=scene).image == new.image and len(new.dots) and not stamped


def test_a_still_guards_cone_follows_a_new_wall(qapp):
    world, scene = World(project([{"at": [2.5, 5.5], "sight": SIGHT, "tree": None}], room())), Scene()
    camera = Camera.fitting(world.grid, 300, 200)
    for _ in range(4):
        painted(world, camera, SWITCHES, scene=scene)
    world.send(SetTiles(((5, 5, "#"),)))
    world.step()
    assert painted(world, camera, SWITCHES, scene=scene).image == painted(world, camera, SWITCHES).image


@pytest.mark.parametrize("ratio", [1, 2])
def test_stripes_are_qts_own_on_any_screen(qapp, ratio):
    ours, theirs = blank(200, 20, ratio), blank(200, 20, ratio)
    pattern = QBrush(tinted("red", 95), Qt.BrushStyle.BDiagPattern)
    for image, brush in ((ours, stripes_of("red", 95, ratio)), (theirs, pattern)):
        with QPainter(image) as painter:
            painter.fillRect(0, 0, 200, 20, brush)
    assert ours == theirs


def test_the_kernel_stamps_as_qt_draws(qapp):
    dice = np.random.default_rng(1)
    alpha = dice.integers(0, 256, (9, 7, 1))
    stamp = (
        np.dstack((dice.integers(0, alpha + 1, (9, 7, 3)), alpha)).astype(np.uint8).view(np.uint32)[..., 0]
    )
    (lefts, tops), (ours, theirs) = dice.integers(0, 20, (2, 30)), np.zeros((2, 30, 30), np.uint32)
    stamp_all(ours, np.ascontiguousarray(stamp), lefts, tops)
    with QPainter(image := image_over(theirs)) as painter:
        for left, top in zip(lefts.tolist(), tops.tolist(), strict=True):
            painter.drawImage(left, top, image_over(stamp))
    assert ours.any() and image == image_over(ours)


def test_a_cones_outline_holds_just_what_is_seen():
    angles, along = np.linspace(0, 1, 41), np.tile(np.linspace(0, 10, 41), (41, 1))
    spare = np.maximum(2.1 - along, 1.1 - abs(along - 6))  # Near the eye, and in a ring of light.
    turns, reaches = outline_seen(angles, along, spare).T
    x, y = reaches * np.cos(turns), reaches * np.sin(turns)
    area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    assert area == pytest.approx((2.1**2 + 7.1**2 - 4.9**2) / 2, rel=0.001)
