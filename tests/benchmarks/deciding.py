"""Deciding for 1,000 agents, beside stock py_trees ticking the same logic on every frame.

Run: python -m tests.benchmarks.deciding
"""

import gc
import random
import statistics
import time

import py_trees
from py_trees.common import Status

from behaviours.engine.engine import Engine
from tests.support.trees import compiled, node, tree, when

GUARDS = ["hurt", "target", "noise", "hungry"]
# The seconds of each task: four guarded sequences and the default one.
BRANCHES = [[0.0, 1.0], [0.25, 0.0, 1.5], [0.5, 1.25, 0.0], [0.75, 1.0], [0.0, 1.5, 0.5]]


def flips(agents, frames, seed=1):
    """By frame: for each agent, one guard's key turns over every 2 to 8 s."""
    rng = random.Random(seed)
    by_frame = [[] for _ in range(frames)]
    for agent in range(agents):
        frame = rng.randrange(300)
        while frame < frames:
            by_frame[frame].append((agent, rng.choice(GUARDS)))
            frame += rng.randint(120, 480)
    return by_frame


def document():
    branches = [
        node("Sequence", *(node("Wait", seconds=s) for s in tasks), on=[when(guard, "both")] if guard else [])
        for guard, tasks in zip([*GUARDS, None], BRANCHES, strict=True)
    ]
    return tree(node("Selector", *branches), {guard: {"type": "bool"} for guard in GUARDS})


class Ours:
    def __init__(self, agents, every_frame=False):
        plan = compiled(document())
        self.engine = Engine(every_frame=every_frame)
        self.minds = [self.engine.add(f"agent {index}", plan) for index in range(agents)]

    def frame(self, flipped):
        for agent, guard in flipped:
            mind = self.minds[agent]
            self.engine.log.turn_to(mind.id)
            key = mind.keys[guard]
            key.set(not key.value)
        self.engine.step()

    def doing(self):
        running = [[mind.plan.parts[n.plan.address].place for n in mind.running()] for mind in self.minds]
        return [(places[-1][2], places[-1][4]) if places else None for places in running]


class Timed(py_trees.behaviour.Behaviour):
    def __init__(self, place, seconds, clock):
        super().__init__("wait")
        self.place, self.frames, self.clock = place, round(seconds * 60), clock

    def initialise(self):
        self.until = self.clock.now + self.frames

    def update(self):
        return Status.SUCCESS if self.clock.now >= self.until else Status.RUNNING


class Stock:
    """Keys are a plain dict, which is kinder to py_trees than its own blackboard."""

    def __init__(self, agents):
        self.now = 0
        self.keys = [dict.fromkeys(GUARDS, False) for _ in range(agents)]
        self.roots = [self.build(keys) for keys in self.keys]

    def build(self, keys):
        branches = []
        for index, (guard, tasks) in enumerate(zip([*GUARDS, None], BRANCHES, strict=True)):
            waits = [Timed((index, step), seconds, self) for step, seconds in enumerate(tasks)]
            branch = py_trees.composites.Sequence("branch", memory=True, children=waits)
            if guard:
                branch = py_trees.decorators.EternalGuard(guard, branch, condition=self.test(keys, guard))
            branches.append(branch)
        return py_trees.composites.Selector("root", memory=False, children=branches)

    @staticmethod
    def test(keys, guard):
        return lambda: keys[guard]

    def frame(self, flipped):
        for agent, guard in flipped:
            self.keys[agent][guard] = not self.keys[agent][guard]
        for root in self.roots:
            root.tick_once()
        self.now += 1

    def doing(self):
        return [root.tip().place if root.status is Status.RUNNING else None for root in self.roots]


def measure(agents=1000, warm_up=300, frames=1200, batch=300):
    """Mean ms a frame. The runners take turns, five game seconds each, to share any noise."""
    runners = {"stock": Stock(agents), "woken": Ours(agents), "every frame": Ours(agents, every_frame=True)}
    schedule = flips(agents, warm_up + frames)
    times = {name: [] for name in runners}
    gc.collect()
    gc.freeze()
    for first in range(0, len(schedule), batch):
        for name, runner in runners.items():
            for flipped in schedule[first : first + batch]:
                start = time.perf_counter()
                runner.frame(flipped)
                times[name].append(time.perf_counter() - start)
        assert runners["stock"].doing() == runners["woken"].doing() == runners["every frame"].doing()
    gc.unfreeze()
    return {name: 1000 * statistics.fmean(taken[warm_up:]) for name, taken in times.items()}


if __name__ == "__main__":
    means = measure()
    for name, mean in means.items():
        print(f"{name:12} {mean:8.3f} ms a frame   1/{means['stock'] / mean:.0f} of stock")
