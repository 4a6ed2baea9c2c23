"""In a large view a HUD is laid out in units of more than a pixel, and still drawn sharply."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from levels.grid import Grid
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.level_art import ShownArt
from runtime.view.stamps import picture
from runtime.view.terrain import TerrainView

_USUAL = (1300, 780)  # The largest view, in pixels, in which a unit is one.
_BEYOND = (290, 100)  # Units.
_STEPS = 8  # To a whole zoom, so that resizing a window seldom draws the pictures again.


def zoom_for(width: float, height: float) -> float:
    """Pixels to the unit."""
    return max(1.0, int(_STEPS * min(width / _USUAL[0], height / _USUAL[1])) / _STEPS)


def held_over(camera: Camera, grid: Grid) -> Camera:
    """It may go just far enough past the level to bring the edges out from under the HUD."""
    zoom = zoom_for(camera.width, camera.height)
    return camera.over(grid, (_BEYOND[0] * zoom, _BEYOND[1] * zoom))


@contextmanager
def zoomed(painter: QPainter, zoom: float) -> Iterator[None]:
    painter.save()
    painter.scale(zoom, zoom)
    try:
        yield
    finally:
        painter.restore()


def resized(camera: Camera, by: float) -> Camera:
    """The same view, with `by` times as many pixels across."""
    return replace(
        camera, width=round(camera.width * by), height=round(camera.height * by), scale=camera.scale * by
    )


def in_pixels(boxes: Iterable[QRectF], zoom: float) -> list[QRectF]:
    return [QRectF(box.topLeft() * zoom, box.size() * zoom) for box in boxes]


def fineness_of(painter: QPainter) -> float:
    """The screen's own pixels to the unit."""
    return painter.deviceTransform().m11()


def stamp(painter: QPainter, box: QRectF, draw: Callable[..., None], *facts: Hashable) -> None:
    """Draws a kept `picture`."""
    image = picture(draw, round(box.width()), round(box.height()), fineness_of(painter), *facts)
    put(painter, box.topLeft(), image)


def put(painter: QPainter, corner: QPointF, image: QImage) -> None:
    """Copies an image of the painter's fineness, pixel for pixel."""
    units, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
    painter.resetTransform()
    at = QPointF((units.map(corner) * ratio).toPoint()) / ratio
    painter.drawImage(QRectF(at, image.size().toSizeF() / ratio), image)
    painter.setWorldTransform(units)


def paint_terrain(
    painter: QPainter, terrain: TerrainView, grid: Grid, camera: Camera, art: ShownArt | None
) -> None:
    units = painter.worldTransform()
    painter.setWorldTransform(QTransform.fromTranslate(round(units.dx()), round(units.dy())))
    terrain.paint(painter, grid, resized(camera, units.m11()), DARK, art)
    painter.setWorldTransform(units)
