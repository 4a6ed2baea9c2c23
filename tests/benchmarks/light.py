"""What lamps and torches add to a step and to a paint, on a small and a large map."""

import os
import random
from statistics import median
from time import process_time

from runtime import World
from runtime.view.camera import Camera
from runtime.view.scene import Scene
from tests.support.light import dark_house
from tests.support.sheets import drawn
from tests.support.things import thing
from tests.support.worlds import errand, room

WALKERS = 100


def world_with(side, lamps, torches, lighting):
    rng, tiles = random.Random(0), [list(row) for row in room(side, side)]
    for y in range(4, side - 1, 4):
        tiles[y][4:-1:4] = "#" * len(tiles[y][4:-1:4])

    def spot():
        return [4 * rng.randrange(side // 4 - 1) + rng.uniform(1.5, 3.5) for _ in "xy"]

    things = [thing("lamp", spot(), id=f"lamp{index}") for index in range(lamps)]
    agents = [
        {"at": spot(), "keys": {"goal": spot()}, "speed": 1, "carried_light": {} if index < torches else None}
        for index in range(WALKERS)
    ]
    return World(
        dark_house(agents, things, tiles=list(map("".join, tiles)), root=errand(), lighting=lighting)
    )


def times(side, *case):
    """The median milliseconds of a step, and of a paint at 40 pixels a metre round the first walker."""
    world, scene, steps, paints = world_with(side, *case), Scene(), [], []
    world.step(120)
    x, y = world.agents["a0"].at
    camera = Camera(x=x, y=y, scale=40, width=1366, height=768)
    for _ in range(25):
        start = process_time()
        world.step(4)
        stepped = process_time()
        drawn(world, camera, scene)
        steps.append((stepped - start) / 4)
        paints.append(process_time() - stepped)
    return f"{median(steps) * 1000:.2f} | {median(paints) * 1000:.1f}"


def main():
    from PySide6.QtGui import QGuiApplication

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QGuiApplication([])
    print("| Lights | 64 × 64: step | paint | 512 × 512: step | paint |\n" + "| --- " * 5 + "|")
    cases = {"No lighting": (0, 0, None), "None": (0, 0, {})}
    cases |= {f"{count} lamps": (count, 0, {}) for count in (10, 100)}
    cases |= {f"{count} torches": (0, count, {}) for count in (10, 100)}
    for name, case in cases.items():
        print(f"| {name} | {times(64, *case)} | {times(512, *case)} |")


if __name__ == "__main__":
    main()
