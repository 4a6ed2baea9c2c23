"""Painting tiles, the ground beneath them, and the mask that keeps the ground clear."""

import itertools
from collections.abc import Iterable

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from levels.terrain import GROUNDS, KEPT_CLEAR
from runtime.snapshots.snapshot import Snapshot
from studio.documents.level_edits import Tile, flooded, line_of_tiles, painted, sheet_of, tile_at, with_ground
from studio.editors.world.gestures.dragging import Drag
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context


class _TileTool(Tool):
    """The base class of the tools that paint tiles or ground."""

    def options(self, world: Snapshot) -> dict[str, str]:
        legend = sorted(world.grid.legend.items(), key=lambda entry: entry[0] != "#")
        grounds = world.grid.terrain.grounds if world.grid.terrain else GROUNDS
        return (
            {kind.name or symbol: symbol for symbol, kind in legend}
            | {f"ground: {kind.name or symbol}": f"ground {symbol}" for symbol, kind in grounds.items()}
            | {"keep clear": f"clear {KEPT_CLEAR}", "let grow": "clear ."}
        )

    def tiles(self, rows: list[str], trail: list[Tile]) -> Iterable[Tile]:
        """Those to paint, given each tile that the pointer has been over."""
        raise NotImplementedError

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Drag:
        trail: list[Tile] = []

        def change(level: Document, to: Point) -> Document:
            x, y = tile_at(to)
            trail.append((min(max(x, -1), world.grid.columns), min(max(y, -1), world.grid.rows)))
            if len(option) > 1:
                name, symbol = option[:-2], option[-1]
                return with_ground(level, self.tiles(sheet_of(level, name), trail), name, symbol)
            return painted(level, self.tiles(level["tiles"], trail), option or ".", world.grid.legend)

        return self._begin(context, world, at, change)


class Brush(_TileTool):
    """The level tool that paints tiles or ground freehand."""

    title, icon, key, hint = "Brush", "brush", "B", "Drag to paint tiles or ground."

    def tiles(self, rows: list[str], trail: list[Tile]) -> Iterable[Tile]:
        return (tile for leg in itertools.pairwise([trail[0], *trail]) for tile in line_of_tiles(*leg))


class Eraser(Brush):
    """The brush that turns tiles back into floor."""

    title, icon, key, hint = "Erase", "eraser", "E", "Drag to turn tiles back into floor."

    def options(self, world: Snapshot) -> dict[str, str]:
        return {}


class LineTool(_TileTool):
    """The level tool that paints a straight line of tiles."""

    title, icon, key, hint = "Line", "vector-line", "L", "Drag a line of tiles."

    def tiles(self, rows: list[str], trail: list[Tile]) -> Iterable[Tile]:
        return line_of_tiles(trail[0], trail[-1])


class RectangleTool(_TileTool):
    """The level tool that paints a filled rectangle of tiles."""

    title, icon, key, hint = "Rectangle", "rectangle", "R", "Drag a filled rectangle of tiles."

    def tiles(self, rows: list[str], trail: list[Tile]) -> Iterable[Tile]:
        across, down = (range(min(ends), max(ends) + 1) for ends in zip(trail[0], trail[-1], strict=True))
        return itertools.product(across, down)


class Fill(_TileTool):
    """The level tool that flood-fills an area of like tiles."""

    title, icon, key, hint = "Fill", "format-color-fill", "F", "Click to fill an area of like tiles."

    def tiles(self, rows: list[str], trail: list[Tile]) -> Iterable[Tile]:
        return flooded(rows, trail[0])
