"""Small pictures of what an import would bring."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from levels.level import read_level
from runtime.project.project import Project
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.level_art import ShownArt, shown_art
from runtime.view.pixels import image_over
from runtime.view.terrain import TerrainView
from studio.editors.tree.lettering import PagePainter
from studio.exchange.pictures import TreePicture
from studio.look.theme import Look
from studio.look.widgets import draw_advice

_SMALLEST_TREE = 0.45  # A larger tree shows only its top.


class ImportPreview(QWidget):
    """The thumbnail of the level or tree that an import would bring."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._level: Document = {}
        self._tiles = QImage()
        self._art: ShownArt | None = None
        self._terrain = TerrainView()
        self._shows_walls = False
        self._tree: TreePicture | None = None
        self._advice = ""
        self.setMinimumSize(360, 220)

    def show_level(self, project: Project, file: str) -> None:
        self._level = level = project.documents[file]
        self._tiles, self._art = _tiles_image(level["tiles"], self._look.theme.world), None
        if "art" in level and (
            read := read_level({name: level[name] for name in ("tiles", "art")}, file, Report(), ())
        ):
            self._art = shown_art(project, read)
        self.update()

    def show_walls(self, is_shown: bool) -> None:
        """Over a map's own pictures."""
        self._shows_walls = is_shown
        self.update()

    def show_tree(self, tree: TreePicture | None, advice: str = "") -> None:
        self._tree, self._advice = tree, advice
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with PagePainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self._look.colour("line"))
            painter.setBrush(self._look.colour("deep"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            room = QRectF(self.rect()).adjusted(8, 8, -8, -8)
            if self._level:
                self._paint_level(painter, room)
            elif self._tree:
                self._paint_tree(painter, room, self._tree)
            else:
                draw_advice(painter, self, self._advice)

    def _paint_tree(self, painter: QPainter, room: QRectF, tree: TreePicture) -> None:
        scale = min(1, max(_SMALLEST_TREE, min(room.width() / tree.width, room.height() / tree.height)))
        spare = room.width() - tree.width * scale
        left = spare / 2 if spare > 0 else min(0, max(spare, room.width() / 2 - tree.middle * scale))
        painter.setClipRect(room)
        painter.translate(room.topLeft() + QPointF(left, max(0, room.height() - tree.height * scale) / 2))
        painter.scale(scale, scale)
        tree.paint(painter)

    def _paint_level(self, painter: QPainter, room: QRectF) -> None:
        colours, tiles, level = self._look.theme.world, self._tiles, self._level
        scale = min(room.width() / tiles.width(), room.height() / tiles.height())
        if art := self._art:
            box = QRectF(QPointF(), tiles.size().toSizeF() * scale)
            box.moveCenter(room.center())
            painter.save()
            painter.translate(box.topLeft().toPoint())
            camera = Camera(int(box.width()), int(box.height()), tiles.width() / 2, tiles.height() / 2, scale)
            painter.setClipRect(0, 0, camera.width, camera.height)
            self._terrain.paint(painter, art.level.grid, camera, colours, art)
            painter.restore()
            tiles = image_over(art.level.grid.solid * np.uint32(QColor(colours.alarmed).rgb()))
        painter.translate(room.center())
        painter.scale(scale, scale)
        painter.translate(-tiles.width() / 2, -tiles.height() / 2)
        if scale < 1:  # Dropping pixels would drop thin walls.
            size = (tiles.size().toSizeF() * scale * self.devicePixelRatio()).toSize()
            tiles = tiles.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        if self._shows_walls or not art:
            painter.setOpacity(0.55 if art else 1)
            painter.drawImage(QRectF(self._tiles.rect()), tiles)
            painter.setOpacity(1)
        painter.setClipRect(QRectF(self._tiles.rect()))
        for zone in level.get("zones", ()):
            painter.fillRect(QRectF(*zone["at"], *zone["size"]), tinted(colours.zone, 70))
        painter.setPen(QPen(QColor(colours.patrol), 1.8 / scale))
        for patrol in level.get("patrols", {}).values():
            points = [QPointF(*point) for point in patrol["points"]]
            painter.drawPolyline(points + points[:1] if patrol["mode"] == "loop" else points)
        for group, colour, across in (("things", colours.chosen, 5), ("agents", colours.alarmed, 8)):
            painter.setPen(QPen(QColor(colour), across / scale, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoints([QPointF(*one["at"]) for one in level.get(group, ())])


def _tiles_image(rows: list[str], colours: WorldColours) -> QImage:
    table = np.full(256, QColor(colours.floor).rgb(), np.uint32)
    for tile, colour in {"#": colours.wall, "T": colours.tree, "~": colours.water, "s": colours.mud}.items():
        table[ord(tile)] = QColor(colour).rgb()
    pixels = table[np.frombuffer("".join(rows).encode(), np.uint8)].tobytes()
    return QImage(pixels, len(rows[0]), len(rows), QImage.Format.Format_RGB32).copy()
