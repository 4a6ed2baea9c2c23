"""What each kind of tile looks like. It is drawn in metres."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from levels.grid import LOW
from levels.tiles import TileKind
from runtime.view import country_art
from runtime.view.colours import WorldColours, tinted
from runtime.view.stamps import picture

_OVERHANG = 0.25  # Metres that leaves and shadows reach past their tile.
_VARIANTS = 5
_CROWN = 0.6  # And that a tree does.
_NAMED = ("tree", "cliff", "boulder", "fence")
STANDING = (
    "crate",
    "thicket",
    "bush",
    "gate",
    "barrel",
    "cracked",
    *_NAMED,
)  # The looks that stand on the floor.


def look_of(kind: TileKind) -> str:
    """A tile is drawn by what it does, unless its name has a picture, so a level's own kinds need no art."""
    if kind.blocks_movement:
        if kind.strength:
            return "cracked" if kind.blocks_sight else "barrel"
        if kind.name in _NAMED:
            return kind.name
        if kind.blocks_sight:
            return "wall"
        if kind.height < 0:
            return "water"
        return "gate" if kind.height > LOW else "crate"
    if kind.blocks_sight:
        return "thicket"
    if kind.conceals:
        return "bush"
    if kind.name == "water":
        return "water"
    return "mud" if kind.cost > 1 else "floor"


def draw_wall(painter: QPainter, x: int, y: int, open_sides: Sequence[bool], colours: WorldColours) -> None:
    """`open_sides` says which of left, top, right and bottom face something other than wall."""
    left, top, right, bottom = open_sides
    rim, shadow = QColor(colours.wall).lighter(122), tinted("black", 50)
    if left:
        painter.fillRect(QRectF(x, y, 0.08, 1), rim)
    if top:
        painter.fillRect(QRectF(x, y, 1, 0.08), rim)
    if right:
        painter.fillRect(QRectF(x + 0.92, y, 0.08, 1), QColor(colours.wall_face))
        painter.fillRect(QRectF(x + 1, y, 0.16, 1), shadow)
    if bottom:
        painter.fillRect(QRectF(x, y + 0.68, 1, 0.32), QColor(colours.wall_face))
        painter.fillRect(QRectF(x, y + 1, 1, 0.22), shadow)
        for joint in (QRectF(x, y + 0.83, 1, 0.03), QRectF(x + 0.25, y + 0.68, 0.04, 0.15)):
            painter.fillRect(joint, shadow)
        painter.fillRect(QRectF(x + 0.75, y + 0.86, 0.04, 0.14), shadow)


def variant_at(x: int, y: int) -> int:
    return (x * 7 + y * 11 + x * y + x * x // 3) % _VARIANTS


def draw_tile(painter: QPainter, look: str, x: int, y: int, scale: float, tint: str, variant: int) -> None:
    """From a picture at `scale` pixels to the metre. A fence's variant is whether it runs down the screen."""
    overhang = _CROWN if look == "tree" else _OVERHANG
    side = 1 + 2 * overhang
    image = picture(
        _draw_variant, round(side * scale), round(side * scale), 1.0, look, tint, variant, overhang
    )
    painter.drawImage(QRectF(x - overhang, y - overhang, side, side), image)


def _draw_variant(
    painter: QPainter, box: QRectF, look: str, tint: str, variant: int, overhang: float
) -> None:
    painter.scale(box.width() / (1 + 2 * overhang), box.width() / (1 + 2 * overhang))
    painter.translate(overhang, overhang)
    painter.setPen(Qt.PenStyle.NoPen)
    if look not in (*_NAMED, "tuft", "shrub"):
        _draw_yard_tile(painter, look, tint, variant)
        return
    painter.translate(0.5, 0.5)
    if look == "shrub":
        country_art.draw_shrub(painter, QColor(tint), variant)
    elif look == "tree":
        country_art.draw_tree(painter, QColor(tint), variant)
    elif look == "fence":
        country_art.draw_fence(painter, QColor(tint), bool(variant))
    elif look == "tuft":
        country_art.draw_tuft(painter, QColor(tint), variant)
    else:
        country_art.draw_rock(painter, QColor(tint), variant, 0.62 if look == "cliff" else 0.5)


def _draw_yard_tile(painter: QPainter, look: str, tint: str, variant: int) -> None:
    colour = QColor(tint)
    scatter = [((variant * 37 + n * 53) % 17 / 17, (variant * 59 + n * n * 31) % 13 / 13) for n in range(4)]
    clumps = [
        QPointF(0.2 + 0.44 * (index % 2) + 0.16 * across, 0.2 + 0.44 * (index // 2) + 0.16 * down)
        for index, (across, down) in enumerate(scatter)
    ]
    if look == "crate":
        painter.fillRect(QRectF(0.14, 0.18, 0.92, 0.92), tinted("black", 50))
        painter.setBrush(colour)
        painter.setPen(QPen(colour.darker(160), 0.06))
        painter.drawRoundedRect(QRectF(0.06, 0.06, 0.88, 0.88), 0.08, 0.08)
        painter.setBrush(colour.darker(115))
        painter.setPen(QPen(colour.darker(145), 0.04))
        painter.drawRect(QRectF(0.22, 0.22, 0.56, 0.56))
        painter.setPen(QPen(colour.lighter(112), 0.11, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QPointF(0.24, 0.76), QPointF(0.76, 0.24))
    elif look == "barrel":
        _draw_barrel(painter, colour)
    elif look == "cracked":
        _draw_cracked(painter, colour, variant)
    elif look == "thicket":
        for index, middle in enumerate(clumps):
            painter.setBrush(colour.darker(150 - 12 * index))
            painter.drawEllipse(middle, 0.42, 0.42)
        painter.setBrush(colour.lighter(108))
        painter.drawEllipse(clumps[0] + QPointF(0.15, 0.15), 0.22, 0.22)
    elif look == "bush":
        for index, middle in enumerate(clumps):
            painter.setBrush(colour.darker(165 - 8 * index))
            painter.drawEllipse(middle, 0.24, 0.21)
            painter.setBrush(colour.darker(120 - 7 * index))
            painter.drawEllipse(middle - QPointF(0.05, 0.06), 0.14, 0.12)
    elif look == "gate":
        painter.fillRect(QRectF(0, 0.15, 1, 0.85), tinted("black", 90))
        for bar in (0.11, 0.44, 0.77):
            painter.fillRect(QRectF(bar, 0.05, 0.12, 0.9), colour.darker(125))
        for rail in (0.22, 0.64):
            painter.fillRect(QRectF(0, rail, 1, 0.13), colour)
    elif look == "water":
        painter.setPen(QPen(colour.lighter(135), 0.05, c=Qt.PenCapStyle.RoundCap))
        for across, down in scatter[:2]:
            start = QPointF(0.1 + 0.5 * across, 0.15 + 0.7 * down)
            painter.drawLine(start, start + QPointF(0.3, 0))
    else:
        painter.setBrush(colour.darker(122))
        for across, down in scatter[:3]:
            painter.drawEllipse(QPointF(0.2 + 0.6 * across, 0.15 + 0.7 * down), 0.14, 0.07)


def _draw_barrel(painter: QPainter, colour: QColor) -> None:
    painter.setBrush(tinted("black", 80))
    painter.drawEllipse(QPointF(0.56, 0.84), 0.48, 0.2)
    staves = QLinearGradient(0.1, 0, 0.9, 0)
    for stop, shade in ((0, 125), (0.3, 88), (1, 175)):
        staves.setColorAt(stop, colour.darker(shade))
    painter.setPen(QPen(colour.darker(320), 0.035))
    painter.setBrush(staves)
    painter.drawRoundedRect(QRectF(0.11, 0.02, 0.78, 0.94), 0.24, 0.3)
    painter.setPen(QPen(colour.darker(190), 0.02))
    for x in (0.28, 0.43, 0.58, 0.73):
        painter.drawLine(QPointF(x, 0.3), QPointF(x, 0.9))
    painter.setPen(QPen(QColor("#3b3f49"), 0.065, c=Qt.PenCapStyle.FlatCap))
    for hoop in (0.22, 0.52):
        painter.drawArc(QRectF(0.12, hoop, 0.76, 0.28), 180 * 16, 180 * 16)
    painter.setPen(QPen(colour.darker(260), 0.04))
    painter.setBrush(colour.lighter(118))
    painter.drawEllipse(QPointF(0.5, 0.17), 0.33, 0.15)


def _draw_cracked(painter: QPainter, colour: QColor, variant: int) -> None:
    painter.fillRect(QRectF(0, 1, 1, 0.2), tinted("black", 50))
    painter.fillRect(QRectF(0, 0, 1, 1), colour.darker(210))
    for course in range(3):
        edges = (0, 0.5, 1) if course % 2 else (0, 0.3, 0.72, 1)
        for index, (left, right) in enumerate(pairwise(edges)):
            painter.setBrush(colour.darker(95 + 9 * ((index + course + variant) % 3) + 45 * (course == 2)))
            painter.drawRoundedRect(
                QRectF(left + 0.02, course / 3 + 0.02, right - left - 0.04, 0.3), 0.04, 0.04
            )
    painter.setPen(QPen(colour.darker(480), 0.045))
    fork = QPointF(0.38 + 0.06 * variant, 0.48)
    for bend, end in (((0.6, 0.25), (0.45, 0.02)), ((0.25, 0.62), (0.15, 0.95)), ((0.72, 0.58), (0.85, 0.9))):
        painter.drawPolyline([fork, QPointF(*bend), QPointF(*end)])
