"""The changes between two versions of a document, and applying or undoing one of them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from runtime.versioning.documents import as_grids, layout_of, place_of, put_together, taken_apart, with_part
from runtime.versioning.fields import joined
from runtime.versioning.grids import OUTSIDE, Grid, Tile, changed_cells, patches
from runtime.versioning.matching import moved_keys
from runtime.versioning.nodes import PARENT, DerivedId, Nodes
from runtime.versioning.parts import ABSENT, Address, Items, Mark, same, value_at, without
from runtime.versioning.tables import COLUMNS, ROWS, WIDTH

Kind = Literal["added", "removed", "changed", "moved", "painted", "resized"]


class Change(NamedTuple):
    """One difference between two versions of a document.

    Addresses are like (NODES, "wait_1", "params", "seconds"), ("agents", "guard", "at"), ("keys", "alert"),
    ("tiles",), (ROWS, "pistol", "damage") and (COLUMNS, "damage"). A whole branch or column is one change.
    """

    kind: Kind
    address: Address
    # JSON, or `ABSENT`. A node is given without those that it holds. For "moved" it is the parent's key and
    # list (empty outside trees) and the index there; for "resized", the columns and rows.
    before: Any
    after: Any
    before_place: Place | None  # In each document; None if the node or item is not there.
    after_place: Place | None
    cells: Mapping[Tile, tuple[str, str]] = {}  # For "painted": one patch of tiles, each before and after.


class Comparison:
    """Two versions of a project's file, such as "trees/guard.json", compared by meaning."""

    def __init__(self, file: str, before: Document, after: Document) -> None:
        self.file, self.layout = file, layout_of(file)
        self.before = taken_apart(before, self.layout)
        self.after = taken_apart(after, self.layout, self.before)

    @cached_property
    def changes(self) -> list[Change]:
        return list(self._between(self.before, self.after, ()))

    def undone(self, change: Change) -> Document:
        """The later version, without that change."""
        return self._taken(self.after, self.before, change)

    def applied(self, change: Change) -> Document:
        """The earlier version, with that change."""
        return self._taken(self.before, self.after, change)

    def _taken(self, target: Document, source: Document, change: Change) -> Document:
        if change.kind == "resized":  # All its grids are of one size.
            for one in (one for one in self.changes if one.kind == "resized"):
                grid = value_at(target, one.address).sized_as(value_at(source, one.address))
                target = with_part(target, _nested(source, one.address, grid), self.layout, one.address)
        else:
            is_move = change.kind == "moved"
            target = with_part(target, source, self.layout, change.address, is_move, change.cells)
        return put_together(target, self.layout)

    def _change(self, kind: Kind, address: Address, before: Any, after: Any) -> Change:
        before, after = (joined(without(value, PARENT, WIDTH)) for value in (before, after))
        first, second = (place_of(parts, self.layout, address) for parts in (self.before, self.after))
        return Change(kind, address, before, after, first, second)

    def _between(self, old: Any, new: Any, address: Address) -> Iterator[Change]:
        if same(old, new) or (isinstance(old, DerivedId) and isinstance(new, DerivedId)):
            return
        if grids := as_grids(old, new):
            with suppress(ValueError):
                yield from list(self._between_grids(*grids, address))
                return
        if lists := as_items(old, new):
            yield from self._between_items(lists[0], lists[1], address)
        elif objects := as_objects(address[-1:] and address[-1] in self.layout.collections, old, new):
            for name in objects[1] | objects[0]:
                if name not in (PARENT, WIDTH) and not self._is_of_changed_column(address, name):
                    one, other = (side.get(name, ABSENT) for side in objects)
                    yield from self._between(one, other, (*address, name))
        elif not (isinstance(old, Mark) and isinstance(new, Mark)):
            old, new = (ABSENT if isinstance(value, Mark) else value for value in (old, new))
            kind: Kind = "added" if old is ABSENT else "removed" if new is ABSENT else "changed"
            yield self._change(kind, address, old, new)

    def _is_of_changed_column(self, address: Address, name: str) -> bool:
        is_cell = self.layout.shape == "table" and address[:1] == (ROWS,)
        return is_cell and (name in self.before[COLUMNS]) != (name in self.after[COLUMNS])

    def _between_items(self, old: Items, new: Items, address: Address) -> Iterator[Change]:
        old_lists, new_lists = old.lists(), new.lists()
        moved = moved_items(old, new)
        for key in new:
            if key in moved:
                first, second = (
                    (*side.holder(key), lists[side.holder(key)].index(key))
                    for side, lists in ((old, old_lists), (new, new_lists))
                )
                yield self._change("moved", (*address, key), first, second)
            if key in old:
                yield from self._between(old[key], new[key], (*address, key))
            elif _is_top(key, new, old):
                yield self._change("added", (*address, key), ABSENT, new[key])
        for key in old:
            if key not in new and _is_top(key, old, new):
                yield self._change("removed", (*address, key), old[key], ABSENT)

    def _between_grids(self, old: Grid, new: Grid, address: Address) -> Iterator[Change]:
        cells = changed_cells(old, new)
        inside = {tile: pair for tile, pair in cells.items() if OUTSIDE not in pair}
        if len(inside) < len(cells):
            yield self._change("resized", address, old.size, new.size)
        for patch in patches(inside):
            painted = inside if len(patch) == len(inside) else {tile: inside[tile] for tile in patch}
            yield self._change("painted", address, ABSENT, ABSENT)._replace(cells=painted)


def moved_items(old: Items, new: Items) -> set[str]:
    """Those that have another parent, or another place among the siblings that stayed."""
    moved = {key for key in new if key in old and old.holder(key) != new.holder(key)}
    old_lists = old.lists()
    for holder, keys in new.lists().items():
        if keys != old_lists.get(holder):
            moved |= moved_keys(old_lists.get(holder, ()), keys)
    return moved


def as_items(*values: Any) -> list[Items] | None:
    """Each as a list of items, if one is and the rest are so or empty."""
    others = [one for one in values if not isinstance(one, Items)]
    if len(others) == len(values) or any(one is not ABSENT and one != [] for one in others):
        return None
    return [one if isinstance(one, Items) else Items() for one in values]


def as_objects(is_collection: object, *values: Any) -> list[Document] | None:
    """Each as an object, if all are. A collection that is left out is an empty one."""
    objects: list[Any] = [{} if one is ABSENT and is_collection else one for one in values]
    return objects if all(type(one) is dict for one in objects) else None


def _is_top(key: str, own: Items, other: Items) -> bool:
    """Whether a node that only one side has is not inside another such."""
    return not isinstance(own, Nodes) or not (parent := own.holder(key)[0]) or parent in other


def _nested(parts: Any, address: Address, value: Any) -> Any:
    if not address:
        return value
    return type(parts)({**parts, address[0]: _nested(parts[address[0]], address[1:], value)})
