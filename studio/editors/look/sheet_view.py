"""A sheet's picture with its frames drawn over it, on which an animation's frames are chosen."""

from collections.abc import Hashable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from runtime.looks.sheet import Frame
from runtime.view.colours import tinted
from runtime.view.lettering import font_of
from studio.look.theme import Look
from studio.look.widgets import draw_advice

_MARGIN = 8
_LEAST_CELL = 30  # Pixels. Rather than have smaller frames, it scrolls.
_MOST_ZOOM = 6
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class SheetView(QWidget):
    """The picture of a sheet. A click or a drag chooses a run of frames, and with Ctrl adds it."""

    chosen = Signal(list, object)  # The frames, and the gesture that they are part of.
    moved = Signal(QPointF)  # The cursor, by the keys.

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._image = QImage()
        self._frames: Sequence[Frame] = ()
        self.playing: list[int] = []
        self.advice = ""
        self._cursor = self._start = 0
        self._before: list[int] = []  # What a run is added to.
        self._gesture: Hashable = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Frames")

    def show_sheet(self, image: QImage, frames: Sequence[Frame], playing: Sequence[int]) -> None:
        self._image, self._frames, self.playing = image, frames, list(playing)
        self._cursor, self._start = (min(one, max(0, len(frames) - 1)) for one in (self._cursor, self._start))
        least = min(1.0, _LEAST_CELL / max(frames[0].canvas)) if len(frames) > 1 else 0
        self.setMinimumSize(image.size() * least + QSize(2 * _MARGIN, 2 * _MARGIN))
        self.update()

    def box_of(self, frame: int) -> QRectF:
        picture, (left, top, width, height) = self._picture, self._frames[frame].box
        zoom = picture.width() / self._image.width()
        return QRectF(picture.x() + left * zoom, picture.y() + top * zoom, width * zoom, height * zoom)

    @property
    def _picture(self) -> QRectF:
        """Where it is drawn."""
        room, size = self.size() - QSize(2 * _MARGIN, 2 * _MARGIN), self._image.size()
        zoom = min(room.width() / size.width(), room.height() / size.height(), _MOST_ZOOM)
        zoom = int(zoom) if zoom > 2 else zoom
        width, height = size.width() * zoom, size.height() * zoom
        return QRectF((self.width() - width) // 2, (self.height() - height) // 2, width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = self._look
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.colour("deep"))
            if self._image.isNull():
                draw_advice(painter, self, self.advice)
                return
            picture = self._picture
            painter.fillRect(picture, look.colour("line"))
            painter.setRenderHint(
                QPainter.RenderHint.SmoothPixmapTransform, picture.width() < self._image.width()
            )
            painter.drawImage(picture, self._image)
            painter.setFont(font_of(10))
            seen = QRectF(event.rect())
            for frame in range(len(self._frames)):
                if (box := self.box_of(frame)).intersects(seen):
                    painter.setPen(QPen(tinted(look.theme.dim, 150), 1))
                    painter.drawRect(box)
                    self._draw_number(painter, box, frame, "dim")
            for frame in dict.fromkeys(self.playing):
                painter.fillRect(box := self.box_of(frame), tinted(look.theme.accent, 50))
                painter.setPen(QPen(look.colour("accent"), 2))
                painter.drawRect(box.adjusted(1, 1, -1, -1))
                self._draw_number(painter, box, frame, "accent")
            if self.hasFocus() and self._frames:
                painter.setPen(QPen(look.colour("text"), 1, Qt.PenStyle.DashLine))
                painter.drawRect(self.box_of(self._cursor).adjusted(3, 3, -3, -3))

    def _draw_number(self, painter: QPainter, box: QRectF, frame: int, role: str) -> None:
        tag = QRectF(box.x() + 1, box.y() + 1, painter.fontMetrics().horizontalAdvance(str(frame)) + 4, 12)
        if len(self._frames) > 1 and box.width() >= tag.width() and box.height() >= 2 * tag.height():
            painter.fillRect(tag, tinted(self._look.theme.deep, 200))
            painter.setPen(self._look.colour(role))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, str(frame))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = None
        if event.button() != Qt.MouseButton.LeftButton or (frame := self._frame_at(event.position())) is None:
            return
        self._gesture, self._cursor = object(), frame
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._start, self._before = frame, self.playing
        elif not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._start, self._before = frame, []
        self._choose_run()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture and (frame := self._frame_at(event.position())) not in (None, self._cursor):
            self._cursor = frame or 0
            self._choose_run()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._gesture = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_shifted = Qt.Key(event.key()), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if not self._frames or not (key in _ARROWS or key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)
            return
        if key in _ARROWS:
            across, down = _ARROWS[key]
            step = across + down * self.columns
            self._cursor += step if 0 <= self._cursor + step < len(self._frames) else 0
            self.moved.emit(self.box_of(self._cursor).center())
        if not is_shifted:
            is_added = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            self._start, self._before = self._cursor, self.playing if is_added else []
        if is_shifted or key not in _ARROWS:
            self._choose_run()
        self.update()

    @property
    def columns(self) -> int:
        return sum(frame.box[1] == self._frames[0].box[1] for frame in self._frames)

    def _frame_at(self, at: QPointF) -> int | None:
        return next((frame for frame in range(len(self._frames)) if self.box_of(frame).contains(at)), None)

    def _choose_run(self) -> None:
        """From the start to the cursor: down their column if they share one, and otherwise as one reads."""
        first, last = self._start, self._cursor
        step = self.columns if self._frames[first].box[0] == self._frames[last].box[0] else 1
        step = (step if (last - first) % step == 0 else 1) * (1 if last >= first else -1)
        self.chosen.emit([*self._before, *range(first, last + step, step)], self._gesture)
        self.update()
