"""Outlines, and where they lie among the middles of tiles."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.importing.sources import Mask

Points = NDArray[np.float64]  # A row of x and y for each.
BOX = np.array([(0.0, 0.0), (1, 0), (1, 1), (0, 1)])
# An area is moved by this, so that no middle is on its outline: it holds those on its left and top sides.
_NUDGE = np.array((1e-7, 1.7e-7))
_CURVE_ERROR = 0.005  # In pixels.


class Shape(NamedTuple):
    """The outline of an object, or one of a tile's collision shapes."""

    kind: str  # "point", "box", "round", "polygon" or "line".
    points: Points

    @property
    def middle(self) -> tuple[float, float]:
        x, y = (self.points.min(0) + self.points.max(0)) / 2
        return float(x), float(y)

    def with_points(self, points: Points) -> "Shape":
        return Shape(self.kind, points)


class Footprint(NamedTuple):
    """What a shape covers and crosses, in tiles.

    A link joins the middle of a tile to that of the next along an axis, 0 for x and 1 for y.
    """

    corner: tuple[int, int]  # Of `inside`.
    inside: Mask  # The tiles whose middles it holds.
    crossings: Points  # A row for each open link that it crosses: the axis, x, y, and how far along.
    is_thin: bool  # It holds no middle.
    corners: Points  # Where a line bends; or the middle of a shape too small to cross any link.


def turned(points: Points, degrees: float) -> Points:
    """Clockwise about the origin, with y down."""
    if not degrees:
        return points
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    result: Points = np.round(points @ np.array([[cos, sin], [-sin, cos]]), 6)
    return result


def rounded(width: float, height: float, is_capsule: bool) -> Shape:
    """The ellipse or the capsule in a box at the origin, in pixels."""
    half = np.abs((width, height)) / 2
    radii = np.full(2, half.min()) if is_capsule else half
    steps = min(math.ceil(math.pi / 4 * math.sqrt(radii.max() / (2 * _CURVE_ERROR))), 500) + 2
    angles = np.linspace(0, math.pi / 2, steps)
    arc = np.column_stack((np.cos(angles), np.sin(angles))).round(12) * radii + half - radii
    outline = np.vstack((arc, arc[::-1] * (-1, 1), -arc, arc[::-1] * (1, -1)))
    return Shape("round", outline + np.array((width, height)) / 2)


def footprint(shape: Shape, columns: int, rows: int) -> Footprint:
    """Within a map of that size, and the links that lead out of it."""
    size, points = (columns, rows), shape.points - 0.5  # From here on, a tile's middle is at whole numbers.
    if shape.kind != "line":
        points = np.vstack((points, points[:1]))
        across, down = (_crossings(points - _NUDGE, axis, size) for axis in (0, 1))
        corner, inside = _filled(across, columns)
        if inside.any():
            links = _between_floors(_links(across, down, size), corner, inside)
            return Footprint(corner, inside, links, False, np.empty((0, 2)))
    across, down = (_crossings(points, axis, size, with_ends=True) for axis in (0, 1))
    links = _links(across, down, size)
    corners = np.empty((0, 2))
    if len(links) and shape.kind == "line":
        corners = shape.points
    elif not len(links) and np.ptp(points, axis=0).max() <= 1:
        corners = np.array([shape.middle])
    return Footprint((0, 0), np.zeros((0, 0), bool), links, True, corners)


def _crossings(points: Points, axis: int, size: tuple[int, int], with_ends: bool = False) -> Points:
    """Where a path crosses the lines of middles that run along an axis: how far along, and which line."""
    starts, ends = points[:-1], points[1:]
    low, high = np.sort((starts[:, 1 - axis], ends[:, 1 - axis]), axis=0)
    slack = 1e-6 if with_ends else 0
    first = np.ceil(low - slack).clip(0, size[1 - axis])
    counts = np.where(low < high, np.ceil(high + slack).clip(0, size[1 - axis]) - first, 0).astype(int)
    side = np.repeat(np.arange(len(starts)), counts)
    lines = first[side] + np.arange(len(side)) - np.repeat(counts.cumsum() - counts, counts)
    start, span = starts[side], (ends - starts)[side]
    part = ((lines - start[:, 1 - axis]) / span[:, 1 - axis]).clip(0, 1)
    return np.column_stack((start[:, axis] + part * span[:, axis], lines))


def _filled(across: Points, columns: int) -> tuple[tuple[int, int], Mask]:
    """By the even-odd rule, as Tiled draws it."""
    if not len(across):
        return (0, 0), np.zeros((0, 0), bool)
    x, y = np.ceil(across[:, 0]).clip(0, columns).astype(int), across[:, 1].astype(int)
    left, top = int(x.min()), int(y.min())
    flips = np.zeros((y.max() - top + 1, x.max() - left + 1), bool)
    np.logical_xor.at(flips, (y - top, x - left), True)
    return (left, top), np.logical_xor.accumulate(flips, 1)[:, :-1]


def _between_floors(links: Points, corner: tuple[int, int], inside: Mask) -> Points:
    """Without the links that have an end inside, which is nearly all of a thick shape's."""
    padded = np.pad(inside, 1)
    firsts = links[:, 1:3].astype(int) - corner + 1
    seconds = firsts + np.eye(2, dtype=int)[links[:, 0].astype(int)]
    first, second = (padded.T[*ends.clip(0, np.subtract(padded.T.shape, 1)).T] for ends in (firsts, seconds))
    result: Points = links[~(first | second)]
    return result


def _links(across: Points, down: Points, size: tuple[int, int]) -> Points:
    found = []
    for axis, crossings in enumerate((across, down)):
        along, lines = crossings[(crossings[:, 0] > -0.5) & (crossings[:, 0] < size[axis] - 0.5)].T
        tiles = (np.floor(along), lines)[:: -1 if axis else 1]
        found.append(np.column_stack((np.full(len(along), axis), *tiles, along - np.floor(along))))
    return np.vstack(found)
