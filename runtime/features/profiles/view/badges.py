"""Draws the badge of each agent whose profile has an icon."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.features.profiles.kinds import profile_of
from runtime.view.badges import badged_agents, figure_radius
from runtime.view.colours import WorldColours
from runtime.view.labels import Face, Label, Priority
from runtime.view.layer import LABELS, Layer
from runtime.view.lettering import draw_icon
from runtime.view.viewport import Viewport

_SMALLEST, _LARGEST, _REACH = 14, 22, 16  # Pixels.


class ProfileBadges(Layer):
    """The layer of badges under agents' feet, which leaves the room overhead for how they feel."""

    order = LABELS + 31

    def paint(self, view: Viewport) -> None:
        for agent in badged_agents(view):
            kind, profile = agent.spec.archetype, profile_of(agent.spec)
            if profile and profile.icon and not kind.player:
                radius = figure_radius(agent, view.camera)
                side, colour = round(min(_LARGEST, max(_SMALLEST, 1.5 * radius))), kind.colour
                face = Face(
                    side, side, partial(_draw, profile.icon, colour or view.colours.text, view.colours)
                )
                at = view.camera.to_screen(agent.at)
                view.labels.add(Label(at, [face], Priority.BADGE, "below", radius, _REACH, covers=True))


def _draw(icon: str, colour: str, colours: WorldColours, painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor(colour), 1.2))
    painter.setBrush(QColor(colours.ink))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
    draw_icon(painter, box.center(), box.width() * 0.76, icon, QColor(colour).lighter(125))
