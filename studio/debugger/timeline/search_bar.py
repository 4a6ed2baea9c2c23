"""Searches the run in the background, and goes from one match to another."""

from time import perf_counter
from typing import Literal

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from behaviours.expressions.tokens import ExpressionError
from runtime.debugging.search import ANYONE, Search
from studio.look.widgets import ShortLabel, chip, column, set_tone, strip, tip
from studio.panels.context import Context

Way = Literal["first", "previous", "next"]
_BUDGET = 0.02  # Seconds of searching at a time.
_BETWEEN_PAINTS = 0.5
_WAIT_IN_PLAY = 200  # Milliseconds between those, so that the game keeps its pace.
_HINTS: dict[Way, str] = {
    "first": "The first frame where it holds (Enter)",
    "previous": "Where it last came to hold (Shift+F3)",
    "next": "Where it next comes to hold (F3)",
}


class SearchBar(QWidget):
    """The timeline's field for an expression, with its buttons and what has been found."""

    changed = Signal()  # It has found more, or has been opened or closed.

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self.search: Search | None = None
        self._way: Way | None = None  # Where it is to go, once that is known.
        self._is_stopped, self._next_paint = False, 0.0
        self.field = QLineEdit(placeholderText="suspicion > 1 and target is unset")
        self.anyone = chip("Any agent", False, "Search for every agent, and not only the watched one")
        self.buttons = {way: chip(way.capitalize(), hint=hint) for way, hint in _HINTS.items()}
        self.stop, close = chip("Stop", hint="Stop searching (Esc)"), chip("✕", hint="Close (Esc)")
        self.status = ShortLabel("dim")
        controls = strip(self.field, self.anyone, *self.buttons.values(), self.status, self.stop, close)
        self.status.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.status.setIndent(6)
        self.field.setFixedWidth(250)
        column(self, controls)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._read_some)
        for way, button in self.buttons.items():
            button.clicked.connect(lambda checked=False, way=way: self.go(way))
        self.stop.clicked.connect(self._stop)
        close.clicked.connect(self._close)
        self.field.textEdited.connect(self._forget)
        self.anyone.toggled.connect(self._follow)
        for signal in (context.session.rewritten, context.session.advanced, context.selection.agent_changed):
            signal.connect(self._follow)
        self.stop.hide()
        self.hide()

    def open(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()
        self.changed.emit()

    def go(self, way: Way) -> None:
        if self.isHidden() or not self.field.text().strip():
            self.open()
        if self.field.text().strip() and (self.search or self._start()):
            self._context.session.play(False)
            self._way, self._is_stopped = way, False
            self._read_some()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            (self._stop if self.stop.isVisible() else self._close)()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            is_back = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.go("previous" if is_back else "next" if self.search else "first")

    @property
    def _agent(self) -> str:
        return ANYONE if self.anyone.isChecked() else self._context.selection.agent or ANYONE

    def _start(self) -> bool:
        self._forget()
        if run := self._context.session.run:
            try:
                self.search = Search(run.recording, self.field.text(), self._agent, run.target.present)
            except ExpressionError as error:
                self._say(str(error), "failure")
                self.field.setSelection(error.start, error.end - error.start)
        return self.search is not None

    def _follow(self) -> None:
        search, session = self.search, self._context.session
        if search is None:
            return
        if not (session.run and session.run.recording is search.recording and self._agent == search.agent):
            self._start()
        if not (self._is_stopped or self._timer.isActive()):
            self._timer.start(_WAIT_IN_PLAY if session.playing else 0)

    def _forget(self) -> None:
        self.search, self._way, self._is_stopped = None, None, False
        self.stop.hide()
        self._say("")
        self.changed.emit()

    def _stop(self) -> None:
        self._way, self._is_stopped = None, True
        self._timer.stop()
        self._report()
        self.changed.emit()

    def _close(self) -> None:
        self.hide()
        self._forget()
        if parent := self.parentWidget():
            parent.setFocus()

    def _read_some(self) -> None:
        if (search := self.search) is None:
            return
        until = perf_counter() + _BUDGET
        while not search.is_done and perf_counter() < until:
            search.read()
        if not search.is_done:
            self._timer.start(_WAIT_IN_PLAY if self._context.session.playing else 0)
        self._go_if_known(search)
        self._report()
        if search.is_done or perf_counter() > self._next_paint:
            self._next_paint = perf_counter() + _BETWEEN_PAINTS
            self.changed.emit()

    def _go_if_known(self, search: Search) -> None:
        context = self._context
        if self._way is None or context.session.run is None:
            return
        now = context.session.run.moment.frame
        if self._way == "previous":
            found = search.before(now) if search.frame >= now or search.is_done else None
        else:
            found = search.after(now if self._way == "next" else -1)
        if found:
            self._way, agents = None, search.agents_at(found.start)
            context.session.seek(search.recording.end_of(found.start))
            if context.selection.agent not in agents:
                self.anyone.setChecked(True)  # Or watching that agent would narrow the search to it.
                context.selection.watch(agents[0])
        elif search.is_done:
            if search.found[ANYONE]:
                context.session.refused.emit(f"There is no {self._way} match.")
            self._way = None

    def _report(self) -> None:
        if (search := self.search) is None or (run := self._context.session.run) is None:
            return
        recording, found = search.recording, search.found[ANYONE]
        self.stop.setVisible(not (search.is_done or self._is_stopped))
        text = f"{len(found):,} found"
        if not search.is_done:
            share = (search.frame - recording.first) / (recording.end + 1 - recording.first)
            text = f"{'Stopped at ' if self._is_stopped else ''}{int(100 * share)}% · {text}"
        elif not found:
            text = f"It never holds for {search.agent or 'any agent'}"
        elif (here := search.before(run.moment.frame + 1)) and run.moment.frame in here:
            text = f"{found.index(here) + 1:,} of {len(found):,} · frames {here.start:,}–{here[-1]:,}"
        self._say(search.error or text, "failure" if search.error else "dim")

    def _say(self, text: str, tone: str = "dim") -> None:
        """An error takes the buttons' room, so that it can be read."""
        self.status.setText(text)
        self.status.setToolTip(tip(text))
        set_tone(self.status, tone)
        for button in self.buttons.values():
            button.setHidden(tone == "failure")
