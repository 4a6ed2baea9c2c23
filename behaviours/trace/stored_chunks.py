"""A chunk as a file holds it. Its large parts are compressed apart, and unpacked only when they are read."""

import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.trace.chunks import FinishedChunk
from behaviours.trace.event_blocks import EventBlock, is_flat, stored_index, with_index
from behaviours.trace.planes import from_planes, to_planes
from behaviours.trace.state_blocks import StateIndex, joined_changes, split_changes
from behaviours.trace.stored_moves import ListedMoves, Motion, stored_moves
from behaviours.trace.tracks import CodedTracks

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_Part = TypeVar("_Part")
_LEVEL = 8  # Much higher ones take ten times as long, and gain 4%.
# For how many of a file's chunks each part is kept unpacked. A trace keeps event blocks itself.
_KEPT = {"state": 2, "still": 4, "motion": 8, "node_states": 64, "records": 1}


class ChunkRecord(msgspec.Struct, frozen=True, tag="stored", eq=False):
    """A chunk's record in a file. The first fields are a `PackedChunk`'s, and the last six are Zstandard."""

    first: int
    starts: list[int]
    ready: list[int]
    end_event: int
    notes: bytes
    columns: tuple[str, ...]
    rows: int
    moved: list[int]
    timed: tuple[str, ...]
    timings: bytes
    shapes: bytes
    size: int  # Unpacked.
    tracks: list[CodedTracks]
    listed: bytes  # `ListedMoves`.
    still: bytes  # Column by column, in planes.
    state: bytes
    index: bytes  # Of its events: see `stored_index`. Empty if they have none.
    state_index: bytes  # `StateIndex`. Empty if nodes' state was not recorded.
    events: bytes  # `_Events`.


class _Events(msgspec.Struct, array_like=True):
    """A chunk's events and its nodes' state. They are compressed together, as they hold the same points."""

    records: bytes
    node_states: bytes  # See `split_changes`.


_PLAIN = ChunkRecord.__struct_fields__[: ChunkRecord.__struct_fields__.index("tracks")]


def record_of(chunk: FinishedChunk) -> ChunkRecord:
    """Nearly all of this lets go of the interpreter, so it can run beside a game."""
    if isinstance(chunk, StoredChunk):
        return chunk.record
    listed, tracks, moved = stored_moves(chunk)
    still = np.frombuffer(chunk.still, "<i4").reshape(-1, len(chunk.columns))
    index, records = ([], chunk.records) if is_flat(chunk.records) else stored_index(chunk.records)
    state_index, node_states = split_changes(chunk.node_states or ())
    return ChunkRecord(
        **{name: getattr(chunk, name) for name in _PLAIN if name != "moved"},
        moved=moved,
        tracks=tracks,
        listed=_compressed(listed),
        still=_compressed(to_planes(still.T)),
        state=chunk.state and _compressed(chunk.state),
        index=_compressed(index) if index else b"",
        state_index=b"" if chunk.node_states is None else _compressed(state_index),
        events=_compressed(_Events(records, node_states)),
    )


class Unpacker:
    """The reader of the parts of one file's chunks, which keeps the latest of each kind.

    `damaged` makes the error for a part that cannot be read.
    """

    def __init__(self, damaged: Callable[[object], Exception]) -> None:
        self._damaged = damaged
        self._parts = {name: lru_cache(kept)(getattr(self, f"_{name}")) for name, kept in _KEPT.items()}

    def part(self, chunk: "StoredChunk", name: str) -> Any:
        try:
            return self._parts[name](chunk)
        except (ValueError, TypeError, IndexError, RecursionError, zstd.ZstdError) as error:
            raise self._damaged(f"the part from frame {chunk.first:,} cannot be read: {error}") from None

    def _state(self, chunk: "StoredChunk") -> bytes:
        return chunk.record.state and _expanded(chunk.record.state, bytes, chunk.size)

    def _still(self, chunk: "StoredChunk") -> bytes:
        numbers = from_planes(_expanded(chunk.record.still, bytes, chunk.size))
        if len(numbers) > chunk.rows * len(chunk.columns):
            raise ValueError("its poses do not fit")
        return numbers.reshape(len(chunk.columns), -1).T.tobytes()

    def _motion(self, chunk: "StoredChunk") -> Motion:
        return Motion(chunk, _expanded(chunk.record.listed, ListedMoves, chunk.size), chunk.record.tracks)

    def _node_states(self, chunk: "StoredChunk") -> list[bytes] | None:
        if not chunk.record.state_index:
            return None
        index = _expanded(chunk.record.state_index, StateIndex, chunk.size)
        return joined_changes(index, _expanded(chunk.record.events, _Events, chunk.size).node_states)

    def _records(self, chunk: "StoredChunk") -> bytes:
        events = _expanded(chunk.record.events, _Events, chunk.size)
        if chunk.record.index:
            return with_index(_expanded(chunk.record.index, list[bytes], chunk.size), events.records)
        # A game leaves the index to its reader, and making one is too slow to do twice.
        chunk.indexed_records = EventBlock(chunk.first, chunk.starts, events.records).packed()
        return chunk.indexed_records


def _part(name: str) -> Any:
    return property(lambda chunk: chunk.unpacker.part(chunk, name))


class StoredChunk(FinishedChunk):
    """A chunk of a file that has been opened. Reading a large part raises `BadInput` if that is damaged."""

    state, still, motion, node_states = map(_part, ("state", "still", "motion", "node_states"))
    moves: Any = property(lambda chunk: chunk.motion.moves())
    records: Any = property(lambda chunk: chunk.indexed_records or chunk.unpacker.part(chunk, "records"))

    def __init__(self, record: ChunkRecord, unpacker: Unpacker) -> None:
        self.record, self.unpacker = record, unpacker
        self.indexed_records = b""
        vars(self).update((name, getattr(record, name)) for name in _PLAIN if name != "size")

    @property
    def has_state(self) -> bool:
        return bool(self.record.state)

    @property
    def size(self) -> int:
        return self.record.size

    def apply_moves(self, values: NDArray[np.float32], start: int, frame: int) -> None:
        self.motion.apply(values, frame - self.first)

    def _poses_fit(self) -> bool:
        """As far as can be told without unpacking them."""
        return self._has_room(self.size, self.size) and all(0 <= count <= self.size for count in self.moved)


def _compressed(data: object) -> bytes:
    return zstd.compress(msgspec.msgpack.encode(data), _LEVEL)


def _expanded(data: bytes, kind: type[_Part], size: int) -> _Part:
    """`size` is the whole chunk's. Only listed moves can be larger here than they are there."""
    return msgspec.msgpack.decode(zstd.ZstdDecompressor().decompress(data, 4 * size), type=kind)
