"""Saving and restoring a runner, reloading its trees, and what it does when a game misbehaves."""

import json
import logging
import os
import random
import sys
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import numpy as np
import pytest
from py_trees.behaviour import Behaviour
from py_trees.common import Status
from pygame import Vector2

from behaviours import (
    BadInput,
    Key,
    PolledCondition,
    Runner,
    Service,
    Task,
    host_of,
    key_param,
    load_tree,
    state,
)
from behaviours.embedding.extensions import Extension
from behaviours.trace.files import read_trace
from tests.support.trees import node, part, stub, tree, when

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 6)))
SAMPLE = Path(__file__).parents[1] / "samples" / "runner-state-1.json"
KEYS = {
    "alarm": {"type": "bool", "scope": "team"},
    "n": {"type": "int"},
    "goal": {"type": "point"},
    "route": {"type": "list", "of": "point"},
}


class Phase(Enum):
    OUT, BACK = 1, 2


@dataclass
class Leg:
    way: Vector2


class Roam(Task):
    count: Key = key_param(doc="Its steps.", writes=True)
    phase: Phase = state(Phase.OUT)

    def initialise(self):
        self.sprite, self.legs = host_of(self), [Leg(Vector2(self.dice.random(), 1))]

    def update(self):
        assert self.sprite is host_of(self)
        self.legs[0].way.x += 0.1 if self.phase is Phase.OUT else -0.2
        self.phase = Phase.BACK if self.legs[0].way.x > 2 else self.phase
        self.count.set(round(self.legs[0].way.x * 10))
        return Status.RUNNING if self.legs[0].way.x > 0 else Status.SUCCESS

    def terminate(self, new_status):
        self.phase = Phase.OUT


class Tally(Behaviour):
    total = 0

    def update(self):
        self.total += 1
        return Status.SUCCESS if self.total % 3 == 0 else Status.RUNNING


NODES = [Roam, Tally]


def guard(pause=9):
    hide = stub("Hide", pause, on=[when("alarm", "both"), part("Cooldown", seconds=0.5)])
    rounds = node(
        "RandomSelector",
        node("Roam", id="roam", count="n"),
        node("RunSubtree", id="job", tree="job"),
        id="round",
    )
    return tree(node("Selector", hide, rounds, id="top"), KEYS)


def write(folder, **documents):
    folder.mkdir(exist_ok=True)
    for name, document in documents.items():
        (folder / f"{name}.json").write_text(document if isinstance(document, str) else json.dumps(document))


@pytest.fixture
def trees(tmp_path):
    write(
        tmp_path,
        guard=guard(),
        job=tree(node("Sequence", node("Tally", id="tally"), stub("Rest", 4), id="all"), KEYS),
    )
    return {name: load_tree(tmp_path / f"{name}.json", NODES) for name in ("guard", "job")}


def play(runner, trees, seed, frames):
    """Returns all that can be seen of the run."""
    dice, start, seen = random.Random(seed), runner.frame, []
    for _ in range(frames):
        agents, roll = list(runner.agents.values()), dice.random()
        if roll < 0.1 or not agents:
            if (own := f"g{dice.randrange(5)}") not in runner.agents:
                runner.add(own, trees[dice.choice(["guard", "guard", "job"])], {}, dice.choice("abc"))
        elif roll < 0.16:
            runner.remove(dice.choice(agents))
        elif roll < 0.25:
            dice.choice(agents).keys["alarm"] = dice.random() < 0.5
        runner.advance(dice.random() / 30)
        seen.append([(one.id, one.status, one.running, dict(one.keys)) for one in runner.agents.values()])
    return seen, [event for event in runner.events() if event.frame > start], json.dumps(runner.save())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_restored_runner_goes_on_as_the_saved_one_did(trees, seed):
    first, other, problems = Runner(seed), Runner(seed + 1), []
    first.on_problem = other.on_problem = problems.append
    play(first, trees, seed, 150)
    play(other, trees, -1, seed * 10)
    saved, hosts = json.loads(json.dumps(first.save())), {own: {} for own in first.agents}
    expected = play(first, trees, seed + 1, 150)
    for runner in (first, other, first):
        runner.restore(saved, trees.values(), hosts)
        assert play(runner, trees, seed + 1, 150) == expected
    assert not problems


def test_the_stored_sample_is_restored(trees):
    runner = Runner()
    runner.restore(json.loads(SAMPLE.read_text()), trees.values(), {"ann": {}})
    assert runner.frame == 12 and list(runner.agents) == ["ann", "bob"]
    ann = runner.agents["ann"]
    before = ann.keys["n"]
    runner.step()
    assert ann.running[-1] == "Roam" and abs(ann.keys["n"] - before) in (1, 2)


def test_a_state_that_cannot_be_restored_says_why_and_changes_nothing(trees):
    runner = Runner()
    ann = runner.add("ann", trees["guard"], {})
    runner.step(5)
    saved = runner.save()
    bob = runner.add("bob", trees["job"], {})
    runner.step(5)
    now = runner.save()
    for bad, cause in [
        ([], "expected what `Runner.save` gave"),
        (saved | {"format": 2}, "newer"),
        ({"format": 1, "level": "yard"}, "not a runner's"),
        (saved | {"trees": saved["trees"] | {"minds": {"ann": {}}}}, "damaged"),
        (saved | {"trees": {}}, "damaged"),
    ]:
        with pytest.raises(BadInput, match=cause):
            runner.restore(bad)
        assert runner.save() == now and list(runner.agents.values()) == [ann, bob]
    with pytest.raises(BadInput, match=r"guard.*give it in `trees`"):
        Runner().restore(saved)
    with pytest.raises(BadInput, match=r"ann.*give its host in `hosts`"):
        Runner().restore(saved, trees.values())


def test_a_state_from_before_a_tree_changed_is_brought_up_to_it(trees, tmp_path):
    runner = Runner()
    runner.add("ann", trees["job"]).keys["n"] = 7
    runner.step(4)
    saved, problems = runner.save(), []
    rest = stub("Rest", 4)
    for nodes, root, running in [
        (NODES, [node("Tally"), stub("Nap"), rest], "Rest"),
        ([], [stub("Nap"), rest], "Nap"),
    ]:
        write(tmp_path, job=tree(node("Sequence", *root, id="all"), KEYS))
        runner = Runner()
        runner.on_problem = problems.append
        runner.restore(saved, [load_tree(tmp_path / "job.json", nodes)])
        runner.step()
        assert (runner.agents["ann"].running[-1], runner.agents["ann"].keys["n"]) == (running, 7)
    assert ["job starts again" in one.message for one in problems] == [True]


def test_an_extension_is_saved_too_and_a_recording_goes_on_in_another_file(trees, tmp_path):
    class Clock(Extension):
        name, ticks = "clock", 0

        def after_trees(self):
            self.ticks += 1

        def save(self):
            return self.ticks

        def load(self, saved):
            self.ticks = saved

    runner = Runner()
    runner.extensions.append(clock := Clock())
    runner.add("ann", trees["job"])
    with runner.record(tmp_path / "run.skulkrec"):
        runner.step(5)
        saved = runner.save()
        runner.step(20)
        runner.restore(saved)
        runner.step(2)
    files = [read_trace(tmp_path / f"{name}.skulkrec").chunks for name in ("run", "run-2")]
    assert clock.ticks == 7 and [(one[0].first, one[-1].end) for one in files] == [(0, 25), (5, 7)]


@pytest.fixture
def reloading(trees, monkeypatch):
    monkeypatch.setattr("behaviours.embedding.reloading.POLL_SECONDS", 0)
    runner = Runner(reload=True)
    runner.problems = []
    runner.on_problem = runner.problems.append
    runner.add("ann", trees["job"])
    runner.step()
    return runner


def test_a_broken_file_is_reported_once_and_the_old_tree_runs_until_it_is_mended(reloading, tmp_path):
    ann, whole = reloading.agents["ann"], json.dumps(tree(stub("Nap"), KEYS))
    for broken in ("", whole[:40], json.dumps(tree(node("Wok"))), None):
        (tmp_path / "job.json").unlink() if broken is None else write(tmp_path, job=broken)
        reloading.step(3)
        for _ in range(9):
            reloading.step()
        assert len(reloading.problems) == 1 and "job.json" in str(reloading.problems.pop())
        assert "Nap" not in ann.running
    write(tmp_path, job=whole)
    reloading.step()
    assert ann.running == ["Nap"] and not reloading.problems


def test_a_reload_waits_for_a_subtree_and_then_follows_that_too(reloading, tmp_path):
    write(tmp_path, job=tree(node("RunSubtree", tree="later"), KEYS))
    reloading.step()
    assert "later.json is missing" in str(reloading.problems.pop())
    for name in ("Nap", "Another nap"):
        write(tmp_path, later=tree(stub(name), KEYS))
        for _ in range(5):
            reloading.step()
        assert reloading.agents["ann"].running[-1] == name and not reloading.problems


def test_a_live_edit_stands_until_its_file_changes(reloading, tmp_path):
    reloading.apply({"type": "EditAssets", "documents": {"trees/job.json": tree(stub("Nap"), KEYS)}})
    os.utime(tmp_path / "job.json", (1, 1))
    reloading.step()
    assert reloading.agents["ann"].running == ["Nap"]


def test_a_running_node_keeps_the_games_objects_through_an_edit(tmp_path):
    class Follow(Task):
        def initialise(self):
            self.steps = iter(range(99))

        def update(self):
            host_of(self).append(next(self.steps))
            return Status.RUNNING

    write(tmp_path, main=tree(node("Sequence", node("Follow", id="follow"), id="all")))
    runner, taken = Runner(), []
    runner.add("ann", load_tree(tmp_path / "main.json", [Follow]), taken)
    runner.step(2)
    edited = tree(node("Sequence", node("Follow", id="follow"), stub("Nap"), id="all"))
    runner.apply({"type": "EditAssets", "documents": {"trees/main.json": edited}})
    runner.step(2)
    assert taken == [0, 1, 2, 3]


def test_trees_of_one_name_from_two_folders_stay_apart(reloading, tmp_path):
    write(tmp_path / "other", guard=tree(node("RunSubtree", tree="job"), KEYS), job=tree(stub("Nap"), KEYS))
    bob = reloading.add("bob", load_tree(tmp_path / "other" / "guard.json"))
    write(tmp_path / "other", job=tree(stub("Long nap"), KEYS))
    with reloading.record(tmp_path / "run.skulkrec"):
        reloading.step()
    assert bob.running[-1] == "Long nap" and reloading.agents["ann"].running[-1] == "Tally"
    documents = read_trace(tmp_path / "run.skulkrec").header.documents
    assert documents["trees/guard~2.json"]["root"]["params"]["tree"] == "job~2"
    assert documents["trees/job.json"] != documents["trees/job~2.json"]


@pytest.mark.parametrize("method", ["setup", "initialise", "update", "check", "run", "terminate"])
def test_an_exception_is_logged_once_and_the_other_agents_run_on(tmp_path, caplog, method):
    def raising(answer):
        def call(self, *arguments):
            if host_of(self) == "ill":
                raise LookupError("no such sprite")
            return answer

        return call

    methods = {"update": lambda self: Status.SUCCESS, "check": lambda self: True, "run": lambda self: None}
    methods[method] = raising(methods.get(method, lambda self: None)(None))
    owner = {"check": PolledCondition, "run": Service}.get(method, Task)
    own = {Task: ("update", method), PolledCondition: ("check",), Service: ("run",)}
    nodes = [
        type(
            f"My{base.__name__}",
            (base,),
            {name: methods[name] for name in names if base is owner or name != method},
        )
        for base, names in own.items()
    ]
    write(
        tmp_path,
        main=tree(node("MyTask", on=[part("MyPolledCondition")], services=[part("MyService", interval=0.1)])),
    )
    runner, loaded = Runner(), load_tree(tmp_path / "main.json", nodes)
    ill, well = runner.add("ill", loaded, "ill"), runner.add("well", loaded)
    runner.step()
    has_failed = ill.status is Status.FAILURE
    runner.step(30)
    assert has_failed == (method not in ("run", "terminate")) and well.status is Status.SUCCESS
    ((_, level, said),) = caplog.record_tuples
    assert (
        level == logging.ERROR
        and 'agent "ill"' in said
        and f"in {method}: LookupError: no such sprite" in said
    )
    assert {event.agent for event in runner.events() if event.kind == "fault"} == {"ill"}


def test_a_node_can_still_quit_the_game(tmp_path):
    write(tmp_path, main=tree(node("Quit")))
    runner = Runner()
    runner.add(
        "ann", load_tree(tmp_path / "main.json", [type("Quit", (Task,), {"update": lambda self: sys.exit()})])
    )
    with pytest.raises(SystemExit):
        runner.step()


def test_a_point_is_any_pair_of_numbers(trees):
    keys = Runner().add("ann", trees["job"]).keys
    for pair in (
        Vector2(0, 0),
        Vector2(1, 2),
        np.array([3, 4]),
        np.float32([5, 6]),
        [np.int8(7), 8],
        range(2),
    ):
        keys["goal"] = pair
        assert keys["goal"] == tuple(pair) and {*map(type, keys["goal"])} == {float}
    keys["route"], keys["n"] = np.eye(2), np.int64(3)
    assert keys["route"] == ((1, 0), (0, 1)) and type(keys["n"]) is int
    for wrong in (
        "ab",
        b"ab",
        {0: 1, 1: 2},
        {1, 2},
        np.zeros(3),
        np.eye(2),
        np.array(1),
        (True, 1),
        Vector2(np.nan, 0),
    ):
        with pytest.raises(ValueError, match="expected a point"):
            keys["goal"] = wrong


def test_a_long_pause_is_not_caught_up_with():
    runner = Runner()
    runner.advance(600)
    runner.advance(1 / 60)
    assert runner.frame == 61
    runner.advance(10, at_most=10)
    assert runner.frame == 661
