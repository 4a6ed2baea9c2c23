"""Draws the marks of trails."""

import math
from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from runtime.features.trails.marks import Mark
from runtime.features.trails.traits import TrailTraits, marks_of
from runtime.snapshots.snapshot import Snapshot
from runtime.view.layer import GROUND, Layer
from runtime.view.viewport import Viewport

_MOST = 1200  # With more marks in view, only the watched agent's and players' are drawn.
SCENT = "#8fae2c"


class TrailMarks(Layer):
    """The layer of scent and footprints, which pale as they fade."""

    order, switch = GROUND + 5, "trails"

    def is_wanted(self, world: Snapshot) -> bool:
        return TrailTraits.find(world) is not None

    def paint(self, view: Viewport) -> None:
        draw_marks(view, (mark for mark in marks_in(view) if mark.look != "hidden" and not mark.gap))


def marks_in(view: Viewport) -> list[Mark]:
    """The oldest first, so that the past is drawn as the present was."""
    world, marks, (left, top, right, bottom) = view.world, marks_of(view.world), _edges(view.camera.visible)
    box = max(left, 0), max(top, 0), min(right, world.grid.columns), min(bottom, world.grid.rows)
    found = list(islice(marks.inside(*box, world.frame), _MOST + 1))
    if len(found) > _MOST:
        leavers = ((world.agents.get(trail[0].left_by), trail) for trail in marks.trails.values())
        shown = (trail for one, trail in leavers if one and (one is view.chosen or one.spec.archetype.player))
        found = [mark for trail in shown for mark in trail if mark.fades > world.frame]
    return sorted(found, key=lambda mark: (mark.frame, mark.left_by, mark.kind))


def draw_marks(view: Viewport, marks: Iterable[Mark]) -> None:
    painter, scale, frame, colours = view.painter, view.camera.scale, view.world.frame, view.colours
    usual = {"prints": colours.text, "drops": colours.blood}
    for mark in marks:
        colour, strength = QColor(mark.colour or usual.get(mark.look, SCENT)), mark.strength(frame)
        painter.save()
        painter.translate(view.camera.to_screen(mark.at))
        painter.rotate(mark.heading)
        painter.scale(scale, scale if mark.step % 2 else -scale)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.setOpacity(math.sqrt(strength) * (0.9 if mark.look == "drops" else 0.5))
        if mark.look == "prints":
            painter.drawEllipse(QPointF(0.06, 0.13), 0.11, 0.06)
            painter.drawEllipse(QPointF(-0.12, 0.12), 0.05, 0.048)
        elif mark.look == "drops":
            size = 0.05 + 0.015 * (mark.step % 3)
            painter.drawEllipse(QPointF(0, 0.06), size * 1.3, size)
            painter.drawEllipse(QPointF(0.2, -0.05), size / 2, size / 2)
        else:
            _draw_wisp(painter, colour, strength, math.sin((frame - mark.frame) / 40))
        painter.restore()


def _draw_wisp(painter: QPainter, colour: QColor, strength: float, sway: float) -> None:
    """It spreads as it fades."""
    bend = 0.12 + 0.2 * (1 - strength) + 0.05 * sway
    curl = QPainterPath(QPointF(-0.22, 0))
    curl.quadTo(0, bend, 0.22, 0)
    pen = QPen(colour, 0.05 + 0.04 * (1 - strength), c=Qt.PenCapStyle.RoundCap)
    painter.strokePath(curl, pen)


def _edges(box: QRectF) -> tuple[float, float, float, float]:
    return box.left() - 1, box.top() - 1, box.right() + 1, box.bottom() + 1
