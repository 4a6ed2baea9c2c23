"""How often each way of playing wins the mill and the farm of `courtyard`."""

import argparse
import statistics
from collections import Counter

from runtime import open_project
from tests.support.captains import Breacher, Defender, Idler, Infiltrator, Runner, Rusher

MEDIC, SAPPER = ("rifleman", "hunter", "medic"), ("rifleman", "hunter", "sapper")
LINE = ("rifleman", "medic", "sapper")
PLAYERS = {
    "mill": {
        "Does nothing": (Idler, MEDIC),
        "Runs to the flag": (Runner, MEDIC),
        "Rushes each guard": (Rusher, MEDIC),
        "By the ford and the postern": (Infiltrator, MEDIC),
        "By the weir and the cracked wall": (Breacher, SAPPER),
    },
    "farm": {
        "Does nothing": (Idler, LINE),
        "Stands at the flag": (Runner, LINE),
        "Rushes each attacker": (Rusher, LINE),
        "Uses cover, and restocks": (Defender, LINE),
    },
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", action="append", choices=PLAYERS, help="By default, both.")
    parser.add_argument("--player", default="", help="Only those whose names have this in them.")
    parser.add_argument("--seeds", type=int, default=50)
    options, project = parser.parse_args(), open_project("courtyard")
    print("| Map | Player | Squad | Won | Lost | Undecided | Median seconds |\n" + "| --- " * 7 + "|")
    for level in options.level or PLAYERS:
        for name, (kind, squad) in PLAYERS[level].items():
            if options.player not in name:
                continue
            outcomes, seconds = Counter(), []
            for seed in range(options.seeds):
                player = kind(project, level, seed, squad)
                outcomes[player.play()] += 1
                seconds.append(player.world.frame / 60)
            counts = " | ".join(str(outcomes[one]) for one in ("won", "lost", None))
            print(
                f"| {level} | {name} | {', '.join(squad)} | {counts} | {statistics.median(seconds):.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
