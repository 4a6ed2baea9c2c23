"""Turns samples of the light into pictures that are laid over the ground."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from runtime.features.light.view.patches import Samples, Shades

_NIGHT = np.array((6, 9, 28), np.float32)[:, None, None]
_MOON = np.array((84, 120, 200), np.float32)[:, None, None]
_OFF_WALLS = np.float32(0.4)  # The share of the darkness that walls are spared, so that the plan can be read.
# Of the overlay: one for each fifth of the way to full light, and one for that.
BANDS = ((22, 18, 70), (72, 42, 140), (150, 52, 142), (218, 84, 100), (248, 152, 66), (252, 234, 140))
_BAND_OPACITY = 0.8


class Exposure(NamedTuple):
    """How strongly each part of the light is drawn, as its greatest opacity."""

    darkness: float
    moonlight: float
    glow: float


def shaded(samples: Samples, exposure: Exposure) -> QImage:
    """Night, then a cool wash of ambient light, then the colour of the lamps."""
    light, around, walls = samples.cast, _blurred(samples.ambient), samples.is_wall
    if walls.any():  # A wall's face catches the light of the floor beside it.
        light = light + _blurred(_blurred(light)) * (2.2 * walls.astype(np.float32))
    light = _blurred(light)
    lamps = np.maximum(light[0], 1e-6)
    unlit = np.maximum(0, 1 - around - lamps)
    dark = exposure.darkness * unlit * (1 - _OFF_WALLS * walls)
    moon = exposure.moonlight * 4 * around * (1 - around) * unlit
    glow = exposure.glow * (1 - around) * (1 - np.exp(-1.5 * lamps))
    # Faint light is drawn deeper in colour, as a flame's is, which keeps its edge from looking grey.
    hue = light[1:] / lamps
    hue *= hue + (1.1 - hue) * np.minimum(1, lamps)
    colours = (_NIGHT * (dark * (1 - moon)) + _MOON * moon) * (1 - glow) + hue * (240 * glow)
    return _picture(colours, 255 * (1 - (1 - dark) * (1 - moon) * (1 - glow)))


def banded(samples: Samples, full_light: float) -> QImage:
    """The floor in the colours of `BANDS`."""
    share = np.minimum(1, (samples.cast[0] + samples.ambient) / full_light + 1e-6)
    colours = np.array(BANDS, np.float32).T[:, (share * (len(BANDS) - 1)).astype(int)]
    opacity = ~samples.is_wall * np.float32(_BAND_OPACITY)
    return _picture(_blurred(colours * opacity), _blurred(255 * opacity))


def _picture(colours: NDArray[np.floating], alpha: NDArray[np.floating]) -> QImage:
    """From planes of red, green and blue that are multiplied by their opacity already."""
    rows, columns = alpha.shape
    pixels = np.empty((rows, columns, 4), np.uint8)
    for index, plane in enumerate((*np.minimum(colours, alpha), alpha)):
        pixels[..., index] = plane
    image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGBA8888_Premultiplied)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _blurred(planes: Shades) -> Shades:
    """Over three samples each way. It is done on them all in a row, which spoils only the outermost."""
    flat, width = planes.ravel(), planes.shape[-1]
    across, result = flat[:-2] + flat[1:-1] + flat[2:], flat.copy()
    result[width + 1 : -width - 1] = (across[: -2 * width] + across[width:-width] + across[2 * width :]) / 9
    return result.reshape(planes.shape)
