"""Pictures as arrays of premultiplied ARGB, by [row, column]."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

Pixels = NDArray[np.uint32]
SOLID = np.uint32(0xFFFFFFFF)
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied


def image_over(pixels: Pixels, is_opaque: bool = False) -> QImage:
    """Painting on it changes the array, if that is contiguous."""
    whole = np.ascontiguousarray(pixels)
    return QImage(
        whole.data, whole.shape[1], whole.shape[0], QImage.Format.Format_RGB32 if is_opaque else _FORMAT
    )


def pixels_of(image: QImage) -> Pixels:
    own = image.convertToFormat(_FORMAT)
    return np.frombuffer(own.constBits(), np.uint32).reshape(own.height(), own.width()).copy()


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    """Pixels are averaged to shrink it, and repeated to enlarge it, so that pixel art stays crisp."""
    if width < pixels.shape[1] or height < pixels.shape[0]:
        smooth = Qt.TransformationMode.SmoothTransformation
        size = min(width, pixels.shape[1]), min(height, pixels.shape[0])
        pixels = pixels_of(image_over(pixels).scaled(*size, mode=smooth))
    for axis, wanted in enumerate((height, width)):
        if wanted != (side := pixels.shape[axis]):
            pixels = pixels.take((2 * np.arange(wanted) + 1) * side // (2 * wanted), axis)
    return pixels


def multiplied(pixels: Pixels, colour: int) -> Pixels:
    """By an opaque colour."""
    channels = np.ascontiguousarray(pixels)[..., None].view(np.uint8).astype(np.uint16)
    factors = np.array([colour], np.uint32).view(np.uint8)
    return ((channels * factors + 127) // 255).astype(np.uint8).view(np.uint32)[..., 0]
