"""Finds which items of two versions of a list are the same, where ids do not say."""

import json
from bisect import bisect_left
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

_MOST_PAIRS = 40_000  # Past this many, items are not compared each with each.


def fingerprint(value: Any) -> str:
    return json.dumps(value, sort_keys=True, default=repr)


def new_key(value: Any) -> str:
    """For a new item with no id. Two sides that add the same item give it the same key."""
    return f"+{crc32(fingerprint(value).encode()):08x}"


def equal_pairs(old: Mapping[int, Any], new: Mapping[int, Any]) -> dict[int, int]:
    """For each new index, the old one with an equal value; its own, if that has."""
    prints = {index: fingerprint(value) for index, value in old.items()}
    wanted = {index: fingerprint(value) for index, value in new.items()}
    pairs = {index: index for index, text in wanted.items() if prints.get(index) == text}
    waiting: dict[str, deque[int]] = {}
    for index, text in prints.items():
        if index not in pairs:
            waiting.setdefault(text, deque()).append(index)
    for index, text in wanted.items():
        if index not in pairs and waiting.get(text):
            pairs[index] = waiting[text].popleft()
    return pairs


def similar_pairs(old: Mapping[int, Any], new: Mapping[int, Any], known: Mapping[int, int]) -> dict[int, int]:
    """Pairs what was edited: items between the same `known` neighbours, the most alike first."""
    kept = sorted(rising([known[index] for index in sorted(known)]))
    back = {was: index for index, was in known.items()}
    anchors = [back[was] for was in kept]
    gaps: dict[int, tuple[list[int], list[int]]] = {}
    for side, (indices, marks) in enumerate(((old, kept), (new, anchors))):
        for index in indices:
            gaps.setdefault(bisect_left(marks, index), ([], []))[side].append(index)
    pairs: dict[int, int] = {}
    for olds, news in gaps.values():
        if len(olds) * len(news) > _MOST_PAIRS:
            pairs.update(zip(news, olds, strict=True) if len(olds) == len(news) else ())
            continue
        ranked = sorted(
            (-_likeness(old[was], new[now]), abs(first - second), was, now)
            for first, was in enumerate(olds)
            for second, now in enumerate(news)
        )
        used = set()
        for unlikeness, _, was, now in ranked:
            if was not in used and now not in pairs and (unlikeness < 0 or len(olds) == len(news)):
                used.add(was)
                pairs[now] = was
    return pairs


def _likeness(one: Any, other: Any) -> int:
    """How many values they share."""
    if isinstance(one, dict) and isinstance(other, dict):
        if one.get("type") != other.get("type"):
            return 0
        return sum(_likeness(value, other[name]) for name, value in one.items() if name in other)
    if isinstance(one, dict) != isinstance(other, dict):  # A point that was given more fields, or lost them.
        fields, point = (one, other) if isinstance(one, dict) else (other, one)
        return int(point in fields.values())
    return int(one == other)


def rising(numbers: Sequence[int]) -> set[int]:
    """A longest run of these that is in order. The rest are what has moved."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for number in numbers:
        at = bisect_left(ends, number)
        before[number] = ends[at - 1] if at else None
        ends[at : at + 1] = [number]
    run, last = set(), ends[-1] if ends else None
    while last is not None:
        run.add(last)
        last = before[last]
    return run


def moved_keys(old: Sequence[str], new: Sequence[str]) -> set[str]:
    """The fewest of those in both whose moving explains the new order."""
    was = {key: index for index, key in enumerate(old)}
    kept = rising([was[key] for key in new if key in was])
    return {key for key in new if key in was and was[key] not in kept}


def matched_keys(
    names: Sequence[str | None], values: Sequence[Any], old: Mapping[str, tuple[str | None, Any]]
) -> list[str | None]:
    """The key in `old` of each item, if it was there. `old` has each one's id, and its value without that.

    An item is known by its id. One that lost or changed its id must be otherwise the same.
    """
    keys = list(old)
    by_name: dict[str | None, deque[int]] = {}
    for index, (name, _) in enumerate(old.values()):
        by_name.setdefault(name, deque()).append(index)
    pairs = {at: by_name[name].popleft() for at, name in enumerate(names) if name and by_name.get(name)}

    def rest(only_unnamed: bool) -> tuple[dict[int, Any], dict[int, Any]]:
        used = set(pairs.values())
        olds = ((at, one) for at, one in enumerate(old.values()) if at not in used)
        news = ((at, one) for at, one in enumerate(zip(names, values, strict=True)) if at not in pairs)
        first, second = (
            {at: value for at, (name, value) in side if not (only_unnamed and name)} for side in (olds, news)
        )
        return first, second

    pairs |= equal_pairs(*rest(False))
    pairs |= similar_pairs(*rest(True), pairs)
    return [keys[pairs[at]] if at in pairs else None for at in range(len(names))]
