"""The health bar over an agent's head, and the room there for features' badges."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from runtime.snapshots.entities import AgentView
from runtime.view.camera import Camera
from runtime.view.characters import LARGER, lift_of
from runtime.view.colours import WorldColours, tinted
from runtime.view.figures import pixel_radius
from runtime.view.labels import Face, Label, Priority
from runtime.view.layer import LABELS, Layer
from runtime.view.viewport import Viewport

_BAR, BAR_ROOM, _REACH = 6, 8, 24  # Pixels.


class HealthBars(Layer):
    """The layer that shows how much health each hurt agent has."""

    order = LABELS + 20

    def paint(self, view: Viewport) -> None:
        for agent in badged_agents(view):
            if (health := agent.health) < (whole := agent.max_health):
                add_bar(view, agent, health / whole, health_colour(health / whole, view.colours), _BAR)


def add_bar(view: Viewport, agent: AgentView, share: float, colour: str, height: int) -> None:
    width = round(2 * figure_radius(agent, view.camera)) + 6
    face = Face(width, height, partial(_draw_bar, share, colour, view.colours))
    add_badge(view, agent, face, covers=True)  # It is thin, and hides little.


def _draw_bar(share: float, colour: str, colours: WorldColours, painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box, tinted(colours.ink, 220))
    bar = box.adjusted(1, 1, -1, -1)
    bar.setWidth(bar.width() * share)
    painter.fillRect(bar, QColor(colour))


def badged_agents(view: Viewport) -> list[AgentView]:
    if not len(view.upright):
        return view.agents
    return [agent for agent in view.agents if not view.appearance.has_own_badges(agent.spec.archetype)]


def figure_radius(agent: AgentView, camera: Camera) -> float:
    return pixel_radius(agent, camera) * LARGER


def head_of(view: Viewport, agent: AgentView) -> tuple[QPointF, float]:
    """The pixel of its middle, and how far above that its figure ends."""
    at = view.camera.to_screen(agent.at) - QPointF(0, lift_of(agent) * view.camera.scale)
    box = view.extent_of(agent)
    return at, -box.top() + 4 if box else figure_radius(agent, view.camera) * 1.25 + 2


def add_badge(view: Viewport, agent: AgentView, face: Face, rise: float = 0, covers: bool = False) -> None:
    """Over its head, and `rise` pixels more."""
    at, gap = head_of(view, agent)
    priority = Priority.WATCHED if agent is view.chosen else Priority.BADGE
    view.labels.add(Label(at, [face], priority, "above", gap + rise, _REACH, covers, view.colours.text))


def health_colour(share: float, colours: WorldColours) -> str:
    if share > 0.6:
        return colours.healing
    return colours.chosen if share > 0.3 else colours.alarmed
