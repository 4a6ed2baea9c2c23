"""The safest route, the measures of how hard a level is, and how a search is run."""

from contextlib import closing
from functools import cache

import pytest
from msgspec.structs import replace

from behaviours.assets.problems import BadInput
from runtime.features.sneak import graph
from runtime.features.sneak.keeping import scenario_of
from runtime.features.sneak.search import search
from runtime.scenarios.processes import Processes
from tests.support.pools import PoolHere
from tests.support.sneaking import (
    HALL,
    PASSAGE,
    blockage,
    drawn,
    first_route,
    played,
    route_through,
    whole_answer,
)

# One guard sweeps the only gap, and is turned from it for a while in each 12 s. The other is shut away.
GAP = """
#################
#.......#.....#2#
#S......#.....###
#.............G.#
#.......#.......#
#.......#.......#
#.......#.1.....#
#################
"""
SWEEPER = {"facing": 200, "hearing": None}
SIGHT = {"range": 6, "half_angle": 40, "sweep": 100, "sweep_seconds": 5, "sweep_pause": 1}


def gap(**sight):
    return drawn(GAP, [SWEEPER | {"sight": SIGHT | sight}, {"hearing": None}])


@cache
def gap_answer():
    return whole_answer(*gap())


def late(route, seconds):
    """The same, after crouching at the start for so long."""
    inputs = [given | {"time": given["time"] + seconds} for given in route.inputs]
    crouch = {"time": 0, "type": "SetGait", "agent": "thief", "gait": "crouch"}
    return replace(route, seconds=route.seconds + seconds, inputs=(crouch, *inputs))


def test_the_safest_route_is_slower_and_has_more_to_spare():
    answer = gap_answer()
    assert answer.is_finished and answer.blocked is None
    assert answer.quickest.seconds < answer.safest.seconds
    assert answer.quickest.spare < 0.5 <= answer.safest.spare
    assert answer.quickest.tightest.by == "guard1"
    assert played(*gap(), answer.safest) == []


def test_the_tightest_moment_is_how_late_the_route_can_be_played():
    project, request = drawn(PASSAGE, [{"facing": 170, "hearing": None, "sight": {"half_angle": 10}}])
    assert first_route(project, request).quickest.tightest is None
    slow = {"half_angle": 10, "sweep": 90, "sweep_seconds": 9, "sweep_pause": 5}
    project, request = drawn(PASSAGE, [{"facing": 0, "hearing": None, "sight": slow}])
    route = first_route(project, request).quickest
    assert 0.5 < route.spare < 3
    assert played(project, request, late(route, route.spare)) == []
    assert "guard1 saw it" in played(project, request, late(route, route.spare + 0.5))[0]


def test_the_starts_that_work_are_those_with_which_the_safest_route_passes_as_a_scenario():
    answer = gap_answer()
    tried, working = answer.measures.starts_tried[:4], answer.measures.starts_that_work
    assert 0 < answer.measures.share_of_starts < 1
    assert [not played(*gap(), late(answer.safest, delay)) for delay in tried] == [
        one in working for one in tried
    ]


def test_the_only_gap_is_a_place_that_all_routes_pass_until_there_is_another():
    assert (8.5, 3.5) in [place for stretch in gap_answer().measures.bottlenecks for place in stretch]
    ring = "######### #.......# #.#####.# #.#####.# #S#####G# #.#####.# #.#####.# #.......# #########"
    assert whole_answer(*drawn(ring)).measures.bottlenecks == ()
    (stretch,) = whole_answer(*drawn(ring.replace("#.......#", "#...#...#", 1))).measures.bottlenecks
    assert (4.5, 7.5) in stretch


def test_a_guard_who_is_shut_away_never_matters():
    measures = gap_answer().measures
    assert (measures.guards, measures.guards_who_never_matter) == (("guard1", "guard2"), ("guard2",))


def test_workers_give_the_very_same_answer():
    project, request = drawn(HALL, [{"facing": 90}], {"abilities": ["rock"]})
    here = whole_answer(project, request)
    assert whole_answer(project, request, pool := PoolHere()) == here and pool.sent > 20
    with closing(Processes(2)) as processes:
        assert first_route(project, request, processes) == first_route(project, request)


def test_progress_never_falls_and_only_the_last_report_is_finished():
    reports = list(search(*drawn(PASSAGE)))
    assert [one.share for one in reports] == sorted(one.share for one in reports) and reports[-1].share == 1
    assert [one.answer.is_finished for one in reports] == [False] * (len(reports) - 1) + [True]


@pytest.mark.parametrize("pool", [None, PoolHere()])
def test_a_search_that_is_stopped_keeps_what_it_has_and_claims_no_more(pool):
    reports = []
    for one in search(*gap(), pool, lambda: bool(reports and reports[-1].answer.quickest)):
        reports.append(one)
    answer = reports[-1].answer
    assert answer.quickest == gap_answer().quickest and not (answer.is_finished or answer.measures)


def test_after_an_edit_an_earlier_route_is_given_first_but_only_if_it_still_works():
    earlier = gap_answer()
    routes = [one.answer.quickest for one in search(*gap(range=2), earlier=earlier) if one.answer.quickest]
    assert (routes[0].inputs, routes[0].is_measured) == (earlier.safest.inputs, False)
    assert routes[-1] == first_route(*gap(range=2)).quickest
    project, request = gap(sweep=0, half_angle=180, range=12)
    assert all(one.answer.quickest is None for one in search(project, request, earlier=earlier))


def test_a_view_that_is_thinner_than_the_gaps_between_points_is_found_by_playing_and_gone_round():
    picture = "########### #....1....# #.........# #.........# #.........# #S.......G# ###########"
    needle = {"facing": 87, "hearing": None, "sight": {"half_angle": 1, "range": 4.2, "interval": 0}}
    assert blockage(*drawn(picture, [needle])).by == ("guard1",)
    wider = picture.replace("#S.......G#", "#S.......G# #.........#")
    assert max(step.to[1] for step in route_through(*drawn(wider, [needle])).steps) > 6


def test_in_a_large_level_it_keeps_to_the_tiles_that_are_least_out_of_the_way(monkeypatch):
    monkeypatch.setattr(graph, "MOST_NODES", 20)
    route_through(*drawn(GAP))


def test_another_start_is_a_teleport_in_the_kept_scenario():
    project, request = drawn(PASSAGE, [{"facing": 90}])
    request = replace(request, start=(9.1, 5.4))
    document = scenario_of(project, request, route_through(project, request))
    assert document["inputs"][0] == {"time": 0, "type": "Teleport", "agent": "thief", "point": [9.1, 5.4]}


@pytest.mark.parametrize("pool", [None, PoolHere()])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"agent": "theif"}, "thief"),
        ({"agent": "guard1"}, "guard1 cannot move"),
        ({"to": (0.5, 0.5)}, r"the goal \(0.5, 0.5\) is in a wall tile"),
        ({"start": (50.0, 1.0)}, r"the start \(50, 1\) is outside the level"),
        ({"level": "there"}, "there"),
        ({"seconds": 601}, "at most 600"),
        ({"seconds": float("nan")}, "above 0"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(change, message, pool):
    project, request = drawn(PASSAGE, [{"speed": 0}])
    with pytest.raises(BadInput, match=message):
        first_route(project, replace(request, **change), pool)
