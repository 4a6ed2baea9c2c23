"""Does one thing in the studio's window, answers whatever that asks, and times it until the window is idle."""

import gc
from itertools import count
from time import perf_counter, sleep, thread_time
from typing import NamedTuple

from PySide6.QtCore import QEvent, QFileInfo, Qt, QThread, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
)
from shiboken6 import isValid

from studio.look.finder import Finder

_LONGEST = 60  # Seconds on the clock for one action.
_IDLE = 0.0005  # Seconds of CPU in a turn that had nothing to do.
_AGREEING = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.Discard, QMessageBox.StandardButton.Ok


class Cost(NamedTuple):
    """Milliseconds of the window's thread: its longest turn, and all of them."""

    stall: float
    total: float


class ActionTimer:
    """The clock, and a user who types a new name, takes the first choice or agrees, and closes other dialogs."""

    def __init__(self, window, scratch):
        self._window, self._scratch, self._numbers = window, scratch, count()
        self._laps, self._since, self._typed_in = [], 0.0, None
        self.file_to_open = None
        # The studio waits for a pause in the editing. Nothing is lost by not sitting through each.
        timers = (one for one in gc.get_objects() if isinstance(one, QTimer) and isValid(one))
        self._pauses = [one for one in timers if one.isSingleShot() and 0 < one.interval() <= 500]

    def time(self, action, checks=False, applies=True) -> Cost:
        """Checking the project and applying an edit to the game can be left out, where they are timed already."""
        self._laps, self._since, self._answers = [], thread_time(), 4
        self._window.context.workspace._check_soon.blockSignals(not checks)
        self._window.context.edits._edit_soon.blockSignals(not applies)
        self._answer_soon()
        action()
        for _ in range(3):  # Laying out and painting count as part of it.
            QApplication.sendPostedEvents()
        quiet, give_up = 0, perf_counter() + _LONGEST
        while quiet < 3 and perf_counter() < give_up:
            is_busy = self._lap() > _IDLE
            if is_busy or self._answer() or self._end_a_pause():
                quiet = 0
            else:
                quiet += 1
                sleep(0.002)
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if self._window.context.session.playing:
                self._window.context.session.play(False)
        self._answering.stop()
        return Cost(1000 * max(self._laps), 1000 * sum(self._laps))

    def _lap(self):
        self._laps.append((now := thread_time()) - self._since)
        self._since = now
        return self._laps[-1]

    def _end_a_pause(self):
        timer = next((one for one in self._pauses if isValid(one) and one.isActive()), None)
        if timer:
            timer.stop()
            timer.timeout.emit()
        return timer is not None

    def _answer_soon(self):
        """A modal dialog runs an event loop of its own, in which only a timer can answer it."""

        def answer():
            self._answer_soon()
            if QThread.currentThread().loopLevel() and QApplication.activeModalWidget():
                self._lap()
                self._answer()

        self._answering = QTimer(self._window, singleShot=True, interval=20, timeout=answer)
        self._answering.timeout.connect(self._answering.deleteLater)
        self._answering.start()

    def _answer(self):
        """Returns whether anything was open."""
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self._other_window()
        if front is None:
            return self._type_in_search()
        self._answers -= 1
        if self._answers < 0 or not self._fill_in(front):
            front.reject() if isinstance(front, QDialog) else front.close()
        return True

    def _other_window(self):
        own = self._window, *self._window.arranger.windows.values()
        if sum(one.isVisible() for one in QApplication.topLevelWindows()) <= len(own):
            return None
        return next(
            (one for one in QApplication.topLevelWidgets() if one.isVisible() and one not in own), None
        )

    def _fill_in(self, front):
        name = f"named_{next(self._numbers)}"
        if isinstance(front, QFileDialog):
            is_saving = front.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            path = self._scratch / name if is_saving or self.file_to_open is None else self.file_to_open
            if front.fileMode() == QFileDialog.FileMode.Directory:
                path.mkdir(exist_ok=True)
            elif not (is_saving or QFileInfo(str(path)).exists()):
                return False
            front.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            self._since = thread_time()  # The system's own dialog is usually shown, and not this.
            self._laps.pop()
            front.accept()
        elif isinstance(front, QInputDialog):
            if front.inputMode() == QInputDialog.InputMode.TextInput:
                front.setTextValue(name)
            front.accept()
        elif isinstance(front, QMessageBox):
            next(filter(None, map(front.button, _AGREEING)), front.buttons()[0]).click()
        elif isinstance(front, Finder) and self._answers == 3:
            QTest.keyClicks(front.search, "se")
        elif isinstance(front, Finder) and type(front).__name__ != "CommandPalette":
            QTest.keyClick(front.search, Qt.Key.Key_Return)
        elif isinstance(front, QMenu):
            for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
                QTest.keyClick(front, key)
        else:
            return False
        return True

    def _type_in_search(self):
        """In a search field that the action has gone to: a letter, and then its deletion."""
        field = self._window.focusWidget()
        if self._typed_in:
            self._typed_in.clear()
            self._typed_in.clearFocus()
            self._typed_in = None
        elif isinstance(field, QLineEdit) and field.placeholderText().startswith(("Search", "Find")):
            QTest.keyClicks(field, "t")
            self._typed_in = field
        else:
            return False
        return True
