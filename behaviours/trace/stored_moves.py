"""A chunk's moves as a file holds them: a track for each number that keeps changing, and a list of the rest.

Each frame's pose comes back the same to the bit. Its moves come back in the order of their places, and a
track's without any that changed nothing in the end.
"""

from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.trace.chunks import MOVE, FinishedChunk
from behaviours.trace.planes import from_gap_planes, gaps_to_planes
from behaviours.trace.tracks import CodedTracks, coded, decoded

_BUSY = 6  # A column has tracks if those of its numbers that change do so in one of so many frames.
_TOGETHER = 8192  # Tracks that are coded at once, which bounds the memory that it takes.
_SIEVE = (1 << 20) - 1


class ListedMoves(msgspec.Struct, array_like=True):
    """Which places of the table have tracks, and the moves of the others, body by body.

    Many of those copy what a track had in the frame before, as when one body aims at another.
    """

    tracked: bytes  # Gaps, as int32 in planes.
    keys: bytes  # The same as int64: each move's index in a table of rows, frames and columns.
    copies: bytes  # A byte for each move: whether it is a copy.
    sources: bytes  # Gaps: the track that each of those is a copy of.
    values: bytes  # The float32 of each of the others.


def stored_moves(chunk: FinishedChunk) -> tuple[ListedMoves, list[CodedTracks], list[int]]:
    """With what the chunk's `moved` will be when they are read."""
    frames, start = len(chunk.moved), _start_of(chunk)
    counts = np.diff(np.maximum.accumulate(chunk.moved) // MOVE.itemsize, prepend=0)
    moves = np.frombuffer(chunk.moves, MOVE, counts.sum())
    when = np.repeat(np.arange(frames, dtype=np.int32), counts)
    places, values = moves["place"], moves["value"].view("<i4")
    changes = np.bincount(places, minlength=len(start)).reshape(chunk.rows, len(chunk.columns))
    is_busy = changes.sum(axis=0) * _BUSY >= frames * np.count_nonzero(changes, axis=0)
    columns, rows = (is_busy & (changes > 0)).T.nonzero()  # The tracks of a column are alike.
    tracked, listed = (
        rows * len(chunk.columns) + columns,
        np.flatnonzero(~np.tile(is_busy, chunk.rows)[places]),
    )
    table = _tracks(tracked, start, when, places, values, frames)
    steps = np.diff(table)
    tracks = [coded(steps[first : first + _TOGETHER]) for first in range(0, len(steps), _TOGETHER)]
    counts = np.bincount(when[listed], minlength=frames) + np.count_nonzero(steps, axis=0)

    rows, columns = np.divmod(places[listed].astype(np.int64), len(chunk.columns))
    keys = (rows * frames + when[listed]) * len(chunk.columns) + columns
    order = np.argsort(keys, kind="stable")
    values = values[listed[order]]
    is_copy, sources = _copies(table, when[listed[order]], values)
    rest = ListedMoves(
        gaps_to_planes(tracked),
        gaps_to_planes(keys[order], "<i8"),
        is_copy.tobytes(),
        gaps_to_planes(sources),
        values[~is_copy].tobytes(),
    )
    return rest, tracks, (np.cumsum(counts) * MOVE.itemsize).tolist()


class Motion:
    """The stored moves of a chunk, unpacked. Making one raises `ValueError` or `IndexError` at a misfit."""

    def __init__(self, chunk: FinishedChunk, rest: ListedMoves, tracks: list[CodedTracks]) -> None:
        frames, tracked = len(chunk.moved), from_gap_planes(rest.tracked)
        if len(tracked) * frames > _BUSY * chunk.size:
            raise ValueError("its poses do not fit")
        table = np.empty((1 + frames, len(tracked)), np.int32)
        table[0] = _start_of(chunk)[tracked]
        for first, some in zip(range(0, len(tracked), _TOGETHER), tracks, strict=True):
            table[1:, first : first + _TOGETHER] = decoded(some, min(_TOGETHER, len(tracked) - first), frames)
        counts = np.count_nonzero(table[1:], axis=1)
        for frame in range(frames):
            table[frame + 1] += table[frame]
        self._tracked, self._table = tracked, table

        keys, is_copy = from_gap_planes(rest.keys, "<i8"), np.frombuffer(rest.copies, np.uint8) > 0
        rows, when, columns = np.unravel_index(keys, (max(1, chunk.rows), frames, len(chunk.columns)))
        values = np.empty(len(keys), np.int32)
        values[is_copy] = table[when[is_copy], from_gap_planes(rest.sources)]
        values[~is_copy] = np.frombuffer(rest.values, "<i4")
        self._listed = _as_moves(rows * len(chunk.columns) + columns, values)[np.argsort(when, kind="stable")]
        self._ends = np.cumsum(np.bincount(when, minlength=frames))  # Of each frame's listed moves.
        if ((np.cumsum(counts) + self._ends) * MOVE.itemsize).tolist() != chunk.moved:
            raise ValueError("its poses do not fit")

    def apply(self, values: NDArray[np.float32], frame: int) -> None:
        """Brings a table of poses from any earlier frame to that one, which counts from the chunk's first."""
        listed = self._listed[: self._ends[frame]].view(MOVE)
        values[self._tracked] = self._table[frame + 1].view("<f4")
        values[listed["place"]] = listed["value"]

    def moves(self) -> bytes:
        order, parts = np.argsort(self._tracked), []
        tracked, table = self._tracked[order], self._table.take(order, axis=1)
        for frame, others in enumerate(np.split(self._listed, self._ends[:-1])):
            changed = np.flatnonzero(table[frame + 1] != table[frame])
            own = _as_moves(tracked[changed], table[frame + 1, changed])
            parts.append(np.insert(own, np.searchsorted(_places(own), _places(others)), others))
        return b"".join(part.data for part in parts)


def _start_of(chunk: FinishedChunk) -> NDArray[np.int32]:
    still = np.frombuffer(chunk.still, "<i4")
    return np.pad(still, (0, chunk.rows * len(chunk.columns) - len(still)))


def _tracks(
    tracked: NDArray[np.intp],
    start: NDArray[np.int32],
    when: NDArray[np.int32],
    places: NDArray[np.int32],
    values: NDArray[np.int32],
    frames: int,
) -> NDArray[np.int32]:
    """A row for each track: the value that it starts with, and then its value in each frame."""
    rows = np.full(len(start), len(tracked))  # A last row takes all other moves.
    rows[tracked] = np.arange(len(tracked))
    latest = np.zeros((len(tracked) + 1, 1 + frames), np.int32)
    latest[:-1, 0] = tracked
    numbers = np.arange(len(start), len(start) + len(values), dtype=np.int32)
    latest.put((rows * (1 + frames) + 1)[places] + when, numbers)
    return np.concatenate((start, values))[np.maximum.accumulate(latest[:-1], axis=1)]


def _copies(
    table: NDArray[np.int32], when: NDArray[np.int32], values: NDArray[np.int32]
) -> tuple[NDArray[np.bool_], NDArray[np.intp]]:
    """Which of the values some track had just before that frame; and for each of those, the track."""
    sieve = np.zeros(_SIEVE + 1, bool)
    sieve[values & _SIEVE] = True
    sieve[0] = False  # Round numbers are cheaper to store than to point at.
    tracks, frames = np.divmod(likely := np.flatnonzero(sieve[table & _SIEVE]), table.shape[1])
    had, first = np.unique(_as_moves(frames, table.take(likely)), return_index=True)
    wanted = _as_moves(when, values)
    found = np.searchsorted(had, wanted)
    is_copy = found < np.searchsorted(had, wanted, "right")
    return is_copy, tracks[first[found[is_copy]]]


def _as_moves(places: NDArray[Any], values: NDArray[np.int32]) -> NDArray[np.int64]:
    """Each pair as one number, which numpy copies and sorts far sooner than a record."""
    return np.stack((places, values), axis=1, dtype="<i4").view("<i8").reshape(-1)


def _places(moves: NDArray[np.int64]) -> NDArray[np.int32]:
    return moves.view("<i4")[::2]
