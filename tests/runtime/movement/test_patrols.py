import pytest

from runtime import WriteKey
from tests.support.trees import key, node, when
from tests.support.worlds import results, run_until, world_of

A, B, C = (2.5, 2.5), (5.5, 2.5), (5.5, 5.5)


def patrolling(mode="loop", points=(A, B, C), within=0.25):
    patrol = node(
        "Sequence",
        node("NextWaypoint", id="next", into="goal"),
        node("MoveTo", goal=key("goal"), within=within),
    )
    root = node("Selector", node("MoveTo", goal=[15.5, 9.5], on=[when("stop", "both")]), patrol)
    patrols = {
        "p": {"mode": mode, "points": [point if isinstance(point, dict) else list(point) for point in points]}
    }
    return world_of({"at": [2.5, 4.5], "patrol": "p"}, root=root, patrols=patrols)


def waypoints(world):
    return [event.detail for event in world.events() if event.kind == "write" and event.subject == "goal"]


@pytest.mark.parametrize(
    "mode, order",
    [
        ("loop", [A, B, C, A, B, C]),
        ("ping_pong", [A, B, C, B, A, B]),
        ("ping-pong", [A, B, C, B]),
        ("once", [A, B, C]),
    ],
)
def test_each_mode_gives_its_order(mode, order):
    world = patrolling(mode)
    world.step(600)
    assert waypoints(world)[: len(order) + (mode == "once")] == order


def test_a_patrol_walked_once_then_fails_and_says_so():
    world = patrolling("once")
    world.step(600)
    assert results(world, "next")[-1] == ("a0", "failure", "the patrol is finished")


def test_an_agent_with_no_patrol_fails_and_says_so():
    world = world_of({"at": [2.5, 2.5]}, root=node("NextWaypoint", id="next", into="goal"))
    world.step()
    assert results(world, "next") == [("a0", "failure", "the agent has no patrol")]


def test_an_interrupted_guard_skips_nothing():
    world = patrolling()
    run_until(world, lambda: waypoints(world) == [A, B])
    world.send(WriteKey("a0", "stop", True))
    world.send(WriteKey("a0", "stop", False), frame=world.frame + 200)
    run_until(world, lambda: waypoints(world) == [A, B, C])
    assert world.agents["a0"].at == pytest.approx(B, abs=0.25)


def test_a_move_that_stops_well_short_still_reaches_the_waypoint():
    world = patrolling(within=1.2)
    world.step(300)
    assert waypoints(world)[:4] == [A, B, C, A]


def test_an_agent_waits_and_faces_at_a_waypoint():
    world = patrolling(points=(A, {"at": list(B), "wait": 2, "facing": 200}, C))
    run_until(world, lambda: world.agents["a0"].at[0] > 5.24)
    arrived = world.frame
    run_until(world, lambda: waypoints(world) == [A, B, C])
    assert world.frame - arrived == pytest.approx(120, abs=3)
    assert world.agents["a0"].facing == pytest.approx(200, abs=6.1)


def test_a_guard_called_away_from_its_wait_goes_back_to_finish_it():
    world = patrolling(points=({"at": list(A), "wait": 2}, B))
    world.send(WriteKey("a0", "stop", True), frame=80)
    world.send(WriteKey("a0", "stop", False), frame=200)
    run_until(world, lambda: waypoints(world) == [A, B])
    assert world.agents["a0"].at == pytest.approx(A, abs=0.25)
    assert world.frame > 400
