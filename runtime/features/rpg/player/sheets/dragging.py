"""Dragging a skill or a consumable to the action bar, and an item to where it is worn."""

from typing import NamedTuple

from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QDrag, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from runtime.features.rpg.player.sheets.icons import draw_tile
from runtime.player.drawing.panels import BACK

MIME = "application/x-skulk-bar-entry"  # What `SetBar` takes: an ability, or `CONSUMABLE` and an item's base.
ITEM_MIME = "application/x-skulk-item"  # The id of an item in the inventory.
_SIDE = 40


class Dragged(NamedTuple):
    """The payload of a drag from a panel: a skill or an item, with its icon."""

    text: str
    icon: str
    colour: str
    mime: str = MIME


def mime_of(text: str, mime: str = MIME) -> QMimeData:
    data = QMimeData()
    data.setData(mime, text.encode())
    return data


def entry_in(data: QMimeData, mime: str = MIME) -> str:
    """Empty if something else is being dragged."""
    return bytes(data.data(mime).data()).decode(errors="replace")


def start_drag(source: QWidget, dragged: Dragged) -> bool:
    """Returns when it has been let go, with whether something took it."""
    picture = QPixmap(_SIDE, _SIDE)
    picture.fill(QColor(BACK))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_tile(painter, QRectF(picture.rect()), dragged.icon, dragged.colour)
    drag = QDrag(source)
    drag.setMimeData(mime_of(dragged.text, dragged.mime))
    drag.setPixmap(picture)
    drag.setHotSpot(QPoint(_SIDE // 2, _SIDE // 2))
    return drag.exec(Qt.DropAction.CopyAction) != Qt.DropAction.IgnoreAction
