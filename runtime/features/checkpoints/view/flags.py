"""Marks the zones that are checkpoints, for the designer."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from runtime.view.boxes import square_round
from runtime.view.kept import KeptMarks
from runtime.view.layer import GROUND, Layer
from runtime.view.lettering import draw_icon
from runtime.view.stamps import stamp
from runtime.view.viewport import Viewport


class CheckpointFlags(Layer):
    """The layer of a flag in each checkpoint. It shows with the zones' outlines."""

    order = GROUND + 21
    switch = "patrols"
    part = "zones"

    def __init__(self) -> None:
        self._kept = KeptMarks()

    def paint(self, view: Viewport) -> None:
        self._kept.paint(view, None, _draw_flags)


def _draw_flags(view: Viewport) -> None:
    for zone in view.world.level.zones.values():
        if zone.checkpoint:
            box = view.camera.box_of(zone)
            size = round(min(max(0.7 * min(box.width(), box.height()), 12), 28))
            stamp(view.painter, square_round(box.center(), size), _draw_flag, view.colours.healing)


def _draw_flag(painter: QPainter, box: QRectF, colour: str) -> None:
    draw_icon(painter, box.center(), box.width() / 2, "flag", colour)
