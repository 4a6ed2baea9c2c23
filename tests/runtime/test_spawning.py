"""Trees that bring agents and things into the world, and agents that leave it."""

import json
import random

import pytest

from runtime import EditAssets, Remove, World
from runtime.features.things.commands import SetThingKey
from runtime.lint.checking import check_project
from runtime.names.asset_renaming import follow_name
from runtime.names.id_renaming import follow_id
from runtime.names.key_renaming import rename_key
from runtime.packing.choosing import contents_of_game
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series
from tests.support.light import light_at
from tests.support.runs import check_past_and_saves, play, run_of, why
from tests.support.scenarios import expect
from tests.support.things import GAP, house, keys_of, thing, two_rooms, uses
from tests.support.trees import key, node, tree
from tests.support.worlds import KEYS, REST, errand, once, project, results

COIN = {"id": "coin", "kind": "pickup", "item": "coin", "at": [17.5, 9.5]}
LEAVING = node(
    "Sequence", node("MoveTo", goal=key("goal")), node("Despawn"), node("SetKey", key="x", value=1)
)


def spawn(**params):
    return node("Spawn", id="go", **{"archetype": "b"} | params)


def game(root, newcomer=REST, extra=None, **more):
    files = {"archetypes/b.json": {"tree": "other", "radius": 0.4}, "trees/other.json": tree(newcomer, KEYS)}
    level = {"things": [COIN], "patrols": {"round": {"points": [{"at": [3, 3]}, {"at": [6, 3]}]}}}
    spawner = {"at": [3.5, 5.5], "keys": {"goal": [7, 8]}}
    return project([spawner], root=root, extra=files | (extra or {}), **level | more)


def stepped(project, frames=2):
    world = World(project)
    world.step(frames)
    return world


def test_a_newcomer_has_its_keys_team_and_patrol_before_its_first_pass_and_is_put_in_a_key():
    keys = {"goal": key("goal"), "x": 4, "target": key("self")}
    world = stepped(
        game(once(spawn(at="coin", keys=keys, team="help", patrol="round", into="target")), errand())
    )
    newcomer = world.agents["b#1"]
    assert world.agents["a0"].keys["target"] == "b#1" and newcomer.value_of("self.home") == (17.5, 9.5)
    assert (newcomer.team, newcomer.placement.patrol, newcomer.path[-1]) == ("help", "round", (7, 8))
    assert (newcomer.keys["x"], newcomer.keys["target"]) == (4, "a0") and not check_project(world.project)


def test_no_one_lands_in_a_wall_or_off_the_map():
    dice = random.Random(1)
    places = [[10.5, 2.5], [0, 0], *([dice.uniform(-9, 30), dice.uniform(-9, 20)] for _ in range(18))]
    spawns = (node("Spawn", archetype="b", at=at, most_alive=20) for at in places)
    world = stepped(game(once(node("Sequence", *spawns)), tiles=two_rooms()), 1)
    homes = [agent.value_of("self.home") for agent in world.agents.values()][1:]
    edges = [(x + dx, y + dy) for x, y in homes for dx, dy in ((0.39, 0), (-0.39, 0), (0, 0.39), (0, -0.39))]
    assert len(homes) == 20 and not any(world.grid.blocker(*edge) for edge in edges)


def test_newcomers_who_spawn_in_their_turn_stop_at_the_limits():
    breeding = spawn(most_alive=4, most_ever=6)
    world = stepped(game(breeding, breeding), 20)
    assert list(world.agents) == ["a0", "b#1", "b#2", "b#3", "b#4"]
    assert results(world)[-1][2] == "the group b has 4, and the most at once is 4"
    for own in ("b#1", "b#2", "b#3"):
        world.send(Remove(own))
    world.step(20)
    assert list(world.agents) == ["a0", "b#4", "b#5", "b#6"]
    assert results(world)[-1][2] == "the group b has had 6, and the most in all is 6"


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"keys": {"gaol": [1, 1]}}, 'did you mean "goal"?'),
        ({"keys": {"x": "far"}}, "x: expected"),
        ({"keys": {"x": key("goal")}}, "x"),
        ({"patrol": "ruond"}, 'did you mean "round"?'),
        ({"at": "nobody"}, "nobody"),
    ],
)
def test_a_spawn_that_cannot_be_done_adds_no_one_and_lint_says_so(params, reason):
    world = stepped(game(once(spawn(**params))))
    assert list(world.agents) == ["a0"] and reason in results(world)[0][2]
    assert any(reason in str(problem) for problem in check_project(world.project))


def test_a_servant_leaves_with_no_body_and_why_says_where_it_came_from_and_went():
    run = play(run_of(game(once(spawn(keys={"goal": [6, 5]}, into="target")), LEAVING)), 10)
    assert "a0 spawned it" in why(run, "b#1")
    play(run, 70)
    assert list(run.live.entities) == ["a0", "coin"] and run.live.agents["a0"].keys["target"] is None
    assert "It despawns" in why(run, "b#1") and not any(one.subject == "x" for one in run.live.events())


def test_a_copy_of_a_pickup_stays_where_it_was_dropped_through_an_edit_and_can_be_taken():
    world = stepped(game(once(node("SpawnThing", original="coin", at=[8, 8], into="target"))))
    level = world.project.documents["levels/here.json"]
    thief = {"id": "thief", "at": [12, 3], "player": True}
    world.send(EditAssets({"levels/here.json": level | {"agents": [*level["agents"], thief]}}))
    world.step()
    assert world.entities["coin#1"].at == (8, 8) and world.agents["a0"].keys["target"] == "coin#1"
    world.send({"type": "Teleport", "agent": "thief", "point": [8, 8]})
    world.step(10)
    assert world.game_state.items == {"coin": 1} and "coin" in world.entities


def test_the_past_has_those_who_were_there_and_a_save_has_the_same_future():
    copying = node("SpawnThing", original="coin", most_alive=5, at=key("target"))
    calling = spawn(keys={"goal": [6, 5]}, into="target", patrol="round")
    start = game(node("Sequence", node("Wait", seconds=0.3), calling, copying), LEAVING)
    renamed = follow_name(start, "archetypes", "b", "c")
    renamed |= {"archetypes/b.json": None, "archetypes/c.json": start.documents["archetypes/b.json"]}
    commands = [(80, EditAssets(renamed)), (130, Remove("coin#2"))]
    run, seen = check_past_and_saves(
        start, 200, commands, lambda world: {own: round(one.at[0], 2) for own, one in world.entities.items()}
    )
    assert {"b#3", "c#5", "coin#6"} <= set().union(*seen) and "reject" not in {
        one.kind for one in run.live.events()
    }


def test_newcomers_and_their_limits_outlast_the_renaming_of_their_archetype_patrol_and_original():
    making = (spawn(patrol="round", most_alive=1), node("SpawnThing", original="coin", most_alive=1))
    tries = (node("Selector", one, node("Wait", seconds=0.1)) for one in making)
    start = game(node("Sequence", *tries, node("Wait", seconds=0.1)))
    moved = {"archetypes/b.json": None, "archetypes/c.json": start.documents["archetypes/b.json"]}
    new = start.edited(follow_name(start, "archetypes", "b", "c") | moved)
    new = new.edited(follow_id(new, "levels/here.json", "things", "coin", "gem"))
    new = new.edited(follow_id(new, "levels/here.json", "patrols", "round", "beat"))
    level = new.documents["levels/here.json"] | {
        "things": [COIN | {"id": "gem"}],
        "patrols": {"beat": start.documents["levels/here.json"]["patrols"]["round"]},
    }
    edit = EditAssets(start.changes_to(new.documents | {"levels/here.json": level}))
    run, seen = check_past_and_saves(start, 90, [(20, edit)], lambda world: sorted(world.entities))
    assert seen[-1] == ["a0", "b#1", "coin#1", "gem"]
    placement = run.live.agents["b#1"].placement
    assert (placement.archetype, placement.patrol, run.live.entities["coin#1"].source) == ("c", "beat", "gem")


def test_an_export_takes_the_archetype_and_renames_are_followed():
    copying = node("SpawnThing", original="coin")
    start = game(once(node("Sequence", spawn(keys={"x": 2, "target": "coin"}, patrol="round"), copying)))
    assert {"archetypes/b.json", "trees/other.json"} <= contents_of_game(start, ["here"]).documents.keys()
    start = start.edited(rename_key(start, "trees/other.json", "x", "nerve"))
    for group, old, new in (("things", "coin", "gem"), ("patrols", "round", "beat")):
        start = start.edited(follow_id(start, "levels/here.json", group, old, new))
    text = json.dumps(start.documents["trees/main.json"])
    assert '"keys": {"nerve": 2, "target": "gem"}, "patrol": "beat"' in text and "coin" not in text


@pytest.mark.parametrize(("archetype", "verdict"), [("b", "passed"), ("a", "failed")])
def test_a_scenario_expects_a_spawn_and_a_leaving(archetype, verdict):
    facts = {"type": "spawns", "agent": "a0", "archetype": archetype}, {"type": "despawns", "agent": "a0"}
    extra = {"scenarios/it.json": {"level": "here", "seconds": 1, "expect": [expect("in_order", *facts)]}}
    start = game(node("Sequence", spawn(), node("Despawn")), extra=extra)
    assert [result.verdict for result in run_here(Series(start))] == [verdict]


def test_a_copy_of_a_usable_thing_has_its_own_keys_light_obstacle_and_wires():
    lever = thing("lever", (2.5, 2.5), wires=[{"key": "on", "thing": "door", "other_key": "open"}])
    things = [lever, thing("lamp", (17.5, 2.5)), thing("door", GAP)]
    places = {"lamp": [5.5, 9.5], "door": [7.5, 2.5], "lever": [4.5, 5.5]}
    copying = [node("SpawnThing", original=name, at=at, into="target") for name, at in places.items()]
    steps = (
        node("Wait", seconds=0.7),
        *copying,
        node("Wait", seconds=1),
        node("UseThing", thing=key("target")),
    )
    start = house([{"at": [3.5, 5.5]}], things, root=once(node("Sequence", *steps)), lighting={"ambient": 0})
    level = start.documents["levels/here.json"]
    edit = EditAssets({"levels/here.json": level | {"things": [*things, COIN]}})

    def shown(world):
        return (
            light_at(world, places["lamp"]) > 0.5,
            bool(world.grid.solid[2, 7]),
            bool(world.grid.solid[5, 10]),
        )

    commands = [(80, edit), (190, SetThingKey("lamp#1", "lit", False))]
    run, seen = check_past_and_saves(start, 230, commands, shown)
    assert list(dict.fromkeys(seen)) == [
        (False, False, True),
        (True, True, True),
        (True, True, False),
        (False, True, False),
    ]
    assert keys_of(run.live, "lamp")["lit"] and not keys_of(run.live, "lever")["on"]
    assert uses(run.live) == [("a0", "lever#1", "pull")]
