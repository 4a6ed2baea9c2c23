"""Hearing, concealment, touch, damage, reports, prediction and memory. Geometry is checked by brute force."""

import math
import random

import pytest

from runtime import EditAssets, GoTo, MakeNoise, Remove, SetGait, Steer, Teleport, World
from runtime.features.combat.harm import hurt
from runtime.features.senses.perceiving import alertness_of, known_enemies
from runtime.lint.checking import check_project
from tests.support.geometry import crossed, random_map
from tests.support.runs import play, run_of, why
from tests.support.trees import node, tree, when
from tests.support.worlds import REST, SIGHT, project, room

OTHER = {"id": "it", "team": "them", "tree": None}


def watcher(at=(2.5, 5.5), other=(17.5, 9.5), tiles=None, root=REST, **senses):
    return project([{"id": "me", "at": list(at)} | senses, OTHER | {"at": list(other)}], tiles, root)


def keys(world):
    return world.agents["me"].keys


@pytest.mark.parametrize("seed", range(6))
def test_hearing_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    tiles, spot = random_map(rng, "#*=")
    senses = [{"range": rng.uniform(3, 14), "through_walls": rng.choice([0, 0.5, 1])} for _ in range(25)]
    world = World(project([{"at": spot(), "hearing": one, "speed": 0} for one in senses], tiles, REST))
    outcomes = set()
    for _ in range(20):
        at, loudness, mark = tuple(spot()), rng.uniform(2, 16), world.log.end
        world.send(MakeNoise(at, loudness))
        world.step()
        heard = {event.agent for event in world.log.since(mark) if event.kind == "heard"}
        for agent, sense in zip(world.agents.values(), senses, strict=True):
            muffled = bool({"#", "*"} & set(crossed(tiles, agent.at, at).values()))
            expected = math.dist(agent.at, at) <= min(
                sense["range"], loudness * (sense["through_walls"] if muffled else 1)
            )
            assert (agent.id in heard) == expected
            outcomes.add((expected, muffled))
    assert len(outcomes) == 4


@pytest.mark.parametrize("seed", range(6))
def test_sight_of_one_who_crouches_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    tiles, spot = random_map(rng, "#=%%")
    sight = SIGHT | {
        "range": 12,
        "lose_range": 12,
        "half_angle": 180,
        "near_range": 6,
        "far_sees_crouching": seed % 2 == 0,
    }
    world = World(watcher(spot(), spot(), tiles, sight=sight))
    me, it, outcomes = world.agents["me"], world.agents["it"], set()
    for _ in range(250):
        gait = rng.choice(["crouch", "crouch", "walk"])
        for command in (Teleport("me", spot()), Teleport("it", spot()), SetGait("it", gait)):
            world.send(command)
        world.apply_commands()
        start, end = me.at, it.at
        world.step()
        gap, between = math.dist(start, end), crossed(tiles, end, start)
        screened = (
            gait == "crouch"
            and gap > 1.2
            and any(tile in "=%" and far <= 1.5 for far, tile in between.items())
        )
        too_far = gap > (6 if gait == "crouch" and seed % 2 else 12)
        assert (keys(world)["target"] == "it") == (
            not screened and not too_far and "#" not in between.values()
        )
        outcomes.add((keys(world)["target"], screened))
    assert len(outcomes) == 3


def test_touch_is_noticed_from_behind_until_they_part():
    world = World(
        watcher(touch={"writes": {"touching": "target", "touched_at": "goal"}}, other=(6.5, 5.5), speed=0)
    )
    world.send(Steer("it", (-1, 0)))
    world.step(90)
    assert keys(world)["target"] == "it" and keys(world)["goal"] == pytest.approx((3.2, 5.5), abs=0.06)
    world.send(Steer("it", (1, 0)))
    world.step(10)
    assert keys(world)["target"] is None
    assert [event.kind for event in world.events("me") if event.subject == "it"] == ["touched", "parted"]


def test_damage_says_who_from_where_and_how_much_above_a_least():
    world = World(
        watcher(damage={"least": 5, "writes": {"hurt_by": "target", "hurt_from": "goal", "amount": "x"}})
    )
    hurt(world.agents["me"], 4, "it", (9.0, 9.0), None)
    assert keys(world)["target"] is None
    hurt(world.agents["me"], 12, "it", (9.0, 9.0), None)
    assert [keys(world)[name] for name in ("target", "goal", "x")] == ["it", (9, 9), 12]


def test_a_report_reaches_team_mates_in_range_and_no_one_else():
    reports = {"range": 6, "writes": {"about": "target", "reported_at": "goal"}}
    agents = [{"at": [2.5 + 4 * n, 2.5], "reports": reports} for n in range(3)]
    agents += [{"at": [2.5, 4.5], "reports": reports, "team": "them", "id": "it"}]
    tell = node("TellTeam", about="it", on=[node("Check", condition="self == 'a0'")])
    world = World(
        project(agents, root=node("Sequence", node("Selector", tell, node("Wait", seconds=0)), REST))
    )
    world.step()
    assert [(agent.keys["target"], agent.keys["goal"]) for agent in world.agents.values()] == [
        (None, None),
        ("it", (2.5, 4.5)),
        (None, None),
        (None, None),
    ]


@pytest.mark.parametrize("seconds, guess", [(1, (7.5, 2.0)), (20, (7.5, 1.3))])
def test_it_predicts_where_one_it_lost_is_going_but_not_through_a_wall(seconds, guess):
    prediction = {"seconds": seconds, "writes": {"predicted_at": "goal"}}
    world = World(
        watcher(other=(7.5, 6.5), sight=SIGHT | {"half_angle": 6}, at=(2.5, 5.5), prediction=prediction)
    )
    world.send(GoTo("it", (7.5, 1.5)))
    world.step(40)
    assert keys(world)["goal"] == pytest.approx(guess, abs=0.15)


def test_memory_keeps_the_latest_enemy_for_its_age_limit():
    memory = {"seconds": 2, "writes": {"enemy": "target", "enemy_at": "goal"}}
    world = World(watcher(other=(7.5, 5.5), sight=SIGHT | {"writes": {}}, memory=memory))
    world.send(Teleport("it", (17.5, 9.5)), 30)
    world.step(149)
    assert (keys(world)["target"], keys(world)["goal"], known_enemies(world.agents["me"])) == (
        "it",
        (7.5, 5.5),
        [(7.5, 5.5)],
    )
    world.step()
    assert (keys(world)["target"], keys(world)["goal"], known_enemies(world.agents["me"])) == (None, None, [])
    world.send(Teleport("it", (7.5, 5.5)))
    world.send(Remove("it"), 155)
    world.step(6)
    assert keys(world)["goal"] is None


def test_senses_can_be_given_and_taken_while_the_game_runs():
    plain = watcher(other=(3.15, 5.5), sight=SIGHT)
    senses = {
        "touch": {},
        "memory": {"writes": {"enemy_at": "goal"}},
        "suspicion": {"writes": {"level": "x"}},
    }
    world = World(plain)
    world.send(EditAssets(watcher(other=(3.15, 5.5), sight=SIGHT, **senses).documents), 5)
    world.send(EditAssets(plain.documents), 10)
    world.step(8)
    assert (alertness_of(world.agents["me"]), keys(world)["x"], keys(world)["goal"]) == (
        "alert",
        2,
        (3.15, 5.5),
    )
    world.step(8)
    assert (alertness_of(world.agents["me"]), world.agents["me"].state.memories) == ("idle", [])


CRATE = [*room()[:5], "#.....=............#", *room()[6:]]


@pytest.mark.parametrize(
    "setting, commands, said",
    [
        (
            {"sight": SIGHT, "tiles": CRATE, "other": (7.5, 5.5)},
            [SetGait("it", "crouch")],
            "The crate tile at (6, 5) hides it, who is crouching",
        ),
        (
            {"sight": SIGHT | {"near_range": 3, "far_sees_crouching": False}, "other": (7.5, 5.5)},
            [SetGait("it", "crouch")],
            "crouching 5.0 m away, past its near zone of 3 m",
        ),
        (
            {"sight": SIGHT | {"near_range": 3}, "suspicion": {}, "other": (7.5, 5.5)},
            [],
            "suspicion is 0.2 of 2, and rises by 0.5 a second in its far zone",
        ),
        ({"other": (3.15, 5.5)}, [], "me has no sense of touch"),
        ({"other": (3.4, 5.5), "touch": {}}, [], "they are 0.30 m apart, and its reach is 0.1 m"),
        ({"hearing": {"kinds": ["shot"]}}, [MakeNoise((3, 3))], "it listens only for shot"),
        (
            {"sight": SIGHT, "memory": {"seconds": 0.1}, "other": (7.5, 5.5)},
            [SetGait("it", "walk"), Teleport("it", (17, 9))],
            "me forgot it, 0.1 s after it last noticed it",
        ),
    ],
)
def test_why_says_what_kept_a_sense_from_noticing(setting, commands, said):
    assert said in why(play(run_of(watcher(**setting)), 20, list(enumerate(commands))), "me")


@pytest.mark.parametrize(
    "damage, said", [(None, "me has no damage sense"), ({"least": 9}, "notices no less than 9")]
)
def test_why_says_that_harm_went_unnoticed(damage, said):
    run = play(run_of(watcher(damage=damage)), 2)
    hurt(run.live.agents["me"], 4, "it", (9.0, 9.0), None)
    assert said in why(play(run, 4), "me")


@pytest.mark.parametrize(
    "senses, said",
    [
        ({"suspicion": {"writes": {"state": "x"}}, "sight": SIGHT}, "needs a key of type enum"),
        ({"orders": {"writes": {"moves": "gaol"}}}, 'did you mean "goal"'),
        ({"suspicion": {"alerted_by": ["smell"]}}, "smell"),
        ({"abilities": ["axe"]}, "abilities/axe.json is missing"),
    ],
)
def test_a_mistake_in_a_sense_is_reported(senses, said):
    assert any(said in str(problem) for problem in check_project(watcher(**senses)))


EARS = {"range": 30, "writes": {"heard_at": "goal"}}


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_noises_in_one_frame_the_stronger_is_kept(order):
    run = run_of(watcher(hearing=EARS))
    noises = [MakeNoise((12, 5), 25, "shot"), MakeNoise((3, 5), 2, "drip")][::order]
    play(run, 5, [(2, noise) for noise in noises])
    assert keys(run.live)["goal"] == (12, 5)
    assert order < 0 or "a louder noise came at the same time" in why(run, "me")
    play(run, 7, [(5, MakeNoise((3, 5), 2, "drip"))])
    assert keys(run.live)["goal"] == (3, 5)


def test_a_loud_noise_is_kept_until_the_tree_has_taken_it_in():
    listen = node("Selector", node("Wait", id="alarmed", seconds=9, on=[when("goal", "both", "set")]), REST)
    shout = node("Sequence", node("Wait", seconds=0.5), node("MakeNoise", loudness=30), REST)
    agents = [{"id": "me", "at": [2, 5], "hearing": EARS}, OTHER | {"at": [12, 5], "tree": "shout"}]
    world = World(project(agents, root=listen, extra={"trees/shout.json": tree(shout, {})}))
    world.send(MakeNoise((3, 5), 2), 31)
    world.step(33)
    assert keys(world)["goal"] == (12, 5)


@pytest.mark.parametrize("between, felt", [("#", None), (".", "it")])
def test_touch_does_not_reach_through_a_wall(between, felt):
    tiles = ["#" * 9, f"#...{between}...#", "#" * 9]
    run = run_of(
        watcher((3.7, 1.5), (5.3, 1.5), tiles, touch={"reach": 1.5, "writes": {"touching": "target"}})
    )
    play(run, 3)
    assert keys(run.live)["target"] == felt
    assert ("a solid tile is between them" in why(run, "me")) == (felt is None)
