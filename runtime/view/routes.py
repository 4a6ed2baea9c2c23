"""Draws patrols, zones, and the paths that agents are walking."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from levels.document import Zone
from levels.grid import Grid
from levels.level import Patrol
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.layer import GROUND, Layer
from runtime.view.lettering import draw_caption, font_of
from runtime.view.patrol_routes import Leg, PatrolRoutes
from runtime.view.viewport import MOST_DETAILED, Viewport

WAYPOINT_PIXELS = 8.0


class Routes(Layer):
    """The layer of zones, patrols and paths. A highlighted agent's are shown whatever the switches."""

    order = GROUND + 50

    def __init__(self) -> None:
        self._routes = PatrolRoutes()

    def paint(self, view: Viewport) -> None:
        painter, world, camera, colours, chosen = (
            view.painter,
            view.world,
            view.camera,
            view.colours,
            view.chosen,
        )
        painter.setFont(font_of(11))
        highlighted = [world.agent_in(row) for row in view.appearance.highlighted()[:MOST_DETAILED]]
        strong, faint = [agent.placement.patrol for agent in highlighted], []
        if "patrols" in view.switches:
            for zone in world.level.zones.values():
                draw_zone(painter, zone, camera, colours)
            faint = shown_patrols(world, chosen)
            strong.append(chosen.placement.patrol if chosen else None)
        for name in dict.fromkeys(filter(None, (*faint, *strong))):
            patrol, legs = world.level.patrols[name], self._routes.legs(world, name)
            draw_patrol(painter, patrol, legs, world.grid, camera, colours, name in strong)
        walkers = highlighted + view.agents if "paths" in view.switches else highlighted
        for agent in dict.fromkeys(walkers):
            draw_path(painter, agent, camera, colours, agent is chosen or agent in highlighted)


def draw_patrol(
    painter: QPainter,
    patrol: Patrol,
    legs: Sequence[Leg],
    grid: Grid,
    camera: Camera,
    colours: WorldColours,
    strong: bool,
) -> None:
    points = [camera.to_screen(point.at) for point in patrol.points]
    for leg in legs:
        line = tinted(colours.patrol, 210 if strong else 100) if leg.walkable else QColor(colours.alarmed)
        painter.setPen(QPen(line, 1.4 if leg.walkable else 2, Qt.PenStyle.DashLine))
        painter.drawPolyline([camera.to_screen(corner) for corner in leg.corners])
    if not strong and camera.scale < SMALL_SCALE:
        painter.setPen(Qt.PenStyle.NoPen)
        for waypoint, at in zip(patrol.points, points, strict=True):
            painter.setBrush(tinted(colours.alarmed if grid.blocker(*waypoint.at) else colours.patrol, 200))
            painter.drawEllipse(at, 2.5, 2.5)
        return
    font = QFont(painter.font())
    font.setPixelSize(10)
    font.setBold(True)
    painter.save()
    painter.setFont(font)
    for number, (waypoint, at) in enumerate(zip(patrol.points, points, strict=True), 1):
        colour = colours.alarmed if grid.blocker(*waypoint.at) else colours.patrol
        painter.setPen(QPen(tinted(colour, 255 if strong else 170), 1.6))
        if waypoint.facing is not None:
            angle = math.radians(waypoint.facing)
            painter.drawLine(at, at + QPointF(math.cos(angle), math.sin(angle)) * (WAYPOINT_PIXELS + 7))
        painter.setBrush(QColor(colours.outside))
        painter.drawEllipse(at, WAYPOINT_PIXELS, WAYPOINT_PIXELS)
        painter.drawText(QRectF(at.x() - 12, at.y() - 8, 24, 16), Qt.AlignmentFlag.AlignCenter, str(number))
    painter.restore()


def draw_path(
    painter: QPainter, agent: AgentView, camera: Camera, colours: WorldColours, chosen: bool
) -> None:
    if corners := agent.path:
        points = [camera.to_screen(point) for point in (agent.at, *corners)]
        colour = tinted(colours.chosen, 235) if chosen else tinted(colours.text, 80)
        painter.setPen(QPen(colour, 2 if chosen else 1.2, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(points)
        painter.setBrush(colour)
        painter.drawEllipse(points[-1], 2, 2)


def draw_zone(painter: QPainter, zone: Zone, camera: Camera, colours: WorldColours) -> None:
    box = camera.box_of(zone)
    painter.setPen(QPen(tinted(colours.zone, 190), 1.2, Qt.PenStyle.DashLine))
    painter.setBrush(tinted(colours.zone, 26))
    painter.drawRect(box)
    painter.drawEllipse(box.topLeft(), 3.5, 3.5)
    if camera.scale >= SMALL_SCALE:
        draw_caption(
            painter, QPointF(box.center().x(), box.bottom() + 8), zone.id, colours.signal, colours, 10
        )


def shown_patrols(world: Snapshot, chosen: AgentView | None) -> list[str]:
    """All of them if they are few, and else only the chosen agent's."""
    if len(world.level.patrols) <= MOST_DETAILED:
        return list(world.level.patrols)
    return [chosen.placement.patrol] if chosen and chosen.placement.patrol else []
