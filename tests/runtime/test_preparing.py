import importlib
import os
import re
import subprocess
import sys

import pytest

from runtime import World, open_project
from runtime.kernels.preparing import Preparation
from runtime.recording.preparing import steps_awaited, steps_needed
from runtime.recording.recorder import Recorder
from runtime.recording.warm_up import kernel_steps
from tests.support import pinned
from tests.support.kernels import called_from_python, compiling_elsewhere, first_calls

SUMS = """
import os
import re
from runtime.kernels.compiling import inner

@inner
def double(number):
    return 2 * number

@inner
def halve(number):
    return number / 2

def halve_or_die():
    if os.getpid() != {pid}:
        os._exit(1)
    halve(4)

def steps():
    return [("halving", halve_or_die), ("doubling", lambda: double(4))]
"""


def test_a_worker_compiles_the_urgent_step_first_and_one_that_dies_is_made_up_for(tmp_path, monkeypatch):
    (tmp_path / "sums.py").write_text(SUMS.replace("{pid}", str(os.getpid())))
    (tmp_path / "project").mkdir()
    (tmp_path / "project/numba.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setattr(sys, "path", [str(tmp_path), *(one for one in sys.path if one not in ("", "."))])
    monkeypatch.setattr("runtime.kernels.preparing.cores", lambda: 2)
    sums = importlib.import_module("sums")
    work = Preparation(sums.steps)
    work.urgent = ["doubling"]
    work.start(work.words)
    assert work.awaited() == ["doubling"] and work.wait(300)
    work.urgent = work.words
    assert work.wait(300) and not work.left
    assert [len(one.dispatcher.stats.cache_hits) for one in (sums.double, sums.halve)] == [1, 0]
    assert not (tmp_path / "project/ran").exists()

    monkeypatch.setattr(subprocess, "Popen", None)
    again = Preparation(importlib.reload(sums).steps)
    again.start(again.words)
    assert not again.left and sums.halve(3) == 1.5
    del sys.modules["sums"]


@pytest.mark.parametrize("example", ["blank", "duel", "manor"])
def test_a_level_is_laid_out_with_nothing_compiled_and_then_runs_the_same(example, monkeypatch):
    def run(recorder):
        for _ in range(40):
            recorder.step()
        return recorder.world.state_hash(), list(recorder.world.log.since(0))

    project = open_project(example)
    with first_calls(monkeypatch) as called, compiling_elsewhere():
        early = Recorder(World(project))
    assert not called
    assert run(early) == run(Recorder(World(project)))


@pytest.mark.parametrize("example", sorted(set(pinned.TURNS) - {"crowd"}))
def test_the_steps_that_a_project_needs_have_every_kernel_that_it_calls(example, monkeypatch):
    steps, needed = dict(kernel_steps()), steps_needed(open_project(example))
    with first_calls(monkeypatch) as prepared:
        for word in needed:
            steps[word]()
    with first_calls(monkeypatch) as called:
        world, player = pinned.start(example)
        for turn in range(12):
            pinned.provoke(world, player, turn)
            world.step(20)
    assert "move_all" in called and called <= prepared


def test_a_project_does_not_wait_for_features_that_it_lacks():
    unused = steps_needed(open_project("manor")) - steps_needed(open_project("practice"))
    assert unused == {"light", "queries", "searching", "shots"}


@pytest.mark.parametrize(
    "example, awaited", [("courtyard", set()), ("arena", {"path search"}), ("manor", {"light"})]
)
def test_a_small_game_waits_only_for_what_is_too_slow_as_python(example, awaited):
    assert steps_awaited(World(open_project(example))) == awaited


def test_a_large_game_waits_for_all_that_it_needs():
    world = World(open_project("dungeon"), "caves")
    assert steps_awaited(world) == steps_needed(world.project)


def test_a_short_run_prints_its_result_before_it_is_compiled_and_claims_no_speed(skulk, monkeypatch):
    compiled, said = skulk("run", "practice", "--seconds", 2)[1], []

    def finish(seconds):
        said.append(sys.stdout.getvalue())
        work.left = ()

    with first_calls(monkeypatch) as called, compiling_elsewhere() as work:
        monkeypatch.setattr(work, "wait", finish)
        status, out, _ = skulk("run", "practice", "--seconds", 2)
        assert status == 0 and said == [out] and not called
        assert out == re.sub(r"[\d.]+ ms a step", "not yet compiled", compiled) != compiled
        work.left = tuple(work.words)
        assert skulk("run", "practice", "--seconds", 2, "--json")[0] == 0
        assert "step_ms" not in said[1] and "move_all" in called


def test_every_kernel_that_python_can_call_is_in_a_step(monkeypatch):
    """A game would stand still for seconds at the first call of any other, in a standalone folder too."""
    of_tools = ("runtime.features.sneak.", "runtime.features.senses.heat_map")  # No game calls these.
    wanted = {one.__name__ for one in called_from_python() if not one.__module__.startswith(of_tools)}
    with first_calls(monkeypatch) as prepared:
        for _, step in kernel_steps():
            step()
    assert {"walls_round", "move_all"} <= wanted and sorted(wanted - prepared) == []
