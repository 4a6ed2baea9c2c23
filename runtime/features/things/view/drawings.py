"""The built-in drawings of things. Each is seen from above, faces right, and fits the square from -1 to 1."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.view.colours import DARK, tinted
from runtime.view.particles import draw_glow

_WOOD, _IRON, _BRASS, _FLAME, _LINEN = "#a8743f", "#79828f", "#e0b04a", "#ffd27a", "#eee8d8"
_EMBER = "#f0782d"
_LINE = 0.055


def _box(painter: QPainter, colour: QColor | str, *box: float, corner: float = 0.06) -> None:
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(QRectF(*box), corner, corner)


def _disc(painter: QPainter, colour: QColor | str, x: float, y: float, radius: float) -> None:
    painter.setBrush(QColor(colour))
    painter.drawEllipse(QPointF(x, y), radius, radius)


def _stroke(painter: QPainter, colour: QColor | str, width: float, *ends: float) -> None:
    painter.save()
    painter.setPen(QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(QPointF(*ends[:2]), QPointF(*ends[2:]))
    painter.restore()


def _padlock(painter: QPainter, x: float, y: float) -> None:
    _disc(painter, _BRASS, x, y, 0.33)
    _stroke(painter, DARK.ink, 0.19, x, y - 0.07, x, y - 0.069)
    _stroke(painter, DARK.ink, 0.1, x, y, x, y + 0.16)


def _door(painter: QPainter, wood: QColor, is_open: bool = False, is_locked: bool = False) -> None:
    painter.fillRect(QRectF(-0.24, -1, 0.48, 2), tinted(wood.name(), 60))
    painter.save()
    if is_open:
        painter.translate(0, -0.8)
        painter.rotate(-84)
        painter.translate(0, 0.8)
    _box(painter, wood, -0.22, -0.84, 0.44, 1.68)
    for y in (-0.5, 0.5):
        _stroke(painter, wood.darker(190), 0.1, -0.17, y, 0.17, y)
    for x in () if is_locked else (-0.33, 0.33):
        _disc(painter, _BRASS, x, 0.2, 0.11)
    painter.restore()
    for y in (-1.0, 0.78):
        _box(painter, wood.darker(165), -0.36, y, 0.72, 0.22, corner=0.03)
    if is_locked:
        _padlock(painter, 0, 0)


def _lever(painter: QPainter, knob: QColor, side: int) -> None:
    _box(painter, _IRON, -0.42, -0.7, 0.84, 1.4, corner=0.2)
    _stroke(painter, DARK.ink, 0.2, 0, -0.42, 0, 0.42)
    _stroke(painter, DARK.ink, 0.26, 0, 0, 0.3, 0.75 * side)
    _stroke(painter, _LINEN, 0.14, 0, 0, 0.3, 0.75 * side)
    _disc(painter, knob, 0.3, 0.75 * side, 0.27)


def _lamp(painter: QPainter, glass: QColor, is_lit: bool) -> None:
    _box(painter, QColor(_IRON).darker(130), -0.72, -0.72, 1.44, 1.44, corner=0.4)
    _box(painter, glass, -0.48, -0.48, 0.96, 0.96, corner=0.3)
    if is_lit:
        draw_glow(painter, QPointF(), 1.9, glass.name(), 170)
        painter.setPen(Qt.PenStyle.NoPen)
    _disc(painter, "white" if is_lit else DARK.ink, 0, 0, 0.22 if is_lit else 0.08)


def _flames(painter: QPainter, flame: QColor, *tongues: tuple[float, float, float]) -> None:
    draw_glow(painter, QPointF(), 1.9, flame.name(), 150)
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, share in ((_EMBER, 1.0), (flame, 0.68), ("white", 0.3)):
        for x, y, radius in tongues:
            _disc(painter, colour, x, y, radius * share)


def _torch(painter: QPainter, flame: QColor, is_lit: bool) -> None:
    """Its bracket reaches back to the wall behind it."""
    _box(painter, _IRON, -1.98, -0.55, 0.3, 1.1)
    _box(painter, _WOOD, -1.75, -0.18, 1.6, 0.36)
    _disc(painter, QColor(_IRON).darker(130), 0, 0, 0.62)
    _disc(painter, DARK.ink, 0, 0, 0.38)
    if is_lit:
        _flames(painter, flame, (0, 0, 0.56), (0.4, 0.1, 0.32))


def _hearth(painter: QPainter, flame: QColor, is_lit: bool) -> None:
    _box(painter, DARK.boulder, -0.85, -1.1, 1.5, 2.2, corner=0.12)
    _box(painter, "#241d1b", -0.55, -0.8, 1.2, 1.6)
    for side in (-1, 1):
        _stroke(painter, QColor(_WOOD).darker(150), 0.22, -0.22, 0.5 * side, 0.32, -0.5 * side)
    if is_lit:
        _flames(painter, flame, (0.02, 0, 0.38), (0.1, -0.36, 0.25), (0.14, 0.34, 0.22))


def _bell(painter: QPainter, metal: QColor, is_broken: bool = False) -> None:
    for radius, shade in ((0.85, 90), (0.66, 110), (0.42, 130)):
        _disc(painter, metal.lighter(shade), 0, 0, radius)
    _box(painter, QColor(_WOOD).darker(130), -0.14, -1.1, 0.28, 2.2)
    _disc(painter, _IRON, 0, 0, 0.2)
    for side in (-1, 1) if is_broken else ():
        _stroke(painter, DARK.alarmed, 0.2, -0.6, 0.6 * side, 0.6, -0.6 * side)


def _bench(painter: QPainter, wood: QColor) -> None:
    painter.setPen(QPen(QColor(DARK.ink), _LINE / 2))
    for x in (-0.3, -0.08, 0.14):
        _box(painter, wood, x, -1, 0.22, 2, corner=0.04)
    _box(painter, wood.darker(145), -0.46, -1.04, 0.16, 2.08, corner=0.04)
    for y in (-1.06, 0.94):
        _box(painter, wood.darker(145), -0.46, y, 0.76, 0.12, corner=0.04)


def _bed(painter: QPainter, blanket: QColor) -> None:
    painter.setPen(QPen(QColor(DARK.ink), _LINE / 2))
    _box(painter, QColor(_WOOD).darker(130), -1.05, -0.58, 2.1, 1.16)
    _box(painter, _LINEN, -0.93, -0.5, 1.9, 1)
    _box(painter, "white", -0.87, -0.34, 0.36, 0.68, corner=0.12)
    _box(painter, blanket, -0.38, -0.53, 1.36, 1.06)
    _box(painter, blanket.lighter(135), -0.38, -0.53, 0.22, 1.06)


def _chest(painter: QPainter, wood: QColor, is_open: bool = False, is_locked: bool = False) -> None:
    _box(painter, wood, -0.65, -1, 1.3, 2, corner=0.14)
    if is_open:
        _box(painter, wood.darker(420), -0.45, -0.8, 0.9, 1.6)
        _box(painter, wood.lighter(115), -1.1, -1, 0.45, 2, corner=0.14)
        return
    for y in (-0.72, 0.48):
        _box(painter, _BRASS, -0.65, y, 1.3, 0.24, corner=0.02)
    _box(painter, _BRASS, 0.42, -0.16, 0.34, 0.32)
    if is_locked:
        _padlock(painter, 0.3, 0)


def _wardrobe(painter: QPainter, wood: QColor) -> None:
    _box(painter, wood.darker(140), -0.85, -1, 1.7, 2)
    for top in (-0.86, 0.0):
        _box(painter, wood, -0.7, top, 1.4, 0.86, corner=0.03)
        for x in (-0.4, -0.15, 0.1, 0.35):
            _stroke(painter, wood.darker(200), 0.08, x, top + 0.2, x, top + 0.66)
    for y in (-0.17, 0.17):
        _disc(painter, _BRASS, 0.85, y, 0.11)


def _table(painter: QPainter, wood: QColor) -> None:
    painter.setPen(QPen(QColor(DARK.ink), _LINE / 2))
    _box(painter, wood.darker(150), -0.96, -0.98, 1.92, 1.96)
    for x in (-0.84, -0.28, 0.28):
        _box(painter, wood, x, -0.92, 0.56, 1.84, corner=0.02)


def _portcullis(painter: QPainter, iron: QColor, is_raised: bool = False) -> None:
    painter.fillRect(QRectF(-0.24, -1, 0.48, 2), tinted(DARK.ink, 70))
    for x in () if is_raised else (-0.2, 0.08):
        _box(painter, iron.darker(135), x, -1, 0.12, 2, corner=0)
    for y in (-0.75, -0.25, 0.25, 0.75):
        _disc(painter, DARK.ink if is_raised else iron.lighter(125), 0, y, 0.07 if is_raised else 0.16)


def _anvil(painter: QPainter, iron: QColor) -> None:
    _disc(painter, QColor(_WOOD).darker(140), 0, 0, 0.85)
    _disc(painter, _WOOD, 0, 0, 0.7)
    painter.setBrush(iron.darker(125))
    painter.drawPolygon([QPointF(-0.3, -0.4), QPointF(0, -1.25), QPointF(0.3, -0.4)])
    _box(painter, iron, -0.38, -0.45, 0.76, 1.35)
    _stroke(painter, _EMBER, 0.17, -0.08, -0.15, 0.1, 0.5)


def _stall(painter: QPainter, cloth: QColor) -> None:
    """Goods lie at the front, and a striped awning is rolled back behind them."""
    painter.setPen(QPen(QColor(DARK.ink), _LINE / 2))
    _box(painter, _WOOD, -0.9, -0.98, 1.85, 1.96, corner=0.03)
    for index in range(8):
        _box(painter, _LINEN if index % 2 else cloth, -1.05, index / 4 - 1, 0.85, 0.25, corner=0.05)
    for index, goods in enumerate(("#d9483f", _BRASS, "#5b9be8", "#79b84a")):
        _box(painter, QColor(_WOOD).darker(170), 0, 0.46 * index - 0.88, 0.76, 0.38, corner=0.03)
        _box(painter, goods, 0.1, 0.46 * index - 0.83, 0.56, 0.28, corner=0.14)


def _well(painter: QPainter, stone: QColor) -> None:
    painter.setPen(QPen(QColor(DARK.ink), _LINE / 2))
    for index in range(12):
        painter.setBrush(stone.lighter(92 + 12 * (index % 3)))
        painter.drawPie(QRectF(-1, -1, 2, 2), 480 * index, 480)
    _disc(painter, "#1d3a55", 0, 0, 0.68)
    _stroke(painter, "#5f9ccb", 0.06, 0.2, 0.36, 0.4, 0.16)
    _box(painter, _WOOD, -0.1, -1.08, 0.2, 2.16, corner=0.03)
    _box(painter, _LINEN, -0.14, -0.22, 0.28, 0.44)


def _cauldron(painter: QPainter, brew: QColor) -> None:
    draw_glow(painter, QPointF(), 1.8, _EMBER, 130)
    painter.setPen(QPen(QColor(DARK.ink), _LINE))
    _disc(painter, QColor(_IRON).darker(190), 0, 0, 0.95)
    _disc(painter, brew, 0, 0, 0.72)
    for x, y, radius in ((-0.25, -0.2, 0.17), (0.3, 0.1, 0.12), (-0.05, 0.38, 0.1)):
        _disc(painter, brew.lighter(140), x, y, radius)


def _flowers(painter: QPainter, petals: QColor) -> None:
    _box(painter, "#4d3624", -0.6, -1, 1.2, 2, corner=0.2)
    painter.setPen(Qt.PenStyle.NoPen)
    for index in range(7):
        x, y = 0.24 if index % 2 else -0.24, 0.24 * index - 0.72
        for colour, radius in (
            ("#3f7d3a", 0.27),
            (petals.lighter(100 + 15 * (index % 3)), 0.16),
            (_FLAME, 0.05),
        ):
            _disc(painter, colour, x, y, radius)


def _rug(painter: QPainter, wool: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, inset in ((wool.darker(140), 0.0), (_BRASS, 0.1), (wool, 0.15)):
        _box(painter, colour, inset - 0.7, inset - 1, 1.4 - 2 * inset, 2 - 2 * inset, corner=0.02)
    for colour, half in ((_BRASS, 0.4), (wool.darker(140), 0.28)):
        painter.setBrush(QColor(colour))
        painter.drawPolygon(
            [QPointF(-half, 0), QPointF(0, -1.5 * half), QPointF(half, 0), QPointF(0, 1.5 * half)]
        )


def _altar(painter: QPainter, cloth: QColor) -> None:
    _box(painter, "#b9b6ad", -0.6, -1, 1.2, 2)
    _box(painter, cloth, -0.66, -0.36, 1.36, 0.72, corner=0.02)
    _disc(painter, _BRASS, 0, 0, 0.22)
    for y in (-0.68, 0.68):
        _flames(painter, QColor(_FLAME), (0, y, 0.15))


# By name: the function, and the colour that it has unless its look gives one.
DRAWINGS: dict[str, tuple[Callable[[QPainter, QColor], None], str]] = {
    "door": (_door, _WOOD),
    "open_door": (partial(_door, is_open=True), _WOOD),
    "locked_door": (partial(_door, is_locked=True), _WOOD),
    "table": (_table, _WOOD),
    "portcullis": (_portcullis, _IRON),
    "raised_portcullis": (partial(_portcullis, is_raised=True), _IRON),
    "lever_off": (partial(_lever, side=-1), DARK.alarmed),
    "lever_on": (partial(_lever, side=1), DARK.healing),
    "lamp": (partial(_lamp, is_lit=False), "#4a5261"),
    "lit_lamp": (partial(_lamp, is_lit=True), _FLAME),
    "torch": (partial(_torch, is_lit=False), _FLAME),
    "lit_torch": (partial(_torch, is_lit=True), _FLAME),
    "hearth": (partial(_hearth, is_lit=False), _FLAME),
    "lit_hearth": (partial(_hearth, is_lit=True), _FLAME),
    "bell": (_bell, _BRASS),
    "broken_bell": (partial(_bell, is_broken=True), "#8a7c5c"),
    "bench": (_bench, _WOOD),
    "bed": (_bed, "#8c3f4d"),
    "chest": (_chest, _WOOD),
    "open_chest": (partial(_chest, is_open=True), _WOOD),
    "locked_chest": (partial(_chest, is_locked=True), _WOOD),
    "wardrobe": (_wardrobe, "#8a5c36"),
    "anvil": (_anvil, _IRON),
    "stall": (_stall, "#b8433a"),
    "well": (_well, "#9a978f"),
    "cauldron": (_cauldron, "#63b85a"),
    "flowers": (_flowers, "#e0709a"),
    "rug": (_rug, "#8c3f4d"),
    "altar": (_altar, "#4a5fb0"),
}
SPAN = 2.0  # Radii from its middle that a drawing may reach.


def draw_drawing(painter: QPainter, box: QRectF, name: str, colour: str | None, facing: int) -> None:
    draw, usual = DRAWINGS[name]
    painter.save()
    painter.translate(box.center())
    painter.rotate(facing)
    painter.scale(unit := box.width() / 2 / SPAN, unit)
    painter.setPen(QPen(QColor(DARK.ink), _LINE))
    draw(painter, QColor(colour or usual))
    painter.restore()
