"""The walls that another program reports: their picture, their extent, and how far they let a cone reach."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from behaviours.assets import limits
from behaviours.keys.types import Point
from behaviours.trace.shapes import Wall
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted

Reals = NDArray[np.float64]


def is_drawable(*numbers: float) -> bool:
    """A program's own mistakes, such as a NaN, reach the view as they are."""
    return all(abs(number) <= limits.NUMBER for number in numbers)


def colour_or(colour: str, usual: str) -> str:
    return colour if QColor.isValidColorName(colour) else usual


class ReportedWalls:
    """One set of walls, laid out for drawing any part of them."""

    def __init__(self, walls: list[Wall]) -> None:
        self._walls = [
            wall for wall in walls if len(wall.points) > 1 and all(is_drawable(*at) for at in wall.points)
        ]
        self._outlines = [QPolygonF([QPointF(*point) for point in wall.points]) for wall in self._walls]
        # Only these are smoothed, or tiles that touch would show seams.
        self._slants = [
            any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(wall.points)) for wall in self._walls
        ]
        boxes = [outline.boundingRect().getCoords() for outline in self._outlines]
        self._boxes: Reals = np.array(boxes, float).reshape(-1, 4)
        edges = [
            (*wall.points[index - 1], *point)
            for wall in self._walls
            if not wall.see_through
            for index, point in enumerate(wall.points)
        ]
        self._edges: Reals = np.array(edges, float).reshape(-1, 4)
        ends = self._edges.reshape(-1, 2, 2)
        self._edge_boxes: Reals = np.hstack([ends.min(axis=1), ends.max(axis=1)])

    @property
    def corners(self) -> Reals:
        """Of the box round them all; none if there are no walls."""
        boxes = self._boxes
        return np.array([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)]) if len(boxes) else boxes[:, :2]

    def paint(self, painter: QPainter, camera: Camera, colours: WorldColours) -> None:
        painter.save()
        painter.setTransform(camera.transform, True)
        style = None
        for index in _touching(self._boxes, camera.visible).tolist():
            wall = self._walls[index]
            if style != (style := (wall.colour, wall.see_through, len(wall.points) == 2)):
                colour = colour_or(wall.colour, colours.crate if wall.see_through else colours.wall)
                pen = QPen(QColor(colour), 3 if style[2] else 1, c=Qt.PenCapStyle.SquareCap)
                pen.setCosmetic(True)
                painter.setPen(pen)
                painter.setBrush(tinted(colour, 110 if wall.see_through else 255))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._slants[index])
            painter.drawPolygon(self._outlines[index])
        painter.restore()

    def reaches(self, at: Point, ways: Reals, reach: float) -> Reals:
        """How far a ray gets along each of those unit vectors, up to `reach`."""
        near = QRectF(at[0] - reach, at[1] - reach, 2 * reach, 2 * reach)
        edges = self._edges[_touching(self._edge_boxes, near)]
        start, along = edges[:, :2] - at, edges[:, 2:] - edges[:, :2]
        across = np.outer(ways[:, 0], along[:, 1]) - np.outer(ways[:, 1], along[:, 0])
        with np.errstate(all="ignore"):
            far = (start[:, 0] * along[:, 1] - start[:, 1] * along[:, 0]) / across
            share = (np.outer(ways[:, 1], start[:, 0]) - np.outer(ways[:, 0], start[:, 1])) / across
        is_hit = (far > 1e-4 * reach) & (share >= 0) & (share <= 1)
        found: Reals = np.where(is_hit, far, reach).min(axis=1, initial=reach)
        return found


def _touching(boxes: Reals, area: QRectF) -> NDArray[np.intp]:
    left, top, right, bottom = boxes.T
    return np.flatnonzero(
        (left <= area.right()) & (right >= area.left()) & (top <= area.bottom()) & (bottom >= area.top())
    )
