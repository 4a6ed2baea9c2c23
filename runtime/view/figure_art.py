"""The parts of a person or a knight, seen from above. They are drawn in radii, facing right."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.view.colours import DARK, tinted
from runtime.view.drone_art import GEAR, ROTORS
from runtime.view.poses import Posture, at_angle

SPAN = 2.4  # Radii from a figure's middle to the edge of its pictures.
SKIN, STEEL = "#e9bd96", "#d5dae3"
_PLATE, _BRASS = "#9aa5b6", "#e2b84f"
_ROUND = Qt.PenCapStyle.RoundCap


class Outfit(NamedTuple):
    """The colour, hat, armour and gun with which a figure is drawn from above."""

    colour: str
    hat: str
    is_knight: bool = False
    is_armoured: bool = False
    barrel: float = 0.0  # The length of its gun.
    gun: str = STEEL
    gear: str = ""  # What a drone carries in place of its gun: one of `drone_art.GEAR`.


def draw_legs(painter: QPainter, box: QRectF, outfit: Outfit, stride: float, is_kicking: bool) -> None:
    _begin(painter, box)
    painter.setBrush(_boots(outfit))
    for side in (-1,) if is_kicking else (-1, 1):
        painter.drawEllipse(QPointF(0.15 + 0.72 * stride * side, 0.42 * side), 0.48, 0.27)


def draw_trunk(painter: QPainter, box: QRectF, outfit: Outfit, gait: str) -> None:
    """With its head, and its gun if it has one."""
    _begin(painter, box)
    coat = QColor(outfit.colour)
    if outfit.barrel:
        painter.setBrush(QColor(outfit.gun))
        painter.drawRect(QRectF(0.45, 0.2, outfit.barrel, 0.27))
        painter.setBrush(QColor(SKIN))
        for hand in (QPointF(0.72, 0.52), QPointF(0.45 + outfit.barrel * 0.5, 0.1)):
            painter.drawEllipse(hand, 0.22, 0.22)
    if outfit.is_knight:
        painter.setBrush(coat.darker(150))
        cape = (
            (-0.2, -0.95),
            (-1.2, -0.85),
            (-1.1, -0.3),
            (-1.35, 0),
            (-1.1, 0.3),
            (-1.2, 0.85),
            (-0.2, 0.95),
        )
        painter.drawPolygon([QPointF(*corner) for corner in cape])
    painter.setBrush(coat)
    if gait == "crouch":
        painter.drawEllipse(QPointF(-0.25, 0), 0.92, 0.92)
    else:
        painter.drawRoundedRect(QRectF(-0.7, -1.05, 1.3, 2.1), 0.6, 0.7)
    if outfit.is_armoured or outfit.is_knight:
        painter.setBrush(QColor(_PLATE) if outfit.is_knight else coat.darker(115))
        for side in (-1, 1):
            painter.drawEllipse(QPointF(-0.03, 0.86 * side), 0.5, 0.36)
    _draw_head(painter, QPointF(0.06 if gait == "walk" else 0.26, 0), outfit)


def draw_limbs(painter: QPainter, outfit: Outfit, posture: Posture, has_shield: bool, reaches: bool) -> None:
    """What lies under the trunk. `reaches` is whether its hands are far enough out to need arms."""
    sleeve = QColor(_PLATE) if outfit.is_knight else QColor(outfit.colour).darker(120)
    if posture.kick:
        draw_limb(painter, QPointF(0, 0.35), QPointF(*posture.kick), QColor(outfit.colour).darker(160), 0.46)
        painter.setBrush(_boots(outfit))
        painter.drawEllipse(QPointF(*posture.kick), 0.3, 0.38)
    if posture.blade:
        _draw_blade(painter, QPointF(*posture.right), QPointF(*at_angle(*posture.blade)))
    for side, hand in ((-1, posture.left), (1, posture.right)):
        if reaches:
            shoulder = QPointF(*at_angle(posture.twist + 90 * side, 0.75)) + QPointF(posture.lean, 0)
            draw_limb(painter, shoulder, QPointF(*hand), sleeve, 0.36)
        painter.setPen(QPen(QColor(DARK.ink), 0.09))
        painter.setBrush(QColor(_PLATE if outfit.is_knight else SKIN))
        painter.drawEllipse(QPointF(*hand), 0.23, 0.23)
    if has_shield:
        painter.save()
        painter.translate(*posture.left)
        painter.rotate(45 * posture.left[1])
        _draw_shield(painter, outfit)
        painter.restore()


def lifeless(colour: str) -> QColor:
    coat = QColor(colour)
    return QColor.fromHsv(coat.hue(), coat.saturation() // 2, coat.value() * 3 // 5)


def draw_lying(painter: QPainter, box: QRectF, outfit: Outfit, is_dead: bool) -> None:
    """On its back, with its feet the way that it faced."""
    _begin(painter, box)
    coat = QColor(outfit.colour)
    if is_dead:
        coat = lifeless(outfit.colour)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted(DARK.blood, 170))
        painter.drawEllipse(QPointF(-0.45, 0.2), 1.35, 1.05)
    limb = QColor(_PLATE).darker(140 if is_dead else 100) if outfit.is_knight else coat.darker(135)
    for x, y, end_x, end_y in (
        (0.5, -0.25, 1.6, -0.6),
        (0.5, 0.25, 1.55, 0.4),
        (-0.35, -0.5, -1, -1.2),
        (-0.3, 0.5, 0.1, 1.2),
    ):
        draw_limb(painter, QPointF(x, y), QPointF(end_x, end_y), limb, 0.4)
    painter.setBrush(coat)
    painter.drawRoundedRect(QRectF(-0.7, -0.6, 1.4, 1.2), 0.35, 0.35)
    painter.setBrush(QColor(STEEL if outfit.is_knight else SKIN).darker(150 if is_dead else 100))
    painter.drawEllipse(QPointF(-1, 0.05), 0.42, 0.42)
    if outfit.is_knight:
        painter.drawLine(QPointF(-1.05, -0.2), QPointF(-1.05, 0.3))


# For each way of resting: the ends of its limbs, the box of its trunk, and where its head is.
_RESTING = {
    "sleep": (
        (
            (0.1, -0.26, 1.75, -0.22),
            (0.1, 0.26, 1.75, 0.22),
            (-0.8, -0.62, 0.1, -0.7),
            (-0.8, 0.62, 0.1, 0.7),
        ),
        (-1.15, -0.6, 1.55, 1.2),
        (-1.52, 0),
    ),
    "unconscious": (
        ((0.85, 0.95, 1.6, 0.6), (0.35, 0.1, 0.85, 0.95), (0.4, -0.15, 1.7, 0), (-0.45, 0.2, -0.85, 1.15)),
        (-0.75, -0.5, 1.45, 0.95),
        (-1.08, 0.2),
    ),
    "carried": (
        (
            (-0.9, -0.5, -0.75, -1.7),
            (-0.55, -0.5, -0.15, -1.6),
            (-0.5, 0.5, 0.15, 1.5),
            (-1, 0.5, -1.1, 1.65),
        ),
        (-1.25, -0.75, 0.95, 1.5),
        (-0.62, 1.12),
    ),
}


def draw_resting(painter: QPainter, box: QRectF, outfit: Outfit, pose: str) -> None:
    """Straight out in a bed, curled on its side, or slung across the shoulders of one who faces right."""
    _begin(painter, box)
    (limbs, trunk, head), coat = _RESTING[pose], QColor(outfit.colour)
    for x, y, end_x, end_y in limbs:
        sleeve = QColor(_PLATE) if outfit.is_knight else coat.darker(135)
        draw_limb(painter, QPointF(x, y), QPointF(end_x, end_y), sleeve, 0.38)
    painter.setBrush(coat)
    painter.drawRoundedRect(QRectF(*trunk), 0.38, 0.38)
    painter.translate(*head)
    painter.rotate(0 if pose == "sleep" else 70)
    painter.setBrush(QColor(STEEL if outfit.is_knight else SKIN))
    painter.drawEllipse(QPointF(), 0.44, 0.44)
    if not outfit.is_knight:
        painter.setBrush(QColor(outfit.hat))
        painter.drawChord(QRectF(-0.46, -0.46, 0.92, 0.92), 105 * 16, 150 * 16)
    painter.setPen(QPen(QColor(DARK.ink), 0.06, c=_ROUND))
    for side in (-1, 1):  # Its eyes are shut.
        painter.drawLine(QPointF(0.08, 0.1 * side), QPointF(0.08, 0.27 * side))


def draw_seated_legs(painter: QPainter, box: QRectF, outfit: Outfit) -> None:
    _begin(painter, box)
    for side in (-1, 1):
        painter.setBrush(_boots(outfit))
        painter.drawEllipse(QPointF(1.5, 0.45 * side), 0.4, 0.25)
        thigh = QColor(_PLATE) if outfit.is_knight else QColor(outfit.colour).darker(150)
        draw_limb(painter, QPointF(0, 0.35 * side), QPointF(1.1, 0.43 * side), thigh, 0.5)
        painter.setBrush(QColor(_PLATE if outfit.is_knight else SKIN))
        painter.drawEllipse(QPointF(0.8, 0.55 * side), 0.22, 0.22)


def draw_drone(painter: QPainter, box: QRectF, colour: str, spin: int | None, gear: str = "") -> None:
    """With no `spin` it is a wreck."""
    _begin(painter, box)
    is_wreck = spin is None
    hull, trim = QColor("#3a3f49" if is_wreck else "#c3cad6"), QColor(colour).darker(260 if is_wreck else 100)
    if is_wreck:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted("black", 90))
        painter.drawEllipse(QPointF(), 1.7, 1.4)
    for index, angle in enumerate((50, 135, 310) if is_wreck else ROTORS.get(gear, (50, 135, 225, 310))):
        hub = QPointF(*at_angle(angle + 14 * index * is_wreck, 1.15))
        draw_limb(painter, QPointF(), hub, hull.darker(170), 0.2)
        painter.setBrush(tinted("#dfe6f2", 20 if is_wreck else 70))
        for pen in (QPen(QColor(DARK.ink), 0.24), QPen(trim, 0.12)):
            painter.setPen(pen)
            painter.drawEllipse(hub, 0.52, 0.52)
        vane = QPointF(*at_angle(angle + 60 * (spin or 0), 0.42))
        painter.setPen(QPen(hull.lighter(120), 0.12, c=_ROUND))
        painter.drawLine(hub - vane, hub + vane)
    painter.setPen(QPen(QColor(DARK.ink), 0.1))
    if gear:
        GEAR[gear](painter, hull, trim)
        return
    painter.setBrush(hull.darker(200))
    painter.drawRect(QRectF(0.5, -0.13, 0.85, 0.26))
    painter.setBrush(hull)
    shell = ((0.85, -0.3), (0.85, 0.3), (0.2, 0.66), (-0.6, 0.5), (-0.85, 0), (-0.6, -0.5), (0.2, -0.66))
    painter.drawPolygon([QPointF(*corner) for corner in shell])
    painter.setBrush(trim)
    painter.drawEllipse(QPointF(0.25, 0), 0.33, 0.33)


def _begin(painter: QPainter, box: QRectF) -> None:
    painter.translate(box.center())
    painter.scale(box.width() / SPAN / 2, box.width() / SPAN / 2)
    painter.setPen(QPen(QColor(DARK.ink), 0.11))


def _boots(outfit: Outfit) -> QColor:
    return QColor(_PLATE).darker(150) if outfit.is_knight else QColor(outfit.colour).darker(220)


def _draw_head(painter: QPainter, at: QPointF, outfit: Outfit) -> None:
    if not outfit.is_knight:
        painter.setBrush(QColor(SKIN))
        painter.drawEllipse(at + QPointF(0.17, 0), 0.44, 0.42)
        painter.setBrush(QColor(outfit.hat))
        painter.drawEllipse(at - QPointF(0.07, 0), 0.44, 0.47)
        return
    painter.setBrush(QColor(STEEL))
    painter.drawEllipse(at + QPointF(0.08, 0), 0.56, 0.5)
    painter.drawArc(QRectF(at.x() - 0.3, -0.36, 0.72, 0.72), -55 * 16, 110 * 16)
    painter.setPen(QPen(QColor(DARK.ink), 0.05))
    painter.setBrush(QColor(_BRASS))
    painter.drawEllipse(at - QPointF(0.36, 0), 0.52, 0.15)


def draw_limb(painter: QPainter, start: QPointF, end: QPointF, colour: QColor, width: float) -> None:
    """It leaves the painter with a pen for outlines."""
    for pen in (QPen(QColor(DARK.ink), width + 0.16, c=_ROUND), QPen(colour, width, c=_ROUND)):
        painter.setPen(pen)
        painter.drawLine(start, end)
    painter.setPen(QPen(QColor(DARK.ink), 0.09))


def _draw_blade(painter: QPainter, hand: QPointF, tip: QPointF) -> None:
    along = (tip - hand) / max(1e-6, QPointF.dotProduct(tip - hand, tip - hand) ** 0.5)
    across, hilt = QPointF(-along.y(), along.x()), hand + along * 0.28
    point = tip - along * 0.35
    painter.setPen(QPen(QColor(DARK.ink), 0.06))
    painter.setBrush(QColor("#f1f4f9"))
    painter.drawPolygon(
        [hilt + across * 0.14, point + across * 0.12, tip, point - across * 0.12, hilt - across * 0.14]
    )
    painter.setPen(QPen(QColor(_BRASS), 0.14, c=_ROUND))
    painter.drawLine(hilt + across * 0.33, hilt - across * 0.33)


def _draw_shield(painter: QPainter, outfit: Outfit) -> None:
    painter.setBrush(QColor(outfit.colour).darker(115))
    for pen in (QPen(QColor(DARK.ink), 0.24), QPen(QColor(STEEL), 0.1)):
        painter.setPen(pen)
        painter.drawChord(QRectF(-0.6, -0.85, 1.1, 1.7), -88 * 16, 176 * 16)
    painter.setPen(QPen(QColor(DARK.ink), 0.05))
    painter.setBrush(QColor(_BRASS))
    painter.drawEllipse(QPointF(0.3, 0), 0.15, 0.19)
