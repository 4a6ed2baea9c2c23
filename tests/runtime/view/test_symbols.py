"""Archetypes can be told apart from afar, and things can be seen on any ground."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor

from runtime import World
from runtime.view.camera import Camera
from runtime.view.colours import DARK, LIGHT
from runtime.view.symbols import symbol_of
from tests.support.labels import painted, pixels_of, texts_of
from tests.support.worlds import project, room

pytestmark = pytest.mark.usefixtures("qapp")
NAMES = ["archer", "captain", "dog", "guard", "medic", "scout", "thief"]
THINGS = [
    {"kind": "prop"},
    {"kind": "prop", "icon": "table-furniture"},
    {"kind": "marker"},
    {"kind": "pickup"},
    {"kind": "pickup", "health": 5},
    {"kind": "pickup", "item": "key"},
]


def parade(names, extras=0):
    agents = [{"archetype": name, "at": [5 + 8 * (n % 7), 5 + 2 * (n // 7)]} for n, name in enumerate(names)]
    agents += [{"at": [2 + n % 50, 20 + n // 50]} for n in range(extras)]
    return World(project(agents, room(60, 30), extra={f"archetypes/{name}.json": {} for name in names}))


def patch(pixels, camera, place, reach):
    x, y = camera.to_screen(place).toPoint().toTuple()
    return pixels[y - reach : y + reach, x - reach : x + reach, :3]


@pytest.mark.parametrize("extras", [0, 200], ids=["tokens", "dots"])
def test_archetypes_of_one_team_differ_in_shape_and_share_its_colour(extras):
    world, camera = parade(NAMES, extras), Camera(240, 160, 30, 15, 3)
    view = painted(world, camera)
    pixels, team = pixels_of(view.image), QColor(view.appearance.teams["agents"]).getRgb()[2::-1]
    shapes = [abs(patch(pixels, camera, world.agents[f"a{n}"].at, 7) - team).sum(2) < 90 for n in range(7)]
    assert min(shape.sum() for shape in shapes) >= 12
    assert min((one ^ other).sum() for one, other in combinations(shapes, 2)) >= 6


def test_each_archetype_has_its_own_symbol_and_keeps_it_in_another_level():
    names = [f"kind{n}" for n in range(20)]
    world = parade(names)
    symbols = {one.placement.archetype: symbol_of(one, "red") for one in world.agents.values()}
    level = world.level.document | {"agents": world.level.document["agents"][:8:-1]}
    other = World(world.project.edited({"levels/there.json": level}), "there")
    assert len(set(symbols.values())) == 20
    assert all(symbol_of(one, "red") == symbols[one.placement.archetype] for one in other.agents.values())


def test_a_key_names_the_symbols_while_they_are_drawn():
    world, key = parade(NAMES), ", ".join(NAMES)
    assert key in texts_of(painted(world, Camera(600, 300, 30, 15, 5)).labels)
    assert key not in texts_of(painted(world, Camera(600, 300, 8, 5, 30)).labels)
    assert any(text.endswith("+5") for text in texts_of(painted(world, Camera(200, 300, 30, 15, 5)).labels))


def luminance(pixels):
    share = pixels / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4) @ (
        0.0722,
        0.7152,
        0.2126,
    )


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
@pytest.mark.parametrize("scale", [6, 24])
def test_things_stand_out_from_any_ground(theme, scale):
    things = [{"at": [4 + 5 * n, 6]} | thing for n, thing in enumerate(THINGS)]
    world, camera = World(project([], room(36, 12), things=things)), Camera(36 * scale, 60, 18, 6, scale)
    greys = "#000000", "#666666", "#999999", "#ffffff"
    for ground in (theme.floor, theme.mud, theme.water, theme.bush, theme.thicket, theme.wall, *greys):
        pixels = pixels_of(painted(world, camera, (), colours=replace(theme, floor=ground)).image)
        floor = np.median(luminance(pixels[..., :3])) + 0.05
        for thing in things:
            ratios = (luminance(patch(pixels, camera, thing["at"], 12)) + 0.05) / floor
            assert (np.maximum(ratios, 1 / ratios) >= 3).sum() >= 10, (
                ground,
                thing,
            )  # As WCAG asks of icons.


@pytest.mark.parametrize("field", ["opened_by", "unlocked_by"])
def test_a_mat_lies_under_its_door(field):
    tiles = [row[:10] + ("+" if n in (5, 6) else "#") + row[11:] for n, row in enumerate(room())]
    door, camera = {"id": "door", "at": [10, 5], "size": [1, 2], field: ["mat"]}, Camera(300, 200, 10, 6, 30)

    def picture(*zones):
        return pixels_of(painted(World(project([], tiles, zones=list(zones))), camera, ()).image)

    bare, laid = picture(), picture(door, {"id": "mat", "at": [8, 4], "size": [5, 4]})
    for place, is_changed in (((10.5, 5.4), False), ((10.5, 4.5), False), ((8.6, 4.6), True)):
        assert (patch(bare, camera, place, 10) != patch(laid, camera, place, 10)).any() == is_changed
