"""Reads a .btlog, which BehaviorTree.CPP's FileLogger2 writes."""

import os
import struct
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from behaviours.assets import limits
from behaviours.assets.problems import BadInput, Problem
from behaviours.btcpp.monitoring.program_tree import UIDS, ProgramTree
from behaviours.btcpp.monitoring.status_trace import MOST_EVENTS, StatusTrace
from behaviours.btcpp.monitoring.transitions import (
    IDLE,
    IDLE_AFTER,
    TRANSITION,
    Records,
    first_fault,
    microseconds,
)
from behaviours.engine.clock import FRAMES_A_SECOND

MAGIC = b"BTCPP4-FileLogger2"
_FORMAT = 1
_OPENING = struct.Struct(f"<{len(MAGIC)}sBi")  # Then come that many bytes of XML, and the time of day.
_TIME_OF_DAY = 8
_SECOND = 1_000_000
# Each second is a chunk, even if nothing happens in it. A clock that is set can jump by years.
_LONGEST_PAUSE = 10 * 60 * _SECOND
_LONGEST = 12 * 60 * 60 * _SECOND
_BLOCK = 1 << 18  # Transitions that are read at a time,
_STEP = 20_000  # and that are taken between two reports of progress.
Progress = Callable[[int, int], bool]  # Given the work done and its total.


class Log(NamedTuple):
    """A log as a trace."""

    trace: StatusTrace
    is_whole: bool
    caveat: str  # What was left out of it, or nothing.


class Cancelled(Exception):
    """The user has stopped the reading."""


def read_log(path: Path, progress: Progress | None = None) -> Log:
    """As far as it is whole. Of one that is past the limits, the latest part. Raises `BadInput`.

    If `progress` returns False, it raises `Cancelled`.
    """
    try:
        if not path.is_file():
            raise _bad(path, "expected a log's file" if path.exists() else "the file does not exist")
        with path.open("rb") as file:
            return _read(file, _tree_in(file, path), progress)
    except OSError as error:
        raise _bad(path, f"cannot be read: {error.strerror}") from None


def _tree_in(file: BinaryIO, path: Path) -> ProgramTree:
    opening = file.read(_OPENING.size)
    if not MAGIC.startswith(opening[: len(MAGIC)]):
        raise _bad(
            path, f"this is not a log of BehaviorTree.CPP 4's FileLogger2, which starts {MAGIC.decode()}"
        )
    if len(opening) < _OPENING.size:
        raise _bad(path, "the log is cut short before its tree")
    _, format, length = _OPENING.unpack(opening)
    if format != _FORMAT:
        raise _bad(path, f"the log is in format {format}, and this release of Skulk reads format {_FORMAT}")
    if not 0 <= length <= limits.FILE_BYTES:
        limit = f"{limits.FILE_BYTES >> 20} MB"
        raise _bad(path, f"its tree's XML is said to take {length:,} bytes, and the limit is {limit}")
    if len(xml := file.read(length)) < length:
        raise _bad(path, f"the log is cut short in its tree, after {len(xml):,} of {length:,} bytes")
    return ProgramTree(xml, str(path))


def _read(file: BinaryIO, tree: ProgramTree, progress: Progress | None) -> Log:
    start = file.tell() + _TIME_OF_DAY
    length = os.fstat(file.fileno()).st_size - start  # The program may still be writing.
    count, fault = 0, ""
    for block in _blocks(file, start, 0, max(0, length) // TRANSITION.itemsize):
        good, fault = first_fault(block, tree.has_uid)
        count += good
        if fault:
            break
    first = max(0, count - MOST_EVENTS)
    kept = np.concatenate([np.empty(0, TRANSITION), *_blocks(file, start, first, count)])
    pauses = np.diff(microseconds(kept), prepend=0)
    times = np.cumsum(pauses.clip(0, _LONGEST_PAUSE))
    too_old = int(np.searchsorted(times, times[-1] - _LONGEST)) if count else 0
    first, kept, pauses, times = first + too_old, kept[too_old:], pauses[too_old:], times[too_old:]
    trace, caveats = StatusTrace(tree), []
    if first:
        caveats.append(f"only the last {len(kept):,} of its {count:,} transitions are shown, from frame 0")
        trace.note("omitted", None, f"made {first:,} earlier transitions, which are left out")
        trace.correct(_statuses_after(_blocks(file, start, 0, first)))
        times, pauses[0] = times - times[0], 0
    frames, quiet = times * FRAMES_A_SECOND // _SECOND, set(np.flatnonzero(pauses > _LONGEST_PAUSE).tolist())
    steps = np.searchsorted(frames, frames[::_STEP]).tolist()  # Each is at the start of a frame.
    for index, end in pairwise(sorted({*quiet, *steps, len(kept)})):
        if index in quiet:
            trace.note("omitted", None, f"is quiet for {pauses[index] / _SECOND:,.0f} s, shown as 10 minutes")
        trace.take(kept[index:end], frames[index:end])
        if progress and not progress(index, len(kept)):
            raise Cancelled
    trace.go_to(trace.frame + 1)
    if fault:
        caveats.append(
            f"transition {count + 1:,}, at byte {start + count * TRANSITION.itemsize:,}, has {fault}"
        )
    return Log(trace, length == count * TRANSITION.itemsize, "; ".join(caveats))


def _blocks(file: BinaryIO, start: int, first: int, end: int) -> Iterator[Records]:
    """The transitions from number `first` up to `end`, where the first of all is at the byte `start`."""
    file.seek(start + first * TRANSITION.itemsize)
    for at in range(first, end, _BLOCK):
        yield np.fromfile(file, TRANSITION, min(_BLOCK, end - at))


def _statuses_after(blocks: Iterable[Records]) -> Iterable[tuple[int, int]]:
    """As the publisher lists them, for the nodes that have had any."""
    latest, busy = np.zeros((2, UIDS), np.uint8)
    for block in blocks:
        latest[block["uid"]] = block["status"]  # Where a uid comes twice, numpy keeps the last.
        not_idle = block[block["status"] != IDLE]
        busy[not_idle["uid"]] = not_idle["status"]
    uids = np.flatnonzero(busy)
    return zip(uids.tolist(), np.where(latest == IDLE, busy + IDLE_AFTER, latest)[uids].tolist(), strict=True)


def _bad(path: Path, cause: str) -> BadInput:
    return BadInput(Problem(str(path), (), cause))
