"""Searching, filtering and grouping an inventory."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from runtime.features.rpg.character import Item
from runtime.features.rpg.player.sheets.sorting import SortKey, in_order
from runtime.features.rpg.rows import ItemType

MOST_FILTERS = 3
CATEGORIES: dict[ItemType, str] = {
    "consumable": "Consumables",
    "weapon": "Weapons",
    "helmet": "Helmets",
    "shoulders": "Shoulders",
    "armour": "Armour",
    "back": "Back",
    "gloves": "Gloves",
    "legs": "Legs",
    "boots": "Boots",
    "amulet": "Amulets",
    "ring": "Rings",
    "relic": "Relics",
    "flask": "Flasks",
}


class Filter(NamedTuple):
    """One condition that narrows the inventory's list."""

    kind: Literal["type", "rarity", "stat", "from level", "up to level"]
    value: str


class Category(NamedTuple):
    """The heading of one type of item in the inventory's list, with how many it has."""

    type: ItemType
    size: int


def matching(items: Sequence[Item], search: str, filters: Sequence[Filter]) -> Sequence[Item]:
    """All the words and filters must hold, except that any one of several types or rarities will do."""
    for word in search.casefold().split():
        items = [item for item in items if word in item.title.casefold()]
    if types := {value for kind, value in filters if kind == "type"}:
        items = [item for item in items if item.type in types]
    if rarities := {value for kind, value in filters if kind == "rarity"}:
        items = [item for item in items if item.quality in rarities]
    for kind, value in filters:
        if kind == "stat":
            items = [item for item in items if value in item.stats or value in item.innate]
        elif kind == "from level":
            items = [item for item in items if item.level >= int(value)]
        elif kind == "up to level":
            items = [item for item in items if item.level <= int(value)]
    return items


def rows_of(
    items: Sequence[Item], keys: Sequence[SortKey], collapsed: Collection[str]
) -> list[Category | Item]:
    """Each category that has any, and then its items. One consumable stands for all of its base."""
    groups: dict[ItemType, list[Item]] = {kind: [] for kind in CATEGORIES}
    for item in items:
        groups[item.type].append(item)
    rows: list[Category | Item] = []
    for kind, group in groups.items():
        if group:
            rows.append(Category(kind, len(group)))
        if kind not in collapsed:
            rows += in_order(
                {one.base: one for one in group}.values() if kind == "consumable" else group, keys
            )
    return rows
