"""How often each way of playing wins the fights of `duel`."""

import argparse
import statistics
from functools import partial

from runtime import open_project
from tests.support.duellists import Fencer, Looper

ATTACKS = ("sword", "kick", "punch")
PLAYERS = {
    "Loops sword, kick, punch": partial(Looper, keys=ATTACKS),
    "The same, and chases": partial(Looper, keys=ATTACKS, chases=True),
    "Loops sword, punch, kick": partial(Looper, keys=("sword", "punch", "kick")),
    "Loops kick, sword, sword, and chases": partial(Looper, keys=("kick", "sword", "sword"), chases=True),
    "Loops punch, sword, and chases": partial(Looper, keys=("punch", "sword"), chases=True),
    "Sword alone, and chases": partial(Looper, keys=("sword",), chases=True),
    "Loops block, sword, and chases": partial(Looper, keys=("block", "sword"), chases=True),
    "Loops all five, and chases": partial(Looper, keys=(*ATTACKS, "block", "roll"), chases=True),
    "Attacks at random, and chases": partial(Looper, keys=ATTACKS, chases=True, is_random=True),
    "Steps back from wind-ups": partial(Fencer, blocks=False, dodges=False),
    "Only blocks": partial(Fencer, dodges=False),
    "Only dodges": partial(Fencer, blocks=False),
    "Blocks and dodges": Fencer,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", default="duel")
    parser.add_argument("--level", default="duel")
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--player", action="append", choices=PLAYERS, help="By default, all of them.")
    options = parser.parse_args()
    project = open_project(options.project)
    print("| Player | Wins | Median seconds | Foes' mean health left |\n| --- | --- | --- | --- |")
    for name in options.player or PLAYERS:
        wins, seconds, left = 0, [], []
        for seed in range(options.seeds):
            player = PLAYERS[name](project, options.level, seed)
            wins += player.play()
            seconds.append(player.world.frame / 60)
            left.append(sum(one.health for one in player.world.agents.values() if one is not player.hero))
        figures = (
            f"{wins} of {options.seeds} | {statistics.median(seconds):.0f} | {statistics.mean(left):.0f}"
        )
        print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
