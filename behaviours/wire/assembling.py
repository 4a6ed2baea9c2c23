"""Makes a trace's chunks from the messages of a game."""

from collections.abc import Callable
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets import limits
from behaviours.assets.files import FORMAT, Document
from behaviours.assets.problems import quoted
from behaviours.keys.types import Point
from behaviours.trace.agent_states import OUTCOMES
from behaviours.trace.checkpoints import PackedState, Packing, as_json
from behaviours.trace.chunks import CHUNK_FRAMES, MOVE, Change, Chunk, Layout, OpenChunk
from behaviours.trace.state_blocks import StateBlock
from behaviours.wire.messages import Frame, Poses, SavedEntity, ShapeGroup, State, Update

_POSE_NUMBERS = 8_000_000
_CHUNK_ENTRIES = 1 << 28
_WITH_REASONS = frozenset((*OUTCOMES, "refuse", "interrupt"))
# What a viewer takes apart, by the kind of event. Any other detail is only shown.
_DETAILS: dict[str, Any] = {
    **dict.fromkeys(("skip", "enter", "leave"), str),
    "note": tuple[str, Any],
    "path": list[Point],
    "forget": list[str] | None,
}


class _SavedPart(msgspec.Struct):
    """The fields that any part's saved state may have."""

    status: str = ""
    refused_by: str = ""


class Assembler:
    """The writer of a list of chunks, of which the last is always open.

    Each method raises `ValueError`, having changed nothing, if its message does not follow from the others.
    """

    def __init__(self, state: State) -> None:
        self.chunks: list[Chunk] = []
        self._ids: list[str] = []
        self._rows: dict[str, int] = {}  # The latest of each id.
        self._table: NDArray[np.float32] = np.zeros((0, 0), "<f4")
        self._shapes: list[msgspec.Raw] = []  # The open chunk's.
        self.take_state(state)

    @property
    def _chunk(self) -> OpenChunk:
        chunk = self.chunks[-1]
        assert isinstance(chunk, OpenChunk)
        return chunk

    def take_state(self, state: State) -> None:
        ids, columns = [entity.id for entity in state.entities], state.columns
        if self.chunks:
            chunk = self._chunk
            if (state.frame, state.event) != (chunk.end, chunk.end_event):
                raise ValueError(f"expected frame {chunk.end} and event {chunk.end_event}")
        if "present" not in columns or len(set(columns)) < len(columns):
            raise ValueError('expected different columns, of which one is "present"')
        _check_room(len(ids), columns)
        rows = {own: row for row, own in enumerate(ids)}
        table = np.zeros((len(ids), len(columns)), "<f4")
        if state.still:
            if len(state.still) != table.nbytes:
                raise ValueError(f'expected {table.nbytes} bytes in "still"')
            table[:] = _finite(np.frombuffer(state.still, "<f4")).reshape(table.shape)
        else:
            table[:, columns.index("present")] = [entity.source is not None for entity in state.entities]
        moves = _as_moves(state.poses, rows.get, columns)
        table.reshape(-1)[moves["place"]] = moves["value"]
        packed = _packed(state)
        self._ids, self._rows, self._table = ids, rows, table
        self._open(Layout(columns, state.timed), state.frame, state.event, packed)
        self._add_shapes(state.shapes)
        self._add_node_states(state)

    def take(self, update: Update) -> None:
        chunk = self._chunk
        if update.frame != chunk.end:
            raise ValueError(f"expected frame {chunk.end}, got {update.frame}")
        if chunk.end_event - chunk.starts[0] > _CHUNK_ENTRIES:
            raise ValueError("there are too many entries in one second")
        _check_entries(update.entries, chunk.end_event)
        new = [one.id for one in update.newcomers]
        moves, sources = self._moves(update, new), self._sources_by_row(update)
        if isinstance(update, Frame):
            if len(update.timings) not in (0, len(chunk.timed)):
                raise ValueError(f"expected {len(chunk.timed)} timings")
            chunk.ready.append(chunk.end_event)
            chunk.timings.extend(_finite(np.array(update.timings or [0.0] * len(chunk.timed))).tolist())
            chunk.starts.append(chunk.end_event + len(update.entries))
            chunk.moved.append(0)
            chunk.end += 1
        chunk.add(update.entries)  # type: ignore[arg-type]
        chunk.notes.commands += [(update.frame, command) for command in update.commands]
        if update.edits or new or sources:
            change = Change(chunk.end, update.edits, None, update.newcomers, sources=sources)
            chunk.notes.changes.append(change)
        self._add_shapes(update.shapes)
        self._add_node_states(update)
        if new:
            self._rows.update((own, row) for row, own in enumerate(new, len(self._ids)))
            self._ids += new
            self._table, chunk.rows = np.pad(self._table, ((0, len(new)), (0, 0))), len(self._ids)
        self._table.reshape(-1)[moves["place"]] = moves["value"]
        chunk.add_moves(moves.view(np.uint8).data)
        if chunk.end - chunk.first == CHUNK_FRAMES:
            self._open(Layout(chunk.columns, chunk.timed), chunk.end, chunk.end_event, b"")

    def _sources_by_row(self, update: Update) -> list[tuple[int, str | Document]]:
        if strangers := update.sources.keys() - self._rows.keys():
            raise ValueError(f"it has a source for {quoted(min(strangers))}, which is no entity")
        return [(self._rows[own], source) for own, source in update.sources.items()]

    def _add_node_states(self, message: State | Update) -> None:
        if message.node_states is not msgspec.UNSET:
            chunk = self._chunk
            chunk.state_block = chunk.state_block or StateBlock()
            chunk.state_block.add(message.node_states)

    def _add_shapes(self, groups: list[ShapeGroup]) -> None:
        if groups:
            chunk = self._chunk
            self._shapes += [msgspec.Raw(msgspec.msgpack.encode((chunk.end, *group))) for group in groups]
            chunk.shapes = msgspec.msgpack.encode(self._shapes)

    def _moves(self, update: Update, new: list[str]) -> NDArray[Any]:
        columns, known = self._chunk.columns, len(self._ids)
        _check_room(known + len(new), columns)
        if len(update.moves) % MOVE.itemsize:
            raise ValueError(f'expected {MOVE.itemsize} bytes for each of "moves"')
        packed = np.frombuffer(update.moves, MOVE).copy()
        if len(packed):
            if not 0 <= packed["place"].min() <= packed["place"].max() < (known + len(new)) * len(columns):
                raise ValueError('one of "moves" is outside the table of poses')
            packed["value"] = _finite(packed["value"])
        if not (new or update.poses):
            return packed
        arrivals = np.zeros(len(new), MOVE)
        arrivals["place"] = np.arange(known, known + len(new)) * len(columns) + columns.index("present")
        arrivals["value"] = [one.source is not None for one in update.newcomers]
        rows = {own: row for row, own in enumerate(new, known)}
        plain = _as_moves(update.poses, lambda own: rows.get(own, self._rows.get(own)), columns)
        return np.concatenate((arrivals, packed, plain))

    def _open(self, layout: Layout, frame: int, event: int, state: bytes) -> None:
        chunk = OpenChunk(layout, frame, event, Packing(state))
        chunk.rows, chunk.still = len(self._ids), self._table.tobytes()
        if self.chunks:
            last = self._chunk
            chunk.state_block = last.state_block and StateBlock()
            self.chunks[-1:] = [last.packed()] if last.end > last.first or event > last.starts[0] else []
        self.chunks.append(chunk)
        self._shapes = []


def _check_room(rows: int, columns: tuple[str, ...]) -> None:
    if rows * len(columns) > _POSE_NUMBERS:
        raise ValueError(f"its entities times its columns are over the limit of {_POSE_NUMBERS:,}")


def _check_entries(entries: list[Any], first: int) -> None:
    """A reason is made text in place, since a game's own node may give anything as one."""
    for number, entry in enumerate(entries, first):
        if type(entry) is str:
            continue
        kind, _, detail, cause, _ = entry
        if cause is not None and not -1 <= cause < number:
            raise ValueError(f"the cause of event {number} is not an earlier event")
        if kind in _WITH_REASONS and detail is not None and type(detail) is not str:
            entries[number - first] = entry._replace(detail=str(detail))
        elif kind in _DETAILS:
            try:
                msgspec.convert(detail, _DETAILS[kind])
            except msgspec.ValidationError as error:
                raise ValueError(f"the detail of event {number}, a {quoted(kind)}: {error}") from None


def _finite(numbers: NDArray[Any]) -> NDArray[Any]:
    """A body that the game has lost is still a game to be debugged. It is drawn at 0, or far away."""
    return np.asarray(np.nan_to_num(numbers).clip(-limits.NUMBER, limits.NUMBER))


def _as_moves(poses: Poses, row_of: Callable[[str], int | None], columns: tuple[str, ...]) -> NDArray[Any]:
    places: list[int] = []
    values: list[float] = []
    for own, pose in poses.items():
        if (row := row_of(own)) is None:
            raise ValueError(f"it has a pose for {quoted(own)}, which is no entity")
        if strangers := pose.keys() - columns:
            raise ValueError(f"the pose of {quoted(own)} has {quoted(min(strangers))}, which is no column")
        places += [row * len(columns) + columns.index(name) for name in pose]
        values += pose.values()
    moves = np.zeros(len(places), MOVE)
    moves["place"], moves["value"] = places, _finite(np.array(values))
    return moves


def _packed(state: State) -> bytes:
    roll = [(entity.id, entity.source, entity.is_agent) for entity in state.entities]
    trees = {"frame": state.frame, "events": state.event, "shared": msgspec.to_builtins(state.shared)}
    agents = [entity for entity in state.entities if entity.is_agent]
    msgspec.convert([agent.parts for agent in agents], list[dict[str, _SavedPart]])
    if any("corners" in agent.fields for agent in agents):
        raise ValueError('a path is a shape, and not an agent\'s "corners"')
    return msgspec.msgpack.encode(
        PackedState(
            as_json({"format": FORMAT, "edits": state.edits, "roll": roll, "trees": trees}),
            {},
            {agent.id: msgspec.msgpack.encode((agent.fields, _mind_of(agent))) for agent in agents},
            {agent.id: as_json(agent.parts) for agent in agents},
            msgspec.msgpack.encode({}),
        )
    )


def _mind_of(agent: SavedEntity) -> dict[str, Any]:
    mind = {"keys": agent.keys, "consumed": agent.consumed}
    return mind | {"suspended": True} if agent.suspended else mind
