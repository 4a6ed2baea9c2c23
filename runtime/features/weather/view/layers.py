"""Draws rain, snow, wind and fog. All of it follows from the frame, so the past looks as it did."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPixmap

from behaviours.engine.clock import FRAMES_A_SECOND
from levels.weather import Kind
from runtime.features.weather.traits import weather_of
from runtime.snapshots.snapshot import Snapshot
from runtime.view.colours import tinted
from runtime.view.layer import EDITING, FIGURES, LABELS, TERRAIN, Layer
from runtime.view.viewport import Viewport


class Fall(NamedTuple):
    """What flies through the air in one kind of weather. Lengths are in pixels."""

    density: int  # In a million of them.
    velocity: tuple[float, float]
    streak: float  # Seconds of flight that each is long.
    width: float
    colour: str
    alpha: int
    sway: float = 0.0


_FALLS: dict[Kind, Fall] = {
    "rain": Fall(260, (-130, 760), 0.028, 1, "#d6e6ff", 150),
    "storm": Fall(480, (-620, 900), 0.032, 1, "#d6e6ff", 170),
    "snow": Fall(300, (-35, 70), 0.01, 4, "#ffffff", 230, 14),
    "wind": Fall(40, (-820, 60), 0.09, 1, "#f3f0dc", 130, 9),
}
_GLOOMS: dict[Kind, tuple[str, int]] = {
    "rain": ("#16243c", 70),
    "storm": ("#0c1428", 115),
    "snow": ("#e4ecf7", 60),
}
_MISTS: dict[Kind, float] = {"fog": 1.0, "snow": 0.3, "storm": 0.25}
_MOST_DROPS = 1500
_CLOUD = 512  # Pixels across the picture that fog is tiled from.
_OVER_FIGURES = 0.3  # Of the fog. The rest lies under them, so that they and their tells can be made out.


class _WeatherLayer(Layer):
    """The base of the weather's layers. None is drawn while the level is being edited."""

    def is_wanted(self, world: Snapshot) -> bool:
        return world.level.weather is not None

    def paint(self, view: Viewport) -> None:
        grid, camera = view.world.grid, view.camera
        level = camera.transform.mapRect(QRectF(0, 0, grid.columns, grid.rows))
        box = QRectF(level.intersected(QRectF(0, 0, camera.width, camera.height)).toRect())
        if EDITING in view.switches or box.isEmpty():
            return
        view.painter.save()
        view.painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        view.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for kind, share in weather_of(view.world).shares:
            self.paint_kind(view, box, kind, share)
        view.painter.restore()

    def paint_kind(self, view: Viewport, box: QRectF, kind: Kind, share: float) -> None:
        raise NotImplementedError


class Gloom(_WeatherLayer):
    """The layer that dulls the ground, and lays fog on it."""

    order = TERRAIN + 90

    def paint_kind(self, view: Viewport, box: QRectF, kind: Kind, share: float) -> None:
        if gloom := _GLOOMS.get(kind):
            view.painter.fillRect(box, tinted(gloom[0], gloom[1] * share))
        _draw_mist(view, box, _MISTS.get(kind, 0.0) * share, 9)


class Downfall(_WeatherLayer):
    """The layer of what falls or drifts in front of the figures."""

    order = (FIGURES + LABELS) // 2 + 40

    def paint_kind(self, view: Viewport, box: QRectF, kind: Kind, share: float) -> None:
        if kind == "fog":
            _draw_mist(view, box, _OVER_FIGURES * share, -17)
        if fall := _FALLS.get(kind):
            _draw_fall(view, fall, share)


def _draw_mist(view: Viewport, box: QRectF, thickness: float, drift: float) -> None:
    if thickness > 0.02:
        strength = thickness * (0.45 + 0.55 * view.world.light)  # It does not glow at night.
        corner = box.topLeft() - view.camera.to_screen((0, 0))
        across = corner.x() + drift * view.world.frame / FRAMES_A_SECOND
        shift = QPointF(round(across) % _CLOUD, round(corner.y() + 11 * drift) % _CLOUD)
        view.painter.drawTiledPixmap(box, _cloud(round(32 * strength)), shift)


def _draw_fall(view: Viewport, fall: Fall, share: float) -> None:
    camera, seconds = view.camera, view.world.frame / FRAMES_A_SECOND
    size, origin = np.array([camera.width, camera.height]) + 120, camera.to_screen((0, 0))
    drops = _drops()[: round(share * fall.density * float(size.prod()) / 1e6)]
    velocity = np.array(fall.velocity) * (0.7 + 0.6 * drops[:, 2:])
    heads = drops[:, :2] * size + velocity * seconds + (origin.x(), origin.y())
    heads += fall.sway * np.sin(1.7 * seconds + math.tau * drops[:, 1::-1] * 9)
    heads = heads % size - 60
    view.painter.setPen(QPen(tinted(fall.colour, fall.alpha), fall.width, c=Qt.PenCapStyle.RoundCap))
    view.painter.drawLines(
        [QLineF(*one) for one in np.hstack([heads, heads - velocity * fall.streak]).tolist()]
    )


@cache
def _drops() -> NDArray[np.float64]:
    """Where each starts, and how fast it is, from 0 to 1."""
    return np.random.default_rng(1).random((_MOST_DROPS, 3))


@cache
def _billows() -> NDArray[np.float64]:
    """Smooth noise from 0 to 1, whose edges meet."""
    waves = np.fft.fftfreq(_CLOUD, 1 / _CLOUD)
    spectrum = np.fft.rfft2(np.random.default_rng(2).standard_normal((_CLOUD, _CLOUD)))
    spectrum /= (6 + waves[:, None] ** 2 + waves[None, : spectrum.shape[1]] ** 2) ** 1.4
    noise = np.fft.irfft2(spectrum)
    return np.asarray((noise - noise.min()) / np.ptp(noise), np.float64)


@lru_cache(maxsize=6)
def _cloud(thirty_seconds: int) -> QPixmap:
    alpha = (115 + 85 * _billows()) * thirty_seconds / 32
    pixels = np.ascontiguousarray(alpha[..., None] * (0.8, 0.83, 0.86, 1.0), np.uint8)
    return QPixmap.fromImage(
        QImage(pixels.data, _CLOUD, _CLOUD, QImage.Format.Format_RGBA8888_Premultiplied).copy()
    )
