"""The shapes of a sight cone's zones. Points are complex numbers, which takes the fewest calls of numpy."""

import cmath
import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPolygonF
from shiboken6 import VoidPtr

from behaviours.keys.types import Point
from levels.grid import Grid
from runtime.features.senses.outline_kernels import outline_seen
from runtime.kernels.geometry import cone_outline
from runtime.kernels.hills import EYE, cut_at_skyline
from runtime.view.camera import Camera

_STRIDE, _MOST_STRIDES = 0.25, 64  # Metres between the places on a ray that are asked about.
_CUT_STRIDE = 0.5  # Metres, of which `cut_at_skyline` leaves a whole number.
Points = NDArray[np.complex128]


class Fan:
    """Rays that are cast once for each place and facing, and cut to the length of each zone.

    A polygon that it gives holds good until it is cast again, or asked for the same zone.
    """

    def __init__(self, half_angle: float, reach: float, scale: float) -> None:
        count = min(400, max(8, round(math.radians(2 * half_angle) * reach * scale / 4)))
        self._half_angle, self._reach, self._scale = half_angle, reach, scale
        self._turns, self._spread = _spread(half_angle, count)
        self._polygons: dict[tuple[float, ...], tuple[QPolygonF, Points]] = {}

    def cast(self, grid: Grid, camera: Camera, eye: Point, facing: float) -> None:
        half, scale = self._half_angle, self._scale
        ends = cone_outline(grid.opaque, *eye, facing - half, facing + half, self._reach, len(self._turns))
        self._eye, self._facing, self._hills = complex(*eye), math.radians(facing), grid.hills
        self._ways: Points = self._spread * cmath.rect(scale, self._facing)
        self._lengths = np.abs(ends.view(np.complex128)[:, 0] - self._eye)
        if len(grid.hills):
            self._end_at_crests(cut_at_skyline(grid.hills, *eye, ends), ends)
        self._apex = complex(
            (eye[0] - camera.x) * scale + camera.width / 2, (eye[1] - camera.y) * scale + camera.height / 2
        )
        self._rims: dict[float, Points] = {}
        self._seen: tuple[Points, NDArray[np.float64]] | None = None  # The ways and distances round that.

    def _end_at_crests(self, cut: NDArray[np.float64], ends: NDArray[np.float64]) -> None:
        """Rays are cut at whole strides, which would leave teeth. This finds where each is lost."""
        if not len(rays := (cut != ends).any(axis=1).nonzero()[0]):
            return
        lost = np.rint(np.abs(cut.view(np.complex128)[rays, 0] - self._eye) / _CUT_STRIDE).astype(np.intp)
        along, each = np.arange(lost.max() + 1) * _CUT_STRIDE, np.arange(len(rays))
        places = along * (self._ways[rays, None] / self._scale) + self._eye
        clearance = _above_skyline(_heights(self._hills, places), along)
        above, below = np.maximum(clearance[each, lost - 1], 0), np.minimum(clearance[each, lost], -1e-9)
        self._lengths[rays] = (lost - 1 + above / (above - below)) * _CUT_STRIDE

    def places(self) -> Points:
        """Along every other ray, for `keep_to`."""
        strides = min(_MOST_STRIDES, 1 + int(self._reach / _STRIDE))
        self._asked = _every_other(len(self._ways))
        along = np.arange(strides + 1) * (self._reach / strides)
        self._along = np.minimum(along, self._lengths[self._asked, None] * 0.999)
        places: Points = self._along * (self._ways[self._asked, None] / self._scale) + self._eye
        self._places = places
        return places.ravel()

    def keep_to(self, ranges: NDArray[np.float64] | None = None) -> None:
        """From now on it leaves out each of its `places` that is in a hidden hollow, or beyond the range from
        which that is seen."""
        along, angles = self._along, self._turns[self._asked] + self._facing
        spare = np.inf if ranges is None else ranges.reshape(along.shape) - along
        if len(self._hills):
            spare = np.minimum(spare, _above_skyline(_heights(self._hills, self._places), along))
        if ranges is None and np.all(spare > 0):
            return
        corners = outline_seen(angles, along, np.asarray(spare))
        self._seen = np.exp(1j * corners[:, 0]) * self._scale, corners[:, 1]

    def outline(self, reach: float) -> QPolygonF:
        """As far as walls allow, whatever is seen there."""
        has_apex = int(self._half_angle < 180)
        polygon, corners = self._polygon((reach,), len(self._ways) + has_apex)
        corners[0] = self._apex
        corners[has_apex:] = self._rim(reach)
        return polygon

    def band(self, near: float, far: float) -> QPolygonF:
        """What is seen between two distances."""
        if self._seen:
            ways, distances = self._seen
            polygon, corners = self._polygon((near, far), len(ways))
            np.add(ways * np.minimum(np.maximum(distances, near), far), self._apex, corners)
        elif near:
            polygon, corners = self._polygon((near, far), 2 * (count := len(self._ways)))
            corners[:count], corners[: count - 1 : -1] = self._rim(far), self._rim(near)
        else:
            return self.outline(far)
        return polygon

    def _rim(self, reach: float) -> Points:
        if reach not in self._rims:
            self._rims[reach] = self._ways * np.minimum(self._lengths, reach) + self._apex
        return self._rims[reach]

    def _polygon(self, zone: tuple[float, ...], size: int) -> tuple[QPolygonF, Points]:
        if zone not in self._polygons or len(self._polygons[zone][1]) != size:
            self._polygons[zone] = _polygon(size)
        return self._polygons[zone]


def _heights(hills: NDArray[np.floating], places: Points) -> NDArray[np.float64]:
    """As `ground_at` gives them, for many places at once."""
    rows, columns = hills.shape
    x, y = np.clip(places.real - 0.5, 0, columns - 1), np.clip(places.imag - 0.5, 0, rows - 1)
    left, top = x.astype(np.intp), y.astype(np.intp)
    right, bottom, across = np.minimum(left + 1, columns - 1), np.minimum(top + 1, rows - 1), x - left
    upper, lower = (hills[row, left] * (1 - across) + hills[row, right] * across for row in (top, bottom))
    heights: NDArray[np.float64] = upper + (lower - upper) * (y - top)
    return heights


def _above_skyline(heights: NDArray[np.float64], along: NDArray[np.float64]) -> NDArray[np.float64]:
    """By ray and place, the metres by which the eyes of one who stood there would clear the nearer ground."""
    rise = heights - heights[:, :1]
    skyline = np.maximum.accumulate((rise - EYE) / np.maximum(along, 1e-6), axis=1)
    clearance: NDArray[np.float64] = rise - skyline * np.maximum(along, 1e-6)
    return clearance


@lru_cache(maxsize=128)
def _spread(half_angle: float, count: int) -> tuple[NDArray[np.float64], Points]:
    """The angle of each ray from the middle one, and its way."""
    turns = np.radians(np.linspace(-half_angle, half_angle, count))
    return turns, np.exp(1j * turns)


@lru_cache(maxsize=128)
def _every_other(count: int) -> NDArray[np.intp]:
    return np.linspace(0, count - 1, count // 2).round().astype(np.intp)


def _polygon(size: int) -> tuple[QPolygonF, Points]:
    """With its own memory as an array, since making a `QPointF` for each corner costs more than the fill."""
    polygon = QPolygonF()
    polygon.resize(size)
    memory: Any = VoidPtr(polygon.data(), 16 * size, True)  # type: ignore[arg-type, call-arg]
    return polygon, np.frombuffer(memory, np.complex128)
