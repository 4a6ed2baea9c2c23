"""At a first start, a small game runs its kernels as Python. It must be the very same run."""

import json
import math
import os

import numpy as np
import pytest

from runtime.kernels.compiling import kernel
from runtime.recording.recorder import Recorder
from runtime.recording.warm_up import kernel_steps
from tests.support import pinned
from tests.support.kernels import compared_with_python, compiling_elsewhere, first_calls, same_as_python

SMALL = sorted(set(pinned.TURNS) - {"crowd"})


@pytest.mark.parametrize("example", SMALL if "SKULK_SEEDS" in os.environ else ["duel", "practice"])
def test_a_run_with_nothing_compiled_is_the_pinned_one(example, monkeypatch):
    with first_calls(monkeypatch) as compiled, compiling_elsewhere():
        assert pinned.hashes(example) == json.loads(pinned.FILE.read_text())[example]
    assert not compiled


@pytest.mark.parametrize("example", ["arena", "courtyard", "manor", "relics"])
def test_each_kernel_of_a_run_gives_the_same_bits_as_python(example):
    world, player = pinned.start(example)
    recorder = Recorder(world)
    with compared_with_python(every=29) as compared:
        for turn in range(8):
            pinned.provoke(world, player, turn)
            for _ in range(30):
                recorder.step()
    assert compared["move_all"] > 8 and len(compared) > 8


def test_every_kernel_that_is_warmed_up_can_run_as_python():
    steps = kernel_steps()
    with compared_with_python() as compared:
        for _, step in steps:
            step()
    assert {"stamp_all", "outline_seen", "sweep", "flood", "cast_light", "would_see"} <= set(compared)


@kernel
def awkward(wholes, singles, flags, x: float, y: float):
    share = x
    share /= y
    return (
        (share, x % y, x // y, math.sqrt(x), x**2, singles[0] * x, float(np.float32(x))),
        (wholes[0] * wholes[0], int(np.int32(wholes[0] * 3)), wholes[0] // int(y), wholes[0] % int(y)),
        (flags[0] + flags[0], ~flags[0]),
    )


@pytest.mark.parametrize("x, y", [(1.0, 0.0), (-1.0, -0.0), (0.0, 0.0), (-7.3, 2.1), (3.8546, -3.0)])
def test_where_python_and_numpy_would_differ_from_numba_they_are_made_not_to(x, y):
    same_as_python(awkward, np.array([2**30], np.int32), np.array([0.1], np.float32), np.array([True]), x, y)
