"""A broken tile flies apart as the cells of a Voronoi diagram, which are smallest at the impact."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from behaviours.engine.dice import Dice
from behaviours.engine.events import Event
from behaviours.keys.types import Point
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.particles import draw_burst
from runtime.view.stamps import picture, stamp
from runtime.view.tile_art import draw_tile, look_of
from runtime.view.viewport import Viewport

SHATTER_FRAMES = 80
_PIECES = 11
_FLIGHT = 0.4  # The share of its time for which a piece is in the air.
_FINE = 64  # Pixels to the side of the tile's picture.
_MOST_HEAPS = 60
Cell = tuple[Point, ...]


@lru_cache(maxsize=64)
def cells_of(impact: Point, seed: int) -> tuple[Cell, ...]:
    """They tile the unit square. The first holds the impact, and the rest are ever further from it."""
    dice, sites = Dice(seed, "shards"), [impact]
    for index in range(1, _PIECES):
        share = (index / _PIECES) ** 1.3
        x, y = (own + (dice.uniform(0.02, 0.98) - own) * (0.15 + 0.85 * share) for own in impact)
        sites.append((x, y))
    cells = []
    for site in sites:
        cell: Cell = ((0, 0), (1, 0), (1, 1), (0, 1))
        for other in sites:
            cell = cell if other is site else _nearer(cell, site, other)
        cells.append(cell)
    return tuple(cell for cell in cells if cell)


def draw_shatter(view: Viewport, event: Event, age: float) -> None:
    painter, camera, colours, ((column, row), (x, y)) = view.painter, view.camera, view.colours, event.detail
    if not view.near.contains(x, y) or (kind := view.world.grid.legend.get(event.subject)) is None:
        return
    look, impact, flown = look_of(kind), QPointF(x - column, y - row), min(1.0, age / _FLIGHT)
    face = QBrush(_face_of(look, getattr(colours, look)))
    face.setTransform(QTransform.fromScale(1 / _FINE, 1 / _FINE))
    if flown < 1:
        at, scale = camera.to_screen((x, y)), camera.scale
        draw_burst(painter, event, at, flown, colours.dust, reach=1.2 * scale, size=0.05 * scale)
    painter.save()
    painter.setPen(QPen(tinted(colours.ink, 170), 0))
    painter.setBrush(face)
    start, out = camera.transform.translate(column, row) * painter.transform(), 1 - (1 - flown) ** 2
    for index, cell in enumerate(cells_of((impact.x(), impact.y()), column + 4099 * row)):
        corners = QPolygonF([QPointF(*corner) for corner in cell])
        middle = corners.boundingRect().center()
        way = middle - impact
        way *= (1.3 - 0.06 * index) * out / max(0.05, math.hypot(way.x(), way.y()))
        painter.setTransform(start)
        painter.translate(middle + way - QPointF(0, 1.6 * flown * (1 - flown)))
        painter.rotate((index * 67 % 240 - 120) * out)
        painter.scale(1 - 0.3 * out, 1 - 0.3 * out)
        painter.translate(-middle)
        painter.drawPolygon(corners)
    painter.restore()


def draw_rubble(painter: QPainter, world: Snapshot, camera: Camera, colours: WorldColours) -> None:
    """Where tiles have been broken."""
    drawn, seen = world.level.grid, camera.visible.adjusted(-1, -1, 0, 0)
    places = [at for at in world.changed_tiles if seen.contains(*at) and drawn.strength[at[1], at[0]]]
    for column, row in places[-_MOST_HEAPS:]:
        if not world.grid.solid[row, column]:
            colour = getattr(colours, look_of(drawn.kinds[drawn.tiles[row, column]]))
            box = camera.transform.mapRect(QRectF(column, row, 1, 1))
            stamp(painter, box, _draw_heap, colour, (column + 2 * row) % 3)


def _nearer(cell: Cell, site: Point, other: Point) -> Cell:
    """The part of a convex cell that is nearer to `site` than to `other`."""
    leads = [math.dist(corner, other) ** 2 - math.dist(corner, site) ** 2 for corner in cell]
    kept = []
    for index, (corner, lead) in enumerate(zip(cell, leads, strict=True)):
        (x, y), before = cell[index - 1], leads[index - 1]
        if (before < 0) != (lead < 0):
            share = before / (before - lead)
            kept.append((x + (corner[0] - x) * share, y + (corner[1] - y) * share))
        if lead >= 0:
            kept.append(corner)
    return tuple(kept)


def _face_of(look: str, colour: str) -> QImage:
    return picture(_draw_face, _FINE, _FINE, 1.0, look, colour)


def _draw_face(painter: QPainter, box: QRectF, look: str, colour: str) -> None:
    painter.fillRect(box, QColor(colour).darker(130))
    painter.scale(_FINE, _FINE)
    draw_tile(painter, look, 0, 0, _FINE, colour, 0)


def _draw_heap(painter: QPainter, box: QRectF, colour: str, variant: int) -> None:
    painter.scale(box.width(), box.height())
    painter.setPen(Qt.PenStyle.NoPen)
    for index, cell in enumerate(cells_of((0.5, 0.5), variant)):
        x, y = (sum(part) / len(cell) for part in zip(*cell, strict=True))
        painter.setBrush(QColor(colour).darker(130 + 25 * (index % 3)))
        painter.drawPolygon([QPointF(x + 0.4 * (own - x), y + 0.4 * (down - y)) for own, down in cell])
