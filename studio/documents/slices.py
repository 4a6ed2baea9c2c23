"""Runs long work in short slices, between which the window answers."""

from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar, copy_context
from time import perf_counter
from typing import TypeVar

from greenlet import getcurrent, greenlet
from PySide6.QtCore import QObject, QTimer

from behaviours.engine.pausing import BREAKS, PAUSES, Pauses

T = TypeVar("T")
SLICE = 0.002  # Seconds. A kernel's call, or the recorder's work, can run past the end of one.


class SlicedCall(Pauses):
    """One call, on a greenlet of the window's own thread. It stops at the pauses of the kind it `takes`.

    The two take turns and never run at once, so nothing is locked, and the watchdog can still stop a hang.
    """

    def __init__(self, call: Callable[[], None], takes: ContextVar[Pauses | None]) -> None:
        self._call, self._takes = call, takes
        self._greenlet = greenlet(self._run)
        self._greenlet.gr_context = copy_context()  # Which says what to do about kernels yet to be compiled.
        self._until = 0.0
        self.slices = 0  # So far.

    @property
    def is_done(self) -> bool:
        return bool(self._greenlet.dead)

    def work(self, slices: int = 1) -> bool:
        """Returns whether the call is complete. Raises whatever it raises."""
        self._greenlet.parent = getcurrent()
        for _ in range(slices):
            self._until = perf_counter() + SLICE
            self.slices += 1
            self._greenlet.switch()
            if self.is_done:
                return True
        return False

    def abandon(self) -> None:
        """For work that is thrown away."""
        self._greenlet.parent = getcurrent()
        self._greenlet.throw()

    def offer(self) -> None:
        if (left := perf_counter()) >= self._until and (window := getcurrent().parent):
            window.switch()
            self.waited += perf_counter() - left

    def _run(self) -> None:
        for kind in (PAUSES, BREAKS):
            kind.set(self if kind is self._takes else None)
        self._call()


class SlicedJobs(QObject):
    """One job at a time, which goes on whenever the window is idle and stops wherever it calls `give_way`.

    A job may read a revision of the project and fill its caches, but must change nothing that is shown.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: tuple[SlicedCall, Callable[[], None]] | None = None
        self._going_on = QTimer(self, singleShot=True, interval=0)
        self._going_on.timeout.connect(self._work)

    @property
    def is_busy(self) -> bool:
        return self._current is not None

    def start(self, job: Callable[[], T], then: Callable[[Future[T]], None]) -> None:
        """Any earlier job is dropped with its `then`. That comes in a turn of the event loop of its own."""
        self.drop()
        answer = Future[T]()

        def call() -> None:
            try:
                answer.set_result(job())
            except Exception as error:
                answer.set_exception(error)

        self._current = SlicedCall(call, BREAKS), lambda: then(answer)
        self._going_on.start()

    def start_next_turn(self, then: Callable[[], None]) -> None:
        """For a step that cannot give way, so that it does not add to the wait for the one before."""
        self.start(lambda: None, lambda _: then())

    def drop(self) -> None:
        current, self._current = self._current, None
        if current:
            current[0].abandon()

    def finish(self) -> None:
        """Waits for the job, and for any that its end starts."""
        while self._current:
            self._work()

    def _work(self) -> None:
        if self._current is None:
            return
        call, then = self._current
        if call.is_done:
            self._current = None
            then()
        else:
            call.work()
            self._going_on.start()
