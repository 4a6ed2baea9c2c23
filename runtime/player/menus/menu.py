"""The widget that shows a stack of pages, and works them from keys, the mouse and pads."""

import math
from collections.abc import Callable, Sequence
from time import monotonic

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from behaviours.assets.problems import BadInput
from runtime.player.inputs.bindings import Device, device_of
from runtime.player.inputs.pads import Pad, PadEvent
from runtime.player.inputs.qt_inputs import input_of
from runtime.player.menus import painting
from runtime.player.menus.layout import MenuLayout, lay_out, slider_in
from runtime.player.menus.page import MenuItem, Page, PageMaker, Tone
from runtime.player.menus.typing_line import TypingLine

MOVES = {
    name: move
    for move, names in {
        "up": "Up W pad:dpup",
        "down": "Down S Tab pad:dpdown",
        "left": "Left A pad:dpleft",
        "right": "Right D pad:dpright",
        "choose": "Return Enter Space pad:a pad:start",
        "back": "Esc Backspace pad:b mouse:right mouse:back",
    }.items()
    for name in names.split()
}
_LET_GO = 0.25  # Seconds with no repeat, after which a key has been let go.
_WAYS = ("up", "down", "left", "right")
FIRST_REPEAT, REPEAT = 0.4, 0.11  # Seconds, for a pad that is held one way.
_FADE = 0.18
_PATIENCE = 6  # Seconds that it waits for an input to bind. A pad has no Escape.


class Menu(QWidget):
    """The widget that shows a stack of pages over the game, and takes the input for them."""

    toggled = Signal()  # It has opened or shut.
    sounded = Signal(str)  # With the name of an effect.

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.page = Page("", [])
        self.current = self._first = self._wheel = 0
        self.device: Device = "keys"
        self.message: tuple[str, Tone] = ("", "plain")
        self._stack: list[tuple[PageMaker, int, int]] = []  # Each with the place to come back to beneath it.
        self._awaited: tuple[Device, Callable[[str], object], float] | None = None
        self._appears = 0.0
        self._pushed, self._repeats = "", 0.0
        self._held = "", 0.0  # A key that came before the menu appeared, and until when it is ignored.
        self._pressed: int | None = None
        self._picture, self._shown = QPixmap(), object()
        self._previewing = QTimer(self, singleShot=True, interval=220)
        self._previewing.timeout.connect(self._preview)
        self._line = TypingLine(self)
        self._line.textEdited.connect(self._type)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()

    @property
    def is_open(self) -> bool:
        return bool(self._stack)

    @property
    def places(self) -> MenuLayout:
        return lay_out(self.page, self.size(), self._first, self.current)

    @property
    def edge(self) -> int:
        """In pixels: where its words end."""
        places = self.places
        return round(places.title.right() * places.scale)

    def open(self, maker: PageMaker, after: float = 0.0) -> None:
        """In place of all its pages. It ignores input for `after` seconds, while buttons are still mashed."""
        self._appears = monotonic() + after if after or not self._stack else self._appears
        self._stack, self._repeats = [], math.inf
        self.push(maker)
        self.show()
        self.raise_()
        self.setFocus()
        self.toggled.emit()

    def push(self, maker: PageMaker) -> None:
        self._stack.append((maker, self.current, self._first))
        self._turn_to(0, 0)

    def show_trouble(self, title: str, error: BadInput, way_on: MenuItem | None = None) -> None:
        # A path has no spaces to wrap at.
        text = str(error.problems[0]).replace("/", "/\u200b").replace("\\", "\\\u200b")
        back = MenuItem("Back", "arrow-left", self.back)
        self.push(lambda: Page(title, [way_on, back] if way_on else [back], text=text, tone="bad"))

    def back(self) -> None:
        if len(self._stack) > 1:
            self._turn_to(*self._stack.pop()[1:])
        elif self.page.back:
            self.page.back()

    def shut(self) -> None:
        self._stack, self._awaited = [], None
        self._line.put_away()
        self._previewing.stop()
        self.hide()
        self.toggled.emit()

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.message = text, tone
        self.update()

    def await_input(self, device: Device, take: Callable[[str], object]) -> None:
        self._awaited = device, take, monotonic() + _PATIENCE

    def refresh(self) -> None:
        if self._stack:
            self.page = self._stack[-1][0]()
            self.current = min(self.current, len(self.page.items) - 1)
            self._place_line()
            self.update()

    def take_pads(self, events: Sequence[PadEvent], pads: Sequence[Pad]) -> None:
        """Call it for each tick of the window, since it also keeps the menu's time."""
        now, was_waiting = monotonic(), self._awaited is not None
        if self._awaited and now > self._awaited[2]:
            self._awaited = None
        if was_waiting or now < self._appears + 2 * _FADE:
            self.update()
        pushed = next(filter(None, map(way_of, pads)), "")
        for event in events:
            if event.kind == "pressed" and self._stack:
                self._take(event.input)
                if MOVES.get(event.input) == pushed:
                    self._pushed, self._repeats = pushed, math.inf if was_waiting else now + FIRST_REPEAT
        if pushed and not was_waiting and (pushed != self._pushed or now > self._repeats) and self._stack:
            self._repeats = now + (REPEAT if pushed == self._pushed else FIRST_REPEAT)
            self._take(f"pad:dp{pushed}")
        self._pushed = pushed

    def follow_pads(self, pads: Sequence[Pad]) -> None:
        """While it is shut, so that a stick that is held as it opens moves nothing."""
        self._pushed = next(filter(None, map(way_of, pads)), "")

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return False  # Tab is a key like any other.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = input_of(event)
        if name == "F11":
            event.ignore()
        elif event.key() == Qt.Key.Key_Backtab and not self._awaited:
            self._take("Up")
        elif monotonic() < self._appears or (name == self._held[0] and monotonic() < self._held[1]):
            # It is still held from the game. On X11, Qt does not mark every repeat as one.
            self._held = name, monotonic() + _LET_GO
        elif name and (not event.isAutoRepeat() or (MOVES.get(name) in _WAYS and not self._awaited)):
            self._take(name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_line()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            self._slide(event.position())
        elif not self._awaited and (row := self._row_at(event.position())) not in (None, self.current):
            self._move_to(row or 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._awaited or event.button() != Qt.MouseButton.LeftButton:
            self._take(input_of(event))
        elif (row := self._row_at(event.position())) is not None and monotonic() >= self._appears:
            self._pressed = self.current = row
            self.device = "keys"
            self._place_line()
            self._slide(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        row, self._pressed = self._pressed, None
        if row is not None and row == self._row_at(event.position()):
            self._take("Return")

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().y()
        notches = int(self._wheel / 120)
        self._wheel -= 120 * notches
        if notches and not self._awaited:
            count = len(self.places.rows)
            self._first = min(max(self._first + 2 * notches, 0), len(self.page.items) - count)
            self._move_to(min(max(self.current, self._first), self._first + count - 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatio()
        shown = (
            self.page,
            self.current,
            self._first,
            self.message,
            self._prompt(),
            self.device,
            self.size(),
            ratio,
        )
        if shown != self._shown:  # The level beneath changes far more often than the menu does.
            self._shown, self._picture = shown, self._drawn(ratio)
        with QPainter(self) as painter:
            painter.setOpacity(min(max((monotonic() - self._appears) / _FADE, 0.0), 1.0))
            painter.drawPixmap(0, 0, self._picture)

    def _drawn(self, ratio: float) -> QPixmap:
        page, places, (message, tone) = self.page, self.places, self.message
        art, width = page.items[self.current].art, math.ceil(painting.SHADED * places.scale)
        picture = QPixmap(QSize(self.width() if art else width, self.height()) * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(places.scale, places.scale)
            painting.draw_page(painter, page, places, self.current, self._prompt())
            if message:
                painting.draw_paragraph(painter, places.note, message, 13, painting.TONES[tone])
            else:
                painting.draw_paragraph(painter, places.note, page.items[self.current].note, 13)
            painting.draw_hints(painter, places.hints, self._hints())
            if art:
                art(painter, places.view.adjusted(places.title.right(), 0, 0, 0))
        return picture

    def _take(self, name: str) -> None:
        if monotonic() < self._appears or not name:
            return
        self.device, move, item = device_of(name), MOVES.get(name), self.page.items[self.current]
        if move is None and name in self.page.closed_by:
            move = "back"
        if awaited := self._awaited:
            if name == "Esc" or awaited[0] == self.device or move == "back":
                self._awaited = None
            if name != "Esc" and awaited[0] == self.device:
                awaited[1](name)
        elif move is None and name in self.page.shortcuts:
            self.page.shortcuts[name]()
        elif move in ("up", "down"):
            self._move_to((self.current + (1 if move == "down" else -1)) % len(self.page.items))
        elif move in ("left", "right") and item.adjust:
            item.adjust(1 if move == "right" else -1)
            self.sounded.emit("move")
        elif move == "choose" and item.run:
            self.sounded.emit("choose")
            item.run()
        elif move == "back" and (len(self._stack) > 1 or self.page.back):
            self.sounded.emit("back")
            self.back()
        self.refresh()

    def _turn_to(self, current: int, first: int) -> None:
        self.current, self._first, self._awaited, self._pressed = current, first, None, None
        self.say("")
        self.refresh()
        self._previewing.start()

    def _move_to(self, row: int) -> None:
        self.current = row
        self._first = min(self.places.rows)
        self._place_line()
        self.say("")
        self.sounded.emit("move")
        self._previewing.start()

    def _place_line(self) -> None:
        items, places = self.page.items, self.places
        for index, row in places.rows.items():
            if self._stack and (field := items[index].field):
                self._line.show_in(row, places.scale, field, index == self.current)
                return
        self._line.put_away()

    def _type(self, text: str) -> None:
        for field in (item.field for item in self.page.items if item.field):
            field.edited(text)
        self.say("")
        self.refresh()

    def _preview(self) -> None:
        if self._stack and (preview := self.page.items[self.current].preview):
            preview()

    def _row_at(self, pixel: QPointF) -> int | None:
        places = self.places
        return next((index for index, row in places.rows.items() if row.contains(pixel / places.scale)), None)

    def _slide(self, pixel: QPointF) -> None:
        item, places = self.page.items[self.current], self.places
        bar = slider_in(places.rows[self.current])
        share = (pixel.x() / places.scale - bar.left()) / bar.width()
        if item.notches and item.adjust and share > -0.2:
            level, most = item.notches
            if change := min(max(math.ceil(share * most), 0), most) - level:
                item.adjust(change)
                self.sounded.emit("move")
                self.refresh()

    def _prompt(self) -> str:
        if self._awaited is None:
            return ""
        what = "a button" if self._awaited[0] == "pad" else "a key"
        return f"Press {what}… {math.ceil(self._awaited[2] - monotonic())}"

    def _hints(self) -> list[tuple[str, str]]:
        if self._awaited:
            return [("Esc", "Cancel")]
        is_pad, item = self.device == "pad", self.page.items[self.current]
        hints = {
            ("↑ ↓", "Move"): len(self.page.items) > 1,
            ("← →", "Change"): item.adjust,
            ("A" if is_pad else "Enter", "Choose"): item.run and not item.adjust,
            ("B" if is_pad else "Esc", "Back"): len(self._stack) > 1 or self.page.back,
        }
        return [hint for hint, applies in hints.items() if applies]


def way_of(pad: Pad) -> str:
    (x, y), held = pad.left, [way for way in _WAYS if f"pad:dp{way}" in pad.held]
    if held or max(abs(x), abs(y)) < 0.5:
        return next(iter(held), "")
    return _WAYS[2 + (x > 0)] if abs(x) > abs(y) else _WAYS[y > 0]
