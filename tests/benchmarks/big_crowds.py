"""A whole recorded step of 10,000 agents beside DetourCrowd only steering as many; and how a step grows.

Run: python -m tests.benchmarks.big_crowds [scale] [crowd] [town]

Times are by the clock, since a step uses two cores, so run it on a quiet machine.
"""

import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
import psutil

from runtime import World
from runtime.debugging.breakpoints import Breakpoints
from runtime.recording.recorder import DEFAULT_CAP, MEGABYTE, TIMED
from runtime.recording.warm_up import kernel_steps
from runtime.targets.run import Run
from runtime.world.garbage import set_aside_garbage
from tests.support.crowds import crowd, town

CROWDS = {"crowd": crowd, "town": town}
HEADERS = Path("/usr/include/recastnavigation")
SETTLING = 120  # Frames that are not timed, in which everyone sets out.
TURN, TURNS = 200, 6  # After so many frames the peer takes a turn, so that both meet the same noise.


def settled(world, cap=DEFAULT_CAP):
    run = Run(world, Breakpoints(), cap)
    set_aside_garbage()
    timed(run, SETTLING)
    return run


def timed(run, frames):
    marks = [perf_counter()]
    for _ in range(frames):
        run.advance()
        marks.append(perf_counter())
    return 1000 * np.diff(marks)


def built_peer(folder):
    if not (shutil.which("g++") and HEADERS.is_dir()):
        sys.exit("The peer needs g++ and DetourCrowd: apt install g++ librecast-dev")
    program, source = Path(folder, "detour_crowd"), Path(__file__).with_name("detour_crowd.cpp")
    subprocess.run(
        ["g++", "-O2", f"-I{HEADERS}", source, "-lDetourCrowd", "-lDetour", "-o", program], check=True
    )
    return program


def peers_turn(peer, frames):
    print(frames, file=peer.stdin, flush=True)
    return tuple(map(float, peer.stdout.readline().split()))


def against_peer(name, program, count=10_000):
    run = settled(World(CROWDS[name](count)))
    rows, floor = run.live.bodies.rows, (~run.live.grid.solid).sum()
    given = [count, math.sqrt(floor), np.median(rows["radius"]), np.median(rows["speed"])]
    ours, theirs, moving, processor = [], [], [], 0.0
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([program, *map(str, given)], **pipes) as peer:
        peers_turn(peer, 30)
        for _ in range(TURNS):
            start = process_time()
            ours += list(timed(run, TURN))
            processor += process_time() - start
            moving.append((np.hypot(rows["vx"], rows["vy"]) > 0.2).mean())
            theirs.append(peers_turn(peer, 25))
    (steering, their_moving), mean, p99 = np.mean(theirs, axis=0), np.mean(ours), np.percentile(ours, 99)
    print(f"{name}: {count:,} agents, {floor / count:.0f} m² each, at least {min(moving):.0%} moving")
    print(f"  DetourCrowd {steering:.1f} ms, with {their_moving:.0%} moving")
    print(f"  Skulk {mean:.1f} ms: {steering / mean:.1f} times as fast (target: 3)")
    print(f"  p99 {p99:.1f} ms, {p99 / mean:.1f} times the mean (target: 2.5); worst {max(ours):.0f} ms")
    print(f"  {1000 * processor / len(ours):.1f} ms of CPU, on both cores")
    shares = run.recording.times(run.recording.first, run.recording.end).sum(axis=0)
    named = zip(TIMED, shares / shares.sum(), strict=True)
    print(" ", ", ".join(f"{own} {share:.0%}" for own, share in named if share > 0.005))


def one_size(name, count):
    """Prints the mean step, the seconds to build the world, and the megabytes that it adds to the process."""
    before, start = psutil.Process().memory_info().rss, perf_counter()
    world = World(CROWDS[name](count))
    building, size = perf_counter() - start, (psutil.Process().memory_info().rss - before) / MEGABYTE
    # The cap is as much for each agent, so that every size keeps as many seconds.
    run = settled(world, DEFAULT_CAP * count // 10_000)
    print(timed(run, 180).mean(), building, size)


def scale(name):
    command = [sys.executable, "-m", "tests.benchmarks.big_crowds", "--size", name]
    for counts in ((1000, 10_000), (5000, 50_000)):
        (low, _, _), (high, building, size) = (
            map(float, subprocess.check_output([*command, str(count)]).split()) for count in counts
        )
        print(f"{name}, from {counts[0]:,} to {counts[1]:,} agents")
        print(f"  a step takes {low:.2f} and {high:.1f} ms: {high / low:.1f} times (target: 11)")
        print(f"  the larger takes {building:.1f} s to build, and {size:.0f} MB")


def main(wanted):
    for _, warm_up in kernel_steps():
        warm_up()
    if wanted[:1] == ["--size"]:
        return one_size(wanted[1], int(wanted[2]))
    names = [name for name in CROWDS if name in wanted] or CROWDS
    if "scale" in wanted:
        for name in names:
            scale(name)
    else:
        with tempfile.TemporaryDirectory() as folder:
            for name in names:
                against_peer(name, built_peer(folder))
    return None


if __name__ == "__main__":
    main(sys.argv[1:])
