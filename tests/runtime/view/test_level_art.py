import json
import random
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from levels.art.cells import Cell
from levels.art.reading import hiding
from levels.art.regions import copy_art, flip_art, paint_cells, paste_art, turn_art
from runtime import World
from runtime.debugging.recorded import RecordedSnapshot
from runtime.lint.media import check_media
from runtime.player.hud.minimap import Minimap
from runtime.project.media import MediaFile
from runtime.recording.recorder import Recorder
from runtime.view import picture_layers, terrain
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.level_art import PLAIN_TILES, shown_art
from runtime.view.pixels import pixels_of
from runtime.view.scene import Scene
from studio.documents.level_edits import painted
from tests.support.level_art import drawn, png_of, run_to, speckled, tile
from tests.support.media import png
from tests.support.worlds import project

pytestmark = pytest.mark.usefixtures("qapp")
SHEET, RED, BLUE = speckled(40, 40), 0xFFFF0000, 0xFF0000FF
TILES = ["####", "#..#", "#..#", "####"]
CUT = {"picture": "art/sheet.png", "cell_size": [10, 10]}
GROUND = {"name": "Ground", "cells": ["a0 a1 a2 a3", "a4 a5 a6 a7", "a8 a9 a10 a11", "a12 a13 a14 a15"]}
ART = {"tilesets": {"a": CUT}, "layers": [GROUND], "drawn_for": TILES}
HERE = "levels/here.json"


def made(art=ART, tiles=TILES, agents=(), **more):
    pictures = {"art/sheet.png": MediaFile(png_of(SHEET)), "art/red.png": MediaFile(png())}
    return project(agents, tiles, art=art, **more).edited(pictures)


def cell(number):
    return tile(SHEET, number % 4, number // 4)


@pytest.mark.parametrize(("scale", "ratio"), [(10, 1), (10, 2), (70, 1), (80, 2)])
def test_pixel_art_stays_crisp_when_enlarged(scale, ratio):
    times = scale * ratio // 10
    assert (drawn(World(made()), scale, ratio=ratio) == SHEET.repeat(times, 0).repeat(times, 1)).all()


@pytest.mark.parametrize("scale", [0.5, 2.3, 7.7, 13.1, 33.3])
def test_no_zoom_shows_a_seam(scale):
    art = {"tilesets": {"a": {"picture": "art/red.png", "cell_size": [4, 4]}}}
    art["layers"] = [{"name": "Red", "cells": ["a0*40"] * 20}]
    assert (drawn(World(made(art, ["." * 40] * 20)), scale, ratio=2)[1:-1, 1:-1] == RED).all()


def test_the_sample_of_format_1_is_drawn_as_it_was():
    sample = json.loads((Path(__file__).parents[2] / "samples/level-art-1.json").read_text())
    pixels = drawn(World(made(sample["art"], sample["tiles"])))
    assert (pixels[:10] == np.hstack([cell(0), cell(0), cell(1)[:, ::-1], cell(2).T])).all()
    assert (pixels[10:20, :30] == np.hstack([cell(3), cell(5), cell(9)])).all()
    assert (pixels[20:, :30] == 0xFF102030).all() and (pixels[20:, 30:] == RED).all()


def test_a_flipped_or_turned_region_looks_flipped_or_turned():
    decals = [{"cell": "a3", "at": [1, 2.5], "size": [2, 1]}]
    level = {"tiles": ["...."] * 4, "art": {"tilesets": {"a": CUT}, "layers": [GROUND | {"decals": decals}]}}
    before, clip = drawn(World(made(level["art"], level["tiles"])), 20), copy_art(level, (0, 0, 4, 4))
    for moved, wanted in (
        (flip_art(clip), before[:, ::-1]),
        (flip_art(clip, across=False), before[::-1]),
        (turn_art(clip), np.rot90(before, -1)),
        (turn_art(flip_art(clip)), np.rot90(before[:, ::-1], -1)),
    ):
        art = paste_art(level, moved, (0, 0))["art"]
        assert (drawn(World(made(art, level["tiles"])), 20) == wanted).all()


@pytest.mark.parametrize("order", ["right-down", "right-up", "left-down", "left-up"])
def test_large_cells_overlap_alike_whether_drawn_one_by_one_or_together(order, monkeypatch):
    rng, large = random.Random(2), CUT | {"cell_size": [20, 13], "tile_size": [10, 10], "offset": [-3, 2]}
    cells = [" ".join(str(Cell("a", rng.randrange(6), rng.randrange(8))) for _ in range(8)) for _ in range(8)]
    art = {"tilesets": {"a": large}, "layers": [{"name": "Trees", "order": order, "cells": cells}]}
    world, pictures = World(made(art, ["." * 8] * 8)), []
    for cells_to_a_pass in (0, 1000):
        monkeypatch.setattr(picture_layers, "_CELLS_TO_A_PASS", cells_to_a_pass)
        pictures.append(drawn(world))
    assert (pictures[0] == pictures[1]).all()


def test_animations_follow_the_frame_forwards_and_back():
    animations = {"0": [[1, 100], [2, 200]], "5": [[6, 50], [7, 50], [8, 50]]}
    live = World(made(ART | {"tilesets": {"a": CUT | {"animations": animations}}}))
    recorder, scene = Recorder(live), Scene()

    def check(world):
        pixels, time = drawn(world, scene=scene), world.frame * 1000 // 60
        wanted = SHEET.copy()
        tile(wanted, 0, 0)[:], tile(wanted, 1, 1)[:] = cell(1 + (time % 300 >= 100)), cell(6 + time // 50 % 3)
        assert (pixels == wanted).all(), world.frame

    for _ in range(40):
        check(live)
        recorder.step()
    past = RecordedSnapshot(recorder.recording, live)
    for frame in (31, 2, 17, 7):
        check(past.go_to(recorder.recording.start_of(frame)))


def test_a_wall_or_floor_painted_over_the_art_is_drawn_as_what_it_is():
    first, scene = made(), Scene()
    drawn(World(first), scene=scene)
    level = painted(painted(first.documents[HERE], [(1, 1)], "#"), [(3, 2)], ".")
    pixels = drawn(World(first.edited({HERE: level})), scene=scene)
    plain = drawn(World(project([], level["tiles"])))
    for column, row in ((1, 1), (3, 2)):
        assert (tile(pixels, column, row)[3:6, 3:6] == tile(plain, column, row)[3:6, 3:6]).all()
    assert (tile(pixels, 0, 3) == cell(12)).all()
    assert (drawn(World(first), scene=scene) == SHEET).all()


def test_a_barrel_stands_on_the_art_and_leaves_it_when_it_breaks():
    world, scene = World(made(tiles=["####", "#B.#", "#..#", "####"])), Scene()
    barrel = tile(drawn(world, scene=scene), 1, 1) == cell(5)
    assert barrel[0, 0] and not barrel[5, 5]
    world.lay_tiles({(1, 1): "."})
    is_art = drawn(world, scene=scene) == SHEET
    assert tile(is_art, 1, 1).sum() > barrel.sum() + 20  # Some rubble is left.
    assert is_art[20:].all()


def test_each_kind_of_tile_is_drawn_with_its_look_and_as_what_it_has_become():
    looks = {"#": {"picture": "art/red.png"}, ".": {"cell": "a1"}, "+": {"cell": "a2h"}}
    world, scene = World(made({"tilesets": {"a": CUT}, "looks": looks}, ["#.+"])), Scene()
    assert (drawn(world, scene=scene) == np.hstack([np.full((10, 10), RED), cell(1), cell(2)[:, ::-1]])).all()
    world.lay_tiles({(2, 0): "."})
    assert (tile(drawn(world, scene=scene), 2, 0) == cell(1)).all()


def test_a_repainted_picture_and_a_painted_cell_show_at_once():
    first, scene = made(), Scene()
    drawn(World(first), scene=scene)
    level = paint_cells(first.documents[HERE], "Ground", {(2, 2): Cell("a", 0)})
    assert (tile(drawn(World(first.edited({HERE: level})), scene=scene), 2, 2) == cell(0)).all()
    repainted = first.edited({"art/sheet.png": MediaFile(png(40, 40, (0, 0, 255, 255)))})
    assert (drawn(World(repainted), scene=scene) == BLUE).all()


def test_a_missing_picture_is_a_placeholder_that_leaves_the_walls_in_sight():
    pixels = drawn(World(made().edited({"art/sheet.png": None})), 16)
    assert 0xFFFF00FF in tile(pixels, 1, 1, 16)
    assert (pixels[:3] == drawn(World(project([], TILES)), 16)[:3]).all()


def test_a_cell_far_larger_than_its_picture_is_a_placeholder_on_one_tile():
    art = {"tilesets": {"a": CUT | {"cell_size": [999_999, 10], "tile_size": [10, 10]}}}
    pixels = drawn(World(made(art | {"layers": [{"name": "Wide", "cells": ["a0"]}]})), 16)
    assert 0xFFFF00FF in tile(pixels, 0, 0, 16) and 0xFFFF00FF not in pixels[:, 16:]


def test_a_check_warns_of_a_missing_tileset_and_of_cells_past_its_picture():
    assert not check_media(made())
    for picture, words in (
        (None, "art/sheet.png is missing"),
        (MediaFile(png(40, 20)), "no cell 8 and 7 more"),
    ):
        [problem] = check_media(made().edited({"art/sheet.png": picture}))
        assert words in problem.message and problem.severity == "warning"


def test_a_layer_above_hides_agents_until_it_is_hidden_itself():
    art = ART | {"layers": [GROUND | {"name": "House/Roof", "above": True}]}
    world = World(made(art, agents=[{"at": [2, 2]}]))
    assert (drawn(world) == SHEET).all()
    plain = drawn(World(project([{"at": [2, 2]}], TILES)))
    assert (drawn(world, switches=[hiding("House")]) == plain).all()
    assert (drawn(World(made(agents=[{"at": [2, 2]}])))[20, 20] == plain[20, 20]).all()


def test_a_switch_shows_the_plain_tiles_over_the_art():
    def distance(one, other):
        return abs(one.view(np.uint8).astype(int) - other.view(np.uint8)).mean()

    pixels, plain = drawn(World(made()), switches=[PLAIN_TILES]), drawn(World(project([], TILES)))
    assert 0 < distance(pixels, plain) < distance(pixels, SHEET) / 2


def test_the_minimap_shows_the_art():
    world, minimap, image = World(made()), Minimap(), QImage(200, 200, QImage.Format.Format_RGB32)
    minimap.place(world.grid, QPointF(170, 170))
    with QPainter(image) as painter:
        minimap.paint(painter, world, [], [], Camera())
    assert pixels_of(image)[87, 104] == SHEET[20, 24]


def test_panning_over_animated_art_keeps_its_memory_bounded(monkeypatch):
    monkeypatch.setattr(terrain, "_MOST_PATCHES", 60)
    water = CUT | {"animations": {"0": [[1, 10], [2, 10], [3, 10]]}}
    art = {"tilesets": {"a": water}, "layers": [{"name": "Sea", "cells": ["a0*400"] * 4}]}
    world, view = World(made(art, ["." * 400] * 4)), terrain.TerrainView()
    image, heaviest = QImage(256, 256, QImage.Format.Format_RGB32), 0
    for frame in range(100):
        with QPainter(image) as painter:
            art = shown_art(world.project, world.level, frame=frame)
            view.paint(painter, world.grid, Camera(256, 256, 4 * frame, 2, 64), DARK, art)
        heaviest = max(heaviest, sum(patch.weight for patch in view._patches.values()))
    assert 50 < heaviest < 80  # It fills to its limit. All 100 patches would weigh several hundred.


def test_art_has_no_effect_on_a_run():
    agents = [{"at": [1.5, 1.5], "keys": {"goal": [2.5, 2.5]}}]
    with_art, without = (run_to(World(one), 20) for one in (made(agents=agents), project(agents, TILES)))
    assert with_art.agents["a0"].at == without.agents["a0"].at != (1.5, 1.5)
    assert with_art.state_hash() == without.state_hash()


def test_a_view_follows_a_level_with_an_empty_layer_when_that_is_read_afresh():
    first = made(ART | {"layers": [GROUND, {"name": "Empty"}]})
    art = ART | {"layers": [GROUND | {"cells": ["a5 a1 a2 a3", *GROUND["cells"][1:]]}, {"name": "Empty"}]}
    second, scene = made(art).showing(lambda: first.media), Scene()  # As two revisions of one project do.
    drawn(World(first), scene=scene)
    assert (drawn(World(second), scene=scene)[:10, :10] == cell(5)).all()
