"""Pointing at entities that have art of their own, and ringing those that are chosen."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.keys.types import Point
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.appearance import appearance_type
from runtime.view.camera import Camera
from runtime.view.characters import lift_of
from runtime.view.colours import tinted
from runtime.view.own_art import FEET, art_of, is_own, look_of
from runtime.view.pictures import opaque_box
from runtime.view.recent_events import RecentEvents

_NEAREST = 200  # Bodies. No more are tried, so that a crowd does not slow the pointer.


def pictured_at(world: Snapshot, point: Point, slack: float) -> list[EntityView]:
    """Those that show a pixel within `slack` metres of a point, the one on top first."""
    bodies = world.bodies.rows
    rows = np.flatnonzero(bodies["present"])
    gaps = np.hypot(bodies["x"][rows] - point[0], bodies["y"][rows] - point[1])
    near = (world.entities.get(world.ids[row]) for row in rows[np.argsort(gaps)[:_NEAREST]].tolist())
    if not (pictured := [entity for entity in near if entity and is_own(look_of(entity))]):
        return []
    appearance, found = appearance_type()(world, {}, RecentEvents(world)), []
    for entity in pictured:
        figure, (x, y) = appearance.figure_for(entity), entity.at
        assert figure and figure.art
        art, lift = figure.art, lift_of(entity) if isinstance(entity, AgentView) else 0
        x, y = point[0] - x, point[1] - y + lift
        if max(abs(x), abs(y)) > art.reach(figure.radius, figure.grandeur) + slack:
            continue
        shot = art.shot(appearance.cue(entity, art.sheet), entity.facing)
        metres = art.metres_per_pixel(figure.radius, figure.grandeur)
        to_frame = art.transform(shot, metres, FEET * figure.size).inverted()[0]
        area = to_frame.mapRect(QRectF(x - slack, y - slack, 2 * slack, 2 * slack)).toAlignedRect()
        image = art.frame_image(shot.frame)
        if (area := area.intersected(image.rect())) and opaque_box(image.copy(area)):
            found.append(((art.is_upright or not art.is_thing, entity.at[1], entity.row), entity))
    return [entity for _, entity in sorted(found, key=lambda pair: pair[0], reverse=True)]


def draw_ring_round(
    painter: QPainter,
    agent: AgentView,
    camera: Camera,
    radius: float,
    colour: str,
    width: float,
    fill: int = 0,
) -> None:
    """For an upright picture it lies on the ground, and passes behind the legs."""
    at, art = camera.to_screen(agent.at), art_of(agent)
    painter.setPen(QPen(QColor(colour), width))
    if art is None or not art.is_upright:
        radius += 0.3 * agent.radius * camera.scale if art else 0  # Clear of its team's ring.
        painter.setBrush(tinted(colour, fill) if fill else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(at, radius, radius)
        return
    oval = QRectF(0, 0, 2.1 * radius, 1.05 * radius)
    oval.moveCenter(at + QPointF(0, FEET * agent.radius * camera.scale))
    painter.drawArc(oval, 135 * 16, 270 * 16)
