"""Things in the past, in saves, in Why, in scenarios, and in the project's checks and renames."""

import json
import random

import pytest

from runtime import EditAssets, Remove, Spawn, Steer, World, open_project
from runtime.features.things.assets import stock_kinds
from runtime.features.things.commands import SetThingKey, UseThing
from runtime.features.things.names import rename_in_kind
from runtime.features.things.rules import holders_of, items_of
from runtime.features.things.traits import ThingTraits
from runtime.lint.checking import check_project
from runtime.names.id_renaming import follow_id
from runtime.names.key_renaming import rename_key
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series
from tests.support.runs import check_past_and_saves, play, run_of, why
from tests.support.scenarios import expect
from tests.support.things import GAP, PLAYER, house, thing, two_rooms, using
from tests.support.trees import node, tree
from tests.support.worlds import KEYS, REST, SAMPLES, SIGHT

FRAMES, LEVEL = 420, "levels/here.json"
WIRE = {"key": "on", "thing": "door", "other_key": "open"}
WIRED = [thing("lever", (5.5, 5.5), wires=[WIRE]), thing("door", GAP)]
WATCHING = node("Check", condition="thing_is('door', 'open')", abort="both")


def busy_house(seed):
    """With its commands: agents use whatever they find, while things are poked, edited and removed."""
    rng = random.Random(seed)
    kinds = [name for name in stock_kinds() if name not in ("door", "lever", "locked_door")]
    spots = rng.sample([(x + 0.5, y + 0.5) for x in (3, 7, 13, 17) for y in (2, 4, 7, 9)], len(kinds))
    things = [*WIRED, thing("locked_door", (10.5, 8.5)), *map(thing, kinds, spots)]
    tasks = [node("UseThing", thing=one["id"], stay=1, wait=1) for one in things]
    root = node(
        "Selector",
        node("Wait", seconds=0.5, on=[WATCHING, node("Cooldown", seconds=2)]),
        node("RandomSelector", *tasks),
        REST,
    )
    agents = [
        {"at": [x, 6.5], "speed": 6, "sight": SIGHT, "carries": ["key"] * (x < 9)} for x in (2, 8, 12, 18)
    ]
    project = house([*agents, PLAYER | {"at": [6, 6], "speed": 8}], things, root=root, tiles=two_rooms(5, 8))
    moved = [one | {"at": [15.5, 6.5]} if one["id"] == "bench" else one for one in things]
    edited = project.documents[LEVEL] | {"things": [*moved, thing("lamp", (2, 2), id="new")]}
    commands = [
        *(UseThing("thief", rng.choice(things)["id"]) for _ in range(4)),
        Steer("thief", (0, 0)),
        SetThingKey("lever", "on", True),
        EditAssets({LEVEL: edited}),
        Remove(rng.choice(["a1", "door", "bed"])),
        Spawn({"archetype": "a", "at": [9, 8.5], "carries": ["key"]}),
    ]
    return project, sorted(((rng.randrange(FRAMES), one) for one in commands), key=lambda cue: cue[0])


def shown(world):
    things = ThingTraits.of(world)
    return (
        {own: (things.keys_of(own), holders_of(world, own)) for own in things.placed},
        {own: (items_of(one), things.hiding_place_of(one), one.barred) for own, one in world.agents.items()},
        world.grid.solid.tobytes(),
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_past_shows_the_things_that_were_live_and_a_save_has_the_same_future(seed):
    (project, commands), seen, saves = busy_house(seed), {}, {}

    def note(run):
        if (frame := run.live.frame) % 20 == 0:
            seen[frame] = shown(run.live)
        if frame % 110 == 0:
            saves[frame] = json.loads(json.dumps(run.live.save()))

    run = play(run_of(project, seed=seed), FRAMES, commands, note)
    assert sum(event.kind == "used_thing" for event in run.live.events()) > 5
    world = World(project, seed=seed)
    for frame, state in saves.items():
        world.restore(state)  # From the end of the run before, with its edits and its newcomers.
        for when, command in commands:
            if when > frame:
                world.send(command, when)
        world.step(FRAMES - frame)
        assert world.state_hash() == run.live.state_hash()
    for frame in sorted(seen, reverse=True):
        run.seek_frame(frame)
        assert shown(run.snapshot) == seen[frame]


def test_why_follows_a_branch_back_through_a_wire_to_whoever_pulled_the_lever():
    root = node("Selector", node("Wait", seconds=9, name="Alarmed", on=[WATCHING]), REST)
    run = play(
        run_of(house([{"at": [2, 2]}, PLAYER | {"at": [5, 5]}], WIRED, root=root)),
        60,
        [(1, UseThing("thief"))],
    )
    for text in (why(run, "a0"), why(run, "thief", entity="door")):
        assert "A wire set open (of door) to true." in text
        assert "thief set on (of lever) to true, by using lever (pull)." in text


def test_why_says_who_holds_a_slot_why_a_use_was_refused_and_who_is_hidden():
    agents = [{"at": [4, 5]}, {"at": [8.5, 5.5], "facing": 180, "sight": SIGHT}, PLAYER | {"at": [5, 6]}]
    project = house([agents[2], *agents[:2]], [thing("hiding_place", (5.5, 5.5))], root=using(use="hide"))
    run = play(run_of(project), 60, [(0, UseThing("thief")), (30, UseThing("a2", "hiding_place"))])
    assert "thief is using hiding_place (hide, slot 1)." in why(run, "thief")
    text = why(run, "a2", entity="thief")
    assert "failed: it cannot use hiding_place: it is taken by thief" in text
    assert "refused: cannot use hiding_place: it is taken by thief" in text
    assert "it was hidden in hiding_place" in text


@pytest.mark.parametrize("value, verdict", [(True, "passed"), (False, "failed")])
def test_a_scenario_uses_a_thing_and_expects_its_keys(value, verdict):
    facts = (
        {"type": "uses_thing", "agent": "thief", "thing": "lever", "use": "pull"},
        {"type": "thing", "thing": "door", "key": "open", "value": True},
        {"type": "thing", "thing": "lever", "key": "on", "value": value},
    )
    inputs = [{"time": 0, "type": "UseThing", "agent": "thief", "thing": "lever"}]
    scenario = {"level": "here", "seconds": 2, "inputs": inputs, "expect": [expect("in_order", *facts)]}
    project = house([PLAYER | {"at": [3, 5]}], WIRED, extra={"scenarios/it.json": scenario})
    assert not [str(one) for one in check_project(project) if one.severity == "error"]
    assert [result.verdict for result in run_here(Series(project))] == [verdict]


def problems(things=(), **more):
    found = check_project(house([{"at": [2, 2]}], list(things), **{"root": REST} | more))
    return [str(problem) for problem in found]


def test_the_kinds_that_come_with_skulk_have_no_problems():
    assert not problems(
        (thing(name, (2.5 + index % 6, 3.5 + 3 * (index // 6))) for index, name in enumerate(stock_kinds())),
        lighting={"ambient": 0.1},
    )


@pytest.mark.parametrize(
    "given, said",
    [
        ({"things": [thing("dor", GAP)]}, 'did you mean "door"'),
        ({"things": [thing("door", GAP, keys={"open": 3})]}, "expected true or false"),
        ({"things": [thing("door", (0.5, 0.5))]}, "in a solid tile"),
        ({"things": WIRED[:1]}, 'unknown usable thing "door"'),
        (
            {"things": [thing("lever", GAP, wires=[WIRE | {"other_key": "key"}]), thing("door", (3.5, 3.5))]},
            "is of type string",
        ),
        ({"kinds": {"odd": {"uses": {"go": {"when": "lit"}}}}}, 'unknown key "lit"'),
        ({"kinds": {"odd": {"looks": [{"when": "time() > 1"}]}}}, "only the thing's own keys"),
        ({"kinds": {"odd": {"uses": {"go": {"tree": "none"}}}}}, "trees/none.json is missing"),
        ({"kinds": {"odd": {"extends": "odd"}}}, "extends itself"),
        (
            {"kinds": {"odd": {"uses": {"go": {"hides": True}}}}},
            "go.hides: it has no effect unless “stays” is on",
        ),
        ({"kinds": {"odd": {"uses": {"go": {"refusal": "no"}}}}}, "no effect unless “requires” is set"),
        ({"kinds": {"odd": {"uses": {"go": {"pose": "sitt"}}}}}, 'did you mean "sit"'),
        ({"kinds": {"odd": {"user_keys": {"stopp": {"type": "bool"}}}}}, 'did you mean "stop"'),
        ({"kinds": {"odd": {"user_keys": {"stop": {"type": "int"}}}}}, "so no use reaches it"),
        (
            {"things": [thing("lever", GAP, wires=[{"key": "on", "other_key": "alrm"}])]},
            "nothing else uses it",
        ),
        ({"kinds": {"odd": {"uses": {"go": {"user_tags": ["cook"]}}}}}, "no agent has it"),
        ({"root": using(tag="dor")}, 'unknown tag "dor"; did you mean "door"'),
        ({"root": using(use="opn")}, 'did you mean "open"'),
        ({"root": node("WaitFor", condition="thing_is(target, 'opn')")}, 'did you mean "open"'),
    ],
)
def test_a_mistake_is_reported(given, said):
    assert any(said in problem for problem in problems(**given))


def test_a_world_key_that_joins_two_wires_needs_no_declaration():
    sets, follows = (
        {"key": "on", "other_key": "power"},
        {"key": "open", "other_key": "power", "direction": "follows"},
    )
    assert not problems([thing("lever", (3, 3), wires=[sets]), thing("door", GAP, wires=[follows])])


def test_a_failed_expectation_of_a_thing_says_who_changed_it():
    scenario = {
        "seconds": 1,
        "inputs": [{"time": 0, "type": "UseThing", "agent": "thief", "thing": "lever"}],
        "expect": [expect("never", {"type": "thing", "thing": "door", "key": "open"})],
    }
    project = house([PLAYER | {"at": [5, 5]}], WIRED, extra={"scenarios/shut.json": scenario})
    (result,) = run_here(Series(project))
    assert result.failures[0].why.startswith("The state of door") and "thief" in result.failures[0].why


def test_renames_of_a_key_a_use_and_an_id_are_followed():
    root = node("UseThing", use="open", on=[WATCHING])
    doors = [*WIRED, thing("locked_door", (3.5, 3.5), keys={"open": True})]
    switch = {"extends": "door", "uses": {"peek": {"when": "open and thing_is('door', 'open')"}}}
    project = house([{"at": [2, 2]}], [*doors, thing("hatch", (5.5, 3.5))], {"hatch": switch}, root=root)
    for group, old, new in (("keys", "open", "ajar"), ("uses", "open", "push"), ("uses", "close", "pull_to")):
        project = project.edited(rename_in_kind(project, "things/door.json", group, old, new))
    assert not check_project(project)
    hatch = follow_id(project, LEVEL, "things", "door", "gate")["things/hatch.json"]
    assert hatch["uses"]["peek"]["when"] == "ajar and thing_is('gate', 'ajar')"
    assert "'ajar'" in str(project.documents["trees/main.json"]) and "push" in str(
        project.documents["trees/main.json"]
    )
    assert (
        follow_id(project, LEVEL, "things", "door", "gate")[LEVEL]["things"][0]["wires"][0]["thing"] == "gate"
    )


def test_a_world_key_that_is_renamed_in_a_tree_is_followed_into_wires_and_uses():
    alarm = {"alarm": {"type": "bool", "scope": "world"}}
    gong = {"user_keys": alarm, "uses": {"hit": {"effects": "alarm = true"}}}
    things = [thing("lever", (3, 3), wires=[{"key": "on", "other_key": "alarm"}])]
    project = house([{"at": [2, 2]}], things, {"gong": gong}, {"trees/main.json": tree(REST, KEYS | alarm)})
    changes = rename_key(project, "trees/main.json", "alarm", "alert")
    assert len(changes) == 3 and "alarm" not in str(changes)


def test_the_sample_project_and_its_saved_state_open():
    world = World(open_project(SAMPLES / "things-1"))
    world.restore(json.loads((SAMPLES / "state-1-things.json").read_text()))
    world.step(10)
    assert not world.grid.solid[5, 10] and holders_of(world, "bench")[0].is_staying


_WAITS = [node("Wait", id=name, name=name, seconds=0.4, on=[node("Loop")]) for name in ("one", "other")]
_IS_OPEN = "thing_is('door', 'open')"


@pytest.mark.parametrize(
    ("root", "first", "second"),
    [
        ("StateMachine", [node("Transition", to="other", when=_IS_OPEN)], []),
        ("UtilitySelector", [node("Score", input=f"{_IS_OPEN} ? 0.1 : 0.9")], [node("Score", input="0.5")]),
        ("Selector", [node("Check", condition=f"not {_IS_OPEN}", abort="both")], []),
    ],
)
def test_a_restored_tree_that_waits_on_a_thing_has_the_same_future(root, first, second):
    waits = [
        one | {"decorators": [*more, *one["decorators"]]}
        for one, more in zip(_WAITS, (first, second), strict=True)
    ]
    start = house([{"at": [3, 3]}], [thing("door", GAP)], root=node(root, *waits))
    opening = [(100, SetThingKey("door", "open", True))]
    _, seen = check_past_and_saves(start, 150, opening, lambda world: world.agents["a0"].task)
    assert seen[1] != seen[-1]
