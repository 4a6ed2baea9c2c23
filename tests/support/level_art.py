"""Makes tilesets whose every pixel differs, and draws levels to arrays."""

import numpy as np
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPainter

from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.pixels import image_over, pixels_of
from runtime.view.scene import Scene


def speckled(width, height, seed=0):
    return np.random.default_rng(seed).integers(0, 1 << 24, (height, width), np.uint32) | 0xFF000000


def png_of(pixels):
    buffer = QBuffer()
    image_over(pixels).save(buffer, "png")
    return buffer.data().data()


def drawn(world, scale=10, switches=(), scene=None, ratio=1):
    """The whole level, by [row, column] of pixels."""
    columns, rows = world.grid.columns, world.grid.rows
    camera = Camera(round(columns * scale), round(rows * scale), columns / 2, rows / 2, scale)
    image = QImage(camera.width * ratio, camera.height * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        (scene or Scene()).paint(painter, world, camera, DARK, {"unmarked", *switches})
    return pixels_of(image)


def tile(pixels, column, row, side=10):
    return pixels[row * side : (row + 1) * side, column * side : (column + 1) * side]


def run_to(world, frame):
    while world.frame < frame:
        world.step()
    return world
