"""Draws an agent's jump from one place to another."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from behaviours.engine.events import Event
from runtime.view.colours import tinted
from runtime.view.layer import EFFECTS, Layer
from runtime.view.particles import draw_burst, draw_ring
from runtime.view.viewport import Viewport

TELEPORT_FRAMES = 30


class Teleports(Layer):
    """The layer of the flashes that teleporting leaves."""

    order = EFFECTS + 20
    events = ("teleport",)

    def paint(self, view: Viewport) -> None:
        view.animate(view.events.young("teleport", TELEPORT_FRAMES), draw_teleport)


def draw_teleport(view: Viewport, event: Event, age: float) -> None:
    """It bursts where it was, and gathers where it is."""
    painter, colour, scale = view.painter, view.colours.warp, view.camera.scale
    start, end = (view.camera.to_screen(point) for point in event.detail[:2])
    width = 0.3 * scale * (1 - age) ** 3 + 1
    painter.setPen(QPen(tinted(colour, 170 * (1 - age)), width, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(start, end)
    draw_burst(painter, event, start, age, colour, reach=0.9 * scale, size=0.07 * scale, count=12)
    draw_ring(painter, end, scale * (0.35 + 0.8 * (1 - age) ** 2), colour, 2)
