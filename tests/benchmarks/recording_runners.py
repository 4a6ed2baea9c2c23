"""What recording to a file adds to a runner's step, for 1,000 agents.

Run: python -m tests.benchmarks.recording_runners
"""

import gc
import json
import math
import statistics
import tempfile
import time
from pathlib import Path

from py_trees.common import Status

from behaviours import Runner, Task, host_of, load_tree
from tests.benchmarks.deciding import document, flips
from tests.support.trees import node, tree

AGENTS, WARM_UP, FRAMES, TURN = 1000, 300, 3900, 30


class Roam(Task):
    """A game's own task, which runs in every frame."""

    def initialise(self):
        self.goal = 20 * self.dice.random(), 20 * self.dice.random()

    def update(self):
        at = host_of(self)
        if (gap := math.dist(at, self.goal)) < 0.1:
            return Status.SUCCESS
        at[0], at[1] = (
            at[0] + 0.05 * (self.goal[0] - at[0]) / gap,
            at[1] + 0.05 * (self.goal[1] - at[1]) / gap,
        )
        return Status.RUNNING


def measure(folder, made, is_roaming):
    """The two take turns, half a second of play each, to share any noise. Zipping is on another thread."""
    (path := Path(folder, "guard.json")).write_text(json.dumps(made))
    runners, loaded, times = (Runner(), Runner()), load_tree(path, [Roam]), ([], [])
    places = [{f"agent {index}": [0.0, 0.0] for index in range(AGENTS)} for _ in runners]
    agents = [
        [runner.add(own, loaded, at) for own, at in some.items()]
        for runner, some in zip(runners, places, strict=True)
    ]
    schedule = flips(0 if is_roaming else AGENTS, WARM_UP + FRAMES)
    with runners[1].record(file := Path(folder, "run.skulkrec")):
        gc.collect()
        gc.freeze()
        for first in range(0, len(schedule), TURN):
            for side, runner in enumerate(runners):
                for flipped in schedule[first : first + TURN]:
                    for index, guard in flipped:
                        agents[side][index].keys[guard] = not agents[side][index].keys[guard]
                    for own, at in places[side].items() if is_roaming else ():
                        runner.view.body(own, at)
                    start = time.thread_time()
                    runner.step()
                    times[side].append(time.thread_time() - start)
    plain, recorded = (1000 * statistics.fmean(some[WARM_UP:]) for some in times)
    rate = file.stat().st_size / len(schedule) * 3600 / 1e6
    return f"{plain:.2f} ms, and {recorded:.2f} recorded: {recorded / plain - 1:+.0%}; {rate:.0f} MB a minute"


if __name__ == "__main__":
    roaming = tree(node("Sequence", node("Roam"), node("Wait", seconds=0.5)), {})
    for title, made in (
        ("The deciding benchmark's", document()),
        ("A Python task, and moving bodies", roaming),
    ):
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{title}: {measure(scratch, made, made is roaming)}")
