"""What recording costs, and how quick a seek is: 200 agents for 10 minutes. The peer is the same run, unrecorded."""

import random
import tempfile
import tracemalloc
from pathlib import Path
from time import perf_counter

import numpy as np

from behaviours.engine.mind import Mind
from runtime import World
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.recording.files import save_recording
from runtime.recording.warm_up import kernel_steps
from runtime.targets.run import Run
from runtime.world.garbage import set_aside_garbage
from tests.support.crowds import yards

FRAMES, TURN, SEEKS = 36_000, 300, 200
MB = 1 << 20


def timed(call, *arguments):
    start = perf_counter()
    call(*arguments)
    return 1000 * (perf_counter() - start)


def show(run, frame, agent):
    """What the window reads for a frame: the bodies, 40 agents' labels and paths, and one's tree and keys."""
    run.seek_frame(frame)
    for one in list(run.snapshot.agents.values())[:40]:
        _ = one.branch, one.path
    snapshot = run.tree_snapshot(agent)
    _ = snapshot.keys, [snapshot.status_of(part) for part in snapshot.plan.parts.values()]


def measure(project):
    plain, run = World(project), Run(World(project), Breakpoints())
    set_aside_garbage()
    steps = {plain.step: [], run.advance: []}
    for _ in range(FRAMES // TURN):  # In turns, so that both meet the same noise.
        for step, taken in steps.items():
            taken += [timed(step) for _ in range(TURN)]
    assert plain.state_hash() == run.live.state_hash()
    without, recorded = map(np.array, steps.values())
    print(f"{len(plain.agents)} agents, {FRAMES:,} frames, {plain.log.end / FRAMES:.0f} log entries a frame")
    print(f"step: {without.mean():.3f} ms plain, {recorded.mean():.3f} ms recorded", end=", ")
    print(
        f"{recorded.mean() / without.mean() - 1:+.1%}; worst {without.max():.1f} and {recorded.max():.1f} ms"
    )

    del plain, steps  # Its log of a million entries would slow the collector.
    build, Mind.build = Mind.build, None  # A seek that built a node would now fail.
    rng = random.Random(0)
    seeks = [timed(show, run, rng.randrange(FRAMES), f"north{rng.randrange(50)}") for _ in range(SEEKS)]
    Mind.build = build
    print(f"seek: median {np.median(seeks):.1f} ms, worst {max(seeks):.1f} ms of {SEEKS}")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run")
        saving = timed(save_recording, path, run.recording, "")
        tracemalloc.start()
        viewed = Run(read_recording(path), Breakpoints())
        for frame in range(0, FRAMES, 3001):
            show(viewed, frame, "north0")
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        print(
            f"memory: {run.size / MB:.0f} MB as the cap counts it, {held / MB:.0f} MB traced with the caches"
        )
        print(f"file: {path.stat().st_size / MB:.0f} MB, saved in {saving / 1000:.1f} s")
    print(f"resume, at worst: {timed(run.resume, FRAMES - 1):.0f} ms")


if __name__ == "__main__":
    for _, warm_up in kernel_steps():
        warm_up()
    for title, prowling in (("Patrolling", False), ("Chasing", True)):
        print(f"{title}:")
        measure(yards(50, prowling))
