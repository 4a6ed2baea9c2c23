"""Looking back shows what was there, and going on from any frame gives the same future."""

import os
import random
from functools import partial

import pytest

from behaviours.engine.mind import Mind
from behaviours.trees.catalog import catalog_of
from runtime import EditAssets, GoTo, Spawn, Steer, World, open_project
from runtime.debugging.breakpoints import Breakpoint
from runtime.debugging.differences import difference_words
from runtime.debugging.event_index import EventIndex
from runtime.debugging.outline import is_node
from runtime.project.own_code import OwnCode
from runtime.project.project import Project
from runtime.recording.recorder import MEGABYTE
from runtime.targets.playhead import NODE_STEPS
from tests.support.random_commands import FRAMES, random_commands
from tests.support.random_machines import RichMachineMaker
from tests.support.random_trees import OWN_NODES, RichTreeMaker
from tests.support.runs import next_event, play, run_of, view_of, why
from tests.support.worlds import room

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 8)))
POINTS = (
    Breakpoint("stimulus"),
    Breakpoint("entry", "walk", "trees/guard.json", condition="distance(self, waypoint) > 3"),
    Breakpoint("key", "state", archetype="guard", from_hit=2),
)


@pytest.fixture(autouse=True)
def frequent_checkpoints(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)


def unrecorded(project, seed, commands):
    world = World(project, seed=seed)
    for frame, command in commands:
        world.send(command, frame)
    world.step(FRAMES)
    return world


@pytest.mark.parametrize("seed", SEEDS)
def test_rewinding_and_resuming_reaches_the_state_of_a_run_that_never_stopped(seed):
    project, rng = open_project("practice"), random.Random(seed)
    commands = random_commands(seed, project)
    straight = unrecorded(project, seed, commands)
    run = play(run_of(project, *POINTS, seed=seed), FRAMES, commands)
    assert run.live.state_hash() == straight.state_hash()
    assert sum(map(len, run.breakpoints.hits.values())) > 0
    for _ in range(3):
        run.seek_frame(rng.randrange(run.recording.end))
        for _ in range(6):
            agent = rng.choice(["north", "west"])
            event = rng.choice([partial(next_event, run), run.previous_event])(
                agent, NODE_STEPS, run.moment.event
            )
            rng.choice([run.retreat, run.advance, lambda: event and run.seek_event(event)])()  # noqa: B023
        assert run.resume(min(run.moment.frame, FRAMES - 1))
        play(run, rng.randrange(run.recording.end, FRAMES + 1))
        assert run.ghost is None or run.ghost.difference is None
    assert play(run, FRAMES).live.state_hash() == straight.state_hash()
    assert list(run.recording.events(0, run.moment.event)) == list(straight.events())


@pytest.mark.parametrize("seed", SEEDS)
def test_any_past_frame_shows_what_the_live_world_showed(seed):
    project, views = open_project("practice"), {}
    run = play(
        run_of(project, seed=seed),
        FRAMES,
        random_commands(seed, project),
        lambda run: views.update({run.moment.frame: view_of(run)}),
    )
    for frame in random.Random(seed).sample(range(FRAMES), 60):
        run.seek_frame(frame)
        *rest, agents = view_of(run)
        assert tuple(rest) == views[frame][:3]
        for own, live in views[frame][3].items():
            assert agents[own].pop("pose") == pytest.approx(live.pop("pose"), abs=1e-4)
            assert sum(agents[own].pop("path"), ()) == pytest.approx(sum(live.pop("path"), ()), abs=1e-4)
            assert agents[own] == live, (frame, own)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 36))))
def test_any_tree_is_recalled_node_by_node_and_explained(seed):
    trees = (RichMachineMaker if seed % 3 == 2 else RichTreeMaker)(rng := random.Random(seed)).trees()
    documents = {f"trees/{name}.json": document for name, document in trees.items()}
    documents["archetypes/a.json"] = {"tree": "main", "slots": {"filled": "sub"}}
    agents = [{"id": f"a{n}", "archetype": "a", "at": [2.5 + n, 2.5], "team": f"t{n % 2}"} for n in range(3)]
    documents["levels/here.json"] = {"tiles": room(), "agents": agents}
    minds, branches = {}, {}

    def note(run):
        mind = run.live.agents["a1"].mind
        nodes = [part for part in mind.parts.values() if is_node(part.plan)]
        # For one frame, a committed node that has ended still counts as running.
        if not any(
            node.decorated_node
            and node.decorated_node.commit
            and node.decorated_node.commit.kept_back is not None
            for node in nodes
        ):
            keys = {label: (repr(key.value), key.written, key.fired) for label, key in mind.keys.items()}
            minds[run.moment.frame] = {node.plan.address: node.outcome for node in nodes}, keys
            branches[run.moment.frame] = run.live.agents["a1"].branch

    run = play(run_of(Project(documents, code=OwnCode(catalog_of(OWN_NODES), (), False))), 150, each=note)
    for index, frame in enumerate(rng.sample(list(minds), 30)):
        run.seek_frame(frame)
        snapshot, (outcomes, keys) = run.tree_snapshot("a1"), minds[frame]
        assert {own: snapshot.status_of(snapshot.plan.parts[own]).outcome for own in outcomes} == outcomes
        assert {own: (repr(key.value), key.written, key.fired) for own, key in snapshot.keys.items()} == keys
        assert run.snapshot.agents["a1"].branch == branches[frame]
        for address in outcomes if index < 2 and frame else ():
            text = why(run, "a1", address)
            assert "because\n\n" not in text + "\n\n", "every heading has a reason under it"


def test_looking_back_builds_no_nodes_even_across_edits_and_spawns(monkeypatch):
    project = open_project("practice")
    run = play(run_of(project), FRAMES, random_commands(1, project))
    monkeypatch.setattr(Mind, "build", None)
    populations = set()
    for frame in range(0, FRAMES, 7):
        run.seek_frame(frame)
        populations.add((len(view_of(run)[0]), id(run.snapshot.project)))
    assert len(populations) > 3


def narrower(project):
    lookout = project.documents["archetypes/lookout.json"]
    return EditAssets({"archetypes/lookout.json": lookout | {"sight": {"range": 2, "lose_range": 2}}})


def test_the_old_run_stays_as_a_ghost_and_the_first_difference_is_found():
    project = open_project("practice")
    run = play(run_of(project), 300, [(0, GoTo("scout", (14.5, 19.5)))])
    saw, old_hash = next_event(run, "gate", ["saw"], 0), run.live.state_hash()
    old_place = run.live.agents["gate"].at
    run.resume(40)
    run.send(narrower(project))
    found = play(run, 300).ghost.difference
    assert (found.frame, found.old) == (saw.frame, saw)
    words = difference_words(found, EventIndex(run.ghost.recording), run.event_index, ("before", "now"))
    assert words.startswith("before, gate: sees scout; now, ")
    assert run.ghost.snapshot_at(300, run.live).agents["gate"].at == pytest.approx(old_place, abs=1e-4)
    assert run.live.agents["gate"].at != pytest.approx(old_place, abs=0.5)
    new_hash = run.live.state_hash()
    assert run.return_to(run.ghost.old) and run.live.state_hash() == old_hash
    assert run.ghost.difference.new == saw
    assert run.return_to(run.ghost.old) and run.live.state_hash() == new_hash


@pytest.mark.parametrize(
    "taken, end", [("no", (9.5, 22.5)), ("all", (6.5, 22.5)), ("by steering", (4.5, 22.5))]
)
def test_recorded_input_is_replayed_until_it_is_taken_over(taken, end):
    run = play(
        run_of(open_project("practice")), 90, [(0, Steer("scout", (1, 0))), (60, Steer("scout", (0, 0)))]
    )
    run.resume(15)
    if taken == "all":
        run.take_over()
    elif taken != "no":
        run.send(GoTo("scout", end))
    assert play(run, 120).live.agents["scout"].at == pytest.approx(end, abs=0.15)


def test_a_cancelled_resume_changes_nothing():
    project = open_project("practice")
    commands = random_commands(2, project)
    run = play(run_of(project), 400, commands)
    assert not run.resume(350, lambda done, total: done < 50)
    assert play(run, FRAMES, commands).live.state_hash() == unrecorded(project, 0, commands).state_hash()
    assert run.ghost is None and run.resume(10) and play(run, FRAMES).ghost.difference is None


def test_past_the_cap_the_oldest_part_goes_and_the_rest_still_works():
    project = open_project("practice")
    crowd = [
        (0, Spawn({"archetype": "guard", "at": [7.5 + n / 4, 1.5], "patrol": "keep"})) for n in range(30)
    ]
    sizes = []
    run = play(run_of(project, cap=MEGABYTE // 2), 2400, crowd, lambda run: sizes.append(run.size))
    assert max(sizes) < 0.55 * MEGABYTE and 1000 < run.recording.first < 2200
    hashed = run.live.state_hash()
    run.seek_frame(0)
    assert run.moment.frame == run.recording.first and "Running" in why(run, "north")
    assert run.resume(run.moment.frame + 5) and play(run, 2400).live.state_hash() == hashed
