"""Dicts and tuples that cost less memory, for those of which every agent has its own."""

from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_NAMES = 28  # CPython shares no more.


def compact(items: dict[str, T]) -> dict[str, T]:
    """An equal dict in half the memory: all that have the same names share one table of them."""
    if len(items) > _MOST_NAMES:
        return items
    made = _template(tuple(items)).copy()
    made.update(items)
    return made


@lru_cache(maxsize=256)
def _template(names: tuple[str, ...]) -> dict[str, Any]:
    """Only the dicts of a class's instances share their keys (PEP 412), and copies of those."""
    cls = type("Names", (), {})
    attributes: dict[str, Any] = vars(cls())
    for name in names:
        attributes[name] = None
    for _ in range(_MOST_NAMES):  # With each instance, CPython keeps less room for more attributes.
        cls()
    return attributes


def reusing(known: tuple[Any, ...], items: tuple[T, ...]) -> tuple[T, ...]:
    """The items, as the known tuple itself if that has the same."""
    return known if known == items else items
