"""The canvas of a project's overlay, on a `QPainter`."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from numbers import Real

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.keys.types import Point
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours
from runtime.view.labels import Label, LabelPlacer, Priority, text_face

_FURTHEST = 1e5  # Metres. Qt cannot be interrupted, and takes minutes over a shape that is far larger.
_MOST_PIXELS = 200
_THEME = ("text", "calm", "chosen", "alarmed", "healing", "player", "patrol", "zone", "signal", "mark")


class PainterCanvas:
    """A `Canvas` that draws shapes at once. It raises `ValueError` for an argument that it cannot draw."""

    def __init__(self, painter: QPainter, camera: Camera, colours: WorldColours, labels: LabelPlacer) -> None:
        self._painter, self._camera, self._colours, self._labels = painter, camera, colours, labels

    @property
    def visible(self) -> tuple[Point, Point]:
        seen = self._camera.visible
        return (seen.left(), seen.top()), (seen.right(), seen.bottom())

    def circle(
        self, at: Point, radius: float, colour: str = "text", *, opacity: float = 1, fill: bool = False
    ) -> None:
        pixels = _within("radius", radius, _FURTHEST) * self._camera.scale
        self._use(colour, opacity, fill)
        self._painter.drawEllipse(self._pixel(at), pixels, pixels)

    def rectangle(
        self, at: Point, size: Point, colour: str = "text", *, opacity: float = 1, fill: bool = False
    ) -> None:
        (x, y), (width, height) = _point(at), _point(size)
        self._use(colour, opacity, fill)
        # On whole pixels, so that the squares of a grid meet with no seam.
        corners = (
            QPointF(self._camera.to_screen(one).toPoint()) for one in ((x, y), (x + width, y + height))
        )
        self._painter.drawRect(QRectF(*corners).normalized())

    def polygon(
        self, points: Iterable[Point], colour: str = "text", *, opacity: float = 1, fill: bool = False
    ) -> None:
        if corners := [self._pixel(point) for point in points]:
            self._use(colour, opacity, fill)
            self._painter.drawPolygon(corners)

    def line(
        self, points: Iterable[Point], colour: str = "text", *, opacity: float = 1, width: float = 1
    ) -> None:
        if corners := [self._pixel(point) for point in points]:
            self._use(colour, opacity, False, _within("width", width, _MOST_PIXELS))
            self._painter.drawPolyline(corners)

    def text(self, at: Point, text: str, colour: str = "text", *, opacity: float = 1, size: int = 11) -> None:
        self._use(colour, opacity, False)
        pixels, colour = (
            round(_within("size", size, _MOST_PIXELS)),
            _colour_named(colour, self._colours).name(),
        )
        face = text_face(str(text), colour, self._colours, pixels, False, self._camera.width - 8)
        self._labels.add(
            Label(
                self._pixel(at),
                [face],
                Priority.NOTE,
                "on",
                reach=1.2 * face.height,
                covers=True,
                colour=colour,
            )
        )

    def _pixel(self, point: Point) -> QPointF:
        return self._camera.to_screen(_point(point))

    def _use(self, colour: str, opacity: float, fill: bool, width: float = 1) -> None:
        painter, paint = self._painter, _colour_named(str(colour), self._colours)
        painter.setOpacity(min(max(float(opacity), 0.0), 1.0))
        if fill:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(paint)
        else:
            painter.setPen(QPen(paint, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(Qt.BrushStyle.NoBrush)


@lru_cache(maxsize=512)
def _colour_named(name: str, colours: WorldColours) -> QColor:
    if re.fullmatch("#[0-9a-fA-F]{6}", name):
        return QColor(name)
    if name not in _THEME:
        raise ValueError(f'the colour {name!r:.60} is neither "#rrggbb" nor one of {", ".join(_THEME)}')
    return QColor(getattr(colours, name))


def _point(point: Point) -> Point:
    try:
        x, y = point
        if math.fabs(x) <= _FURTHEST and math.fabs(y) <= _FURTHEST:
            return float(x), float(y)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"a point is (x, y), each within {_FURTHEST:g} m, and not {point!r:.60}")


def _within(name: str, value: object, most: float) -> float:
    if isinstance(value, Real) and 0 <= float(value) <= most:
        return float(value)
    raise ValueError(f"{name} is a number from 0 to {most:g}, and not {value!r:.60}")
