"""The whole level in a corner, with everyone in it and the part that is in view."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.player.drawing import panels
from runtime.player.drawing.zooming import paint_terrain, stamp
from runtime.player.hud.part import HudPart
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.colours import DARK, tinted
from runtime.view.level_art import shown_art
from runtime.view.terrain import TerrainView

SIDE = 170


class Minimap:
    """The HUD's small map of the whole level."""

    def __init__(self) -> None:
        self._terrain = TerrainView()
        self._camera = Camera()
        self.box = QRectF()

    def place(self, grid: Grid, corner: QPointF) -> None:
        """`corner` is its bottom right."""
        scale = SIDE / max(grid.columns, grid.rows)
        width, height = max(1, round(grid.columns * scale)), max(1, round(grid.rows * scale))
        self._camera = Camera(width, height, grid.columns / 2, grid.rows / 2, scale)
        self.box = QRectF(corner.x() - width, corner.y() - height, width, height)

    def to_world(self, pixel: QPointF) -> Point:
        return self._camera.to_world(pixel - self.box.topLeft())

    def paint(
        self,
        painter: QPainter,
        world: Snapshot,
        parts: Sequence[HudPart],
        units: list[AgentView],
        view: Camera,
    ) -> None:
        camera = self._camera
        stamp(painter, self.box.adjusted(-4, -4, 4, 4), panels.draw_panel)
        painter.save()
        painter.setClipRect(self.box)
        painter.translate(self.box.topLeft())
        paint_terrain(painter, self._terrain, world.grid.bare, camera, shown_art(world.project, world.level))
        for part in parts:
            part.paint_on_map(painter, world, camera)
        draw_dots(painter, world, camera, np.array([unit.row for unit in units], int), DARK.player, 6)
        painter.setPen(QPen(tinted(DARK.text, 200), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        inside = QRectF(0.5, 0.5, camera.width - 1, camera.height - 1)
        painter.drawRect(camera.transform.mapRect(view.visible).intersected(inside))
        painter.restore()


def draw_dots(
    painter: QPainter, world: Snapshot, camera: Camera, rows: NDArray[Any], colour: str, size: int
) -> None:
    """For those rows of the table of bodies."""
    bodies = world.bodies.rows
    if len(x := bodies["x"][rows] * camera.scale):
        painter.setPen(QPen(QColor(colour), size, c=Qt.PenCapStyle.RoundCap))
        painter.drawPointsNp(x, bodies["y"][rows] * camera.scale)
