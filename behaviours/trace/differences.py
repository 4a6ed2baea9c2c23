"""Finds where two runs part."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from behaviours.engine.events import Event
from behaviours.trace.chunks import PLACED, Chunk, FinishedChunk
from behaviours.trace.trace import Trace

# These say what was done to a run, or keep the log's own books; they are not how it behaved.
NOT_BEHAVIOUR = frozenset(
    {
        "command",
        "reject",
        "revise",
        "edit",
        "forget",
        "reset",
        "note",
        "diverged",
        "test",
        "admit",
        "refuse_again",
        "enter",
        "leave",
        "no_transition",
    }
)


class Difference(NamedTuple):
    """The first events that differ, or else the row of the first body that does."""

    frame: int
    old: Event | None = None
    new: Event | None = None
    row: int | None = None


def first_difference(old: Trace, new: Trace, since: int = 0) -> Difference | None:
    """In the frames from `since` on that both have run. What was done to each is not compared."""
    frame, end = max(since, old.first, new.first), min(old.end, new.end)
    while frame < end:
        if are_identical(chunk := old.chunk_at(frame), new.chunk_at(frame)):
            frame = chunk.end
        elif found := difference_at(old, new, frame, commands=False):
            return found
        else:
            frame += 1
    return None


def are_identical(old: Chunk, new: Chunk) -> bool:
    """Whether both are finished, and hold the very same bytes of all that happened. This is quick."""
    parts = ("first", "starts", "records", "notes", "still", "moves")
    are_finished = isinstance(old, FinishedChunk) and isinstance(new, FinishedChunk)
    return are_finished and (old is new or all(getattr(old, part) == getattr(new, part) for part in parts))


def difference_at(
    old: Trace, new: Trace, frame: int, has_run: bool = True, commands: bool = True
) -> Difference | None:
    """In where the bodies are at its start, or in what happened in it; with `commands`, theirs too."""
    before, now = old.pose(frame), new.pose(frame)
    count = max(len(before["x"]), len(now["x"]))
    tables = [np.zeros((len(PLACED), count), np.float32) for _ in range(2)]
    for table, pose in zip(tables, (before, now), strict=True):
        table[:, : len(pose["x"])] = [pose[name] * pose["present"] for name in PLACED]
    if len(rows := (tables[0] != tables[1]).any(axis=0).nonzero()[0]):
        return Difference(frame, row=int(rows[0]))
    if not has_run:
        return None
    for was, is_now in zip_longest(_behaviour(old, frame, commands), _behaviour(new, frame, commands)):
        if was is None or is_now is None or _gist(was) != _gist(is_now):
            return Difference(frame, was, is_now)
    return None


def _behaviour(recording: Trace, frame: int, commands: bool) -> Iterable[Event]:
    start = recording.first_in(frame) if commands else recording.start_of(frame).event
    events = recording.events(start, recording.first_in(frame + 1))
    return (event for event in events if event.kind not in NOT_BEHAVIOUR)


def _gist(event: Event) -> tuple[str, ...]:
    """Without numbers, which an extra event shifts. As text, so that a NaN equals itself."""
    return event.agent, event.kind, event.subject, repr(event.detail)
