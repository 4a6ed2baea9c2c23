"""The dead and the unconscious stay in the world."""

import json

import pytest

from runtime import EditAssets, Kill, MakeNoise, Teleport, Use, World
from runtime.debugging.recorded import RecordedSnapshot
from runtime.features.bodies.commands import KnockOut
from runtime.features.bodies.state import bodies_of, loads_of
from runtime.features.light.traits import LightTraits
from runtime.features.things.commands import UseThing
from runtime.features.things.rules import items_of
from runtime.lint.checking import check_project
from runtime.recording.recorder import Recorder
from tests.support.bodies import bodies_in_the_open, guard, scene, slay, strike, thief, told, world_of
from tests.support.runs import check_past_and_saves
from tests.support.trees import node
from tests.support.worlds import SIGHT, once, run_until


def test_the_dead_stay_as_entities_that_are_no_longer_agents():
    world = world_of(guard(), thief(), {"id": "friend", "at": [9, 9], "keys": {"target": "guard"}})
    slay(world)
    world.step(5)
    [body] = bodies_in_the_open(world)
    assert (body.id, body.at, body.tags) == ("guard", (5.5, 5.5), ("body", "dead"))
    assert "guard" not in world.agents and bodies_of(world)["guard"].by == "thief"
    assert world.agents["friend"].keys["target"] is None


@pytest.mark.parametrize(
    ("stay", "rule", "stays"), [(False, "default", False), (False, "always", True), (True, "never", False)]
)
def test_an_archetype_overrules_the_project(stay, rule, stays):
    world = world_of(guard(leaves_body=rule), settings={"bodies_stay": stay})
    slay(world)
    assert ("guard" in world.entities) == stays


@pytest.mark.parametrize(
    ("whom", "more", "reason"),
    [
        ("unaware", {"sight": SIGHT}, None),
        ("unaware", {"sight": SIGHT, "facing": 180}, "guard saw thief"),
        ("from_behind", {"facing": 180}, "the blow came from 0° off guard's front, not from behind"),
        ("unaware_or_from_behind", {"facing": 180}, None),
        (
            "unaware_and_from_behind",
            {"facing": 120},
            "the blow came from 60° off guard's front, not from behind",
        ),
        ("anyone", {"sight": SIGHT, "facing": 180}, None),
        ("anyone", {"can_be_knocked_out": False}, "guard cannot be knocked out"),
    ],
)
def test_a_blow_knocks_out_whom_its_ability_says_and_harms_the_rest(whom, more, reason):
    world = world_of(guard(health=10, **more), thief(), blackjack={"knocks_out": whom})
    strike(world)
    assert told(world, "withstood") == ([("guard", "thief", reason)] if reason else [])
    assert ("guard" in world.agents, world.entities["guard"].health) == ((True, 9) if reason else (False, 10))


def test_one_who_comes_round_has_its_keys_and_the_past_and_a_restored_run_agree():
    project = scene([guard(keys={"x": 7}, sight=SIGHT), thief()], blackjack={"unconscious_for": 1})
    world, other = World(project), World(project)
    recorder = Recorder(world)
    world.send({"type": "Use", "agent": "thief", "ability": "blackjack"}, 5)
    for _ in range(30):
        recorder.step()
    other.restore(json.loads(json.dumps(world.save())))
    assert list(other.out_of_play) == ["guard"]
    for _ in range(60):
        recorder.step()
    other.step(60)
    assert other.state_hash() == world.state_hash()
    assert list(world.agents) == ["guard", "thief"] and world.agents["guard"].keys["x"] == 7
    assert world.agents["guard"].task and not bodies_of(world)
    past = RecordedSnapshot(recorder.recording)
    for frame, is_down in ((30, True), (2, False), (40, True), (80, False)):
        past.go_to(recorder.recording.start_of(frame))
        assert ("guard" in past.out_of_play, "guard" in past.agents) == (is_down, not is_down)


def test_an_agent_can_start_as_a_body_that_keys_hold():
    world = world_of(guard(starts_as="dead"), {"id": "friend", "at": [9, 9], "keys": {"target": "guard"}})
    assert list(world.out_of_play) == ["guard"] and world.agents["friend"].keys["target"] == "guard"


def test_an_edit_to_how_an_agent_starts_fells_it_or_stands_it_up():
    world = world_of(guard(), settings={}, blackjack={"knocks_out": None})
    for start in ("dead", "unconscious", "dead", "awake"):
        level = scene([guard(starts_as=start)]).documents["levels/here.json"]
        world.send(EditAssets({"levels/here.json": level}))
        world.step(2)
        agent = world.entities["guard"]
        assert (agent.out_of_play.state if agent.out_of_play else "awake") == start
        assert (agent.health > 0) == (start != "dead") and bool(agent.task) == (start == "awake")
    assert "guard" in world.agents


def test_one_who_is_knocked_out_drops_its_torch():
    world = world_of(guard(carried_light={}), thief(), lighting={})
    strike(world)
    assert [torch.bearer for torch in LightTraits.of(world).dropped] == ["guard"]


def test_the_unconscious_see_hear_and_feel_nothing_until_they_come_round():
    world = world_of(guard(sight=SIGHT, hearing={}, touch={}), thief(), blackjack={"unconscious_for": 1})
    strike(world)
    world.send(Teleport("thief", (6.1, 5.5)))
    world.send(MakeNoise((6, 6), 10))
    world.step(50)
    assert not any(told(world, kind) for kind in ("saw", "heard", "touched"))
    world.step(15)
    world.send(MakeNoise((6, 6), 10))
    world.step(5)
    assert all(told(world, kind) for kind in ("saw", "heard", "touched"))


_WEAPONS = {
    "knife": {"aim": "actor", "range": 2},
    "sword": {"aim": "point", "delivery": "swing", "range": 2},
    "bow": {"aim": "point", "delivery": "shot", "range": 8},
    "bomb": {"aim": "point", "delivery": "lob", "range": 8, "blast": 0.8},
}


@pytest.mark.parametrize(
    ("weapon", "aim", "dies"),
    [(name, (5.5, 5.5), True) for name in _WEAPONS]
    + [("bow", (9, 5.5), False), ("blackjack", (5.5, 5.5), False)],
)
def test_the_unconscious_die_of_an_attack_that_is_meant_for_them_and_then_never_wake(weapon, aim, dies):
    files = {f"abilities/{name}.json": one | {"damage": 500, "wind_up": 0} for name, one in _WEAPONS.items()}
    start = scene([guard(), thief(abilities=[weapon])], blackjack={"damage": 500}, extra=files)
    commands = [(1, KnockOut("guard", 2)), (5, Use("thief", weapon, aim))]
    run, seen = check_past_and_saves(start, 150, commands, lambda world: world.entities["guard"].tags)
    assert seen[-1] == (("body", "dead") if dies else ())
    assert told(run.live, "died") == [("guard", "thief", None)] * dies


def test_the_unconscious_can_be_killed_by_a_command_once():
    world = world_of(guard(starts_as="unconscious"), thief())
    world.send(Kill("guard"))
    world.send(Kill("guard"))
    world.step()
    assert bodies_of(world)["guard"].is_dead and len(told(world, "died")) == len(told(world, "reject")) == 1


@pytest.mark.parametrize("can_be_looted", [True, False])
def test_the_use_key_takes_a_bodys_items_once_and_then_lifts_it(can_be_looted):
    start = scene([guard(starts_as="dead", carries=["key", "coin"], can_be_looted=can_be_looted), thief()])
    presses = [(frame, UseThing("thief")) for frame in (10, 50)[: 1 + can_be_looted]]
    run, seen = check_past_and_saves(start, 80, presses, lambda world: items_of(world.entities["guard"]))
    assert run.live.game_state.items == ({"coin": 1, "key": 1} if can_be_looted else {})
    assert seen[-1] == (() if can_be_looted else ("key", "coin")) and loads_of(run.live) == {"thief": "guard"}


def test_a_tree_loots_a_body_and_lint_counts_its_items_as_there_to_be_had():
    body = guard(starts_as="dead", carries=["key"], can_be_looted=True, tree=None)
    missions = [{"id": "get", "kind": "collect", "item": "key"}]
    root = once(node("LootBody", id="go", target="guard"))
    world = world_of(body, thief(), {"id": "robber", "at": [9, 9]}, root=root, missions=missions)
    run_until(world, lambda: told(world, "looted"))
    assert items_of(world.agents["robber"]) == ("key",) and not items_of(world.entities["guard"])
    assert not [one for one in check_project(world.project) if "missions" in one.place]
