"""The cost of the `practice` guard in a game's own bodies, as the crowd grows at the same density.

Run: python -m tests.benchmarks.own_game
"""

import gc
import math
import time

from behaviours import GameRunner, load_project
from examples.night_watch.__main__ import PRACTICE

APART, FRAMES = 6, 300


class Field:
    """A game whose own methods cost next to nothing."""

    def __init__(self):
        self.at, self.angles = {}, {}
        self.position, self.facing = self.at.__getitem__, self.angles.__getitem__
        self.walk, self.turn = self.at.__setitem__, self.angles.__setitem__

    def line_is_clear(self, start, end):
        return True

    def find_path(self, id, start, goal):
        return [goal]

    def nearest_floor(self, id, point):
        return point


def guards(count):
    """Each guard has a patrol, each ten are a team, and each ten have an intruder who circles among them.

    Returns the runner, and what the game does before each frame.
    """
    game, side = Field(), math.isqrt(count)
    runner = GameRunner(load_project(PRACTICE, game, own_fields=["evidence"]), game)
    teams = [f"team {index}" for index in range(count // 10)]
    homes = [(index % side * APART, index // side * APART) for index in range(count)]
    for index, (x, y) in enumerate(homes):
        game.at[own := f"guard {index}"], game.angles[own] = (x, y), 0
        runner.add_patrol(own, [(x, y), (x + 4, y), (x + 4, y + 4)])
        runner.spawn(own, "guard", patrol=own, team=teams[index // 10], sight={"tags": ["thief"]})
    for index in range(0, count, 10):
        game.at[own := f"scout {index}"], game.angles[own] = homes[index], 0
        runner.spawn(own, "scout", tags=["thief"])

    def play(frame):
        for index in range(0, count, 10):
            x, y = homes[index]
            game.at[f"scout {index}"] = at = x + 3 * math.cos(frame / 60), y + 3 * math.sin(frame / 60)
            if (frame + index) % 120 == 0:
                runner.noise(at, 6)

    return runner, play


def measure(count):
    start = time.process_time()
    runner, play = guards(count)
    gc.freeze()
    built = time.process_time()
    for frame in range(FRAMES):
        play(frame)
        runner.step()
    step = (time.process_time() - built) / FRAMES
    print(f"{count:5} guards: {built - start:5.2f} s to add, {1000 * step:6.2f} ms a frame", end=", ")
    start, scouts = time.process_time(), [f"scout {index}" for index in range(0, count, 10)]
    for own in scouts:
        runner.despawn(own)
    print(f"{1000 * (time.process_time() - start) / len(scouts):.2f} ms to despawn an intruder")


if __name__ == "__main__":
    for count in (100, 1000, 3000):
        measure(count)
