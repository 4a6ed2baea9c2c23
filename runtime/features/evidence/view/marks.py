"""Draws the evidence that the watched agent has noticed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from behaviours.assets.ids import label_of
from behaviours.engine.clock import frames
from runtime.features.evidence.rules import clues_in, findings_of, found_before, waiting_for
from runtime.view.colours import tinted
from runtime.view.labels import Priority
from runtime.view.layer import LABELS, Layer
from runtime.view.viewport import Viewport

_FRESH = frames(5)


class EvidenceMarks(Layer):
    """The layer that rings each such piece: boldly while it is fresh or waits, and faintly while it lasts."""

    order, switch = LABELS + 5, "senses"

    def paint(self, view: Viewport) -> None:
        if (agent := view.chosen) is None or not (findings := findings_of(agent)):
            return
        painter, camera, colour = view.painter, view.camera, view.colours.chosen
        waiting, clues, ring = waiting_for(agent), clues_in(view.world), max(8.0, 0.75 * camera.scale)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for what, found in findings.items():
            is_live = what in waiting or view.world.frame - found.frame < _FRESH
            if not (is_live or (what in clues and found_before(agent, what, clues[what]))):
                continue
            at = camera.to_screen(found.at)
            painter.setPen(QPen(tinted(colour, 255 if is_live else 130), 2 if is_live else 1))
            painter.drawEllipse(at, ring, ring)
            if [what] == waiting[:1]:
                painter.setPen(QPen(tinted(colour, 170), 1.5, Qt.PenStyle.DotLine))
                painter.drawLine(camera.to_screen(agent.at), at)
            if is_live:
                text = f"{found.kind}, by {label_of(found.culprit)}" if found.culprit else found.kind
                if what in waiting and len(waiting) > 1:
                    text = f"{waiting.index(what) + 1}. {text}"
                view.labels.caption(at, text, colour, Priority.NOTE, "above", ring, short=found.kind)
