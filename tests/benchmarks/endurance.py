"""An hour of recorded game time in each example, and the process's memory on the way.

Run: python -m tests.benchmarks.endurance [EXAMPLE]
"""

import subprocess
import sys

import psutil

from levels.examples import example_names
from runtime import World, open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.features.rpg.systems import Rpg
from runtime.targets.run import Run
from runtime.world.garbage import set_aside_garbage
from tests.support.delver import delve

MINUTE, MB = 3600, 1 << 20
MARKS = (15, 30, 45, 60)


def world_of(name):
    """A match goes on for the whole hour, and a scripted player fights in the dungeon's caves."""
    project = open_project(name)
    if name == "arena":
        file = project.library.file("levels", project.level_name())
        level = project.documents[file]
        project = project.edited({file: level | {"match": level["match"] | {"rounds": 99}}})
    return World(project, "caves" if name == "dungeon" else None)


def endure(name):
    """The cap is one that the run reaches in its first quarter."""
    cap = 300 if name == "crowd" else 4
    run, used = Run(world_of(name), Breakpoints(), cap * MB), []
    world = run.live
    set_aside_garbage()
    for frame in range(1, 60 * MINUTE + 1):
        run.advance()
        is_delving = Rpg.find(world) and Rpg.of(world).hero and not world.outcome and frame % 10 == 0
        for command in delve(world) if is_delving else ():
            run.send(command)
        if frame / MINUTE in MARKS:
            used.append(f"{psutil.Process().memory_info().rss / MB:.0f}")
    held = (run.recording.end - run.recording.first) / MINUTE
    print(f"| `{name}` | {cap} | {held:.1f} | {' | '.join(used)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        endure(sys.argv[1])
    else:
        print(
            f"| Example | Cap, MB | Minutes held | MB after {' | '.join(map(str, MARKS))} minutes |",
            flush=True,
        )
        for example in example_names():
            subprocess.run([sys.executable, "-m", "tests.benchmarks.endurance", example], check=True)
