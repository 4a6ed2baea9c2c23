"""The bar of a controller's buttons."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from runtime.player.controls.buttons import HudButton
from runtime.player.drawing import panels
from runtime.player.drawing.panels import CENTRE, DIM, LINE, RAISED, RIGHT, TEXT, WARM, write
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon

_TITLED_FROM = 52  # Pixels.


def lay_out_bar(
    groups: Sequence[Sequence[HudButton]], room: QRectF, side: float
) -> list[tuple[QRectF, HudButton]]:
    """Along the bottom of `room`, in its middle. The buttons shrink if they must."""
    groups = [group for group in groups if group]
    count, gap = sum(map(len, groups)), side / 14
    gaps = gap * (count - 1) + 3 * gap * (len(groups) - 1)
    side = max(8, int(min(side, (room.width() - gaps) / max(1, count))))
    x, placed = room.center().x() - (side * count + gaps) / 2, []
    for group in groups:
        for button in group:
            placed.append((QRectF(round(x), room.bottom() - side, side, side), button))
            x += side + gap
        x += 3 * gap
    return placed


def draw_button(painter: QPainter, box: QRectF, button: HudButton, key: str, is_hovered: bool) -> None:
    is_titled, side = box.width() >= _TITLED_FROM, box.width()
    edge, fill, colour = LINE, panels.BACK, TEXT
    if button.is_on:
        edge, fill, colour = WARM, "#4a3a18", WARM
    elif is_hovered:
        edge, fill = DIM, RAISED
    if button.is_spent or button.wait:
        colour = LINE
    panels.draw_panel(painter, box, edge, fill)
    has_key = len(key) == 1 or is_titled
    aside = 2 if has_key else 0
    shift = QPointF(0, -side * 0.06) if is_titled else QPointF(aside, aside)
    draw_icon(painter, box.center() + shift, side * (0.44 if is_titled else 0.56), button.icon, colour)
    if button.wait:
        inner = box.adjusted(2, 2, -2, -2)
        inner.setTop(inner.bottom() - inner.height() * button.wait_share)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted(WARM, 55))
        painter.drawRoundedRect(inner, 4, 4)
        seconds = f"{button.wait:.1f}" if button.wait < 10 else f"{button.wait:.0f}"
        write(painter, box.translated(shift), seconds, 14 if is_titled else 11, TEXT, CENTRE, True)
    pixels = 11 if is_titled else 9
    top = QRectF(box.left() + pixels / 2 - 2, box.top() + 1, side - pixels + 4, pixels + 4)
    if has_key:
        write(painter, top, key, pixels, WARM, bold=True)
    if button.count is not None:
        count = f"×{button.count}" if is_titled else str(button.count)
        write(painter, top, count, pixels, TEXT if button.count else panels.BAD, RIGHT, True)
    if is_titled:
        write(painter, QRectF(box.left() + 1, box.bottom() - 18, side - 2, 15), button.title, 10, DIM, CENTRE)
