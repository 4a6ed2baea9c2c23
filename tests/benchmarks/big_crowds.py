"""A whole recorded step of 10,000 agents beside DetourCrowd only steering as many; and how a step grows.

Run: python -m tests.benchmarks.big_crowds [scale | memory] [crowd] [town]

A step uses two cores, so the targets are by the clock, which needs a quiet machine. On a busy one, the time
on a quiet one lies between the CPU time of the main thread and that of both.
"""

import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time, thread_time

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
CLOCKS = {"by the clock": perf_counter, "CPU, main thread": thread_time, "CPU, both threads": process_time}
HEADERS = Path("/usr/include/recastnavigation")
SETTLING = 120  # Frames that are not timed, in which everyone sets out.
TURN, TURNS = 200, 6  # After so many frames the peer takes a turn, so that both meet the same noise.
SCALE_FRAMES = 420  # About as many as lie between two saved states.


def settled(world, cap=DEFAULT_CAP):
    run = Run(world, Breakpoints(), cap)
    set_aside_garbage()
    timed(run, SETTLING)
    return run


def timed(run, frames):
    """Milliseconds, with a row for each frame and a column for each of `CLOCKS`."""
    marks = [[clock() for clock in CLOCKS.values()]]
    for _ in range(frames):
        run.advance()
        marks.append([clock() for clock in CLOCKS.values()])
    return 1000 * np.diff(marks, axis=0)


def share_moving(world):
    return (np.hypot(world.bodies.rows["vx"], world.bodies.rows["vy"]) > 0.2).mean()


def built_peer(folder):
    if not (shutil.which("g++") and HEADERS.is_dir()):
        sys.exit("The peer needs g++ and DetourCrowd: apt install g++ librecast-dev")
    program, source = Path(folder, "detour_crowd"), Path(__file__).with_name("detour_crowd.cpp")
    libraries = ["-lDetourCrowd", "-lDetour"]
    subprocess.run(["g++", "-O2", f"-I{HEADERS}", source, *libraries, "-o", program], check=True)
    return program


def peers_turn(peer, frames, is_cheapest=True):
    print(frames, int(is_cheapest), file=peer.stdin, flush=True)
    return tuple(map(float, peer.stdout.readline().split()))


def against_peer(name, program, count=10_000):
    run = settled(world := World(CROWDS[name](count)))
    floor = (~world.grid.solid).sum()
    given = [count, math.sqrt(floor), *(np.median(world.bodies.rows[own]) for own in ("radius", "speed"))]
    ours, theirs, moving = [], [], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([program, *map(str, given)], **pipes) as peer:
        peers_turn(peer, 30)
        for _ in range(TURNS):
            ours += list(timed(run, TURN))
            moving.append(share_moving(world))
            theirs.append(peers_turn(peer, 20))
        _, as_it_comes, _ = peers_turn(peer, 20, is_cheapest=False)
    clock, processor, their_moving = np.mean(theirs, axis=0)
    print(f"{name}: {count:,} agents, {floor / count:.0f} m² each")
    print(f"  moving: at least {min(moving):.0%} of Skulk's, and {their_moving:.0%} of DetourCrowd's")
    print("  targets: 3 times as fast, and p99 at most 2.5 times the mean")
    for title, own, other in zip(CLOCKS, np.transpose(ours), (clock, processor, processor), strict=True):
        mean, p99 = own.mean(), np.percentile(own, 99)
        print(
            f"  {title}: {mean:.1f} ms against {other:.1f}, {other / mean:.1f} times as fast;"
            f" p99 {p99 / mean:.1f} times the mean, worst {own.max() / mean:.1f}"
        )
    print(f"  DetourCrowd with its default avoidance: {as_it_comes:.1f} ms of CPU")
    shares = run.recording.times(run.recording.first, run.recording.end).sum(axis=0)
    named = zip(TIMED, shares / shares.sum(), strict=True)
    print(" ", ", ".join(f"{own} {share:.0%}" for own, share in named if share > 0.005))


def one_size(name, count):
    """Prints the share moving, and the step."""
    world = World(CROWDS[name](count))
    # The cap is as much for each agent, so that every size keeps as many seconds.
    step = timed(settled(world, DEFAULT_CAP * count // 10_000), SCALE_FRAMES).mean(axis=0)
    print(share_moving(world), *step)


def scale(name):
    command = [sys.executable, "-m", "tests.benchmarks.big_crowds", "--size", name]
    for few, many in ((1000, 10_000), (5000, 50_000)):
        small, (moving, *large) = (
            list(map(float, subprocess.check_output([*command, str(count)]).split())) for count in (few, many)
        )
        print(f"{name}, from {few:,} to {many:,} agents (target: 11 times)")
        for title, low, high in zip(CLOCKS, small[1:], large, strict=True):
            print(f"  {title}: {low:.2f} to {high:.1f} ms, {high / low:.1f} times")
        print(f"  {moving:.0%} of the larger are moving")


def megabytes():
    return psutil.Process().memory_info().rss / MEGABYTE


def memory(name, count=50_000):
    before, start = megabytes(), process_time()
    world = World(CROWDS[name](count))
    print(f"{name}: {count:,} agents take {process_time() - start:.1f} s of CPU to build")
    print(f"  they add {megabytes() - before:.0f} MB to the {before:.0f} of the process (target: 600)")
    set_aside_garbage()
    world.step(SETTLING)
    print(f"  after {SETTLING} unrecorded frames, with their events: {megabytes() - before:.0f} MB")


def main(wanted):
    for _, warm_up in kernel_steps():
        warm_up()
    names = [name for name in CROWDS if name in wanted] or CROWDS
    if wanted[:1] == ["--size"]:
        one_size(wanted[1], int(wanted[2]))
    elif "memory" in wanted:
        memory(next(iter(names)))  # Only one, since a process keeps much of the memory that it has had.
    elif "scale" in wanted:
        for name in names:
            scale(name)
    else:
        with tempfile.TemporaryDirectory() as folder:
            program = built_peer(folder)
            for name in names:
                against_peer(name, program)


if __name__ == "__main__":
    main(sys.argv[1:])
