"""What is shown over an agent's head: how alert it is, its wounds, and whether it is marked."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.features.combat.weapons import is_marked
from runtime.features.senses.perceiving import alertness_of
from runtime.features.senses.view.cones import suspicion_of
from runtime.snapshots.entities import AgentView
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.characters import LARGER, lift_of
from runtime.view.colours import WorldColours, tinted
from runtime.view.figures import pixel_radius
from runtime.view.lettering import font_of


def draw_badges(painter: QPainter, agent: AgentView, camera: Camera, colours: WorldColours) -> None:
    at, radius = camera.to_screen(agent.at), pixel_radius(agent, camera) * LARGER
    top, whole = at.y() - radius * 1.25 - 4 - lift_of(agent) * camera.scale, agent.max_health
    if is_marked(agent):
        painter.setPen(QPen(QColor(colours.mark), 2))
        reach = radius + 5
        for quarter in range(4):
            start = 16 * (90 * quarter + 20 + agent.world.frame % 360)
            painter.drawArc(square_round(at, reach), start, 16 * 50)
    if agent.health < whole:
        bar = QRectF(at.x() - radius - 2, top - 4, 2 * radius + 4, 4)
        painter.fillRect(bar.adjusted(-1, -1, 1, 1), tinted(colours.ink, 220))
        bar.setWidth(bar.width() * agent.health / whole)
        painter.fillRect(bar, QColor(health_colour(agent.health / whole, colours)))
        top -= 7
    if alertness_of(agent) != "idle":
        size = min(11.0, max(6.0, radius * 0.8))
        _draw_mood(painter, agent, QPointF(at.x(), top - size), size, colours)


def health_colour(share: float, colours: WorldColours) -> str:
    return colours.healing if share > 0.6 else colours.chosen if share > 0.3 else colours.alarmed


def _draw_mood(painter: QPainter, agent: AgentView, at: QPointF, size: float, colours: WorldColours) -> None:
    """A question mark in a ring that fills, and then an exclamation mark that throbs."""
    is_alert = alertness_of(agent) == "alert"
    size *= 1 + 0.1 * math.sin(agent.world.frame / 5) * is_alert
    box = square_round(at, size)
    painter.setPen(QPen(QColor(colours.ink), 1.5))
    painter.setBrush(QColor(colours.alarmed if is_alert else colours.ink))
    painter.drawEllipse(box)
    if not is_alert:
        for alpha, share in ((80, 1.0), (255, suspicion_of(agent))):
            painter.setPen(QPen(tinted(colours.chosen, alpha), size / 4, c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(box.adjusted(1, 1, -1, -1), 90 * 16, round(-360 * 16 * share))
    painter.setFont(font_of(round(size * 1.35), True))
    painter.setPen(QColor("white" if is_alert else colours.chosen))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "!" if is_alert else "?")
