"""Rolling items, and what a monster drops."""

import math
from collections.abc import Sequence
from typing import TypeVar

from behaviours.assets.problems import unknown
from behaviours.engine.dice import Dice
from runtime.features.rpg.character import Item
from runtime.features.rpg.rows import FAMILY_OF, QUALITIES, Base, ItemType, Quality, Rarity
from runtime.features.rpg.rules import Rules, title_of

T = TypeVar("T")

# The ways that each quality can come: how many stats, and whether with an effect.
SHAPES: dict[Quality, tuple[tuple[int, bool], ...]] = {
    "common": ((0, False),),
    "magical": ((2, False),),
    "rare": ((4, False),),
    "epic": ((6, False), (5, True)),
    "legendary": ((7, True), (8, True)),
}
WORST_ROLL = 0.6  # Of the most that a stat can be at the item's level.


def roll_drops(
    rules: Rules, dice: Dice, level: int, rarity: Rarity, first_id: int, luck: float = 1.0
) -> list[Item]:
    """How many, and then each one's quality.

    `luck` multiplies a weight once for each drop more, and once for each two steps of quality.
    """
    fitting = (row for row in rules.drops.values() if row.rarity == rarity and row.level <= level)
    if (row := max(fitting, key=lambda row: row.level, default=None)) is None or not _bases(rules, level):
        return []
    count = _weighted(dice, range(5), _tilted((row.none, row.one, row.two, row.three, row.four), luck))
    weights = _tilted([getattr(row, quality) for quality in QUALITIES], math.sqrt(luck))
    return [
        roll_item(rules, dice, first_id + index, level, _weighted(dice, QUALITIES, weights))
        for index in range(count)
    ]


def roll_item(
    rules: Rules, dice: Dice, own: int, level: int, quality: Quality | None = None, base: str | None = None
) -> Item:
    """What is not given is drawn. With no unique to be had it is legendary. Raises `ValueError`."""
    quality = quality or _one_of(dice, QUALITIES)
    if base is None:
        uniques = _bases(rules, level, unique=True) if quality == "unique" else []
        plain = [
            name
            for name in _bases(rules, level)
            if quality == "common" or rules.items[name].type != "consumable"
        ]
        if not (choices := uniques or plain or _bases(rules, level)):
            raise ValueError(f"the items table has none of level {level} or below")
        base = _one_of(dice, choices)
    if base not in rules.items:
        raise ValueError(unknown("item", base, rules.items))
    row = rules.items[base]
    innate = innate_stats(row, level)
    title, stats, effect = title_of(base, row), fixed_rolls(rules, row, level), row.effect
    if row.unique or row.type == "consumable":
        quality = "unique" if row.unique else "common"
    elif quality != "common":
        quality = "legendary" if quality == "unique" else quality
        title, stats, effect = _enchanted(rules, dice, title, row, level, _one_of(dice, SHAPES[quality]))
    return Item(
        own, base, title, row.type, quality, level, innate, stats, effect, row.spell, row.weapon_class
    )


def innate_stats(row: Base, level: int) -> dict[str, float]:
    times = 1 + row.growth / 100 * (level - 1)
    return {stat: _rounded(amount * times) for stat, amount in row.stats.items()}


def fixed_rolls(rules: Rules, row: Base, level: int) -> dict[str, float]:
    """A unique's. They grow as rolled stats do, so it keeps its standing among those at every level."""
    return {stat: _rounded(best_roll(rules, stat, level) * times) for stat, times in row.rolls.items()}


def can_roll(rules: Rules, stat: str, kind: ItemType) -> bool:
    row = rules.stats[stat]
    return row.roll > 0 and (not row.only_on or FAMILY_OF.get(kind, kind) in row.only_on)


def best_roll(rules: Rules, stat: str, level: int) -> float:
    return rules.stats[stat].roll + rules.stats[stat].roll_per_level * (level - 1)


def _enchanted(
    rules: Rules, dice: Dice, title: str, row: Base, level: int, shape: tuple[int, bool]
) -> tuple[str, dict[str, float], str]:
    """Its stats come from the pools of its prefix and suffix, and from any others if those run out."""
    prefix, suffix, effect = (
        _one_of(
            dice,
            [name for name, one in rules.affixes.items() if one.place == place and one.level <= level]
            or [""],
        )
        for place in ("prefix", "suffix", "effect")
    )
    pool = dict.fromkeys(stat for name in (prefix, suffix) if name for stat in rules.affixes[name].pool)
    order = dict.fromkeys((*dice.shuffled(pool), *dice.shuffled(rules.stats)))
    chosen = [stat for stat in order if can_roll(rules, stat, row.type)][: shape[0]]
    stats = {stat: _rounded(best_roll(rules, stat, level) * dice.uniform(WORST_ROLL, 1)) for stat in chosen}
    before, after = (title_of(name, rules.affixes[name]) if name else "" for name in (prefix, suffix))
    return f"{before} {title} {after}".strip(), stats, effect if shape[1] else ""


def _bases(rules: Rules, level: int, unique: bool = False) -> list[str]:
    return [name for name, row in rules.items.items() if row.level <= level and row.unique == unique]


def _rounded(amount: float) -> float:
    return float(round(amount)) if abs(amount) >= 10 else round(amount, 1)


def _one_of(dice: Dice, choices: Sequence[T]) -> T:
    return choices[int(dice.random() * len(choices))]


def _tilted(weights: Sequence[float], by: float) -> list[float]:
    return [weight * math.prod([by] * step) for step, weight in enumerate(weights)]


def _weighted(dice: Dice, choices: Sequence[T], weights: Sequence[float]) -> T:
    """The first, if none has any weight."""
    luck = dice.random() * math.fsum(weights)
    for choice, weight in zip(choices, weights, strict=True):
        if (luck := luck - weight) < 0:
            return choice
    return choices[0]
