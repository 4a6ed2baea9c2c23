"""The whole level in a corner, with everyone in it and the part that is in view."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.features.missions.progress import quest_log
from runtime.features.senses.columns import ALERT, IDLE, SUSPICIOUS
from runtime.player.drawing import panels
from runtime.player.drawing.zooming import paint_terrain, stamp
from runtime.view.camera import Camera
from runtime.view.colours import DARK, tinted
from runtime.view.terrain import TerrainView
from runtime.world.entities import Agent
from runtime.world.world import World

SIDE = 170
_MOST_PLACES = 20
_CROWD = 200  # Any more get small dots, or they would hide the map.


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

    def paint(self, painter: QPainter, world: World, units: list[Agent], view: Camera) -> None:
        camera, bodies = self._camera, world.bodies.rows
        stamp(painter, self.box.adjusted(-4, -4, 4, 4), panels.draw_panel)
        painter.save()
        painter.setClipRect(self.box)
        painter.translate(self.box.topLeft())
        paint_terrain(painter, self._terrain, world.grid, camera)
        others = bodies["present"] & bodies["collides"]
        own = [unit.row for unit in units]
        others[own] = False
        dots = [
            (others & (bodies["alertness"] == IDLE), DARK.alarmed, 4),
            (others & (bodies["alertness"] == SUSPICIOUS), DARK.chosen, 6),
            (others & (bodies["alertness"] == ALERT), DARK.alarmed, 6 + 3 * (world.frame // 15 % 2)),
        ]
        if others.sum() > _CROWD:
            dots = [(rows, colour, size // 3) for rows, colour, size in dots]
        for quest in quest_log(world):
            for place in quest.places[:_MOST_PLACES] if quest.mission.kind != "defeat" else ():
                at = camera.to_screen(place)
                painter.setPen(QPen(QColor(DARK.ink), 1))
                painter.setBrush(QColor(DARK.chosen))
                painter.drawPolygon([at + QPointF(x, y) for x, y in ((0, -5), (4, 0), (0, 5), (-4, 0))])
        for rows, colour, size in (*dots, (own, DARK.player, 6)):
            if len(x := bodies["x"][rows] * camera.scale):
                painter.setPen(QPen(QColor(colour), size, c=Qt.PenCapStyle.RoundCap))
                painter.drawPointsNp(x, bodies["y"][rows] * camera.scale)
        painter.setPen(QPen(tinted(DARK.text, 200), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        inside = QRectF(0.5, 0.5, camera.width - 1, camera.height - 1)
        painter.drawRect(camera.transform.mapRect(view.visible).intersected(inside))
        painter.restore()
