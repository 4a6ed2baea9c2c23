"""The dungeon's uniques, found at their lowest level and kept, against items rolled at later levels."""

from statistics import median
from typing import NamedTuple

from behaviours.engine.dice import Dice
from runtime.features.rpg import loot, uniques
from runtime.features.rpg.character import Character
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.stats import total_stats
from tests.support.delver import GAME

RULES, LEVELS = rules_of(GAME), (1, 5, 13, 30, 60, 100)


class Standing(NamedTuple):
    worth: float  # As a multiple of the median legendary's.
    beats: float  # The share of those that hit less hard.


def kept(name, level):
    return uniques.grown(
        RULES, loot.roll_item(RULES, Dice(0, ""), 0, RULES.items[name].level, base=name), level
    )


def rivals(name, level, quality, rolls):
    """Of the latest base of its type and class."""
    row, dice = RULES.items[name], Dice(level, quality)
    bases = [
        own
        for own, one in RULES.items.items()
        if (one.type, one.weapon_class) == (row.type, row.weapon_class)
        and one.level <= level
        and not one.unique
    ]
    return [loot.roll_item(RULES, dice, 0, level, quality, bases[-1]) for _ in range(rolls)]


def worth(item, level):
    """The sum of its stats, each in best rolls at that level. One that is never rolled is left out."""
    pairs = (*item.innate.items(), *item.stats.items())
    return sum(amount / best for stat, amount in pairs if (best := loot.best_roll(RULES, stat, level)))


def damage_a_second(item, level):
    """Of its plain attack on one enemy with no armour. Statuses and cleave are left out."""
    stats, spell = (
        total_stats(RULES, Character(level=level, equipped={"weapon": item})),
        RULES.spell(item.spell),
    )
    power = stats.more("weapon_power", f"{spell.damage_type}_increase")
    critical = 1 + stats["weapon_crit"] / 100 * stats["weapon_crit_damage"] / 100
    seconds = (spell.wind_up + spell.recovery) / stats.more("weapon_speed") + spell.active
    return stats["weapon_damage"] * power * critical / seconds


def standing(name, level, rolls=500):
    own, others = kept(name, level), rivals(name, level, "legendary", rolls)
    beaten = own.spell and sum(damage_a_second(one, level) < damage_a_second(own, level) for one in others)
    return Standing(worth(own, level) / median(worth(one, level) for one in others), (beaten or 0) / rolls)


def main():
    def row(title, cells):
        print(f"| {title} | {' | '.join(cells)} |")

    row("Level", map(str, LEVELS))
    row("Cinderfang", (f"{damage_a_second(kept('cinderfang', level), level):.0f}" for level in LEVELS))
    ungrown = loot.roll_item(RULES, Dice(0, ""), 0, 1, base="cinderfang")
    row("The same, if it did not grow", (f"{damage_a_second(ungrown, level):.0f}" for level in LEVELS))
    for quality in ("common", "rare", "legendary"):
        rolled = (
            [damage_a_second(one, level) for one in rivals("cinderfang", level, quality, 500)]
            for level in LEVELS
        )
        row(f"The median {quality} sword", (f"{median(each):.0f}" for each in rolled))
    row("Legendary swords that it beats", (f"{standing('cinderfang', level).beats:.0%}" for level in LEVELS))
    for name in (name for name, one in RULES.items.items() if one.unique):
        later = (max(level, RULES.items[name].level) for level in LEVELS)
        row(f"{name}, in legendaries", (f"{standing(name, level).worth:.2f}" for level in later))


if __name__ == "__main__":
    main()
