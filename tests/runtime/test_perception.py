"""Senses whose numbers follow keys, and their checks, renames and saving."""

import json
import math
import random

import pytest

from behaviours.senses.perceiving import all_seen, senses_of
from runtime import MakeNoise, Spawn, Teleport, World, WriteKey
from runtime.features.senses.perceiving import level_of
from runtime.names.asset_renaming import follow_name
from runtime.names.key_renaming import rename_key
from runtime.project.schemas import schema_of
from tests.support.perception import CHOOSY, HIDDEN, LEVELS, METER, NAMES, after, problems, scene
from tests.support.runs import play, run_of, why
from tests.support.trees import key, node
from tests.support.worlds import SIGHT, once


def test_a_bound_range_takes_effect_at_once_and_why_has_it_as_it_was():
    run = run_of(
        scene([(11.5, 5.5)], sight={"range": key("far"), "interval": 0, "writes": {"seen": "target"}})
    )
    play(run, 11, [(10, WriteKey("me", "far", 7))])
    assert run.snapshot.agents["me"].keys["target"] == "t0"
    assert "Its sight range is 7, from far." in why(run, "me")
    run.seek_frame(5)
    assert senses_of(run.snapshot.agents["me"]).sight.range == 4
    assert "past its sight range of 4 m" in why(run, "me")


@pytest.mark.parametrize(("value", "used"), [(-3, 0), (1e6, 4096), (None, 4), (math.nan, 4)])
def test_a_value_that_a_sense_cannot_use_is_replaced_and_told(value, used):
    world = World(scene(hearing={"range": key("far")}))
    world.agents["me"].mind.keys["far"].set(value)
    assert senses_of(world.agents["me"]).hearing.range == used
    [told] = [event for event in world.events("me") if event.kind == "unusable"]
    assert told.subject == "hearing range" and told.detail.endswith(f"so it uses {used}")


def test_a_spawned_agent_is_recorded_with_its_bound_sense():
    run = run_of(scene(sight={"range": key("far")}))
    play(run, 9, [(2, Spawn({"id": "new", "archetype": "a", "at": [3, 3], "keys": {"far": 6}}))])
    run.seek_frame(5)
    assert senses_of(run.snapshot.agents["new"]).sight.range == 6


def test_a_memory_whose_span_is_cut_forgets_at_once():
    world = World(
        scene([(8, 5.5)], sight=SIGHT, memory={"seconds": key("far"), "writes": {"enemy_at": "goal"}})
    )
    after(world, 1)
    assert after(world, 70, Teleport("t0", HIDDEN))["goal"] == (8, 5.5)
    assert after(world, 1, WriteKey("me", "far", 1))["goal"] is None


def test_clearing_the_enemy_key_forgets_that_enemy_and_sight_losing_it_does_not():
    world = World(scene([(8, 5.5)], sight=SIGHT, memory={"writes": {"enemy": "target", "enemy_at": "goal"}}))
    after(world, 1)
    assert after(world, 1, Teleport("t0", HIDDEN))["goal"] == (8, 5.5)
    after(world, 1, WriteKey("me", "target", "t0"), WriteKey("me", "target", None))
    assert world.agents["me"].state.memories == [] and world.agents["me"].keys["goal"] is None


@pytest.mark.parametrize(
    ("senses", "message"),
    [
        ({"sight": {"range": key("fur")}}, 'did you mean "far"'),
        ({"touch": {"reach": key("goal")}}, "needs a key that holds a number"),
        ({"sight": {"range": key("x")}}, "x has no default, so this starts at 0"),
        ({"hearing": {"through_walls": key("far")}}, "far starts at 4, which this cannot be"),
        ({"sight": {"choose": "helth(candidate)"}}, 'did you mean "health"'),
        ({"sight": {"choose": "random(0, 1)"}}, "cannot be random"),
        ({"sight": {"writes": {"all_seen": "target"}}}, "needs a key of type list"),
        ({"suspicion": METER | {"levels": LEVELS | {"berserk": {"at": 9}}}}, "needs 5 choices"),
        ({"suspicion": {"levels": {"a": {}, "b": {}}}}, '"a" starts at 1 too'),
        ({"suspicion": {"levels": {"a": {"falls_to": "b"}, "b": {"at": 2}}}}, '"b" is not beneath "a"'),
        ({"suspicion": {"levels": {"a": {"at": 0}}}}, "needs a level that starts above 0"),
        ({"suspicion": {"noises": {"*": {}}}}, "it has no hearing"),
        ({"suspicion": {"noises": {"blast": {}}}, "hearing": {}}, "nothing makes this noise"),
        (
            {"suspicion": METER, "root": once(node("ChangeSuspicion", alert_level="wry"))},
            'did you mean "wary"',
        ),
        ({"root": once(node("ChangeSuspicion"))}, "has no suspicion meter"),
        ({"sight": {}, "placed": {"at": [5.5, 0.5], "facing": 270, "mounted": True}}, "me can see nothing"),
    ],
)
def test_a_sense_that_cannot_work_is_a_problem(senses, message):
    assert any(message in text for text in problems(scene(**senses))), problems(scene(**senses))


def test_renames_follow_keys_ids_and_levels_into_senses():
    sight = {"cones": {"back": {"range": key("far")}}, "choose": "far - distance(candidate, 't0')"}
    made = scene(sight=sight, suspicion=METER, root=once(node("ChangeSuspicion", alert_level="wary")))
    made = made.edited(rename_key(made, "trees/main.json", "far", "reach"))
    made = made.edited(follow_name(made, "alert_levels", "wary", "uneasy"))
    assert problems(made) == []
    kind = made.edited(follow_name(made, "entities", "t0", "thief")).documents["archetypes/a.json"]
    assert kind["sight"] == {
        "cones": {"back": {"range": key("reach")}},
        "choose": "reach - distance(candidate, 'thief')",
    }
    assert kind["suspicion"]["levels"]["hunting"]["floor"] == "uneasy"


def test_the_schema_lets_a_senses_number_be_a_key():
    cone = schema_of("archetype")["$defs"]["Cone"]["properties"]["range"]
    assert [option["type"] for option in cone["anyOf"]] == ["number", "object"] and cone["maximum"] == 4096


@pytest.mark.parametrize("seed", range(3))
def test_a_restored_state_has_the_same_future_and_the_past_is_what_was_live(seed):
    rng = random.Random(seed)
    sight = CHOOSY | {"range": key("far"), "interval": 0.1, "sweep": 60, "cones": {"back": {"turn": 180}}}
    meter = METER | {"noises": {"*": {}}, "levels": LEVELS | {"searching": {"at": key("far")}}}
    made = scene(
        [(8, 5), (9, 6), (4, 4)], sight=sight, suspicion=meter, hearing={}, memory={"seconds": key("far")}
    )

    def command():
        at = rng.uniform(2, 12), rng.uniform(2, 9)
        moves = [Teleport(f"t{n}", at) for n in range(3)]
        writes = WriteKey("me", "far", rng.uniform(-1, 8)), WriteKey("me", "mood", rng.choice(NAMES))
        return rng.choice([*moves, *writes, MakeNoise(at)])

    def view(world):
        me = world.agents["me"]
        return me.keys, all_seen(me), level_of(me), senses_of(me).sight

    commands, run, live, saves = [(frame, command()) for frame in range(3, 300, 6)], run_of(made), {}, {}
    for frame in range(20, 301, 20):
        play(run, frame, commands)
        live[frame], saves[frame] = view(run.snapshot), json.dumps(run.snapshot.save(), sort_keys=True)
    end, other = run.snapshot.state_hash(), World(made)
    for frame in (200, 60, 140):
        other.restore(json.loads(saves[frame]))
        for when_due, sent in commands:
            if when_due >= frame:
                other.send(sent, when_due)
        other.step(300 - frame)
        assert other.state_hash() == end
    for frame in list(live)[:-1]:
        run.seek_frame(frame)
        assert view(run.snapshot) == live[frame]
