"""What the debugger draws over the world: the walk grid, ghosts, handles and a place pointed at."""

import math
from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from behaviours.keys.types import Point
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.targets.run import Run
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.figures import pixel_radius
from runtime.view.stamps import stamp
from runtime.view.viewport import Viewport

_MOST_GHOSTS = 300
_APART = 0.05  # Metres. A ghost nearer than this to its agent is not drawn.
_LINES_FROM = 8  # Pixels to the metre.
_CORNERS = {"square": ((-4, -4), (4, -4), (4, 4), (-4, 4)), "diamond": ((0, -5), (5, 0), (0, 5), (-5, 0))}


def draw_walk_grid(
    painter: QPainter, world: Snapshot, agent: AgentView | None, camera: Camera, colours: WorldColours
) -> None:
    """Where the watched agent's body fits: green if it can get there, and red if that is cut off."""
    mesh = agent.navigator.mesh(agent.radius) if agent else world.navigator.mesh(0.3)
    seen = camera.visible.adjusted(-2, -2, 2, 2).intersected(
        QRectF(0, 0, world.grid.columns, world.grid.rows)
    )
    left, top = int(seen.left()), int(seen.top())
    regions = mesh.regions[top : math.ceil(seen.bottom()), left : math.ceil(seen.right())]
    if not regions.size:
        return
    reached = (regions == mesh.region_at(agent.at)) if agent else regions > 0
    near, far = (tinted(colour, 70).rgba() for colour in (colours.calm, colours.alarmed))
    pixels = np.ascontiguousarray(np.where(regions == 0, 0, np.where(reached, near, far)), np.uint32)
    rows, columns = pixels.shape
    box = camera.transform.mapRect(QRectF(left + mesh.inset, top + mesh.inset, columns, rows))
    painter.drawImage(box, QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32))
    if camera.scale >= _LINES_FROM:
        painter.setPen(QPen(tinted(colours.text, 28), 1))
        down = [
            QLineF(x, box.top(), x, box.bottom()) for x in np.linspace(box.left(), box.right(), columns + 1)
        ]
        across = [
            QLineF(box.left(), y, box.right(), y) for y in np.linspace(box.top(), box.bottom(), rows + 1)
        ]
        painter.drawLines(down + across)


def draw_ghosts(painter: QPainter, run: Run, camera: Camera, colours: WorldColours) -> None:
    """Where each agent was at this frame of the old run, with a thread to where it is now."""
    world = run.snapshot
    old = run.ghost.snapshot_at(run.moment.frame, world) if run.ghost else None
    if old is None:
        return
    bodies, count = old.bodies.rows, min(len(old.bodies), len(world.bodies))
    apart = np.ones(len(bodies), bool)
    now = world.bodies.rows[:count]
    apart[:count] = ~now["present"] | (
        np.hypot(now["x"] - bodies["x"][:count], now["y"] - bodies["y"][:count]) > _APART
    )
    for row in (apart & bodies["present"] & bodies["collides"]).nonzero()[0][:_MOST_GHOSTS].tolist():
        ghost = old.agent_in(row)
        at, radius, angle = (
            camera.to_screen(ghost.at),
            pixel_radius(ghost, camera),
            math.radians(ghost.facing),
        )
        if own := world.agents.get(ghost.id):
            painter.setPen(QPen(tinted(colours.zone, 110), 1, Qt.PenStyle.DotLine))
            painter.drawLine(at, camera.to_screen(own.at))
        painter.setPen(QPen(tinted(colours.zone, 230), 1.6))
        painter.setBrush(tinted(colours.zone, 70))
        painter.drawEllipse(at, radius, radius)
        ahead = QPointF(math.cos(angle), math.sin(angle))
        painter.drawLine(at + ahead * radius, at + ahead * (radius + 7))


def draw_pointer(painter: QPainter, place: Point, camera: Camera, colours: WorldColours) -> None:
    at = camera.to_screen(place)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(QColor(colours.outline), 4), QPen(QColor(colours.chosen), 2)):
        painter.setPen(pen)
        painter.drawEllipse(at, 13, 13)
        for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            painter.drawLine(at + QPointF(x, y) * 8, at + QPointF(x, y) * 20)


def draw_handles(view: Viewport, handles: Iterable[tuple[str, QRectF]]) -> None:
    """Each is a shape, and a box round its place."""
    size = 1 if view.camera.scale >= SMALL_SCALE else 0.7
    for shape, box in handles:
        stamp(view.painter, box.adjusted(-1, -1, 1, 1), _draw_handle, shape, size, view.colours)


def _draw_handle(painter: QPainter, box: QRectF, shape: str, size: float, colours: WorldColours) -> None:
    painter.setPen(QPen(QColor(colours.outline), 1.2))
    painter.setBrush(QColor(colours.text))
    if shape == "dot":
        painter.drawEllipse(box.center(), 4 * size, 4 * size)
    else:
        painter.drawPolygon([box.center() + QPointF(*corner) * size for corner in _CORNERS[shape]])
