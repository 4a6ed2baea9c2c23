"""The picture layers that lie over the figures."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from runtime.snapshots.snapshot import Snapshot
from runtime.view.daylight import shade_of
from runtime.view.layer import LABELS, Layer
from runtime.view.level_art import shown_art
from runtime.view.terrain import TerrainView
from runtime.view.viewport import Viewport


class Overhead(Layer):
    """The layer of a level's roofs and treetops. They darken at night as the ground does."""

    order = LABELS - 1

    def __init__(self) -> None:
        self._terrain = TerrainView(has_tiles=False)

    def is_wanted(self, world: Snapshot) -> bool:
        return world.level.art is not None

    def paint(self, view: Viewport) -> None:
        world, camera = view.world, view.camera
        art = shown_art(world.project, world.level, view.switches, world.frame, "above")
        if art is None or not art.layers:
            return
        if (shade := shade_of(world)) is None:
            self._terrain.paint(view.painter, world.level.grid, camera, view.colours, art)
            return
        image = QImage(
            QSize(camera.width, camera.height) * view.ratio, QImage.Format.Format_ARGB32_Premultiplied
        )
        image.setDevicePixelRatio(view.ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            self._terrain.paint(painter, world.level.grid, camera, view.colours, art)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.fillRect(image.rect(), shade)
        view.painter.drawImage(0, 0, image)
