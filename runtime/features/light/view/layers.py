"""Draws darkness and pools of light on the ground, in cached patches, and the flames of torches."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from behaviours.expressions.functions import offset
from runtime.features.light.kernels import REACH
from runtime.features.light.sources import Numbers, Sources
from runtime.features.light.traits import LightTraits
from runtime.features.light.view.lightmap import BORDER, SAMPLES, SIDE, Exposure, points_of, shaded
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.colours import DARK
from runtime.view.daylight import Darkness
from runtime.view.layer import FIGURES, TERRAIN, Layer
from runtime.view.particles import draw_glow
from runtime.view.stamps import stamp
from runtime.view.viewport import Viewport

WORK_LIGHT = "work light"  # The switch that thins the darkness, for editing.
_SMALLEST_SPAN = 8  # Metres to a side of a patch. It doubles until a patch has
_FEWEST_PIXELS = 160
_LARGEST_KEPT = 1200  # Pixels to a side of a patch that is kept at its size on the screen.
_DAY_STEPS = 64
_ON_DARK, _ON_PALE = Exposure(0.55, 0.2, 0.72), Exposure(0.86, 0.16, 0.6)


@dataclass
class _Patch:
    """A square of the picture, with what each stage of it was made from."""

    points: Numbers
    lamps: tuple[Hashable, Numbers] | None = None
    picture: tuple[Hashable, QImage] | None = None
    scaled: QImage | None = None


class LightPatches(Layer):
    """The base of layers that picture the light. A patch is made again only if what reaches it changes."""

    def __init__(self) -> None:
        self._patches: dict[tuple[int, int, int], _Patch] = {}

    def is_wanted(self, world: Snapshot) -> bool:
        return world.level.lighting is not None

    def style(self, view: Viewport) -> Hashable:
        """Whatever else its picture depends on."""
        return None

    def picture(self, view: Viewport, cast: Numbers, ambient: Numbers, is_wall: np.ndarray) -> QImage:
        raise NotImplementedError

    def paint(self, view: Viewport) -> None:
        painter, camera, grid = view.painter, view.camera, view.world.grid
        light, level = LightTraits.of(view.world), QRectF(0, 0, grid.columns, grid.rows)
        seen, lamps, torches = camera.visible.intersected(level), light.lamps, light.torches
        span = _SMALLEST_SPAN << max(0, math.ceil(math.log2(_FEWEST_PIXELS / _SMALLEST_SPAN / camera.scale)))
        old, self._patches = self._patches, {}
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setClipRect(camera.transform.mapRect(level).toRect(), Qt.ClipOperation.IntersectClip)
        origin, side = camera.to_screen((0, 0)).toPoint(), span * camera.scale
        for row in range(int(seen.top() // span), math.ceil(seen.bottom() / span)):
            for column in range(int(seen.left() // span), math.ceil(seen.right() / span)):
                left, top = column * span, row * span
                patch = old.get((left, top, span)) or _Patch(points_of(left, top, span))
                self._patches[left, top, span] = patch
                image = self._refreshed(view, patch, lamps, torches)
                corner, end = (QPoint(round((column + n) * side), round((row + n) * side)) for n in (0, 1))
                _draw_patch(view, patch, image, QRect(origin + corner, origin + end - QPoint(1, 1)))
        painter.restore()

    def _refreshed(self, view: Viewport, patch: _Patch, lamps: Sources, torches: Sources) -> QImage:
        light, grid, points = LightTraits.of(view.world), view.world.grid, patch.points
        box = (*points[0].tolist(), *points[-1].tolist())
        lamps, torches = lamps.near(*box), torches.near(*box)
        of_lamps = lamps.table.tobytes(), _walls_round(grid.opaque, box, lamps)
        if patch.lamps is None or patch.lamps[0] != of_lamps:
            patch.lamps = of_lamps, lamps.cast(grid, points)
        of_torches = torches.table.tobytes(), _walls_round(grid.opaque, box, torches)
        zones = light.ambient[_tiles(box, 0)].tobytes(), light.sky[_tiles(box, 0)].tobytes()
        source = of_lamps, of_torches, zones, round(light.day * _DAY_STEPS), self.style(view)
        if patch.picture is None or patch.picture[0] != source:
            cast = patch.lamps[1] + torches.cast(grid, points) if len(torches.table) else patch.lamps[1]
            x, y = points.T.astype(int)
            is_wall = grid.opaque[y.clip(0, grid.rows - 1), x.clip(0, grid.columns - 1)]
            patch.picture = source, self.picture(view, cast, light.ambient_at(points), is_wall)
            patch.scaled = None
        return patch.picture[1]


def _tiles(box: tuple[float, ...], margin: float) -> tuple[slice, slice]:
    left, top, right, bottom = box
    return (
        slice(max(0, int(top - margin)), int(bottom + margin) + 1),
        slice(max(0, int(left - margin)), int(right + margin) + 1),
    )


def _walls_round(opaque: np.ndarray, box: tuple[float, ...], sources: Sources) -> Hashable:
    """All those that could shade a rectangle from these sources."""
    part = opaque[_tiles(box, sources.table[:, REACH].max(initial=0))]
    return part.shape, part.tobytes()


def _draw_patch(view: Viewport, patch: _Patch, image: QImage, box: QRect) -> None:
    """Smoothing costs more than copying, so a patch that has not changed is kept at its size."""
    size = box.size() * view.ratio
    if size.width() > _LARGEST_KEPT:
        _stretch(view.painter, image, box)
        return
    if patch.scaled is None or patch.scaled.size() != size:
        patch.scaled = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        with QPainter(patch.scaled) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            _stretch(painter, image, patch.scaled.rect())
    view.painter.drawImage(box, patch.scaled)


def _stretch(painter: QPainter, image: QImage, box: QRect) -> None:
    across, down = box.width() / SAMPLES, box.height() / SAMPLES
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(
        QRectF(box.x() - BORDER * across, box.y() - BORDER * down, SIDE * across, SIDE * down), image
    )
    painter.restore()


class Shadows(LightPatches):
    """The layer that darkens the ground and warms it round each light. Figures keep their colours."""

    order, replaces = TERRAIN, (Darkness,)

    def style(self, view: Viewport) -> Exposure:
        is_pale = view.world.grid.terrain or QColor(view.colours.floor).lightness() > 128
        exposure = _ON_PALE if is_pale else _ON_DARK
        return (
            exposure._replace(darkness=0.35 * exposure.darkness) if WORK_LIGHT in view.switches else exposure
        )

    def picture(self, view: Viewport, cast: Numbers, ambient: Numbers, is_wall: np.ndarray) -> QImage:
        return shaded(cast, ambient, is_wall, self.style(view))


class Flames(Layer):
    """The layer of the torches that are carried or dropped."""

    order, part = FIGURES + 55, "agents"

    def is_wanted(self, world: Snapshot) -> bool:
        return world.level.lighting is not None

    def paint(self, view: Viewport) -> None:
        light = LightTraits.of(view.world)
        flames = [
            (offset(one.at, one.facing - 55, one.radius + 0.12), light.bearers[one.id])
            for one in light.lit_bearers
        ]
        for at, torch in (*flames, *((one.at, one.torch) for one in light.dropped)):
            if view.near.contains(*at):
                box = square_round(
                    view.camera.to_screen(at), min(120, max(6, round(0.5 * view.camera.scale)))
                )
                stamp(view.painter, box, _draw_flame, torch.colour)


def _draw_flame(painter: QPainter, box: QRectF, colour: str) -> None:
    middle, radius = QPointF(box.center()), box.width() / 2
    draw_glow(painter, middle, radius, colour, 200)
    for fill, share, pen in (
        (colour, 0.26, QPen(QColor(DARK.ink), 0.8)),
        ("white", 0.12, QPen(Qt.PenStyle.NoPen)),
    ):
        painter.setPen(pen)
        painter.setBrush(QColor(fill))
        painter.drawEllipse(middle, radius * share, radius * share)
