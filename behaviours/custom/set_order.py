"""Saves where a set's items lie in its hash table, which decides the order of its loops and of `pop`.

CPython has no call for this, so the table is read with ctypes. It is never written so: ordinary set
operations build it again, and a set that does not come out the same is given in any order.
"""

import ctypes
import sys
from collections.abc import Iterable
from typing import Any

_HEAD = object.__basicsize__
# After its header a set has six numbers, a small table of eight pairs, and a pointer. Any other is not read.
_IS_KNOWN_LAYOUT = (
    sys.implementation.name == "cpython"
    and sys.version_info < (3, 15)
    and set.__basicsize__ == _HEAD + 23 * ctypes.sizeof(ctypes.c_ssize_t)
)
_DELETED = -1  # The hash in a slot whose item has been removed.
_MOST_SLOTS = 1 << 22


class _Filler:
    """An item that takes up one slot, and equals no other."""

    def __init__(self, slot: int) -> None:
        self.slot = slot

    def __hash__(self) -> int:
        return self.slot


def has_fixed_hash(item: object) -> bool:
    """That of text, `None` or an object is another in each process, and so is the order of a set of them."""
    if isinstance(item, tuple):
        return all(map(has_fixed_hash, item))
    if type(item) in (int, bool, float):
        return item == item
    options = getattr(item, "__dataclass_params__", None)
    is_value = bool(options and options.frozen and options.eq and hasattr(item, "__dict__"))
    return is_value and has_fixed_hash(tuple(vars(item).values()))


def layout_of(items: set[Any]) -> list[Any] | None:
    """The table's size, where `pop` looks next, the items' slots in a loop's order, and vacated slots."""
    if not _IS_KNOWN_LAYOUT:
        return None
    _, used, mask, table, _, finger = (ctypes.c_ssize_t * 6).from_address(id(items) + _HEAD)
    if used != len(items) or max(mask, finger) >= _MOST_SLOTS:
        return None
    words = (ctypes.c_ssize_t * (2 * mask + 2)).from_address(table)[:]
    taken = [(slot, words[2 * slot + 1] == _DELETED) for slot in range(mask + 1) if words[2 * slot]]
    vacated = [slot for slot, is_vacated in taken if is_vacated]
    return [mask + 1, finger, [slot for slot, is_vacated in taken if not is_vacated], vacated]


def laid_out(items: list[Any], layout: list[Any] | None) -> set[Any]:
    if layout is None:
        return set(items)
    size, finger, slots, vacated = layout
    if not 0 <= max(size, finger) <= _MOST_SLOTS:
        raise OverflowError("a set is too large")
    fillers = {slot: _Filler(slot) for slot in (*slots, *vacated)}
    made = _table(size, finger, list(fillers.values())[: size // 8])
    for filler in fillers.values():
        made.add(filler)
    for slot, item in zip(slots, items, strict=True):
        made.discard(fillers[slot])
        made.add(item)  # It takes the only vacated slot.
    for slot in vacated:
        made.discard(fillers[slot])
    return made if len(made) == len(items) else set(items)


def _table(size: int, finger: int, first: Iterable[_Filler]) -> set[Any]:
    """A set that is left mostly vacant shrinks to the first power of two above four times its length."""
    padding = range((2 << (max(size, finger) - 1).bit_length()) - 1)
    made: set[Any] = set(dict.fromkeys(padding))
    for _ in range(finger):
        made.pop()
    for filler in first:
        made.add(filler)
    made.difference_update(padding)
    return made
