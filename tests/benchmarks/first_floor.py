"""How often a plain new character gets across the first floor of `dungeon`, and what it gains."""

import argparse
import statistics

from runtime import open_project
from runtime.features.rpg.character import experience_for
from tests.support.newcomer import BUILDS, Newcomer


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", default="dungeon")
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--build", action="append", choices=BUILDS, help="By default, all.")
    parser.add_argument("--difficulty", action="append", choices=("easy", "normal", "hard"))
    options = parser.parse_args()
    project = open_project(options.project)
    print(
        "| Build | Difficulty | Crossed | Died | In the first fight | Seconds | Kills | Experience a kill |"
    )
    for difficulty in options.difficulty or ("normal", "hard"):
        for build in options.build or BUILDS:
            seeds = range(options.first_seed, options.first_seed + options.seeds)
            runs = [played(project, seed, build, difficulty) for seed in seeds]
            outcomes, early, seconds, kills, experience = zip(*runs, strict=True)
            counts = f"{outcomes.count('won')} of {len(runs)} | {outcomes.count('lost')} | {sum(early)}"
            medians = f"{statistics.median(seconds):.0f} | {statistics.median(kills):.0f}"
            pay = sum(experience) / max(1, sum(kills))
            print(f"| {build} | {difficulty} | {counts} | {medians} | {pay:.1f} |", flush=True)


def played(project, seed, build, difficulty):
    """The first fight is the 30 s from its first wound."""
    player = Newcomer(project, seed, build, difficulty)
    outcome, world, character = player.play(), player.world, player.rpg.character
    is_early = outcome == "lost" and world.frame - (player.first_hurt or world.frame) < 30 * 60
    experience = character.experience + sum(map(experience_for, range(1, character.level)))
    kills = sum(own != "hero" and own not in world.agents for own in world.level.agents)
    return outcome, is_early, world.frame / 60, kills, experience


if __name__ == "__main__":
    main()
