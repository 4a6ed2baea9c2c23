"""RunQuery in a running world, and what the debugger can say of it."""

import json

from runtime import EditAssets, World
from runtime.features.queries.findings import Findings
from tests.support.queries import ask, asking, query, take_cover
from tests.support.runs import play, run_of, why
from tests.support.trees import key, node, tree
from tests.support.worlds import KEYS, REST, SIGHT, once, results

GO = node("MoveTo", id="go", goal=key("goal"))
THREAT = {"last_seen": [9.5, 3.5]}
PAIR = [{"at": [7.5, 4.5], "keys": THREAT}, {"at": [7.5, 3.5], "keys": THREAT}]
WANDER = query({"type": "grid", "radius": 3}, {"type": "random"}, {"type": "path_length"}, pick="near_best")


def stepped(project, frames=1, seed=0):
    world = World(project, seed=seed)
    world.step(frames)
    return world


def wandering():
    return asking(WANDER, *PAIR, root=node("Sequence", ask(), GO, node("Wait", seconds=0.2)))


def test_an_agent_picks_the_far_side_of_a_crate():
    world = stepped(asking(take_cover()))
    assert results(world, "ask") == [("a0", "success", None)]
    assert world.agents["a0"].keys["goal"] in {(4.5, 3.5), (4.5, 2.5), (4.5, 7.5), (3.5, 6.5)}


def test_a_failure_names_the_test_that_removed_the_last_points():
    tests = {"type": "random"}, {"type": "distance", "max": 1.5, "purpose": "filter"}
    world = stepped(asking(query({"type": "ring", "radius": 2, "count": 4}, *tests)))
    assert results(world, "ask") == [
        ("a0", "failure", "test 2, “distance to self”, removed the last 4 points")
    ]
    world = stepped(asking(take_cover(), {"at": [7.5, 4.5]}))
    assert results(world, "ask") == [("a0", "failure", "the key last_seen is unset")]


def test_one_that_may_find_none_clears_its_key_and_still_fails_if_it_cannot_run():
    root = once(node("RunQuery", id="ask", query="spot", into="goal", if_none="clear"))
    agent = {"at": [7.5, 4.5], "keys": {"goal": [1.5, 1.5]}}
    all_removed = query({"type": "ring", "radius": 2}, {"type": "distance", "max": 1.5, "purpose": "filter"})
    for document, result, goal in (
        (all_removed, ("success", None), None),
        (query({"type": "entities", "attitude": "hostile"}), ("success", None), None),
        (take_cover(), ("failure", "the key last_seen is unset"), (1.5, 1.5)),
    ):
        world = stepped(asking(document, agent, root=root))
        assert results(world, "ask") == [("a0", *result)]
        assert world.agents["a0"].keys["goal"] == goal


def test_a_query_of_entities_writes_an_actor_and_enemies_are_those_known():
    agents = [{"at": [2.5, 9.5], "sight": SIGHT, "team": "us"}]
    agents += [
        {"at": at, "tree": None, "team": team}
        for at, team in (([8, 10], "them"), ([3, 8], "us"), ([6, 8], "us"))
    ]
    helper = query({"type": "entities", "attitude": "friendly"}, {"type": "distance", "to": "enemies"})
    assert stepped(asking(helper, *agents, root=once(ask("target")))).agents["a0"].keys["target"] == "a3"


def test_two_agents_who_ask_in_one_frame_get_different_spots():
    claimed = node("Wait", seconds=9, on=[node("Claim", group="cover", spot=key("goal"))])
    best = {"type": "cover", "radius": 9}, {"type": "distance", "to": key("last_seen")}
    for test, then in (({"type": "unclaimed", "group": "cover"}, claimed), ({"type": "overlap"}, GO)):
        for tests, spots in (((), 1), ((test,), 2)):
            world = stepped(asking(query(*best, *tests), *PAIR, root=node("Sequence", ask(), then, REST)))
            assert len({agent.keys["goal"] for agent in world.agents.values()}) == spots


def test_a_key_is_looked_up_in_the_scope_of_the_node():
    inner = tree(ask("spot"), {"threat": {"type": "point"}, "spot": {"type": "point"}})
    call = node("RunSubtree", tree="inner", bind={"threat": key("last_seen"), "spot": key("goal")})
    ring = query({"type": "ring", "around": key("threat"), "count": 1, "radius": 1}, pick="near_best")
    world = stepped(asking(ring, root=once(call), extra={"trees/inner.json": inner}))
    assert world.agents["a0"].keys["goal"] == (10.5, 3.5)


def test_a_query_can_come_from_a_key():
    root = once(node("RunQuery", id="ask", query=key("which"), into="goal"))
    extra = {"trees/main.json": tree(root, KEYS | {"which": {"type": "asset"}})}
    agents = [{"at": [7.5, 4.5], "keys": {"which": name}} for name in ("spot", "spit")]
    good, bad = results(stepped(asking(WANDER, *agents, extra=extra)), "ask")
    assert good[1] == "success" and 'unknown query "spit"; did you mean "spot"?' in bad[2]


def test_a_run_depends_only_on_its_seed_and_goes_on_from_a_saved_state():
    world = stepped(wandering(), 100)
    saved = json.loads(json.dumps(world.save()))
    world.step(200)
    other = World(wandering())
    other.restore(saved)
    other.step(200)
    assert other.state_hash() == world.state_hash() == stepped(wandering(), 300).state_hash()
    assert stepped(wandering(), 300, seed=1).agents["a0"].at != world.agents["a0"].at


def test_an_edit_applies_at_once_and_rewinding_takes_it_back():
    world = stepped(wandering(), 10)
    saved, ring = world.save(), query({"type": "ring", "radius": 1, "count": 3}, pick="near_best")

    def points_in_the_latest():
        world.step(200)
        return len(
            Findings.unpacked([one for one in world.events() if one.kind == "query"][-1].detail).points
        )

    world.send(EditAssets({"queries/spot.json": ring}))
    assert points_in_the_latest() <= 3
    world.restore(saved)
    assert points_in_the_latest() > 3


def test_why_says_what_won_and_by_which_tests():
    gated = node("MoveTo", id="go", goal=key("goal"), pace=0.1, on=[node("KeyTest", key="goal", test="set")])
    text = why(play(run_of(asking(take_cover(), root=node("Sequence", ask(), gated))), 130), "a0")
    line = next(line for line in text.splitlines() if "Run Query set goal" in line)
    assert (
        "spot picked (" in line
        and "path to self 1.00 × 2" in line
        and "“shots blocked from last_seen”" in line
    )
