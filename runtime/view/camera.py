"""Which part of the world a widget shows."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from behaviours.keys.types import Point
from levels.document import Zone
from levels.grid import Grid
from runtime.view.boxes import square_round

SMALL_SCALE = 12  # Pixels to the metre below which there is no room for numbers and names.
_MARGIN = 10
_SCALES = (0.1, 160.0)


@dataclass(frozen=True)
class Camera:
    """The pan and zoom that map the world's metres to a widget's pixels.

    `scale` is pixels to the metre; (`x`, `y`) is the point at the middle of the widget.
    """

    width: int = 1
    height: int = 1
    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    scales: tuple[float, float] = _SCALES  # The least and the most that it zooms to.

    @staticmethod
    def fitting(grid: Grid, width: int, height: int) -> "Camera":
        return _fitting(grid.columns, grid.rows, width, height)

    @property
    def transform(self) -> QTransform:
        origin = self.to_screen((0, 0))
        return QTransform(self.scale, 0, 0, self.scale, origin.x(), origin.y())

    @cached_property
    def visible(self) -> QRectF:
        """In metres. It is shared, so it must not be changed."""
        return QRectF(*self.to_world(QPointF(0, 0)), self.width / self.scale, self.height / self.scale)

    def to_screen(self, point: Point) -> QPointF:
        return QPointF(
            (point[0] - self.x) * self.scale + self.width / 2,
            (point[1] - self.y) * self.scale + self.height / 2,
        )

    def square_at(self, middle: Point, metres: float) -> QRectF:
        """The pixels round a circle of that radius."""
        return square_round(self.to_screen(middle), metres * self.scale)

    def box_of(self, zone: Zone) -> QRectF:
        return self.transform.mapRect(QRectF(*zone.at, *zone.size))

    def to_world(self, pixel: QPointF) -> Point:
        return (
            (pixel.x() - self.width / 2) / self.scale + self.x,
            (pixel.y() - self.height / 2) / self.scale + self.y,
        )

    def panned(self, pixels: QPointF) -> "Camera":
        return replace(self, x=self.x - pixels.x() / self.scale, y=self.y - pixels.y() / self.scale)

    def over(self, grid: Grid, beyond: tuple[float, float]) -> "Camera":
        """Moved, if need be, to show no more than `beyond` pixels past the level's sides, and its ends."""

        def held(place: float, metres: int, pixels: int, past: float) -> float:
            play = max(0.0, metres / 2 - (pixels / 2 - min(past, pixels / 4)) / self.scale)
            return min(max(place, metres / 2 - play), metres / 2 + play)

        x = held(self.x, grid.columns, self.width, beyond[0])
        return replace(self, x=x, y=held(self.y, grid.rows, self.height, beyond[1]))

    def zoomed(self, factor: float, about: QPointF) -> "Camera":
        """The point under `about` stays where it is."""
        closer = replace(self, scale=_limited(self.scale * factor, self.scales))
        return closer.panned(about - closer.to_screen(self.to_world(about)))


@lru_cache(maxsize=8)  # What is kept for a camera is soonest known by the very same one.
def _fitting(columns: int, rows: int, width: int, height: int) -> Camera:
    scale = min((width - 2 * _MARGIN) / columns, (height - 2 * _MARGIN) / rows)
    return Camera(width, height, columns / 2, rows / 2, _limited(scale))


def _limited(scale: float, scales: tuple[float, float] = _SCALES) -> float:
    return min(max(scale, scales[0]), scales[1])
