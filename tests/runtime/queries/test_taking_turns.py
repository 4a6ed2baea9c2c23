"""A burst of queries is spread over frames, in the order in which they were asked."""

import json
from collections import Counter

import pytest

from runtime import World
from runtime.world.commands import Remove, WriteKey
from tests.support.queries import ask, asking, query
from tests.support.runs import play, run_of, why
from tests.support.trees import node, part
from tests.support.worlds import REST, once, room

SPOT = query({"type": "grid", "radius": 1}, {"type": "random"})


def crowd(count, root=None):
    agents = [{"at": [2.5 + index % 30, 2.5 + index // 30]} for index in range(count)]
    return asking(SPOT, *agents, root=root, tiles=room(40, 30))


def answers(world):
    return [(event.frame, event.agent) for event in world.events() if event.kind == "query"]


def test_twelve_are_answered_in_the_frame_that_they_ask_and_the_rest_in_turn():
    (world := World(crowd(40))).step()
    assert [agent.keys["goal"] is not None for agent in world.agents.values()] == [True] * 12 + [False] * 28
    world.step()
    assert world.engine.passes == 12  # Those that wait sleep.
    world.step(5)
    assert answers(world) == [(index // 12, f"a{index}") for index in range(40)]
    assert "queries_waiting" not in world.save()


def test_a_large_crowd_is_answered_within_half_a_second():
    (world := World(crowd(600))).step(30)
    assert Counter(frame for frame, _ in answers(world)) == dict.fromkeys(range(30), 20)


def test_those_that_keep_asking_starve_nobody():
    (world := World(crowd(40, ask()))).step(25)
    counts = Counter(agent for _, agent in answers(world))
    assert len(counts) == 40 and min(counts.values()) >= 6 and counts.total() == 25 * 12


def test_one_that_stops_waiting_gives_up_its_turn():
    guard = part("KeyTest", key="stop", test="unset", abort="self")
    root = node("Selector", node("Sequence", ask(), REST, on=[guard]), node("Wait", seconds=99))
    (world := World(crowd(26, root))).step()
    world.send(Remove("a12"))
    world.send(WriteKey("a25", "stop", True))
    world.step(3)
    assert answers(world)[12:] == [(1, f"a{index}") for index in range(13, 25)]
    assert "queries_waiting" not in world.save()


def test_a_run_that_is_resumed_in_the_middle_of_a_burst_goes_on_the_same():
    world, other = World(project := crowd(60, ask())), World(project)
    world.step(2)
    other.restore(state := json.loads(json.dumps(world.save())))
    world.step(9)
    other.step(9)
    end = world.state_hash()
    world.restore(state)
    world.step(9)
    assert state["queries_waiting"] and other.state_hash() == end == world.state_hash()


def test_why_says_that_it_is_waiting_only_while_it_is():
    run, waiting = run_of(crowd(40)), "Run Query is waiting its turn, because"
    text = why(play(run, 2), "a39")
    assert waiting in text and "a frame runs only 12 queries" in text
    assert waiting not in why(run, "a20") and waiting not in why(play(run, 4), "a39")


def test_why_says_so_in_each_pass_of_a_loop():
    run = run_of(crowd(40, ask() | {"decorators": [node("Loop", id="again", count=3)]}))
    assert "waiting its turn" not in why(play(run, 1), "a0")
    assert "waiting its turn" in why(play(run, 2), "a0")


@pytest.mark.parametrize("kind", ["ReactiveSequence", "WhileDoElse"])
def test_one_that_is_asked_again_on_every_frame_never_holds_up_the_task_that_it_guards(kind):
    guarded = node(kind, node("Sequence", ask()), node("Wait", id="work", seconds=0.2))
    (world := World(crowd(40, once(guarded)))).step(18)
    ends = [e for e in world.events() if e.subject == "work" and e.kind in ("start", "success", "abort")]
    assert Counter(event.kind for event in ends) == {"start": 40, "success": 40}
    began = {event.agent: event.frame for event in ends if event.kind == "start"}
    assert {event.frame - began[event.agent] for event in ends} == {0, 12}
