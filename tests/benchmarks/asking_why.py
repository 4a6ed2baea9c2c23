"""What Why costs while a crowd plays, before and after live edits; and at first, in a long recording.

Run: python -m tests.benchmarks.asking_why [AGENTS]

The figures are the thread's CPU time. The panel waits 20 times as long as its last answer took.
"""

import sys
import tracemalloc
from time import thread_time

import numpy as np

from runtime import World
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.event_index import EventIndex
from runtime.debugging.why.explaining import explain
from runtime.recording.warm_up import kernel_steps
from runtime.targets.run import Run
from runtime.world.commands import EditAssets
from runtime.world.garbage import set_aside_garbage
from tests.support.crowds import crowd
from tests.support.worlds import node, world_of

PAUSE, ROUNDS, WATCHED = 15, 6, 3  # Frames between questions; how many of those; and about how many agents.


def asked(index, agent, moment):
    start = thread_time()
    explain(index, agent, moment)
    return 1000 * (thread_time() - start)


def following(run, title, agents):
    times = []
    for agent in agents:
        for _ in range(ROUNDS):
            for _ in range(PAUSE):
                run.advance()
            times.append(asked(run.event_index, agent, run.moment))
    print(
        f"  {title}: first {times[0]:.0f} ms, then median {np.median(times[1:]):.1f}, worst {max(times[1:]):.0f}"
    )


def in_a_crowd(count):
    run = Run(World(crowd(count)), Breakpoints())
    set_aside_garbage()
    for _ in range(90):
        run.advance()
    chasing = [own for own, one in run.live.agents.items() if one.keys.get("target")]
    agents, documents = chasing[:: len(chasing) // WATCHED][:WATCHED], run.live.project.documents
    print(f"{count:,} agents:")
    following(run, "in play", agents)
    tree, archetype = (f"{kind}/sentry.json" for kind in ("trees", "archetypes"))
    renamed = documents[tree] | {"root": documents[tree]["root"] | {"name": "Edited"}}
    for title, edit in (
        ("tree", {tree: renamed}),
        ("archetype", {archetype: documents[archetype] | {"speed": 2}}),
    ):
        run.send(EditAssets(edit))
        following(run, f"after an edit of their {title}", agents[:2])


def in_a_long_run(frames=18_000):
    tasks = [node("Wait", seconds=0) for _ in range(12)]
    root = {"type": "Sequence", "children": [*tasks, node("Wait", seconds=0.01)]}
    run = Run(world_of({"id": "a", "at": [3.5, 3.5]}, root=root), Breakpoints())
    for _ in range(frames):
        run.advance()
    asked(run.event_index, "a", run.moment)  # It imports the features' explainers.
    set_aside_garbage()
    took = asked(EventIndex(run.recording, run.live), "a", run.moment)
    tracemalloc.start()
    asked(index := EventIndex(run.recording, run.live), "a", run.moment)
    held = tracemalloc.get_traced_memory()[0] / (1 << 20)
    print(
        f"One agent with {index.recording.latest.event:,} log entries: first {took:.0f} ms, and {held:.1f} MB"
    )


if __name__ == "__main__":
    for _, warm_up in kernel_steps():
        warm_up()
    in_a_long_run()
    in_a_crowd(int(sys.argv[1]) if sys.argv[1:] else 10_000)
