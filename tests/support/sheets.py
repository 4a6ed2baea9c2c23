"""Sprite sheets that tests make for themselves. Each frame is one colour, so a drawing shows which it is."""

import json

import numpy as np
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from runtime.project.media import MediaFile
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.scene import Scene

SIDE = 16
CAMERA = Camera(400, 300, 10.5, 10.5, 40)
NOSE = 0xFF00FFFF  # A patch on the right of every frame.


def colour_of(frame):
    return 0xFFF10003 | (3 * frame + 1) << 8


def encoded(image):
    buffer = QBuffer()
    image.save(buffer, "png")
    return MediaFile(bytes(buffer.data()))


def sheet_picture(count, columns=None, margin=0, spacing=0, side=SIDE):
    columns, step = columns or count, side + spacing
    rows = -(-count // columns)
    image = QImage(
        margin + columns * step - spacing, margin + rows * step - spacing, QImage.Format.Format_ARGB32
    )
    image.fill(0)
    with QPainter(image) as painter:
        for frame in range(count):
            left, top = margin + frame % columns * step, margin + frame // columns * step
            painter.fillRect(left + side // 4, top, side // 2, side, QColor(colour_of(frame)))
            painter.fillRect(left + 3 * side // 4, top + side // 2, side // 4, side // 4, QColor(NOSE))
    return encoded(image)


def exported(tags, count=None, as_array=False, duration=100, **meta):
    """Aseprite's JSON for one row of frames. Each tag is (name, from, to) and perhaps more fields."""
    frames = {
        f"lord {frame}.aseprite": {
            "frame": {"x": SIDE * frame, "y": 0, "w": SIDE, "h": SIDE},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": SIDE, "h": SIDE},
            "sourceSize": {"w": SIDE, "h": SIDE},
            "duration": duration,
        }
        for frame in range(count or max(tag[2] for tag in tags) + 1)
    }
    listed = [
        {"name": name, "from": first, "to": last, "direction": "forward", "color": "#000000ff"} | dict(*more)
        for name, first, last, *more in tags
    ]
    return {
        "frames": [{"filename": name} | one for name, one in frames.items()] if as_array else frames,
        "meta": {"version": "1.3.7", "image": "lord.png", "scale": "1", "frameTags": listed} | meta,
    }


def sheet_files(fields, picture=None):
    """The changes that add art/lord.json and its picture to a project."""
    picture = picture or sheet_picture(len(fields["frames"]))
    return {"art/lord.json": MediaFile(json.dumps(fields).encode()), "art/lord.png": picture}


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).view(np.uint32).reshape(image.height(), image.width())


def drawn(world, camera=CAMERA, scene=None, ratio=1, switches=()):
    image = QImage(camera.width * ratio, camera.height * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        (scene or Scene()).paint(painter, world, camera, DARK, switches)
    return pixels_of(image)


def frames_in(pixels):
    colours, counts = np.unique(pixels, return_counts=True)
    common = set(colours[counts > 8].tolist())
    return [frame for frame in range(80) if colour_of(frame) in common]


def box_in(pixels, colour):
    """Left, top, right and bottom of that colour."""
    rows, columns = np.nonzero(pixels == colour)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
