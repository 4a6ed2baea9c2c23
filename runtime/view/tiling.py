"""Paints a stretch of the level: its country, and the tiles that stand on it. It is drawn in metres."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from levels.grid import Grid
from runtime.view.colours import WorldColours, tinted
from runtime.view.ground import PAINTED, rock_of
from runtime.view.tile_art import STANDING, draw_tile, draw_wall, look_of, variant_at

# Pixels to the metre below which a tile is only a flat colour, and below which the floor has no joints.
_DETAIL_FROM = 7
_JOINTS_FROM = 14
_TREES_FROM = 4.5  # Squares look out of place in country, so it has its detail sooner.


def sketch_of(grid: Grid, colours: WorldColours) -> QImage:
    """The whole level, at a pixel to the tile."""
    looks = [look_of(kind) for kind in grid.kinds]
    pixels = np.array([QColor(getattr(colours, look)).rgb() for look in looks], np.uint32)[grid.tiles]
    if terrain := grid.terrain:
        grounds = np.array([QColor(kind.colour).rgb() for kind in terrain.kinds], np.uint32)[terrain.layer]
        pixels = np.where(np.array([look == "floor" for look in looks])[grid.tiles], grounds, pixels)
    return QImage(pixels.data, grid.columns, grid.rows, QImage.Format.Format_RGB32).copy()


def draw_country(painter: QPainter, grid: Grid, area: QRectF, ground: QImage) -> None:
    painter.save()
    painter.setClipRect(QRectF(0, 0, grid.columns, grid.rows))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(area, ground)
    painter.restore()


def floor_kinds(grid: Grid, scale: float) -> NDArray[np.bool_]:
    """For each kind of tile, whether it is floor or is drawn standing on floor."""
    return np.array([ground == "floor" for ground in _grounds(grid, scale)])


def draw_ground(painter: QPainter, grid: Grid, area: QRectF, scale: float, colours: WorldColours) -> None:
    """Each tile's flat colour, and the floor's joints."""
    left, top, tiles = _tiles_in(grid, area)
    grounds, (rows, columns) = _grounds(grid, scale), tiles.shape
    pixels = np.array([QColor(getattr(colours, ground)).rgb() for ground in grounds], np.uint32)[tiles]
    if grid.terrain:  # The country shows through.
        is_rock = rock_of(grid)[top : top + rows, left : left + columns]
        pixels[np.array([ground in PAINTED for ground in grounds])[tiles] | is_rock] = 0
    elif _is_detailed(grid, scale):
        y, x = np.mgrid[top : top + rows, left : left + columns]
        pixels += (0x010101 * ((x * 7 + y * 13 + x * y) % 5)).astype(np.uint32)
    painter.drawImage(
        QRectF(left, top, columns, rows), QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32)
    )
    if scale >= _JOINTS_FROM and not grid.terrain:
        _draw_joints(painter, np.argwhere(floor_kinds(grid, scale)[tiles]) + np.array((top, left)))


def draw_details(
    painter: QPainter,
    grid: Grid,
    area: QRectF,
    scale: float,
    colours: WorldColours,
    among: NDArray[np.bool_] | None = None,
    has_tufts: bool = True,
) -> None:
    """Walls' edges and all that stands on the ground, for every tile or for those `among` the grid's."""
    if not _is_detailed(grid, scale):
        return
    left, top, tiles = _tiles_in(grid, area)
    looks, (rows, columns) = [look_of(kind) for kind in grid.kinds], tiles.shape
    seen, corner = np.s_[top : top + rows, left : left + columns], np.array((top, left))
    painted = ("floor", "mud", "cliff") if grid.terrain else ("floor",)
    is_drawn = np.array([look not in painted for look in looks])[tiles] & ~rock_of(grid)[seen]
    places = (np.argwhere(is_drawn if among is None else is_drawn & among[seen]) + corner).tolist()

    def is_wall(column: int, row: int) -> bool:
        return not grid.holds(column, row) or looks[grid.tiles[row, column]] == "wall"

    for row, column in places:
        if is_wall(column, row):
            sides = [not is_wall(column + dx, row + dy) for dx, dy in ((-1, 0), (0, -1), (1, 0), (0, 1))]
            draw_wall(painter, column, row, sides, colours)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    fineness = painter.transform().m11()
    if (terrain := grid.terrain) and has_tufts and scale >= _JOINTS_FROM:
        is_bare = np.array([look == "floor" for look in looks])[tiles]
        for row, column in (np.argwhere(is_bare & terrain.tufts[seen]) + corner).tolist():
            draw_tile(
                painter,
                "tuft",
                column,
                row,
                fineness,
                terrain.ground_at(column, row).colour,
                variant_at(column, row),
            )
    for row, column in sorted(places, key=lambda place: looks[grid.tiles[place[0], place[1]]] == "tree"):
        look, variant = looks[grid.tiles[row, column]], variant_at(column, row)
        if look == "fence":
            variant = int(
                grid.solid[max(0, row - 1) : row + 2, column].sum()
                > grid.solid[row, max(0, column - 1) : column + 2].sum()
            )
        elif look == "bush" and not terrain:
            painter.fillRect(QRectF(column, row, 1, 1), tinted(colours.bush, 40))
        elif look == "bush":
            draw_tile(painter, "shrub", column, row, fineness, colours.bush, variant)
            continue
        if look != "wall":
            draw_tile(painter, look, column, row, fineness, getattr(colours, look), variant)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)


def _is_detailed(grid: Grid, scale: float) -> bool:
    return scale >= (_TREES_FROM if grid.terrain else _DETAIL_FROM)


def _grounds(grid: Grid, scale: float) -> list[str]:
    is_detailed = _is_detailed(grid, scale)
    return ["floor" if is_detailed and look in STANDING else look for look in map(look_of, grid.kinds)]


def _tiles_in(grid: Grid, area: QRectF) -> tuple[int, int, NDArray[np.uint16]]:
    """After the column and row of the first."""
    seen = area.intersected(QRectF(0, 0, grid.columns, grid.rows))
    left, top = int(seen.left()), int(seen.top())
    return left, top, grid.tiles[top : math.ceil(seen.bottom()), left : math.ceil(seen.right())]


def _draw_joints(painter: QPainter, places: np.ndarray) -> None:
    """Flagstones, laid in courses."""
    lines = []
    for y, x in places.tolist():
        lines.append(QLineF(x, y, x + 1, y))
        if (x + y) % 2 or (x * 5 + y * 3) % 7 == 0:
            lines.append(QLineF(x, y, x, y + 1))
    painter.setPen(QPen(tinted("black", 26), 0, c=Qt.PenCapStyle.FlatCap))
    painter.drawLines(lines)
