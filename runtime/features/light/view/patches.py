"""Pictures the light in cached squares, and makes again only the parts that have changed."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterStateGuard, QRegion

from runtime.features.light.kernels import REACH, X, Y
from runtime.features.light.sources import Numbers, Sources
from runtime.features.light.traits import LightTraits
from runtime.snapshots.snapshot import Snapshot
from runtime.view.layer import Layer
from runtime.view.viewport import Viewport

_SAMPLES = 64  # To a side of a patch,
_BORDER = 4  # and more all round it, so that blurring leaves no seam.
_SIDE = _SAMPLES + 2 * _BORDER
_WHOLE = QRect(0, 0, _SAMPLES, _SAMPLES)
_SMALLEST_SPAN = 8  # Metres to a side of a patch. It doubles until a patch has
_FEWEST_PIXELS = 160
_LARGEST_KEPT = 1200  # Pixels to a side of a picture that is kept at its size on the screen.
_DAY_STEPS = 64
Shades = NDArray[np.float32]
Box = tuple[float, float, float, float]


class Samples(NamedTuple):
    """The light on a rectangle of points, as planes of rows and columns."""

    cast: Shades  # From sources: the light, and its red, green and blue.
    ambient: Shades
    is_wall: NDArray[np.bool_]


@dataclass
class _Picture:
    """A picture of some of a patch's samples, with what it was made from."""

    source: Hashable
    part: QRect
    image: QImage
    scaled: QImage | None = None

    def box_in(self, patch: QRect) -> QRect:
        across, down, part = patch.width() / _SAMPLES, patch.height() / _SAMPLES, self.part
        start = QPoint(round(part.x() * across), round(part.y() * down))
        end = QPoint(round((part.right() + 1) * across) - 1, round((part.bottom() + 1) * down) - 1)
        return QRect(start, end).translated(patch.topLeft())

    def draw(self, painter: QPainter, patch: QRect, ratio: float) -> None:
        """Smoothing costs more than copying, so it is kept at its size."""
        box = self.box_in(patch)
        if (size := box.size() * ratio).width() > _LARGEST_KEPT:
            painter.save()
            painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
            self._stretch(painter, patch)
            painter.restore()
            return
        if self.scaled is None or self.scaled.size() != size:
            self.scaled = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
            with QPainter(self.scaled) as own:
                own.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                own.setWindow(box)
                self._stretch(own, patch)
        painter.drawImage(box, self.scaled)

    def _stretch(self, painter: QPainter, patch: QRect) -> None:
        across, down = patch.width() / _SAMPLES, patch.height() / _SAMPLES
        left, top = (self.part.x() - _BORDER) * across, (self.part.y() - _BORDER) * down
        whole = QRectF(left, top, self.image.width() * across, self.image.height() * down)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(whole.translated(patch.topLeft()), self.image)


class _Patch:
    """A square of the level. Where torches reach it, a smaller picture takes the place of the still one."""

    samples: Samples

    def __init__(self, left: int, top: int, span: int) -> None:
        self._corner, self._step = (left, top), span / _SAMPLES
        steps = (np.arange(_SIDE) - _BORDER + 0.5) * self._step
        self.points: Numbers = np.stack(np.meshgrid(left + steps, top + steps), axis=-1)
        self.box: Box = left + steps[0], top + steps[0], left + steps[-1], top + steps[-1]
        self.still: _Picture | None = None
        self.moving: _Picture | None = None

    def part_under(self, sources: Sources) -> QRect:
        """The samples that they could change."""
        places, reach = sources.table[:, (X, Y)] - self._corner, sources.table[:, REACH, None]
        left, top = ((places - reach).min(axis=0) // self._step).tolist()
        right, bottom = ((places + reach).max(axis=0) // self._step).tolist()
        return QRect(QPoint(int(left), int(top)), QPoint(int(right), int(bottom))).intersected(_WHOLE)


class LightPatches(Layer):
    """The base of layers that picture the light."""

    def __init__(self) -> None:
        self._patches: dict[tuple[int, int, int], _Patch] = {}
        self._checked: tuple[Sources, Hashable] | None = None  # What the still pictures last suited.

    def is_wanted(self, world: Snapshot) -> bool:
        return world.level.lighting is not None

    def style(self, view: Viewport) -> Hashable:
        """Whatever else its picture depends on."""
        raise NotImplementedError

    def picture(self, view: Viewport, samples: Samples) -> QImage:
        raise NotImplementedError

    def paint(self, view: Viewport) -> None:
        painter, camera, grid = view.painter, view.camera, view.world.grid
        light, level = LightTraits.of(view.world), QRectF(0, 0, grid.columns, grid.rows)
        seen, lamps, torches = camera.visible.intersected(level), light.lamps, light.torches
        span = _SMALLEST_SPAN << max(0, math.ceil(math.log2(_FEWEST_PIXELS / _SMALLEST_SPAN / camera.scale)))
        style = round(light.day * _DAY_STEPS), self.style(view)
        is_same = self._checked is not None and self._checked[0] is lamps and self._checked[1] == style
        old, self._patches, self._checked = self._patches, {}, (lamps, style)
        with QPainterStateGuard(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            whole = camera.transform.mapRect(level).toRect()
            whole = whole.intersected(painter.clipBoundingRect().toRect()) if painter.hasClipping() else whole
            origin, side = camera.to_screen((0, 0)).toPoint(), span * camera.scale
            for row in range(int(seen.top() // span), math.ceil(seen.bottom() / span)):
                for column in range(int(seen.left() // span), math.ceil(seen.right() / span)):
                    place = column * span, row * span, span
                    patch = self._patches[place] = old.get(place) or _Patch(*place)
                    still = patch.still if is_same and patch.still else self._still(view, patch, lamps, style)
                    corner, end = (
                        QPoint(round((column + n) * side), round((row + n) * side)) for n in (0, 1)
                    )
                    box, free = QRect(origin + corner, origin + end - QPoint(1, 1)), QRegion(whole)
                    if moving := self._moving(view, patch, still, torches.near(*patch.box)):
                        painter.setClipRegion(free)
                        moving.draw(painter, box, view.ratio)
                        free -= QRegion(moving.box_in(box))
                    painter.setClipRegion(free)
                    still.draw(painter, box, view.ratio)

    def _still(self, view: Viewport, patch: _Patch, lamps: Sources, style: Hashable) -> _Picture:
        light, grid, lamps = LightTraits.of(view.world), view.world.grid, lamps.near(*patch.box)
        zones = tuple(layer[_tiles(patch.box, 0)].tobytes() for layer in (light.ambient, light.sky))
        source = _all_that_shapes(view, patch, lamps), zones, style
        if patch.still is None or patch.still.source != source:
            x, y = patch.points.astype(int).transpose(2, 0, 1)
            patch.samples = Samples(
                _cast(view, lamps, patch.points),
                light.ambient_at(patch.points.reshape(-1, 2)).astype(np.float32).reshape(_SIDE, _SIDE),
                grid.bare.opaque[y.clip(0, grid.rows - 1), x.clip(0, grid.columns - 1)],
            )
            patch.still = _Picture(source, _WHOLE, self.picture(view, patch.samples))
        return patch.still

    def _moving(self, view: Viewport, patch: _Patch, still: _Picture, torches: Sources) -> _Picture | None:
        if not len(torches.table) or (part := patch.part_under(torches)).isEmpty():
            return None
        source = still.source, _all_that_shapes(view, patch, torches)
        if patch.moving is None or patch.moving.source != source:
            rows, columns = (
                slice(first, last + 1 + 2 * _BORDER)
                for first, last in ((part.top(), part.bottom()), (part.left(), part.right()))
            )
            cast, ambient, is_wall = (plane[..., rows, columns] for plane in patch.samples)
            samples = Samples(cast + _cast(view, torches, patch.points[rows, columns]), ambient, is_wall)  # type: ignore[arg-type]
            patch.moving = _Picture(source, part, self.picture(view, samples))
        return patch.moving


def _cast(view: Viewport, sources: Sources, points: Numbers) -> Shades:
    found = sources.cast(view.world.grid, np.ascontiguousarray(points).reshape(-1, 2))
    return np.ascontiguousarray(found.T, np.float32).reshape(4, *points.shape[:2])


def _tiles(box: Box, margin: float) -> tuple[slice, slice]:
    left, top, right, bottom = box
    return (
        slice(max(0, int(top - margin)), int(bottom + margin) + 1),
        slice(max(0, int(left - margin)), int(right + margin) + 1),
    )


def _all_that_shapes(view: Viewport, patch: _Patch, sources: Sources) -> Hashable:
    """Some sources, and the walls that could shade a patch from them."""
    walls = view.world.grid.opaque[_tiles(patch.box, sources.table[:, REACH].max(initial=0))]
    return sources.table.tobytes(), walls.shape, walls.tobytes()
