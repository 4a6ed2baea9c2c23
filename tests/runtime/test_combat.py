"""Abilities, shots, blasts, and the small nodes that act on the world."""

import math
import random

import pytest

from runtime import EditAssets, GiveOrder, Steer, Teleport, World
from runtime.features.combat.missiles import Missile, Missiles
from runtime.features.combat.weapons import abilities_of
from runtime.lint.checking import check_project
from tests.support.geometry import random_map, spans
from tests.support.trees import key, node, when
from tests.support.worlds import REST, SIGHT, once, project, results, room, run_until

GUN = {"delivery": "shot", "range": 12, "damage": 10, "wind_up": 0.5, "recovery": 0.25}


def armed(root, ability=GUN, others=((8.5, 5.5),), tiles=None, me=None, **more):
    foes = [
        {"id": f"t{index}", "at": list(at), "team": "them", "tree": None, "abilities": []}
        for index, at in enumerate(others)
    ]
    user = {"id": "me", "at": [2.5, 5.5], "abilities": ["it"]} | (me or {})
    return project([user, *foes], tiles, root, extra={"abilities/it.json": ability}, **more)


def use(**params):
    return node("UseAbility", id="go", **{"ability": "it", "target": "t0"} | params)


def with_tile(x, tile):
    return [*room()[:5], room()[5][:x] + tile + room()[5][x + 1 :], *room()[6:]]


@pytest.mark.parametrize("seed", range(8))
def test_a_shot_at_any_speed_lands_where_brute_force_says(seed):
    rng = random.Random(seed)
    tiles, spot = random_map(rng, "#=%")
    speed = [3, 30, 700, 90_000][seed % 4]
    agents = [
        {"at": spot(), "team": rng.choice("ab"), "speed": 0, "tree": None, "radius": rng.choice([0.05, 0.3])}
        for _ in range(14)
    ]
    world = World(project(agents, tiles))
    ability = (
        World(armed(REST, GUN | {"speed": speed, "damage": 1e-3})).agents["me"].spec.assets["abilities"]["it"]
    )
    bodies, shots = list(world.agents.values()), []
    for _ in range(60):
        start, aim = tuple(spot()), rng.choice([tuple(spot()), rng.choice(bodies).at])
        Missiles.of(world).launch(shot := Missile("it", ability, "", "a", start, aim, 0), 0.0)
        shots.append((shot.event, shot.start, shot.end))
    run_until(world, lambda: not Missiles.of(world).flying)
    impacts = {event.cause: event.detail for event in world.events() if event.kind == "impact"}
    for event, start, end in shots:
        stops = [(15.0, False)]
        for enters, leaves, tile in spans(tiles, start, end):
            stops += [(enters, False)] * (tile == "#") + [(max(enters, 1.5), False)] * (
                tile == "=" and leaves > 1.5
            )
        for agent in (agent for agent in bodies if agent.team == "b"):
            along = sum((end[i] - start[i]) * (agent.at[i] - start[i]) for i in (0, 1)) / 15
            aside = math.dist(start, agent.at) ** 2 - along**2
            if aside <= agent.radius**2 and along + (half := math.sqrt(agent.radius**2 - aside)) >= 0:
                stops.append((max(0, along - half), True))
        metres, is_body = min(stops)
        assert (math.dist(start, impacts[event][0]), impacts[event][1]) == (
            pytest.approx(metres, abs=0.011),
            is_body,
        )
    assert {hit for _, hit in impacts.values()} == {True, False}


def test_a_body_that_crosses_a_shots_line_within_one_frame_is_hit():
    world = World(armed(REST, GUN | {"speed": 60}, [(9.0, 5.0)]))
    world.bodies["speed"][1] = 60
    Missiles.of(world).launch(
        Missile("it", abilities_of(world.agents["me"].spec)["it"], "me", "agents", (8.5, 5.5), (20, 5.5), 0),
        0.0,
    )
    world.send(Steer("t0", (0, 1)))
    world.step()
    assert world.agents["t0"].at[1] == pytest.approx(6) and world.agents["t0"].health == 90


def test_an_ability_winds_up_takes_effect_and_recovers_and_an_abort_in_the_wind_up_stops_it():
    world = World(armed(once(use())))
    world.step(60)
    assert [
        (event.frame, event.kind)
        for event in world.events()
        if event.kind in ("used", "hurt") or event.subject == "go"
    ] == [
        (0, "start"),
        (30, "used"),
        (41, "hurt"),
        (45, "acted"),
        (46, "success"),
    ]
    world = World(armed(once(use(on=[node("TimeLimit", seconds=0.4)]))))
    world.step(90)
    assert world.agents["t0"].health == 100


@pytest.mark.parametrize(
    "setting, reason",
    [
        ({"others": [(16.5, 5.5)]}, "the target is 14.0 m away, and its range is 12 m"),
        ({"tiles": with_tile(6, "=")}, "it has no clear shot"),
        ({"tiles": with_tile(6, "#"), "ability": GUN | {"delivery": "direct"}}, "a wall is in the way"),
        ({"ability": GUN | {"rounds": 0}}, "it has no it left"),
        ({"me": {"abilities": []}}, 'it has no ability "it"'),
    ],
)
def test_an_ability_that_cannot_be_used_says_why(setting, reason):
    world = World(armed(once(use()), **setting))
    world.step()
    assert results(world) == [("me", "failure", reason)]


@pytest.mark.parametrize(
    "setting", [{"others": [(18.5, 5.5)]}, {"tiles": with_tile(6, "#")}, {"tiles": with_tile(3, "=")}]
)
def test_it_approaches_only_until_it_has_a_shot_and_fires_over_its_own_cover(setting):
    world = World(armed(once(use(approach=True)), **setting))
    run_until(world, lambda: world.agents["t0"].health == 90)
    assert world.agents["me"].walked < 4.5


def test_a_magazine_empties_and_reloads_until_the_rounds_run_out():
    root = node(
        "Selector",
        node("Reload", id="fill", ability="it", on=[when("self.ammo", test="unset")]),
        use(on=[node("CanUse", ability="it")]),
    )
    world = World(armed(root, GUN | {"magazine": 2, "rounds": 5, "cooldown": 1}))
    world.step(900)
    assert world.agents["t0"].health == 50
    assert [event.detail for event in world.events("me") if event.subject == "self.ammo"] == [
        1,
        0,
        2,
        1,
        0,
        1,
        0,
    ]
    assert results(world, "fill")[-1] == ("me", "failure", "it has no it rounds left")


def test_a_blast_falls_off_spares_no_one_and_is_stopped_by_cover():
    bomb = {"aim": "point", "delivery": "lob", "range": 9, "damage": 80, "blast": 4}
    tiles = [*room()[:5], "#...#....=.........#", *room()[6:]]
    world = World(
        armed(
            once(use(target=[6.5, 5.5])),
            bomb,
            [(6.5, 5.5), (6.5, 7.5), (10.4, 5.5), (6.5, 10.6)],
            tiles,
            me={"at": [3.5, 2.9]},
        )
    )
    world.step(90)
    assert [round(agent.health) for agent in world.agents.values()] == [80, 20, 50, 100, 100]


def test_death_empties_keys_lets_claims_go_and_ends_the_game():
    root = node("Sequence", use(), REST, on=[node("Claim", group="turn", scope="world")])
    world = World(
        armed(root, GUN | {"damage": 100}, me={"keys": {"target": "t0"}}, objective={"defeat": "them"})
    )
    world.step(41)
    assert world.outcome is None
    saved = world.save()
    world.step()
    assert (world.outcome, world.agents["me"].keys["target"]) == ("won", None)
    world.restore(saved)
    assert world.outcome is None and len(Missiles.of(world).flying) == 1


def test_an_ability_edited_or_taken_away_in_its_wind_up_is_taken_up():
    for edit, health in (
        ({"abilities/it.json": GUN | {"damage": 35}}, 65),
        (armed(once(use()), me={"abilities": []}).documents, 100),
    ):
        world = World(armed(once(use())))
        world.send(EditAssets(edit), 10)
        world.step(60)
        assert world.agents["t0"].health == health


@pytest.mark.parametrize(
    "order, reason",
    [
        (GiveOrder("me", "use", ability="axe"), 'unknown ability of me "axe"'),
        (GiveOrder("me", "use", ability="it"), "needs a target"),
        (GiveOrder("me", "attack", target="t0"), "has no tree that takes orders"),
        (GiveOrder("me", "dance"), "unknown order"),
    ],
)
def test_an_order_that_cannot_be_taken_is_rejected_with_its_cause(order, reason):
    world = World(armed(REST))
    world.send(order)
    world.step()
    assert reason in next(event.detail for event in world.events() if event.kind == "reject")


@pytest.mark.parametrize(
    "setting, said",
    [
        ({"ability": {"range": 3}}, "does nothing"),
        ({"ability": {"aim": "point", "damage": 3}}, "has no blast"),
        ({"me": {"abilities": []}}, 'does not have the ability "it"'),
        ({"me": {"team": "Them "}}, 'which is not "Them ", and so is hostile'),
        ({"objective": {"defeat": "thme"}}, 'did you mean "them"'),
        ({"things": [{"at": [2, 2], "kind": "pickup", "ability": "ti"}]}, "abilities/ti.json is missing"),
        (
            {"zones": [{"id": "door", "at": [2, 2], "size": [1, 1], "opened_by": ["plate"]}]},
            'unknown zone "plate"',
        ),
    ],
)
def test_a_mistake_in_a_game_is_reported(setting, said):
    assert any(said in str(problem) for problem in check_project(armed(use(), **setting)))


def ran(task, seconds=6, **setting):
    world = World(armed(once(task), **setting))
    world.step(60 * seconds)
    return world.agents["me"], results(world)[0][1:]


def test_move_directly_goes_straight_and_fails_at_a_wall():
    me, result = ran(node("MoveDirectly", id="go", goal=[6.5, 8.5], within=0))
    assert (me.at, me.walked, result) == (pytest.approx((6.5, 8.5)), pytest.approx(5), ("success", None))
    me, result = ran(node("MoveDirectly", id="go", goal="t0"), tiles=with_tile(5, "#"))
    assert (me.at[0], result) == (pytest.approx(4.7), ("failure", "something is in the way"))


def test_flee_goes_away_and_fails_when_cornered():
    me, result = ran(node("Flee", id="go", threat="t0", distance=5), me={"at": [10.5, 5.5]})
    assert result[0] == "success" and math.dist(me.at, (8.5, 5.5)) > 6.5
    tiles = ["#" * 10, "#" + "." * 8 + "#", "#" * 10]
    assert ran(node("Flee", id="go", threat="t0"), me={"at": [1.4, 1.5]}, others=[(3.5, 1.5)], tiles=tiles)[
        1
    ] == ("failure", "it is cornered")


def test_wander_stays_within_its_radius_and_look_around_turns_both_ways_and_back():
    world = World(armed(node("Wander", id="go", radius=3, around=[10, 6])))
    world.step(200)
    places = [world.step(20) or world.agents["me"].at for _ in range(60)]
    assert len(set(places)) > 40 and max(math.dist(at, (10, 6)) for at in places) < 3.3
    world = World(armed(once(node("LookAround", id="go", angle=50, pause=0.2))))
    facings = [world.step() or round(world.agents["me"].facing) for _ in range(90)]
    assert (
        [facings.count(angle) >= 12 for angle in (310, 50)] == [True, True]
        and facings[-1] == 0
        and results(world)
    )


@pytest.mark.parametrize(
    "condition, setting, holds",
    [
        (node("IsNear", target="t0", within=5, want=False), {}, True),
        (node("InCone", target="t0", half_angle=5), {}, True),
        (node("InCone", target="t0", half_angle=90, whose="its"), {}, False),
        (node("CanSee", target="t0"), {"tiles": with_tile(6, "=")}, True),
        (node("CanSee", target="t0", by="shot"), {"tiles": with_tile(6, "=")}, False),
        (node("CanSee", target="t0", by="sight"), {"me": {"sight": SIGHT}}, True),
        (node("CanSee", target="t0", by="sight"), {"me": {"sight": SIGHT, "facing": 180}}, False),
        (node("HasPath", target="t0", at_most=6.1), {}, True),
        (node("HasPath", target="t0", at_most=6.1), {"tiles": with_tile(6, "#")}, False),
        (node("HasPath", target=[0.5, 0.5]), {}, False),
        (node("CanUse", ability="it", target="t0"), {"tiles": with_tile(6, "#")}, False),
        (node("CanSee", target=key("target"), want=False), {}, False),
    ],
)
def test_a_condition_on_the_world(condition, setting, holds):
    world = World(armed(node("Wait", id="go", seconds=9, on=[condition]), **setting))
    world.step()
    assert (world.agents["me"].task == "Wait") == holds


def test_services_hold_the_focus_while_it_backs_away_and_track_the_distance():
    services = [node("HoldFocus", id="focus"), node("TrackDistance", to="target", into="x")]
    services[0]["params"] = {"on": "target"}
    world = World(
        armed(
            once(node("MoveTo", id="go", goal=[2.5, 10.5], services=services)), me={"keys": {"target": "t0"}}
        )
    )
    world.send(Teleport("t0", (12.5, 2.5)), 20)
    world.step(73)
    me = world.agents["me"]
    assert me.angle_to((12.5, 2.5)) < 1 and me.keys["x"] == pytest.approx(
        math.dist(me.at, (12.5, 2.5)), abs=0.1
    )
    world.step(60)
    assert me.orders == {}


def test_a_noise_made_by_a_node_is_heard_by_others_and_not_by_its_maker():
    hearing = {"hearing": {"writes": {"heard_at": "goal"}}}
    shout = node("MakeNoise", on=[node("Check", condition="self == 'a0'")])
    world = World(project([{"at": [2.5, 2.5]} | hearing, {"at": [6.5, 2.5]} | hearing], root=once(shout)))
    world.step()
    assert [agent.keys["goal"] for agent in world.agents.values()] == [None, (2.5, 2.5)]
    assert [event.agent for event in world.events() if event.subject == "rest"] == ["a0", "a1"]
