"""Creatures and people, upright and facing right. They are drawn in radii, with their feet at the origin."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QColor

from runtime.view import monster_art
from runtime.view.colours import DARK
from runtime.view.figure_art import SKIN, STEEL
from runtime.view.sketch import BONE, EMBER, GOLD, SHADOW, Sketch, Stance, shade

_WOOD, _LEATHER, _PLATE = "#8a5f38", "#5b4030", "#a3aebf"


def draw_remains(pen: Sketch, look: str, colour: str) -> None:
    if look in ("slime", "wraith"):
        for x, y, size in ((0, -0.4, 1.3), (1.3, 0, 0.4), (-1.4, -0.1, 0.3)):
            pen.spot(shade(colour, 150), x, y, size, size / 2, 150)
    elif look == "golem":
        for x, y, size in ((-0.7, -0.5, 0.6), (0.5, -0.6, 0.7), (0, -0.1, 0.45), (1.2, 0, 0.3)):
            pen.shape(
                shade(colour, 140), x - size, y + size / 2, x - size / 2, y - size, x + size, y + size / 3
            )
    elif look in ("skeleton", "archer"):
        for bone in ((-1.2, -0.2, 0, -0.7), (-0.8, -0.9, 0.2, 0), (0.5, 0.1, 1.3, -0.1)):
            pen.limb(shade(BONE, 150), 0.16, *bone)
        pen.oval(shade(BONE, 140), 0.7, -0.8, 0.5, 0.44)
        pen.eyes(SHADOW, 0.6, -0.8, 0.32, 0.1)
    else:
        pen.spot(DARK.blood, 0, -0.3, 1.6, 0.7, 150)
        if look in ("beast", "spider", "wolf", "bat", "beetle", "drake"):
            pen.painter.translate(0, -1.1)
            pen.painter.scale(0.8, -0.6)
        else:
            pen.painter.translate(1.5, -0.5)
            pen.painter.rotate(-90)
            pen.painter.scale(0.65, 0.8)
        LOOKS[look].draw(pen, colour, "", Stance(0.6))


def _person(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    _legs(pen, _LEATHER, 0.42, stance)
    _cape(pen, shade(colour, 140), stance)
    pen.shape(colour, -0.62, -2.6, 0.62, -2.6, 0.7, -1.05, -0.7, -1.05)
    pen.line(_LEATHER, 0.22, -0.55, -1.5, 0.55, -1.5)
    pen.line(_LEATHER, 0.15, -0.45, -2.45, 0.45, -1.6)
    pen.spot(GOLD, 0.15, -1.5, 0.13)
    pen.shape(colour, -0.2, -4, -1.15, -3.5, -0.6, -2.9)
    pen.oval(colour, 0.05, -3.25, 0.85, 0.85)
    pen.oval(SKIN, 0.3, -3.12, 0.55, 0.55)
    pen.eyes(SHADOW, 0.25, -3.17, 0.36, 0.08)
    _arm(pen, shade(colour, 115), SKIN, 0.34, weapon, stance)


def _knight(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    _legs(pen, shade(_PLATE, 130), 0.48, stance)
    _cape(pen, shade(colour, 140), stance)
    pen.shape(_PLATE, -0.75, -2.65, 0.75, -2.65, 0.66, -1.15, -0.66, -1.15)
    pen.shape(colour, -0.32, -2.6, 0.52, -2.6, 0.5, -0.9, 0.1, -0.7, -0.3, -0.9)
    pen.line(GOLD, 0.16, -0.55, -1.45, 0.58, -1.45)
    pen.limb(colour, 0.36, 0.1, -4.1, -0.4, -4.3, -0.95, -3.8)
    pen.oval(STEEL, 0.1, -3.3, 0.76, 0.8)
    pen.line(SHADOW, 0.17, 0.05, -3.35, 0.76, -3.35)
    pen.line(SHADOW, 0.15, 0.45, -3.35, 0.45, -2.85)
    _arm(pen, _PLATE, STEEL, 0.38, weapon, stance)
    pen.oval(STEEL, -0.4, -2.45, 0.46, 0.36)


def _mage(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    sway = 0.22 * stance.stride
    pen.shape(colour, -0.5, -2.7, 0.55, -2.7, 0.95 + sway, -0.05, 0.1, 0.12, -1.05 + sway, -0.05)
    pen.line(GOLD, 0.11, 0.25, -2.4, 0.4 + sway, -0.1)
    pen.line(shade(colour, 190), 0.2, -0.55, -1.6, 0.6, -1.6)
    pen.oval(SHADOW, 0.15, -3.0, 0.64, 0.6)
    pen.eyes(EMBER, 0.15, -2.95, 0.38, 0.1)
    pen.oval(shade(colour, 125), 0.1, -3.45, 1.12, 0.28)
    pen.shape(colour, -0.52, -3.52, -0.35, -4.3, -0.85 - sway, -4.75, 0.15, -4.5, 0.68, -3.52)
    pen.line(GOLD, 0.13, -0.42, -3.62, 0.56, -3.62)
    _arm(pen, shade(colour, 120), SKIN, 0.42, weapon, stance, colour)


def _skeleton(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    _legs(pen, BONE, 0.2, stance)
    pen.limb(BONE, 0.16, 0.4, -2.4, 0.8, -1.9, 0.7, -1.4)
    pen.shape(colour, -0.5, -1.45, 0.5, -1.45, 0.62, -0.8, 0.2, -1, -0.1, -0.65, -0.6, -0.9)
    pen.limb(BONE, 0.18, 0, -2.8, 0, -1.45)
    for rib, half in ((-1.8, 0.36), (-2.12, 0.5), (-2.44, 0.58)):
        pen.limb(BONE, 0.14, -half, rib + 0.08, 0, rib, half, rib + 0.08)
    pen.shape(BONE, -0.1, -3, 0.65, -3, 0.58, -2.6, 0, -2.6)
    pen.oval(BONE, 0.15, -3.42, 0.74, 0.66)
    pen.eyes(SHADOW, 0.1, -3.36, 0.48, 0.19)
    pen.eyes(QColor(colour).lighter(170).name(), 0.12, -3.34, 0.48, 0.08)
    _arm(pen, BONE, BONE, 0.17, weapon, stance, colour)


def _archer(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    """A skeleton in a cape and a hood."""
    _cape(pen, shade(colour, 140), stance)
    pen.limb(_LEATHER, 0.36, -0.45, -2, -0.95, -3.1)
    _skeleton(pen, colour, weapon, stance)
    pen.shape(colour, -0.6, -2.75, -0.75, -3.6, -1.1, -4.1, 0.1, -4.25, 0.9, -3.8, -0.15, -3.7, -0.2, -2.8)


def _brute(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    _legs(pen, shade(colour, 135), 0.6, stance)
    pen.limb(shade(colour, 130), 0.5, 0.8, -2.5, 1.3, -1.8, 1.25, -1.2)
    pen.oval(colour, 0, -2, 1.25, 1.15)
    pen.spot("white", 0.3, -1.7, 0.65, 0.55, 40)
    pen.shape(_LEATHER, -1, -1.3, 1, -1.3, 0.75, -0.7, 0.2, -0.85, -0.1, -0.5, -0.85, -0.75)
    for x in (-0.05, 0.9):
        pen.shape(BONE, x - 0.15, -3.35, x + (x - 0.42) * 0.6, -3.95, x + 0.15, -3.35)
    pen.oval(colour, 0.42, -3.05, 0.66, 0.58)
    pen.eyes(EMBER, 0.35, -3.15, 0.42, 0.09)
    pen.line(SHADOW, 0.1, 0.2, -3.34, 0.56, -3.22, 0.9, -3.34)
    pen.line(SHADOW, 0.1, 0.25, -2.76, 0.88, -2.76)
    for x in (0.3, 0.82):
        pen.line(BONE, 0.11, x, -2.74, x, -2.92)
    pen.painter.translate(-0.35, 0)
    _arm(pen, colour, colour, 0.55, weapon, stance, colour)


def _goblin(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    pen.painter.scale(1, 0.85)
    _legs(pen, shade(colour, 130), 0.3, stance)
    pen.shape(_WOOD, -0.55, -2.5, 0.55, -2.5, 0.7, -0.95, 0.2, -1.15, -0.1, -0.85, -0.7, -1.05)
    pen.shape(colour, -0.4, -3.5, -1.65, -3.85, -0.5, -2.8)
    pen.shape(colour, 0.7, -3.5, 1.7, -3.9, 0.85, -2.85)
    pen.oval(colour, 0.2, -3.15, 0.85, 0.82)
    pen.eyes(EMBER, 0.1, -3.3, 0.52, 0.17)
    pen.eyes(SHADOW, 0.15, -3.3, 0.52, 0.08)
    pen.line(SHADOW, 0.11, 0, -2.8, 0.35, -2.68, 0.72, -2.82)
    _arm(pen, colour, colour, 0.24, weapon, stance, colour)


def _imp(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    pen.painter.translate(0.4 * stance.blow, -0.3 - 2 * stance.bob)
    flap, wing = 0.5 * stance.stride - 0.4 * stance.blow, shade(colour, 190)
    for side in (-1, 1):
        tip, fold = (2 * side, -3.1 + flap), (1.6 * side, -1.6 + flap / 2)
        pen.shape(wing, 0, -1.9, 0.9 * side, -3 + flap / 2, *tip, *fold, side, -1.8, 0.6 * side, -1.2)
    pen.limb(colour, 0.13, -0.3, -0.9, -1, -0.4, -1.45, -0.8)
    for x in (-0.25, 0.25):
        pen.limb(shade(colour, 125), 0.22, x, -0.9, x + 0.15, -0.5, x - 0.1, -0.15)
    pen.oval(colour, 0, -1.4, 0.55, 0.7)
    for x in (-0.25, 0.55):
        pen.shape(BONE, x - 0.17, -2.85, x + (x - 0.15) * 0.6, -3.6, x + 0.17, -2.85)
    pen.oval(colour, 0.15, -2.45, 0.7, 0.62)
    pen.eyes(EMBER, 0.08, -2.52, 0.44, 0.12)
    pen.line(SHADOW, 0.09, 0, -2.18, 0.3, -2.08, 0.58, -2.2)
    if stance.blow < 0:
        pen.spot(EMBER, 0.9, -1.5, 0.4)


def _beast(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    pen.painter.translate(0.5 * stance.blow, 0)
    pen.limb("#d49a94", 0.15, -1.2, -0.8, -1.9, -0.7, -2.3, -1.2 + 0.3 * stance.stride, -2.2, -1.7)
    for x, side in ((-0.8, 1), (-0.5, -1), (0.4, -1), (0.7, 1)):
        pen.limb(shade(colour, 150), 0.22, x, -0.6, x + 0.4 * side * stance.stride, -0.05)
    pen.painter.rotate(-14 * (stance.blow < 0))
    pen.painter.translate(0, -stance.bob)
    pen.shape(shade(colour, 140), -1.1, -1.3, -1, -2, -0.6, -1.7, -0.3, -2.15, 0, -1.7, 0.35, -2, 0.6, -1.3)
    pen.oval(colour, -0.2, -1.05, 1.25, 0.75)
    pen.shape("white", 1.4, -0.85, 1.55, -0.4, 1.7, -0.85)
    pen.shape(colour, 0.6, -1.65, 1.3, -1.6, 2.1, -0.95, 1.2, -0.65, 0.6, -0.8)
    pen.oval("#d49a94", 0.75, -1.8, 0.3, 0.36)
    pen.spot("#ff4a3d", 1.35, -1.25, 0.13)
    pen.spot("#d49a94", 2.05, -0.97, 0.13)


def _slime(pen: Sketch, colour: str, weapon: str, stance: Stance) -> None:
    squash = 1 + 0.1 * stance.stride + stance.bob - 0.2 * stance.blow
    pen.painter.scale(squash, 1 / squash)
    for x, size in ((-1.05, 0.4), (1.05, 0.35)):
        pen.oval(shade(colour, 125), x, -0.2, size, 0.26)
    pen.oval(colour, 0, -0.95, 1.25, 1.05)
    for x, y, size in ((-0.6, -0.55, 0.2), (-0.15, -0.3, 0.12), (-0.8, -0.95, 0.1)):
        pen.spot("black", x, y, size, alpha=45)
    pen.spot("white", -0.45, -1.55, 0.32, 0.16, 150)
    pen.eyes("white", 0.2, -1.15, 0.55, 0.2)
    pen.eyes(SHADOW, 0.26, -1.12, 0.55, 0.1)
    pen.spot(SHADOW, 0.5, -0.62, 0.28, 0.22 if stance.blow else 0.08)


def _legs(pen: Sketch, colour: str, width: float, stance: Stance) -> None:
    """What is drawn after them bobs and leans."""
    for side in (1, -1):
        hip, lift = 0.3 * side * (0.6 + width), 2 * stance.bob * (side > 0)
        foot = hip - 0.6 * side * stance.stride
        pen.limb(colour, width, hip, -1.2, foot, -0.15 - lift, foot + 0.2, -0.15 - lift)
    pen.painter.translate(0, -stance.bob)
    pen.painter.shear(-0.1 * stance.blow, 0)


def _cape(pen: Sketch, colour: str, stance: Stance) -> None:
    blown = 0.4 * abs(stance.stride) + 2 * stance.bob
    pen.shape(colour, -0.6, -2.7, 0.3, -2.6, 0, -0.7, -0.6 - blown, -0.55, -1.15 - blown, -0.8)


def _arm(
    pen: Sketch, sleeve: str, skin: str, width: float, weapon: str, stance: Stance, gem: str = DARK.warp
) -> None:
    x, y, turn = ((0.7, -1.5, 58 if weapon == "mace" else 28), (1.3, -2, 100), (-0.5, -3.1, -45))[stance.blow]
    if weapon in ("bow", "staff"):
        x, y, turn = (1.2, -2.3, 12 * stance.blow) if stance.blow else (1.05, -1.8, 6)
    pen.limb(sleeve, width, -0.3, -2.3, (x - 0.5) / 2, (y - 2) / 2, x, y)
    pen.painter.save()
    pen.painter.translate(x, y)
    pen.painter.rotate(turn + 6 * stance.stride)
    _weapon(pen, weapon, gem, bool(stance.blow))
    pen.oval(skin, 0, 0, 0.12 + width / 3, 0.12 + width / 3)
    pen.painter.restore()


def _weapon(pen: Sketch, weapon: str, gem: str, is_in_use: bool) -> None:
    """It points up from the hand."""
    if weapon in ("sword", "dagger"):
        tip = -2.3 if weapon == "sword" else -1.3
        pen.shape("#f1f4f9", -0.17, -0.3, -0.17, tip + 0.35, 0, tip, 0.17, tip + 0.35, 0.17, -0.3)
        pen.limb(GOLD, 0.12, -0.36, -0.3, 0.36, -0.3)
    elif weapon == "axe":
        pen.limb(_WOOD, 0.15, 0, 0.35, 0, -1.8)
        pen.shape(_PLATE, 0, -1.65, 0.7, -2, 0.88, -1.45, 0.7, -0.9, 0, -1.25)
    elif weapon == "mace":
        pen.shape(_WOOD, -0.1, 0.35, -0.36, -1.7, 0, -2, 0.36, -1.7, 0.1, 0.35)
        for x, y in ((-0.2, -1.6), (0.2, -1.45), (-0.05, -1.15)):
            pen.spot(STEEL, x, y, 0.09)
    elif weapon == "staff":
        pen.limb(_WOOD, 0.14, 0, 1.6, 0, -1.6)
        light = QColor(gem).lighter(160).name()
        pen.spot(light, 0, -1.85, 0.85 if is_in_use else 0.5, alpha=90)
        pen.oval(light, 0, -1.85, 0.28, 0.32)
    elif weapon == "bow":
        pen.line(BONE, 0.05, -0.45, -1.3, -0.45 - 0.5 * is_in_use, 0, -0.45, 1.3)
        pen.limb(_WOOD, 0.14, -0.45, -1.3, -0.05, -0.7, 0.08, 0, -0.05, 0.7, -0.45, 1.3)


class Art(NamedTuple):
    """One upright look: the function that draws it, its height and its weapon."""

    draw: Callable[[Sketch, str, str, Stance], None]
    height: float
    weapon: str = ""  # What one of this look holds.


LOOKS = {
    "person": Art(_person, 4.1, "dagger"),
    "knight": Art(_knight, 4.3, "sword"),
    "mage": Art(_mage, 4.6, "staff"),
    "skeleton": Art(_skeleton, 4.1, "axe"),
    "brute": Art(_brute, 3.7, "mace"),
    "goblin": Art(_goblin, 3.4, "dagger"),
    "imp": Art(_imp, 3.8),
    "beast": Art(_beast, 2.2),
    "slime": Art(_slime, 2.1),
    "archer": Art(_archer, 4.2, "bow"),
    "spider": Art(monster_art.spider, 2.4),
    "wolf": Art(monster_art.wolf, 3.0),
    "golem": Art(monster_art.golem, 3.8),
    "wraith": Art(monster_art.wraith, 4.2),
    "bat": Art(monster_art.bat, 3.3),
    "beetle": Art(monster_art.beetle, 1.9),
    "drake": Art(monster_art.drake, 3.4),
}
