"""Draws the frames of a project's own looks. Each is scaled once, so that a body costs a single call."""

import math
from collections import OrderedDict
from collections.abc import Hashable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from runtime.looks.sheet import Shot
from runtime.view.colours import tinted
from runtime.view.own_art import FEET, OwnArt
from runtime.view.pictures import opaque_box
from runtime.view.sprites import Sprite, cut_out, washed

MOST_BYTES = 96 << 20
_LARGEST = 640  # Pixels. A frame that is shown larger is scaled as it is drawn, and only where it is seen.
_EVEN_FROM = 3  # From this zoom, it does not show that some of pixel art's pixels are one wider than others.
_SMOOTH, _FAST = Qt.TransformationMode.SmoothTransformation, Qt.TransformationMode.FastTransformation
_STRETCH = Qt.AspectRatioMode.IgnoreAspectRatio


class _ScaledFrames:
    """The cache of scaled frames, each with the pixels to its corner. Those unused for longest go first."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Sprite] = OrderedDict()
        self.bytes = 0

    def get(self, art: OwnArt, shot: Shot, zoom: float, ratio: float, tint: str) -> Sprite:
        key = art.serial, shot, zoom, ratio, tint
        if sprite := self._kept.get(key):
            self._kept.move_to_end(key)
            return sprite
        sprite = self._kept[key] = _render(art, shot, zoom, tint)
        sprite.image.setDevicePixelRatio(ratio)
        self.bytes += _cost(sprite)
        while self.bytes > MOST_BYTES and len(self._kept) > 1:
            self.bytes -= _cost(self._kept.popitem(last=False)[1])
        return sprite


scaled_frames = _ScaledFrames()


def _cost(sprite: Sprite) -> int:
    return sprite.image.sizeInBytes() + 1024  # With its key and its wrappers.


def scaled_shot(art: OwnArt, shot: Shot, zoom: float, ratio: float, tint: str) -> Sprite | None:
    """With the device's pixels from its anchor to its corner. None if it is too large to keep."""
    is_small = max(art.sheet.frames[shot.frame].canvas) * zoom * ratio <= _LARGEST
    return scaled_frames.get(art, shot, zoom * ratio, ratio, tint) if is_small else None


def draw_shot(
    painter: QPainter, art: OwnArt, shot: Shot, x: float, y: float, zoom: float, ratio: float, tint: str = ""
) -> None:
    """With its anchor at that pixel."""
    if sprite := scaled_shot(art, shot, zoom, ratio, tint):
        image, left, top = sprite
        painter.drawImage(QPointF((round(x * ratio) + left) / ratio, (round(y * ratio) + top) / ratio), image)
        return
    # Halved until it is nearly the size that is shown, since the painter blends no more than two pixels.
    kept = min(1.0, 2.0 ** math.ceil(math.log2(zoom * ratio)))
    image, left, top = scaled_frames.get(art, Shot(shot.frame), kept, 1.0, tint)
    anchor = art.anchor(shot.frame)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not art.is_crisp)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.translate(x, y)
    painter.setTransform(art.transform(shot, zoom, 0).translate(anchor.x(), anchor.y()), True)
    painter.scale(1 / kept, 1 / kept)
    painter.drawImage(left, top, image)
    painter.restore()


def _render(art: OwnArt, shot: Shot, zoom: float, tint: str) -> Sprite:
    """It is scaled with its whole canvas, so that every frame falls on the same pixels and none jitters."""
    image = art.frame_image(shot.frame)
    width, height = image.width(), image.height()
    across, down = max(1, round(width * zoom)), max(1, round(height * zoom))
    if art.is_crisp and 1 < zoom < _EVEN_FROM:
        image = image.scaled(width * math.ceil(zoom), height * math.ceil(zoom), _STRETCH, _FAST)
    image = image.scaled(across, down, _STRETCH, _FAST if art.is_crisp and zoom >= _EVEN_FROM else _SMOOTH)
    corner = art.transform(shot, zoom, 0).mapRect(QRectF(0, 0, width, height)).center()
    if shot.is_mirrored:
        image = image.flipped(Qt.Orientation.Horizontal)
    if shot.turn:
        image = image.transformed(QTransform().rotate(shot.turn), _SMOOTH)
    corner -= QPointF(image.width() / 2, image.height() / 2)
    box = opaque_box(image)
    image = image.copy(box) if box else image.copy(0, 0, 1, 1)
    return Sprite(washed(image, tint), round(corner.x()) + box.x(), round(corner.y()) + box.y())


@lru_cache(maxsize=256)
def ground_mark(radius: float, is_upright: bool, has_shadow: bool, ring: str, ratio: float) -> Sprite:
    """The shadow and the ring under an agent of so many pixels."""
    across, down = (1.35 * radius, 0.56 * radius) if is_upright else (1.6 * radius, 1.6 * radius)

    def draw(painter: QPainter) -> None:
        painter.translate(0, FEET * radius if is_upright else 0)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted("black", 85 if has_shadow else 0))
        painter.drawEllipse(QPointF(), 0.82 * across, 0.82 * down)
        if ring:
            painter.setPen(QPen(QColor(ring), max(1.2, 0.13 * radius)))
            painter.setBrush(tinted(ring, 45))
            painter.drawEllipse(QPointF(), across, down)

    reach = 1.8 * radius + 2
    return cut_out(draw, reach, reach, reach, ratio)


def draw_fitted(painter: QPainter, art: OwnArt, box: QRectF, part: QRectF | None = None) -> None:
    """Its picture from the front, or that part of the frame, as large as fits in a box."""
    part = part or art.bounds
    image: QImage = art.frame_image(art.front).copy(part.toRect())
    fine = painter.deviceTransform().m22()
    is_enlarged = min(box.width() / part.width(), box.height() / part.height()) * fine > 1
    mode = _FAST if art.is_crisp and is_enlarged else _SMOOTH
    image = image.scaled((box.size() * fine).toSize(), Qt.AspectRatioMode.KeepAspectRatio, mode)
    place = QRectF(0, 0, image.width() / fine, image.height() / fine)
    place.moveCenter(box.center())
    painter.drawImage(place, image)
