import json
import random

import numpy as np
import pytest

from behaviours.assets.json_text import json_text
from behaviours.assets.problems import Report
from levels.art.cells import KEYS, Cell, decoded, encoded
from levels.art.regions import clear_art, copy_art, flip_art, paint_cells, paste_art, turn_art
from levels.level import read_level
from studio.documents.level_edits import resized

STONE = {"picture": "art/stone.png", "cell_size": [8, 8]}
TREES = {"picture": "art/trees.png", "cell_size": [16, 24], "tile_size": [8, 8]}
TILES = ["####", "#..#", "#..#", "####"]
ROOM = {
    "tiles": TILES,
    "art": {
        "tilesets": {"a": STONE, "b": TREES},
        "layers": [
            {"name": "Ground", "cells": ["a1*4", "a1 a2 a3h a1", "a1 a4 a5 a1", "a1*4"]},
            {"name": "Things", "opacity": 0.5, "decals": [{"cell": "a7", "at": [1.25, 1.5]}]},
        ],
        "drawn_for": TILES,
    },
}
BARE = {"tiles": ["....."] * 4}


def cells(level, index=0):
    return level["art"]["layers"][index].get("cells")


def test_any_cells_come_back_from_their_text():
    rng = random.Random(1)
    choices = [0, *(Cell(rng.choice(KEYS), rng.randrange(1 << 19), rng.randrange(8)).code for _ in range(3))]
    codes = np.array([rng.choices(choices, k=30) for _ in range(30)], np.uint32)
    assert (decoded(encoded(codes), codes.shape) == codes).all()


def test_each_row_of_cells_is_a_line_of_the_file():
    assert '\n          "a1 a2 a3h a1",\n' in json_text(ROOM)


def test_a_pasted_region_brings_its_tilesets_under_keys_that_are_free():
    other = BARE | {"art": {"tilesets": {"a": TREES}}}
    clip = json.loads(json.dumps(copy_art(ROOM, (1, 1, 2, 2))))
    pasted = paste_art(other, clip, (3, 0))
    assert pasted["art"]["tilesets"] == {"a": TREES, "b": STONE}
    assert cells(pasted) == [".*3 b2 b3h", ".*3 b4 b5", "", ""]
    assert pasted["art"]["layers"][1] == {
        "name": "Things",
        "opacity": 0.5,
        "decals": [{"cell": "b7", "at": [3.25, 0.5]}],
    }
    assert paste_art(pasted, clip, (3, 0)) == pasted


def test_what_is_pasted_past_the_edge_is_cut_off():
    assert cells(paste_art(BARE, copy_art(ROOM, (1, 1, 2, 2)), (-1, 3))) == ["", "", "", "a3h"]


def test_cutting_and_pasting_in_place_changes_nothing():
    box, only = (0, 1, 3, 2), {(0, 1), (1, 1), (2, 2)}
    cleared = clear_art(ROOM, box, only)
    assert cells(cleared)[1:3] == [".*2 a3h a1", "a1 a4 . a1"]
    assert cleared["art"]["drawn_for"][1:3] == ["  .#", "#. #"]
    assert paste_art(cleared, copy_art(ROOM, box, only), box[:2]) == ROOM


def test_a_skipped_layer_is_neither_copied_nor_changed():
    assert [one["name"] for one in copy_art(ROOM, (0, 0, 4, 4), skip=["Ground"])["layers"]] == ["Things"]
    assert cells(clear_art(ROOM, (0, 0, 4, 4), skip=["Ground"])) == cells(ROOM)
    assert cells(paste_art(ROOM, copy_art(ROOM, (1, 1, 2, 2)), (0, 0), ["Ground"])) == cells(ROOM)


def test_two_turns_are_both_flips_and_four_are_none():
    clip = copy_art(ROOM, (1, 0, 3, 2))
    half = turn_art(turn_art(clip))
    assert turn_art(clip)["layers"][0]["cells"] == ["a2dh a1dh", "a3dhv a1dh", "a1dh*2"]
    assert half["layers"][0] == flip_art(flip_art(clip), across=False)["layers"][0]
    assert turn_art(turn_art(half)) == clip == flip_art(flip_art(clip))


def test_a_large_cell_keeps_to_its_tiles_when_flipped_or_turned():
    clip = copy_art(paint_cells(ROOM, "Trees", {(0, 2): Cell("b", 0)}), (0, 0, 4, 4))
    assert flip_art(clip)["layers"][2]["cells"] == ["", "", ".*2 b0h", ""]
    assert flip_art(clip, across=False)["layers"][2]["cells"] == ["", "", "", "b0v"]
    assert turn_art(clip)["layers"][2]["cells"] == ["", ". b0dh", "", ""]


def test_art_that_a_resize_cuts_off_does_not_come_back():
    again = resized(resized(ROOM, 3, 3), 4, 4)
    assert cells(again) == ["a1*3", "a1 a2 a3h", "a1 a4 a5", ""]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a1 A2", '"A2" is not a cell'),
        ("a1*x", "a number after the star"),
        ("a1*9999", "limit"),
        ("z1", '"z"'),
    ],
)
def test_a_bad_row_is_named_and_the_level_still_runs(row, cause):
    report, art = Report(), ROOM["art"] | {"layers": [{"name": "Ground", "cells": ["a1", row]}]}
    assert read_level(ROOM | {"art": art}, "room.json", report, ())
    [problem] = report.problems
    assert problem.place[:4] == ("art", "layers", 0, "cells")
    assert cause in problem.message
