"""Turns the light on a square of the level into a picture that is laid over the ground."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from runtime.features.light.sources import Numbers

SAMPLES = 64  # To a side of a patch,
BORDER = 4  # and more all round it, so that blurring leaves no seam.
SIDE = SAMPLES + 2 * BORDER
Shades = NDArray[np.float32]
_NIGHT, _MOON = np.array((6, 9, 28), np.float32), np.array((84, 120, 200), np.float32)
_ON_WALLS = 0.6  # The share of the darkness that falls on walls, so that the plan can always be read.


class Exposure(NamedTuple):
    """How strongly each part of the light is drawn, as its greatest opacity."""

    darkness: float
    moonlight: float
    glow: float


def points_of(left: float, top: float, span: float) -> Numbers:
    steps = (np.arange(SIDE) - BORDER + 0.5) * span / SAMPLES
    return np.stack(np.meshgrid(left + steps, top + steps), axis=-1).reshape(-1, 2)


def shaded(cast: Numbers, ambient: Numbers, is_wall: NDArray[np.bool_], exposure: Exposure) -> QImage:
    """Night, then a cool wash of ambient light, then the colour of the lamps."""
    light = np.ascontiguousarray(cast.T, np.float32).reshape(4, SIDE, SIDE)
    walls, around = is_wall.reshape(SIDE, SIDE), _blurred(ambient.astype(np.float32).reshape(SIDE, SIDE))
    if walls.any():  # A wall's face catches the light of the floor beside it.
        light = np.where(walls, np.minimum(light.max(), 2.2 * _blurred(_blurred(light))), light)
    light = _blurred(light)
    lamps = light[0]
    level = np.minimum(1, around + lamps)
    dark = exposure.darkness * (1 - level) ** 1.1 * np.where(walls, _ON_WALLS, 1).astype(np.float32)
    moon = exposure.moonlight * 4 * around * (1 - around) * (1 - level)
    glow = exposure.glow * (1 - around) * (1 - np.exp(-1.5 * lamps))
    # Faint light is drawn deeper in colour, as a flame's is, which keeps its edge from looking grey.
    hue = (light[1:] / np.maximum(lamps, 1e-6)) ** (2.1 - 1.2 * np.minimum(1, lamps))
    colours = _NIGHT[:, None, None] * dark * (1 - moon) + _MOON[:, None, None] * moon
    colours = colours * (1 - glow) + hue * (255 * glow)
    return picture(colours, 255 * (1 - (1 - dark) * (1 - moon) * (1 - glow)))


def picture(colours: Shades, alpha: Shades) -> QImage:
    """From planes of red, green and blue that are multiplied by their opacity already."""
    pixels = np.empty((SIDE, SIDE, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = np.minimum(colours, alpha).transpose(1, 2, 0), alpha
    image = QImage(pixels.data, SIDE, SIDE, QImage.Format.Format_RGBA8888_Premultiplied)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _blurred(planes: Shades) -> Shades:
    result = planes.copy()
    result[..., 1:-1, :] = (planes[..., :-2, :] + planes[..., 1:-1, :] + planes[..., 2:, :]) / 3
    result[..., 1:-1] = (result[..., :-2] + result[..., 1:-1] + result[..., 2:]) / 3
    return result
