"""A chunk is up to a second of a run: its events, its commands, and each body's pose in each frame."""

import json
import mmap
from array import array
from typing import Any, NamedTuple, cast

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from behaviours.engine.events import Record
from behaviours.trace.checkpoints import Packing, as_json
from behaviours.trace.event_blocks import EventBlock, is_flat
from behaviours.trace.state_blocks import StateBlock, changes_in

CHUNK_FRAMES = 60
_CROWDS_MOVES = 1 << 15  # Bytes in a frame.
_SPARE = 1 << 20  # Bytes of pose that a chunk may claim beyond those that it has any data for.
MOVE = np.dtype([("place", "<i4"), ("value", "<f4")])  # A change to one number in a table of poses.
PLACED = ("present", "x", "y", "facing", "health")  # Every pose has these, as 0 where a chunk does not.
_BATCH = 200  # Log entries that are packed together, while they are still in the processor's cache.


class Newcomer(msgspec.Struct, array_like=True, gc=False):
    """An entry in a recording's list of entities: its id, and what it was made from."""

    id: str
    source: str | Document | None  # None if it has gone already.
    is_agent: bool


class Change(msgspec.Struct):
    """The changes to the project, tiles, list of entities or game state by the start of a frame."""

    frame: int
    documents: dict[str, Document | None] = {}
    tiles: list[tuple[int, int, str]] | None = None
    newcomers: list[Newcomer] = []
    game_state: Any = None  # All its fields, as a struct while the chunk is open.
    sources: list[tuple[int, str | Document]] = []  # After an edit, by row, of what was made in play.


class Notes(msgspec.Struct):
    """A chunk's commands and changes.

    Commands are kept as data, so that one which a release does not know still lets the chunk be viewed.
    """

    commands: list[tuple[int, Document]] = []
    changes: list[Change] = []
    is_jump: bool = False  # Its saved state does not follow from the events before it.

    def edited_frames(self) -> list[int]:
        return [change.frame for change in self.changes if change.documents]

    def packed(self) -> bytes:
        if not (self.commands or self.changes or self.is_jump):
            return b""
        fields = {"commands": self.commands, "changes": msgspec.to_builtins(self.changes)}
        return as_json(fields | {"is_jump": True} if self.is_jump else fields)


class _Posed:
    """The base of all chunks, which have moves to a table of poses."""

    __slots__ = ()

    first: int
    moves: bytes
    moved: list[int]

    def apply_moves(self, values: NDArray[np.float32], start: int, frame: int) -> None:
        """Brings the table to that frame. It has had so many bytes of the moves already."""
        count = self.moved[frame - self.first] // MOVE.itemsize
        moves = np.frombuffer(self.moves, MOVE, count)[start // MOVE.itemsize :]
        values[moves["place"]] = moves["value"]  # Where a place comes twice, numpy keeps the last.


class FinishedChunk(_Posed):
    """The base of chunks that no longer change: a `PackedChunk`, and a file's `StoredChunk`."""

    __slots__ = ()

    starts: list[int]
    ready: list[int]
    end_event: int
    state: bytes
    notes: bytes
    records: bytes
    columns: tuple[str, ...]
    rows: int
    still: bytes
    timed: tuple[str, ...]
    timings: bytes
    node_states: list[bytes] | None
    shapes: bytes

    @property
    def has_state(self) -> bool:
        raise NotImplementedError

    @property
    def size(self) -> int:
        """In bytes, unpacked."""
        raise NotImplementedError

    @property
    def end(self) -> int:
        return self.first + len(self.starts) - 1

    def packed(self) -> "PackedChunk":
        """With all its parts in memory."""
        return PackedChunk(*(getattr(self, name) for name in PackedChunk.__struct_fields__))

    def check(self, before: "Chunk | None") -> None:
        """Raises `ValueError` unless its parts fit each other, and follow on from the chunk before."""
        frames = len(self.ready)
        fits = (
            len(self.starts) == len(self.moved) == frames + 1
            and "present" in self.columns
            and self._poses_fit()
            and len(self.timings) == 4 * len(self.timed) * frames
        )
        if not fits or not (
            (before.end, before.end_event) == (self.first, self.starts[0]) if before else self.has_state
        ):
            raise ValueError(f"the part from frame {self.first:,} does not fit")

    def read_notes(self) -> Notes:
        return msgspec.convert(json.loads(self.notes), Notes) if self.notes else Notes()

    def edited_frames(self) -> list[int]:
        """Most notes have no edit, and need not be parsed."""
        return self.read_notes().edited_frames() if b'"documents":{"' in self.notes else []

    def times(self) -> NDArray[np.float32]:
        """A row for each frame, and a column for each of `timed`."""
        return np.frombuffer(self.timings, "<f4").reshape(self.end - self.first, len(self.timed))

    def event_block(self) -> EventBlock:
        return EventBlock(self.first, self.starts, self.records)

    def _poses_fit(self) -> bool:
        raise NotImplementedError

    def _has_room(self, still: int, moves: int) -> bool:
        """Whether so many bytes of each could give all its rows."""
        return 0 <= 4 * self.rows * len(self.columns) <= still + len(self.columns) * moves + _SPARE


class PackedChunk(FinishedChunk, msgspec.Struct, frozen=True, tag="chunk", eq=False):
    """A finished chunk, as memory holds it and a game sends it. Numbers are little-endian."""

    first: int
    starts: list[int]  # The number of each frame's first event, and of the first in the frame after them.
    ready: list[int]  # The number of each frame's first event after its commands.
    end_event: int
    state: bytes  # In some chunks, the world's saved state at `first`: see `Checkpoint`.
    notes: bytes  # JSON.
    records: bytes  # MessagePack: see `EventBlock`.
    columns: tuple[str, ...]
    rows: int  # How many bodies there were by its end.
    still: bytes  # float32: a row of those columns for each body that there was at `first`.
    moves: bytes  # Each change to that table: its place as int32, and its value as float32.
    moved: list[int]  # For each frame, and the one after them: how many bytes of those come before it.
    timed: tuple[str, ...]
    timings: bytes  # float32: seconds, frame by frame.
    node_states: list[bytes] | None = None  # See `StateBlock`. None if they were not recorded.
    shapes: bytes = b""  # MessagePack: each `ShapeChange`, of a game that reports what to draw.

    @property
    def has_state(self) -> bool:
        return bool(self.state)

    @property
    def size(self) -> int:
        parts = (self.state, self.notes, self.records, self.still, self.moves, self.timings, self.shapes)
        return sum(map(len, (*parts, *(self.node_states or ())))) + 120 * len(self.starts) + 400

    def indexed(self) -> "PackedChunk":
        """The same, in the form in which one agent's events are quick to find."""
        return (
            msgspec.structs.replace(self, records=self.event_block().packed())
            if is_flat(self.records)
            else self
        )

    def _poses_fit(self) -> bool:
        places, numbers = np.frombuffer(self.moves, MOVE)["place"], self.rows * len(self.columns)
        return (
            len(self.still) % (4 * len(self.columns)) == 0
            and len(self.still) <= 4 * numbers
            and self._has_room(len(self.still), len(self.moves))
            and bool(((places >= 0) & (places < numbers)).all())
            and all(0 <= count <= len(self.moves) for count in self.moved)
        )


class Layout(NamedTuple):
    """The names of a chunk's columns of numbers, and the form of its events."""

    columns: tuple[str, ...]  # Of each body's pose.
    timed: tuple[str, ...]  # Of the work that each frame's time is split among.
    events: type[EventBlock] = EventBlock  # How its events are packed.


class OpenChunk(_Posed):
    """The chunk being recorded. It has a pose for each frame run, and one for the frame about to run.

    `room` is the bytes to set aside for its moves. Copying a crowd's to make more would stall a frame.
    """

    def __init__(self, layout: Layout, first: int, first_event: int, state: Packing, room: int = 0) -> None:
        self.layout, self.columns, self.timed = layout, layout.columns, layout.timed
        self.first = self.end = first
        self._state = state
        self.starts = [first_event]
        self.ready: list[int] = []
        self.end_event = first_event
        self.notes = Notes()
        self.rows, self.still, self.moved = 0, b"", [0]
        self._room = np.empty(room, np.uint8).data
        self.moves = cast(bytes, self._room[:0])
        self.timings = array("f")
        self.shapes = b""
        self.state_block: StateBlock | None = None
        self._event_block = layout.events(first, self.starts)
        self._entries: list[str | Record] = []  # Those that the event block has yet to take.
        self._ahead = 0  # How many it has taken beyond `end_event`.

    @property
    def state(self) -> bytes:
        return self._state.whole()

    @property
    def has_state(self) -> bool:
        """Asking does not finish packing it."""
        return not self._state.is_empty

    @property
    def size(self) -> int:
        blocks = self._event_block.size + (self.state_block.size if self.state_block else 0)
        return len(self.still) + len(self.moves) + len(self._state.packed) + blocks

    @property
    def node_states(self) -> list[bytes] | None:
        return self.state_block.packed() if self.state_block else None

    @property
    def next_event(self) -> int:
        """The number of the first entry that it has not been given."""
        return self.end_event + self._ahead

    def add(self, entries: list[str | Record]) -> None:
        """The entries from `next_event` on."""
        self.end_event += self._ahead + len(entries)
        if self._ahead:  # These can wait for the next `pack_ahead`.
            self._entries, self._ahead = list(entries), 0
        elif len(entries) >= _BATCH and not self._entries:
            self._event_block.take(entries)
        else:
            self._entries += entries
            if len(self._entries) >= _BATCH:
                self.event_block()

    def pack_ahead(self, entries: list[str | Record]) -> None:
        """Packs the entries from `next_event` on. No reader sees them until the next `add`."""
        self.event_block().take(entries)
        self._ahead += len(entries)
        if self.state_block:
            self.state_block.packed()
        # The system gives memory a page at a time as it is first written, which takes longer than the copy.
        used, a_frames = len(self.moves), len(self.moves) // len(self.moved)
        np.asarray(self._room)[used : used + 2 * a_frames : mmap.PAGESIZE] = 0

    def add_moves(self, moves: memoryview) -> None:
        start, end = len(self.moves), len(self.moves) + len(moves)
        if end > len(self._room):
            # A crowd that has just set off will move as much in each frame that is left.
            to_come = len(moves) * max(0, CHUNK_FRAMES - len(self.moved)) if len(moves) > _CROWDS_MOVES else 0
            self._room = np.empty((end + to_come) * 9 // 8, np.uint8).data
            self._room[:start] = self.moves
        self._room[start:end] = moves
        self.moves, self.moved[-1] = cast(bytes, self._room[:end]), end

    def edited_frames(self) -> list[int]:
        return self.notes.edited_frames()

    def times(self) -> NDArray[np.float32]:
        return np.array(self.timings, np.float32).reshape(
            -1 if self.timed else self.end - self.first, len(self.timed)
        )

    def event_block(self) -> EventBlock:
        if self._entries:
            self._event_block.take(self._entries)
            self._entries = []
        return self._event_block

    def packed(self) -> PackedChunk:
        """It shares this chunk's `moves`."""
        return PackedChunk(
            first=self.first,
            starts=list(self.starts),
            ready=list(self.ready),
            end_event=self.end_event,
            state=self.state,
            notes=self.notes.packed(),
            records=self.event_block().packed(),
            columns=self.columns,
            rows=self.rows,
            still=self.still,
            moves=self.moves,
            moved=list(self.moved),
            timed=self.timed,
            timings=np.array(self.timings, "<f4").tobytes(),
            node_states=list(self.state_block.packed()) if self.state_block else None,
            shapes=self.shapes,
        )


Chunk = FinishedChunk | OpenChunk


def finished(chunk: Chunk) -> FinishedChunk:
    """As it is now."""
    return chunk.packed() if isinstance(chunk, OpenChunk) else chunk


def cut_short(chunk: Chunk, frame: int, end_event: int) -> PackedChunk:
    """Its frames before that one. The chunk that is to follow it starts at the number `end_event`."""
    whole, count = finished(chunk), frame - chunk.first
    starts, notes = [*whole.starts[:count], end_event], whole.read_notes()
    events, states = EventBlock(whole.first, starts), StateBlock()
    events.take(whole.event_block().entries(whole.starts[count] - starts[0]))
    states.add([one for batch in whole.node_states or () for one in changes_in(batch) if one[0] < frame])
    notes.commands = [command for command in notes.commands if command[0] < frame]
    notes.changes = [change for change in notes.changes if change.frame < frame]
    return msgspec.structs.replace(
        whole.packed(),
        starts=starts,
        ready=whole.ready[:count],
        end_event=end_event,
        notes=notes.packed(),
        records=events.packed(),
        moved=whole.moved[: count + 1],
        timings=whole.timings[: 4 * len(whole.timed) * count],
        node_states=None if whole.node_states is None else states.packed(),
    )


def times_in(chunk: Chunk, timed: tuple[str, ...]) -> NDArray[np.float32]:
    """A row for each frame, and a column for each of these names."""
    own = chunk.times()
    if chunk.timed == timed:
        return own
    table = np.zeros((len(own), len(timed)), np.float32)
    for index, name in enumerate(chunk.timed):
        if name in timed:
            table[:, timed.index(name)] = own[:, index]
    return table
