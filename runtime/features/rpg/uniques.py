"""Unique items, which gain levels with whoever carries them."""

from msgspec.structs import replace

from runtime.features.rpg import loot
from runtime.features.rpg.character import Character, Item
from runtime.features.rpg.rules import Rules

STAT_COUNTS = (7, 8)


def grows(rules: Rules, item: Item) -> bool:
    return item.quality == "unique" and item.base in rules.items and bool(rules.items[item.base].rolls)


def grown(rules: Rules, item: Item, level: int) -> Item:
    """As its row has it at that level, though it never loses a level or any of a stat.

    One with no rolled stats was made before its row had `rolls`, and gains them at once.
    """
    if not grows(rules, item) or (item.stats and item.level >= level):
        return item
    row, level = rules.items[item.base], max(item.level, level)
    had = {stat: item.innate.get(stat, 0.0) + item.stats.get(stat, 0.0) for stat in item.innate | item.stats}
    innate, stats = loot.innate_stats(row, level), loot.fixed_rolls(rules, row, level)
    for stat, amount in had.items():
        if (lacking := amount - innate.get(stat, 0.0) - stats.get(stat, 0.0)) > 0:
            part = stats if stat in stats else innate
            part[stat] = round(part.get(stat, 0.0) + lacking, 6)
    return replace(item, level=level, innate=innate, stats=stats, effect=item.effect or row.effect)


def with_worn_grown(rules: Rules, character: Character) -> Character:
    worn = {slot: grown(rules, item, character.level) for slot, item in character.equipped.items()}
    return replace(character, equipped=worn)
