"""Upright figures as small pictures, each drawn once, so that one costs a single call."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QImage, QPainter

from runtime.view.colours import tinted
from runtime.view.creature_art import LOOKS, draw_remains
from runtime.view.own_art import FEET, OwnArt
from runtime.view.pictures import opaque_box
from runtime.view.sketch import Sketch, Stance

STANCES = (
    *(Stance(), Stance(0, 0.06)),
    *(Stance(1), Stance(0, 0.14), Stance(-1), Stance(0, 0.14)),
    *(Stance(0.4, 0, -1), Stance(-0.6, 0, 1)),
)
STILL, WALK, WIND_UP, STRIKE, DEAD = 0, 2, 6, 7, 8  # Where each begins among the stances.
SHADE = "#14100f"  # What the dead are washed in.
_SIDE, _ABOVE, _BELOW = 4.2, 6.0, 1.8  # Radii from its body's middle to the edges of its canvas.
_CLOSE = 1000  # Pixels to the metre at which no picture is enlarged to be seen.


class Figure(msgspec.Struct, frozen=True, cache_hash=True):
    """The appearance of an upright agent, or of an entity with its own art. Sprites are drawn from it."""

    look: str
    colour: str
    weapon: str
    radius: float  # In metres.
    art: OwnArt | None = None

    @property
    def grandeur(self) -> float:
        """How many times larger than its body it is drawn."""
        return 1.0

    @property
    def size(self) -> float:
        """The metres to one unit of its art."""
        return self.radius * self.grandeur

    @property
    def height(self) -> float:
        """Metres from its body's middle to the top of its head."""
        if self.art:
            return -self.art.extent(self.radius, _CLOSE, self.grandeur).top() / _CLOSE
        return self.size * (LOOKS[self.look].height - FEET)

    @property
    def ring(self) -> str:
        """The colour of the ring under art of its own, or "" for none."""
        return self.colour

    @property
    def can_be_tinted(self) -> bool:
        return True

    def draw(self, painter: QPainter, stance: int) -> None:
        if stance == DEAD:
            draw_remains(Sketch(painter), self.look, self.colour)
        else:
            Sketch(painter).spot("black", 0, -0.05, 1.15, 0.42, 85)
            self.draw_standing(painter, STANCES[stance])

    def draw_standing(self, painter: QPainter, stance: Stance) -> None:
        painter.save()
        LOOKS[self.look].draw(Sketch(painter), self.colour, self.weapon, stance)
        painter.restore()


class Sprite(NamedTuple):
    """A picture, and the pixels from its place to its corner."""

    image: QImage
    left: int
    top: int


@lru_cache(maxsize=1500)
def sprite_of(
    figure: Figure,
    scale: float,
    ratio: float,
    stance: int,
    is_flipped: bool,
    tint: str,
    bend: tuple[int, float] = (0, 1.0),
) -> Sprite:
    """`scale` is pixels to the metre. `bend` is the degrees that it leans, and its share of height."""
    if is_flipped:
        image, left, top = sprite_of(figure, scale, ratio, stance, False, tint, bend)
        return Sprite(image.flipped(Qt.Orientation.Horizontal), -left - round(image.width() / ratio), top)
    if tint:
        plain = sprite_of(figure, scale, ratio, stance, False, "", bend)
        return plain._replace(image=washed(plain.image, tint))
    unit = min(figure.size * scale, 120.0)

    def draw(painter: QPainter) -> None:
        painter.scale(unit, unit)
        painter.translate(0, FEET)
        painter.rotate(bend[0])
        painter.scale(1, bend[1])
        figure.draw(painter, stance)

    sprite = cut_out(draw, _SIDE * unit, _ABOVE * unit, _BELOW * unit, ratio)
    return sprite._replace(image=washed(sprite.image, SHADE)) if stance == DEAD else sprite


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
    box = opaque_box(image) or QRect(0, 0, 1, 1)
    image = image.copy(box)
    image.setDevicePixelRatio(ratio)
    return Sprite(image, round((box.x() - across) / ratio), round((box.y() - up) / ratio))


def stepped_scale(scale: float) -> float:
    """In steps of 6%, so that zooming does not draw every picture anew on every frame."""
    return float(1.06 ** round(math.log(scale, 1.06)))


def put(painter: QPainter, at: QPointF, sprite: Sprite) -> None:
    painter.drawImage(round(at.x()) + sprite.left, round(at.y()) + sprite.top, sprite.image)


def washed(image: QImage, tint: str) -> QImage:
    if not tint:
        return image
    image = image.copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.fillRect(image.rect(), tinted(tint, 120 if tint == SHADE else 110))
    return image
