"""Routines by the hour, conditions on the clock, and what a sleeper notices."""

import random

import pytest

from behaviours.senses.perceiving import senses_of
from runtime import EditAssets, MakeNoise, Teleport, World
from runtime.features.routines.commands import SetHour
from runtime.features.things.assets import stock_kinds
from runtime.features.things.rules import holders_of
from runtime.lint.checking import check_project
from runtime.world.commands import WriteKey
from studio.documents.level_ids import id_renamed, patrol_renamed
from tests.support.runs import play, run_of, why
from tests.support.scenarios import FILE, all_results, expect, fact, finished, scenario
from tests.support.trees import node, tree
from tests.support.worlds import KEYS, REST, SIGHT, project

HOUR = 300  # Frames.
DAY = [
    {"hour": 23, "tag": "bed", "use": "sleep"},
    {"hour": 1, "do": "patrol", "patrol": "round"},
    {"hour": 3, "do": "go", "to": "post", "facing": 90},
    {"hour": 5, "do": "tree", "tree": "chore", "then": "finish"},
]
ROOT = node(
    "Selector",
    node("Wait", id="alarmed", seconds=3600, on=[node("Check", condition="stop", abort="both")]),
    node("FollowRoutine", id="day"),
)
SERVANT = {"at": [3, 3], "routine": DAY, "sight": SIGHT, "hearing": {"writes": {"heard_at": "goal"}}}
THIEF = {"id": "thief", "at": [18, 10], "team": "thieves", "tree": None}


def house(*agents, root=ROOT, **level):
    extra = {
        "things/bed.json": stock_kinds()["bed"],
        "trees/chore.json": tree(node("Assign", script="x += 1"), {"x": KEYS["x"]}),
    }
    things = [{"id": "cot", "type": "bed", "at": [6.5, 3.5]}, {"id": "post", "kind": "marker", "at": [8, 8]}]
    patrols = {"round": {"points": [[10, 3], {"at": [12, 3], "wait": 0.5, "facing": 180}]}}
    usual = {"things": things, "patrols": patrols, "daylight": {"start": 23, "length": 120, "night_sight": 1}}
    return project(agents or [SERVANT, THIEF], root=root, extra=extra, **usual | level)


def starts(world, agent="a0"):
    found = (one for one in world.events(agent) if one.kind == "start" and one.subject.count("/") == 1)
    return [(one.frame, one.subject.removeprefix("day/")) for one in found if one.subject.endswith(":00")]


def interrupt(world):
    for is_alarmed in (True, False):
        world.send(WriteKey("a0", "stop", is_alarmed))
        world.step(5)


def test_a_routine_changes_activity_on_the_hour_across_midnight_and_the_agent_sleeps_between():
    world = World(house())
    servant = world.agents["a0"]
    world.step(HOUR)
    assert [one.agent for one in holders_of(world, "cot")] == ["a0"] and servant.mind.due == 2 * HOUR
    world.step(3 * HOUR)
    assert not holders_of(world, "cot") and 9.5 < servant.at[0] < 12.5
    world.step(2 * HOUR)
    assert servant.at == pytest.approx((8, 8), abs=0.6) and servant.facing == pytest.approx(90)
    world.step(1)
    assert starts(world) == [(0, "23:00"), (2 * HOUR, "01:00"), (4 * HOUR, "03:00"), (6 * HOUR, "05:00")]


def test_after_an_interruption_it_takes_up_the_entry_for_that_hour_but_does_not_redo_what_is_finished():
    world = World(house())
    world.step(200)
    interrupt(world)
    world.send(SetHour(5.5))
    world.step(5)
    interrupt(world)
    assert [time for _, time in starts(world)] == ["23:00", "23:00", "05:00"]
    assert world.agents["a0"].value_of("x") == 1


def test_agents_share_a_tree_and_one_who_finds_the_bed_taken_tries_again():
    late = {"at": [15, 3], "routine": DAY[:1]}
    world = World(house(SERVANT, late))
    world.step(3 * HOUR)
    assert [one.agent for one in holders_of(world, "cot")] == ["a1"]


def test_an_edit_to_another_entry_leaves_a_sleeper_in_bed_and_one_to_the_clock_gets_it_up():
    world = World(house())
    world.step(200)
    for edited, is_in_bed in (
        (house(SERVANT | {"routine": DAY[:3]}, THIEF), True),
        (house(daylight={"start": 3, "length": 0}), False),
    ):
        world.send(EditAssets(world.project.changes_to(edited.documents)))
        world.step(2)
        assert any(one.is_staying for one in holders_of(world, "cot")) == is_in_bed


@pytest.mark.parametrize("seed", range(4))
def test_a_condition_on_the_hour_changes_in_the_very_frame_and_is_not_polled(seed):
    dice = random.Random(seed)
    first, last = dice.randrange(24), round(dice.uniform(0, 24), 2)
    source, truth = [
        (f"hour_between({first}, {last})", lambda now: (now - first) % 24 < (last - first) % 24),
        (f"hour() > {first}", lambda now: now > first),
        (f"{last} >= hour() or hour() >= 22", lambda now: last >= now or now >= 22),
        ("hour() < x + 6", lambda now: now < 6),
    ][seed]
    inside = node("Wait", id="inside", seconds=3600, on=[node("Check", condition=source, abort="both")])
    world = World(house({"at": [3, 3]}, root=node("Selector", inside, REST), daylight={"length": 4}))
    world.send(SetHour(7), 300)
    passes = 0
    for _ in range(600):
        world.step()
        passes += world.engine.passes
        is_inside = world.agents["a0"].mind.parts["inside"].outcome == "running"
        assert is_inside == truth(world.hour_at(world.frame - 1))
    assert passes < 20


def test_a_sleeper_sees_nothing_and_hears_less_and_why_says_so():
    run = run_of(house())
    play(run, 200)
    run.send(Teleport("thief", (9, 3.5)))
    run.send(MakeNoise((11.5, 3.5), 10))
    play(run, 250)
    servant = run.snapshot.agents["a0"]
    assert (servant.value_of("target"), servant.value_of("goal")) == (None, None)
    said = why(run, "a0", entity="thief")
    assert "It is 23:50, and from 23:00 its routine says “sleep”." in said
    assert "a0 saw nothing: it was using cot (sleep)" in said and "only within 4 m" in said
    run.send(MakeNoise((9.5, 3.5), 10))
    run.send(WriteKey("a0", "stop", True))
    play(run, 253)
    assert (servant.value_of("target"), servant.value_of("goal")) == ("thief", (9.5, 3.5))
    assert "It is not following it" in why(run, "a0")


def test_a_restored_world_has_the_same_future():
    watcher = node("Wait", seconds=3600, on=[node("Check", condition="hour_between(2, 2.5)", abort="both")])
    made = house(SERVANT, THIEF | {"at": [9, 3.5]}, root=node("Selector", watcher, node("FollowRoutine")))
    world, copy = World(made), World(made)
    for _ in range(5):
        world.step(130)
        copy.restore(world.save())
        world.step(170)
        copy.step(170)
        assert copy.state_hash() == world.state_hash()


def test_lint_finds_what_a_routine_names_in_vain():
    def told(*agents, **more):
        return " ".join(one.message for one in check_project(house(*agents, **more)) if "levels/" in one.file)

    assert told() == ""
    for entry, words in (
        ({"thing": "cott"}, 'did you mean "cot"'),
        ({"tag": "seat"}, "no usable thing is tagged seat"),
        ({"use": "slep"}, 'did you mean "sleep"'),
        ({"do": "patrol"}, "no patrol of its own"),
        ({"do": "tree", "tree": "chores"}, 'did you mean "chore"'),
        ({"hour": 23}, "another entry begins at 23:00"),
    ):
        assert words in told(SERVANT | {"routine": [*DAY, {"hour": 9} | entry]})
    made = house()
    made = made.edited({"things/bed.json": {"tags": ["bed"], "uses": {"sleep": {"who": "players"}}}})
    assert any('"sleep" is only for players' in one.message for one in check_project(made))
    assert "no FollowRoutine" in told(root=REST) and "always 12:00" in told(daylight=None)


def test_renames_reach_a_routine_and_a_node_that_names_a_patrol():
    made = house(root=node("Sequence", node("WalkPatrol", patrol="round"), ROOT))
    made = made.edited(patrol_renamed(made, "levels/here.json", "round", "beat"))
    made = made.edited(id_renamed(made, "levels/here.json", ("things", 1), "stove"))
    routine = made.documents["levels/here.json"]["agents"][0]["routine"]
    assert (routine[1]["patrol"], routine[2]["to"]) == ("beat", "stove")
    assert made.documents["trees/main.json"]["root"]["children"][0]["params"]["patrol"] == "beat"


def test_the_past_has_the_hour_and_the_closed_eyes_that_were_live():
    def shown(world):
        return world.hour, world.light, dict(world.dulled), bool(senses_of(world.agents["a0"]).sight)

    seen = {}
    commands = [(200, SetHour(3)), (260, SetHour(23.5))]
    run = play(run_of(house()), 450, commands, lambda run: seen.update({run.live.frame: shown(run.live)}))
    assert len({one[3] for one in seen.values()}) == 2
    for frame in range(440, 0, -35):
        run.seek_frame(frame)
        assert shown(run.snapshot) == seen[frame]


def test_a_scenario_sets_the_hour_and_expects_an_entry():
    def verdict(hour):
        inputs, that = [{"type": "SetHour", "hour": hour}], fact("routine", "a0", entry="03:00")
        document = scenario(expect("eventually", that), level="here", seconds=0.5, inputs=inputs)
        return all_results(finished(house().edited({FILE: document})))[0].verdict

    assert (verdict(4), verdict(2)) == ("passed", "failed")
