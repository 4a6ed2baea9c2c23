"""Merges the order of one list."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from runtime.versioning.matching import moved_keys

_MOST_PAIRS = 1_000_000  # Past this, two reorderings are a clash without being compared.


class Orders(NamedTuple):
    """A merged order. The two differ if the sides disagree, and each then follows its own side."""

    ours: list[str]
    theirs: list[str]


def merged_order(
    members: Collection[str], base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]
) -> Orders:
    """Each of `members` is in `ours` or `theirs`. Without a clash, it is the same with the sides swapped."""
    mine, other = ([key for key in side if key in members] for side in (ours, theirs))
    if mine == other:
        return Orders(mine, other)
    shared = set(mine) & set(other)
    old = [key for key in base if key in shared]
    known = set(old)
    first, second = ([key for key in side if key in known] for side in (mine, other))
    moved = moved_keys(old, first), moved_keys(old, second)
    rank = {key: index for index, key in enumerate(base)}
    both = _reordered(old, first, second, moved[0] | moved[1])

    def filled(order: list[str], side: int) -> list[str]:
        order = _inserted(order, [((ours, theirs)[side], moved[1 - side])], shared, rank)
        return _inserted(order, [(ours, moved[1]), (theirs, moved[0])], members, rank)

    if both is None:
        return Orders(filled(first, 0), filled(second, 1))
    mine = filled(both, 0)
    is_agreed = _follows(ours, shared - known, shared, moved) == _follows(
        theirs, shared - known, shared, moved
    )
    return Orders(mine, mine if is_agreed else filled(both, 1))


def _follows(
    side: Sequence[str], new: set[str], shared: set[str], moved: tuple[set[str], set[str]]
) -> dict[str, str]:
    """What comes before each item that both sides have brought into the list."""
    steady = ["", *(key for key in side if key in shared and key not in moved[0] and key not in moved[1])]
    return {key: steady[index] for index, key in enumerate(steady[1:]) if key in new}


def _reordered(base: list[str], ours: list[str], theirs: list[str], moved: set[str]) -> list[str] | None:
    """Two items change places if either side changed them. None if that gives no order, or loses a move."""
    if base == theirs or ours == theirs:
        return ours
    if base == ours:
        return theirs
    if len(moved) * len(base) > _MOST_PAIRS:
        return None
    was, *now = ({key: index for index, key in enumerate(side)} for side in (base, ours, theirs))
    passed: list[dict[str, set[str]]] = [{key: set() for key in base} for _ in now]
    for side, places in zip(passed, now, strict=True):
        for key in moved:
            for other in base:
                if (was[key] < was[other]) != (places[key] < places[other]):
                    side[key].add(other)
                    side[other].add(key)
    merged: dict[int, str] = {}
    for key in base:
        mine, others = passed[0][key], passed[1][key]
        if mine & others and mine != others:
            return None
        merged[was[key] + sum(1 if was[one] > was[key] else -1 for one in mine | others)] = key
    return [merged[index] for index in sorted(merged)] if len(merged) == len(base) else None


def _inserted(
    order: list[str],
    sides: Sequence[tuple[Sequence[str], set[str]]],
    wanted: Collection[str],
    rank: dict[str, int],
) -> list[str]:
    """Each new item follows what it followed on its side, unless the other side moved that away."""
    placed, runs = set(order), dict[str | None, list[tuple[int, list[str]]]]()
    for side, moved_away in sides:
        anchor, latest = None, -1
        run: list[str] | None = None
        for key in side:
            if key in placed and key not in moved_away:
                anchor, latest, run = key, -1, None
            elif key in wanted and key not in placed:
                if run is None:
                    runs.setdefault(anchor, []).append((latest, run := []))
                run.append(key)
            elif rank.get(key, -1) > latest:  # It has left, but still tells which side's items come first.
                latest, run = rank[key], None
    merged: list[str] = []
    for anchor in (None, *order):
        merged += [] if anchor is None else [anchor]
        merged += (key for _, keys in sorted(runs.get(anchor, ())) for key in keys)
    return merged


def surely_moved(base: Sequence[str], side: Sequence[str]) -> set[str]:
    """Of two neighbours that changed places, neither is: either may have been the one that was moved."""
    return moved_keys(base, side) & moved_keys(base[::-1], side[::-1])
