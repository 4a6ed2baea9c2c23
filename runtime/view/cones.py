"""Draws sight cones, clipped by whatever blocks sight."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QRadialGradient

from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.world.bodies import NOBODY
from runtime.world.entities import Agent
from runtime.world.kernels.geometry import cone_outline


def draw_cone(painter: QPainter, agent: Agent, camera: Camera, colours: WorldColours, chosen: bool) -> None:
    sight = agent.role.archetype.sight
    if sight is None:
        return
    sees = agent.world.bodies["seen"][agent.row] != NOBODY
    colour = colours.alarmed if sees else colours.chosen if chosen else colours.calm
    if chosen and sight.keep_range > sight.range:
        painter.setPen(QPen(tinted(colour, 110), 1, Qt.PenStyle.DotLine))
        painter.setBrush(tinted(colour, 14))
        painter.drawPolygon(_outline(agent, sight.keep_range, sight.half_angle, camera))
    glow = QRadialGradient(camera.to_screen(agent.at), max(1.0, sight.range * camera.scale))
    glow.setColorAt(0, tinted(colour, 105))
    glow.setColorAt(1, tinted(colour, 36))
    painter.setPen(QPen(tinted(colour, 160), 1))
    painter.setBrush(glow)
    painter.drawPolygon(_outline(agent, sight.range, sight.half_angle, camera))


def _outline(agent: Agent, reach: float, half_angle: float, camera: Camera) -> QPolygonF:
    facing, half = math.radians(agent.facing), math.radians(half_angle)
    rays = min(400, max(8, round(2 * half * reach * camera.scale / 2.5)))
    points = cone_outline(
        agent.world.grid.opaque, *agent.at, facing - half, facing + half, reach, rays
    ).tolist()
    corners = points if half_angle >= 180 else [agent.at, *points]
    return camera.transform.map(QPolygonF([QPointF(x, y) for x, y in corners]))
