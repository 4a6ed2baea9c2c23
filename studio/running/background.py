"""Work that a panel does on a thread, such as waiting for a pool's workers."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

T = TypeVar("T")
_ANSWER_MS = 15
Work = Callable[[Callable[[], bool]], None]  # It is given a way to ask whether it should stop.


class Background(QObject):
    """A thread for one piece of work at a time. The work touches no widget: its owner looks when `polled`."""

    polled = Signal()  # At intervals, and a last time when it is no longer running.

    def __init__(self, parent: QObject, milliseconds: int) -> None:
        super().__init__(parent)
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()
        self._faults: list[Exception] = []
        self._timer = QTimer(self, interval=milliseconds)
        self._timer.timeout.connect(self._poll)

    @property
    def is_running(self) -> bool:
        return self._thread is not None

    def start(self, work: Work) -> None:
        """Any earlier work is stopped, and this begins when that has ended. The window waits for neither."""
        self.stop()
        earlier, stopping = self._thread, threading.Event()

        def run() -> None:
            if earlier:
                earlier.join()
            try:
                work(stopping.is_set)
            except Exception as fault:
                self._faults.append(fault)

        self._thread, self._stopping = threading.Thread(target=run, daemon=True), stopping
        self._thread.start()
        self._timer.start()

    def poll_every(self, milliseconds: int) -> None:
        self._timer.setInterval(milliseconds)

    def stop(self) -> None:
        self._stopping.set()

    def close(self) -> None:
        """Stops it, and waits."""
        self.stop()
        if self._thread:
            self._thread.join()
            self._poll()

    def _poll(self) -> None:
        if self._thread is None or not self._thread.is_alive():
            self._thread = None
            self._timer.stop()
        self.polled.emit()
        while self._faults:  # The window tells of them, or work that broke off would look finished.
            fault = self._faults.pop(0)
            sys.excepthook(type(fault), fault, fault.__traceback__)


class Answering(QObject):
    """Background work that gives one answer. Only the latest is handed over, on the window's thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._background = Background(self, _ANSWER_MS)
        self._background.polled.connect(self._look)
        self._latest: tuple[Future[Any], Callable[[Future[Any]], None]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._latest is not None

    def start(self, job: Callable[[Callable[[], bool]], T], then: Callable[[Future[T]], None]) -> None:
        answer = Future[T]()

        def work(stopped: Callable[[], bool]) -> None:
            try:
                if not stopped():
                    answer.set_result(job(stopped))
            except Exception as error:
                answer.set_exception(error)

        self._latest = answer, then
        self._background.start(work)

    def forget(self) -> None:
        self._latest = None
        self._background.stop()

    def finish(self) -> None:
        """Waits for the answer."""
        if latest := self._latest:
            self._latest = None
            latest[0].exception()
            latest[1](latest[0])

    def _look(self) -> None:
        if self._latest and self._latest[0].done():
            self.finish()
