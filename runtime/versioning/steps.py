"""Writes down what one side of a clash has, and makes a document have it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from behaviours.assets.clashes import Clash, Step
from behaviours.assets.files import Document
from behaviours.assets.layouts import Layout
from runtime.versioning.fields import joined, split
from runtime.versioning.grids import Grid, PictureGrid, RaggedGrid, Tile
from runtime.versioning.nodes import DRAFTS, NODES, PARENT, DerivedId, Nodes
from runtime.versioning.parts import ABSENT, Address, Items, Mark, free_key, value_at, without
from runtime.versioning.tables import COLUMNS, ROWS, WIDTH


def value_step(address: Address, value: Any, after: str | None = None) -> Step:
    if isinstance(value, Mark):
        return Step(address, removed=True)
    return Step(address, joined(without(value, WIDTH)), after=after)


def tiles_step(address: Address, grid: Grid, cells: Mapping[Tile, str]) -> Step:
    runs: list[tuple[int, int, list[str]]] = []
    for x, y in sorted(cells, key=lambda tile: tile[::-1]):
        if not runs or (runs[-1][0] + len(runs[-1][2]), runs[-1][1]) != (x, y):
            runs.append((x, y, []))
        runs[-1][2].append(cells[x, y])
    gap = " " if isinstance(grid, PictureGrid) else ""
    return Step(address, tiles=tuple((x, y, gap.join(run)) for x, y, run in runs))


def cells_of(step: Step) -> dict[Tile, str]:
    is_picture = step.at[-1] == "cells"
    return {
        (x + offset, y): cell
        for x, y, run in step.tiles
        for offset, cell in enumerate(run.split() if is_picture else run)
    }


def preceding(items: Items, key: str, among: Mapping[str, Any] | set[str]) -> str:
    """The nearest earlier sibling that is `among` those, or ""."""
    siblings = items.lists()[items.holder(key)]
    return next((one for one in reversed(siblings[: siblings.index(key)]) if one in among), "")


def with_steps(parts: Document, layout: Layout, sides: Iterable[Sequence[Step]]) -> Document:
    """Takes a side of each of some clashes. Raises `ValueError` if what one is about has gone."""
    for steps in sides:
        for step in steps:
            if _is_malformed(step, layout):
                raise ValueError("the list of clashes is damaged")
            # A column comes back with its cells, in whichever rows there still are.
            is_of_column = layout.shape == "table" and step is not steps[0]
            if not is_of_column or value_at(parts, step.at[:2]) is not ABSENT:
                parts = _with_step(parts, layout, step, 0, ())
    if isinstance(nodes := parts.get(NODES), Nodes):
        parts = parts | {NODES: _connected(nodes)}
    return parts


def _is_malformed(step: Step, layout: Layout) -> bool:
    """Whether it would leave no tree or no table. People can edit the list."""
    if step.at[0] not in {"tree": (NODES,), "table": (ROWS, COLUMNS)}.get(layout.shape, ()):
        return False
    if len(step.at) == 1:
        return step.removed or step.value is not UNSET
    return step.at[2:3] == (PARENT,) or (layout.shape == "tree" and step.removed and step.at[2:] == ("id",))


def _with_step(holder: Any, layout: Layout, step: Step, depth: int, path: tuple[str, ...]) -> Any:
    name, is_last = step.at[depth], depth == len(step.at) - 1
    is_item = is_last and step.after is not None
    if holder is ABSENT or holder == []:
        if step.removed:
            return holder
        if is_item or path[-1] in layout.collections:
            holder = Items() if is_item else {}
    if not isinstance(holder, dict) or (isinstance(holder, Items) and not is_last and name not in holder):
        raise ValueError(f"“{step.at[depth - (not isinstance(holder, dict))]}” is no longer there")
    copy, old = type(holder)(holder), holder.get(name, ABSENT)
    path = (*path, "*" if isinstance(holder, Items) else name)
    new = _value(old, layout, step, path) if is_last else _with_step(old, layout, step, depth + 1, path)
    is_emptied = step.removed and not is_last and not new and old and not isinstance(new, Nodes)
    is_optional = layout.shape != "table" and (isinstance(new, Items) or name in layout.collections)
    if new is ABSENT or (is_emptied and is_optional and not isinstance(holder, Items)):
        copy.pop(name, None)
    elif isinstance(copy, Items) and is_last:
        if isinstance(copy, Nodes):
            new = _as_node(new, old, step)
        if step.after is None:
            copy[name] = new
        else:
            rest = [(key, one) for key, one in copy.items() if key != name]
            keys = [key for key, _ in rest]
            index = keys.index(step.after) + 1 if step.after in keys else len(keys) if step.after else 0
            copy = type(copy)([*rest[:index], (name, new), *rest[index:]])
    else:
        copy[name] = new
    return copy


def _value(old: Any, layout: Layout, step: Step, path: tuple[str, ...]) -> Any:
    if step.removed:
        return ABSENT
    if step.value is not UNSET:
        if layout.shape == "table":
            return _table_value(step)
        return split(step.value, layout, path, old)
    if step.order and isinstance(old, Items):
        wanted = [key for key in dict.fromkeys(step.order) if key in old]
        ordered, listed = iter(wanted), set(wanted)
        return type(old)((key, old[key]) for key in (next(ordered) if one in listed else one for one in old))
    if step.tiles and isinstance(old, Grid):
        cells = cells_of(step)
        if not isinstance(old, RaggedGrid) and any(x >= len(old.row(y)) for x, y in cells):
            raise ValueError("those tiles are no longer there")
        return old.painted(cells)
    if old is ABSENT or step.tiles or step.order:
        raise ValueError(f"“{step.at[-1]}” is no longer there")
    return old


def _table_value(step: Step) -> Any:
    value, is_line = step.value, step.at[0] in (ROWS, COLUMNS)
    cells = value.values() if len(step.at) == 2 and isinstance(value, dict) else [value]
    is_shaped = len(step.at) == 3 or (len(step.at) == 2 and isinstance(value, dict))
    if is_line and not (is_shaped and all(isinstance(cell, str) for cell in cells)):
        raise ValueError("a table's cells are text")
    return value


def _as_node(node: Any, old: Any, step: Step) -> Document:
    if type(node) is not dict:
        raise ValueError("a node is an object")
    parent = step.parent or (DRAFTS if old is ABSENT else old[PARENT])
    own = step.at[-1]
    return {**node, "id": node.get("id", DerivedId("" if own.startswith("+") else own)), PARENT: parent}


def _connected(nodes: Nodes) -> Nodes:
    """A node whose parent has gone, or that would be inside itself, becomes a draft and is not lost."""
    nodes = Nodes(nodes)
    for key in nodes:
        parent, group = nodes.holder(key)
        is_held = parent in nodes and group in ("children", "decorators", "services")
        is_top = not parent and group in ("root", "drafts")
        if not (is_held or is_top) or key in nodes.ancestors(key):
            nodes[key] = nodes[key] | {PARENT: DRAFTS}
    return nodes


def readdressed(clashes: list[Clash], parts: Document, fresh: Document, layout: Layout) -> list[Clash]:
    """From the keys of `parts` to those of `fresh`, the same document as it is read from its file."""
    known: dict[int, dict[str, str]] = {}

    def renamed(old: Any, new: Any, key: str) -> str:
        if not (key and isinstance(old, Items) and isinstance(new, Items)):
            return key
        if id(old) not in known:
            known[id(old)] = dict(_pairs(old, new))
        return known[id(old)].get(key) or free_key(key, new)

    def column(key: str) -> str:
        return renamed(parts[COLUMNS], fresh[COLUMNS], key)

    def moved(step: Step) -> Step:
        old: Any = parts
        new: Any = fresh
        address, holders = list[str](), (old, new)
        for name in step.at:
            address.append(own := renamed(old, new, name))
            holders, old, new = (old, new), value_at(old, (name,)), value_at(new, (own,))
        if layout.shape == "table" and step.at[0] == ROWS:
            address[2:] = map(column, step.at[2:])
            if isinstance(step.value, dict):
                step = replace(step, value={column(key): cell for key, cell in step.value.items()})
        return replace(
            step,
            at=tuple(address),
            parent=step.parent and (renamed(*holders, step.parent[0]), step.parent[1]),
            after=step.after and renamed(*holders, step.after),
            order=tuple(renamed(old, new, key) for key in step.order),
        )

    return [
        replace(one, **{side: tuple(map(moved, getattr(one, side))) for side in ("ours", "theirs", "base")})
        for one in clashes
    ]


def _pairs(old: Items, new: Items) -> Iterator[tuple[str, str]]:
    old_lists, new_lists = old.lists(), new.lists()
    waiting = [(holder, holder) for holder in old_lists if not holder[0]]
    for one, other in waiting:
        for pair in zip(old_lists.get(one, ()), new_lists.get(other, ()), strict=False):
            yield pair
            if isinstance(old, Nodes):
                groups = ("decorators", "services", "children")
                waiting += [((pair[0], group), (pair[1], group)) for group in groups]
