"""The parts of an RPG's HUD. Each is drawn from its arguments alone, in a box at the origin."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QRadialGradient

from runtime.features.rpg.view.colours import MARKS
from runtime.features.rpg.view.town import COIN, COIN_ICON
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BACK, BAD, CENTRE, DIM, LEFT, LINE, RAISED, RIGHT, TEXT, WARM, write
from runtime.view.colours import DARK, tinted
from runtime.view.lettering import draw_icon, font_of
from runtime.view.particles import draw_glow

HEALTH, MANA, EXPERIENCE = "#d6332f", "#3672e8", "#b98cf5"
LOG_ROW = 17
_BRONZE = "#8c7347"


class BarSlot(NamedTuple):
    """What one slot of the action bar shows."""

    key: str
    icon: str = ""
    colour: str = DIM
    resting: float = 0.0  # The share of its cooldown that is left,
    seconds: int = 0  # and how long that is.
    stock: str = ""
    is_lacking: bool = False
    is_lit: bool = False


def draw_slot(painter: QPainter, box: QRectF, slot: BarSlot) -> None:
    panels.draw_panel(painter, box, WARM if slot.is_lit else LINE, RAISED if slot.icon else "#0a0d12", 255)
    inside = box.adjusted(2, 2, -2, -2)
    if slot.icon:
        colour = "#56607a" if slot.is_lacking or slot.seconds else slot.colour
        draw_glow(painter, box.center(), box.width() / 2, colour, 170 if slot.is_lit else 80)
        draw_icon(painter, box.center(), 0.62 * box.width(), slot.icon, colour)
    if slot.resting:
        painter.save()
        painter.setClipRect(inside)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted("black", 175))
        painter.drawPie(box.adjusted(-12, -12, 12, 12), 90 * 16, round(360 * 16 * slot.resting))
        painter.restore()
        shadowed(painter, box, str(slot.seconds or ""), 17, "white", CENTRE)
    shadowed(painter, QRectF(4, 1, box.width() - 6, 14), slot.key, 10, TEXT, LEFT)
    shadowed(painter, QRectF(2, box.height() - 15, box.width() - 6, 14), slot.stock, 11, "white", RIGHT)


def draw_orb(painter: QPainter, box: QRectF, colour: str, share: float) -> None:
    glass, middle = box.adjusted(6, 6, -6, -6), box.center()
    rim = QLinearGradient(box.topLeft(), box.bottomRight())
    rim.setColorAt(0, QColor(_BRONZE).lighter(150))
    rim.setColorAt(1, QColor(_BRONZE).darker(220))
    painter.setPen(QPen(QColor(DARK.ink), 1.5))
    painter.setBrush(rim)
    painter.drawEllipse(box.adjusted(1, 1, -1, -1))
    painter.setBrush(QColor(colour).darker(750))
    painter.drawEllipse(glass)
    liquid = QRadialGradient(middle - QPointF(10, 10), glass.width() * 0.68)
    for stop, shade in ((0, 80), (0.6, 125), (1, 280)):
        liquid.setColorAt(stop, QColor(colour).darker(shade))
    level = math.degrees(math.asin(2 * min(max(share, 0.0), 1.0) - 1))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(liquid)
    painter.drawChord(glass, round(16 * level), round(-16 * (180 + 2 * level)))
    painter.setBrush(tinted("white", 45))
    painter.drawEllipse(middle - QPointF(12, 0.3 * glass.height()), 18, 8)


def draw_amount(painter: QPainter, box: QRectF, have: int, most: int) -> None:
    shadowed(painter, QRectF(0, 0, box.width(), 22), f"{have:,}", 19, "white", CENTRE)
    shadowed(painter, QRectF(0, 22, box.width(), 14), f"of {most:,}", 10, TEXT, CENTRE)


def draw_tray(painter: QPainter, box: QRectF, experience: float) -> None:
    """What the slots lie on, with the experience along its top."""
    panels.draw_panel(painter, box.adjusted(0, 0, 0, 8), _BRONZE, alpha=245)
    bar = QRectF(10, 6, box.width() - 20, 6)
    painter.fillRect(bar, QColor(RAISED))
    painter.fillRect(QRectF(10, 6, bar.width() * experience, 6), QColor(EXPERIENCE))
    for tenth in range(1, 10):
        painter.fillRect(QRectF(10 + round(bar.width() * tenth / 10), 6, 1, 6), QColor(BACK))


def draw_nameplate(painter: QPainter, box: QRectF, name: str, facts: str, is_hardcore: bool) -> None:
    panels.draw_panel(painter, box)
    write(painter, QRectF(11, 6, box.width() - 42, 20), name, 15, "white", bold=True)
    write(painter, QRectF(11, 26, box.width() - 22, 16), facts, 11, DIM)
    if is_hardcore:
        draw_icon(painter, QPointF(box.width() - 19, 17), 17, "skull", BAD)


def draw_foe(painter: QPainter, box: QRectF, name: str, mark: str, share: float, facts: str) -> None:
    panels.draw_panel(painter, box, MARKS.get(mark, LINE))
    bar = QRectF(6, 6, box.width() - 12, 20)
    painter.fillRect(bar, QColor(HEALTH).darker(450))
    painter.fillRect(QRectF(6, 6, bar.width() * share, 20), QColor(HEALTH).darker(120))
    shadowed(painter, bar, name, 13, "white", CENTRE)
    write(painter, QRectF(6, 27, bar.width(), 16), facts, 11, MARKS.get(mark, DIM), CENTRE)


def draw_status(painter: QPainter, box: QRectF, icon: str, colour: str, is_harmful: bool, left: str) -> None:
    panels.draw_panel(painter, box, BAD if is_harmful else DARK.healing)
    draw_icon(painter, box.center(), 19, icon, colour)
    shadowed(painter, box.adjusted(0, box.height() - 13, -2, 0), left, 10, "white", RIGHT)


def draw_button(painter: QPainter, box: QRectF, icon: str, key: str, is_lit: bool, has_news: bool) -> None:
    panels.draw_panel(painter, box, WARM if is_lit or has_news else LINE)
    draw_icon(painter, QPointF(box.width() / 2, 14), 18, icon, WARM if is_lit or has_news else TEXT)
    write(painter, QRectF(0, 24, box.width(), 13), key, 10, DIM, CENTRE, True)


def draw_line(painter: QPainter, box: QRectF, text: str, colour: str) -> None:
    shade = QLinearGradient(0, 0, box.width(), 0)
    shade.setColorAt(0.4, tinted(BACK, 170))
    shade.setColorAt(1, tinted(BACK, 0))
    painter.fillRect(box, shade)
    write(painter, box.adjusted(6, 0, 0, 0), text, 11, colour)


def draw_notice(painter: QPainter, box: QRectF, text: str, icon: str, colour: str) -> None:
    panels.draw_panel(painter, box, colour)
    draw_icon(painter, QPointF(17, box.height() / 2), 16, icon, colour)
    write(painter, box.adjusted(32, 0, -6, 0), text, 13)


def draw_purse(painter: QPainter, box: QRectF, words: str) -> None:
    panels.draw_panel(painter, box)
    draw_icon(painter, QPointF(17, box.height() / 2), 15, COIN_ICON, COIN)
    write(painter, box.adjusted(32, 0, -6, 0), words, 13, COIN, bold=True)


def draw_banner(painter: QPainter, box: QRectF, title: str, words: str) -> None:
    shade = QLinearGradient(0, 0, box.width(), 0)
    for stop, alpha in ((0, 0), (0.3, 190), (0.7, 190), (1, 0)):
        shade.setColorAt(stop, tinted(BACK, alpha))
    painter.fillRect(box, shade)
    write(painter, QRectF(0, 4, box.width(), 42), title, 30, "white", CENTRE, True)
    write(painter, QRectF(0, 46, box.width(), 20), words, 13, WARM, CENTRE)


def shadowed(
    painter: QPainter, box: QRectF, text: str, pixels: int, colour: str, align: Qt.AlignmentFlag
) -> None:
    if not text:
        return
    painter.setFont(font_of(pixels, True))
    for shift, pen in ((1, "black"), (0, colour)):
        painter.setPen(QColor(pen))
        painter.drawText(box.translated(shift, shift), align, text)
