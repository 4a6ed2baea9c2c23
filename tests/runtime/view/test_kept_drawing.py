"""What is kept from one paint to the next is never stale, and a crowd costs no call for each body."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QPainter

from runtime import Teleport, World, open_project
from runtime.features.senses.outline_kernels import outline_seen
from runtime.kernels.stamping import stamp_all
from runtime.view import routes
from runtime.view.camera import Camera
from runtime.view.colours import DARK, LIGHT
from runtime.view.pixels import image_over
from runtime.view.scene import Scene
from runtime.world.commands import EditAssets
from tests.support.labels import painted, texts_of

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
        kept, new = painted(world, scene=scene, **given), painted(world, **given)
        assert kept.image == new.image and texts_of(kept.labels) == texts_of(new.labels), (change, command)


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
