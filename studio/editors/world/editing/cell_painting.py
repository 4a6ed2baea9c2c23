"""What the tile tools do with the cells of a tileset."""

import itertools
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from PySide6.QtGui import QPainter

from behaviours.assets.files import Document
from levels.art.cells import Cell
from levels.art.regions import paint_cells
from runtime.snapshots.snapshot import Snapshot
from runtime.view.pixels import image_over
from runtime.view.tileset_cells import CellPictures
from runtime.view.viewport import Viewport
from studio.documents.level_edits import Tile
from studio.documents.level_layers import PICTURE
from studio.documents.level_state import ERASE_CELLS
from studio.panels.context import Context

Block = list[list[Cell | None]]  # In rows.
_MOST_SHOWN = 400  # Cells under the pointer.


class CellPainting:
    """One drag that paints or erases cells. Making it raises `ValueError` if there is nothing to paint."""

    def __init__(self, context: Context, world: Snapshot, option: str, is_stroke: bool) -> None:
        art, self._level, self._is_stroke = world.level.art, world.level, is_stroke
        self._name = context.level.layer_to_paint(world.level.document)
        self.layer = PICTURE + self._name
        self._own = next((one for one in art.layers if one.fields.name == self._name), None) if art else None
        self._erases = option == ERASE_CELLS
        self._block: Block = [[None]] if self._erases else context.level.cells
        keys = {cell.tileset for row in self._block for cell in row if cell}
        if not self._erases and not (art and keys and keys <= art.fields.tilesets.keys()):
            raise ValueError("Choose cells in the palette's Art tab first.")
        if self._own and not self._own.fields.visible:
            raise ValueError(f"Nothing was drawn: the layer {self._name} is not visible.")

    @cached_property
    def rows(self) -> list[str]:
        """A character for each pair of a cell and a kind of tile, so that a fill stops at walls too."""
        tiles = self._level.grid.tiles.astype(np.int64)
        if self._own and self._own.codes.size:
            tiles = np.unique(tiles << 32 | self._own.codes, return_inverse=True)[1].reshape(tiles.shape)
        return [row.tobytes().decode("utf-32-le") for row in (0x10000 + tiles % 0x100000).astype("<u4")]

    def painted(self, level: Document, tiles: Iterable[Tile], start: Tile) -> Document:
        """The block repeats from the tile where the drag began, so that its copies join."""
        block, height, width = self._block, len(self._block), len(self._block[0])
        if self._is_stroke:
            steps = list(itertools.product(range(width), range(height)))
            tiles = {(x + across, y + down) for x, y in tiles for across, down in steps}
        cells = {(x, y): block[(y - start[1]) % height][(x - start[0]) % width] for x, y in tiles}
        return paint_cells(
            level, self._name, {tile: one for tile, one in cells.items() if one or self._erases}
        )


def cell_at(context: Context, world: Snapshot, tile: Tile) -> tuple[str, Cell] | None:
    """The top cell there that is in sight, after its layer's name."""
    for layer in reversed(world.level.art.layers if world.level.art else []):
        is_seen = layer.fields.visible and PICTURE + layer.fields.name not in context.level.hidden
        if is_seen and layer.codes.size and (code := int(layer.codes[tile[::-1]])):
            return layer.fields.name, Cell.of(code)
    return None


def draw_block(view: Viewport, block: Block, tile: Tile) -> None:
    """Faintly, where it would be painted."""
    if (art := view.world.level.art) is None:
        return
    painter, cells = view.painter, CellPictures(art.fields.tilesets, view.world.project)
    placed = ((x, y, cell) for y, row in enumerate(block, tile[1]) for x, cell in enumerate(row, tile[0]))
    painter.save()
    painter.setOpacity(0.75)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for x, y, cell in itertools.islice(placed, _MOST_SHOWN):
        if cell and cell.tileset in art.fields.tilesets:
            box = view.camera.transform.mapRect(cells.box(cell.code).translated(x, y))
            painter.drawImage(box, image_over(cells.whole(cell.code, None)))
    painter.restore()
