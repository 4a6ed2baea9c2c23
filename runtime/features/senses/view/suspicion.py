"""Draws how suspicious each agent is, over its head."""

import math
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.senses.perceiving import senses_of
from runtime.features.senses.perceiving import alertness_of, level_of
from runtime.snapshots.entities import AgentView
from runtime.view.badges import BAR_ROOM, add_badge, badged_agents, figure_radius
from runtime.view.boxes import square_round
from runtime.view.colours import WorldColours, tinted
from runtime.view.labels import Face
from runtime.view.layer import LABELS, Layer
from runtime.view.lettering import font_of
from runtime.view.viewport import Viewport

_THROB = 0.1


class SuspicionBadges(Layer):
    """The layer of question marks and exclamation marks."""

    order = LABELS + 30

    def paint(self, view: Viewport) -> None:
        for agent in badged_agents(view):
            if alertness_of(agent) != "idle":
                size = min(11.0, max(6.0, figure_radius(agent, view.camera) * 0.8))
                side = math.ceil(2 * size * (1 + _THROB)) + 2
                face = Face(side, side, partial(_draw_mood, agent, size, view.colours))
                add_badge(view, agent, face, BAR_ROOM if agent.health < agent.max_health else 0)


def suspicion_of(agent: AgentView) -> float:
    """How full its meter is, from 0 to 1."""
    meter = senses_of(agent).suspicion
    return min(1.0, agent.world.bodies["suspicion"].item(agent.row) / meter.ladder[-1].at) if meter else 0.0


def alarm_colour(agent: AgentView, colours: WorldColours) -> str:
    """Of its meter."""
    level = level_of(agent)
    return (level and level.colour) or (colours.alarmed if alertness_of(agent) == "alert" else colours.chosen)


def _draw_mood(agent: AgentView, size: float, colours: WorldColours, painter: QPainter, room: QRectF) -> None:
    """A question mark in a ring that fills, and then an exclamation mark that throbs."""
    is_alert, colour = alertness_of(agent) == "alert", alarm_colour(agent, colours)
    if is_alert:
        size *= 1 + _THROB * math.sin(agent.world.frame / 5)
    box = square_round(room.center(), size)
    painter.setPen(QPen(QColor(colours.ink), 1.5))
    painter.setBrush(QColor(colour if is_alert else colours.ink))
    painter.drawEllipse(box)
    if not is_alert:
        for alpha, share in ((80, 1.0), (255, suspicion_of(agent))):
            painter.setPen(QPen(tinted(colour, alpha), size / 4, c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(box.adjusted(1, 1, -1, -1), 90 * 16, round(-360 * 16 * share))
    painter.setFont(font_of(round(size * 1.35), True))
    painter.setPen(QColor("white" if is_alert else colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "!" if is_alert else "?")
