"""Painting tiles, the ground beneath them, and the mask that keeps the ground clear."""

import itertools
from collections import Counter

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPen

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from levels.terrain import GROUNDS, KEPT_CLEAR
from levels.tiles import TileKind
from runtime.snapshots.snapshot import Snapshot
from runtime.view.colours import tinted
from runtime.view.viewport import Viewport
from studio.documents.level_edits import (
    Tile,
    Tiles,
    each_tile,
    flooded,
    line_of_tiles,
    painted,
    rectangle,
    sheet_of,
    tile_at,
    with_ground,
)
from studio.documents.level_layers import TILES
from studio.documents.level_parts import Area
from studio.documents.level_stamps import LevelEdit
from studio.documents.level_state import ERASE_CELLS, PAINT_CELLS, TILE
from studio.editors.world.editing.cell_painting import CellPainting, draw_block
from studio.editors.world.editing.stamp_picture import draw_area
from studio.editors.world.gestures.dragging import Drag
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context

_CELLS = {"tileset cells": PAINT_CELLS, "erase cells": ERASE_CELLS}


class _TileTool(Tool):
    """The base class of the tools that paint tiles or ground."""

    swatches = TILE
    is_stroke = False  # It puts a whole block of cells at each tile, and does not fill its tiles with them.

    def options(self, world: Snapshot) -> dict[str, str]:
        legend = sorted(world.grid.legend.items(), key=lambda entry: entry[0] != "#")
        names = Counter(kind.name for _, kind in legend)
        grounds = world.grid.terrain.grounds if world.grid.terrain else GROUNDS
        return (
            {_name_of(symbol, kind, names): symbol for symbol, kind in legend}
            | {f"ground: {kind.name or symbol}": f"ground {symbol}" for symbol, kind in grounds.items()}
            | {"keep clear": f"clear {KEPT_CLEAR}", "let grow": "clear ."}
            | (_CELLS if world.level.art and world.level.art.fields.tilesets else {})
        )

    def tiles(self, rows: list[str], trail: list[Tile]) -> Tiles:
        """Those to paint, given each tile that the pointer has been over."""
        raise NotImplementedError

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Drag:
        trail: list[Tile] = []
        edit = LevelEdit(world.project, world.level)
        painting = CellPainting(context, world, option, self.is_stroke) if option in _CELLS.values() else None

        def change(level: Document, to: Point) -> Document:
            x, y = tile_at(to)
            trail.append((min(max(x, -1), world.grid.columns), min(max(y, -1), world.grid.rows)))
            if painting:
                return painting.painted(level, each_tile(self.tiles(painting.rows, trail)), trail[0])
            if len(option) > 1:
                name, symbol = option[:-2], option[-1]
                return with_ground(level, self.tiles(sheet_of(level, name), trail), name, symbol)
            new = painted(level, self.tiles(level["tiles"], trail), option or ".")
            starts = (tile_at(agent["at"]) for agent in level.get("agents", ()))
            is_built_over = any(new["tiles"][y][x] != level["tiles"][y][x] for x, y in starts)
            return edit.settled(new) if is_built_over else new

        return self._begin(context, world, at, painting.layer if painting else TILES, change)

    def paint(self, context: Context, view: Viewport, at: Point | None, option: str) -> None:
        if (terrain := view.world.grid.terrain) and option.startswith("clear "):
            draw_area(
                view.painter, view.camera, Area(0, 0, terrain.clear), tinted(context.look.theme.accent, 110)
            )
        if at and option == PAINT_CELLS:
            draw_block(view, context.level.cells, tile_at(at))
        if at and view.world.grid.holds(*at):
            view.painter.setPen(QPen(context.look.colour("accent"), 1.5))
            view.painter.setBrush(tinted(context.look.theme.accent, 40))
            view.painter.drawRect(view.camera.transform.mapRect(QRectF(*tile_at(at), 1, 1)))


class Brush(_TileTool):
    """The level tool that paints tiles or ground freehand."""

    title, icon, key, hint = "Brush", "brush", "B", "Drag to paint tiles or ground."
    is_stroke = True

    def tiles(self, rows: list[str], trail: list[Tile]) -> Tiles:
        return (tile for leg in itertools.pairwise([trail[0], *trail]) for tile in line_of_tiles(*leg))


class Eraser(Brush):
    """The brush that turns tiles back into floor."""

    title, icon, key, hint = "Erase", "eraser", "E", "Drag to turn tiles back into floor."
    swatches = ""

    def options(self, world: Snapshot) -> dict[str, str]:
        return {}


class LineTool(_TileTool):
    """The level tool that paints a straight line of tiles."""

    title, icon, key, hint = "Line", "vector-line", "L", "Drag a line of tiles."
    is_stroke = True

    def tiles(self, rows: list[str], trail: list[Tile]) -> Tiles:
        return line_of_tiles(trail[0], trail[-1])


class RectangleTool(_TileTool):
    """The level tool that paints a filled rectangle of tiles."""

    title, icon, key, hint = "Rectangle", "rectangle", "R", "Drag a filled rectangle of tiles."

    def tiles(self, rows: list[str], trail: list[Tile]) -> Tiles:
        return rectangle(rows, trail[0], trail[-1])


class Fill(_TileTool):
    """The level tool that flood-fills an area of like tiles."""

    title, icon, key, hint = "Fill", "format-color-fill", "F", "Click to fill an area of like tiles."

    def tiles(self, rows: list[str], trail: list[Tile]) -> Tiles:
        return flooded(rows, trail[0])


def _name_of(symbol: str, kind: TileKind, names: Counter[str]) -> str:
    """With its character, if it has no name or another kind has the same."""
    return kind.name if kind.name and names[kind.name] == 1 else f"{kind.name} {symbol}".strip()
