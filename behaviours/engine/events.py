"""The log of every change and its cause."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

import msgspec

# As a cause: the event just before this one, of the same agent and frame.
PREVIOUS = -1
_SHARE = 128  # A full log drops one in so many of its frames at a time.

# Its kind, subject, detail and cause, and its basis if it has one.
Record = tuple[str, str, Any, int | None, *tuple[Any, ...]]

# Who writes a key: a part's address, the number of an event from outside the tree, or a system's name alone.
Writer = str | int | tuple[str] | None


class Event(msgspec.Struct, frozen=True):
    """One change. `cause` is an earlier event's number, or None if only time or the outside led to it.

    `basis` is for the debugger: a write's writer, or what a decision rested on. Old recordings have none.
    """

    number: int
    frame: int
    agent: str
    kind: str
    subject: str
    detail: Any
    cause: int | None
    basis: Any = None


class EventLog:
    """The log of the latest events, which drops the oldest frames beyond `capacity` entries.

    A record has no frame or agent of its own: frames are offsets into the list, and an agent's id stands
    before its records. So most node events are one tuple shared by all agents, and cost one append.
    """

    def __init__(self, capacity: int = 1_000_000) -> None:
        self.capacity = capacity
        self.records: list[Record | str] = []
        self.dropped = 0
        self.writer: Writer = None  # Whose code is running, and so makes any write that names no cause.
        self._first_frame = 0
        self._frame_starts = [0]

    @property
    def end(self) -> int:
        """The number that the next entry will get."""
        return self.dropped + len(self.records)

    @property
    def frame(self) -> int:
        return self._first_frame + len(self._frame_starts) - 1

    @property
    def whose_turn(self) -> str:
        return next((entry for entry in reversed(self.records) if isinstance(entry, str)), "")

    def first_in(self, frame: int) -> int:
        """The number at which a frame that has begun starts, or the oldest frame held if that is later."""
        return self._frame_starts[max(0, frame - self._first_frame)]

    def turn_to(self, agent: str) -> None:
        """Makes the events that follow this agent's."""
        self.records.append(agent)

    def add(self, kind: str, subject: str, detail: Any = None, cause: int | None = PREVIOUS) -> int:
        """Logs an event of the agent whose turn it is, and returns its number."""
        self.records.append((kind, subject, detail, cause))
        return self.dropped + len(self.records) - 1

    def add_for(
        self, agent: str, kind: str, subject: str, detail: Any = None, cause: int | None = None
    ) -> int:
        """Logs an event from outside any tree's pass."""
        records = self.records
        records.append(agent)
        records.append((kind, subject, detail, cause))
        return self.dropped + len(records) - 1

    def next_frame(self) -> None:
        self._frame_starts.append(self.dropped + len(self.records))
        if len(self.records) + len(self._frame_starts) > self.capacity:
            self._drop_oldest()

    def make_room(self) -> None:
        """Drops now what the end of the frame might have to, for a caller that has time to spare."""
        if len(self.records) + len(self._frame_starts) > self.capacity - self.capacity // _SHARE:
            self._drop_oldest()

    def _drop_oldest(self) -> None:
        """A few frames at a time, so that it is never slow; and never the latest that has ended."""
        starts = self._frame_starts
        count = max(0, min(len(starts) - 2, len(starts) // _SHARE + 1))
        del self.records[: starts[count] - self.dropped]
        self.dropped = starts[count]
        self._first_frame += count
        del starts[:count]

    def rewind(self, frame: int, end: int) -> None:
        """Goes back, or on, to a saved point. What led up to it is kept if this log holds it."""
        index = frame - self._first_frame
        starts = [*self._frame_starts, self.end]
        if 0 <= index < len(self._frame_starts) and starts[index] <= end <= starts[index + 1]:
            del self.records[end - self.dropped :]
            del self._frame_starts[index + 1 :]
        else:
            self.records.clear()
            self.dropped, self._first_frame, self._frame_starts = end, frame, [end]

    def since(self, number: int = 0, agent: str | None = None) -> Iterator[Event]:
        """The events still held from that number on, oldest first; only one agent's if it is named."""
        records = self.records
        first = max(0, number - self.dropped)
        turn = min(first, len(records) - 1)
        while turn > 0 and not isinstance(records[turn], str):
            turn -= 1
        whose = ""
        for index in range(max(turn, 0), len(records)):
            record = records[index]
            if isinstance(record, str):
                whose = record
            elif index >= first and agent in (None, whose):
                own = index + self.dropped
                kind, subject, detail, cause, *basis = record
                if cause == PREVIOUS:
                    cause = None if index == 0 or isinstance(records[index - 1], str) else own - 1
                frame = self._first_frame + bisect_right(self._frame_starts, own) - 1
                yield Event(own, frame, whose, kind, subject, detail, cause, *basis)

    def get(self, number: int) -> Event | None:
        """The event with that number, unless it has been dropped."""
        event = next(self.since(number), None)
        return event if event and event.number == number else None
