"""The form in which documents are compared: nested objects, in which everything has a lasting address."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

from behaviours.assets.problems import Place

# The names that lead to a value, such as ("agents", "guard", "facing") or ("nodes", "wait_1", "params").
Address = tuple[str, ...]


class Mark(Enum):
    """What stands where a document has no value of its own."""

    ABSENT = "absent"
    NODES = "nodes"  # A list of nodes, which are kept with all the tree's others.
    NO_NODES = "no nodes"  # The same, written although it is empty.


ABSENT: Any = Mark.ABSENT


class Items(dict[str, Any]):
    """A list, by what identifies each item: its id or name, or else what it was matched with."""

    def __init__(self, items: Mapping[str, Any] | Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__(items)
        self.places: dict[str, Place] = {}  # Where each was in the document, from the list's own place.

    def holder(self, key: str) -> tuple[str, str]:
        """Which list an item is in. Order matters only among those with the same holder."""
        return "", ""

    def lists(self) -> dict[tuple[str, str], list[str]]:
        """The items of each holder, in order."""
        lists: dict[tuple[str, str], list[str]] = {}
        for key in self:
            lists.setdefault(self.holder(key), []).append(key)
        return lists

    def put(self, key: str, value: Any, source: "Items") -> None:
        """Puts an item after the nearest of its siblings that it follows in `source`."""
        self.pop(key, None)
        keys, siblings = list(self), source.lists()[holder := source.holder(key)]
        earlier = reversed(siblings[: siblings.index(key)])
        after = next((one for one in earlier if one in self and self.holder(one) == holder), None)
        later = [(one, self.pop(one)) for one in keys[0 if after is None else keys.index(after) + 1 :]]
        self.update([(key, value), *later])


def same(one: Any, other: Any) -> bool:
    """Unlike `==`, it tells true from 1, and heeds the order of `Items`."""
    if one is other:
        return True
    if one != other:
        return False
    if isinstance(one, Items) and isinstance(other, Items) and one.lists() != other.lists():
        return False
    if isinstance(one, dict):
        return all(same(value, other[name]) for name, value in one.items())
    if isinstance(one, list):
        return all(map(same, one, other))
    return isinstance(one, bool) == isinstance(other, bool)


def value_at(parts: Any, address: Address) -> Any:
    for step in address:
        parts = parts.get(step, ABSENT) if isinstance(parts, dict) else ABSENT
    return parts


def without(fields: Any, *names: str) -> Any:
    return (
        {name: one for name, one in fields.items() if name not in names} if type(fields) is dict else fields
    )


class NewKeys:
    """A source of keys that are not taken. Any number of items may want the same one."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken, self._repeats = set(taken), Counter[str]()

    def like(self, wanted: str) -> str:
        key = wanted
        while key in self._taken:
            self._repeats[wanted] += 1
            key = f"{wanted}'{self._repeats[wanted]}"
        self._taken.add(key)
        return key


def free_key(key: str, taken: Mapping[str, Any]) -> str:
    while key in taken:
        key += "'"
    return key
