"""The three-way merge of values, objects, lists and grids."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from behaviours.assets.clashes import Clash, Step
from behaviours.assets.files import Document
from behaviours.assets.layouts import Layout
from runtime.versioning.changes import as_items, as_objects
from runtime.versioning.grids import Grid, RaggedGrid, Tile, patches
from runtime.versioning.ordering import merged_order, surely_moved
from runtime.versioning.parts import ABSENT, Address, Items, Mark, same
from runtime.versioning.steps import preceding, tiles_step, value_step

_MOST_PATCHES = 20  # More clashing patches in one grid are one clash, since no one would go through them.


class Merger:
    """One merge. Its methods take the base, ours and theirs; at a clash they note it, and give ours."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.clashes: list[Clash] = []  # Their `what` is filled in last, from the merged document.
        self.notes: list[str] = []

    def clash(
        self, why: str, ours: Sequence[Step], theirs: Sequence[Step], base: Sequence[Step] = ()
    ) -> None:
        self.clashes.append(Clash("", why, tuple(ours), tuple(theirs), tuple(base)))

    def value(self, address: Address, base: Any, ours: Any, theirs: Any) -> Any:
        if same(ours, theirs) or same(base, theirs):
            return ours
        if same(base, ours):
            return theirs
        with suppress(ValueError):  # From a grid that cannot be read.
            if (merged := self._inside(address, base, ours, theirs)) is not None:
                return merged
        mine, other, old = ([value_step(address, side)] for side in (ours, theirs, base))
        self.clash(why_of(base, ours, theirs), mine, other, old)
        return ours

    def _inside(self, address: Address, base: Any, ours: Any, theirs: Any) -> Any:
        """None if they cannot be merged part by part."""
        if any(isinstance(side, Grid) for side in (ours, theirs)):
            return self._grid(address, base, ours, theirs)
        is_emptied = ours is ABSENT or theirs is ABSENT
        if lists := as_items(base, ours, theirs):
            items = self.items(address, *lists)
            return items if items or not is_emptied else ABSENT
        if objects := as_objects(address[-1] in self.layout.collections, base, ours, theirs):
            fields = self.fields(address, *objects)
            return fields if fields or not is_emptied else ABSENT
        if base is ABSENT and type(ours) is type(theirs) is dict and address[-2:-1] != ("keys",):
            return self.fields(address, {}, ours, theirs)
        return _words(base, ours, theirs)

    def fields(self, address: Address, base: Document, ours: Document, theirs: Document) -> Document:
        if address and address[-1] in self.layout.renamable:
            base, ours, theirs = self._renames_followed(address, base, ours, theirs)
        merged, names = {}, ours.keys() | theirs.keys()
        for name in merged_order(names, list(base), list(ours), list(theirs)).ours:
            sides = [side.get(name, ABSENT) for side in (base, ours, theirs)]
            marks = [side for side in sides[1:] if isinstance(side, Mark) and side is not ABSENT]
            if marks and all(isinstance(side, Mark) for side in sides[1:]):
                merged[name] = marks[0] if sides[0] is not marks[0] else marks[-1]
            elif (value := self.value((*address, name), *sides)) is not ABSENT:
                merged[name] = value
        return merged

    def _renames_followed(self, address: Address, *sides: Document) -> list[Document]:
        """With the names that either side gave, so that a rename and an edit both survive."""
        base, ours, theirs = sides
        mine, others = renames(base, ours), renames(base, theirs)
        names = {old: new for old, new in others.items() if old in ours and new not in ours}
        names |= {old: new for old, new in mine.items() if old in theirs and new not in theirs}
        for old in (old for old in mine if others.get(old, mine[old]) != mine[old]):
            if mine[old] not in theirs and others[old] not in ours:
                steps = [
                    [value_step((*address, kept), base[old]), value_step((*address, lost), ABSENT)]
                    for kept, lost in ((mine[old], others[old]), (others[old], mine[old]))
                ]
                self.clash(f"both sides renamed “{old}”", *steps)
                names |= {old: mine[old], others[old]: mine[old]}
        return [{names.get(name, name): one for name, one in side.items()} for side in sides]

    def items(self, address: Address, base: Items, ours: Items, theirs: Items) -> Items:
        kept: dict[str, Any] = {}
        contested = []
        for key in ours | theirs:
            if key in ours and key in theirs:
                kept[key] = self.item((*address, key), base.get(key, ABSENT), ours[key], theirs[key])
                continue
            side = ours if key in ours else theirs
            if key in base and (not same(base[key], side[key]) or self._is_moved(key, base, side)):
                contested.append(key)
            if key not in base or (side is ours and key in contested[-1:]):
                kept[key] = side[key]
        orders = merged_order(kept, list(base), list(ours), list(theirs))
        for key in contested:
            steps = [
                [value_step((*address, key), side[key], preceding(side, key, kept))]
                if key in side
                else [value_step((*address, key), ABSENT)]
                for side in (ours, theirs)
            ]
            self.clash(why_of(base[key], ours.get(key, ABSENT), theirs.get(key, ABSENT)), *steps)
        self.note_order(address, *orders)
        return Items((key, kept[key]) for key in orders.ours)

    def item(self, address: Address, base: Any, ours: Any, theirs: Any) -> Any:
        return self.value(address, base, ours, theirs)

    def _is_moved(self, key: str, base: Items, side: Items) -> bool:
        return key in surely_moved(list(base), list(side))

    def note_order(self, address: Address, ours: list[str], theirs: list[str]) -> None:
        if ours != theirs:
            steps = ([Step(address, order=tuple(order))] for order in (ours, theirs))
            self.clash("the two sides put them in different orders", *steps)

    def _grid(self, address: Address, *sides: Any) -> Grid | None:
        like = next(side for side in sides[1:] if isinstance(side, Grid))
        if not all(isinstance(side, Grid) or side is ABSENT for side in sides):
            return None
        base, ours, theirs = (type(like)((), like.blank) if side is ABSENT else side for side in sides)
        shapes = {tuple(map(len, side.rows)) for side in (base, ours, theirs) if side.rows}
        is_whole = like.blank or (ours.rows and theirs.rows)
        if not is_whole or (len(shapes) > 1 and not isinstance(like, RaggedGrid)):
            return None
        rows, clashing = [], dict[Tile, tuple[str, str, str]]()
        for y in range(max(len(ours.rows), len(theirs.rows))):
            old, mine, other = base.row(y), ours.row(y), theirs.row(y)
            if ours.rows and theirs.rows and (mine == other or old in (mine, other)):
                rows.append(other if old == mine else mine)
                continue
            cells = []
            lines = zip_longest(base.cells(y), ours.cells(y), theirs.cells(y), fillvalue=like.blank)
            for x, (old, mine, other) in enumerate(lines):
                cells.append(other if old == mine else mine)
                if old != mine != other != old:
                    clashing[x, y] = mine, other, old
            rows.append(like.text(cells))
        found = list(patches(clashing))
        for patch in found if len(found) <= _MOST_PATCHES else [list(clashing)]:
            steps = (
                [tiles_step(address, like, {tile: clashing[tile][side] for tile in patch})]
                for side in range(3 if base.rows or like.blank else 2)
            )
            self.clash("both sides painted there", *steps)
        return type(like)(tuple(rows), like.blank)


def why_of(base: Any, ours: Any, theirs: Any) -> str:
    if ours is ABSENT:
        return "ours deleted it, and theirs changed it"
    if theirs is ABSENT:
        return "ours changed it, and theirs deleted it"
    return "both sides set it" if base is ABSENT else "both sides changed it"


def renames(before: Document, after: Document) -> dict[str, str]:
    """Names that gave way to another in the same place, with the same fields."""
    gone, new = (
        [name for name in one if name not in other] for one, other in ((before, after), (after, before))
    )
    if not gone or not new:
        return {}
    gaps = [_gaps(before, after), _gaps(after, before)]
    found: dict[str, str] = {}
    for old in gone:
        alike = (name for name in new if gaps[0][old] == gaps[1][name] and same(before[old], after[name]))
        if isinstance(before[old], dict) and (name := next(alike, None)) is not None:
            found[old] = name
            new.remove(name)
    return found


def _gaps(own: Document, other: Document) -> dict[str, int]:
    """For each name, how many of those that both have come before it."""
    gaps, count = {}, 0
    for name in own:
        gaps[name] = count
        count += name in other
    return gaps


def _words(base: Any, ours: Any, theirs: Any) -> list[str] | None:
    """Lists of distinct words, such as tags, merge word by word, unless both sides replaced the same one."""
    sides: list[Any] = [[] if side is ABSENT else side for side in (base, ours, theirs)]
    for side in sides:
        if not isinstance(side, list) or not all(isinstance(one, str) for one in side):
            return None
    old, mine, other = map(set, sides)
    if any(len(set(side)) < len(side) for side in sides) or (old - mine - other and mine != other):
        return None
    orders = merged_order((mine & other) | ((mine | other) - old), *sides)
    return orders.ours if orders.ours == orders.theirs else None
