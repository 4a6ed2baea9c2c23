"""The poses that built-in figures can hold. Lengths are in radii, and a figure faces +x."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.looks.poses import plain_name
from runtime.snapshots.entities import AgentView
from runtime.view.appearance import Appearance
from runtime.view.colours import DARK
from runtime.view.figure_art import SKIN, Outfit, draw_limb
from runtime.view.poses import Posture, at_angle
from runtime.view.sprites import STILL, STRIKE, WIND_UP

_MARKS = "#a8966c"  # It shows on dark and on light ground.
Extra = Callable[[QPainter, Outfit, Posture], None]


class Upright(NamedTuple):
    """What a pose does to a figure that is seen from the side."""

    tilt: int = 0  # Degrees forwards.
    squash: float = 1.0
    stance: int = STILL
    turns: bool = False  # It looks behind it.


class Gesture(NamedTuple):
    """One moment of a pose."""

    posture: Posture
    upright: Upright
    is_low: bool = False
    size: float = 1.0
    under: Extra | None = None  # What is drawn before the trunk,
    over: Extra | None = None  # and after it.


def gesture_of(agent: AgentView, appearance: Appearance) -> Gesture | None:
    """A blow, a stagger or a jump shows in its place."""
    pose, since = appearance.held_poses.get(agent.id, ("", 0))
    if not pose or (make := BY_NAME.get(plain_name(pose))) is None or agent.pose != agent.legs:
        return None
    return make((agent.world.frame - since) / FRAMES_A_SECOND)


def _swing(seconds: float, period: float) -> float:
    return math.sin(2 * math.pi * seconds / period)


def _point(seconds: float) -> Gesture:
    reach = min(2.6, 0.8 + 12 * seconds) + 0.12 * _swing(seconds, 0.7)
    posture = Posture(twist=-28, left=(-0.5, -1.1), right=(reach, 0.3))
    return Gesture(posture, Upright(4, stance=STRIKE), over=_finger)


def _wave(seconds: float) -> Gesture:
    swing = _swing(seconds, 0.5)
    x, y = at_angle(75 + 32 * swing, 1.5)
    upright = Upright(-4 if swing > 0 else 4, stance=WIND_UP)
    return Gesture(Posture(twist=6 * swing, right=(x, 0.75 + y)), upright, over=_palm)


def _kneel(seconds: float) -> Gesture:
    posture = Posture(lean=0.25, left=(1.35, -0.2), right=(1.35, 0.2))
    return Gesture(posture, Upright(6, 0.72), True, 0.92, _shins)


def _cower(seconds: float) -> Gesture:
    shiver = _swing(seconds, 0.13)
    posture = Posture(twist=7 * shiver, lean=-0.15, left=(0.3, -0.3), right=(0.3, 0.3))
    return Gesture(posture, Upright(-12 if shiver > 0 else -8, 0.62), True, 0.8, over=_arms_over_head)


def _sweep(seconds: float) -> Gesture:
    swing = _swing(seconds, 1.1)
    hands = at_angle(30 * swing, 0.9), at_angle(30 * swing, 1.5)
    upright = Upright(8 + 4 * round(swing), stance=STRIKE if swing > 0 else STILL)
    return Gesture(Posture(twist=20 * swing, lean=0.1, left=hands[0], right=hands[1]), upright, under=_broom)


def _look_about(seconds: float) -> Gesture:
    turn = max(-1.0, min(1.0, 1.6 * _swing(seconds, 3.0)))  # It dwells at each side.
    hands = at_angle(60 * turn - 95, 1.2), at_angle(60 * turn + 40, 0.9)
    posture = Posture(twist=60 * turn, left=hands[0], right=hands[1])
    return Gesture(posture, Upright(-3, turns=turn < 0), over=_glance)


def _sniff(seconds: float) -> Gesture:
    bob = _swing(seconds, 0.3)
    posture = Posture(
        twist=18 * _swing(seconds, 1.7), lean=0.6 + 0.1 * bob, left=(-0.5, -0.9), right=(-0.5, 0.9)
    )
    return Gesture(posture, Upright(22 if bob > 0 else 17, 0.92), True, over=_scent)


def _finger(painter: QPainter, outfit: Outfit, posture: Posture) -> None:
    hand = QPointF(*posture.right)
    draw_limb(painter, hand, hand + QPointF(0.5, 0), QColor(SKIN), 0.14)


def _palm(painter: QPainter, outfit: Outfit, posture: Posture) -> None:
    painter.setPen(QPen(QColor(DARK.ink), 0.09))
    painter.setBrush(QColor(SKIN))
    painter.drawEllipse(QPointF(*posture.right), 0.36, 0.36)
    painter.setPen(_light_pen())
    painter.drawArc(QRectF(-2.15, -1.4, 4.3, 4.3), -100 * 16, 50 * 16)


def _shins(painter: QPainter, outfit: Outfit, posture: Posture) -> None:
    for side in (-0.42, 0.42):
        draw_limb(painter, QPointF(0, side), QPointF(-1.6, side), QColor(outfit.colour).darker(160), 0.46)
        draw_limb(painter, QPointF(-1.65, side), QPointF(-1.9, side), QColor(outfit.colour).darker(240), 0.4)


def _arms_over_head(painter: QPainter, outfit: Outfit, posture: Posture) -> None:
    for side in (-1, 1):
        elbow, hand = QPointF(0.6, 1.15 * side), QPointF(0.15, 0.2 * side)
        draw_limb(painter, elbow, hand, QColor(outfit.colour).lighter(125), 0.4)
        painter.setBrush(QColor(SKIN))
        painter.drawEllipse(hand, 0.26, 0.26)
    painter.setPen(_light_pen())
    for start in (115, 205):
        painter.drawArc(QRectF(-1.9, -1.6, 3.2, 3.2), round(start + posture.twist) * 16, 40 * 16)


def _broom(painter: QPainter, outfit: Outfit, posture: Posture) -> None:
    painter.save()
    painter.rotate(1.5 * posture.twist)
    draw_limb(painter, QPointF(0.5, 0), QPointF(2.3, 0), QColor(DARK.barrel), 0.16)
    painter.setBrush(QColor(DARK.fire))
    painter.drawPolygon([QPointF(*at) for at in ((2.1, -0.2), (3.0, -0.6), (3.0, 0.6), (2.1, 0.2))])
    painter.restore()


def _glance(painter: QPainter, outfit: Outfit, posture: Posture) -> None:
    painter.setPen(_light_pen())
    for turn in (-22, 0, 22):
        painter.drawLine(*(QPointF(*at_angle(posture.twist + turn, far)) for far in (1.5, 2.2)))


def _scent(painter: QPainter, outfit: Outfit, posture: Posture) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(_MARKS))
    for turn, far, size in ((-10, 2.0, 0.14), (12, 2.35, 0.18), (-8, 2.8, 0.23)):
        painter.drawEllipse(QPointF(*at_angle(posture.twist + turn, far - posture.lean / 2)), size, size)


def _light_pen() -> QPen:
    return QPen(QColor(_MARKS), 0.14, c=Qt.PenCapStyle.RoundCap)


BY_NAME: dict[str, Callable[[float], Gesture]] = {
    "point": _point,
    "wave": _wave,
    "kneel": _kneel,
    "cower": _cower,
    "sweep": _sweep,
    "look_about": _look_about,
    "sniff": _sniff,
}
