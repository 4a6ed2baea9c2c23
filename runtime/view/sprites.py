"""Upright figures as small pictures, each drawn once, so that one costs a single call."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from runtime.features.rpg.view.colours import MARKS
from runtime.view.colours import DARK, tinted
from runtime.view.creature_art import LOOKS, Sketch, Stance, draw_crown, draw_remains
from runtime.view.lettering import draw_icon

STANCES = (
    *(Stance(), Stance(0, 0.06)),
    *(Stance(1), Stance(0, 0.14), Stance(-1), Stance(0, 0.14)),
    *(Stance(0.4, 0, -1), Stance(-0.6, 0, 1)),
)
STILL, WALK, WIND_UP, STRIKE, DEAD = 0, 2, 6, 7, 8  # Where each begins among the stances.
BAR_STEPS = 16
FEET = 0.8  # Radii below its body's middle.
_GRANDER = {"elite": 1.25, "boss": 1.6}
_SIDE, _ABOVE, _BELOW = 4.2, 6.0, 1.8  # Radii from its body's middle to the edges of its canvas.


class Figure(NamedTuple):
    """The appearance of an upright monster or hero, from which its sprites are drawn."""

    look: str
    colour: str
    weapon: str
    radius: float  # In metres.
    mark: str = ""  # One of `MARKS`.

    @property
    def size(self) -> float:
        """The metres to one unit of its art."""
        return self.radius * _GRANDER.get(self.mark, 1.0)

    @property
    def height(self) -> float:
        """Metres from its body's middle to the top of its head."""
        return self.size * (LOOKS[self.look].height - FEET + 0.6 * (self.mark == "boss"))


class Sprite(NamedTuple):
    """A picture, and the pixels from its place to its corner."""

    image: QImage
    left: int
    top: int


@lru_cache(maxsize=1500)
def sprite_of(figure: Figure, scale: float, ratio: float, stance: int, is_flipped: bool, tint: str) -> Sprite:
    """`scale` is pixels to the metre."""
    if is_flipped:
        image, left, top = sprite_of(figure, scale, ratio, stance, False, tint)
        return Sprite(image.flipped(Qt.Orientation.Horizontal), -left - round(image.width() / ratio), top)
    if tint:
        plain = sprite_of(figure, scale, ratio, stance, False, "")
        return plain._replace(image=_washed(plain.image, tinted(tint, 110)))
    unit = min(figure.size * scale, 120.0)

    def draw(painter: QPainter) -> None:
        painter.scale(unit, unit)
        painter.translate(0, FEET)
        draw_figure(painter, figure, stance)

    sprite = cut_out(draw, _SIDE * unit, _ABOVE * unit, _BELOW * unit, ratio)
    return sprite._replace(image=_washed(sprite.image, tinted("#14100f", 120))) if stance == DEAD else sprite


def draw_figure(painter: QPainter, figure: Figure, stance: int) -> None:
    pen, art = Sketch(painter), LOOKS[figure.look]
    if stance == DEAD:
        draw_remains(pen, figure.look, figure.colour)
        return
    pen.spot("black", 0, -0.05, 1.15, 0.42, 85)
    if ring := MARKS.get(figure.mark):
        painter.setPen(QPen(QColor(ring), 0.13))
        painter.setBrush(tinted(ring, 60))
        painter.drawEllipse(QPointF(0, -0.05), 1.5, 0.62)
    painter.save()
    art.draw(pen, figure.colour, figure.weapon, STANCES[stance])
    painter.restore()
    if figure.mark == "boss":
        painter.translate(0.35 * STANCES[stance].blow, -STANCES[stance].bob)
        draw_crown(pen, -art.height)


@lru_cache(maxsize=1000)
def plate_of(
    width: int, ratio: float, steps: int, mark: str, statuses: tuple[tuple[str, str], ...]
) -> Sprite:
    """A health bar, and over it the icon of each status in its colour."""
    thick, icon = max(3, round(width / 9)), max(10, round(width / 2.6))

    def draw(painter: QPainter) -> None:
        bar = QRectF(-(width // 2), -thick - 2, width, thick)
        if mark in _GRANDER:
            painter.fillRect(bar.adjusted(-2, -2, 2, 2), QColor(MARKS[mark]))
            star = QPointF(bar.left() - icon / 2 - 2, bar.center().y())
            draw_icon(painter, star, icon, "star" if mark == "elite" else "skull", MARKS[mark])
        painter.fillRect(bar.adjusted(-1, -1, 1, 1), QColor(DARK.ink))
        bar.setWidth(round(width * steps / BAR_STEPS))
        painter.fillRect(bar, QColor(DARK.healing if mark in ("friend", "hero") else "#e0453f"))
        for index, (name, colour) in enumerate(statuses):
            at = QPointF((index - (len(statuses) - 1) / 2) * (icon + 2), bar.top() - icon / 2 - 4)
            Sketch(painter).spot(DARK.ink, at.x(), at.y(), icon / 2 + 1.5, alpha=215)
            draw_icon(painter, at, icon, name, colour)

    return cut_out(draw, width / 2 + (icon + 2) * (1 + len(statuses) / 2), thick + icon + 10, icon, ratio)


def cut_out(
    draw: Callable[[QPainter], None], side: float, above: float, below: float, ratio: float
) -> Sprite:
    """What is drawn about the origin, without the empty space round it."""
    across, up = math.ceil(side * ratio) + 1, math.ceil(above * ratio) + 1
    image = QImage(2 * across, up + math.ceil(below * ratio) + 1, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(across, up)
        painter.scale(ratio, ratio)
        draw(painter)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    columns, rows = (np.flatnonzero(pixels.any(axis)).tolist() or [0] for axis in (0, 1))
    image = image.copy(columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0])
    image.setDevicePixelRatio(ratio)
    return Sprite(image, round((columns[0] - across) / ratio), round((rows[0] - up) / ratio))


def put(painter: QPainter, at: QPointF, sprite: Sprite) -> None:
    painter.drawImage(round(at.x()) + sprite.left, round(at.y()) + sprite.top, sprite.image)


def _washed(image: QImage, colour: QColor) -> QImage:
    image = image.copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.fillRect(image.rect(), colour)
    return image
