"""Draws a page of a menu. All its text is plain."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QLinearGradient, QPainter, QPen

from runtime.player.drawing.panels import BAD, CENTRE, GOOD, LINE, RAISED, RIGHT, TEXT, WARM, width_of, write
from runtime.player.menus.layout import LEFT, TEXT_PIXELS, WIDTH, MenuLayout, slider_in
from runtime.player.menus.page import MenuItem, Page, Tone
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon, font_of

TONES: dict[Tone, str] = {"plain": WARM, "good": GOOD, "bad": BAD}
SHADED = LEFT + WIDTH + 360
_NIGHT, _SOFT = "#090c12", "#aab4c5"


def draw_page(painter: QPainter, page: Page, layout: MenuLayout, current: int, waiting: str) -> None:
    """`waiting` takes the place of the current row's keys."""
    accent = TONES[page.tone]
    _draw_shade(painter, layout.view)
    font = QFont(font_of(12, True))
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 3)
    painter.setFont(font)
    painter.setPen(QColor(accent))
    above = painter.fontMetrics().elidedText(page.above.upper(), Qt.TextElideMode.ElideRight, WIDTH)
    painter.drawText(layout.above, Qt.TextFlag.TextSingleLine, above)
    colour = "white" if page.tone == "plain" or not page.is_grand else accent
    write(painter, layout.title, page.title, layout.title_pixels, colour, bold=True)
    painter.fillRect(QRectF(LEFT, layout.title.bottom() + 6, 64, 4), QColor(accent))
    draw_paragraph(painter, layout.text, page.text, TEXT_PIXELS)
    for box, (label, value, tone) in zip(layout.table, page.table, strict=True):
        pixels = max(8, min(TEXT_PIXELS, int(box.height()) - 4))
        write(painter, box.adjusted(0, 0, -width_of(value, pixels) - 24, 0), label, pixels, _SOFT)
        write(painter, box, value, pixels, "white" if tone == "plain" else TONES[tone], RIGHT, True)
        painter.fillRect(QRectF(box.left(), box.bottom() - 1, box.width(), 1), QColor(RAISED))
    for index, row in layout.rows.items():
        if index == current:
            _draw_row(painter, row, page.items[index], accent, waiting)
        else:
            _draw_row(painter, row, page.items[index], "", "")
    if len(layout.rows) < len(page.items):
        rows = list(layout.rows.values())
        track = QRectF(rows[0].right() + 10, rows[0].top(), 3, rows[-1].bottom() - rows[0].top())
        each = track.height() / len(page.items)
        painter.fillRect(track, QColor(RAISED))
        thumb = QRectF(track.left(), track.top() + min(layout.rows) * each, 3, len(rows) * each)
        painter.fillRect(thumb, QColor(accent))


def draw_paragraph(painter: QPainter, box: QRectF, text: str, pixels: int, colour: str = _SOFT) -> None:
    painter.setFont(font_of(pixels))
    painter.setPen(QColor(colour))
    painter.drawText(box, Qt.TextFlag.TextWordWrap, text)


def draw_hints(painter: QPainter, box: QRectF, hints: list[tuple[str, str]]) -> None:
    """Each is a key, and what it does."""
    left = box.left()
    for key, meaning in hints:
        left += _draw_cap(painter, QPointF(left, box.center().y()), key, _SOFT) + 7
        write(painter, QRectF(left, box.top(), 200, box.height()), meaning, 12, _SOFT)
        left += width_of(meaning, 12) + 16


def _draw_shade(painter: QPainter, view: QRectF) -> None:
    shade = QLinearGradient(0, 0, SHADED, 0)
    for stop, alpha in ((0, 246), (0.55, 228), (0.7, 165), (0.86, 60), (1, 0)):
        shade.setColorAt(stop, tinted(_NIGHT, alpha))
    painter.fillRect(QRectF(0, 0, SHADED, view.height() + 1), shade)


def _draw_row(painter: QPainter, row: QRectF, item: MenuItem, accent: str, waiting: str) -> None:
    """Only the current row has an `accent`."""
    if accent:
        glow = QLinearGradient(row.topLeft(), row.topRight())
        glow.setColorAt(0, tinted(accent, 80))
        glow.setColorAt(1, tinted(accent, 14))
        painter.fillRect(row, glow)
        painter.fillRect(QRectF(row.left(), row.top(), 4, row.height()), QColor(accent))
    pixels, words = 18 if row.height() > 36 else 14, row.adjusted(18, 0, -16, 0)
    if item.icon:
        draw_icon(painter, QPointF(row.left() + 30, row.center().y()), pixels + 4, item.icon, accent or _SOFT)
        words.setLeft(row.left() + 54)
    if waiting:
        write(painter, words, waiting, 13, accent, RIGHT, True)
    taken = width_of(waiting, 13, True) if waiting else _draw_value(painter, row, item, accent)
    colour = "white" if accent else TEXT
    write(painter, words.adjusted(0, 0, -taken - 8, 0), item.title, pixels, colour, bold=bool(accent))


def _draw_value(painter: QPainter, row: QRectF, item: MenuItem, accent: str) -> float:
    """Returns the width that it takes."""
    right, middle = row.right() - 16, row.center().y()
    painter.setPen(Qt.PenStyle.NoPen)
    if item.is_on is not None:
        painter.setBrush(QColor(WARM if item.is_on else LINE))
        painter.drawRoundedRect(QRectF(right - 44, middle - 11, 44, 22), 11, 11)
        painter.setBrush(QColor(_NIGHT if item.is_on else _SOFT))
        painter.drawEllipse(QPointF(right - (11 if item.is_on else 33), middle), 8, 8)
        return 44
    if item.notches:
        (level, most), bar = item.notches, slider_in(row)
        pitch = (bar.width() + 4) / most
        for notch in range(most):
            painter.setBrush(QColor(WARM if notch < level else LINE))
            painter.drawRoundedRect(QRectF(bar.left() + notch * pitch, bar.top(), pitch - 4, 16), 2, 2)
        return bar.width()
    if item.keys is not None:
        left = right + 5
        for key in reversed(item.keys[:3] or ("None",)):
            left -= _cap_width(key) + 5
            _draw_cap(painter, QPointF(left, middle), key, TEXT if item.keys else LINE)
        return right - left
    width, arrow = min(190, width_of(item.value, 14)), 20 if item.adjust else 0
    box = QRectF(right - arrow - width, row.top(), width, row.height())
    write(painter, box, item.value, 14, TEXT if item.adjust else _SOFT, CENTRE)
    if arrow:
        for x, icon in ((box.left() - 12, "chevron-left"), (box.right() + 12, "chevron-right")):
            draw_icon(painter, QPointF(x, middle), 20, icon, accent or _SOFT)
    return width + 2 * arrow


def _cap_width(key: str) -> float:
    return max(24, width_of(key, 11, True) + 12)


def _draw_cap(painter: QPainter, left: QPointF, key: str, colour: str) -> float:
    cap = QRectF(left.x(), left.y() - 10.5, _cap_width(key), 21)
    painter.setPen(QPen(QColor(LINE), 1))
    painter.setBrush(QColor(RAISED))
    painter.drawRoundedRect(cap, 4, 4)
    write(painter, cap, key, 11, _SOFT if colour == LINE else colour, CENTRE, colour != LINE)
    return cap.width()
