"""One side of a clash in a level, as a map."""

from contextlib import suppress
from dataclasses import replace

import msgspec
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from behaviours.assets.files import Document
from behaviours.assets.problems import Place, Report
from levels.grid_reading import GRID_FIELDS
from levels.level import Level, read_level
from runtime.project.project import Project
from runtime.versioning.merging import Preview
from runtime.view.camera import Camera
from runtime.view.level_art import ShownArt, shown_art
from runtime.view.terrain import TerrainView
from studio.documents.level_parts import all_places, boxes_of
from studio.look.theme import Look

_LEAST_SEEN = 26  # Tiles across.


class LevelSide(QWidget):
    """A level's tiles and what stands on them, with the clash outlined. It can be dragged and zoomed."""

    moved = Signal(object)  # The camera.

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._terrain = look, TerrainView()
        self._level: Level | None = None
        self._art: ShownArt | None = None
        self._figures: dict[Place, QRectF] = {}
        self._camera: Camera | None = None  # Once the user has moved it.
        self._held = QPointF()
        self.tiles: set[tuple[int, int]] = set()
        self.marked: list[Place] = []
        self.focus = QRectF()  # What is in view at first. The two sides are given the same.
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def show_side(self, project: Project, file: str, preview: Preview) -> bool:
        """Gives whether there is a map to draw."""
        document = preview.document
        sheets = (
            {name: document[name] for name in (*GRID_FIELDS, *more) if name in document}
            for more in (["art"], [])
        )
        self._level = next(filter(None, (read_level(one, file, Report(), ()) for one in sheets)), None)
        self._art = shown_art(project, self._level) if self._level else None
        self._figures, self.tiles, self._camera = _figures(document), set(preview.tiles), None
        self.marked = [
            place
            for place in self._figures
            if any(at[1:] and at[: len(place)] == place[: len(at)] for at in preview.places)
        ]
        boxes = [self._figures[place].adjusted(-0.5, -0.5, 0.5, 0.5) for place in self.marked]
        self.focus = QRectF()
        for box in (*boxes, *(QRectF(x, y, 1, 1) for x, y in self.tiles)):
            self.focus |= box
        self.update()
        return self._level is not None

    @property
    def camera(self) -> Camera:
        if self._camera or not self._level:
            return replace(self._camera or Camera(), width=self.width(), height=self.height())
        whole = Camera.fitting(self._level.grid, self.width(), self.height())
        wide, high = max(_LEAST_SEEN, self.focus.width() + 6), self.focus.height() + 6
        scale = min(self.width() / wide, self.height() / high)
        if self.focus.isEmpty() or scale <= whole.scale:
            return whole
        near = replace(whole, x=self.focus.center().x(), y=self.focus.center().y(), scale=scale)
        return near.over(self._level.grid, (10, 10))

    def follow(self, camera: Camera) -> None:
        self._camera = camera
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.moved.emit(self.camera.panned(event.position() - self._held))
        self._held = event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.moved.emit(self.camera.zoomed(1.0015 ** event.angleDelta().y(), event.position()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._level is None:
            return
        camera, colours = self.camera, self._look.theme.world
        with QPainter(self) as painter:
            self._terrain.paint(painter, self._level.grid, camera, colours, self._art)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_figures(painter, camera)
            painter.setPen(QPen(self._look.colour("running"), 2.5))
            for x, y in self.tiles:
                corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
                for side, beyond in enumerate([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]):
                    if beyond not in self.tiles:
                        painter.drawLine(*map(camera.to_screen, corners[side : side + 2]))

    def _paint_figures(self, painter: QPainter, camera: Camera) -> None:
        colours, last = self._look.theme.world, dict[Place, QPointF]()
        inks = {"agents": colours.alarmed, "things": colours.chosen, "zones": colours.zone}
        for place, metres in self._figures.items():
            box, ink = camera.transform.mapRect(metres), QColor(inks.get(str(place[0]), colours.patrol))
            radius = max(3, camera.scale * (0.36 if place[0] == "agents" else 0.18))
            painter.setPen(QPen(ink, 1.5))
            if place[0] == "patrols":
                painter.drawLine(last.get(place[:2], box.center()), box.center())
                last[place[:2]] = box.center()
            if place[0] != "zones":
                box.adjust(-radius, -radius, radius, radius)
            corner = 0 if place[0] == "zones" else radius
            painter.setBrush(Qt.BrushStyle.NoBrush if place[0] == "zones" else ink)
            painter.drawRoundedRect(box, corner, corner)
            if place in self.marked:
                painter.setPen(QPen(self._look.colour("running"), 2.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box.adjusted(-5, -5, 5, 5), corner + 5, corner + 5)


def _figures(level: Document) -> dict[Place, QRectF]:
    """What is malformed is passed over."""
    found = {}
    with suppress(msgspec.ValidationError, TypeError, AttributeError, KeyError):
        for place in all_places(level):
            for box in boxes_of(level, [place]):
                found[place] = QRectF(*box)
    return found
