"""The picture of the light, and of the cones in it, agrees with what sight finds."""

import random
from dataclasses import replace

import numpy as np
import pytest

from runtime import SetThingKey, Teleport
from runtime.features.light.player.hud_parts import reading_of
from runtime.features.light.view import layers
from runtime.features.senses.perceiving import sees_place
from runtime.view.scene import Scene
from tests.support.light import GUARD, dark_world
from tests.support.sheets import CAMERA, drawn
from tests.support.things import GAP, PLAYER, thing

VIEW = replace(CAMERA, x=10, y=6, scale=24, width=480, height=288)
THINGS = [thing("lamp", (8.5, 5.5), light_reach=4), thing("door", GAP)]


def pixel(pixels, at):
    return int(pixels[int(at[1] * VIEW.scale), int(at[0] * VIEW.scale)])


@pytest.mark.parametrize("sees_in_dark", [0, 0.5])
def test_a_cone_is_filled_just_where_one_would_be_seen(qapp, sees_in_dark):
    world = dark_world([GUARD | {"sees_in_dark": sees_in_dark}], THINGS)
    plain, coned, rng = drawn(world, VIEW), drawn(world, VIEW, switches=("cones",)), random.Random(1)
    guard, found = world.agents["guard"], []
    for _ in range(150):
        x = rng.uniform(3.4, 7.8)
        y = 5.5 + rng.uniform(-0.7, 0.7) * (x - 2.5)
        round_it = {sees_place(guard, (x + dx, y + dy)) for dx in (-0.15, 0.15) for dy in (-0.15, 0.15)}
        if len(round_it) == 1:
            found.append(pixel(plain, (x, y)) != pixel(coned, (x, y)))
            assert round_it == {found[-1]}, (x, y)
    assert 10 < sum(found) < len(found) - 10


@pytest.mark.parametrize("switches", [(), ("light levels",)])
def test_a_kept_picture_is_as_a_fresh_one_after_each_change(qapp, switches):
    world, scene = dark_world([{"at": [14, 3], "carried_light": {"reach": 3}}], THINGS), Scene()
    before = drawn(world, VIEW, scene, switches=switches)
    for command in (
        SetThingKey("door", "open", True),
        Teleport("a0", (15, 8)),
        SetThingKey("lamp", "lit", False),
    ):
        world.send(command)
        world.step()
        now = drawn(world, VIEW, scene, switches=switches)
        assert np.array_equal(now, drawn(world, VIEW, switches=switches))
        spot = (15, 9.5) if isinstance(command, Teleport) else (11.4, 5.7)
        assert pixel(now, spot) != pixel(before, spot)
        before = now


def test_only_the_part_that_a_torch_reaches_is_shaded_again(qapp, monkeypatch):
    world, scene, areas = dark_world([{"at": [12, 4], "carried_light": {"reach": 1}}], THINGS), Scene(), []
    drawn(world, VIEW, scene)
    shaded = layers.shaded
    monkeypatch.setattr(
        layers, "shaded", lambda *given: areas.append(given[0].ambient.size) or shaded(*given)
    )
    world.step()
    drawn(world, replace(VIEW, x=10.3), scene)
    assert not areas
    world.send(Teleport("a0", (12.5, 4)))
    world.step()
    drawn(world, VIEW, scene)
    assert len(areas) == 1 and areas[0] < 30 * 30


def test_a_room_full_of_things_leaves_a_guard_its_cone(qapp):
    world = dark_world([GUARD], [{"at": [12 + index / 10, 2]} for index in range(50)])
    assert pixel(drawn(world, VIEW), (3.6, 5.5)) != pixel(drawn(world, VIEW, switches=("cones",)), (3.6, 5.5))


def test_the_meter_reads_the_share_of_full_light(qapp):
    world = dark_world([PLAYER | {"id": f"at{x}", "at": [x, 5.5]} for x in (3, 6, 8)], THINGS)
    readings = [reading_of(agent) for agent in world.agents.values()]
    assert readings == [(0, "In darkness"), (0.475, "In shadow"), (1, "In full light")]
