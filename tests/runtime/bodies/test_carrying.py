"""Bodies and portable things are carried, put down, hidden and found."""

import math
import random

import pytest

from runtime import EditAssets, Remove, Steer, Teleport, Use
from runtime.features.bodies.commands import BringRound, KnockOut, PickUp, PutDown, WakeUp
from runtime.features.bodies.state import bodies_of, loads_of
from runtime.features.combat.commands import Kill
from runtime.features.senses.perceiving import can_see
from runtime.features.things.commands import UseThing
from runtime.features.things.rules import holders_of, items_of
from runtime.features.things.traits import ThingTraits
from runtime.lint.checking import check_project
from runtime.names.id_renaming import follow_id
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series
from runtime.world.commands import SetGait
from tests.support.bodies import bodies_in_the_open, guard, scene, strike, thief, told, world_of
from tests.support.runs import check_past_and_saves, play, run_of, why
from tests.support.scenarios import expect
from tests.support.things import GAP, keys_of, thing, two_rooms
from tests.support.trees import key, node
from tests.support.worlds import REST, SIGHT, once, results, run_until

CRATE = {"id": "crate", "at": [7.5, 5.5], "tags": ["portable"]}
LEVEL = "levels/here.json"


def press_use(world, frames=1):
    world.send(UseThing("thief"))
    world.step(frames)


def test_a_player_with_a_body_is_slow_cannot_sprint_or_strike_and_can_open_a_door():
    agents = guard((8.5, 5.5), starts_as="dead"), thief((8, 5.5))
    world = world_of(*agents, things=[thing("door", GAP)], tiles=two_rooms())
    press_use(world)
    world.send(SetGait("thief", "sprint"))
    world.send(Steer("thief", (1, 0)))
    world.step(30)
    assert world.entities["guard"].at == world.agents["thief"].at == pytest.approx((8.9, 5.5), abs=0.05)
    strike(world)
    assert told(world, "reject") == [("thief", "Use", "its hands are full")]
    world.step(30)
    world.send(Steer("thief", (0, 0)))
    press_use(world, 60)
    world.send(Steer("thief", (1, 0)))
    world.step(150)
    assert keys_of(world, "door")["open"] and world.entities["guard"].at[0] > 13
    press_use(world)
    assert not loads_of(world) and world.bodies["speed"][world.agents["thief"].row] == 3


def test_a_load_is_never_put_down_in_a_wall_or_beyond_one():
    rng, world = random.Random(1), world_of(guard(starts_as="dead"), thief(), tiles=two_rooms(1))
    bodies, carrier, body = world.bodies, world.agents["thief"], world.entities["guard"]
    for _ in range(60):
        world.send(Teleport("thief", body.at))
        world.send(PickUp("thief", "guard"))
        world.send(Teleport("thief", (rng.uniform(9.3, 9.9), rng.uniform(9.5, 11))))
        world.step()
        bodies.set(carrier.row, facing=rng.uniform(0, 360))
        world.send(PutDown("thief"))
        world.step()
        assert body.at[0] <= 9.71 and body.at[1] <= 10.71 and math.dist(body.at, carrier.at) < 0.7
    assert len(told(world, "set_down")) == 60


def test_a_door_that_shuts_on_a_body_pushes_it_aside():
    door = thing("door", GAP, keys={"open": True})
    world = world_of(guard(GAP, starts_as="dead"), thief((9.3, 5.5)), things=[door], tiles=two_rooms())
    world.send(UseThing("thief", "door", "close"))
    world.step(90)
    assert not keys_of(world, "door")["open"] and not world.grid.blocker(*world.entities["guard"].at)


@pytest.mark.parametrize("kind", ["chest", "hiding_place"])
def test_a_hidden_body_is_unseen_until_its_thing_is_searched(kind):
    watcher = {"id": "watcher", "at": [9.5, 5.5], "facing": 180, "sight": SIGHT, "team": "thieves"}
    world = world_of(guard((4, 5.5), starts_as="dead"), thief(), watcher, things=[thing(kind, (5.5, 5.5))])
    press_use(world)
    assert can_see(world.agents["watcher"], "guard")
    press_use(world, 90)
    assert bodies_of(world)["guard"].hidden_in == kind and not bodies_in_the_open(world)
    assert not can_see(world.agents["watcher"], "guard") and not loads_of(world)
    world.send(UseThing("watcher", kind, "search"))
    world.step(200)
    assert told(world, "uncovered") == [("watcher", "guard", kind)]
    assert can_see(world.agents["watcher"], "guard")


def test_one_who_is_knocked_out_frees_its_slot_and_keeps_its_items():
    things = [thing("key", (5.5, 5.5)), thing("bench", (7.5, 5.5))]
    root = node("Sequence", node("UseThing", tag="key"), node("UseThing", tag="bench"))
    world = world_of(guard(), things=things, root=node("Selector", root, REST))
    world.step(120)
    assert holders_of(world, "bench")
    world.send(KnockOut("guard", 1))
    world.step()
    assert not holders_of(world, "bench")
    world.step(61)
    assert items_of(world.agents["guard"]) == ("key",)


def test_an_agent_carries_a_thing_which_is_then_used_where_it_lies():
    tasks = node("PickUp", target="lever"), node("MoveTo", goal=[15, 8]), node("PutDown")
    lever = thing("lever", (7.5, 5.5), tags=["portable"])
    world = world_of(guard(), thief(), things=[lever], root=once(node("Sequence", *tasks, id="go")))
    run_until(world, lambda: loads_of(world))
    world.send(UseThing("thief", "lever"))
    run_until(world, lambda: results(world))
    assert told(world, "reject") == [("thief", "UseThing", "cannot use lever: none of its uses applies")]
    world.send(EditAssets({"archetypes/b.json": {}}))
    world.send(UseThing("thief", "lever"))
    run_until(world, lambda: keys_of(world, "lever")["on"])
    assert math.dist(world.entities["lever"].at, (15, 8)) < 1 and world.agents["thief"].at[0] > 13


def test_a_copy_of_a_portable_thing_can_be_carried():
    copy = node("SpawnThing", original="crate", into="target")
    tasks = copy, node("PickUp", target=key("target")), node("MoveTo", goal=[3, 9]), node("PutDown")
    world = world_of(guard(), things=[CRATE], root=once(node("Sequence", *tasks, id="go")))
    run_until(world, lambda: results(world))
    world.send(EditAssets({"archetypes/b.json": {}}))
    world.step(10)
    assert math.dist(world.entities[world.agents["guard"].keys["target"]].at, (3, 9)) < 1


def test_a_tree_sleeps_until_a_friend_falls_and_then_wakes_it():
    down = node("Check", condition="is_unconscious('guard')", abort="lower_priority")
    root = node("Selector", node("WakeUp", id="go", target="guard", seconds=0.5, on=[down]), REST)
    world = world_of(guard(tree=None), {"id": "friend", "at": [9, 9], "team": "guards"}, root=root)
    world.step(30)
    assert world.agents["friend"].mind.due > 1000
    world.send(KnockOut("guard"))
    world.step(150)
    assert told(world, "woke") == [("guard", "friend", None)] and results(world)[0][1] == "success"


@pytest.mark.parametrize(("seconds", "outcome"), [(0, "lost"), (1, None)])
def test_a_game_is_not_lost_while_a_player_will_come_round(seconds, outcome):
    world = world_of(guard(), thief(), objective={"survive": "thieves"})
    world.send(KnockOut("thief", seconds))
    world.step(90)
    assert world.outcome == outcome


def test_an_edit_that_switches_bodies_off_takes_them_away():
    world = world_of(guard(), thief(), blackjack={"knocks_out": None})
    for command in (Kill("guard"), PickUp("thief", "guard"), EditAssets({"project.json": {}})):
        world.send(command)
        world.step()
    assert list(world.entities) == ["thief"] and not loads_of(world) and world.agents["thief"].burden is None


def test_lint_warns_of_what_can_never_be_carried_or_found():
    pit = {"uses": {"dump": {"hides_body": True}}}
    project = scene(
        [guard(can_carry=False)],
        [thing("door", GAP, tags=["portable"])],
        kinds={"pit": pit},
        root=once(node("PickUp", target="door")),
    )
    found = "\n".join(problem.message for problem in check_project(project))
    assert all(words in found for words in ("cannot be carried", "can never be found", "but cannot carry"))


def test_a_renamed_thing_is_followed_into_what_a_scenario_carries():
    scenario = {"level": "here", "inputs": [{"time": 0, "type": "PickUp", "agent": "thief", "load": "crate"}]}
    project = scene([thief()], [CRATE], extra={"scenarios/it.json": scenario})
    assert (
        follow_id(project, LEVEL, "things", "crate", "box")["scenarios/it.json"]["inputs"][0]["load"] == "box"
    )


def commotion(seed):
    """Agents fetch, wake and hide each other, while they are felled, removed and edited."""
    rng, names = random.Random(seed), ["a0", "a1", "a2", "a3"]
    tasks = [
        *(node(kind, target=own, seconds=0.1) for kind in ("PickUp", "WakeUp") for own in names),
        node("PickUp", target="crate", seconds=0.1),
        *(node("UseThing", use=use) for use in ("hide_body", "hide_body", "search")),
        node("Sequence", node("Wait", seconds=0.3), node("PutDown")),
    ]
    agents = [{"at": [x, 6.5], "speed": 7, "sight": SIGHT, "suspicion": {}} for x in (3, 5, 7, 9)]
    things = [CRATE, thing("hiding_place", (5.5, 4.5)), thing("lever", (4, 8), tags=["portable"])]
    project = scene([*agents, thief(speed=7)], things, root=node("RandomSelector", *tasks))
    moved = [one | {"at": [one["at"][0] + 1, one["at"][1]]} for one in things]
    commands = [
        *(KnockOut(rng.choice([*names, "thief"]), rng.choice((0, 2))) for _ in range(3)),
        *(PickUp("thief", rng.choice([*names, "lever"])) for _ in range(5)),
        *(UseThing("thief") for _ in range(4)),
        *(kind(rng.choice(names)) for kind in (Kill, BringRound)),
        WakeUp("thief", rng.choice(names)),
        EditAssets({LEVEL: project.documents[LEVEL] | {"things": moved}}),
        Remove(rng.choice([*names, "crate", "hiding_place"])),
    ]
    return project, sorted(((rng.randrange(330), one) for one in commands), key=lambda cue: cue[0])


def seen_in(world):
    things = ThingTraits.of(world).placed
    return (
        list(world.agents),
        dict(bodies_of(world)),
        dict(loads_of(world)),
        {own: (one.tags, [round(axis, 2) for axis in one.at]) for own, one in world.entities.items()},
        {own: (one.burden, one.keys) for own, one in world.agents.items()},
        things["lever"].placement.at,
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_past_and_a_restored_run_are_as_it_was_live(seed):
    project, cues = commotion(seed)
    run, shown = check_past_and_saves(project, 360, cues, seen_in, every=71)
    assert any(loads for _, _, loads, *_ in shown) and told(run.live, "woke")


def test_why_says_why_a_blow_failed_and_why_one_lies_there():
    blow = Use("thief", "blackjack")
    project = scene([guard(facing=180, sight=SIGHT), thief()], blackjack={"unconscious_for": 5})
    run = play(run_of(project), 20, [(5, blow)])
    assert "thief does not knock guard out: guard saw thief." in why(run, "thief")
    assert "guard is not knocked out by thief: guard saw thief." in why(run, "guard")
    play(run, 100, [(21, Teleport("thief", (6.5, 5.5))), (40, blow), (50, PickUp("thief", "guard"))])
    text = why(run, "guard")
    assert text.startswith("guard is unconscious, so it senses and does nothing.")
    assert all(
        one in text for one in ("knocked out by thief", "comes round in 4.0 s", "thief is carrying it")
    )
    assert "guard comes round." in why(play(run, 350), "guard")


def test_a_scenario_can_fell_carry_hide_and_expect_them():
    inputs = [
        {"time": 0.1, "type": "KnockOut", "agent": "guard", "seconds": 3},
        {"time": 0.2, "type": "PickUp", "agent": "thief", "load": "guard"},
        {"time": 0.5, "type": "UseThing", "agent": "thief", "thing": "chest"},
    ]
    facts = [{"type": kind, "agent": "guard"} for kind in ("unconscious", "body_hidden", "wakes")]
    facts.append({"type": "carrying", "agent": "thief", "load": "guard"})

    def verdicts(inputs):
        expected = [expect("eventually", fact) for fact in facts]
        scenario = {"level": "here", "seconds": 4, "inputs": inputs, "expect": expected}
        project = scene(
            [guard(), thief()], [thing("chest", (4.5, 4.5))], extra={"scenarios/it.json": scenario}
        )
        return [one.verdict for one in run_here(Series(project))]

    assert verdicts(inputs) == ["passed"] and verdicts(inputs[:2]) == ["failed"]
