"""Draws what is selected in the level."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from runtime.snapshots.entities import EntityView
from runtime.view.colours import tinted
from runtime.view.kept import KeptMarks
from runtime.view.pens import NO_BRUSH, pen_of
from runtime.view.routes import WAYPOINT_PIXELS
from runtime.view.stamps import stamp
from runtime.view.viewport import MOST_FIGURES, Viewport
from studio.documents.level_parts import Area, Box, Parts, boxes_of
from studio.editors.world.editing.stamp_picture import draw_area

_MOST_EDGES = 4000
_EDGE, _LARGEST_KEPT = 3, 100  # Pixels round a frame, for its line; and to a side of one that is cached.


class SelectionMarks:
    """The marks of the selection. An agent's is where it starts, with a thread to where it has walked."""

    def __init__(self) -> None:
        self._frames = KeptMarks()
        self._boxed_for: object = None
        self._boxes: list[Box] = []

    def draw(self, view: Viewport, level: Document, parts: Parts, colour: str) -> None:
        painter, camera, chosen = view.painter, view.camera, set(parts.places)
        if parts.area:
            draw_area(painter, camera, parts.area, tinted(colour, 48))
            painter.setPen(QPen(QColor(colour), 2))
            painter.drawLines([camera.transform.map(line) for line in edges_of(parts.area)])
        if self._boxed_for != (level, parts.places):
            self._boxed_for, self._boxes = (level, parts.places), boxes_of(level, parts.places)
        if len(self._boxes) > MOST_FIGURES:
            painter.setPen(QPen(QColor(colour), 5))
            painter.drawPoints([camera.to_screen(box[:2]) for box in self._boxes])
            return
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen_of(colour, 255, 1, "dot"))
        for agent in view.agents:
            if (placed := agent.placed) and placed.place in chosen:
                painter.drawLine(camera.to_screen(agent.placement.at), camera.to_screen(agent.at))
        pictures = _picture_extents(view, chosen) if view.sprites.figures else {}
        draw = partial(_draw_frames, level, parts, pictures, colour)
        self._frames.paint(view, (self._boxed_for, pictures, colour), draw)


def _draw_frames(
    level: Document, parts: Parts, pictures: dict[Place, QRectF | None], colour: str, view: Viewport
) -> None:
    painter, camera, frames = view.painter, view.camera, []
    half = max(WAYPOINT_PIXELS + 3, 0.45 * camera.scale) if camera.scale > 6 else 5
    for place in parts.places:
        for box in boxes_of(level, [place]):
            edge, body = 2 if box.width else half, camera.transform.mapRect(QRectF(*box))
            frame = body.adjusted(-edge, -edge, edge, edge)
            if picture := pictures.get(place):
                frame |= picture.translated(body.topLeft()).adjusted(-3, -3, 3, 3)
            frames.append(frame)
    for frame in frames:
        room = frame.adjusted(-_EDGE, -_EDGE, _EDGE, _EDGE)
        if max(room.width(), room.height()) <= _LARGEST_KEPT:
            stamp(painter, room, _draw_frame, view.colours.outline, colour)
        else:
            _draw_frame(painter, room, view.colours.outline, colour)


def _draw_frame(painter: QPainter, box: QRectF, outline: str, colour: str) -> None:
    for pen in (pen_of(outline, 150, 3.5), pen_of(colour, 255, 1.8)):
        painter.setPen(pen)
        painter.drawRoundedRect(box.adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE), 3, 3)


def _picture_extents(view: Viewport, places: set[Place]) -> dict[Place, QRectF | None]:
    """In pixels from the middle of each agent or thing."""
    world = view.world
    found: dict[Place, EntityView] = {agent.placed.place: agent for agent in view.agents if agent.placed}
    if any(place[0] == "things" for place in places):
        things = enumerate(world.level.things)
        found |= {("things", index): world.entities[own] for index, own in things if own in world.entities}
    return {place: view.extent_of(found[place]) for place in places & found.keys()}


def edges_of(area: Area) -> list[QLineF]:
    """Between its tiles and the others; or its box, if there are too many of those."""
    padded = np.pad(area.mask, 1)
    across, down = padded[1:, 1:-1] != padded[:-1, 1:-1], padded[1:-1, 1:] != padded[1:-1, :-1]
    if across.sum() + down.sum() > _MOST_EDGES:
        box = QRectF(*area.box)
        corners = [box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()]
        return [QLineF(corners[index - 1], corner) for index, corner in enumerate(corners)]
    return [
        QLineF(start := QPointF(area.left + column, area.top + row), start + way)
        for edges, way in ((across, QPointF(1, 0)), (down, QPointF(0, 1)))
        for row, column in np.argwhere(edges).tolist()
    ]
