"""The HUD's colours, and the plain pieces that its parts are made of. It is dark in any theme."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.view.colours import DARK, tinted
from runtime.view.lettering import font_of

BACK, RAISED, LINE, DIM = "#10141b", "#232a36", "#3a4456", "#98a3b5"
TEXT, GOOD, WARM, BAD = DARK.text, DARK.healing, DARK.chosen, DARK.alarmed
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_WRAPPED = int(Qt.TextFlag.TextWordWrap)
_TIP_WIDTH = 270
OVER_A_FIGURE = 0.45  # The opacity of a panel that would otherwise hide someone.


def draw_panel(painter: QPainter, box: QRectF, edge: str = LINE, fill: str = BACK, alpha: int = 232) -> None:
    painter.setPen(QPen(QColor(edge), 1))
    painter.setBrush(tinted(fill, alpha))
    painter.drawRoundedRect(QRectF(box.toRect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: int,
    colour: str = TEXT,
    align: Qt.AlignmentFlag = LEFT,
    bold: bool = False,
) -> None:
    """One line, cut short if it does not fit."""
    painter.setFont(font_of(pixels, bold))
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(box.width()))
    painter.drawText(box, int(align) | int(Qt.TextFlag.TextSingleLine), shown)


def width_of(text: str, pixels: int, bold: bool = False) -> float:
    return QFontMetricsF(font_of(pixels, bold)).horizontalAdvance(text) + 3


def wrapped(text: str, pixels: int, width: float, bold: bool = False) -> QRectF:
    """The room that a paragraph takes, up to six lines."""
    metrics = QFontMetricsF(font_of(pixels, bold))
    box = metrics.boundingRect(QRectF(0, 0, width, 0), _WRAPPED, text)
    return QRectF(0, 0, min(width, box.width() + 2), min(box.height(), 6 * metrics.lineSpacing()) + 1)


def write_wrapped(
    painter: QPainter, box: QRectF, text: str, pixels: int, colour: str = TEXT, bold: bool = False
) -> None:
    painter.setFont(font_of(pixels, bold))
    painter.setPen(QColor(colour))
    painter.drawText(box, _WRAPPED, text)


def draw_tip(painter: QPainter, view: QRectF, beside: QRectF, lines: list[tuple[str, str]]) -> None:
    """Paragraphs with their colours, the first as a heading: above `beside` if there is room, or below."""
    room = min(_TIP_WIDTH, view.width() - 24)
    sizes = [wrapped(text, 12, room, index == 0) for index, (text, _) in enumerate(lines)]
    box = QRectF(0, 0, max(size.width() for size in sizes) + 18, sum(size.height() for size in sizes) + 12)
    top = beside.top() - box.height() - 6
    left = min(beside.center().x() - box.width() / 2, view.right() - box.width() - 4)
    box.moveTo(max(4.0, left), top if top >= 4 else beside.bottom() + 6)
    draw_panel(painter, box)
    corner = box.topLeft() + QPointF(9, 6)
    for index, ((text, colour), size) in enumerate(zip(lines, sizes, strict=True)):
        write_wrapped(painter, size.translated(corner), text, 12, colour, index == 0)
        corner += QPointF(0, size.height())


def clock_of(frame: int) -> str:
    minutes, seconds = divmod(frame // FRAMES_A_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def draw_border(painter: QPainter, view: QRectF, colour: str, strength: float, is_wide: bool) -> None:
    """A glow just inside the edge of the view."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    bands = 7 if is_wide else 2
    for band in range(bands):
        inset, alpha = 1 + 2 * band, 190 * strength * (1 - band / bands) ** 2
        painter.setPen(QPen(tinted(colour, alpha), 2, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(view.adjusted(inset, inset, -inset, -inset))
    painter.restore()
