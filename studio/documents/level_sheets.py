"""Copying, clearing and laying an area of what a level has for each tile: its kind, ground and pictures."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from levels.art.reading import symbols_of
from levels.art.regions import clear_art, copy_art, flip_art, paste_art, turn_art
from levels.stamp import LEFT_OUT, TAKEN
from levels.terrain import GROUNDS, KEPT_CLEAR, grounds_with
from levels.tiles import LEGEND, TileKind, free_symbols
from studio.documents.changes import value_at, with_value
from studio.documents.level_edits import sheet_of
from studio.documents.level_layers import TILES, picture_layers_in
from studio.documents.level_motion import Motion, Turn
from studio.documents.level_parts import Area, shape_of

Cells = NDArray[np.str_]
_NO_ART: Document = {"tilesets": {}, "looks": {}, "layers": [], "drawn_for": []}


def legend_of(level: Document) -> dict[str, TileKind]:
    return LEGEND | msgspec.convert(level.get("legend", {}), dict[str, TileKind])


def copied_sheets(
    level: Document, area: Area, box: tuple[int, int, int, int], closed: Collection[str]
) -> Document:
    """The fields of a stamp of that box, for the layers that are not `closed`."""
    shape, fields = shape_of(level), dict[str, Any]()
    window = slice(box[1], box[1] + box[3]), slice(box[0], box[0] + box[2])
    mask = area.spread(shape)[window]

    def cut(rows: list[str], blank: str) -> list[str]:
        return _rows(np.where(mask, symbols_of(rows, shape)[window], blank))

    if TILES not in closed:
        fields["tiles"] = tiles = cut(level["tiles"], ".")
        fields["mask"] = [] if mask.all() else _rows(np.where(mask, TAKEN, LEFT_OUT))
        fields["legend"] = _used(level.get("legend", {}), tiles)
        if (terrain := level.get("terrain")) is not None:
            ground = cut(sheet_of(level, "ground"), next(iter(GROUNDS)))
            layers, clear = _used(terrain.get("layers", {}), ground), cut(sheet_of(level, "clear"), ".")
            fields["terrain"] = {"layers": layers, "ground": ground, "clear": clear}
    if level.get("art"):
        only = Area(box[0], box[1], mask).tiles()
        fields["art"] = copy_art(level, box, only, picture_layers_in(closed))
    return {name: value for name, value in fields.items() if value}


def cleared(level: Document, area: Area, closed: Collection[str]) -> Document:
    """The tiles become floor, with no pictures. The ground stays."""
    level = clear_art(level, area.box.tiles, area.tiles(), picture_layers_in(closed))
    if TILES in closed:
        return level
    return level | {"tiles": _laid(level["tiles"], area, np.full(area.mask.shape, "."))}


def stamp_area(stamp: Document, motion: Motion) -> Area | None:
    """Where a stamp's tiles land, if it has any."""
    if not (stamp.get("tiles") or stamp.get("art")):
        return None
    shape = stamp["size"][::-1]
    mask = symbols_of(stamp["mask"], shape) == TAKEN if stamp.get("mask") else np.ones(shape, bool)
    return Area(int(motion.to[0]), int(motion.to[1]), motion.turn.cells(mask))


def with_sheets(
    level: Document, stamp: Document, motion: Motion, closed: Collection[str], notes: list[str]
) -> Document:
    """Lays a stamp's tiles, which must fit. A character that means something else here is exchanged."""
    if (area := stamp_area(stamp, motion)) is None:
        return level

    def cells(rows: list[str], symbols: Mapping[int, str]) -> Cells:
        return motion.turn.cells(symbols_of([row.translate(symbols) for row in rows], stamp["size"][::-1]))

    symbols: dict[int, str] = {}
    if stamp.get("tiles") and TILES not in closed:
        symbols, added = _matched(set("".join(stamp["tiles"])), legend_of(stamp), legend_of(level), notes)
        level = level | {"tiles": _laid(level["tiles"], area, cells(stamp["tiles"], symbols))}
        level |= {"legend": level.get("legend", {}) | added} if added else {}
        if level.get("terrain") is not None:
            level = _with_ground(level, stamp, area, motion.turn, notes)
        elif stamp.get("terrain"):
            notes.append("This level has no terrain, so the ground was left out.")
    if art := stamp.get("art"):
        art = _NO_ART | art
        art["looks"] = {symbol.translate(symbols): look for symbol, look in art["looks"].items()}
        art["drawn_for"] = [row.translate(symbols) for row in art["drawn_for"]]
        level = paste_art(level, _turned(art, motion.turn), (area.left, area.top), picture_layers_in(closed))
    return level


def _with_ground(level: Document, stamp: Document, area: Area, turn: Turn, notes: list[str]) -> Document:
    """Tiles from a level with no terrain are kept clear, or trees would grow in the room."""
    shape, terrain = stamp["size"][::-1], stamp.get("terrain")
    sheets = {"clear": sheet_of(stamp, "clear") if terrain else [KEPT_CLEAR * shape[1]] * shape[0]}
    if terrain:
        ground, layers = sheet_of(stamp, "ground"), value_at(level, ("terrain", "layers"), {})
        brought = grounds_with(terrain.get("layers", {}))
        symbols, added = _matched(set("".join(ground)), brought, grounds_with(layers), notes)
        level = with_value(level, ("terrain", "layers"), layers | added) if added else level
        sheets["ground"] = [row.translate(symbols) for row in ground]
    for name, rows in sheets.items():
        old = sheet_of(level, name)
        if (new := _laid(old, area, turn.cells(symbols_of(rows, shape)))) != old:
            level = with_value(level, ("terrain", name), new)
    return level


def _matched(
    used: Iterable[str], brought: Mapping[str, Any], own: Mapping[str, Any], notes: list[str]
) -> tuple[dict[int, str], Document]:
    """The level's character for each one that is brought, and the fields of the kinds that it lacks."""
    symbols, added, free = {}, {}, free_symbols({*own, *brought})
    for symbol in sorted(used):
        kind = brought[symbol]
        alike = [other for other in (symbol, *own) if own.get(other) == kind]
        symbols[ord(symbol)] = new = alike[0] if alike else next(free) if symbol in own else symbol
        if not alike:
            usual = msgspec.to_builtins(type(kind)())
            added[new] = {name: one for name, one in msgspec.to_builtins(kind).items() if one != usual[name]}
        if not alike and new != symbol:
            notes.append(
                f"This level uses “{symbol}” otherwise, so {kind.name or 'that'} is written “{new}”."
            )
    return symbols, added


def _turned(art: Document | None, turn: Turn) -> Document | None:
    art = flip_art(art) if turn.is_mirrored else art
    for _ in range(turn.quarters):
        art = turn_art(art)
    return art


def _laid(rows: list[str], area: Area, cells: Cells) -> list[str]:
    down, across = area.window
    band = symbols_of(rows[down], (len(area.mask), len(rows[0])))
    band[:, across] = np.where(area.mask, cells, band[:, across])
    return [*rows[: down.start], *_rows(band), *rows[down.stop :]]


def _rows(cells: Cells) -> list[str]:
    return [row.tobytes().decode("utf-32-le") for row in cells]


def _used(kinds: Document, rows: list[str]) -> Document:
    used = set("".join(rows))
    return {symbol: fields for symbol, fields in kinds.items() if symbol in used}
