"""A whole recorded step of the crowd example, beside stock py_trees only ticking as many such trees.

Run: python -m tests.benchmarks.crowd [speed] [locked]
"""

import random
import sys
from time import thread_time

import numpy as np
import py_trees
from py_trees.composites import Selector, Sequence

from runtime import World
from runtime.debugging.breakpoints import Breakpoints
from runtime.recording.recorder import TIMED
from runtime.recording.warm_up import kernel_steps
from runtime.targets.run import Run
from runtime.world.garbage import set_aside_garbage
from tests.benchmarks.deciding import Stock, Timed
from tests.support.crowds import crowd

TURN = 600  # Frames. The peer then takes a turn, so that both meet the same noise.


class StockSentries(Stock):
    """The starter's tree with timers for its tasks, and with no world. Its keys are copied from ours."""

    def build(self, keys):
        def tasks(*seconds):
            return [Timed(None, own * random.uniform(0.5, 1.5), self) for own in seconds]

        def guarded(key, child):
            keys[key] = False
            return py_trees.decorators.EternalGuard(key, child, condition=self.test(keys, key))

        chase, search = guarded("target", *tasks(3)), guarded("last_seen", Sequence("", True, tasks(2, 2, 0)))
        return Selector("", False, [chase, search, Sequence("", True, tasks(0, 5, 0.75))])

    def follow(self, world):
        for keys, agent in zip(self.keys, world.agents.values(), strict=True):
            keys.update((label, value is not None) for label, value in agent.keys.items())


def timed(call, *arguments):
    start = thread_time()
    call(*arguments)
    return 1000 * (thread_time() - start)


def speed(title, project, frames=7200):
    run = Run(World(project), Breakpoints())
    world, stock = run.live, StockSentries(len(run.live.agents))
    set_aside_garbage()
    ours, theirs, moving = [], [], []
    for _ in range(frames // TURN):
        for _ in range(TURN):
            ours.append(timed(run.advance))
            moving.append((np.hypot(world.bodies.rows["vx"], world.bodies.rows["vy"]) > 0.2).mean())
        stock.follow(world)
        theirs += [timed(stock.frame, ()) for _ in range(12)][2:]
    ours, shares = np.array(ours), run.recording.times(0, frames).sum(axis=0)
    mean, p99, worst = ours.mean(), np.percentile(ours, 99), ours[60:].max()
    print(
        f"{title}: {len(world.agents):,} agents, {(~world.grid.solid).sum():,} floor tiles, {frames:,} frames"
    )
    print(f"  step {mean:.2f} ms, stock {np.mean(theirs):.1f} ms: 1/{np.mean(theirs) / mean:.1f}")
    print(f"  p99 {p99:.1f} ms ({p99 / mean:.1f} times), worst {worst:.1f} ms ({worst / mean:.1f} times)")
    print(f"  at least {min(moving[60:]):.0%} moving; {world.log.end / frames:.0f} log entries a frame")
    print(
        " ",
        ", ".join(f"{name} {own / shares.sum():.0%}" for name, own in zip(TIMED, shares, strict=True) if own),
    )
    return ours


if __name__ == "__main__":
    for _, warm_up in kernel_steps():
        warm_up()
    wanted = sys.argv[1:] or ["speed", "locked"]
    if "speed" in wanted:
        speed("The example", crowd(2000))
    if "locked" in wanted:
        speed("Both teams of plain sentries", crowd(2000, locked=True))
