"""An id in the running world is the id in the file."""

import json
import random

import pytest

from runtime import EditAssets, Kill, Spawn, World
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.recording.rerunning import verify
from runtime.targets.run import Run
from tests.support.runs import play, run_of, view_of, why
from tests.support.trees import tree
from tests.support.worlds import KEYS, SAMPLES, SIGHT, errand, project, room

LEVEL = "levels/here.json"
MARKER = {"id": "marker", "kind": "marker", "at": [9.5, 3.5]}
WALKER = {"at": [2.5, 2.5], "keys": {"goal": [15.5, 8.5]}}


def edit(world, **fields):
    return EditAssets({LEVEL: world.project.documents[LEVEL] | fields})


def apply(world, *commands):
    for command in commands:
        world.send(command)
    world.step()


def test_what_is_deleted_and_put_back_has_its_id_and_is_in_the_keys_that_started_with_it():
    keys = KEYS | {"stops": {"type": "list", "of": "actor"}, "home": {"type": "actor", "default": "marker"}}
    walker = {"at": [2.5, 2.5], "keys": {"target": "marker", "stops": ["marker", "a0"]}}
    world = World(project([walker], things=[MARKER], extra={"trees/main.json": tree(errand(), keys)}))
    held = dict(world.agents["a0"].keys)
    undo, (placed,) = edit(world), world.project.documents[LEVEL]["agents"]
    apply(world, edit(world, things=[], agents=[placed | {"keys": {"stops": ["marker", "a0"]}}]))
    assert [world.agents["a0"].keys[name] for name in ("target", "stops", "home")] == [None, ("a0",), None]
    apply(world, undo)
    assert list(world.entities) == ["a0", "marker"] and world.agents["a0"].keys == held


def test_a_spawned_agent_gives_way_to_the_level():
    world = World(project([WALKER]))
    apply(world, Spawn({"archetype": "a", "at": [5.5, 5.5]}))
    apply(world, edit(world, things=[MARKER | {"id": "a"}]))
    assert world.entities["a"].kind == "marker" and world.agents["a~2"].at == (5.5, 5.5)


def test_the_levels_own_things_keep_their_ids_in_every_round_of_a_match():
    spawns = [{"id": f"s{x}", "kind": "marker", "at": [x, 5.5], "tags": ["spawn"]} for x in (3.5, 15.5)]
    match = {"players": 0, "bots": 2, "bot": "a", "player": "a", "rounds": 3, "seconds": 10}
    world = World(project([WALKER], things=[MARKER, *spawns], match=match))
    while world.game_state.round < 2:
        world.step(60)
    assert {"a0", "marker"} <= world.entities.keys() and not any("~" in own for own in world.ids)


@pytest.mark.parametrize("seed", range(4))
def test_through_any_edits_ids_are_the_files_and_the_past_is_as_it_was(seed):
    dice, archetype = random.Random(seed), {"tree": "main", "sight": SIGHT}
    run = run_of(project([WALKER], room(), extra={"archetypes/a.json": archetype}))
    seen = {}
    for turn in range(1, 25):
        agents, things = [], []
        for own in dice.sample(["a", "a0", "b", "marker"], dice.randrange(5)):
            fields = {"id": own, "at": [dice.randint(2, 17) + 0.5, dice.randint(2, 9) + 0.5]}
            if dice.random() < 0.7:
                more = {"team": own} | dice.choice([{}, {"keys": WALKER["keys"]}, {"tree": None}])
                agents.append(fields | {"archetype": "a"} | more)
            else:
                things.append(fields)
        run.send(edit(run.snapshot, agents=agents, things=things))
        if turn % 8 == 1:
            run.send(Spawn({"archetype": "a", "at": [5.5, 5.5]}))
        world = play(run, 10 * turn).snapshot
        placed = {own: one.source for own, one in world.entities.items() if isinstance(one.source, str)}
        assert placed == {one["id"]: one["id"] for one in (*agents, *things)}
        seen[world.frame] = view_of(run)
        other = World(world.first_project)
        other.restore(json.loads(json.dumps(world.save())))
        assert other.state_hash() == world.state_hash()
    assert len(set(world.ids)) < len(world.ids) and verify(run.recording)[1] is None
    for frame, (entities, _, _, agents) in list(seen.items())[:-1]:
        run.seek_frame(frame - 1)
        past = view_of(run)
        assert past[0] == entities
        assert {own: one["branch"] for own, one in past[3].items()} == {
            own: one["branch"] for own, one in agents.items()
        }


def test_an_agent_that_is_put_back_has_nothing_of_its_earlier_life():
    run = play(run_of(project([WALKER])), 30)
    run.send(Kill("a0"))
    for until, agents in ((40, []), (50, [{"id": "a0", "archetype": "a", "at": [4.5, 4.5]}]), (60, [])):
        run.send(edit(run.snapshot, agents=agents))
        play(run, until)
    assert "leaves the world" in why(run, "a0")
    run.seek_frame(45)
    assert run.snapshot.agents["a0"].keys["goal"] is None


def test_a_recording_in_which_what_came_back_had_another_id_resumes_as_it_ran():
    recording = read_recording(SAMPLES / "recording-1-returned.skulkrec")
    for frame in (30, 70, 100):
        run = Run(recording, Breakpoints())
        place = run.snapshot_at(recording.latest).agents["north~3"].at
        assert run.resume(frame)
        while run.recording.end < recording.end:
            run.advance()
        assert list(run.snapshot.entities) == ["thief", "north~3", "marker~4"]
        assert run.snapshot.agents["north~3"].at == pytest.approx(place, abs=0.05)
