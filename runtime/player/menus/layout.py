"""Where a page's parts go. It is laid out in units that scale with the window."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF

from runtime.player.menus.page import Page
from runtime.view.lettering import font_of

LEFT, WIDTH = 72, 440
TEXT_PIXELS = 15
_SMALLEST = (640, 600)  # The least that there is room for, in units.
_USUAL = (1100, 740)
_NOTE, _HINTS, _TOP = 64, 58, 34
_SLIDER = 170
_TABLE_ROW = 26


@dataclass(frozen=True)
class MenuLayout:
    """Where each part of one menu page goes."""

    scale: float
    view: QRectF
    above: QRectF
    title: QRectF
    title_pixels: int
    text: QRectF
    table: list[QRectF]
    rows: dict[int, QRectF]  # Those in sight, by their item's index.
    note: QRectF
    hints: QRectF


def lay_out(page: Page, size: QSize, first: int, current: int) -> MenuLayout:
    """It scrolls from the row `first` no further than it must to show `current`."""
    fitting = min(size.width() / _SMALLEST[0], size.height() / _SMALLEST[1])
    scale = max(0.1, min(1.0, fitting), min(size.width() / _USUAL[0], size.height() / _USUAL[1]))
    view = QRectF(0, 0, size.width() / scale, size.height() / scale)
    pixels, pitch = 60 if page.is_grand else 38, 34 if page.is_dense else 48
    while pixels > 26 and QFontMetricsF(font_of(pixels, True)).horizontalAdvance(page.title) > WIDTH + 40:
        pixels -= 2
    room = view.height() - _TOP - _NOTE - _HINTS
    heading = 24 + round(1.25 * pixels) + 26
    text = min(_height_of(page.text), room - heading - pitch * min(3, len(page.items)) - 22)
    gap = 22 if page.text else 0
    spare = room - heading - text - gap - pitch * min(2, len(page.items)) - 14
    line, table = min(_TABLE_ROW, spare / max(1, len(page.table))), heading + text + gap
    gap += round(line * len(page.table)) + 14 if page.table else 0
    count = max(1, min(len(page.items), int((room - heading - text - gap) // pitch)))
    first = max(0, min(max(first, current - count + 1), current, len(page.items) - count))
    top = _TOP + round(0.55 * (room - heading - text - gap - count * pitch))
    start = top + heading + text + gap
    return MenuLayout(
        scale,
        view,
        above=QRectF(LEFT, top, WIDTH, 20),
        title=QRectF(LEFT, top + 22, WIDTH + 44, round(1.25 * pixels)),
        title_pixels=pixels,
        text=QRectF(LEFT, top + heading, WIDTH, text),
        table=[QRectF(LEFT, top + table + row * line, WIDTH, line) for row in range(len(page.table))],
        rows={first + row: QRectF(LEFT, start + row * pitch, WIDTH, pitch - 4) for row in range(count)},
        note=QRectF(LEFT, start + count * pitch + 10, WIDTH, _NOTE),
        hints=QRectF(LEFT, view.bottom() - 44, WIDTH, 22),
    )


def slider_in(row: QRectF) -> QRectF:
    return QRectF(row.right() - 16 - _SLIDER, row.center().y() - 8, _SLIDER, 16)


def _height_of(text: str) -> float:
    metrics, room = QFontMetricsF(font_of(TEXT_PIXELS)), QRectF(0, 0, WIDTH, 0)
    return metrics.boundingRect(room, int(Qt.TextFlag.TextWordWrap), text).height() + 2 if text else 0
