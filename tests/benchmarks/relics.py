"""How each way of playing fares in `relics`: in the whole game, against the warden, and against a squad."""

import argparse
import statistics

from runtime import open_project
from tests.support.seekers import (
    FLANKER,
    MENDER,
    PLAIN,
    SNIPER,
    Skirmisher,
    Stander,
    against_squad,
    against_warden,
    each_for_itself,
    playing,
)


def whole_game(project, seed):
    return project, None


def lone_squad(project, seed):
    return against_squad(each_for_itself(project), seed)


ROWS = {
    "game": [("Stands and shoots", whole_game, Stander), ("Plays well", whole_game, Skirmisher)],
    "warden": [("Stands and shoots", against_warden, Stander), ("Plays well", against_warden, Skirmisher)],
    "squad": [
        ("Plays well", against_squad, Skirmisher),
        ("Plays well, with each drone for itself", lone_squad, Skirmisher),
        ("Stands and shoots", against_squad, Stander),
        ("Stands and shoots, with each drone for itself", lone_squad, Stander),
    ],
    "habits": [
        (
            "Leaves the spotter till last",
            against_squad,
            playing(Skirmisher, order=(PLAIN, FLANKER, MENDER, SNIPER)),
        ),
        ("Never uses the sights", against_squad, playing(Skirmisher, uses_sights=False)),
        ("Shoots the nearest", against_squad, playing(Skirmisher, order=())),
    ],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fight", action="append", choices=ROWS, help="By default, all of them.")
    parser.add_argument("--project", default="relics")
    parser.add_argument("--seeds", type=int, default=50)
    options = parser.parse_args()
    project = open_project(options.project)
    print("| Fight | Player | Wins | Deaths | Mean health lost | Median seconds |\n" + "| --- " * 6 + "|")
    for fight in options.fight or ROWS:
        for name, stage, kind in ROWS[fight]:
            wins, deaths, harm, seconds = 0, 0, [], []
            for seed in range(options.seeds):
                staged, errand = stage(project, seed)
                player = kind(staged, seed, errand)
                wins += player.play(120 if errand else 420)
                deaths += "seeker" not in player.world.agents
                harm.append(player.harm)
                seconds.append(player.world.frame / 60)
            figures = f"{wins} | {deaths} | {statistics.mean(harm):.0f} | {statistics.median(seconds):.0f}"
            print(f"| {fight} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
