"""What only a designer sees of trails."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPen

from runtime.features.trails.finding import tracking_of
from runtime.features.trails.traits import TrailTraits
from runtime.features.trails.view.marks import SCENT, draw_marks, marks_in
from runtime.view.colours import tinted
from runtime.view.viewport import Viewport
from studio.editors.world.plugin import Switch, WorldPlugin


class TrailsPlugin(WorldPlugin):
    """The world view's hidden trails, crosses where trails stop, and the watched agent's range of smell."""

    switches = (Switch("trails", 85),)

    def paint(self, view: Viewport) -> None:
        if "trails" not in view.switches or TrailTraits.find(view.world) is None:
            return
        painter, camera, marks = view.painter, view.camera, marks_in(view)
        draw_marks(view, (mark for mark in marks if mark.look == "hidden" and not mark.gap))
        painter.setPen(QPen(tinted(view.colours.alarmed, 200), 1.5))
        for at in (camera.to_screen(mark.at) for mark in marks if mark.gap):
            for arm in (QPointF(3, 3), QPointF(3, -3)):
                painter.drawLine(at - arm, at + arm)
        agent = view.chosen if "senses" in view.switches else None
        if agent and (sense := tracking_of(agent)) and sense.smells:
            middle, reach = camera.to_screen(agent.at), sense.smell_range * camera.scale
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(SCENT), 1, Qt.PenStyle.DashLine))
            painter.drawEllipse(middle, reach, reach)
            text = f"smell {sense.smell_range:g} m"
            view.labels.caption(middle - QPointF(0, reach), text, SCENT, side="above", gap=2, pixels=10)
