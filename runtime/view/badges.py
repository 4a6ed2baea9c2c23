"""The health bar over an agent's head, and the room there for features' badges."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from runtime.snapshots.entities import AgentView
from runtime.view.camera import Camera
from runtime.view.characters import LARGER, lift_of
from runtime.view.colours import WorldColours, tinted
from runtime.view.figures import pixel_radius
from runtime.view.layer import LABELS, Layer
from runtime.view.viewport import Viewport

BAR_ROOM = 7  # Pixels.


class HealthBars(Layer):
    """The layer that shows how much health each hurt agent has."""

    order = LABELS + 20

    def paint(self, view: Viewport) -> None:
        for agent in badged_agents(view):
            if (health := agent.health) < (whole := agent.max_health):
                top, radius = over_head(agent, view.camera)
                bar = QRectF(top.x() - radius - 2, top.y() - 4, 2 * radius + 4, 4)
                view.painter.fillRect(bar.adjusted(-1, -1, 1, 1), tinted(view.colours.ink, 220))
                bar.setWidth(bar.width() * health / whole)
                view.painter.fillRect(bar, QColor(health_colour(health / whole, view.colours)))


def badged_agents(view: Viewport) -> list[AgentView]:
    if not len(view.upright):
        return view.agents
    return [agent for agent in view.agents if not view.appearance.has_own_badges(agent.spec.archetype)]


def over_head(agent: AgentView, camera: Camera) -> tuple[QPointF, float]:
    """The point just above its figure, and the figure's radius, in pixels."""
    at, radius = camera.to_screen(agent.at), pixel_radius(agent, camera) * LARGER
    return QPointF(at.x(), at.y() - radius * 1.25 - 4 - lift_of(agent) * camera.scale), radius


def health_colour(share: float, colours: WorldColours) -> str:
    if share > 0.6:
        return colours.healing
    return colours.chosen if share > 0.3 else colours.alarmed
