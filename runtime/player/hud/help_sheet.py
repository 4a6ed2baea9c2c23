"""The list of controls, with the keys as they are bound."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from runtime.player.drawing import panels
from runtime.player.drawing.panels import DIM, RIGHT, TEXT, WARM, write

Rows = tuple[tuple[str, str], ...]
_ROW, _KEYS, _WIDTH = 18, 88, 266


def help_box(right: float, top: float, rows: Rows) -> QRectF:
    return QRectF(right - _WIDTH, top, _WIDTH, 36 + _ROW * len(rows))


def snug_box(right: float, top: float, rows: Rows) -> QRectF:
    """No wider than its rows need."""
    box = help_box(right, top, rows)
    box.setLeft(max(box.left(), right - _KEYS - 28 - max(panels.width_of(row[1], 11) for row in rows)))
    return box


def draw_help(painter: QPainter, box: QRectF, rows: Rows, key: str, is_faint: bool = False) -> None:
    painter.setOpacity(panels.OVER_A_FIGURE if is_faint else 1)
    panels.draw_panel(painter, box)
    painter.setOpacity(1)
    row = QRectF(box.left() + 11, box.top() + 7, box.width() - 22, _ROW)
    write(painter, row, "CONTROLS", 10, WARM, bold=True)
    write(painter, row, f"{key} hides this" if key else "", 10, DIM, RIGHT)
    for index, (keys, meaning) in enumerate(rows, 1):
        line = row.translated(0, index * _ROW + 3)
        write(painter, QRectF(line.left(), line.top(), _KEYS + 4, _ROW), keys, 11, TEXT, bold=True)
        write(painter, line.adjusted(_KEYS + 6, 0, 0, 0), meaning, 11, TEXT if is_faint else DIM)
