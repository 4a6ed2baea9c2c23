import json
import random

import pytest

from runtime import EditAssets, GoTo, Kill, Teleport, Use, World, WriteKey
from runtime.features.evidence.rules import clues_in, findings_of, waiting_for
from runtime.features.things.commands import SetThingKey, UseThing
from runtime.features.things.names import rename_in_kind
from runtime.lint.checking import check_project
from tests.support.evidence import (
    GUARD,
    LAMP,
    MATE,
    MEND,
    OUT,
    STAYING,
    THIEF,
    after,
    found,
    scene,
    victim,
)
from tests.support.extending import add_code, edit, world_in
from tests.support.runs import play, run_of, why
from tests.support.scenarios import all_results, expect, fact, finished, practice, scenario
from tests.support.things import GAP, thing, two_rooms
from tests.support.trees import node
from tests.support.worlds import REST

LEVEL, KIND = "levels/here.json", "archetypes/a.json"
TEAM = {"reactions": {"*": {"once_for": "team"}}}
DEAD = Kill("victim")


def test_why_follows_putting_right_back_to_whoever_put_the_lamp_out():
    run = run_of(scene([LAMP], (GUARD, THIEF | {"at": [7.5, 6.4]}), MEND))
    text = why(play(run, 40, [(0, UseThing("thief", "lamp"))]), "guard")
    steps = [
        "guard noticed lamp (lamp_out), 4.0 m away, and saw that thief did it.",
        "thief set lit (of lamp) to false, by using lamp (put_out).",
        "Its keys hold lamp (lamp_out), until its tree clears them.",
    ]
    assert [text.index(step) for step in steps] == sorted(map(text.index, steps))


@pytest.mark.parametrize(
    ("more", "command", "what", "reason"),
    [
        ({}, OUT, "lamp", "It noticed lamp (lamp_out) before, at 0.0 s."),
        ({"agents": [GUARD | {"facing": 90}]}, OUT, "lamp", "90° to its left, outside its cone"),
        ({"agents": [GUARD | {"evidence": None}]}, OUT, "lamp", "guard has no sense for evidence."),
        (
            {"agents": [GUARD, MATE | {"at": [5, 6]}], "sense": TEAM},
            OUT,
            "lamp",
            "mate noticed it at 0.0 s, and",
        ),
        ({"agents": [GUARD, MATE | {"at": [7, 6]}]}, UseThing("mate", "lamp"), "lamp", "mate left it so"),
        ({"sense": {"kinds": ["body"]}}, OUT, "lamp", "It notices only body."),
        ({"things": [LAMP | {"keys": {"lit": False}}]}, OUT, "lamp", "It was placed as lamp_out describes"),
        ({"agents": [GUARD, victim(team="rats")]}, DEAD, "victim", "victim was on the team rats"),
        (
            {"agents": [GUARD, victim((11, 7))], "tiles": two_rooms()},
            DEAD,
            "victim",
            "(10, 6) blocks the line",
        ),
        (
            {"agents": [GUARD, victim((10, 5))], "things": [], "lighting": {"ambient": 0.1}},
            DEAD,
            "victim",
            "the light there was 0.1",
        ),
    ],
)
def test_why_says_what_kept_it_from_noticing(more, command, what, reason):
    run = play(run_of(scene(**{"things": [LAMP]} | more)), 40, [(0, command)])
    assert reason in why(run, "guard", entity=what)


@pytest.mark.parametrize("seed", range(3))
def test_a_restored_state_has_the_same_future_and_the_past_is_what_was_live(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    rng, things = random.Random(seed), [LAMP, thing("door", GAP), thing("key", (6.5, 3.5))]
    agents = GUARD, MATE, THIEF, victim((8.5, 4.5))
    made = scene(things, agents, MEND, tiles=two_rooms(), settings=STAYING if seed else None)
    shared = made.documents[KIND] | {"evidence": made.documents[KIND]["evidence"] | TEAM}

    def command():
        spot = rng.uniform(2, 9), rng.uniform(2, 9)
        return rng.choice(
            [
                SetThingKey("lamp", "lit", False),
                SetThingKey("door", "open", rng.random() < 0.7),
                UseThing("thief", rng.choice(["key", "lamp"])),
                Use("thief", rng.choice(["knife", "cosh"]), (8.5, 4.5)),
                Teleport(rng.choice(["mate", "guard"]), spot),
                GoTo("thief", spot),
                WriteKey("mate", "where", None),
                EditAssets({KIND: rng.choice([shared, made.documents[KIND]])}),
            ]
        )

    def view(world):
        known = [(findings_of(one), waiting_for(one), one.keys) for one in world.agents.values()]
        return json.loads(json.dumps([known, sorted(map(repr, clues_in(world).items()))]))

    run, live, saves = run_of(made), {}, {}
    commands = [(frame, command()) for frame in range(3, 400, 9)]
    for frame in range(29, 400, 53):
        play(run, frame, commands)
        live[frame], saves[frame] = view(run.snapshot), json.dumps(run.live.save())
    assert found(play(run, 400, commands).live)
    for frame in rng.sample(list(saves), 3):
        (again := World(made)).restore(json.loads(saves[frame]))
        for at, one in commands:
            if at >= frame:
                again.send(one, at)
        assert after(again, frames=400 - frame).state_hash() == run.live.state_hash()
    for frame, was in live.items():
        run.seek_frame(frame)
        assert view(run.snapshot) == was and why(run, next(iter(run.snapshot.agents)))


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"sense": {"kinds": ["lamp_ot"]}}, 'unknown kind of evidence "lamp_ot"; did you mean "lamp_out"?'),
        ({"sense": {"reactions": {"body": {"up_to": "alrt"}}}}, 'unknown level of alert "alrt"'),
        ({"sense": {"kinds": ["body"], "reactions": {"lamp_out": {}}}}, "leave this one out"),
        ({"agents": [GUARD | {"sight": None, "evidence": {"whose": "any"}}]}, "it works from sight"),
        ({"root": node("Sequence", REST, on=[node("Check", condition="kind == 'bdy'")])}, '"bdy"'),
        ({"things": [LAMP | {"amiss": {"lamp_ot": False}}]}, '"lamp_ot"'),
        ({"things": [LAMP | {"amiss": {"lamp_out": "not lt"}}]}, '"lt"'),
        ({"kinds": {"urn": {"amiss": {"broken": {"when": "whole"}}}}}, '"whole"'),
        ({"kinds": {"urn": {"amiss": {"broken": {"gone": True, "put_right": ["glue"]}}}}}, '"glue"'),
        ({"kinds": {"urn": {"amiss": {"broken": {}}}}}, "it has no test"),
        ({"root": node("Sequence", REST, on=[node("Check", condition="kind == 'body'")])}, "clears none"),
        (
            {
                "kinds": {
                    "urn": {
                        "amiss": {"broken": {"gone": True, "put_right": ["glue"]}},
                        "uses": {"glue": {"who": "players"}},
                    }
                }
            },
            "no agent can put it right",
        ),
        (
            {"agents": [GUARD | {"suspicion": None, "evidence": {"reactions": {"body": {"by": 1}}}}]},
            "it has no suspicion meter",
        ),
    ],
)
def test_a_mistake_is_reported(more, message):
    assert not any(message in one.message for one in check_project(scene([LAMP])))
    assert any(message in one.message for one in check_project(scene(**{"things": [LAMP]} | more)))


def test_renames_of_a_key_and_a_use_are_followed_into_what_is_amiss():
    project = scene([LAMP | {"amiss": {"lamp_out": "lit == false"}}])
    for group, old, new in (("keys", "lit", "burning"), ("uses", "light", "kindle")):
        project = project.edited(rename_in_kind(project, "things/lamp.json", group, old, new))
    way = project.documents["things/lamp.json"]["amiss"]["lamp_out"]
    assert (way["when"], way["put_right"]) == ("not burning", ["kindle"])
    assert project.documents[LEVEL]["things"][0]["amiss"] == {"lamp_out": "burning == false"}


def test_a_projects_own_sense_and_function_keep_their_names(starter):
    code = """
        from behaviours import expression_function
        from runtime import Sense

        class Evidence(Sense):
            kinds: int = param(1, doc="")

        @expression_function
        def is_amiss(count: float) -> bool:
            return count > 1
    """
    add_code(starter, code)
    edit(starter, f"archetypes/{next((starter / 'archetypes').iterdir()).name}", evidence={"kinds": 2})
    world = after(world_in(starter))
    assert world.project.functions["is_amiss"].is_own and not check_project(world.project)


def test_a_scenario_can_expect_a_thing_to_be_amiss_and_evidence_to_be_noticed():
    def passes(*facts):
        inputs = [{"time": 0.1, "type": "SetThingKey", "thing": "lamp", "key": "lit", "value": False}]
        document = scenario(expect("in_order", *facts), level="here", seconds=0.5, inputs=inputs)
        series = finished(scene([LAMP, thing("bell", (8, 8))], extra={"scenarios/lamp.json": document}))
        return not all_results(series)[0].failures

    assert passes({"type": "amiss", "thing": "lamp"}, fact("evidence", kind="lamp_out", what="lamp"))
    assert not passes({"type": "amiss", "thing": "bell"})
    assert not passes(fact("evidence", what="lamp", culprit="thief"))


def test_a_practice_guard_searches_where_it_saw_another_die():
    world = World(practice())
    after(world, Teleport("west", (10.5, 1.5)), Kill("west"))
    assert found(world) == [("north", "west", "death", "")] and world.agents["north"].branch == "Search"
