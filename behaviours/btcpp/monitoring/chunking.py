"""Packs the events of one agent that has no body into chunks."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
import numpy as np

from behaviours.assets.files import Document
from behaviours.btcpp.monitoring.declarations import AGENT
from behaviours.engine.events import Record
from behaviours.trace.checkpoints import PackedState, Packing, as_json
from behaviours.trace.chunks import CHUNK_FRAMES, Change, Chunk, Layout, OpenChunk

_LAYOUT = Layout(("present",), ())
_PRESENT = np.ones(1, "<f4").tobytes()
_TURN = 256  # Events that are packed together. Reading any one unpacks them all.
_STATE_FRAMES = 60 * CHUNK_FRAMES
_STATE_EVENTS = 20_000


class SavedAgent(NamedTuple):
    """What a chunk's saved state has of the agent."""

    fields: Document
    keys: dict[str, tuple[Any, int]]  # Each one's value, and the event that wrote it.
    nodes: dict[str, Document]


class Chunker:
    """The writer of a growing list of chunks, of which the last is open. Events go in its latest frame."""

    def __init__(self, save: Callable[[], SavedAgent]) -> None:
        self.chunks: list[Chunk] = []
        self._save = save
        self._edits: dict[str, Document] = {}
        self._saved_at = 0, 0  # The frame and the event.
        self._open = self._begin(0, 0, True)

    @property
    def frame(self) -> int:
        return self._open.end

    def add(self, records: list[Record]) -> None:
        for start in range(0, len(records), _TURN):
            self._open.add([AGENT, *records[start : start + _TURN]])

    def number_of(self, index: int) -> int:
        """That which the record at this index will have, in the next list to be added."""
        return self._open.end_event + index + index // _TURN + 1

    def leave_gap(self) -> None:
        """Uses up a number, so that the moment after the latest event is not yet the present."""
        self._open.add([AGENT])

    def edit(self, documents: dict[str, Document]) -> None:
        self._edits |= documents
        changes = self._open.notes.changes
        changes.append(Change(self.frame, dict(documents)))

    def go_to(self, frame: int) -> None:
        """Ends each frame before that one."""
        while (count := min(frame, (chunk := self._open).first + CHUNK_FRAMES) - chunk.end) > 0:
            chunk.starts += [chunk.end_event] * count
            chunk.ready += chunk.starts[-1 - count : -1]
            chunk.moved += [0] * count
            chunk.end += count
            if chunk.end == chunk.first + CHUNK_FRAMES:
                self.chunks[-1] = chunk.packed()
                frames, events = chunk.end - self._saved_at[0], chunk.end_event - self._saved_at[1]
                is_due = frames >= _STATE_FRAMES or events >= _STATE_EVENTS
                self._open = self._begin(chunk.end, chunk.end_event, is_due)

    def _begin(self, frame: int, event: int, with_state: bool) -> OpenChunk:
        chunk = OpenChunk(_LAYOUT, frame, event, Packing(self._state(event) if with_state else b""))
        chunk.rows, chunk.still = 1, _PRESENT
        if with_state:
            self._saved_at = frame, event
        self.chunks.append(chunk)
        return chunk

    def _state(self, event: int) -> bytes:
        agent, pack = self._save(), msgspec.msgpack.encode
        roll = [(AGENT, {"tree": AGENT}, True)]
        world = as_json({"roll": roll, "trees": {"events": event, "shared": {}}, "edits": self._edits})
        own = pack((agent.fields, {"keys": agent.keys}))
        return pack(PackedState(world, {}, {AGENT: own}, {AGENT: as_json(agent.nodes)}, pack({})))
