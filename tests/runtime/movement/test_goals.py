"""Goals behind doors, against walls, under other bodies, and out of reach."""

import itertools
import math

import pytest

from runtime import Jump, Remove, SetGait, SetTiles, Teleport
from runtime.lint.checking import check_project
from tests.support.runs import play, run_of, why
from tests.support.trees import key, node, tree
from tests.support.worlds import errand, project, resting, results, room, run_until, walker, world_of

TWO_ROOMS = ["###############", "#......#......#", "#......+......#", "#......#......#", "###############"]
WAY_ROUND = [*TWO_ROOMS[:4], *["#......#......#"] * 3, "#.............#", "###############"]
WEST, EAST = (1.5, 2.5), (12.5, 2.5)


def door(at, size, field="opened_by", own="door", place=(7, 2)):
    return [
        {"id": own, "at": list(place), "size": [1, 1], field: [f"{own} mat"]},
        {"id": f"{own} mat", "at": list(at), "size": list(size)},
    ]


def finish(world, seconds=20):
    run_until(world, lambda: resting(world), seconds)
    return results(world)[0][1:]


@pytest.mark.parametrize("field", ["opened_by", "unlocked_by"])
@pytest.mark.parametrize("mat", [((5, 1), (5, 3)), ((6, 2), (1, 1))])
@pytest.mark.parametrize("start", [WEST, (6.5, 1.5), (3.5, 3.5)])
def test_a_path_goes_through_a_door_that_opens_as_it_walks_up(field, mat, start):
    world = world_of(walker(start, EAST), tiles=TWO_ROOMS, zones=door(*mat, field))
    assert world.agents["a0"].surroundings.can_reach(EAST)
    assert finish(world, 6) == ("success", None)


@pytest.mark.parametrize("mat", [((8, 1), (2, 3)), ((2, 2), (1, 1))], ids=["beyond it", "far from it"])
def test_a_door_whose_plate_it_could_not_hold_down_is_a_wall(mat):
    world = world_of(walker(WEST, EAST), tiles=TWO_ROOMS, zones=door(*mat))
    assert not world.agents["a0"].surroundings.can_reach(EAST)
    assert finish(world)[1].endswith("it is cut off from here")


def test_a_one_way_door_is_taken_one_way_and_gone_round_the_other():
    there, back = (
        world_of(walker(*ends), tiles=WAY_ROUND, zones=door((5, 1), (2, 3)))
        for ends in ((WEST, EAST), (EAST, WEST))
    )
    assert finish(there) == finish(back) == ("success", None)
    assert there.agents["a0"].walked < 11.1 and 14 < back.agents["a0"].walked < 17


def test_a_path_goes_through_one_door_after_another():
    tiles = [row[:10] + ("+" if y == 2 else "#") + row[11:] for y, row in enumerate(TWO_ROOMS)]
    zones = [*door((6, 1), (1, 3)), *door((9, 1), (1, 3), own="second", place=(10, 2))]
    assert finish(world_of(walker(WEST, EAST), tiles=tiles, zones=zones), 6) == ("success", None)


def rounds(points, *others, **more):
    """The world after 30 s of a patrol, and how many waypoints were reached."""
    root = node("Sequence", node("NextWaypoint", into=key("goal")), node("MoveTo", id="go", goal=key("goal")))
    guard = {"at": [5.5, 5.5], "patrol": "round", **more}
    world = world_of(guard, *others, root=root, patrols={"round": {"points": points}})
    world.step(1800)
    assert {kind for _, kind, _ in results(world)} == {"success"}
    return world, len(results(world))


@pytest.mark.parametrize("radius", [0.3, 0.9])
@pytest.mark.parametrize("point", [(9, 1), (9, 11), (1, 6), (19, 6), (1, 1), (19, 11), (9, 1.1)])
def test_a_waypoint_on_the_edge_of_a_wall_is_reached(point, radius):
    world, reached = rounds([[10, 6], list(point)], radius=radius)
    assert reached >= 8 and not check_project(world.project)


@pytest.mark.parametrize(
    "others",
    [
        [{"at": [12, 6], "speed": 0}],
        [{"at": [12, 6], "speed": 0, "radius": 1.5}],
        [{"at": [12, 6]}],
        [{"at": [12 + dx, 6 + dy], "speed": 0} for dx, dy in ((0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5))],
    ],
    ids=["fixed", "large", "idle", "a ring"],
)
def test_a_patrol_goes_on_past_a_waypoint_that_others_stand_on(others):
    assert rounds([[4, 6], [12, 6]], *(one | {"tree": None} for one in others))[1] >= 8


def test_a_large_chaser_touches_prey_just_inside_a_doorway():
    tiles = [*room(15, 7)[:6], "#######.#######", "#######.#######", "#" * 15]
    ogre = {"at": [2.5, 2.5], "radius": 0.6, "keys": {"target": "a1"}}
    for depth, result in ((6.1, "success"), (7.5, "failure")):
        prey = {"at": [7.5, depth], "tree": None}
        assert finish(world_of(ogre, prey, tiles=tiles, root=errand(goal=key("target"))))[0] == result


def archer_facing(tile, near_enough_to, start=(2.5, 1.5), within=6):
    tiles = ["#" * 20, *[f"#........{tile}.........#"] * 10, "#" + "." * 18 + "#", "#" * 20]
    root = errand(goal=key("target"), within=within, near_enough_to=near_enough_to)
    archer, prey = {"at": list(start), "keys": {"target": "a1"}}, {"at": [12.5, 1.5], "tree": None}
    return world_of(archer, prey, tiles=tiles, root=root)


@pytest.mark.parametrize(
    "tile, near_enough_to, least, most",
    [
        ("~", "see", 3.9, 4.1),
        ("~", "shoot", 3.9, 4.1),
        ("=", "see", 3.9, 4.1),
        ("=", "shoot", 5.5, 6.3),  # From just behind low cover, it fires over it.
        ("#", "see", 15, 19),
        ("~", "reach", 15, 19),
    ],
)
def test_an_archer_comes_only_as_near_as_it_needs_to(tile, near_enough_to, least, most):
    world = archer_facing(tile, near_enough_to)
    assert finish(world) == ("success", None)
    assert least < world.agents["a0"].walked < most
    assert near_enough_to != "shoot" or world.agents["a0"].surroundings.shot_is_clear((12.5, 1.5))


@pytest.mark.parametrize(
    "within, reason", [(6, None), (3.85, None), (3, "no place within 3 m from which to shoot")]
)
def test_an_archer_goes_to_the_edge_of_a_moat(within, reason):
    world = archer_facing("~", "shoot", within=within)
    world.send(SetTiles(((9, 11, "~"),)))
    result = finish(world)
    assert result == ("success", None) if reason is None else reason in result[1]


def test_one_who_crouches_behind_cover_is_not_seen_from_in_front_of_it():
    world = archer_facing(".", "see")
    world.send(SetTiles(((11, 1, "="),)))
    world.send(SetGait("a1", "crouch"))
    assert finish(world) == ("success", None) and world.agents["a0"].at[1] > 2.2


def test_a_walker_takes_the_long_way_round_a_row_of_fixed_bodies():
    row = [{"at": [15.5, y + 0.5], "radius": 0.5, "speed": 0, "tree": None} for y in range(1, 25)]
    world = world_of(walker((12.5, 2.5), (18.5, 2.5)), *row, tiles=room(30, 28))
    assert finish(world) == ("success", None) and 45 < world.agents["a0"].walked < 50


def test_a_walker_squeezes_between_a_fixed_body_and_a_wall_where_it_fits():
    statue = {"at": [8, 2], "speed": 0, "tree": None}
    assert finish(world_of(walker((2, 2), (14, 2)), statue, tiles=room(16, 4)), 6) == ("success", None)


def mob(count, tiles=None):
    chasers = [{"at": [1.5 + index, 1.5], "keys": {"target": "prey"}} for index in range(count)]
    prey = {"id": "prey", "at": [14.5, 1.5 if tiles else 6.5], "tree": None, "speed": 0}
    return project([*chasers, prey], tiles, node("MoveTo", id="go", goal=key("target")))


@pytest.mark.parametrize("count", [4, 5, 7])
def test_chasers_go_round_their_target_until_no_place_beside_it_is_free(count):
    places = [agent.at for agent in play(run_of(mob(count)), 600).live.agents.values() if agent.mind]
    ring = [(x - 14.5, y - 6.5) for x, y in places if math.dist((x, y), (14.5, 6.5)) < 0.65]
    angles = sorted(math.degrees(math.atan2(y, x)) for x, y in ring)
    widest = max(after - before for before, after in itertools.pairwise([*angles, angles[0] + 360]))
    assert len(ring) == count or widest < 130  # One more needs 116° between its neighbours.
    assert len(ring) >= 4


def test_why_says_that_a_chaser_is_waiting_its_turn_and_it_steps_up_when_it_can():
    run = play(run_of(mob(2, room(16, 3))), 900)
    assert "Waiting its turn, because" in why(run, "a0") and "stuck" not in why(run, "a0")
    assert "Waiting its turn" not in why(run, "a1")
    play(run, 960, [(900, Remove("a1"))])
    assert results(run.live, agent="a0")[0][1] == "success" and "Waiting its turn" not in why(run, "a0")


def test_the_end_of_a_long_queue_gives_up_and_says_why():
    world = play(run_of(mob(9, room(16, 3))), 900).live
    assert results(world, agent="a0")[0][2] == "others crowd round its target, and it can get no nearer"


def test_one_that_flees_turns_back_when_the_threat_gets_in_its_way():
    hare, wolf = {"at": [12.5, 1.5]}, {"at": [9.5, 1.5], "tree": None}
    world = world_of(hare, wolf, tiles=room(30, 3), root=node("Flee", threat="a1", distance=10))
    world.send(Teleport("a1", (19.5, 1.5)), 30)
    for _ in range(200):
        world.step()
        assert math.dist(world.agents["a0"].at, world.agents["a1"].at) > 2.9
    assert world.agents["a0"].at[0] < 10


def test_one_that_flees_breaks_out_of_a_corner_as_a_slower_threat_comes():
    hare, wolf = {"at": [4.5, 4.5], "speed": 4}, {"at": [12.5, 12.5], "speed": 2, "tree": "chase"}
    chase = {"trees/chase.json": tree(node("MoveTo", goal="a0"), {})}
    world = world_of(hare, wolf, tiles=room(24, 18), root=node("Flee", threat="a1"), extra=chase)
    for _ in range(600):
        world.step(3)
        assert math.dist(world.agents["a0"].at, world.agents["a1"].at) > 0.8


def test_all_of_a_cornered_herd_fail_to_flee():
    herd = [{"at": [2.5 + index % 4, 2.5 + index // 4]} for index in range(12)]
    world = world_of(*herd, root=node("Flee", id="go", threat=[12, 9]))
    world.step(900)
    ends = [event.kind for event in world.events() if event.subject == "go" and event.frame > 840]
    assert "failure" in ends and ends.count("success") < 5


def test_a_walker_does_not_turn_back_whenever_another_opens_a_door():
    zones = door((9, 1), (1, 1))
    world = world_of(
        walker((5.5, 4.5), EAST, speed=1), {"at": [11.5, 1.5], "tree": None}, tiles=WAY_ROUND, zones=zones
    )
    for turn in range(1, 30):
        world.send(Teleport("a1", (9.5 if turn % 2 else 11.5, 1.5)), 60 * turn)
    assert finish(world, 13) == ("success", None)


def test_a_crowd_that_is_sent_to_just_inside_a_door_goes_in():
    tiles = [
        *["#" * 20] * 1,
        *["#" * 10 + "." * 9 + "#"] * 3,
        "#" + "." * 18 + "#",
        *["#" * 10 + "." * 9 + "#"] * 3,
        "#" * 20,
    ]
    world = world_of(*(walker((1.5 + 0.7 * index, 4.5), (10.8, 4.5)) for index in range(12)), tiles=tiles)
    finish(world, 40)
    assert (
        max(math.dist(agent.at, (10.8, 4.5)) for agent in world.agents.values()) < 3
    )  # In file, it would be 7.


def test_one_that_is_put_down_in_a_fixed_body_is_set_beside_it():
    world = world_of(
        {"at": [1.3, 1.3], "tree": None}, {"at": [1.5, 1.5], "radius": 0.5, "speed": 0, "tree": None}
    )
    world.step()
    assert 0.8 <= math.dist(world.agents["a0"].at, (1.5, 1.5)) < 1


def test_a_chase_goes_on_while_its_target_is_over_a_crate():
    tiles = [row[:9] + "=" + row[10:] if 0 < y < 8 else row for y, row in enumerate(room())]
    prey = {"at": [8.5, 2.5], "tree": None, "mantle_height": 1.5}
    world = world_of(
        {"at": [5.5, 2.5], "keys": {"target": "a1"}}, prey, tiles=tiles, root=errand(goal=key("target"))
    )
    world.send(Jump("a1"))
    assert finish(world) == ("success", None) and world.agents["a0"].at[0] > 10
