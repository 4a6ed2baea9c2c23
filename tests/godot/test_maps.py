"""Walls made of tile maps, grid maps and meshes, as the studio draws them and as levels."""

import json
import shutil

import pytest
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPolygonF

from tests.support.godot import ROOT, godot, needs_godot
from tests.support.godot_scenes import PRACTICE, demo_with

pytestmark = needs_godot

ROWS = ["#########", "#.......#", "#.##..#.#", "#.##....#", "#.......#", "#########"]
SOLID = ["tiles", "polygons", "grid_of_boxes", "grid_of_meshes"]
HOLLOW = ["segments", "mesh", "csg", "heights"]
CELLS = [(x, y) for y, row in enumerate(ROWS) for x in range(len(row))]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The folder with the levels, and the outlines by way of building."""
    folder = demo_with(PRACTICE, tmp_path_factory.mktemp("maps") / "game")
    shutil.copy(ROOT / "tests/godot/scenes/maps.gd", folder)
    run = godot(folder, "--fixed-fps", "60", "--quit-after", "3000", "-s", "maps.gd", "--", *ROWS)
    assert run.stderr == ""
    return folder, dict(map(json.loads, run.stdout.splitlines()))


def is_wall(x, y):
    return ROWS[y][x] == "#"


def middle(x, y):
    return QPointF(x + 0.5, y + 0.5)


@pytest.mark.parametrize("way", SOLID)
def test_a_solid_wall_is_drawn_over_its_tiles_and_no_others(built, way):
    polygons = [QPolygonF([QPointF(*at) for at in outline]) for outline in built[1][way]]
    for cell in CELLS:
        is_covered = any(one.containsPoint(middle(*cell), Qt.FillRule.OddEvenFill) for one in polygons)
        assert is_covered == is_wall(*cell), cell


@pytest.mark.parametrize("way", SOLID + HOLLOW)
def test_an_edge_is_drawn_between_wall_and_floor_and_never_across_the_floor(built, way):
    edges = [QLineF(*a, *b) for one in built[1][way] for a, b in zip(one, one[1:] + one[:1], strict=True)]
    for x, y in (cell for cell in CELLS if not is_wall(*cell)):
        for other in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            step = QLineF(middle(x, y), middle(*other) + QPointF(0.01, 0.013))
            is_cut = any(step.intersects(edge)[0] == QLineF.IntersectionType.BoundedIntersection for edge in edges)  # fmt: skip
            assert is_cut == is_wall(*other), (x, y, other)


def test_a_maps_cells_are_joined_and_a_turned_tile_is_turned(built):
    tiles = built[1]["tiles"]
    assert [len(built[1][way]) for way in ("grid_of_boxes", "grid_of_meshes")] == [6, 6] and len(tiles) == 7
    assert [sorted(one) for one in tiles if len(one) == 3] == [[[-2, 0], [-2, 1], [-1, 0]]]


@pytest.mark.parametrize("way", SOLID + HOLLOW)
def test_the_level_has_the_scenes_walls(built, way):
    saved = json.loads((built[0] / f"{way}.json").read_bytes())["tiles"]
    # No line of sight from the floor comes to the outer corners, which may have no floor instead.
    assert [row[1:-1] for row in saved] == [row[1:-1] for row in ROWS] and saved[1:-1] == ROWS[1:-1]
