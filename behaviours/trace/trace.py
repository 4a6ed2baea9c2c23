"""The chunks of one run, and how to find a frame or an event in them."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from behaviours.engine.events import Event
from behaviours.trace.checkpoints import Checkpoint
from behaviours.trace.chunk_cache import ChunkCache
from behaviours.trace.chunks import Chunk, FinishedChunk, Notes, OpenChunk, times_in
from behaviours.trace.event_blocks import EventBlock
from behaviours.trace.kinds import EventKind
from behaviours.trace.pose_reader import PoseReader

_BLOCKS_KEPT = 64
_STATES_KEPT = 6
_POSES_KEPT = 24


class Moment(NamedTuple):
    """A point in a run. Bodies are as at the start of `frame`, and events before `event` have happened."""

    frame: int
    event: int


class Trace:
    """The record of one run, as a list of chunks, of which the first has a saved state."""

    def __init__(self, chunks: list[Chunk], kinds: Mapping[str, EventKind]) -> None:
        self.chunks = chunks
        self.kinds = kinds  # Of its events, by name.
        self._unpacked_block = ChunkCache(_BLOCKS_KEPT, FinishedChunk.event_block)
        self._packed_notes = ChunkCache(_BLOCKS_KEPT, FinishedChunk.read_notes)
        poses = self._poses = PoseReader()
        # The last two arguments change when a command moves a body in the frame that has yet to run.
        self._posed = ChunkCache(_POSES_KEPT, lambda chunk, frame, rows, moved: poses.pose_in(chunk, frame))
        self._parsed = ChunkCache(_STATES_KEPT, lambda chunk: Checkpoint(chunk.state))

    @property
    def first(self) -> int:
        return self.chunks[0].first

    @property
    def end(self) -> int:
        """The frame that had yet to run. Its commands may have been applied, and it can be looked at."""
        return self.chunks[-1].end

    @property
    def latest(self) -> Moment:
        return Moment(self.end, self.chunks[-1].end_event)

    @property
    def first_event(self) -> int:
        return self.chunks[0].starts[0]

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(chunk.size for chunk in self.chunks)

    @property
    def timed(self) -> tuple[str, ...]:
        """The names of the work that each frame's time is split among."""
        return self.chunks[-1].timed

    def kind_of(self, event: Event) -> EventKind:
        """One that is not declared is in no group, and is shown by its name."""
        return self.kinds.get(event.kind) or EventKind(event.kind, "", "{kind} {it}")

    def index_of(self, frame: int) -> int:
        return max(0, bisect_right(self.chunks, frame, key=lambda chunk: chunk.first) - 1)

    def chunk_at(self, frame: int) -> Chunk:
        return self.chunks[self.index_of(frame)]

    def pose(self, frame: int) -> dict[str, NDArray[np.float32]]:
        """Each column of the bodies at the start of a frame. It is shared, and must not be changed."""
        chunk = self.chunk_at(frame)
        return self._posed(chunk, frame, chunk.rows, chunk.moved[frame - chunk.first])

    def first_in(self, frame: int) -> int:
        """The number of a frame's first event. Past either end of the recording, that end."""
        if frame > self.end:
            return self.latest.event
        chunk = self.chunk_at(frame)
        return chunk.starts[max(0, frame - chunk.first)]

    def start_of(self, frame: int) -> Moment:
        """Just before the frame's senses and trees, with its commands applied."""
        frame = min(max(frame, self.first), self.end)
        if frame == self.end:
            return self.latest
        chunk = self.chunk_at(frame)
        return Moment(frame, chunk.ready[frame - chunk.first])

    def end_of(self, frame: int) -> Moment:
        """After all of the frame's events."""
        return Moment(frame, self.first_in(frame + 1))

    def events(
        self, start: int, stop: int, agent: str | None = None, kinds: Collection[str] = ()
    ) -> Iterator[Event]:
        """Those held from number `start` up to `stop`; only one agent's, or of some kinds, if given."""
        for event_block in self.event_blocks(start, stop):
            yield from event_block.events(start, stop, agent, kinds)

    def event_blocks(self, start: int, stop: int) -> Iterator[EventBlock]:
        return map(self.event_block, self.chunks_of(start, stop))

    def event_block(self, chunk: Chunk) -> EventBlock:
        return chunk.event_block() if isinstance(chunk, OpenChunk) else self._unpacked_block(chunk)

    def chunks_of(self, start: int, stop: int, backwards: bool = False) -> Iterator[Chunk]:
        """Those that have any of the numbers from `start` up to `stop`."""
        low, high = (bisect_right(self.chunks, number, key=_first_event) for number in (start, stop - 1))
        indices = range(max(0, low - 1), high) if start < stop else range(0)
        for chunk in map(self.chunks.__getitem__, reversed(indices) if backwards else indices):
            if chunk.end_event > max(start, chunk.starts[0]):
                yield chunk

    def event(self, number: int | None) -> Event | None:
        return None if number is None else next(self.events(number, number + 1), None)

    def notes(self, chunk: Chunk) -> Notes:
        return chunk.notes if isinstance(chunk, OpenChunk) else self._packed_notes(chunk)

    def commands(self, first: int) -> Iterator[tuple[int, Document]]:
        """Each command from that frame on, with its frame."""
        for chunk in self.chunks[self.index_of(first) :]:
            yield from (entry for entry in self.notes(chunk).commands if entry[0] >= first)

    def checkpoint(self, frame: int) -> int:
        """The index of the latest chunk that has a saved state, at or before a frame."""
        return next(index for index in range(self.index_of(frame), -1, -1) if self.chunks[index].has_state)

    def divergence_before(self, frame: int) -> Event | None:
        """The event of the latest resume, up to a frame, before which frames ran differently."""
        chunks = reversed(self.chunks[: self.index_of(frame) + 1])
        starts = (chunk.starts[0] for chunk in chunks if chunk.has_state and self.notes(chunk).is_jump)
        return next(
            (one for start in starts for one in self.events(start, start + 2, kinds=("diverged",))), None
        )

    def state(self, index: int) -> Checkpoint:
        return self._parsed(self.chunks[index])

    def id_in(self, row: int, frame: int) -> str:
        """Of the entity in that row of the frame's poses."""
        index = self.checkpoint(frame)
        ids = [own for own, _, _ in self.state(index).world["roll"]]
        for chunk in self.chunks[index : self.index_of(frame) + 1]:
            ids += (one.id for change in self.notes(chunk).changes for one in change.newcomers)
        return str(ids[row])

    def times(self, first: int, end: int) -> NDArray[np.float32]:
        """The seconds that each of `timed` took, for the frames from `first` up to `end`."""
        chunks = self.chunks[self.index_of(first) : self.index_of(end) + 1]
        table = np.concatenate([times_in(chunk, self.timed) for chunk in chunks])
        return table[max(0, first - chunks[0].first) : max(0, end - chunks[0].first)]

    def drop_oldest(self) -> list[Chunk]:
        """Drops and returns the chunks before the second saved state, if there is one."""
        second = next((index for index, chunk in enumerate(self.chunks) if index and chunk.has_state), 0)
        dropped, self.chunks[:second] = self.chunks[:second], []
        for cache in (self._unpacked_block, self._packed_notes, self._posed, self._poses, self._parsed):
            cache.forget_before(self.first)
        return dropped


def _first_event(chunk: Chunk) -> int:
    return chunk.starts[0]
