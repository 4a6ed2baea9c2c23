"""Marks the middle of the map in a deciding round."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from runtime.features.match.scores import is_deciding, middle_of, nearest_the_middle
from runtime.view.colours import tinted
from runtime.view.layer import EFFECTS, Layer
from runtime.view.lettering import draw_icon
from runtime.view.viewport import Viewport


class Middle(Layer):
    """The layer with a flag at the middle, and a ring that others must get inside to take the lead."""

    order = EFFECTS - 1

    def paint(self, view: Viewport) -> None:
        if not is_deciding(view.world) or (leader := nearest_the_middle(view.world)) is None:
            return
        middle, colour = middle_of(view.world), leader.spec.archetype.colour or view.colours.text
        at, radius = view.camera.to_screen(middle), math.dist(leader.at, middle) * view.camera.scale
        view.painter.setBrush(Qt.BrushStyle.NoBrush)
        view.painter.setPen(QPen(tinted(colour, 170), 2))
        view.painter.drawEllipse(at, radius, radius)
        view.painter.setPen(QPen(QColor(colour), 2))
        view.painter.setBrush(QColor(view.colours.ink))
        view.painter.drawEllipse(at, 17, 17)
        draw_icon(view.painter, at, 22, "flag-checkered", colour)
