"""Paints a world, and reads back what was written on it."""

from itertools import combinations

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from runtime.view.colours import DARK
from runtime.view.scene import Scene


class TextSpy(QPainter):
    """A painter that notes where each text but an icon is really drawn."""

    def __init__(self, image):
        super().__init__(image)
        self.texts = []

    def drawText(self, box, flags, text):
        if "Material" not in self.font().family():
            self.texts.append((text, self.boundingRect(QRectF(box), flags, text)))
        super().drawText(box, flags, text)

    def drawStaticText(self, corner, text):
        super().drawStaticText(corner, text)
        self.texts.append((text.text(), QRectF(corner, text.size())))


def blank(width, height, ratio=1):
    image = QImage(width * ratio, height * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    return image


def pixels_of(image):
    """Blue, green, red and alpha."""
    return np.frombuffer(image.constBits(), np.uint8).astype(int).reshape(image.height(), image.width(), 4)


def painted(world, camera, switches=("labels", "patrols"), ratio=1, colours=DARK, scene=None, **more):
    """The viewport, with the `image` and the `texts` that it drew."""
    image = blank(camera.width, camera.height, ratio)
    with TextSpy(image) as painter:
        view = (scene or Scene()).paint(painter, world, camera, colours, switches, **more)
    view.image, view.texts = image, painter.texts
    return view


def texts_of(labels):
    return [one.face.text for one in labels.placed]


def check_apart(labels, width, height, clear_of=()):
    boxes = [(one.face.text, one.box) for one in labels.placed]
    assert not [text for text, box in boxes if not QRectF(0, 0, width, height).contains(box)]
    assert not [(one, other) for one, other in combinations(boxes, 2) if one[1].intersects(other[1])]
    assert not [(text, area) for text, box in boxes for area in clear_of if box.intersects(area)]
