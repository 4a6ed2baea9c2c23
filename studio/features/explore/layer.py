"""The findings in the world view."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QWidget

from runtime.features.explore.findings import TITLES, Finding
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import tinted
from runtime.view.viewport import Viewport
from studio.editors.world.editor_layer import EditorLayer
from studio.features.explore.explorer import Explorer
from studio.panels.context import Context

_RING = 15  # Pixels.


class FindingsLayer(EditorLayer):
    """A numbered ring where each finding happened, for as long as their panel is in view."""

    def __init__(self, context: Context, explorer: Explorer, panel: QWidget) -> None:
        super().__init__()
        self._context, self._explorer, self._panel = context, explorer, panel

    def marked(self) -> list[tuple[int, Finding]]:
        """Those that happened on the map that is on show, each with its number."""
        world, exploration = self._context.session.snapshot, self._explorer.exploration
        if not (self._panel.isVisible() and world and world.has_level and exploration):
            return []
        return [
            (number, one)
            for number, one in enumerate(self._explorer.findings, 1)
            if world.level_name == exploration.level
            and (not world.level.is_generated or world.seed == one.scenario["seed"])
        ]

    def paint(self, view: Viewport) -> None:
        painter, colours = view.painter, view.colours
        for number, finding in self.marked():
            if finding.sighting.at is None:
                continue
            at, is_chosen = view.camera.to_screen(finding.sighting.at), finding is self._explorer.chosen
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(colours.outline), 5 if is_chosen else 3.5))
            painter.drawEllipse(at, _RING, _RING)
            painter.setBrush(tinted(colours.alarmed, 50 if is_chosen else 0))
            painter.setPen(QPen(QColor(colours.alarmed), 3 if is_chosen else 1.5))
            painter.drawEllipse(at, _RING, _RING)
            view.labels.keep_clear([square_round(at, _RING)])
            text = f"{number} · {TITLES[finding.cause.kind]}"
            view.labels.caption(at, text, colours.alarmed, side="above", gap=_RING + 2, short=str(number))

    def reading_at(self, position: QPointF, camera: Camera) -> str:
        for _, finding in self.marked():
            if (at := finding.sighting.at) and QLineF(camera.to_screen(at), position).length() <= _RING:
                return finding.sighting.text
        return ""
