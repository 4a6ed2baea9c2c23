"""Turns a packed chunk into the plain messages that say the same, so that both meet the same checks."""

import json
from itertools import chain, pairwise
from typing import Any

import msgspec

from behaviours.engine.state_changes import StateChange
from behaviours.trace.checkpoints import Checkpoint
from behaviours.trace.chunks import CHUNK_FRAMES, Notes, PackedChunk
from behaviours.trace.event_blocks import StoredRecord
from behaviours.trace.shapes import ShapeChange
from behaviours.wire.messages import Frame, State, Update
from behaviours.wire.parsing import check_plain


class _Batches(msgspec.Struct):
    """A chunk's events in the form that has no index, which is the one that a game sends."""

    batches: list[list[str | StoredRecord]]


def unpacked(chunk: PackedChunk) -> list[State | Update]:
    """Raises `ValueError` if it is not whole."""
    try:
        return [*([_state_of(chunk)] if chunk.state else []), *_updates_of(chunk)]
    except (TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise ValueError(f"one of its parts is damaged ({error!r})") from None


def _state_of(chunk: PackedChunk) -> State:
    saved, entities = Checkpoint(chunk.state), []
    for row, (own, source, is_agent) in enumerate(saved.world["roll"]):
        entities.append({"id": own, "source": source, "is_agent": is_agent})
        if saved.rows.get(own) == row:
            fields, mind = saved.agent(own)
            entities[-1] |= (mind or {}) | {"fields": fields}
    fields = {"frame": chunk.first, "event": chunk.starts[0], "entities": entities}
    fields |= {"shared": saved.world["trees"]["shared"], "edits": saved.world["edits"]}
    check_plain([fields])
    layout = {"columns": chunk.columns, "timed": chunk.timed, "still": chunk.still}
    return msgspec.convert(fields | layout, State)


def _updates_of(chunk: PackedChunk) -> list[Update]:
    frames = len(chunk.ready)
    if frames > CHUNK_FRAMES or not len(chunk.starts) == len(chunk.moved) == frames + 1:
        raise ValueError(f'expected up to {CHUNK_FRAMES} frames, and one more of "starts" and of "moved"')
    edges = [
        edge for pair in zip(chunk.starts, [*chunk.ready, chunk.end_event], strict=True) for edge in pair
    ]
    if edges != sorted(edges):
        raise ValueError("expected its events' numbers in order")
    if (moved := [0, *chunk.moved]) != sorted(moved):
        raise ValueError('expected "moved" in order')
    entries, base, times = _entries_of(chunk), edges[0], chunk.times().tolist()
    updates: list[Update] = []
    for index, (start, stop) in enumerate(pairwise(edges)):
        at, own = index // 2, entries[start - base : stop - base]
        if index % 2:
            updates.append(Frame(chunk.first + at, own, timings=times[at]))
        else:
            updates.append(Update(chunk.first + at, own, moves=chunk.moves[moved[at] : moved[at + 1]]))
    _add_notes(chunk, {update.frame: update for update in updates[::2]})
    if chunk.node_states is not None:  # Each says when it was made, so they need not be dealt out.
        changes = [one for batch in chunk.node_states for one in msgspec.msgpack.decode(batch)]
        updates[0].node_states = _checked(changes, list[StateChange])
    return updates


def _entries_of(chunk: PackedChunk) -> list[str | StoredRecord]:
    stored = msgspec.msgpack.decode(chunk.records, type=_Batches)
    entries = list(chain.from_iterable(stored.batches))
    if len(entries) != chunk.end_event - chunk.starts[0]:
        raise ValueError(f"expected {chunk.end_event - chunk.starts[0]:,} entries, got {len(entries):,}")
    check_plain([value for entry in entries if not isinstance(entry, str) for value in entry[2:]])
    return entries


def _add_notes(chunk: PackedChunk, by_frame: dict[int, Update]) -> None:
    notes = _checked(json.loads(chunk.notes), Notes) if chunk.notes else Notes()
    for frame, command in notes.commands:
        by_frame[frame].commands.append(command)
    for change in notes.changes:
        by_frame[change.frame].edits |= change.documents
        by_frame[change.frame].newcomers += change.newcomers
    shapes = msgspec.msgpack.decode(chunk.shapes, type=list[ShapeChange]) if chunk.shapes else []
    for frame, body, name, group in shapes:
        by_frame[frame].shapes.append((body, name, group))


def _checked(data: Any, kind: Any) -> Any:
    check_plain([data])
    return msgspec.convert(data, kind)
