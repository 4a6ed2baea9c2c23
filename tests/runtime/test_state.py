"""Determinism, saving and restoring."""

import json
import os
import random
import subprocess
import sys

import pytest

from behaviours import BadInput
from runtime import GoTo, Remove, SetTiles, Spawn, Steer, Use, World, WriteKey, open_project
from runtime.features.combat.acting import Acting
from runtime.features.combat.missiles import Missiles
from tests.support.pinned import provoke, start
from tests.support.random_commands import FRAMES, random_commands
from tests.support.worlds import SAMPLES, STARTER, world_of


def play(world, commands, until=FRAMES):
    for frame, command in commands:
        if world.frame <= frame < until:
            world.send(command, frame)
    world.step(until - world.frame)
    return world


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 20))))
def test_a_restored_state_has_the_same_future_through_edits_and_commands(seed):
    project = open_project("practice")
    commands = random_commands(seed, project)
    straight = play(World(project, seed=seed), commands)
    stopped = play(World(project, seed=seed), commands, until=random.Random(seed).randrange(FRAMES))
    saved, hashed = stopped.save(), stopped.state_hash()
    text = json.dumps(saved, allow_nan=False)

    other_run = play(World(project, seed=99), random_commands(seed + 1000, project), until=300)
    other_run.restore(json.loads(text))
    assert other_run.state_hash() == hashed
    assert play(other_run, commands).state_hash() == straight.state_hash()

    play(stopped, commands).restore(saved)
    assert json.dumps(saved) == text, "stepping on must not change a saved state"
    assert play(stopped, commands).state_hash() == straight.state_hash()
    assert list(stopped.events()) == list(straight.events())
    assert stopped.history == straight.history == commands


def test_applying_commands_early_changes_nothing():
    project = open_project("practice")
    commands, early = random_commands(3, project), World(project)
    for frame, command in commands:
        early.step(frame - early.frame)
        early.send(command)
        early.apply_commands()
    assert play(early, []).state_hash() == play(World(project), commands).state_hash()


def test_restoring_builds_no_nodes():
    world = World(open_project("practice"))
    saved, root = world.save(), world.agents["north"].mind.root
    world.step(100)
    world.restore(saved)
    assert world.agents["north"].mind.root is root


def test_the_seed_matters_and_the_hash_seed_does_not():
    def run(seed, hash_seed):
        command = [
            sys.executable,
            "-m",
            "studio",
            "run",
            "practice",
            "--json",
            "--seconds",
            "20",
            "--seed",
            seed,
        ]
        done = subprocess.run(
            command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, capture_output=True, check=True
        )
        return {name: value for name, value in json.loads(done.stdout).items() if name != "step_ms"}

    first = run("1", "1")
    assert first == run("1", "2")
    assert first["agents"] != run("2", "1")["agents"]


def test_a_state_saved_in_format_1_still_restores():
    world = World(open_project(STARTER))
    world.restore(json.loads((SAMPLES / "state-1.json").read_text()))
    assert (world.frame, world.agents["north"].keys["patience"]) == (200, 0.5)
    assert [node.name for node in world.agents["thief"].mind.running()] == ["Sequence", "MoveTo"]
    world.step(900)
    assert world.agents["thief"].at == pytest.approx((21.5, 11.5), abs=0.5)


@pytest.mark.parametrize(
    "change, cause",
    [({"format": 2}, "newer"), ({"level": "cellar"}, 'of "cellar"'), ({"entities": 3}, "a list")],
)
def test_a_state_that_does_not_fit_is_refused_and_the_world_is_kept(change, cause):
    world = World(open_project(STARTER))
    saved = world.save()
    world.step(5)
    before = world.state_hash()
    with pytest.raises(BadInput, match=cause):
        world.restore(saved | change)
    assert world.state_hash() == before


def test_a_spawned_agent_never_has_an_id_that_was_used():
    world = World(open_project(STARTER))
    world.send(Remove("thief"))
    world.send(Spawn({"id": "thief", "archetype": "runner", "at": [2.5, 7.5]}))
    world.step()
    assert list(world.agents) == ["north", "thief~2"]


@pytest.mark.parametrize(
    "command, cause",
    [
        (Steer("nobody", (1, 0)), "unknown agent"),
        (GoTo("north", (float("nan"), 0)), "expected a point"),
        (WriteKey("north", "self.health", 1), "unknown key"),
        (WriteKey("north", "target", "ghost"), "unknown entity"),
        (SetTiles(((1, 1, "#"), (99, 0, "#"))), "outside the level"),
        (Spawn({"archetype": "sentri", "at": [2, 2]}), 'did you mean "sentry"'),
    ],
)
def test_a_command_that_cannot_be_carried_out_is_rejected_with_its_cause(command, cause):
    world, untouched = World(open_project(STARTER)), World(open_project(STARTER))
    world.send(command)
    world.step(9)
    untouched.step(9)
    assert cause in next(event.detail for event in world.events() if event.kind == "reject")
    assert world.save()["bodies"] == untouched.save()["bodies"]


@pytest.mark.parametrize("example", ["arena", "courtyard", "duel", "dungeon", "manor", "relics"])
def test_restoring_changes_nothing_in_the_middle_of_a_fight(example):
    (world, player), acted = start(example), 0
    for turn in range(40):
        provoke(world, player, turn)
        world.step(7)
        acted += bool(Missiles.of(world).flying or Acting.of(world).acts)
        before = json.dumps(world.save(), sort_keys=True), world.state_hash()
        world.restore(json.loads(before[0]))
        assert (json.dumps(world.save(), sort_keys=True), world.state_hash()) == before
    assert acted > 5


def test_a_shot_in_flight_is_restored_to_the_letter():
    sling = {"abilities/sling.json": {"delivery": "shot", "speed": 2, "range": 9, "damage": 1}}
    world = world_of({"at": [2, 2], "tree": None, "abilities": ["sling"]}, extra=sling)
    world.send(Use("a0", "sling", (9, 2)))
    world.step(60)
    before = world.state_hash()
    world.restore(world.save())
    assert Missiles.of(world).flying and world.state_hash() == before
