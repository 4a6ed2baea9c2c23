"""The watched agent's formation in the world view."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from runtime.features.formations.places import followers_of, place_of
from runtime.features.formations.traits import FormationTraits
from runtime.view.colours import tinted
from runtime.view.viewport import Viewport
from studio.editors.world.plugin import WorldPlugin


class FormationsPlugin(WorldPlugin):
    """The world view's rings on the places of the formation that the watched agent is in, or leads."""

    def paint(self, view: Viewport) -> None:
        agent, painter, camera, colour = view.chosen, view.painter, view.camera, view.colours.patrol
        if agent is None or "paths" not in view.switches or FormationTraits.find(view.world) is None:
            return
        own = place_of(agent)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for follower in (*followers_of(agent), *(followers_of(own[0]) if own else ())):
            found = place_of(follower)
            assert found is not None
            leader, place, point = found
            at, ring = camera.to_screen(point), max(6.0, (follower.radius + 0.2) * camera.scale)
            painter.setPen(QPen(tinted(colour, 170), 1.2, Qt.PenStyle.DotLine))
            painter.drawLine(camera.to_screen(leader.at), at)
            painter.setPen(QPen(QColor(colour), 2 if follower is agent else 1.3, Qt.PenStyle.DashLine))
            painter.drawEllipse(at, ring, ring)
            if follower is agent:
                text = "in file" if place.is_in_file else place.title
                view.labels.caption(at, text, colour, side="above", gap=ring, pixels=10)
