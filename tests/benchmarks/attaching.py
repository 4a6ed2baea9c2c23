"""What listening, recording to a file and streaming add to a runner's step, for 1,000 agents.

Run: python -m tests.benchmarks.attaching [sleeping] [guards]
"""

import gc
import json
import random
import statistics
import sys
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
GAMES = ("plain", "plain again", "to a file", "streaming")  # The second shows the noise.


def deciding(folder, frames):
    (path := Path(folder, "guard.json")).write_text(json.dumps(document()))
    runner, tree, schedule = Runner(), load_tree(path), flips(AGENTS, frames)
    keys = [runner.add(f"agent {index}", tree).keys for index in range(AGENTS)]

    def play(frame):
        for index, guard in schedule[frame]:
            keys[index][guard] = not keys[index][guard]

    return runner, play


def take_turn(runner, play):
    """The time of each step. It includes the system's work in sending."""
    times = []
    for _ in range(TURN):
        play(runner.frame)
        start = time.thread_time()
        runner.step()
        times.append(time.thread_time() - start)
    return times


def streaming(folder, build, frames):
    """The games take turns, to share any noise. Another process receives the stream, and checks all of it."""
    games, times = {name: build() for name in GAMES}, {name: [] for name in GAMES}
    streamer, file, dice = games["streaming"][0], Path(folder, "run.skulkrec"), random.Random(0)
    listener = streamer.listen(0)
    with (
        started("-m", "studio", "attach", listener.port, "--record", file) as studio,
        games["to a file"][0].record(Path(folder, "own.skulkrec")),
    ):
        until(lambda: listener.is_attached, lambda: streamer.step(0))
        gc.collect()
        gc.freeze()
        while streamer.frame < frames:
            for name in dice.sample(GAMES, len(GAMES)):
                times[name] += take_turn(*games[name])
            # The games run faster than they would be played, so the receiver is given time to keep up.
            until(lambda: not listener._studio.link.backlog, listener._studio.link.flush)
        listener.close()
        studio.wait()
    recorded = read_recording(file)
    assert recorded.latest == (frames, games["plain"][0]._engine.log.end)
    print(
        f"  {frames:,} frames, with {sum(bool(one.state) for one in recorded.chunks[1:])} later saved states"
    )
    plain = statistics.fmean(times["plain"][WARM_UP:] + times["plain again"][WARM_UP:])
    for name, taken in times.items():
        mean, worst = statistics.fmean(taken[WARM_UP:]), max(taken[WARM_UP:])
        print(f"  {name:12} {1000 * mean:7.3f} ms {mean / plain - 1:+7.1%}   worst {1000 * worst:.1f} ms")


def listening(build, frames):
    """Two copies of a game differ by more than this adds, so it is timed by itself, inside one game's steps.

    `Listener.serve` is all that a runner calls only because it listens. The figure includes reading the clock.
    """
    runner, play = build()
    listener, spent, steps = runner.listen(0), [], []
    serve = listener.serve

    def timed():
        start = time.thread_time()
        held = serve()
        spent.append(time.thread_time() - start)
        return held

    listener.serve = timed
    gc.collect()
    gc.freeze()
    while runner.frame < frames:
        listener._next_look = 0  # A turn is 0.5 s of play, so it looks as often as at a game's own pace.
        steps += take_turn(runner, play)
    listener.close()
    own, whole = statistics.fmean(spent[WARM_UP:]), statistics.fmean(steps[WARM_UP:])
    print(f"  {'listening':12} {1e6 * own:7.1f} µs {own / (whole - own):+7.2%}")


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["sleeping", "guards"]
    with tempfile.TemporaryDirectory() as scratch:
        if "sleeping" in wanted:
            print("The deciding benchmark's trees, which have no bodies and mostly sleep:")
            streaming(scratch, partial(deciding, scratch, 7260), 7260)
            listening(partial(deciding, scratch, 7260), 7260)
        if "guards" in wanted:
            print("The practice guard, with its senses, in a game's own bodies:")
            streaming(scratch, partial(guards, AGENTS), 3660)
            listening(partial(guards, AGENTS), 300)
