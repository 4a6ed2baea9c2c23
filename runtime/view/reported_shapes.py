"""Draws the cones, paths and debug shapes that another program reports."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QRadialGradient

from behaviours.assets.wording import shortened
from behaviours.keys.types import Point
from behaviours.trace.shapes import Circle, Cone, Line, Route, Text
from runtime.snapshots.entities import EntityView
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.labels import LabelPlacer, Priority
from runtime.view.reported_walls import ReportedWalls, colour_or, is_drawable

_MOST_LETTERS = 80
_FAR = 1e6  # Pixels. Qt is slow to draw a curve that is larger.


def draw_cone(
    painter: QPainter,
    camera: Camera,
    body: EntityView,
    cone: Cone,
    colour: str,
    walls: ReportedWalls | None,
    is_chosen: bool,
) -> None:
    """With `walls` it is drawn finely, and stops at them."""
    if not is_drawable(cone.angle, cone.turn, body.facing) or not 0 < cone.range * camera.scale < _FAR:
        return
    width, middle, colour = min(abs(cone.angle), 360), body.facing + cone.turn, colour_or(cone.colour, colour)
    count = 2 + math.ceil(width / (0.75 if walls else 15))
    angles = np.radians(np.linspace(middle - width / 2, middle + width / 2, count))
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    reaches = walls.reaches(body.at, ways, cone.range)[:, None] if walls else cone.range
    at = camera.to_screen(body.at)
    rim = [QPointF(x, y) for x, y in (ways * reaches * camera.scale + (at.x(), at.y())).tolist()]
    if walls:
        fill = QRadialGradient(at, cone.range * camera.scale)
        fill.setColorAt(0, tinted(colour, 105 if is_chosen else 80))
        fill.setColorAt(1, tinted(colour, 34 if is_chosen else 20))
        painter.setBrush(fill)
        painter.setPen(QPen(tinted(colour, 170 if is_chosen else 90), 1))
    else:
        painter.setBrush(tinted(colour, 12))
        painter.setPen(Qt.PenStyle.NoPen)
    painter.drawPolygon(rim if width == 360 else [at, *rim])


def draw_route(
    painter: QPainter, camera: Camera, start: Point | None, route: Route, colour: str, is_chosen: bool
) -> None:
    if not (line := _on_screen(camera, (start, *route.points) if start else route.points)):
        return
    tint = tinted(colour_or(route.colour, colour), 255 if is_chosen else 170)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(tint, 2 if is_chosen else 1, Qt.PenStyle.DashLine))
    painter.drawPolyline(line)
    painter.setPen(QPen(tint, 1.5))
    painter.drawEllipse(line.last(), 3.5, 3.5)


def draw_debug_shape(
    painter: QPainter, camera: Camera, shape: Line | Circle | Text, colours: WorldColours, labels: LabelPlacer
) -> None:
    colour = colour_or(shape.colour, colours.text if isinstance(shape, Text) else colours.mark)
    painter.setPen(QPen(QColor(colour), 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if isinstance(shape, Line):
        painter.drawPolyline(_on_screen(camera, shape.points))
    elif not is_drawable(*shape.at):
        return
    elif isinstance(shape, Text):
        words = " ".join(shape.text[: 2 * _MOST_LETTERS].split())
        words = shortened(words, _MOST_LETTERS)
        labels.caption(camera.to_screen(shape.at), words, colour, Priority.NOTE, "on")
    elif (radius := abs(shape.radius) * camera.scale) < _FAR:
        painter.setBrush(tinted(colour, 20))
        painter.drawEllipse(camera.to_screen(shape.at), max(radius, 2), max(radius, 2))


def _on_screen(camera: Camera, points: tuple[Point, ...]) -> QPolygonF:
    return QPolygonF([camera.to_screen(point) for point in points if is_drawable(*point)])
