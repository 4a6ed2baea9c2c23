import itertools
import math
import random

import numpy as np
import pytest

from runtime import GoTo, Remove, SetTiles, Steer, WriteKey
from tests.support.trees import key, node, when
from tests.support.worlds import REST, errand, once, resting, results, room, run_until, walker, world_of

DOOR = [
    "###############",
    *["#......#......#"] * 3,
    "#.............#",
    *["#......#......#"] * 3,
    "###############",
]
CORRIDOR = ["###############", "#...#######...#", "#.............#", "#...#######...#", "###############"]


def wall_clearance(world, agent):
    x, y = agent.at
    rows, columns = np.nonzero(np.pad(world.grid.solid, 1, constant_values=True))
    dx = np.maximum(0, np.maximum(columns - 1 - x, x - columns))
    dy = np.maximum(0, np.maximum(rows - 1 - y, y - rows))
    return np.hypot(dx, dy).min() - agent.radius


def all_arrive(world, seconds):
    """Runs every errand to its end. Returns the nearest that two centres came."""
    nearest = math.inf

    def done():
        nonlocal nearest
        places = [agent.at for agent in world.agents.values()]
        if len(places) < 10:
            nearest = min(
                nearest, *(math.dist(*pair) for pair in itertools.combinations(places, 2)), math.inf
            )
        return resting(world)

    run_until(world, done, seconds)
    assert [kind for _, kind, _ in results(world)] == ["success"] * sum(
        bool(a.mind) for a in world.agents.values()
    )
    return nearest


def test_a_body_walks_at_its_speed_and_turns_to_face_its_way():
    world = world_of(walker((2.5, 2.5), (2.5, 10.5), turn_rate=60))
    world.step(60)
    agent = world.agents["a0"]
    assert agent.at == pytest.approx((2.5, 5.5))
    assert (agent.walked, agent.facing) == pytest.approx((3, 60))


@pytest.mark.parametrize("tiles, row", [(DOOR, 4.5), (CORRIDOR, 2.5)], ids=["door", "corridor"])
def test_two_agents_get_past_each_other_head_on(tiles, row):
    world = world_of(walker((2.5, row), (12.5, row)), walker((12.5, row), (2.5, row)), tiles=tiles)
    assert all_arrive(world, seconds=6) > 0.3


def test_in_the_open_they_step_round_each_other_without_touching():
    world = world_of(walker((2.5, 5.5), (15.5, 5.5)), walker((15.5, 5.5), (2.5, 5.5)))
    assert all_arrive(world, seconds=5) > 0.59


def test_an_agent_gets_past_one_that_stands_in_the_doorway():
    world = world_of(walker((2.5, 4.5), (12.5, 4.5)), {"at": [7.5, 4.5], "tree": None}, tiles=DOOR)
    all_arrive(world, seconds=8)


def test_an_agent_that_cannot_be_moved_shuts_a_doorway():
    world = world_of(
        walker((2.5, 4.5), (12.5, 4.5)), {"at": [7.5, 4.5], "speed": 0, "tree": None}, tiles=DOOR
    )
    world.step(3)
    assert results(world)[0][2].endswith("cannot be reached: agents that cannot be moved are in the way")


def test_two_crowds_cross_through_one_door():
    left = [(x + 0.5, y + 0.5) for x in range(1, 4) for y in range(1, 8)]
    right = [(15 - x, y) for x, y in left]
    world = world_of(*map(walker, left + right, right + left), tiles=DOOR)
    all_arrive(world, seconds=40)


@pytest.mark.parametrize("within", [0, 0.05, 0.25])
def test_agents_sent_to_one_spot_all_arrive_without_orbiting(within):
    starts = [(10 + 4 * math.cos(angle), 6 + 4 * math.sin(angle)) for angle in np.linspace(0, 6, 8)]
    world = world_of(*(walker(at, (10, 6)) for at in starts), root=errand(within=within))
    all_arrive(world, seconds=12)
    assert max(agent.walked for agent in world.agents.values()) < 9


def test_a_fast_slow_turning_body_stops_on_its_goal():
    world = world_of(walker((2.5, 2.5), (3.3, 9.1), speed=40, turn_rate=10), root=errand(within=0))
    all_arrive(world, seconds=1)
    assert world.agents["a0"].at == pytest.approx((3.3, 9.1))


@pytest.mark.parametrize("seed", range(12))
def test_on_random_maps_agents_never_enter_a_wall_and_arrive_if_they_can(seed):
    rng = random.Random(seed)
    tiles = ["".join(rng.choices(".#,", (7, 2.2, 0.6), k=22)) for _ in range(16)]
    free = [(x + 0.5, y + 0.5) for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile != "#"]
    bodies = [
        {"radius": rng.choice([0.1, 0.3, 0.45, 0.5]), "speed": rng.choice([2, 5, 30])} for _ in range(14)
    ]
    world = world_of(*(walker(rng.choice(free), rng.choice(free), **body) for body in bodies), tiles=tiles)

    def done():
        assert world.frame % 3 or min(wall_clearance(world, agent) for agent in world.agents.values()) > -1e-5
        return resting(world)

    run_until(world, done, seconds=60)
    assert all(kind == "success" or "cut off" in reason for _, kind, reason in results(world))


def test_a_steered_agent_slides_along_walls_and_stops_when_told():
    world = world_of({"at": [2.5, 2.5], "tree": None, "speed": 50})
    world.send(Steer("a0", (1, -1)))
    world.step(120)
    assert world.agents["a0"].at == pytest.approx((18.7, 1.3))
    world.send(Steer("a0", (-1, 0)))
    world.send(Steer("a0", (0, 0)), frame=121)
    world.step(30)
    assert world.agents["a0"].at == pytest.approx((18.7 - 50 / 60, 1.3))


def test_a_wide_body_takes_the_wide_door():
    tiles = [
        "###########",
        "#.........#",
        "#.........#",
        "##.###..###",
        "#.........#",
        "#.........#",
        "###########",
    ]
    thin, wide = (world_of(walker((2.5, 2), (2.5, 5), radius=radius), tiles=tiles) for radius in (0.3, 0.8))
    all_arrive(thin, seconds=2)
    all_arrive(wide, seconds=6)
    assert thin.agents["a0"].walked < 3 < 9 < wide.agents["a0"].walked


def test_a_path_goes_round_mud_when_that_is_cheaper():
    tiles = ["#########", "#.......#", "#..,,,..#", "#..,,,..#", "#########"]
    world = world_of(walker((1.5, 3.5), (7.5, 3.5)), tiles=tiles)
    highest = []
    run_until(world, lambda: highest.append(world.agents["a0"].at[1]) or resting(world))
    assert min(highest) < 2


@pytest.mark.parametrize(
    "goal, reason",
    [
        (None, "goal comes from the key goal, and it is unset"),
        ([7.5, 1.5], "the goal (7.5, 1.5) cannot be reached: it is in a wall tile"),
        ([50, 1], "the goal (50, 1) cannot be reached: it is outside the level, which is 15 × 9"),
        ([12.5, 4.5], "the goal (12.5, 4.5) cannot be reached: it is cut off from here"),
    ],
)
def test_a_move_that_cannot_be_made_fails_and_says_why(goal, reason):
    shut = [row[:7] + "#" + row[8:] for row in DOOR]
    world = world_of({"at": [2.5, 4.5], "keys": {"goal": goal}}, tiles=shut)
    world.step(3)
    assert results(world) == [("a0", "failure", reason)]


def test_a_partial_move_goes_as_near_as_it_can():
    shut = [row[:7] + "#" + row[8:] for row in DOOR]
    world = world_of(walker((2.5, 1.5), (12.5, 4.5)), tiles=shut, root=errand(partial=True))
    all_arrive(world, seconds=3)
    assert world.agents["a0"].at == pytest.approx((6.5, 4.5), abs=0.06)


def test_within_does_not_reach_through_a_wall():
    world = world_of(walker((6.5, 1.5), (8.5, 1.5)), tiles=DOOR, root=errand(within=3))
    all_arrive(world, seconds=4)
    assert world.agents["a0"].at[0] > 7.5


def test_a_move_follows_its_key():
    world = world_of(walker((2.5, 2.5), (17.5, 2.5)))
    world.send(WriteKey("a0", "goal", [2.5, 9.5]), frame=30)
    all_arrive(world, seconds=5)
    assert math.dist(world.agents["a0"].at, (2.5, 9.5)) <= 0.25


def test_a_chaser_follows_an_actor_round_a_wall():
    chaser = {"at": [2.5, 1.5], "keys": {"target": "a1"}, "speed": 2}
    world = world_of(
        chaser, {"at": [5.5, 6.5], "tree": None}, tiles=DOOR, root=errand(goal=key("target"), within=1)
    )
    world.send(GoTo("a1", (12.5, 1.5)))
    all_arrive(world, seconds=10)
    assert math.dist(world.agents["a0"].at, (12.5, 1.5)) < 1.15


def test_a_move_to_an_actor_fails_when_it_has_gone():
    chaser = {"at": [2.5, 1.5], "keys": {"target": "a1"}}
    world = world_of(chaser, {"at": [17.5, 9.5], "tree": None}, root=errand(goal=key("target")))
    world.send(Remove("a1"), frame=10)
    world.step(30)
    assert results(world) == [("a0", "failure", "goal comes from the key target, and it is unset")]
    assert world.agents["a0"].walked == pytest.approx(0.5)


def test_aborting_a_task_cancels_its_move():
    go = node("MoveTo", id="go", goal=[17.5, 2.5], on=[when("stop", "self", "unset")])
    world = world_of({"at": [2.5, 2.5]}, root=node("Selector", go, REST))
    world.send(WriteKey("a0", "stop", True), frame=20)
    world.step(90)
    assert world.agents["a0"].walked == pytest.approx(1)


def test_a_new_command_on_a_channel_fails_the_task_that_held_it():
    later = node("Sequence", node("Wait", seconds=0.5), node("MoveTo", id="later", goal=[2.5, 9.5]))
    both = node("Parallel", node("MoveTo", id="go", goal=[17.5, 2.5]), later, successes=1, failures=2)
    world = world_of({"at": [2.5, 2.5]}, root=once(both))
    run_until(world, lambda: resting(world))
    assert results(world) == [("a0", "failure", "another command took over the body's move channel")]
    assert results(world, "later") == [("a0", "success", None)]


def test_a_body_can_back_away_while_facing_something():
    face = node("TurnTo", target=[18, 2.5], hold=True)
    world = world_of(
        {"at": [9.5, 2.5], "facing": 90},
        root=once(node("SimpleParallel", node("MoveTo", goal=[2.5, 2.5]), face)),
    )
    run_until(world, lambda: resting(world))
    assert world.agents["a0"].at[0] < 3
    assert world.agents["a0"].facing == pytest.approx(0)


@pytest.mark.parametrize("target, facing", [(270, 270), ([2.5, 9], 90), ("a1", 45)])
def test_turn_to_takes_the_short_way_at_the_turn_rate(target, facing):
    turner = {"at": [2.5, 2.5], "turn_rate": 90}
    world = world_of(
        turner, {"at": [5.5, 5.5], "tree": None}, root=once(node("TurnTo", id="go", target=target))
    )
    run_until(world, lambda: resting(world))
    assert world.agents["a0"].facing == pytest.approx(facing)
    assert world.frame == min(facing, 360 - facing) / 90 * 60 + 1


def test_paths_are_planned_again_when_tiles_change():
    world = world_of(walker((2.5, 4.5), (12.5, 4.5)), tiles=DOOR)
    world.send(SetTiles(((7, 4, "#"), (7, 1, "."))), frame=20)
    all_arrive(world, seconds=6)
    assert world.agents["a0"].walked > 11


def test_a_wall_laid_on_an_agent_moves_it_to_the_nearest_free_place():
    world = world_of({"at": [5.4, 5.5], "tree": None})
    world.send(SetTiles(((5, 5, "#"),)))
    world.step()
    assert world.agents["a0"].at == (4.5, 5.5)


def test_a_burst_of_long_paths_is_spread_over_frames():
    maze = room(120, 120)
    for row in range(4, 116, 4):
        maze[row] = "#" * 117 + "..#" if row % 8 else "#.." + "#" * 117
    world = world_of(*(walker((2.5 + index, 2.5), (60.5, 117.5)) for index in range(60)), tiles=maze)
    world.step()
    assert 0 < len(world.movement.waiting) < 60
    world.step(30)
    assert all(agent.path for agent in world.agents.values())


def test_a_walking_agent_sleeps():
    world = world_of(walker((2.5, 4.5), (12.5, 1.5)), tiles=DOOR)
    passes = []
    run_until(world, lambda: passes.append(world.engine.passes) or resting(world))
    assert sum(passes) == 2


def test_is_near_notices_someone_coming_at_its_interval():
    greet = node(
        "Wait", id="greet", seconds=9, on=[node("IsNear", target="a1", within=2, interval=0.5, abort="both")]
    )
    world = world_of({"at": [2.5, 2.5]}, {"at": [10, 2.5], "tree": None}, root=node("Selector", greet, REST))
    world.send(Steer("a1", (-1, 0)))
    world.step(130)
    assert [event.frame for event in world.events() if event.kind == "preempt"] == [120]


@pytest.mark.parametrize("partial, result", [(False, "failure"), (True, "success")])
def test_a_walker_stops_at_an_agent_that_cannot_be_moved_off_its_goal(partial, result):
    statue = {"at": [12, 6.5], "speed": 0, "radius": 1, "tree": None}
    world = world_of(walker((2, 3.5), (12, 6.5)), statue, root=errand(partial=partial))
    run_until(world, lambda: resting(world))
    assert results(world)[0][1] == result
    assert world.agents["a0"].walked < 9.5


def test_a_body_too_wide_for_the_door_says_so():
    world = world_of(walker((3, 4), (11, 4), radius=0.8), tiles=DOOR)
    world.step(3)
    assert results(world)[0][2].endswith("no path fits a body of radius 0.8 m")
