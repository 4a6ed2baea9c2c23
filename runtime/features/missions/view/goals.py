"""Draws what missions are about: the zones to stand in, items to fetch, and beacons with their beams."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from levels.document import Thing
from levels.missions import CONTESTS
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.progress import quest_log, state_of
from runtime.snapshots.entities import EntityView
from runtime.view.colours import WorldColours, tinted
from runtime.view.layer import GROUND, LABELS, Layer
from runtime.view.particles import draw_glow
from runtime.view.things import ThingArt
from runtime.view.viewport import Viewport

_GEM, _BEAM, _STONE = "#6fe6ff", "#fff2b8", "#9a9ca6"


class MissionZones(Layer):
    """The layer of open missions' zones. One fills while a player stays in it."""

    order = GROUND + 10
    part = "zones"

    def paint(self, view: Viewport) -> None:
        painter, world, camera, colours = view.painter, view.world, view.camera, view.colours
        if not any(one.zone and state_of(world, one) == "open" for one in world.level.missions.values()):
            return
        for quest in quest_log(world):
            zone = world.level.zones.get(quest.mission.zone or "")
            if zone is None or quest.state != "open" or quest.mission.kind in CONTESTS:
                continue
            box = camera.box_of(zone)
            painter.setPen(
                QPen(tinted(colours.chosen, 190 + 60 * math.sin(world.frame / 12)), 2, Qt.PenStyle.DashLine)
            )
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box)
            box.setTop(box.bottom() - box.height() * quest.stayed)
            painter.fillRect(box, tinted(colours.chosen, 70))


class Beams(Layer):
    """The layer of the beam from each thing that is lit, up the screen and out of it."""

    order = LABELS + 50

    def paint(self, view: Viewport) -> None:
        painter, world, camera = view.painter, view.world, view.camera
        for entity in filter(None, map(world.entities.get, MissionState.of(world.game_state).lit)):
            at, radius = camera.to_screen(entity.at), max(4.0, entity.radius * camera.scale)
            half = radius * (0.85 + 0.1 * math.sin(world.frame / 6))
            shaft = QLinearGradient(at.x() - half, 0, at.x() + half, 0)
            for stop, alpha in ((0, 0), (0.3, 130), (0.5, 255), (0.7, 130), (1, 0)):
                shaft.setColorAt(stop, tinted(_BEAM, alpha))
            draw_glow(painter, at, radius * 6, _BEAM, 170)
            painter.fillRect(QRectF(at.x() - half, 0, 2 * half, min(max(at.y(), 0), camera.height)), shaft)
            draw_glow(painter, at, radius * 1.4, "white", 255)


class Beacon(ThingArt):
    """The picture of a thing that a mission lights."""

    order = 10

    def draw(self, view: Viewport, entity: EntityView, thing: Thing, at: QPointF, radius: float) -> bool:
        if not any(mission.lights == entity.id for mission in view.world.level.missions.values()):
            return False
        _draw_beacon(
            view.painter, at, radius, entity.id in MissionState.of(view.world.game_state).lit, view.colours
        )
        return True


class MissionItem(ThingArt):
    """The picture of an item to fetch."""

    order = 50

    def draw(self, view: Viewport, entity: EntityView, thing: Thing, at: QPointF, radius: float) -> bool:
        if thing.kind != "pickup" or not (thing.item or thing.worth):
            return False
        _draw_gem(view.painter, at, max(5.0, radius * 1.5), view.world.frame + 20 * entity.row, view.colours)
        return True


def _draw_gem(painter: QPainter, at: QPointF, radius: float, frame: int, colours: WorldColours) -> None:
    """A gem that floats and turns."""
    draw_glow(painter, at, radius * 3.4, _GEM, 140)
    at -= QPointF(0, radius * (0.4 + 0.2 * math.sin(frame / 18)))
    top, foot, ridge = (
        at - QPointF(0, radius * 1.3),
        at + QPointF(0, radius * 1.3),
        (frame % 90 / 45 - 1) * 0.85,
    )
    painter.setPen(QPen(QColor(colours.ink), 2.4, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon([top, at - QPointF(0.85 * radius, 0), foot, at + QPointF(0.85 * radius, 0)])
    painter.setPen(Qt.PenStyle.NoPen)
    for side, shade in ((-0.85, QColor(_GEM).lighter(135)), (0.85, QColor(_GEM).darker(108))):
        painter.setBrush(shade)
        painter.drawPolygon([top, at + QPointF(side * radius, 0), foot, at + QPointF(ridge * radius, 0)])


def _draw_beacon(painter: QPainter, at: QPointF, radius: float, is_lit: bool, colours: WorldColours) -> None:
    """A round tower with battlements."""
    stone = QColor(_STONE)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted("black", 70))
    painter.drawEllipse(at + QPointF(radius, radius) * 0.35, radius * 1.1, radius * 1.05)
    painter.setPen(QPen(QColor(colours.ink), 1.2))
    for share, shade in ((1.0, stone.darker(125)), (0.72, stone.darker(190))):
        painter.setBrush(shade)
        painter.drawEllipse(at, radius * share, radius * share)
    painter.setPen(QPen(stone.lighter(120), radius * 0.24, c=Qt.PenCapStyle.FlatCap))
    rim = QRectF(at.x() - radius * 0.86, at.y() - radius * 0.86, radius * 1.72, radius * 1.72)
    for merlon in range(8):
        painter.drawArc(rim, 16 * 45 * merlon, 16 * 27)
    painter.setPen(QPen(QColor(colours.gate), max(1.0, radius * 0.09)))
    painter.setBrush(QColor(_BEAM if is_lit else "#27384a"))
    painter.drawEllipse(at, radius * 0.36, radius * 0.36)
