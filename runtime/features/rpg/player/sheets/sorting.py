"""The keys by which an inventory is sorted."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from runtime.features.rpg.character import Item
from runtime.features.rpg.rows import QUALITIES

MOST_KEYS = 3
STAT = "Stat"
_RANK = {quality: index for index, quality in enumerate(QUALITIES)}
FIELDS: dict[str, Callable[[Item], Any]] = {
    "Newest": attrgetter("id"),
    "Rarity": lambda item: _RANK[item.quality],
    "Level": attrgetter("level"),
    "Name": lambda item: item.title.casefold(),
}


class SortKey(NamedTuple):
    """One key of a sort: one of `FIELDS`, or `STAT` and the stat whose amount it goes by."""

    field: str
    stat: str = ""
    is_reversed: bool = False  # Unreversed, the best come first, and names run from A.

    @property
    def descends(self) -> bool:
        return (self.field != "Name") != self.is_reversed


def amount_of(item: Item, stat: str) -> float:
    return item.innate.get(stat, 0.0) + item.stats.get(stat, 0.0)


def in_order(items: Iterable[Item], keys: Sequence[SortKey]) -> list[Item]:
    """Each key settles the ties of those before it, and of what is still tied the newest comes first."""
    ordered = sorted(items, key=FIELDS["Newest"], reverse=True)
    for key in reversed(keys):  # The sort is stable, and quickest with one plain value at a time.
        ordered.sort(key=_value_of(key), reverse=key.descends)
    return ordered


def with_key(keys: Sequence[SortKey], index: int, key: SortKey) -> list[SortKey]:
    """If it is in another place already, the two swap; a second use of it would settle nothing."""
    changed = list(keys)
    twin = next((at for at, one in enumerate(keys) if one[:2] == key[:2]), None)
    if twin is None:
        changed[index : index + 1] = [key]
    elif index < len(keys):
        changed[twin], changed[index] = keys[index], key
    else:
        changed.append(changed.pop(twin))
    return changed[:MOST_KEYS]


def _value_of(key: SortKey) -> Callable[[Item], Any]:
    return FIELDS.get(key.field) or (lambda item: amount_of(item, key.stat))
