"""How well the arena's bots fight: python -m tests.benchmarks.bots [SEEDS]"""

import sys
from collections import Counter

from tests.support.bots import arena, face_off, tally

PAIRS = (("hard", "plain"), ("hard", "normal"), ("normal", "easy"))


def main(seeds):
    print("| One against one | Won | Lost | Drawn |")
    for first, second in PAIRS:
        wins = Counter(face_off(first, second, seed) for seed in range(2 * seeds))
        print(f"| {first}, {second} | {wins[first]} | {wins[second]} | {wins['']} |", flush=True)
    print(
        "| Five bots | Shots fired standing still | Rounds drawn | Matches with no winner | Leaps | A round |"
    )
    for bot in ("plain", "normal"):
        is_new = bot != "plain"
        project = arena(None if is_new else {"high_ground": False, "fences": 0}, bot=bot, tie_break=is_new)
        n = sum((tally(project, seed) for seed in range(seeds)), Counter())
        print(
            f"| {bot} | {n['still'] / n['shots']:.0%} of {n['shots']:,} | {n['drawn_rounds']} of {n['rounds']}"
            f" | {n['no_winner']} of {seeds} | {n['jumps'] + n['mantles']} | {n['frames'] / n['rounds'] / 60:.0f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50)
