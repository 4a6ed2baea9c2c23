"""Lets whoever runs a long frame or job leave it for a moment, so that a window goes on answering."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter


class Pauses:
    """The base of what is offered the pauses in a frame.

    Between systems, between agents' passes and in a project's own code, the world can be read. Nothing may
    change it there, so a run is the same however often it pauses.
    """

    is_open = False  # Not while the frame's commands are carried out, or it is recorded.
    waited = 0.0  # The seconds spent in pauses.

    def offer(self) -> None:
        """Returns when the frame is to go on."""


# Each thread and each greenlet has its own, so a world that runs elsewhere is not paused.
PAUSES: ContextVar[Pauses | None] = ContextVar("pauses", default=None)
# For compiling, checking and importing. A frame may compile with the world half changed, so it passes these.
BREAKS: ContextVar[Pauses | None] = ContextVar("breaks", default=None)


def give_way() -> None:
    """For a long loop that only reads documents. No cache that others read may be half filled here."""
    if breaks := BREAKS.get():
        breaks.offer()


@contextmanager
def giving_way() -> Iterator[None]:
    """For a part of a frame that leaves the world alone, and so can be paused wherever it gives way."""
    token = BREAKS.set(PAUSES.get())
    try:
        yield
    finally:
        BREAKS.reset(token)


def offer_pause(is_last: bool = False) -> None:
    """From the first offer in a frame until the last, a project's own code can be paused too."""
    if pauses := PAUSES.get():
        pauses.offer()
        pauses.is_open = not is_last


def work_clock(kind: ContextVar[Pauses | None] = PAUSES) -> float:
    """Seconds, for timing a frame's work. It stands still in a pause."""
    pauses = kind.get()
    return perf_counter() - pauses.waited if pauses else perf_counter()
