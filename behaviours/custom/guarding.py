"""Runs a project's own code so that an exception, or a call that goes on for seconds, is located."""

import _thread
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from behaviours.assets.problems import BadInput, Problem
from behaviours.custom.tracebacks import is_own_file, own_calls
from behaviours.engine.pausing import PAUSES, Pauses

T = TypeVar("T")

PATIENCE = 2.0  # Seconds.
# Unused by Python programs, and harmless if it comes late. Windows has only the second.
_ALARM = getattr(signal, "SIGURG", signal.SIGABRT)
_LOOK, _QUICK_LOOK = 0.1, 0.003  # Seconds between the watchdog's looks; and where the code can be paused.
# The packages that a frame is not paused inside. The first four may have the world half changed.
_UNBROKEN = ("behaviours", "levels", "runtime", "studio", "numba", "importlib")


class NodeError(BadInput):
    """The error for an exception in a project's own node.

    The node has failed, and its frame has been completed.
    """


class Fault(Exception):
    """What went wrong in a project's code, and at which of its lines."""

    def __init__(self, error: BaseException, folder: Path, fallback: Path) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(Path(frame.filename), frame.lineno) for frame in frames]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((Path(error.filename), error.lineno))
        path, line = next(
            (place for place in reversed(places) if is_own_file(place[0], folder)), (fallback, None)
        )
        self.file = path.relative_to(folder.parent).as_posix()
        self.place = (f"line {line}",) if line else ()
        self.calls = own_calls(error, folder)
        super().__init__(_missing_file(error, folder.parent) or _cause(error))

    def problem(self, who: str = "") -> Problem:
        return Problem(self.file, self.place, f"{who}{self}", traceback=self.calls)


class _Overrun(BaseException):
    """The interruption of a project's code that has run for too long.

    Not an Exception, so that the code being stopped does not catch it by accident.
    """

    def __init__(self) -> None:
        super().__init__(f"it ran for more than {PATIENCE:g} s without returning, and was stopped here")


def _missing_file(error: BaseException, project: Path) -> str:
    """By its path in the project, since a packed copy is in another folder each time."""
    if not isinstance(error, FileNotFoundError) or not isinstance(error.filename, str):
        return ""
    if not (path := Path(error.filename).resolve()).is_relative_to(project):
        return ""
    advice = 'if the project has it, list it under "include" in project.json'
    return f"FileNotFoundError: {path.relative_to(project).as_posix()} is missing; {advice}"


def _cause(error: BaseException) -> str:
    """On one line."""
    if isinstance(error, _Overrun):
        return str(error)
    if type(error).__name__ == "BdbQuit":  # By name, since importing bdb would slow every start.
        return "Python's debugger was quit here, or has no terminal to read from"
    said = error.msg if isinstance(error, SyntaxError) else str(error)
    words = ", ".join(filter(None, (said, *getattr(error, "__notes__", ())))).split()
    return f"{type(error).__name__}: {' '.join(words)}".removesuffix(": ")


class _Watchdog:
    """A timer that interrupts the main thread when a project's code hangs, or keeps a window waiting.

    It only reads a clock to stop a hang or offer a pause: no result depends on it.
    """

    def __init__(self) -> None:
        self.started: float | None = None
        self.has_ended_wait = False  # In this call. A read that is ended fails with an OSError.
        self._thread: threading.Thread | None = None
        self._pauses: Pauses | None = None  # Those of this call's frame.
        self._folder = Path()
        self._quick_until = 0.0  # It looks often while a project's code is being run in such frames.
        self._roused = threading.Event()

    def arm(self, folder: Path) -> None:
        if self._thread is None or not self._thread.is_alive():
            signal.signal(_ALARM, self._on_alarm)
            self._thread = threading.Thread(target=self._watch, name="skulk watchdog", daemon=True)
            self._thread.start()
        self.has_ended_wait, self._pauses, self._folder = False, PAUSES.get(), folder
        self.started = now = time.monotonic()
        if self._pauses and now > self._quick_until - 1:
            self._quick_until = now + 2 * PATIENCE
            sys.setswitchinterval(_QUICK_LOOK / 3)  # Or a busy loop keeps the watchdog waiting for 5 ms.
            self._roused.set()

    def _running_for(self) -> float:
        started = self.started
        return 0 if started is None else time.monotonic() - started

    def _overdue(self) -> bool:
        return self._running_for() > PATIENCE

    def _is_pause_due(self) -> bool:
        pauses = self._pauses
        return pauses is not None and pauses.is_open and self._running_for() > _QUICK_LOOK

    def _watch(self) -> None:
        main = threading.main_thread().ident or 0
        while True:
            self._roused.wait(_QUICK_LOOK if time.monotonic() < self._quick_until else _LOOK)
            self._roused.clear()
            if not (self._overdue() or self._is_pause_due()):
                continue
            if sys.platform != "win32":
                signal.pthread_kill(main, _ALARM)  # A real signal also cuts a sleep short.
            else:
                self._interrupt_on_windows(main)

    def _interrupt_on_windows(self, main: int) -> None:
        from behaviours.custom import waking  # Its imports would slow every start.

        _thread.interrupt_main(_ALARM)
        waking.end_sleep()
        if not self._overdue():
            return
        time.sleep(_LOOK)
        frame = sys._current_frames()[main]
        is_in_debugger = _is_debugged() or any(one.f_trace for one, _ in traceback.walk_stack(frame))
        if self._overdue() and not is_in_debugger:  # The handler has not run, so the thread is waiting.
            self.has_ended_wait = True
            waking.end_wait(main, frame)

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        if _is_debugged():
            self.started = None
        elif self._overdue():
            self.started = time.monotonic()
            if not _is_compiling(frame):
                raise _Overrun
        elif self._is_pause_due():
            if self._is_in_own_code(frame):
                self._offer_pause()
            elif sys.getprofile() is None:
                sys.setprofile(self._on_call)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> None:
        """Waits for the way back, since code that keeps asking the world is seldom in its own lines."""
        if self.started is None:
            sys.setprofile(None)
        elif event == "return" and self._is_in_own_code(frame.f_back):
            sys.setprofile(None)
            self._offer_pause()

    def _is_in_own_code(self, frame: FrameType | None) -> bool:
        """Or in a library that this has called, with none of Skulk's own work half done in between."""
        if frame is None or _package_of(frame) in _UNBROKEN:
            return False
        frames = [one for one, _ in traceback.walk_stack(frame)]
        free = list(takewhile(lambda one: _package_of(one) not in _UNBROKEN, frames))
        own = [is_own_file(Path(one.f_code.co_filename), self._folder) for one in frames]
        return any(own[: len(free)]) and not any(own[len(free) :])

    def _offer_pause(self) -> None:
        """The window may call a project's code meanwhile, and its time is not this call's."""
        started, pauses, folder = self.started, self._pauses, self._folder
        if started is not None and pauses:
            self.started, waited = None, pauses.waited
            pauses.offer()
            self._pauses, self._folder = pauses, folder
            self.started = started + pauses.waited - waited
            self._quick_until = time.monotonic() + 2 * PATIENCE


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "")).partition(".")[0]


def _is_compiling(frame: FrameType | None) -> bool:
    """The first question that a project's code asks of the world may wait for a kernel, which is no hang."""
    return any(_package_of(one) == "numba" for one, _ in traceback.walk_stack(frame))


def _is_debugged() -> bool:
    monitoring = getattr(sys, "monitoring", None)  # What debuggers use from Python 3.12 on.
    return sys.gettrace() is not None or bool(monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID))


_watchdog = _Watchdog()


def guarded(folder: Path, source: Path, call: Callable[..., T], *arguments: Any, timed: bool = True) -> T:
    """Raises `Fault` for anything that the call raises. `folder` holds the project's code."""
    watch = timed and _watchdog.started is None and threading.current_thread() is threading.main_thread()
    try:
        try:
            if watch:
                _watchdog.arm(folder)
            return call(*arguments)
        finally:
            if watch:
                _watchdog.started = None
    except Fault:
        raise
    except (Exception, SystemExit, _Overrun) as error:
        if watch and _watchdog.has_ended_wait and isinstance(error, OSError):
            raise Fault(_Overrun().with_traceback(error.__traceback__), folder, source) from error
        raise Fault(error, folder, source) from error
