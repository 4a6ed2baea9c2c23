"""Works out which shapes a game was showing at a frame."""

from functools import lru_cache

import msgspec

from behaviours.trace.chunks import Chunk
from behaviours.trace.shapes import Group, Shape
from behaviours.trace.trace import Trace

_CHANGES = msgspec.msgpack.Decoder(list[tuple[int, str, str, msgspec.Raw]])
_SHAPES = msgspec.msgpack.Decoder(tuple[Shape, ...])
_CHUNKS_KEPT = 2000  # A minute of them, where they are ended early for streaming.

Groups = dict[Group, tuple[Shape, ...]]


class ShapeStates:
    """A reader of a trace's shapes. A chunk that has a saved state starts with all that there are.

    A group that cannot be read, such as one with a later release's kind of shape, is left out.
    """

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._changes = lru_cache(2)(_changes_in)
        self._outcome = lru_cache(_CHUNKS_KEPT)(lambda chunk: self._until(chunk, chunk.end))
        self._start: Chunk | None = None  # The chunk with the saved state that `_before` follows from,
        self._count = 0  # and how many chunks it has taken in.
        self._before: Groups = {}

    def at(self, frame: int) -> Groups:
        """A group that is the same object as in another frame has not changed."""
        trace = self._trace
        first, last = trace.checkpoint(frame), trace.index_of(frame)
        if trace.chunks[first] is not self._start or last - first < self._count:
            self._start, self._count, self._before = trace.chunks[first], 0, {}
        for chunk in trace.chunks[first + self._count : last]:
            self._before |= self._outcome(chunk)
        if last - first > self._count:
            self._count, self._before = last - first, _without_empty(self._before)
        return _without_empty(self._before | self._until(trace.chunks[last], frame))

    def _until(self, chunk: Chunk, frame: int) -> Groups:
        latest = {(body, name): raw for at, body, name, raw in self._changes(chunk.shapes) if at <= frame}
        return {group: _shapes_in(bytes(raw)) for group, raw in latest.items()}


def _without_empty(groups: Groups) -> Groups:
    return {group: shapes for group, shapes in groups.items() if shapes}


def _changes_in(packed: bytes) -> list[tuple[int, str, str, msgspec.Raw]]:
    try:
        return _CHANGES.decode(packed) if packed else []
    except (ValueError, RecursionError):
        return []


@lru_cache(64)
def _shapes_in(packed: bytes) -> tuple[Shape, ...]:
    try:
        return _SHAPES.decode(packed)
    except (ValueError, RecursionError):
        return ()
