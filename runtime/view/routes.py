"""Draws patrols, zones, and the paths that agents are walking."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from behaviours.assets.ids import label_of
from behaviours.keys.types import Point
from behaviours.projects.placements import Patrol
from levels.document import Zone
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.colours import tinted
from runtime.view.kept import KeptDrawing, KeptMarks
from runtime.view.labels import Face, Label, Priority
from runtime.view.layer import GROUND, Layer, hiding_switch
from runtime.view.lettering import font_of
from runtime.view.patrol_routes import Leg, PatrolRoutes
from runtime.view.pens import brush_of, pen_of
from runtime.view.stamps import stamp
from runtime.view.viewport import MOST_DETAILED, Viewport

WAYPOINT_PIXELS = 8.0
_SWITCHES = "patrols", hiding_switch("zones"), hiding_switch("patrols")
_Shown = tuple[Patrol, list[Leg], bool]  # The last says whether it is drawn strongly.


class Routes(Layer):
    """The layer of zones, patrols and paths. A highlighted agent's are shown whatever the switches."""

    order = GROUND + 50

    def __init__(self) -> None:
        self._routes, self._kept, self._marks = PatrolRoutes(), KeptDrawing(), KeptMarks()

    def paint(self, view: Viewport) -> None:
        world, chosen = view.world, view.chosen
        highlighted = [world.agent_in(row) for row in view.appearance.highlighted()[:MOST_DETAILED]]
        if world.planner.obstacles:  # Then a patrol goes by what its walkers can open.
            self._draw_patrols(view, highlighted)
        else:
            walked = [(one.placement.patrol, one.spec) for one in (*highlighted, chosen) if one]
            facts = (
                walked,
                bool(chosen),
                world.grid,
                world.navigator,
                [*map(view.switches.__contains__, _SWITCHES)],
            )
            self._marks.paint(view, facts, lambda own: self._draw_patrols(own, highlighted))
        walkers = highlighted + view.agents if "paths" in view.switches else highlighted
        for agent in dict.fromkeys(walkers):
            if corners := agent.path:
                _draw_path(view, [agent.at, *corners], agent is chosen or agent in highlighted)

    def _draw_patrols(self, view: Viewport, highlighted: list[AgentView]) -> None:
        world, camera, chosen = view.world, view.camera, view.chosen
        strong, faint, zones = [agent.placement.patrol for agent in highlighted], [], []
        if "patrols" in view.switches:
            if hiding_switch("zones") not in view.switches:
                zones = list(world.level.zones.values())
            faint = shown_patrols(world, chosen)
            strong += self._routes.walked_by(world, chosen) if chosen else []
        if hiding_switch("patrols") in view.switches:
            strong, faint = [], []
        patrols = [
            (world.level.patrols[name], self._routes.legs(world, name), name in strong)
            for name in dict.fromkeys(filter(None, (*faint, *strong)))
        ]
        if zones or patrols:
            area, draw = partial(_area_of, camera, zones, patrols), partial(_draw_all, zones, patrols)
            self._kept.paint(view, (zones, patrols, world.grid), area, draw)


def _area_of(camera: Camera, zones: list[Zone], patrols: list[_Shown]) -> QRectF:
    points = [point.at for patrol, _, _ in patrols for point in patrol.points]
    points += [corner for _, legs, _ in patrols for leg in legs for corner in leg.corners]
    points += [
        (zone.at[0] + far * zone.size[0], zone.at[1] + far * zone.size[1]) for zone in zones for far in (0, 1)
    ]
    edge = WAYPOINT_PIXELS + 10
    return QPolygonF(list(map(camera.to_screen, points))).boundingRect().adjusted(-edge, -edge, edge, edge)


def _draw_all(zones: list[Zone], patrols: list[_Shown], view: Viewport) -> None:
    for zone in zones:
        draw_zone(view, zone)
    for shown in patrols:
        draw_patrol(view, *shown)


def draw_patrol(view: Viewport, patrol: Patrol, legs: Sequence[Leg], strong: bool) -> None:
    painter, camera, colours = view.painter, view.camera, view.colours
    points = [camera.to_screen(point.at) for point in patrol.points]
    for leg in legs:
        line = tinted(colours.patrol, 210 if strong else 100) if leg.walkable else QColor(colours.alarmed)
        painter.setPen(QPen(line, 1.4 if leg.walkable else 2, Qt.PenStyle.DashLine))
        painter.drawPolyline([camera.to_screen(corner) for corner in leg.corners])
    for number, (waypoint, at) in enumerate(zip(patrol.points, points, strict=True), 1):
        colour = colours.alarmed if view.world.grid.blocker(*waypoint.at) else colours.patrol
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted(colour, 200))
        painter.drawEllipse(at, 2.5, 2.5)
        if not strong and camera.scale < SMALL_SCALE:
            continue
        alpha = 255 if strong else 170
        if waypoint.facing is not None:
            angle = math.radians(waypoint.facing)
            painter.setPen(pen_of(colour, alpha, 1.6))
            painter.drawLine(at, at + QPointF(math.cos(angle), math.sin(angle)) * (WAYPOINT_PIXELS + 7))
        side, text = 2 * WAYPOINT_PIXELS + 2, str(number)
        face = Face(
            max(side, 7 * len(text) + 4),
            side,
            partial(_draw_number, text, colour, alpha, colours.outside),
            text,
        )
        view.labels.add(Label(at, [face], Priority.NUMBER, "on", reach=30, colour=colour))


def _draw_number(text: str, colour: str, alpha: int, fill: str, painter: QPainter, box: QRectF) -> None:
    stamp(painter, box, _draw_ringed, text, colour, alpha, fill)


def _draw_ringed(painter: QPainter, box: QRectF, text: str, colour: str, alpha: int, fill: str) -> None:
    painter.setFont(font_of(10, True))
    painter.setPen(pen_of(colour, alpha, 1.6))
    painter.setBrush(brush_of(fill))
    painter.drawEllipse(box.adjusted(1, 1, -1, -1))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _draw_path(view: Viewport, corners: list[Point], is_strong: bool) -> None:
    painter, points = view.painter, list(map(view.camera.to_screen, corners))
    # Qt draws a line of one pixel several times as fast as a wider one.
    colour, alpha, width = (view.colours.chosen, 235, 2) if is_strong else (view.colours.text, 96, 1)
    painter.setPen(pen_of(colour, alpha, width, "round"))
    painter.drawPolyline(points)
    painter.setBrush(brush_of(colour, alpha))
    painter.drawEllipse(points[-1], 2, 2)


def draw_zone(view: Viewport, zone: Zone) -> None:
    painter, camera, colours = view.painter, view.camera, view.colours
    box = camera.box_of(zone)
    painter.setPen(QPen(tinted(colours.zone, 190), 1.2, Qt.PenStyle.DashLine))
    painter.setBrush(tinted(colours.zone, 26))
    painter.drawRect(box)
    painter.drawEllipse(box.topLeft(), 3.5, 3.5)
    if camera.scale >= SMALL_SCALE:
        foot = QPointF(box.center().x(), box.bottom())
        view.labels.caption(foot, label_of(zone.id), colours.signal, Priority.PLACE, pixels=10)


def shown_patrols(world: Snapshot, chosen: AgentView | None) -> list[str]:
    """All of them if they are few, and else only the chosen agent's."""
    if len(world.level.patrols) <= MOST_DETAILED:
        return list(world.level.patrols)
    return [chosen.placement.patrol] if chosen and chosen.placement.patrol else []
