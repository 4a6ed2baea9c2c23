"""What listening and streaming add to a runner's step, for 1,000 agents.

Run: python -m tests.benchmarks.attaching
"""

import gc
import json
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from behaviours import Runner, load_tree
from runtime.debugging.reading import read_recording
from tests.benchmarks.deciding import document, flips
from tests.benchmarks.own_game import guards
from tests.support.attaching import started, until

AGENTS, WARM_UP, TURN = 1000, 60, 30
GAMES = ("plain", "plain again", "listening", "streaming")  # The second shows the noise.


def deciding(folder, frames):
    (path := Path(folder, "guard.json")).write_text(json.dumps(document()))
    runner, tree, schedule = Runner(), load_tree(path), flips(AGENTS, frames)
    keys = [runner.add(f"agent {index}", tree).keys for index in range(AGENTS)]

    def play(frame):
        for index, guard in schedule[frame]:
            keys[index][guard] = not keys[index][guard]

    return runner, play


def measure(folder, build, frames):
    """The games take turns, to share any noise. Another process receives the stream, and checks all of it."""
    games, times = {name: build() for name in GAMES}, {name: [] for name in GAMES}
    streamer, file = games["streaming"][0], Path(folder, "run.skulkrec")
    idle, listener = games["listening"][0].listen(0), streamer.listen(0)
    with started("-m", "studio", "attach", listener.port, "--record", file) as studio:
        until(lambda: listener.is_attached, lambda: streamer.step(0))
        gc.collect()
        gc.freeze()
        for first in range(0, frames, TURN):
            idle._next_look = 0  # A turn is 0.5 s of play, so it looks as often as at a game's own pace.
            for name, (runner, play) in games.items():
                for frame in range(first, first + TURN):
                    play(frame)
                    start = time.thread_time()  # It includes the system's work in sending.
                    runner.step()
                    times[name].append(time.thread_time() - start)
        until(lambda: not listener._studio.link.backlog, lambda: streamer.step(0))
        listener.close()
        idle.close()
        studio.wait()
    assert read_recording(file).latest == (frames, games["plain"][0]._engine.log.end)
    plain = statistics.fmean(times["plain"][WARM_UP:])
    for name, taken in times.items():
        mean, worst = statistics.fmean(taken[WARM_UP:]), max(taken[WARM_UP:])
        print(f"{name:12} {1000 * mean:7.3f} ms {mean / plain - 1:+7.1%}   worst {1000 * worst:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print("The deciding benchmark's trees, which have no bodies and mostly sleep:")
        measure(scratch, partial(deciding, scratch, 7200), 7200)
        print("The practice guard, with its senses, in a game's own bodies:")
        measure(scratch, partial(guards, AGENTS), 300)
