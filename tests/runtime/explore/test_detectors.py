"""Each detector, as the fact that a scenario expects: what it tells, and what it must let pass."""

import pytest

from runtime import open_project
from tests.support.extending import add_code
from tests.support.scenarios import FILE, all_results, expect, fact, finished, folder_with, practice
from tests.support.trees import key, node, part, tree, when

KEYS = {"a": {"type": "bool"}, "foe": {"type": "actor"}, "next": {"type": "point"}}
LEVEL = {
    "format": 1,
    "tiles": ["############", "#........#.#", "#........#.#", "#........#.#", "############"],
    "patrols": {"round": {"points": [[2.5, 1.5], [7.5, 1.5]]}},
    "things": [{"id": "coin", "kind": "pickup", "at": [8.5, 3.5]}],
}
HOME, AWAY, SHUT_OFF = [1.5, 2.5], [6.5, 2.5], [10.5, 2.5]
GO_AWAY = node("MoveTo", id="away", goal=AWAY)
HELD = node("TurnTo", id="held", target=90, hold=True)
PATROL = node("Sequence", node("NextWaypoint", into="next"), node("MoveTo", goal=key("next")))


def failures(root, claim, seconds=30, others=(), inputs=(), when="never", **own):
    agents = [{"id": "guard", "team": "guards", "tree": "it", "at": HOME, "speed": 4, **own}, *others]
    scenario = {"format": 1, "level": "yard", "seconds": seconds, "inputs": list(inputs)}
    files = {
        "trees/it.json": tree(root, KEYS),
        "levels/yard.json": LEVEL | {"agents": agents},
        FILE: scenario | {"expect": [claim if "that" in claim else expect(when, claim)]},
    }
    series = finished(practice().edited(files))
    assert series.broken == {}
    return all_results(series)[0].failures


def after_leaving(*nodes):
    return node("Sequence", GO_AWAY, *nodes, id="errand")


def test_a_move_that_keeps_failing_is_stuck_and_why_is_asked_of_that_agent():
    (failure,) = failures(node("MoveTo", id="go", goal=SHUT_OFF), {"type": "stuck"}, 12)
    assert "guard is stuck at (1.5, 2.5): for 10 s" in failure.happened and "kept failing" in failure.happened
    assert failure.expected == "never: anyone is stuck" and failure.agent == "guard" and failure.why


def test_a_move_that_fails_once_or_goes_as_near_as_it_can_is_not_stuck():
    gives_up = node("Selector", node("MoveTo", goal=SHUT_OFF), node("Wait", seconds=60))
    for root in (gives_up, node("MoveTo", goal=SHUT_OFF, partial=True)):
        assert not failures(root, fact("stuck"), 15)


def test_a_crawl_that_gets_nowhere_is_stuck():
    (failure,) = failures(GO_AWAY, fact("stuck", seconds=3), 5, speed=0.05)
    assert "has got it nowhere" in failure.happened


@pytest.mark.parametrize(
    ("root", "told"),
    [
        (after_leaving(HELD), "which does not end"),
        (node("MoveTo", goal="coin", within=2), "has ended at once"),
        (
            node("Sequence", GO_AWAY, node("SetKey", key="a", value=True), on=[when("a", test="unset")]),
            "nothing to run",
        ),
    ],
)
def test_one_that_stands_away_from_its_post_with_nothing_to_wait_for_is_frozen(root, told):
    (failure,) = failures(root, fact("frozen"))
    assert told in failure.happened and 20 * 60 < failure.frame < 24 * 60


@pytest.mark.parametrize(
    "root",
    [
        HELD,  # A sentry at its post.
        after_leaving(node("Wait", seconds=100)),
        after_leaving(node("WaitFor", condition="a")),
        after_leaving(node("LookAround", on=[part("Loop")])),
        after_leaving(HELD | {"decorators": [part("TimeLimit", seconds=60)]}),
        GO_AWAY,  # It stands where it was sent.
    ],
)
def test_one_that_stands_for_a_reason_is_not_frozen(root):
    assert not failures(root, fact("frozen"))


def test_one_that_stares_at_an_enemy_is_not_frozen():
    thief = {"id": "thief", "team": "thieves", "at": [6.5, 3.6]}
    assert not failures(
        after_leaving(HELD), fact("frozen"), others=[thief], sight={"writes": {"seen": "foe"}}
    )


def test_a_patroller_is_frozen_even_at_a_waypoint():
    assert failures(node("Sequence", PATROL, HELD), fact("frozen"), patrol="round")


def test_what_an_archetype_allows_is_passed_over_unless_the_agent_is_named():
    allowed = {"explore": {"may_be": ["frozen"]}}
    assert not failures(after_leaving(HELD), {"type": "frozen"}, **allowed)
    assert failures(after_leaving(HELD), fact("frozen"), **allowed)


def test_a_fact_knows_what_happened_before_its_expectation_began():
    assert not failures(after_leaving(HELD), expect("always", fact("frozen"), after=25))


@pytest.mark.parametrize(("period", "thrashes"), [(0.2, True), (0.7, False)])
def test_a_condition_that_keeps_breaking_in_is_thrashing(period, thrashes):
    root = node(
        "Selector", node("Wait", id="hide", seconds=9, on=[when("a", "both")]), node("Wait", seconds=9)
    )
    flips = [
        {"time": round(period * n, 1), "type": "WriteKey", "agent": "guard", "key": "a", "value": n % 2 == 1}
        for n in range(1, 14)
    ]
    assert bool(failures(root, fact("thrashing"), 10, inputs=flips)) == thrashes


def test_one_that_paces_about_elsewhere_is_astray_in_the_node_that_keeps_it():
    pacing = node("Sequence", GO_AWAY, node("MoveTo", goal=[8, 1.5]), name="Pace", on=[part("Loop")])
    (failure,) = failures(node("Selector", pacing), fact("astray"), 12, explore={"returns_within": 8})
    assert "has not gone back to its post: after 8 s of peace" in failure.happened
    assert failure.happened.endswith("still in Pace")


def test_one_that_patrols_walks_home_or_is_kept_busy_is_not_astray():
    claim, home = fact("astray", seconds=5), node("MoveTo", goal=key("self.home"), pace=0.1)
    assert not failures(PATROL, claim, 15, patrol="round")
    assert not failures(after_leaving(home, node("Wait", seconds=60)), claim, 15)
    noises = [{"time": time, "type": "MakeNoise", "point": AWAY} for time in (3, 6, 9, 12)]
    lingers = after_leaving(node("Wait", seconds=60))
    assert not failures(lingers, claim, 15, inputs=noises, hearing={})
    assert failures(lingers, claim, 15, inputs=noises)


def test_an_exception_is_told_once_with_its_line(tmp_path):
    folder = folder_with(tmp_path)
    add_code(folder, 'class Boom(Task):\n    """Raises."""\n\n    def update(self):\n        return 1 / 0\n')
    agents = [{"id": "guard", "tree": "it", "at": [2, 2]}]
    scenario = {"format": 1, "room": [4, 4], "agents": agents, "expect": [expect("never", {"type": "error"})]}
    project = open_project(folder, trust=True).edited({"trees/it.json": tree(node("Boom")), FILE: scenario})
    (failure,) = all_results(finished(project))[0].failures
    assert "ZeroDivisionError" in failure.happened and "nodes/mine.py, line 8" in failure.happened
    assert (failure.expectation, failure.agent) == (0, "guard")
