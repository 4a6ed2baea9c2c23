"""Where a run stops."""

import pytest

from runtime import GoTo, MakeNoise, WriteKey, open_project
from runtime.debugging.breakpoints import Breakpoint
from tests.support.runs import hits, play, run_of
from tests.support.trees import node, stub, when
from tests.support.worlds import project

GUARD = "trees/guard.json"


def chase(*points, until=300):
    run = run_of(open_project("practice"), *points)
    run.send(GoTo("scout", (14.5, 19.5)))
    return run, hits(run, until)


@pytest.mark.parametrize(
    "point, first",
    [
        (Breakpoint("entry", "chase", GUARD), ("gate", "start", "chase")),
        (Breakpoint("success", "shout", GUARD), ("gate", "success", "shout")),
        (Breakpoint("abort", "calm", GUARD), ("gate", "abort", "calm")),
        (Breakpoint("refusal", "search", GUARD), ("north", "refuse", "lost")),
        (Breakpoint("refusal", "sees", GUARD, agent="west"), ("west", "refuse", "sees")),
        (Breakpoint("entry", "visit", "trees/search.json"), ("west", "start", "spots/visit")),
        (Breakpoint("key", "state", condition="state == 'searching'"), ("west", "write", "state")),
        (Breakpoint("key", "shout", agent="north"), ("north", "fire", "/team/guards/shout")),
        (Breakpoint("stimulus", "saw"), ("gate", "saw", "scout")),
        (Breakpoint("entry", "next", GUARD, archetype="lookout"), ("gate", "start", "next")),
    ],
)
def test_it_stops_at_the_event(point, first):
    hit = chase(point)[1][0]
    assert (hit.agent, hit.event.kind, hit.event.subject) == first


def test_it_stops_at_a_failure_and_at_a_noise():
    run = run_of(
        open_project("practice"), Breakpoint("failure", "walk", GUARD), Breakpoint("stimulus", "heard")
    )
    play(run, 100).send(WriteKey("north", "waypoint", [0.5, 0.5]))
    run.live.send(MakeNoise((6.0, 12.0), 3), 110)
    assert [(hit.agent, hit.event.kind) for hit in hits(run, 120)] == [
        ("north", "failure"),
        ("west", "heard"),
    ]


@pytest.mark.parametrize(
    "point",
    [
        Breakpoint("entry", "chase", GUARD, enabled=False),
        Breakpoint("entry", "chase", GUARD, agent="north"),
        Breakpoint("entry", "chase", "trees/search.json"),
        Breakpoint("entry", "chase", GUARD, archetype="scout"),
        Breakpoint("entry", "chase", GUARD, condition="distance(self, target) < 2"),
        Breakpoint("stimulus", "heard"),
    ],
)
def test_it_lets_everything_else_pass(point):
    assert chase(point, until=150)[1] == []


def test_an_archetype_includes_those_that_extend_it():
    found = chase(Breakpoint("entry", "guard", GUARD, archetype="guard"), until=1)[1]
    assert [hit.agent for hit in found] == ["north", "west", "gate"]


def counter():
    steps = [node("Assign", id=f"s{n}", script=f"x = {n}") for n in (1, 2, 3)]
    return project([{"at": [2.5, 2.5]}], root=node("Sequence", *steps, stub("rest", 10, on=[when("x")])))


def test_inside_a_frame_the_keys_are_as_they_were_at_that_node():
    run = run_of(counter(), Breakpoint("entry", "s3", "trees/main.json", condition="x == 2"))
    assert run.advance() and run.is_in_latest_frame
    assert (run.snapshot.agents["a0"].keys["x"], run.live.agents["a0"].keys["x"]) == (2, 3)
    assert run.snapshot.agents["a0"].task == "Assign"


def test_a_hit_count_skips_earlier_hits_and_playing_back_does_not_count_them_again():
    point = Breakpoint("entry", "s1", "trees/main.json", from_hit=3)
    run = run_of(counter(), point)
    assert [hit.event.frame for hit in hits(run, 40)] == [22, 33]
    run.seek_frame(0)
    assert [hit.event.frame for hit in hits(run, 40)] == [22, 33]
    run.resume(15)
    assert len(run.breakpoints.hits[point]) == 2
    assert [hit.event.frame for hit in hits(run, 40)] == [22, 33]


def test_a_condition_that_cannot_be_worked_out_stops_and_says_why():
    (hit, *_) = hits(run_of(counter(), Breakpoint("key", "x", condition="y > 1")), 1)
    assert 'unknown key "y"' in hit.trouble


@pytest.mark.parametrize("what", ["shut", "gate"])
def test_a_breakpoint_on_a_refusal_stops_at_each_one(what):
    root = node("Selector", stub("shut", on=[when("stop") | {"id": "gate"}]), stub("rest", 10))
    run = run_of(project([{"at": [2.5, 2.5]}], root=root), Breakpoint("refusal", what, "trees/main.json"))
    assert [hit.event.frame for hit in hits(run, 40)] == [0, 11, 22, 33]


def test_an_agent_that_sleeps_on_a_refusal_stops_again_when_a_write_has_it_tested():
    root = stub("shut", on=[when("x", test=">", value=5)])
    run = run_of(project([{"at": [2.5, 2.5]}], root=root), Breakpoint("refusal", "shut", "trees/main.json"))
    for frame in (10, 20):
        run.live.send(WriteKey("a0", "x", frame / 10), frame)
    assert [hit.event.frame for hit in hits(run, 40)] == [0, 10, 20]
