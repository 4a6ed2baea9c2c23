"""How each way of playing fares in `relics`: in the whole game, against the warden, and against a squad."""

import argparse
import statistics
from functools import partial

from runtime import open_project
from tests.support import seekers
from tests.support.seekers import Skirmisher, Stander, against_squad, against_warden, each_for_itself, playing


def whole_game(project, seed):
    return project, None


def lone_squad(project, seed):
    return against_squad(each_for_itself(project), seed)


plain_squad = partial(against_squad, squad=("drone",) * 5)
ROWS = {
    "game": [("Stands and shoots", whole_game, Stander), ("Plays well", whole_game, Skirmisher)],
    "warden": [("Stands and shoots", against_warden, Stander), ("Plays well", against_warden, Skirmisher)],
    "squad": [
        (f"{title}, against {foes}", stage, player)
        for title, player in (("Stands and shoots", Stander), ("Plays well", Skirmisher))
        for foes, stage in (
            ("the five roles", against_squad),
            ("the same, each for itself", lone_squad),
            ("five plain drones", plain_squad),
        )
    ],
    "habits": [
        ("Nearest first", against_squad, playing(Skirmisher, order=())),
        ("Mender first", against_squad, playing(Skirmisher, order=(seekers.MENDER,))),
        ("Spotter last", against_squad, playing(Skirmisher, order=("", "blades", "cross", "rifle"))),
        ("Never uses the sights", against_squad, playing(Skirmisher, uses_sights=False)),
    ],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fights", nargs="*", choices=ROWS, help="By default, all of them.")
    parser.add_argument("--project", default="relics")
    parser.add_argument("--seeds", type=int, default=50)
    options = parser.parse_args()
    project = open_project(options.project)
    print("| Fight | Player | Wins | Deaths | Mean health lost | Median seconds |\n" + "| --- " * 6 + "|")
    for fight in options.fights or ROWS:
        for name, stage, kind in ROWS[fight]:
            wins, deaths, harm, seconds = 0, 0, [], []
            for seed in range(options.seeds):
                staged, errand = stage(project, seed)
                player = kind(staged, seed, errand)
                wins += player.play(180 if errand else 600)
                deaths += "seeker" not in player.world.agents
                harm.append(player.harm)
                seconds.append(player.world.frame / 60)
            figures = f"{wins} | {deaths} | {statistics.mean(harm):.0f} | {statistics.median(seconds):.0f}"
            print(f"| {fight} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
