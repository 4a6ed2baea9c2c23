"""What tells one save from another in a list: its words, and a picture of the screen."""

import math
from datetime import datetime
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtWidgets import QWidget

from runtime.player.controls.selection import left_out
from runtime.player.drawing.panels import CENTRE, DIM, draw_panel, write
from runtime.player.storage.save_list import SaveEntry
from runtime.view.lettering import draw_icon
from runtime.world.world import World

_SIZE = QSize(480, 300)  # The most that a picture takes, in pixels.
_FORMAT = "jpeg"
_KINDS = {
    "slot": ("Slot {}", "content-save"),
    "before": ("Slot {}, before", "history"),
    "quick": ("Quicksave", "flash"),
    "checkpoint": ("Checkpoint", "flag"),
    "leaving": ("Saved on leaving", "exit-to-app"),
}


def name_of(entry: SaveEntry) -> str:
    return _KINDS[entry.kind][0].format(entry.number)


def icon_of(entry: SaveEntry) -> str:
    return _KINDS[entry.kind][1]


def date_of(entry: SaveEntry) -> str:
    try:
        then = datetime.fromtimestamp(entry.written / 1e9)
    except (OverflowError, OSError, ValueError):
        return "an unknown date"
    day = "today" if then.date() == datetime.now().date() else f"{then.day} {then:%b %Y}"
    return f"{day}, {then:%H:%M}"


def standing_in(world: World) -> str:
    """How the player's side is doing."""
    absent = left_out(world)
    placed = sum(spec.archetype.player for own, spec in world.loaded.specs.items() if own not in absent)
    own = [agent for agent in world.agents.values() if agent.spec.archetype.player]
    words = [f"{len(own)} of {max(placed, len(own))} standing"] if placed > 1 else []
    if whole := sum(agent.max_health for agent in own):
        words.append(f"{math.ceil(100 * sum(agent.health for agent in own) / whole)}% health")
    return " · ".join(words)


def picture_of(screen: QWidget) -> bytes:
    mode, buffer = Qt.TransformationMode.SmoothTransformation, QBuffer()
    screen.grab().scaled(_SIZE, Qt.AspectRatioMode.KeepAspectRatio, mode).save(buffer, _FORMAT, 80)
    return bytes(buffer.data().data())


def draw_card(picture: bytes, lines: tuple[str, ...], painter: QPainter, room: QRectF) -> None:
    """The first line is its heading."""
    image, width = _read(picture), min(_SIZE.width(), room.width() - 48)
    if width < 160:
        return
    height = 110 if image.isNull() else min(width * image.height() / image.width(), _SIZE.height())
    card = QRectF(0, 0, width + 16, height + 26 + 22 * len(lines))
    card.moveCenter(room.center())
    draw_panel(painter, card, alpha=245)
    box = QRectF(card.left() + 8, card.top() + 8, width, height)
    if image.isNull():
        draw_icon(painter, box.center(), 56, "content-save", DIM)
    else:
        shown = QRectF(0, 0, height * image.width() / image.height(), height)
        shown.moveCenter(box.center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(shown, image)
    for index, line in enumerate(lines):
        row = QRectF(box.left(), box.bottom() + 9 + 22 * index, width, 22)
        write(painter, row, line, 13 if index else 16, DIM if index else "white", CENTRE, not index)


@lru_cache(maxsize=4)
def _read(picture: bytes) -> QImage:
    """Null unless it is such a picture as `picture_of` gives."""
    buffer = QBuffer()
    buffer.setData(QByteArray(picture))
    reader = QImageReader(buffer, _FORMAT.encode())
    reader.setAutoDetectImageFormat(False)
    return reader.read() if picture and reader.size().boundedTo(_SIZE) == reader.size() else QImage()
