"""Generators and tests, against the slow and obvious way to get the same answer."""

import math
import random
from dataclasses import replace
from itertools import product

import networkx
import numpy as np
import pytest

from behaviours.assets.problems import Report
from behaviours.engine.dice import Dice
from behaviours.nodes.decorators.score import SHAPES, respond
from runtime import World
from runtime.features.queries.contexts import Asker
from runtime.features.queries.document import read_query
from runtime.features.queries.findings import Findings
from runtime.features.queries.running import run_query
from tests.support.queries import query
from tests.support.trees import key
from tests.support.worlds import project, room

SEEDS = range(6)
GRID = {"type": "grid", "radius": 7, "spacing": 1}


def asker_in(tiles, at, *others, radius=0.3, enemies=(), things=(), **keys):
    agents = [{"tree": None, "team": "us"} | agent for agent in ({"at": list(at)}, *others)]
    world = World(project(agents, tiles, things=list(things)))
    return Asker(world, "a0", "us", at, 0.0, radius, enemies, keys, lambda subject: None, Dice(0, "a0"))


def cluttered(seed):
    """An asker in a random level, with three enemies and the key `there`."""
    dice = random.Random(seed)
    tiles = ["".join(dice.choices(".#=*,~", (20, 2, 2, 1, 2, 1), k=18)) for _ in range(14)]
    free = [(x + 0.5, y + 0.5) for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile == "."]
    at, *places = dice.sample(free, 5)
    there, *enemies = [(x + dice.uniform(-0.3, 0.3), y + dice.uniform(-0.3, 0.3)) for x, y in places]
    return asker_in(tiles, at, enemies=enemies, there=there)


def found_by(asker, *pieces, **more):
    report = Report()
    compiled = read_query(None, query(*pieces, **more), "queries/q.json", report)
    assert not report.problems
    return run_query(compiled, asker)


def places(found):
    return sorted((round(x, 6), round(y, 6)) for x, y in found.points.tolist())


def free_tiles(grid):
    return [(x, y) for x, y in product(range(grid.columns), range(grid.rows)) if not grid.solid[y, x]]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_grid_is_the_free_tiles_in_reach_and_cover_is_those_beside_a_shield(seed):
    asker = cluttered(seed)
    grid = asker.world.grid
    near = [(x, y) for x, y in free_tiles(grid) if math.dist((x + 0.5, y + 0.5), asker.at) <= 7]
    assert places(found_by(asker, GRID)) == [(x + 0.5, y + 0.5) for x, y in near]
    shields = {(x, y) for y, x in np.argwhere(grid.shielding).tolist()}
    beside = [
        (x, y) for x, y in free_tiles(grid) if shields & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
    ]
    middles = [(x + 0.5, y + 0.5) for x, y in beside]
    expected = [one for one in middles if any(math.dist(one, enemy) <= 5 for enemy in asker.enemies)]
    assert places(found_by(asker, {"type": "cover", "around": "enemies", "radius": 5})) == expected


@pytest.mark.parametrize(
    ("generator", "radii", "angles"),
    [
        ({"type": "ring", "count": 5}, [6], [0, 72, 144, 216, 288]),
        ({"type": "donut", "count": 3, "inner": 2, "rings": 3}, [2, 4, 6], [0, 120, 240]),
        ({"type": "cone", "count": 3, "rings": 2, "half_angle": 30}, [3, 6], [-30, 0, 30]),
        ({"type": "cone", "count": 1, "rings": 1, "towards": key("there")}, [6], [90]),
        ({"type": "cone", "count": 2, "rings": 1, "towards": key("there"), "away": True}, [6], [225, 315]),
    ],
)
def test_the_round_generators_make_their_shapes(generator, radii, angles):
    found = found_by(asker_in(room(20, 20), (10.0, 10.0), there=(10.0, 12.0)), generator)
    turns = [math.radians(angle) for angle in angles]
    expected = [(10 + r * math.cos(turn), 10 + r * math.sin(turn)) for r in radii for turn in turns]
    assert found.points == pytest.approx(np.array(expected))


def test_a_point_against_a_wall_is_moved_clear_and_one_inside_is_left_out():
    found = found_by(asker_in(room(), (3.1, 1.5)), {"type": "ring", "count": 4, "radius": 2})
    assert places(found) == [(1.3, 1.5), (3.1, 3.5), (5.1, 1.5)]


def test_entities_are_chosen_by_kind_attitude_and_tag():
    others = [
        {"at": [4, 4]},
        {"at": [5, 5], "team": "them", "tags": ["boss"]},
        {"at": [15, 5], "team": "them"},
    ]
    asker = asker_in(room(), (3.0, 3.0), *others, things=[{"id": "box", "kind": "pickup", "at": [3, 5]}])
    wanted = [{}, {"kind": "pickup"}, {"attitude": "friendly"}, {"attitude": "hostile"}, {"tags": ["boss"]}]
    ids = [found_by(asker, {"type": "entities"} | fields).ids for fields in wanted]
    assert ids == [("a1", "a2", "box"), ("box",), ("a1",), ("a2",), ("a2",)]


def crosses(layer, start, end):
    """Whether a line passes through the inside of a blocked tile."""
    for y, x in np.argwhere(layer).tolist():
        spans = [
            sorted(((low - a) / (b - a), (low + 1 - a) / (b - a)))
            for low, a, b in zip((x, y), start, end, strict=True)
        ]
        if max(0, spans[0][0], spans[1][0]) < min(1, spans[0][1], spans[1][1]):
            return True
    return False


@pytest.mark.parametrize("seed", SEEDS)
def test_distances_directions_lines_and_overlaps_match_plain_geometry(seed):
    asker = cluttered(seed)
    grid, there, enemies = asker.world.grid, asker.keys["there"], asker.enemies
    tests = [
        {"type": "distance", "to": "enemies"},
        {"type": "distance", "to": "enemies", "combine": "mean"},
        {"type": "direction", "from": key("there"), "to": "self"},
        {"type": "line_of_sight", "to": key("there")},
        {"type": "line_of_sight", "to": "enemies", "of": "shots", "want": "blocked"},
        {"type": "line_of_sight", "to": "enemies", "needs": "any"},
        {"type": "overlap", "with": "enemies", "radius": 2},
    ]
    found = found_by(asker, GRID, *(test | {"purpose": "score"} for test in tests))
    for point, values in zip(found.points.tolist(), found.values.T.tolist(), strict=True):
        gaps = [math.dist(point, enemy) for enemy in enemies]
        turn = (complex(*point) - complex(*there)) / (complex(*asker.at) - complex(*there))
        assert values == pytest.approx(
            [
                min(gaps),
                sum(gaps) / 3,
                abs(math.degrees(math.atan2(turn.imag, turn.real))),
                float(not crosses(grid.opaque, there, point)),
                sum(crosses(grid.shielding, enemy, point) for enemy in enemies) / 3,
                float(not all(crosses(grid.opaque, enemy, point) for enemy in enemies)),
                float(min(gaps) >= 2),
            ],
            abs=1e-6,
        )


@pytest.mark.parametrize(("seed", "costs"), list(product(SEEDS, (False, True))))
def test_path_lengths_match_dijkstra(seed, costs):
    asker = cluttered(seed)
    grid, graph = asker.world.grid, networkx.Graph()
    graph.add_nodes_from(free := set(free_tiles(grid)))
    for (x, y), (dx, dy) in product(free, ((1, 0), (0, 1), (1, 1), (1, -1))):
        if {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= free:
            cost = float(grid.cost[y, x] + grid.cost[y + dy, x + dx]) / 2 if costs else 1
            graph.add_edge((x, y), (x + dx, y + dy), weight=math.hypot(dx, dy) * cost)
    lengths = networkx.single_source_dijkstra_path_length(graph, tuple(map(int, asker.at)))
    found = found_by(asker, GRID, {"type": "path_length", "costs": costs, "purpose": "score"})
    expected = [lengths.get((int(x), int(y)), math.inf) for x, y in found.points.tolist()]
    assert found.values[0].tolist() == pytest.approx(expected)
    limited = found_by(asker, GRID, {"type": "path_length", "costs": costs, "max": 6})
    assert limited.kept.tolist() == [length <= 6 for length in expected]


def test_a_path_that_goes_far_round_a_wall_has_its_whole_length():
    tiles = ["..#.."] * 100 + ["....."]
    pieces = {"type": "ring", "count": 1, "radius": 2}, {"type": "path_length", "purpose": "score"}
    assert found_by(asker_in(tiles, (1.5, 0.5)), *pieces).values[0].tolist() == [202]


def test_a_wide_body_has_no_path_through_a_narrow_gap():
    tiles = ["....#....", "....#....", ".........", "....#....", "....#...."]
    pieces = {"type": "ring", "count": 1, "radius": 5}, {"type": "path_length"}
    assert found_by(asker_in(tiles, (2.0, 2.0)), *pieces).winner == 0
    assert found_by(asker_in(tiles, (2.0, 2.0), radius=0.9), *pieces).winner == -1


@pytest.mark.parametrize("shape", SHAPES)
def test_scores_are_scaled_curved_and_weighted(shape):
    curve = ((2, 0), (4, 1), (6, 0.25))
    found = found_by(
        cluttered(1),
        GRID,
        {"type": "distance", "min": 1, "max": 6, "weight": 3},
        {"type": "distance", "curve": curve, "shape": shape, "curve_over": "value"},
        {"type": "distance", "prefer": "more", "curve": [[0, 1], [1, 0.5]], "shape": shape, "weight": 0.5},
    )
    gaps = found.values[0][found.kept].tolist()
    shares = [(gap - min(gaps)) / (max(gaps) - min(gaps)) for gap in gaps]
    expected = [
        (3 * (6 - gap) / 5 + respond(gap, curve, shape) + respond(share, ((0, 1), (1, 0.5)), shape) / 2) / 4.5
        for gap, share in zip(gaps, shares, strict=True)
    ]
    assert found.totals[found.kept].tolist() == pytest.approx(expected)
    assert found.totals[found.winner] == pytest.approx(max(expected))


def test_near_best_picks_each_point_within_the_share_and_no_other():
    asker = asker_in(room(20, 20), (10.5, 10.5))
    pieces = GRID, {"type": "distance", "min": 0, "max": 5}
    runs = [found_by(asker, *pieces, pick="near_best", within=0.25) for _ in range(60)]
    near = {(10.5, 10.5), (9.5, 10.5), (11.5, 10.5), (10.5, 9.5), (10.5, 11.5)}
    assert {found.point(found.winner) for found in runs} == near


def test_a_test_about_nobody_is_skipped_and_a_generator_round_nobody_fails():
    asker = replace(cluttered(0), enemies=[])
    found = found_by(asker, GRID, {"type": "distance", "to": "enemies", "min": 99})
    assert found.kept.all() and found.point(found.winner) == asker.at
    assert found_by(asker, GRID | {"around": "allies"}).failure == "it has no allies to look round"


def test_too_many_points_round_several_middles_are_refused():
    found = found_by(cluttered(0), {"type": "ring", "count": 4000, "around": "enemies"})
    assert found.failure == "it makes 12,000 points, past the limit of 10,000"


def test_findings_come_back_from_their_compact_form():
    found = found_by(cluttered(2), GRID, {"type": "path_length", "max": 6}, {"type": "random"})
    packed = found.packed()
    back = Findings.unpacked(packed)
    assert sum(len(part) for part in packed if isinstance(part, bytes)) < 18 * len(found.points)
    for name in ("points", "removed_by", "values", "scores", "totals"):
        np.testing.assert_allclose(getattr(back, name), getattr(found, name), rtol=1e-3, atol=1e-4)
    assert (back.winner, back.columns, back.places) == (found.winner, found.columns, found.places)
