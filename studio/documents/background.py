"""Work that would hold the window up, such as reading git."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")
_POLL_MS = 15


class Background(QObject):
    """A thread that does one job at a time. Only the latest job's answer is given, on the window's thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._latest: tuple[Future[Any], Callable[[Future[Any]], None]] | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._look)

    @property
    def is_busy(self) -> bool:
        return self._latest is not None

    def start(self, job: Callable[[], T], then: Callable[[Future[T]], None]) -> None:
        self.forget()
        self._latest = self._thread.submit(job), then
        self._poll.start()

    def forget(self) -> None:
        if self._latest:
            self._latest[0].cancel()
        self._latest = None
        self._poll.stop()

    def finish(self) -> None:
        """Waits for the answer."""
        if latest := self._latest:
            self._latest = None
            self._poll.stop()
            latest[0].exception()
            latest[1](latest[0])

    def _look(self) -> None:
        if self._latest and self._latest[0].done():
            self.finish()
