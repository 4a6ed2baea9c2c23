"""Takes a document of any kind apart, and puts it together again."""

from collections.abc import Collection
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.kinds import TABLE, TREE, folder_of
from behaviours.assets.layouts import Layout
from behaviours.assets.problems import Place
from levels.layout import LEVEL_LAYOUT
from runtime.versioning.fields import joined, split
from runtime.versioning.grids import Grid, RaggedGrid, Tile, changed_cells
from runtime.versioning.nodes import NODES, Nodes, joined_tree, split_tree, take_node
from runtime.versioning.parts import ABSENT, Address, Items, value_at, without
from runtime.versioning.tables import COLUMNS, ROWS, joined_table, split_table

# git starts a merge for each file, and finding every feature's kinds takes longer than most merges do.
_OF_LARGE_FILES = {TREE.folder: TREE.layout, TABLE.folder: TABLE.layout, "levels": LEVEL_LAYOUT}


def layout_of(file: str) -> Layout:
    """Of a project's file, such as "trees/guard.json"."""
    if layout := _OF_LARGE_FILES.get(folder_of(file)):
        return layout
    from runtime.project.asset_kinds import ASSET_KINDS

    kind = ASSET_KINDS.get(folder_of(file))
    return kind.layout if kind else Layout()


def taken_apart(document: Document, layout: Layout, like: Document | None = None) -> Document:
    """What it shares with `like`, which is another version taken apart, gets the same address."""
    if layout.shape == "table":
        return split_table(document, like)
    if layout.shape == "tree":
        return split_tree(document, layout, like)
    parts: Document = split(document, layout, (), like)
    return parts


def put_together(parts: Document, layout: Layout) -> Document:
    if layout.shape == "table":
        return joined_table(parts)
    document: Document = joined_tree(parts) if layout.shape == "tree" else joined(parts)
    return document


def place_of(parts: Document, layout: Layout, address: Address) -> Place | None:
    """Where an address is in the document; None if an item on the way is not there."""
    if layout.shape == "table" and address[0] in (ROWS, COLUMNS) and len(address) > 1:
        if (place := parts[address[0]].places.get(address[1])) is None:
            return None
        column = parts[COLUMNS].places.get(address[-1], ()) if address[0] == ROWS and address[2:] else ()
        return ("rows", *place, *column[1:])
    found: Place = ()
    value: Any = parts
    for step in address:
        if isinstance(value, Items) and step not in value.places:
            return None
        if isinstance(value, Items):
            found = (*(() if isinstance(value, Nodes) else found), *value.places[step])
        else:
            found = (*found, step)
        value = value_at(value, (step,))
    return found


def with_part(
    target: Document,
    source: Document,
    layout: Layout,
    address: Address,
    only_place: bool = False,
    tiles: Collection[Tile] = (),
) -> Document:
    """`target`, with what `source` has at an address: its value, its place in a list, or some tiles."""
    if address[0] == NODES and len(address) == 2:
        nodes = Nodes(target[NODES])
        take_node(nodes, source[NODES], address[1])
        return target | {NODES: nodes}
    changed: Document = _with_part(target, source, layout, address, only_place, tiles)
    if layout.shape == "table" and address[0] == COLUMNS and len(address) == 2 and not only_place:
        key, rows = address[1], Items(changed[ROWS])
        for name, row in rows.items():
            cell = value_at(source, (ROWS, name, key))
            rows[name] = without(row, key) if cell is ABSENT else row | {key: cell}
        return changed | {ROWS: rows}
    return changed


def _with_part(
    target: Any, source: Any, layout: Layout, address: Address, only_place: bool, tiles: Collection[Tile]
) -> Any:
    if not address:
        return target if only_place else _with_tiles(target, source, tiles) if tiles else source
    step = address[0]
    holder = target if isinstance(target, dict) else type(source)() if isinstance(source, dict) else {}
    old, other = holder.get(step, ABSENT), value_at(source, (step,))
    new = _with_part(old, other, layout, address[1:], only_place, tiles)
    is_collection = isinstance(new, Items) or (isinstance(new, dict) and step in layout.collections)
    copy = type(holder)(holder)
    if new is ABSENT or (other is ABSENT and is_collection and not new):
        copy.pop(step, None)
    elif isinstance(copy, Items) and (old is ABSENT or (only_place and len(address) == 1)):
        copy.put(step, new, source)
    elif old is ABSENT and isinstance(source, dict) and step in source:
        ordered = Items(copy)
        ordered.put(step, new, Items(source))
        return dict(ordered)
    else:
        copy[step] = new
    return copy


def _with_tiles(target: Any, source: Any, tiles: Collection[Tile]) -> Any:
    mine, other = as_grids(target, source) or (Grid(()), Grid(()))
    if not mine.rows and not isinstance(mine, RaggedGrid):
        mine = Grid(tuple(mine.blank * len(row) for row in other.rows), mine.blank)
    changed = changed_cells(mine, other)
    painted = mine.painted({tile: changed[tile][1] for tile in tiles if tile in changed})
    return painted if changed_cells(painted, other) else source


def as_grids(one: Any, other: Any) -> tuple[Grid, Grid] | None:
    """Both as grids, if they can be compared cell by cell. Some kinds of grid are blank when left out."""
    if isinstance(one, Grid) and isinstance(other, Grid):
        return (one, other) if one.blank or (one.rows and other.rows) else None
    if isinstance(one, Grid) and one.blank and other is ABSENT:
        return one, type(one)((), one.blank)
    if isinstance(other, Grid) and other.blank and one is ABSENT:
        return type(other)((), other.blank), other
    return None
