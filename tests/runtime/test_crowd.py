"""The crowd example, and that what makes a crowd quick changes no result."""

import json
import math
import random
import subprocess
import sys
import threading
from collections import Counter

import numpy as np
import pytest

from behaviours.engine.mind import Mind
from behaviours.trace.checkpoints import Checkpoint
from levels.generators.areas import flood
from runtime import Kill, SetTiles, Teleport, World, WriteKey, open_project
from runtime.features.rpg.systems import Rpg
from runtime.kernels import moving
from runtime.kernels.geometry import push_out
from runtime.platform import cores
from runtime.recording.drafts import checkpoint_of
from runtime.recording.recorder import Recorder
from runtime.recording.warm_up import kernel_steps
from runtime.scenarios.frames import Frame
from tests.support.crowds import crowd, through_a_door
from tests.support.delver import caves, delve
from tests.support.trees import key, node
from tests.support.worlds import SAMPLES, room, world_of


def test_the_example_has_2000_agents_at_one_to_twenty_tiles_and_one_in_twenty_is_a_thief():
    world = World(open_project("crowd"))
    floor = ~world.grid.solid
    assert Counter(agent.team for agent in world.agents.values()) == {"guards": 1900, "thieves": 100}
    assert 19 < floor.sum() / 2000 < 21
    assert (flood(floor, tuple(map(int, world.agents["thief 1"].at))) == floor).all()


@pytest.mark.parametrize("count", [1, 7, 60])
def test_a_small_crowd_is_all_there(count):
    assert len(World(crowd(count)).agents) == count


def test_both_teams_patrol_chase_and_search_and_half_are_always_moving():
    world, doing = World(crowd(200)), set()
    for _ in range(60):
        world.step(30)
        doing |= {(agent.team, agent.branch) for agent in world.agents.values()}
        assert (np.hypot(world.bodies.rows["vx"], world.bodies.rows["vy"]) > 0.2).mean() > 0.5
    assert doing >= {
        (team, branch) for team in ("guards", "thieves") for branch in ("Patrol", "Chase", "Search")
    }


def pokes(world, seed):
    rng, own = random.Random(seed), list(world.agents)
    for frame in sorted(rng.sample(range(500), 40)):
        agent, (x, y) = rng.choice(own), (rng.uniform(3, 28), rng.uniform(3, 28))
        commands = (
            Teleport(agent, (x, y)),
            SetTiles(((int(x), int(y), "#"),)),
            WriteKey(agent, "target", None),
        )
        yield frame, Kill(agent) if frame % 9 == 0 else rng.choice(commands)


@pytest.mark.parametrize("seed", range(3))
def test_sleeping_at_a_goal_is_the_same_as_thinking_on_every_frame(seed):
    sleepy, wakeful = worlds = [World(crowd(40, locked=True), seed=seed) for _ in range(2)]
    wakeful.engine._every_frame, lingering = True, 0
    for world in worlds:
        for frame, command in pokes(world, seed):
            world.send(command, frame)
    for _ in range(600):
        sleepy.step(), wakeful.step()
        lingering += (sleepy.bodies.rows["lingers"] > 0).sum()
    assert lingering > 600
    assert [(one.at, one.keys) for one in sleepy.agents.values()] == [
        (one.at, one.keys) for one in wakeful.agents.values()
    ]
    assert list(sleepy.events()) == list(wakeful.events())


def test_one_that_is_at_its_goal_sleeps_until_it_is_not_and_a_scenario_still_sees_it_run():
    tree = node("MoveTo", id="go", goal=key("target"), within=1)
    world = world_of(
        {"id": "a", "at": [3.5, 3.5], "keys": {"target": "b"}},
        {"id": "b", "at": [4.3, 3.5], "tree": None},
        root=tree,
    )
    frame = Frame(world)
    for _ in range(5):
        world.step(), frame.catch_up()
    assert "a" not in world.engine.thought
    assert [(one.kind, one.subject) for one in frame.happenings] == [("start", "go"), ("success", "go")]
    world.send(Teleport("b", (9.5, 3.5)))
    world.step()
    assert world.agents["a"].at[0] > 3.5


def test_500_sent_through_one_door_all_get_through():
    world = World(through_a_door(500))
    while min(agent.at[0] for agent in world.agents.values()) < 31 and world.frame < 7200:
        world.step(60)
    assert world.frame < 7200


def test_a_mob_rings_its_target_and_closes_up_when_it_moves():
    mob = [{"at": [2.5 + n % 10, 2.5 + n // 10], "keys": {"target": "prey"}} for n in range(80)]
    prey = {"id": "prey", "at": [22.5, 10.5], "team": "other", "speed": 0, "tree": None}
    world = world_of(*mob, prey, tiles=room(40, 22), root=node("MoveTo", goal=key("target"), within=0.7))
    for centre in ((22.5, 10.5), (32.5, 10.5)):
        world.send(Teleport("prey", centre))
        world.step(900)
        gaps = np.array([math.dist(agent.at, centre) for agent in world.agents.values()][:-1])
        assert (gaps < 0.75).sum() >= 4 and gaps.max() < 6
        assert (gaps < 1.5).sum() < 30  # As many as fit without overlapping much.


def use_a_second_core(monkeypatch):
    monkeypatch.setattr("runtime.world.world.is_worth_a_thread", lambda bodies: True)


@pytest.mark.parametrize(
    ("game", "threads"), [("crowd", 1), ("crowd", 2), ("dungeon", 2), ("arena", 1), ("courtyard", 2)]
)
def test_a_state_that_is_saved_over_many_frames_is_that_of_the_last(game, threads, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    if threads == 2:
        use_a_second_core(monkeypatch)
    project = {"crowd": crowd(40, locked=True), "dungeon": caves(size=48, count=40)}.get(game)
    world = World(project or open_project(game), "caves" if game == "dungeon" else None)
    recorder, commands = Recorder(world), dict(pokes(world, 1)) if game in ("crowd", "courtyard") else {}
    while world.frame < 915:
        is_delving = game == "dungeon" and world.frame % 10 == 1 and Rpg.of(world).hero
        for command in delve(world) if is_delving else filter(None, [commands.get(world.frame)]):
            recorder.send(command)
        recorder.step()
        if world.frame % 60 == 0:
            expected = json.loads(json.dumps(world.save()))
        # Each is first asked for at another stage of its packing.
        if world.frame >= 60 and world.frame % 60 == world.frame // 60 - 1:
            assert Checkpoint(recorder.recording.chunks[-1].state).whole() == expected, world.frame


def test_a_saved_state_has_the_abort_of_one_who_is_stopped_after_the_trees_of_its_last_frame(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    world = world_of({"id": "a", "at": [3.5, 3.5]}, root=node("Wait", seconds=9))
    recorder, move = Recorder(world), world.movement.move

    def move_and_stop():
        move()
        if world.frame == 59:
            world.engine.suspend(world.agents["a"].mind, True, 0)

    monkeypatch.setattr(world.movement, "move", move_and_stop)
    for _ in range(60):
        recorder.step()
    assert world.agents["a"].mind.root.outcome == "aborted"
    assert Checkpoint(recorder.recording.chunks[-1].state).whole() == json.loads(json.dumps(world.save()))


@pytest.mark.parametrize("value", [2**70, "\ud800", float("inf"), (1.5, 2), {"b": True, "a": False}])
def test_a_saved_state_has_whatever_a_node_holds(value):
    world = world_of({"id": "a", "at": [3.5, 3.5]}, root=node("MoveTo", goal=[6.5, 3.5]))
    world.step()
    world.agents["a"].mind.root.ordered = value
    saved = Checkpoint(checkpoint_of(world)).whole()
    assert (
        saved == json.loads(json.dumps(world.save()))
        and "ordered" in saved["trees"]["minds"]["a"]["parts"]["root"]
    )


def recorded(project, frames):
    world = World(project)
    recorder, commands = Recorder(world), dict(pokes(world, 2))
    for frame in range(frames):
        if frame in commands:
            recorder.send(commands[frame])
        recorder.step()
    recording = recorder.recording
    poses = [bytes(chunk.moves) for chunk in recording.chunks]
    return world.state_hash(), list(recording.events(0, recording.latest.event)), poses


def test_a_run_and_its_recording_are_the_same_on_one_core_and_on_two(monkeypatch):
    alone, threads, move_all = recorded(crowd(60), 200), set(), moving.move_all

    def noting_its_thread(*scene):
        threads.add(threading.current_thread())
        return move_all(*scene)

    use_a_second_core(monkeypatch)
    monkeypatch.setattr(moving, "move_all", noting_its_thread)
    assert recorded(crowd(60), 200) == alone
    assert threads and not any(thread.is_alive() for thread in threads)


def test_one_core_gets_no_second_thread(monkeypatch):
    for count in (1, 2):
        monkeypatch.setattr(cores, "cores", lambda count=count: count)
        assert cores.is_worth_a_thread(50_000) == (count == 2)
        assert not cores.is_worth_a_thread(100)


def test_a_saved_state_takes_each_agent_about_once_and_no_frame_takes_many(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 240)
    recorder, saves = Recorder(World(crowd(300))), Counter()
    save_own = Mind.save_own
    monkeypatch.setattr(Mind, "save_own", lambda mind: saves.update([mind.now]) or save_own(mind))
    for _ in range(240):
        recorder.step()
    assert recorder.recording.chunks[-1].state
    assert 300 <= saves.total() < 1.6 * 300 and max(saves.values()) < 300 / 6


def in_a_fresh_process(check):
    """What a kernel has been compiled for depends on all that has run before."""
    code = f"from tests.runtime.test_crowd import {check.__name__} as check; check()"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=SAMPLES.parents[1], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def whole_numbers_after_warming_up():
    for _, warm_up in kernel_steps():
        warm_up()
    world, known = World(crowd(1)), list(push_out.dispatcher.signatures)
    assert world.navigator.free_place((10, 9), np.int32(1)) == world.navigator.free_place((10.0, 9.0), 1.0)
    assert push_out.dispatcher.signatures == known


def whole_numbers_before_and_after_warming_up():
    place = World(crowd(1)).navigator.free_place
    assert place((10, 9.0), 1.0) == place((10.0, 9), 1.0)
    for _, warm_up in kernel_steps():
        warm_up()
    assert place((10, 9), np.int32(1)) == place((10.0, 9.0), 1.0)


def test_a_whole_number_compiles_no_kernel_again():
    in_a_fresh_process(whole_numbers_after_warming_up)


def test_a_kernel_that_met_whole_numbers_before_warming_up_still_takes_them():
    in_a_fresh_process(whole_numbers_before_and_after_warming_up)
