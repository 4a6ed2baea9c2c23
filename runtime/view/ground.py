"""Paints open country: ground layers that run into each other, the light on hills, water and cliffs."""

import math
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from levels.grid import Grid
from levels.noise import speckle
from runtime.kernels.hills import OVERLOOK
from runtime.view.colours import WorldColours
from runtime.view.tile_art import look_of

Floats = NDArray[Any]
PAINTED = ("floor", "mud", "water", "cliff")  # The looks of tiles that are part of the country.
_SIDE = 256  # Of the noise, which repeats.
_WANDER = 0.3  # Metres by which the edge of a layer strays from its tiles.
_FACE = 0.62  # Metres of a cliff's foot that are drawn as its face.
_APRON = 3  # Tiles past the area that its pixels may read.


def ground_image(grid: Grid, area: QRectF, side: int, colours: WorldColours) -> QImage:
    """A square of `side` pixels. Each depends only on its place, so neighbouring squares join."""
    assert grid.terrain
    steps = (np.arange(side, dtype=np.float32) + 0.5) * np.float32(area.width() / side)
    x, y = (steps + np.float32(area.left()))[None, :], (steps + np.float32(area.top()))[:, None]
    tiles, looks = _Tiles(grid.tiles.shape, area), np.array([look_of(kind) for kind in grid.kinds])
    palette = np.array([_rgb(kind.colour) for kind in grid.terrain.kinds])
    across, down, grain = _noise(x, y, 6, 4), _noise(x + 17, y + 9, 6, 4), _noise(x, y, 24, 0)
    layers, kinds = palette[tiles.cut(grid.terrain.layer)], tiles.cut(grid.tiles)
    layers[(looks == "mud")[kinds]] = _rgb(colours.mud)
    # Rough edges, and a little of each layer strewn over the next.
    paint = tiles.blend(
        np.moveaxis(layers, 2, 0), x + _WANDER * across + 0.13 * grain, y + _WANDER * down, 2.0
    )
    fall_y, fall_x = np.gradient(tiles.cut(grid.terrain.elevation))
    light = 0.93 + tiles.spread(np.clip(fall_x + fall_y, -1.2, 1.2) * 0.26, x, y)  # From the top left.
    paint *= light + 0.035 * _noise(x + 5, y + 31, 2, 4) + 0.028 * grain
    if len(grid.hills):
        paint *= _contours(tiles.spread(tiles.cut(grid.hills), x, y), grid, area.width() / side)
    # What blocks the way strays far less from its tiles.
    edge_x, edge_y = x + 0.09 * across + 0.02 * grain, y + 0.09 * down
    if (pools := (looks == "water")[kinds]).any():
        depth = tiles.spread(pools, edge_x, edge_y)
        water = (1.65 - 0.55 * depth + 0.03 * down + 0.7 * _step(1 - depth, 0.5)) * _rgb(colours.water)[
            :, None, None
        ]
        paint *= 1 - 0.6 * depth
        paint += (water - paint) * _step(depth, 0.42)
    is_rock = tiles.cut(rock_of(grid))
    if (crags := (looks == "cliff")[kinds] | is_rock).any():
        shifts = ((0, 0), (0.1, _FACE), (-0.3, -0.4))
        here, below, behind = (tiles.spread(crags, edge_x + dx, edge_y + dy) for dx, dy in shifts)
        ledges = np.rint(0.7 * across + 0.12 * grain) - np.rint(
            0.7 * _noise(x - 0.08, y - 0.14, 6, 4) + 0.12 * grain
        )
        top = 1 + 0.12 * ledges + 0.03 * down + 0.05 * grain + 0.22 * np.clip(1 - 2 * behind, 0, 1)
        face = 0.5 + 0.2 * here * below + 0.08 * _noise(x, y / 7, 24, 0)
        stone = (top + (face - top) * _step(1 - below, 0.55)) * _rgb(colours.cliff)[:, None, None]
        if is_rock.any():  # It has its own colour, and is lost in the dark away from the open.
            rocks = np.array([_rgb(kind.rock or colours.cliff) for kind in grid.terrain.kinds])
            around = np.lib.stride_tricks.sliding_window_view(np.pad(is_rock, 1, "edge"), (3, 3))
            depth = tiles.spread(around.mean(axis=(2, 3)) ** 3, x + 0.2 * across, y + 0.2 * down + 0.3)
            own = np.moveaxis(rocks[tiles.cut(grid.terrain.layer)] / _rgb(colours.cliff), 2, 0)
            is_even = (own == own[:, :1, :1]).all()
            stone *= (own[:, :1, :1] if is_even else tiles.blend(own, x, y, 2.0)) * (1 - 0.84 * depth)
        paint *= 1 - 0.42 * np.minimum(1, 1.5 * np.maximum(behind, here))
        paint += (stone - paint) * _step(here, 0.42)
    pixels = np.full((side, side, 4), 255, np.uint8)
    pixels[..., 0], pixels[..., 1], pixels[..., 2] = np.clip(paint, 0, 255)
    image = QImage(pixels.data, side, side, QImage.Format.Format_RGBX8888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


@lru_cache(maxsize=4)
def rock_of(grid: Grid) -> NDArray[np.bool_]:
    """The walls that are drawn as part of the country."""
    if grid.terrain is None:
        return np.zeros_like(grid.solid)
    is_wall: NDArray[np.bool_] = np.array([look_of(kind) == "wall" for kind in grid.kinds])[grid.tiles]
    is_rock: NDArray[np.bool_] = np.array([bool(kind.rock) for kind in grid.terrain.kinds])[
        grid.terrain.layer
    ]
    return is_rock & is_wall


def _contours(heights: Floats, grid: Grid, pixel: float) -> Floats:
    """A shade for each pixel: lighter with height, and a line at each height that overlooks the last."""
    steps, lowest, highest = heights / OVERLOOK, grid.hills.min(), grid.hills.max()
    rise = np.hypot(*np.gradient(steps)) + 1e-6  # In a pixel.
    line = np.clip(max(1.0, 0.07 / pixel) - abs(steps - np.rint(steps)) / rise, 0, 1) * (heights > 0)
    return np.asarray((0.8 + 0.42 * (heights - lowest) / max(highest - lowest, 1)) * (1 - 0.2 * line))


class _Tiles:
    """The tiles under an area, for sampling the level's layers.

    Past the level's edge, the last one repeats.
    """

    def __init__(self, shape: tuple[int, ...], area: QRectF) -> None:
        self._left, self._top = int(area.left()) - _APRON, int(area.top()) - _APRON
        span = np.arange(math.ceil(area.width()) + 2 * _APRON + 1)
        self._places = np.ix_(
            np.clip(span + self._top, 0, shape[0] - 1), np.clip(span + self._left, 0, shape[1] - 1)
        )

    def cut(self, layer: NDArray[Any]) -> NDArray[Any]:
        own: NDArray[Any] = layer[self._places]
        return own

    def spread(self, values: NDArray[Any], x: Floats, y: Floats) -> Floats:
        """A smooth `blend` of one channel."""
        return self.blend(values.astype(np.float32), x, y, 1.0)

    def blend(self, values: Floats, x: Floats, y: Floats, sharpness: float) -> Floats:
        """Between the middles of the four nearest tiles. `values` is a cut, or one for each channel."""
        count = values.shape[-1]
        x, y = np.clip(x - self._left - 0.5, 0, count - 1.01), np.clip(y - self._top - 0.5, 0, count - 1.01)
        column, row = np.floor(x), np.floor(y)
        right, lower = (np.clip((part - 0.5) * sharpness + 0.5, 0, 1) for part in (x - column, y - row))
        first, flat = (row * count + column).astype(np.intp), values.reshape(*values.shape[:-2], -1)
        a, b, c, d = (flat.take(first + shift, -1) for shift in (0, 1, count, count + 1))
        above, below = a + (b - a) * right, c + (d - c) * right
        blended: Floats = above + (below - above) * lower
        return blended


def _rgb(colour: str) -> Floats:
    own = QColor(colour)
    return np.array((own.red(), own.green(), own.blue()), np.float32)


def _step(field: Floats, level: float) -> Floats:
    stepped: Floats = np.clip((field - level) * 14 + 0.5, 0, 1)
    return stepped


def _noise(x: Floats, y: Floats, fineness: float, blur: float) -> Floats:
    """Mostly from -1 to 1, for a row of x and a column of y. `fineness` is its cells to the metre."""
    field = _cloud(blur)
    for axis, place in ((0, y.ravel() * fineness), (1, x.ravel() * fineness)):
        whole = np.floor(place)
        before, after = (field.take((whole.astype(np.intp) + ahead) % _SIDE, axis) for ahead in (0, 1))
        field = before + (after - before) * np.expand_dims(place - whole, 1 - axis)
    return field


@cache
def _cloud(blur: float) -> Floats:
    waves = np.hypot(np.fft.fftfreq(_SIDE)[:, None], np.fft.fftfreq(_SIDE))
    spectrum = np.fft.fft2(speckle(7, (_SIDE, _SIDE)) - 0.5) * np.exp(-((3.2 * (blur + 0.7) * waves) ** 2))
    field = np.fft.ifft2(spectrum).real
    return np.asarray(field / field.std(), np.float32)
