"""What listening and streaming add to a runner's step, for the 1,000 agents of the deciding benchmark.

Run: python -m tests.benchmarks.attaching
"""

import gc
import json
import statistics
import tempfile
import time
from pathlib import Path

from behaviours import Runner, load_tree
from runtime.debugging.reading import read_recording
from tests.benchmarks.deciding import document, flips
from tests.support.attaching import started, until

AGENTS, WARM_UP, FRAMES, TURN = 1000, 300, 7200, 30


class Game:
    """With `moving`, it reports a new place for every agent in every frame, outside the time of `step`."""

    def __init__(self, tree, moving):
        self.runner, self.moving, self.times = Runner(), moving, []
        self.agents = [self.runner.add(f"agent {index}", tree) for index in range(AGENTS)]

    def frame(self, flipped):
        for index, guard in flipped:
            keys = self.agents[index].keys
            keys[guard] = not keys[guard]
        if self.moving:
            for index, agent in enumerate(self.agents):
                self.runner.view.body(agent.id, (index + self.runner.frame / 60, self.runner.frame / 90))
        start = time.thread_time()  # It includes the system's work in sending, and not the studio's.
        self.runner.step()
        self.times.append(time.thread_time() - start)


def measure(folder, moving):
    """The games take turns, half a second of play each, to share any noise. The studio is another process."""
    (path := Path(folder, "guard.json")).write_text(json.dumps(document()))
    games = {
        name: Game(load_tree(path), moving) for name in ("plain", "plain again", "listening", "streaming")
    }
    idle, listener = games["listening"].runner.listen(0), games["streaming"].runner.listen(0)
    file, schedule = Path(folder, "run.skulkrec"), flips(AGENTS, WARM_UP + FRAMES)
    with started("-m", "studio", "attach", listener.port, "--record", file) as studio:
        until(lambda: listener.is_attached, lambda: games["streaming"].runner.step(0))
        gc.collect()
        gc.freeze()
        for first in range(0, len(schedule), TURN):
            for game in games.values():
                for flipped in schedule[first : first + TURN]:
                    game.frame(flipped)
        until(lambda: not listener._studio.link.backlog, lambda: games["streaming"].runner.step(0))
        listener.close()
        idle.close()
        studio.wait()
    recording = read_recording(file)
    assert recording.latest == (len(schedule), games["plain"].runner._engine.log.end)
    plain = statistics.fmean(games["plain"].times[WARM_UP:])
    for name, game in games.items():
        mean, worst = statistics.fmean(game.times[WARM_UP:]), max(game.times[WARM_UP:])
        print(f"{name:12} {1000 * mean:.3f} ms  {mean / plain - 1:+6.1%}  worst {1000 * worst:.1f} ms")


if __name__ == "__main__":
    for title, has_bodies in (("Trees alone", False), ("With every body moving", True)):
        print(f"{title}:")
        with tempfile.TemporaryDirectory() as scratch:
            measure(scratch, has_bodies)
