"""Monsters that are not shaped like people. They are drawn in radii, facing right."""

from PySide6.QtGui import QColor

from runtime.view.sketch import BONE, EMBER, SHADOW, Sketch, Stance, shade


def spider(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    """It rears up as it winds up."""
    pen.painter.translate(0.5 * stance.blow, 0)
    rear = 0.7 * (stance.blow < 0)
    for index, reach in enumerate((-2.2, -1.3, 1.2, 2.1)):
        step, lift = 0.3 * stance.stride * (-1) ** index, 2.2 * rear * (reach > 0)
        knee = 0.7 * reach + 0.2, -2.1 + 0.2 * abs(reach) - lift / 2
        pen.limb(shade(colour, 190), 0.15, 0.2, -1, *knee, reach + step, -0.15 - lift)
    pen.oval(colour, -0.7, -1.45 - stance.bob, 1.1, 0.95)
    pen.shape(EMBER, -1.1, -2, -0.4, -2, -1.05, -1.05, -0.35, -1.05)
    pen.painter.translate(0, -rear - stance.bob)
    for x in (0.75, 1.15):
        pen.shape(BONE, x - 0.13, -0.75, x + 0.05, -0.15, x + 0.15, -0.75)
    pen.oval(shade(colour, 135), 0.75, -1.1, 0.68, 0.56)
    pen.eyes("#ff4a3d", 0.8, -1.1, 0.36, 0.12)
    pen.eyes("#ff4a3d", 0.65, -1.4, 0.4, 0.07)
    for index, reach in enumerate((-1.7, -0.6, 0.3)):
        step = -0.3 * stance.stride * (-1) ** index
        pen.limb(shade(colour, 150), 0.15, 0.2, -0.9, 0.7 * reach, -1.15, reach + step, 0.1 + rear)


def wolf(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    """It crouches as it winds up."""
    pen.painter.translate(0.6 * stance.blow, 0)
    for x, side in ((-1, 1), (-0.7, -1), (0.5, -1), (0.8, 1)):
        foot = x + 0.55 * side * stance.stride
        pen.limb(shade(colour, 120 + 20 * side), 0.24, x, -1.2, (x + foot) / 2 - 0.12, -0.6, foot, -0.08)
    pen.painter.translate(0, -stance.bob)
    pen.painter.rotate(12 * (stance.blow < 0))
    wag = 0.25 * stance.stride
    pen.shape(shade(colour, 120), -1.1, -1.8, -1.9, -2.3 + wag, -2.5, -2 + wag, -1.9, -1.5, -1.1, -1.3)
    pen.oval(colour, -0.15, -1.55, 1.2, 0.58)
    pen.shape(_pale(colour), 0.1, -2.3, 0.9, -2.5, 1.3, -1.7, 0.9, -0.9, 0.6, -1.2, 0.3, -1, 0.2, -1.6)
    gape = 0.3 * bool(stance.blow)
    pen.shape(shade(colour, 140), 1.1, -1.9, 2, -1.8 + gape, 1.9, -1.6 + gape, 1.1, -1.6)
    pen.shape("white", 1.7, -1.95, 1.8, -1.6, 1.92, -1.95)
    pen.shape(shade(colour, 130), 0.75, -2.5, 0.8, -3.15, 1.25, -2.6)
    pen.shape(colour, 0.7, -2.55, 1.4, -2.65, 1.6, -2.3, 2.25, -2.15, 2.15, -1.9, 0.9, -1.75)
    pen.spot(EMBER, 1.35, -2.3, 0.12)
    pen.spot(SHADOW, 2.2, -2.1, 0.11)


def golem(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    """It lifts both fists as it winds up."""
    for side in (1, -1):
        x = 0.5 * side - 0.3 * side * stance.stride
        pen.shape(shade(colour, 145), x - 0.35, -1.3, x + 0.35, -1.3, x + 0.48, 0, x - 0.42, 0)
    pen.painter.translate(0, -stance.bob)
    pen.painter.shear(-0.12 * stance.blow, 0)
    fist = (-1.2, -0.7, -4)[stance.blow]
    _fist(pen, shade(colour, 135), 1.35 + 0.4 * (stance.blow > 0), fist)
    for x, top in ((-1, -3.9), (-0.55, -3.6), (0.95, -3.7)):
        pen.shape(_pale(colour), x - 0.25, -2.8, x * 1.15, top, x + 0.25, -2.8)
    pen.shape(colour, -1.25, -2.9, 0, -3.15, 1.2, -2.9, 0.95, -1.7, 0.6, -1.05, -0.65, -1.05, -1, -1.7)
    pen.line(shade(colour, 170), 0.08, -0.6, -2.8, -0.3, -2.3, -0.55, -1.8, -0.2, -1.3)
    pen.shape("white", 0.3, -2.45, 0.55, -2.05, 0.3, -1.65, 0.05, -2.05)
    pen.shape(colour, -0.15, -3.55, 0.7, -3.6, 0.8, -2.8, -0.1, -2.75)
    pen.eyes(SHADOW, 0.2, -3.2, 0.36, 0.1)
    _fist(pen, colour, -1.3 + 1.6 * (stance.blow > 0), fist)


def wraith(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    """It floats, and its lantern flares as it casts."""
    pen.painter.translate(0, -0.35 - 2 * stance.bob)
    sway = 0.25 * stance.stride
    pen.spot(_pale(colour), 0, -1.9, 1.35, 1.8, 45)
    hem = (0.7, -0.5, 0.3, -0.9, -0.1 - sway, -0.1, -0.45, -0.8, -1.2 - sway, -0.2, -0.85, -1.5)
    pen.shape(colour, -0.55, -2.8, 0.65, -2.8, *hem)
    pen.shape(colour, -0.3, -3.75, -1.2, -3.6 + sway, -0.6, -2.8)
    pen.oval(colour, 0.1, -3.1, 0.76, 0.8)
    pen.oval(SHADOW, 0.3, -3, 0.47, 0.52)
    pen.eyes("white", 0.18, -3.05, 0.33, 0.09)
    hand = -3 if stance.blow else -2
    pen.limb(shade(colour, 125), 0.3, 0, -2.3, 0.7, -2, 1.25, hand)
    pen.spot(_pale(colour), 1.35, hand + 0.45, 0.85 if stance.blow else 0.5, alpha=110)
    pen.oval("white", 1.35, hand + 0.45, 0.22, 0.3)


def bat(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    pen.painter.translate(0.6 * stance.blow, -1.9 - 3 * stance.bob + 0.6 * stance.blow)
    flap = 0.8 * stance.stride + 0.5 * stance.blow
    for side in (-1, 1):
        edge = (2.3 * side, flap - 0.2, 1.6 * side, flap / 2, 1.3 * side, 0.5 + flap / 2, 0.8 * side, 0.2)
        pen.shape(shade(colour, 140), 0, -0.3, 1.1 * side, flap / 2 - 1.1, *edge, 0.3 * side, 0.6)
        pen.shape(colour, 0.1 + 0.1 * side, -0.7, 0.1 + 0.55 * side, -1.45, 0.1 + 0.5 * side, -0.5)
    pen.oval(colour, 0.1, -0.1, 0.58, 0.72)
    pen.eyes("#ff4a3d", -0.05, -0.35, 0.42, 0.11)
    for x in (0, 0.32):
        pen.line("white", 0.09, x, 0, x, 0.25)


def beetle(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    """It swells and glows as it winds up."""
    for index, x in enumerate((-0.9, -0.1, 0.7)):
        pen.limb(SHADOW, 0.14, x, -0.6, x - 0.3, -0.4, x - 0.2 + 0.35 * stance.stride * (-1) ** index, 0)
    pen.limb(BONE, 0.13, 1.3, -0.8, 1.85, -1.05, 1.8, -1.6)
    pen.oval(shade(colour, 260), 1.1, -0.7, 0.5, 0.42)
    pen.spot(EMBER, 1.28, -0.75, 0.1)
    swell = 1.3 if stance.blow else 1
    pen.painter.scale(swell, swell)
    pen.oval(EMBER if stance.blow else shade(colour, 210), -0.2, -1.05 - stance.bob, 1.2, 0.82)
    for crack in ((-1.1, -1, -0.6, -1.2, -0.5, -1.65), (-0.6, -1.2, -0.1, -0.8, 0.3, -1.3, 0.7, -1.1)):
        pen.line(colour, 0.17, *crack)


def drake(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    """It draws its head back, and its throat glows, as it winds up."""
    pen.painter.translate(-0.5, 0)
    flap, wing = 0.3 * stance.stride + 0.4 * stance.blow, shade(colour, 175)
    pen.shape(wing, 0.1, -1.8, 0.5, -3.7 + flap, -0.6, -3.3 + flap, -0.5, -1.8)
    pen.shape(colour, -0.9, -1.7, -1.8, -1, -2.5, -1.5 - flap / 2, -2, -0.55, -0.8, -0.7)
    for x, side in ((-0.7, 1), (0.5, -1)):
        foot = x + 0.35 * side * stance.stride
        pen.limb(shade(colour, 135), 0.4, x, -1, foot - 0.1, -0.2, foot + 0.25, -0.15)
    pen.painter.translate(0, -stance.bob)
    x, y = ((1.1, -2.9), (1.5, -2.1), (0.6, -3.2))[stance.blow]
    pen.limb(colour, 0.55, 0.5, -1.5, 0.85, -2, x, y)
    pen.oval(colour, -0.1, -1.35, 1.1, 0.72)
    pen.spot(EMBER, 0.3, -1.1, 0.6, 0.34, 230 if stance.blow else 130)
    fingers = (-2.2, -2.9 + flap, -1.6, -2.6 + flap / 2, -1.6, -2, -1, -2, -0.7, -1.5)
    pen.shape(shade(colour, 140), 0, -1.7, -0.6, -3.6 + flap, *fingers)
    pen.painter.translate(x, y)
    pen.shape(BONE, -0.2, -0.2, -0.8, -0.75, 0.1, -0.35)
    if stance.blow:
        pen.spot(EMBER, 0.85, 0.25, 0.42, alpha=200)
    pen.shape(colour, -0.35, -0.3, 0.3, -0.42, 1, -0.1, 0.95, 0.15, 0.3, 0.15, 0.75, 0.45, -0.25, 0.35)
    pen.spot(EMBER, 0.25, -0.15, 0.1)


def _fist(pen: Sketch, colour: str, x: float, y: float) -> None:
    pen.limb(colour, 0.5, min(max(x, -1.05), 1.05), -2.6, x, y)
    pen.shape(colour, x - 0.45, y - 0.3, x + 0.35, y - 0.45, x + 0.5, y + 0.35, x - 0.35, y + 0.45)


def _pale(colour: str) -> str:
    return QColor(colour).lighter(145).name()
