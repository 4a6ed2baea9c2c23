"""What an answer claims of other routes and of guards is so: each level here has a counter-example in it."""

from msgspec.structs import replace

from runtime.features.sneak.keeping import expectation_of
from tests.support.scenarios import all_results, finished
from tests.support.sneaking import (
    HALL,
    KEYS,
    LOOKS,
    PASSAGE,
    blockage,
    drawn,
    first_route,
    means_of,
    played,
    whole_answer,
)
from tests.support.things import thing
from tests.support.trees import node, tree

ROCK = {"abilities": ["rock"]}
DEAF = {"hearing": None}
# Guard 1 looks down on the short way, and guard 2 up at the long one.
TWO_WAYS = """
###########
####...####
####.1.####
####...####
#S.......G#
#.#######.#
#.#######.#
#.........#
####...####
####.2.####
####...####
###########
"""


def turning_after(seconds, to=-50):
    """The guards' tree, with which they face north, or towards another y, after so long."""
    turns = node("Sequence", node("Wait", seconds=seconds), node("TurnTo", target=[6.5, to]))
    stands = node("Sequence", turns, node("Wait", seconds=600))
    return {"trees/guard.json": tree(node("Selector", LOOKS, stands), KEYS)}


def passed(answer):
    return [place for stretch in answer.measures.bottlenecks for place in stretch]


def test_the_quickest_route_throws_a_rock_where_the_first_one_waited():
    project, request = drawn(HALL, [{"facing": 90}], ROCK, turning_after(10))
    assert means_of(first_route(project, request).quickest) == []
    quickest = whole_answer(project, request).quickest
    assert quickest.seconds < 5 and means_of(quickest) == [("distract", "rock")]
    assert played(project, request, quickest) == []


def test_none_quicker_fails_though_waiting_only_just_misses_the_time():
    project, request = drawn(HALL, [{"facing": 90}], ROCK, turning_after(10))
    waiting = first_route(project, request).quickest.seconds
    for less in (0.2, 0.5):
        scenario = expectation_of(request, False, waiting - less)
        (result,) = all_results(finished(project.edited({"scenarios/none.json": scenario})))
        assert "rock" in str(result.failures[0])


def test_a_route_is_found_in_the_very_time_that_it_takes():
    project, request = drawn(PASSAGE)
    seconds = first_route(project, request).quickest.seconds
    assert first_route(project, replace(request, seconds=seconds)).quickest.seconds == seconds
    assert blockage(project, replace(request, seconds=seconds - 0.05)).by == ()


def test_no_guard_is_blamed_when_the_time_is_too_short_for_anyone():
    project, request = drawn(PASSAGE, [{"facing": 90}])
    blocked = blockage(project, replace(request, seconds=0.5))
    assert blocked.by == () and "needs about 1.8 s more even with no guards" in blocked.barrier


def test_a_guard_matters_who_bars_a_way_that_is_longer_but_would_be_quicker():
    near = {"sight": {"range": 3.5, "half_angle": 45}} | DEAF
    project, request = drawn(
        TWO_WAYS, [{"facing": 90} | near, {"facing": 270} | near], None, turning_after(10)
    )
    answer = whole_answer(project, request)
    assert answer.quickest.seconds > 10 and answer.measures.guards_who_never_matter == ()


def test_a_guard_matters_who_comes_in_time_for_a_late_start():
    picture = "####### #S...G# ###.### ###.### ###.### ###1### #######"
    guard = {"facing": 90} | DEAF
    measures = whole_answer(*drawn(picture, [guard], None, turning_after(45))).measures
    assert measures.share_of_starts < 1 and measures.guards_who_never_matter == ()


def test_a_guard_matters_who_would_only_hear_a_latch():
    picture = "####### ###1### ####### #S...G# " + "#.###.# " * 4 + "#.....# #######"
    guard = {"sight": None, "hearing": {"through_walls": 1, "kinds": ["latch"]}}
    answer = whole_answer(*drawn(picture, [guard], things=[thing("door", (3.5, 3.5))]))
    assert means_of(answer.quickest) == [] and answer.measures.guards_who_never_matter == ()


def test_a_place_is_not_passed_by_all_if_a_rock_opens_another_way():
    project, request = drawn(TWO_WAYS, [{"facing": 270} | DEAF, {"facing": 270}])
    assert (5.5, 4.5) in passed(whole_answer(project, request))
    assert passed(whole_answer(*drawn(TWO_WAYS, [{"facing": 270} | DEAF, {"facing": 270}], ROCK))) == []


def test_a_place_is_not_passed_by_all_if_another_way_opens_late():
    files = turning_after(45, to=50)
    project, request = drawn(TWO_WAYS, [{"sight": None} | DEAF, {"facing": 270} | DEAF], None, files)
    assert (5.5, 4.5) in passed(whole_answer(project, request))
    assert passed(whole_answer(project, replace(request, seconds=60))) == []


def test_the_way_to_a_lever_is_passed_by_all_only_if_there_is_no_other():
    picture = "############### #.............# #######S####### #######.####### #######.#######"
    picture += " #######.####### #######.####### #######G####### ###############"
    wire = {"key": "on", "thing": "portcullis", "other_key": "raised"}
    gate = thing("portcullis", (7.5, 5.5))
    west, east = (
        thing("lever", (x, 1.5), id=name, wires=[wire]) for name, x in (("west", 1.5), ("east", 13.5))
    )
    assert (4.5, 1.5) in passed(whole_answer(*drawn(picture, things=[gate, west])))
    assert {x for x, _ in passed(whole_answer(*drawn(picture, things=[gate, west, east])))} == {7.5}


def test_the_quickest_way_across_a_field_is_a_straight_line():
    rows = ["#" * 44, "#S" + "." * 41 + "#", *["#" + "." * 42 + "#"] * 16, "#" + "." * 41 + "G#", "#" * 44]
    project, request = drawn(" ".join(rows))
    route = first_route(project, replace(request, seconds=10)).quickest  # 44.4 m at 4.5 m/s.
    assert len(route.steps) == 1 and played(project, request, route) == []
    assert first_route(project, request).quickest.seconds > 10.5
    assert whole_answer(project, request).quickest == route
