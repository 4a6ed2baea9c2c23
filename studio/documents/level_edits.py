"""Edits to a level. Each takes a document and returns a new one."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from behaviours.assets import limits
from behaviours.assets.files import Document
from behaviours.assets.ids import NewIds
from behaviours.assets.problems import Place
from behaviours.keys.types import Point
from levels.resizing import stretched
from levels.terrain import GROUNDS
from runtime.paths.regions import Regions
from studio.documents.changes import as_typed, value_at, with_value

Tile = tuple[int, int]
Mask = NDArray[np.bool_]  # By [row, column].
Tiles = Iterable[Tile] | Mask
PLACED = ("agents", "things", "zones")


def tile_at(point: Point) -> Tile:
    return math.floor(point[0]), math.floor(point[1])


def snapped(point: Point, free: bool = False) -> list[float]:
    """To the nearest half metre, unless `free`."""
    return [as_typed(value if free else round(value * 2) / 2) for value in point]


def line_of_tiles(start: Tile, end: Tile) -> Iterator[Tile]:
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    for step in range(steps + 1):
        x, y = (math.floor(a + (b - a) * step / steps + 0.5) for a, b in zip(start, end, strict=True))
        yield x, y


def flooded(rows: list[str], start: Tile) -> Mask:
    """The tiles of one kind that are joined to this one."""
    codes = _codes(rows)
    if not _holds(rows, start):
        return np.zeros(codes.shape, np.bool_)
    regions = Regions((codes == codes[start[::-1]]).astype(np.int32, order="C")).whole()
    return np.asarray(regions == regions[start[::-1]])


def rectangle(rows: list[str], corner: Tile, opposite: Tile) -> Mask:
    mask = np.zeros((len(rows), max(map(len, rows))), np.bool_)
    across, down = (
        slice(max(0, min(ends)), max(0, max(ends) + 1)) for ends in zip(corner, opposite, strict=True)
    )
    mask[down, across] = True
    return mask


def each_tile(tiles: Tiles) -> Iterable[Tile]:
    return (
        zip(*(axis.tolist() for axis in np.nonzero(tiles.T)), strict=True)
        if isinstance(tiles, np.ndarray)
        else tiles
    )


def _codes(rows: list[str]) -> NDArray[np.uint32]:
    """Each tile's character, as a number."""
    return np.array(rows, np.str_).view(np.uint32).reshape(len(rows), -1)


def painted(level: Document, tiles: Tiles, symbol: str) -> Document:
    return level | {"tiles": _with_symbol(level["tiles"], tiles, symbol)}


def nearest_free(solid: NDArray[np.bool_], point: Sequence[float]) -> list[float] | None:
    """The middle of the nearest tile that is not solid, if there is one."""
    (x, y), reach = map(math.floor, point), 2
    while reach < 4 * max(solid.shape):
        left, top = max(0, x - reach), max(0, y - reach)
        free = np.argwhere(~solid[top : y + reach + 1, left : x + reach + 1].T).tolist()
        middles = ([left + column + 0.5, top + row + 0.5] for column, row in free)
        if nearest := min(middles, key=lambda middle: math.dist(middle, point), default=None):
            return nearest
        reach *= 2
    return None


def sheet_of(level: Document, name: str) -> list[str]:
    """The rows of its terrain's "ground" or "clear", written out in full."""
    blank = next(iter(GROUNDS)) if name == "ground" else "."
    return list(value_at(level, ("terrain", name)) or [blank * len(row) for row in level["tiles"]])


def with_ground(level: Document, tiles: Tiles, name: str, symbol: str) -> Document:
    """Paints its terrain's "ground" or "clear". A level with no terrain gets one."""
    return with_value(level, ("terrain", name), _with_symbol(sheet_of(level, name), tiles, symbol))


def _with_symbol(rows: list[str], tiles: Tiles, symbol: str) -> list[str]:
    if isinstance(tiles, np.ndarray):
        codes = _codes(rows)
        codes[tiles] = ord(symbol)
        return list(codes.view(f"U{codes.shape[1]}").ravel().tolist())
    changed: dict[int, list[str]] = {}
    for x, y in (tile for tile in tiles if _holds(rows, tile)):
        if y not in changed:
            changed[y] = list(rows[y])
        changed[y][x] = symbol
    return ["".join(changed[y]) if y in changed else row for y, row in enumerate(rows)]


def resized(level: Document, columns: int, rows: int) -> Document:
    """The right and bottom edges move, with their wall if they are all wall. Raises `ValueError`."""
    if not 3 <= min(columns, rows) <= max(columns, rows) <= limits.LEVEL_SIDE:
        raise ValueError(f"A side is from 3 to {limits.LEVEL_SIDE} tiles.")
    fitted = stretched(level, columns, rows)
    tiles = fitted["tiles"]
    for placed in (*level.get("agents", ()), *level.get("things", ())):
        x, y = tile_at(placed["at"])
        if not _holds(tiles, (x, y)) or (tiles[y][x] == "#" != level["tiles"][y][x]):
            raise ValueError(f"That would cut off {placed.get('id', 'something placed')}; move it first.")
    return fitted


def free_id(level: Document, stem: str) -> str:
    """For an agent, a thing or a zone. `stem` may be the name of an asset in a subfolder."""
    return NewIds(one.get("id") for name in PLACED for one in level.get(name, ())).like(
        stem.rpartition("/")[2]
    )


def with_placed(level: Document, group: str, stem: str, fields: Document) -> tuple[Document, Place]:
    """Adds an agent, a thing or a zone, with a new id unless its fields have one. Also returns its place."""
    own = fields.get("id") or free_id(level, stem)
    placed = [*level.get(group, ()), {"id": own} | fields | {"id": own}]
    return level | {group: placed}, (group, len(placed) - 1)


def with_waypoint(level: Document, patrol: str, index: int | None, at: list[float]) -> tuple[Document, Place]:
    """Inserts one, by default last. A patrol that is not there is made."""
    place: Place = ("patrols", patrol, "points")
    points = list(value_at(level, place, ()))
    index = len(points) if index is None else index
    points.insert(index, at)
    return with_value(level, place, points), (*place, index)


def free_patrol_name(level: Document, stem: str) -> str:
    return NewIds(level.get("patrols", {})).like(stem)


def _holds(rows: list[str], tile: Tile) -> bool:
    return 0 <= tile[1] < len(rows) and 0 <= tile[0] < len(rows[0])
