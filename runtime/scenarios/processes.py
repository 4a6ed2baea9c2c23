"""Workers in processes of this machine."""

import multiprocessing
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from ctypes import c_int
from multiprocessing.connection import Connection
from tempfile import TemporaryDirectory

from runtime.platform.cores import cores
from runtime.platform.terminal import guard_streams
from runtime.scenarios.packed import keep_copies_in
from runtime.scenarios.pools import WorkerLost

_FRAMES_WORTH_A_PROCESS = 30_000  # Starting one takes about as long as these.

# In a worker: how often its pool has abandoned its jobs, and how often it had when the present job was sent.
_abandonings, _when_sent = c_int(), 0


def is_abandoned() -> bool:
    """For a long job to ask, so that it does not hold up the next. It is never so outside a worker."""
    return _abandonings.value != _when_sent


def worth_starting(frames: int) -> int:
    """How many processes a series of this length is worth."""
    return min(cores(), 61, 1 + frames // _FRAMES_WORTH_A_PROCESS)  # Windows allows no more.


class Processes:
    """A pool of workers in processes of this machine.

    They start with the first job, and stay until `close`.
    """

    def __init__(self, count: int) -> None:
        self.count = count
        self.room = 2 * count
        self._pool: ProcessPoolExecutor | None = None

    def send(self, task: Callable[[], bytes]) -> Future[bytes]:
        while True:
            pool = self._pool or self._start()
            try:
                with _deaf_to_ctrl_c():
                    return pool.submit(_do, task, self._abandonings.value)
            except BrokenExecutor:
                self.close()

    def reply(self, future: Future[bytes]) -> bytes:
        try:
            return future.result()
        except BrokenExecutor:
            raise WorkerLost from None

    def abandon(self) -> None:
        if self._pool:
            self._abandonings.value += 1

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            for end in self._lifeline:
                end.close()
            pool.shutdown()
            self._copies.cleanup()

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        self._lifeline = context.Pipe(duplex=False)
        self._abandonings = context.RawValue(c_int)
        self._copies = TemporaryDirectory(prefix="skulk-", ignore_cleanup_errors=True)
        shared = self._lifeline[0], self._abandonings, self._copies.name
        self._pool = ProcessPoolExecutor(self.count, context, _enlist, shared)
        return self._pool


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile inherits that, and so prints no traceback while it is importing."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _do(task: Callable[[], bytes], abandonings: int) -> bytes:
    global _when_sent
    _when_sent = abandonings
    return b"" if is_abandoned() else task()


def _enlist(lifeline: Connection, abandonings: c_int, copies: str) -> None:
    """A worker ends at once when its parent closes the line, or dies."""
    global _abandonings
    _abandonings = abandonings
    keep_copies_in(copies)

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        shutil.rmtree(copies, ignore_errors=True)  # A parent that was killed cannot.
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    guard_streams()
    sys.stdout = sys.stderr  # What a project's own nodes print must not spoil the report.
    threading.Thread(target=end_with_parent, daemon=True).start()
