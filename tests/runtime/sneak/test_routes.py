"""What the intruder does to get by. Each level has a twin without the means, in which no route is found."""

import numpy as np
import pytest
from msgspec.structs import replace

from runtime import open_project
from runtime.world.command import built_in_commands
from tests.support.sneaking import (
    GUARD,
    HALL,
    KEYS,
    LISTENS,
    PASSAGE,
    blockage,
    drawn,
    means_of,
    played,
    route_through,
)
from tests.support.things import thing
from tests.support.trees import key, node, tree

DOWN = {"facing": 90}
WALLED = """
#########
#S..#..G#
#.......#
#...#...#
#########
"""


def gaits_at(route, x):
    return {step.gait for step in route.steps if step.kind == "move" and step.at[0] <= x <= step.to[0]}


def test_with_no_one_about_it_sprints_straight_there():
    route = route_through(*drawn(PASSAGE))
    assert [(step.kind, step.gait) for step in route.steps] == [("move", "sprint")]
    assert route.seconds == pytest.approx(10 / 4.5, abs=0.05) and route.tightest is None


def test_a_guard_who_never_looks_away_is_named_with_how_far_it_got():
    blocked = blockage(*drawn(PASSAGE, [DOWN]))
    assert (blocked.at, blocked.by, blocked.metres_left) == ((4.5, 5.5), ("guard1",), 7)
    assert blocked.way[0] == (1.5, 5.5) and blocked.way[-1] == blocked.at


def test_it_waits_until_a_sweeping_cone_has_passed():
    sweeping = DOWN | {"sight": {"half_angle": 35, "sweep": 80, "sweep_seconds": 6, "sweep_pause": 3}}
    route = route_through(*drawn(PASSAGE, [sweeping | {"hearing": None}]))
    assert sum(step.until - step.time for step in route.steps if step.kind == "wait") > 0.5


def test_it_walks_where_a_sprint_would_be_heard():
    route = route_through(*drawn(PASSAGE, [{"facing": 270}]))
    assert gaits_at(route, 6.5) == {"walk"}
    assert gaits_at(route_through(*drawn(PASSAGE, [{"facing": 270, "hearing": None}])), 6.5) == {"sprint"}


@pytest.mark.parametrize("counts, gait", [(True, "sprint"), (False, "walk")])
def test_it_sprints_where_a_hill_keeps_the_noise_from_a_guard(monkeypatch, counts, gait):
    ridge = np.repeat(np.array([[0], [0], [0], [3], [0], [0], [0]], np.float32), 13, axis=1)
    monkeypatch.setattr("levels.terrain.swell", lambda *_: ridge)
    hills = {"height": 1, "cliff_slope": 100, "high_ground": counts}
    terrain = {"hills": hills, "layers": {"g": {"trees": 0, "bushes": 0}}}
    guard = {"facing": 270, "hearing": {"through_walls": 0.2}}
    assert gaits_at(route_through(*drawn(PASSAGE, [guard], terrain=terrain)), 6.5) == {gait}


def test_it_creeps_over_ground_that_is_loud():
    terrain = {"ground": ["r" * 13] * 7, "hills": {"height": 0}}
    assert gaits_at(route_through(*drawn(PASSAGE, [{"facing": 270}], terrain=terrain)), 6.5) == {"crouch"}


def test_it_crouches_through_a_far_zone():
    route = route_through(*drawn(PASSAGE, [DOWN | {"sight": {"near_range": 3, "far_sees_crouching": False}}]))
    assert gaits_at(route, 6.5) == {"crouch"}


def test_it_keeps_to_the_dark_and_a_lamp_or_a_dog_s_eyes_stop_it():
    dark = {"lighting": {"ambient": 0, "sky": 0}}
    route_through(*drawn(PASSAGE, [DOWN], **dark))
    assert blockage(*drawn(PASSAGE, [DOWN], things=[thing("lamp", (6.5, 4.5))], **dark)).by == ("guard1",)
    assert blockage(*drawn(PASSAGE, [DOWN | {"sees_in_dark": 1}], **dark)).by == ("guard1",)


def test_it_douses_the_lamp_that_would_show_it():
    flask = {"abilities/flask.json": {"aim": "point", "delivery": "lob", "range": 8, "douses": 1}}
    lit = {"lighting": {"ambient": 0, "sky": 0}, "things": [thing("lamp", (6.5, 4.5))]}
    route = route_through(*drawn(PASSAGE, [DOWN], {"abilities": ["flask"]}, flask, **lit))
    assert [step.to for step in route.steps if step.kind == "distract"] == [(6.5, 4.5)]


def test_one_who_starts_in_plain_sight_has_nowhere_to_douse_a_lamp_from():
    flask = {"abilities/flask.json": {"aim": "point", "delivery": "lob", "range": 8, "douses": 1}}
    lit = {"lighting": {"ambient": 0, "sky": 0}, "things": [thing("lamp", (6.5, 4.5))]}
    thief = {"abilities": ["flask"], "at": [6.5, 5.5]}
    assert blockage(*drawn(PASSAGE, [DOWN], thief, flask, **lit)).by == ("guard1",)


def test_it_whistles_a_guard_away_and_goes_round_him():
    picture = (
        "########### #####.1.### #.........# #.###.###.# #.###G###.# #.#######.# #S........# ###########"
    )
    comes = node("Sequence", node("MoveTo", goal=key("noise")), node("Wait", seconds=600), on=LISTENS)
    files = {
        "abilities/whistle.json": {"aim": "self", "noise": 9},
        "trees/guard.json": tree(node("Selector", comes, node("Wait", seconds=600)), KEYS),
    }
    guard = {"facing": 110, "sight": {"range": 3}, "hearing": {"through_walls": 1, "kinds": ["whistle"]}}
    route = route_through(*drawn(picture, [guard], {"abilities": ["whistle"]}, files))
    assert means_of(route) == [("distract", "whistle")]


def test_it_puts_its_own_torch_out_first():
    route = route_through(*drawn(PASSAGE, [DOWN], {"carried_light": {}}, lighting={"ambient": 0, "sky": 0}))
    assert route.inputs[0] == {"time": 0, "type": "SwitchCarriedLight", "agent": "thief", "lit": False}


def test_it_throws_a_rock_only_when_nothing_else_will_do():
    armed = {"abilities": ["rock"]}
    assert means_of(route_through(*drawn(HALL, [DOWN], armed))) == [("distract", "rock")]
    assert means_of(route_through(*drawn(HALL, [{"facing": 270}], armed))) == []
    deaf_to_rocks = DOWN | {"hearing": {"kinds": ["footsteps"]}}
    assert blockage(*drawn(HALL, [deaf_to_rocks], armed)).by == ("guard1",)


def test_it_gets_past_two_guards_with_a_rock_for_each():
    picture = """
    ###########################
    #####...###########...#####
    #####...###########...#####
    #####.1.###########.2.#####
    #####...###########...#####
    #####...###########...#####
    #S.......................G#
    ###########################
    """
    project, request = drawn(picture, [DOWN, DOWN], {"abilities": ["rock"]})
    assert means_of(route_through(project, request)) == [("distract", "rock")] * 2


def test_it_opens_a_door_and_shuts_it_again():
    project, request = drawn(WALLED, things=[thing("door", (4.5, 2.5))])
    route = route_through(project, request)
    assert [given["use"] for given in route.inputs if given["type"] == "UseThing"] == ["open", "close"]
    blocked = blockage(*drawn(WALLED, thief={"opens_doors": False}, things=[thing("door", (4.5, 2.5))]))
    assert blocked.barrier == "door is in the way: it does not open doors"


def test_it_does_not_open_a_door_whose_latch_would_be_heard():
    beside, door = WALLED.replace("#...#...#", "#...#.1.#"), [thing("door", (4.5, 2.5))]
    assert blockage(*drawn(beside, [{"facing": 90}], things=door)).by == ("guard1",)
    route_through(*drawn(beside, [{"facing": 90, "hearing": None}], things=door))


def test_it_fetches_the_key_of_a_locked_door_and_no_other():
    door = thing("locked_door", (4.5, 2.5), keys={"key": "brass"})
    iron = thing("key", (2.5, 1.5), id="iron", keys={"item": "iron"})
    brass = thing("key", (1.5, 3.5), id="brass", keys={"item": "brass"})
    route = route_through(*drawn(WALLED, things=[door, iron, brass]))
    assert means_of(route) == [("use", "brass"), ("door", "locked_door")]
    assert blockage(*drawn(WALLED, things=[door, iron])).barrier == "locked_door is in the way: it is locked"


def test_it_picks_a_lock():
    route = route_through(
        *drawn(WALLED, thief={"carries": ["lockpick"]}, things=[thing("locked_door", (4.5, 2.5))])
    )
    assert [step.use for step in route.steps if step.kind == "use"] == ["pick"]


def test_it_pulls_the_lever_that_raises_a_portcullis():
    wire = {"key": "on", "thing": "portcullis", "other_key": "raised"}
    things = [thing("portcullis", (4.5, 2.5)), thing("lever", (1.5, 3.5), wires=[wire])]
    assert means_of(route_through(*drawn(WALLED, things=things))) == [("use", "lever")]


def test_it_steps_on_the_plate_that_unlocks_a_gate():
    zones = [
        {"id": "gate", "at": [4, 2], "size": [1, 1], "unlocked_by": ["plate"]},
        {"id": "plate", "at": [1, 3], "size": [1, 1]},
    ]
    shut = WALLED.replace("#.......#", "#...#...#")
    assert means_of(route_through(*drawn(shut, zones=zones))) == [("use", "plate")]
    assert blockage(*drawn(shut)).barrier == "there is no way there on foot"


def test_it_climbs_over_what_is_low_enough():
    crates = WALLED.replace("#.......#", "#...=...#")
    assert means_of(route_through(*drawn(crates, thief={"mantle_height": 1.5}))) == [("climb", "")]
    assert blockage(*drawn(crates, thief={"mantle_height": 0.2})).barrier == "there is no way there on foot"


def test_it_keeps_its_scent_from_a_dog():
    picture = """
    ###########
    #S.......G#
    #....1....#
    #.#######.#
    #.........#
    ###########
    """
    dog = {"facing": 90, "sight": None, "hearing": None, "tracking": {"smells": ["scent"], "smell_range": 2}}
    route = route_through(*drawn(picture, [dog], {"trails": {"scent": {}}}))
    assert max(step.to[1] for step in route.steps) > 4
    assert max(step.to[1] for step in route_through(*drawn(picture, [dog])).steps) < 2


def test_it_squeezes_past_a_guard_s_back_but_not_within_his_touch():
    narrow = "######### #S.....G# ####1#### ####.#### #########"
    wide = {"facing": 90, "radius": 0.45}
    route_through(*drawn(narrow, [wide]))
    assert blockage(*drawn(narrow, [wide | {"touch": {"reach": 0.4}}])).by == ("guard1",)


def test_a_route_must_fit_in_the_seconds():
    project, request = drawn(PASSAGE)
    assert blockage(project, replace(request, seconds=2.1)).metres_left == 1
    route_through(project, replace(request, seconds=2.4))


def test_one_that_starts_in_plain_sight_gets_nowhere():
    project, request = drawn(PASSAGE, [DOWN])
    blocked = blockage(project, replace(request, start=(6.5, 4.5)))
    assert (blocked.at, blocked.time, blocked.by) == ((6.5, 4.5), 0, ("guard1",))


def test_an_agent_with_a_tree_of_its_own_is_taken_over():
    wanderer = GUARD | {"team": "thieves", "patrol": "away"}
    patrols = {"away": {"points": [[1.5, 5.5], [2.5, 5.5]]}}
    route = route_through(
        *drawn(PASSAGE, files={"archetypes/thief.json": GUARD}, thief=wanderer, patrols=patrols)
    )
    assert route.inputs[0]["type"] == "Possess"


def test_a_squad_s_unit_crosses_the_courtyard_by_orders_and_lures_the_winchman_away():
    project, request = open_project("courtyard"), drawn(PASSAGE)[1]
    route = route_through(project, replace(request, agent="scout", to=(47.5, 32.5), level=None))
    assert {given["type"] for given in route.inputs} == {"GiveOrder", "SetGait"}
    assert means_of(route) == [("distract", "rock")]


def test_the_thief_takes_the_key_and_gets_into_the_manor_with_a_player_s_inputs():
    project, request = open_project("manor"), drawn(PASSAGE)[1]
    route = route_through(project, replace(request, to=(43.5, 1.5), level="grounds", seconds=180))
    assert {("use", "scullery_key"), ("door", "scullery_door")} <= set(means_of(route))
    assert all(built_in_commands()[given["type"]].is_input for given in route.inputs)


def test_a_kept_route_fails_once_a_guard_is_turned_to_face_it():
    project, request = drawn(PASSAGE, [{"facing": 270}])
    (failure,) = played(drawn(PASSAGE, [DOWN])[0], request, route_through(project, request))
    assert "guard1 saw it, when it was at" in failure


def test_it_waits_once_and_does_not_stop_and_start_behind_a_slow_guard():
    picture = "################## #S.1...........G.# ###############.## ###############.## ##################"
    patrols = {"on": {"points": [{"at": [15.5, 3.5], "wait": 60}]}}
    route = route_through(*drawn(picture, [{"patrol": "on", "speed": 1, "hearing": None}], patrols=patrols))
    assert [step.kind for step in route.steps].count("wait") == 1
