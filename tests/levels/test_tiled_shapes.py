"""Tiled's shapes, against exact geometry."""

import itertools
import json
import math
import os
import random

import networkx
import numpy as np
import pytest
import shapely
from shapely import affinity

from levels.importing.tiled.converting import TiledMap
from tests.support.maps import layer, objects, pictures_for, tileset, tmj, tmx

ROUNDS = int(os.environ.get("SKULK_SEEDS", 20))
SIDE = 16
CELLS = [(x, y) for x in range(SIDE) for y in range(SIDE)]
MIDDLES = shapely.points(np.array(CELLS) + 0.5)
LINKS = list(networkx.grid_2d_graph(SIDE, SIDE).edges)
LINK_LINES = shapely.linestrings(np.array(LINKS) + 0.5)


def converted(path, text):
    path.write_text(text)
    source = TiledMap(path)
    walls = [option.key for option in source.wall_options() if option.suggested]
    level, _, notes = source.convert(walls, ["guard"], ["guard"], pictures_for(path))
    return level, [note.message for note in notes]


@pytest.fixture
def drawn(tmp_path):
    """The wall tiles and the report for shapes from `figure`, which XML and JSON must agree on."""

    def run(*figures):
        fields = [one for one, _ in figures]
        as_json = tmj({"type": "objectgroup", "name": "walls", "objects": fields}, width=SIDE, height=SIDE)
        level, notes = converted(tmp_path / "a.tmj", as_json)
        as_xml = tmx(objects("walls", *map(xml_of, fields)), width=SIDE, height=SIDE)
        assert converted(tmp_path / "a.tmx", as_xml) == (level, notes)
        return {(x, y) for x, y in CELLS if level["tiles"][y][x] == "#"}, " ".join(notes)

    return run


def xml_of(fields):
    numbers = " ".join(f'{name}="{one}"' for name, one in fields.items() if type(one) in (int, float))
    inner = [f"<{name}/>" for name, one in fields.items() if one is True]
    for name in fields.keys() & {"polygon", "polyline"}:
        points = " ".join(f"{point['x']},{point['y']}" for point in fields[name])
        inner.append(f'<{name} points="{points}"/>')
    return f"<object {numbers}>{''.join(inner)}</object>"


def figure(kind, size, at=(0, 0), rotation=0):
    """An object's fields and its exact geometry. `size` is a width and a height, or else points; in tiles."""
    fields = {"x": at[0] * 10, "y": at[1] * 10, "rotation": rotation}
    if kind in ("polygon", "polyline"):
        fields[kind] = [{"x": x * 10, "y": y * 10} for x, y in size]
        exact = shapely.Polygon(size) if kind == "polygon" else shapely.LineString(size)
    else:
        width, height = size
        fields |= {"width": width * 10, "height": height * 10} | ({} if kind == "box" else {kind: True})
        radius, exact = min(size) / 2, shapely.box(0, 0, width, height)
        if kind == "capsule":
            ends = [(radius, radius), (width - radius, height - radius)]
            exact = shapely.LineString(ends).buffer(radius, quad_segs=128)
        elif kind == "ellipse":
            exact = affinity.scale(
                shapely.Point(1, 1).buffer(1, quad_segs=128), width / 2, height / 2, origin=(0, 0)
            )
    return fields, affinity.translate(affinity.rotate(exact, rotation, origin=(0, 0)), *at)


def any_figure(rng, kind):
    at, rotation = (rng.uniform(0, SIDE), rng.uniform(0, SIDE)), rng.choice([0, 90, rng.uniform(-180, 180)])
    if kind == "polyline":
        size = [(rng.uniform(-9, 9), rng.uniform(-9, 9)) for _ in range(rng.randint(2, 5))]
    elif kind == "polygon":  # A star, with thin spikes and deep notches.
        turns = [(step + rng.random() * 0.9) * math.tau / 9 for step in range(9)]
        size = [
            (reach * math.cos(turn), reach * math.sin(turn))
            for turn in turns
            for reach in [rng.choice([0.3, 2, 9])]
        ]
    else:
        size = rng.sample([rng.choice([0.05, 0.4, 0.9, 3]), rng.uniform(4, 25)], 2)
    return figure(kind, size, at, rotation)


def where(answers):
    return {CELLS[at] for at in np.flatnonzero(answers)}


def held(exact):
    shapely.prepare(exact)
    return where(shapely.contains(exact, MIDDLES))


def in_doubt(exact):
    """The tiles whose middles are too near the outline to say."""
    shapely.prepare(outline := exact.boundary)
    return where(shapely.dwithin(outline, MIDDLES, 0.002))


def rooms(links, floor):
    graph = networkx.Graph(link for link in links if floor.issuperset(link))
    graph.add_nodes_from(floor)
    return list(networkx.connected_components(graph))


def floor_rooms(walls):
    return rooms(LINKS, set(CELLS) - walls)


def joins(walls, *cells):
    return any(room.issuperset(cells) for room in floor_rooms(walls))


@pytest.mark.parametrize("kind", ["box", "ellipse", "capsule"])
def test_a_thick_shape_covers_just_the_tiles_whose_middles_it_holds(drawn, kind):
    rng = random.Random(kind)
    for _ in range(ROUNDS):
        at = rng.uniform(7.5, 8.5), rng.uniform(7.5, 8.5)
        one = figure(
            kind, (rng.uniform(2, 4.5), rng.uniform(2, 4.5)), at, rng.choice([0, rng.uniform(0, 360)])
        )
        assert drawn(one)[0] ^ held(one[1]) <= in_doubt(one[1]), one[0]


def test_a_concave_polygon_on_the_grid_covers_just_its_own_tiles(drawn):
    rng = random.Random(0)
    for _ in range(ROUNDS):
        x = y = 0
        squares = []
        for _ in range(30):
            squares.append(shapely.box(x, y, x + 1, y + 1))
            step_x, step_y = rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
            x, y = x + step_x, y + step_y
        outline = shapely.union_all(squares).exterior.coords[:-1]
        one = figure("polygon", outline, (8, 8), rng.choice([0, 90, 180]))
        assert drawn(one)[0] == held(one[1]), one[0]


@pytest.mark.parametrize("kind", ["box", "ellipse", "capsule", "polygon", "polyline"])
def test_walls_seal_what_they_sealed_and_close_nothing_else_unreported(drawn, kind):
    rng, reported, divided = random.Random(kind), 0, 0
    for _ in range(ROUNDS):
        figures = [any_figure(rng, one) for one in (kind, kind, rng.choice(["box", "polyline"]))]
        walls, report = drawn(*figures)
        exact = shapely.union_all([one.buffer(1e-6) for _, one in figures])
        shapely.prepare(exact)
        doubtful = in_doubt(exact)
        assert held(exact) - doubtful <= walls <= where(shapely.dwithin(exact, MIDDLES, 1))
        regions = [held(one) for one in shapely.get_parts(shapely.box(0, 0, SIDE, SIDE) - exact)]
        for room in floor_rooms(walls):
            assert any(room - doubtful <= region for region in regions), figures
        divided += sum(map(bool, regions)) > 1
        reported += "had no room" in report
        if "had no room" not in report:
            free = [link for link, cut in zip(LINKS, exact.intersects(LINK_LINES), strict=True) if not cut]
            for room in rooms(free, set(CELLS) - held(exact)):
                assert not room - walls or joins(walls, *room - walls), figures
    assert divided >= ROUNDS // 10 and reported <= ROUNDS // 4


def wall_of(kind, start, end):
    (x, y), (to_x, to_y) = start, end
    if kind == "polyline":
        return figure(kind, [start, end])
    return figure("box", (max(to_x - x, 0.02), max(to_y - y, 0.02)), (x - 0.01, y - 0.01))


@pytest.mark.parametrize("kind", ["polyline", "box"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("shift", [0, 0.2, 0.8])
def test_a_passage_one_tile_wide_between_thin_walls_stays_open(drawn, kind, order, shift):
    left, right = 7 + shift, 8 + shift
    lines = [((0, 4), (left, 4)), ((left, 4), (left, 12)), ((right, 4), (right, 12)), ((right, 4), (SIDE, 4))]
    lane = {(round(7 + shift), y)[::order] for y in range(4, 12)}
    for dead_end in [], [((left, 12), (right, 12))]:
        walls, report = drawn(
            *(wall_of(kind, start[::order], end[::order]) for start, end in lines + dead_end)
        )
        assert joins(walls, (0, 0), *lane) and not report
        assert joins(walls, (0, 0), (SIDE - 1, SIDE - 1)) != bool(dead_end)


@pytest.mark.parametrize("widths", [(2, 2, 2, 1), (1, 2, 2, 2), (2, 1, 3, 2), (3, 2, 2, 3)])
def test_lanes_side_by_side_all_stay_open_if_there_is_room(drawn, widths):
    edges = np.cumsum((3, *widths)).tolist()
    walls, report = drawn(*(figure("polyline", [(x, 0), (x, SIDE)]) for x in edges))
    assert (
        sum((x, 0) in room and (x, SIDE - 1) in room for room in floor_rooms(walls) for x in range(SIDE))
        == SIDE - 5
    )
    assert len(floor_rooms(walls)) == 6 and not report


def test_rooms_drawn_as_lines_on_the_grid_keep_every_door(drawn):
    rng = random.Random(0)
    for _ in range(ROUNDS):
        figures = []
        for order, x, top in itertools.product((1, -1), (4, 8, 12), (0, 4, 8, 12)):
            door = top + rng.randrange(4)
            spans = rng.choice([[], [(top, top + 4)], [(top, door), (door + 1, top + 4)]])
            figures += [
                figure("polyline", [(x, y)[::order] for y in span]) for span in spans if span[0] < span[1]
            ]
        walls, report = drawn(*figures)
        cuts = shapely.union_all([one for _, one in figures]).intersects(LINK_LINES)
        wanted = rooms([link for link, cut in zip(LINKS, cuts, strict=True) if not cut], set(CELLS))
        assert sorted(map(sorted, floor_rooms(walls))) == sorted(sorted(room - walls) for room in wanted)
        assert not report


@pytest.mark.parametrize("top", [4, 4.5])
def test_a_wall_half_a_tile_thick_takes_the_tile_that_it_is_in(drawn, top):
    half, beside = figure("box", (2, 0.5), (3, top)), figure("box", (2, 1), (3, 5))
    assert drawn(half, beside)[0] == {(3, 4), (4, 4), (3, 5), (4, 5)}


def test_a_passage_that_cannot_be_kept_is_reported(drawn):
    assert "had no room" in drawn(*(figure("polyline", [(x, 0), (x, SIDE)]) for x in (5, 6, 7)))[1]


def test_a_room_drawn_as_a_line_has_corners_and_keeps_its_door(drawn):
    outline = [(7, 4), (12, 4), (12, 12), (4, 12), (4, 4), (6, 4)]
    walls, _ = drawn(figure("polyline", outline))
    assert joins(walls, (0, 0), (8, 8)) and len(rooms(LINKS, walls)) == 1
    assert not joins(drawn(figure("polyline", [*outline, (7, 4)]))[0], (0, 0), (8, 8))


def test_a_line_round_the_map_takes_no_floor_and_a_pebble_takes_its_tile(drawn):
    border = figure("polyline", [(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE), (0, 0)])
    assert drawn(border, figure("ellipse", (0.2, 0.2), (3.1, 5.1)))[0] == {(3, 5)}


@pytest.mark.parametrize("column", [3, 4])
def test_an_agent_stays_on_its_side_of_a_line(tmp_path, column):
    line = xml_of(figure("polyline", [(4, 0), (4, 3)])[0])
    guard = f'<object type="guard" x="{column}5" y="15"/>'
    level, notes = converted(
        tmp_path / "a.tmx", tmx(objects("walls", line), objects("a", guard), width=8, height=3)
    )
    assert (level["agents"][0]["at"], notes) == ([column + 0.5, 1.5], [])
    assert all("#" in row for row in level["tiles"])


def test_a_bridge_tile_with_a_rail_on_each_side_can_be_crossed(tmp_path):
    rails = "".join(xml_of(figure("polyline", [(x, 0), (x, 1)])[0]) for x in (0, 1))
    tiles = tileset(f'<tile id="0"><objectgroup>{rails}</objectgroup></tile>')
    cells = json.dumps([0] * 5 + [0, 0, 1, 0, 0] * 2 + [0] * 5)[1:-1]
    level, _ = converted(tmp_path / "a.tmx", tmx(tiles, layer("ground", cells), width=5, height=4))
    assert level["tiles"] == [".....", ".#.#.", ".#.#.", "....."]
