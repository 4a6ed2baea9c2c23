"""Draws noises, the dust of footsteps, and reports to a team."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from behaviours.engine.events import Event
from behaviours.senses.events import FOOTSTEPS
from runtime.view.boxes import square_round
from runtime.view.colours import tinted
from runtime.view.layer import EFFECTS, GROUND, Layer
from runtime.view.particles import draw_burst
from runtime.view.viewport import Viewport

_MOST_NOISES = 12


class NoiseRings(Layer):
    """The layer that shows how far each noise carries."""

    order, switch = GROUND + 60, "noises"
    events = ("noise",)

    def paint(self, view: Viewport) -> None:
        painter, camera = view.painter, view.camera
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for event, age in view.events.young("noise", 50, _MOST_NOISES):
            middle, reach = camera.to_screen(event.detail[0]), event.detail[1] * camera.scale
            spread = reach * (1 - (1 - age) ** 3)
            # A pen of one pixel is many times quicker than a wider one, and these rings are large.
            rings = [(reach, 130), (spread, 255), (spread - 1, 220), (spread * 0.8, 110)]
            if "action" in view.switches:  # A character's every shot and step makes one.
                rings = [(spread, 120)]
            for radius, alpha in rings:
                painter.setPen(QPen(tinted(view.colours.signal, alpha * (1 - age)), 1))
                painter.drawEllipse(middle, radius, radius)


class Dust(Layer):
    """The layer that shows where a step was heard."""

    order = GROUND + 61
    events = ("noise",)

    def paint(self, view: Viewport) -> None:
        if "plain" in view.switches:
            return
        painter, camera = view.painter, view.camera
        for event, age in view.events.young("noise", 30, _MOST_NOISES):
            if event.subject == FOOTSTEPS and view.near.contains(*event.detail[0]):
                at, reach = (
                    camera.to_screen(event.detail[0]),
                    min(0.75, 0.2 + event.detail[1] / 16) * camera.scale,
                )
                painter.setOpacity(0.45 * (1 - age))
                draw_burst(painter, event, at, age, view.colours.dust, reach=reach, size=reach / 3.5, count=6)
        painter.setOpacity(1)


class ReportWaves(Layer):
    """The layer of the waves round an agent that tells its team."""

    order = EFFECTS + 40
    events = ("report",)

    def paint(self, view: Viewport) -> None:
        view.animate(view.events.young("report", 40), _draw_report)


def _draw_report(view: Viewport, event: Event, age: float) -> None:
    at = view.camera.to_screen(event.detail[0])
    view.painter.setPen(QPen(QColor(view.colours.alarmed), 2, c=Qt.PenCapStyle.RoundCap))
    for wave in (0.0, 0.4):
        box = square_round(at, (0.7 + wave + 1.2 * age) * view.camera.scale)
        for start in (-30, 150):
            view.painter.drawArc(box, 16 * start, 16 * 60)
