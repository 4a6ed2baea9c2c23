"""A trace as one file: a header, the chunks, and an ending. Each is checked and packed by itself."""

import json
import os
import struct
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec

from behaviours.assets import limits
from behaviours.assets.files import check_format
from behaviours.assets.problems import BadInput, Problem
from behaviours.assets.replacing import replacing
from behaviours.trace.checkpoints import as_json
from behaviours.trace.chunks import CHUNK_FRAMES, Chunk, FinishedChunk, PackedChunk, finished
from behaviours.trace.header import TRACE_FORMAT, Header
from behaviours.trace.migration import upgraded_header, upgraded_record
from behaviours.trace.stored_chunks import ChunkRecord, StoredChunk, Unpacker, record_of
from behaviours.trace.trace import Trace

SUFFIX = ".skulkrec"

MAGIC = b"Skulk recording\n"

_SIZES = struct.Struct("<II")  # Before each record: its length packed, and unpacked.

_LIMIT = f"the limit of {limits.UNPACKED_BYTES >> 20} MB"

_ENDING_ROOM = 1000

_FEWEST_FRAMES = 10  # A shorter chunk, such as one that a listener has ended early, is written as it is.

_MOST_BEHIND = 5 * CHUNK_FRAMES  # A run that is quicker than its file waits, so that a crash loses no more.


class _Ending(msgspec.Struct, tag="ending"):
    """The last record of a recording's file, with the hash of the final state."""

    state_hash: str


class _Cancelled(Exception):
    """The user has stopped the saving."""


_RECORDS = msgspec.msgpack.Decoder(ChunkRecord | PackedChunk | _Ending)


class TraceFile(NamedTuple):
    """All that a file holds."""

    header: Header
    chunks: list[Chunk]
    final_hash: str | None  # Of the last state, if that is known. None if the file is cut short.


class TraceWriter:
    """The writer of a recording's file, a chunk at a time.

    Each chunk reaches the disk as it is finished, so a run that is killed leaves a file that opens.
    """

    def __init__(self, path: Path, header: Header, name: str = "") -> None:
        self.is_full = False  # Chunks past the limit were left out.
        self._name = name or str(path)
        encoded = _encoded(header, self._name)
        self._size = 0
        try:
            self._file = path.open("wb")
        except OSError as error:
            raise self._cannot_write(error) from None
        # Packing takes a third as long as simulating, and lets go of the interpreter meanwhile.
        self._worker = ThreadPoolExecutor(1)
        self._jobs: list[Future[object]] = [self._worker.submit(self._file.write, MAGIC)]
        self._latest: deque[tuple[int, Future[object]]] = deque()  # Each with the frame that it ends at.
        self._put(encoded)

    def add(self, chunk: Chunk) -> None:
        whole = finished(chunk)
        self.is_full |= self._size + whole.size + _ENDING_ROOM > limits.UNPACKED_BYTES
        if not self.is_full:
            self._size += whole.size
            self._jobs.append(self._worker.submit(_write_chunk, self._file, whole))
            self._latest.append((whole.end, self._jobs[-1]))
            while self._latest[0][0] <= whole.end - _MOST_BEHIND:
                wait([self._latest.popleft()[1]])

    @property
    def has_failed(self) -> bool:
        """Whether the record before the latest could not be written, as on a full disk. `close` says why."""
        return self._jobs[-2].done() and self._jobs[-2].exception() is not None

    def wait(self) -> None:
        wait(self._jobs[-1:])

    def close(self, state_hash: str) -> None:
        """Raises `BadInput` if any of it could not be written."""
        self._put(msgspec.msgpack.encode(_Ending("" if self.is_full else state_hash)))
        self._worker.shutdown()
        try:
            with self._file:
                for job in self._jobs:
                    job.result()
        except OSError as error:
            raise self._cannot_write(error) from None

    def _put(self, data: bytes) -> None:
        self._size += len(data)
        self._jobs.append(self._worker.submit(_write_record, self._file, data))

    def _cannot_write(self, error: OSError) -> BadInput:
        return BadInput(Problem(self._name, (), f"cannot be written: {error.strerror}"))


def save_trace(
    path: Path,
    header: Header,
    trace: Trace,
    state_hash: str,
    progress: Callable[[int, int], bool] | None = None,
) -> int | None:
    """Replaces the file in one step. Past the limit it keeps the latest part; returns its first frame.

    If `progress` returns False, it writes nothing and returns None.
    """
    chunks = list(map(finished, trace.chunks))  # An attached program may add to them meanwhile.
    room = limits.UNPACKED_BYTES - len(_encoded(header, str(path))) - _ENDING_ROOM
    first = trace.checkpoint(trace.end)
    for index in reversed(range(len(chunks))):
        room -= chunks[index].size
        first = index if room >= 0 and chunks[index].has_state else first
    with suppress(_Cancelled), replacing(path) as draft:
        writer = TraceWriter(draft, header, str(path))
        for index in range(first, len(chunks)):
            writer.add(chunks[index])
            writer.wait()
            if progress and not progress(index - first, len(chunks) - first):
                writer.close("")
                raise _Cancelled
        writer.close(state_hash)
        return chunks[first].first
    return None


def read_trace(path: Path) -> TraceFile:
    """Runs no code from the file. One that is cut short or damaged is read as far as it is whole."""
    name = str(path)
    try:
        if not path.is_file():
            raise _bad(name, "expected a recording's file" if path.exists() else "the file does not exist")
        with path.open("rb") as file:
            start = file.read(len(MAGIC))
            if not MAGIC.startswith(start):
                raise _bad(name, "this is not a Skulk recording; `skulk run --record FILE` makes one")
            return _trace_in(_file_records(file, name), name)
    except OSError as error:
        raise _bad(name, f"cannot be read: {error.strerror}") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise damaged(name, error) from None


def damaged(name: str, cause: object) -> BadInput:
    return _bad(name, f"the recording is damaged: {cause}")


def _trace_in(records: Iterator[bytes], name: str) -> TraceFile:
    fields = json.loads(next(records, b"null"))
    if isinstance(fields, dict):
        check_format(fields, name, TRACE_FORMAT)
        if fields.get("format") == 1:
            fields, records = upgraded_header(fields), map(upgraded_record, records)
    chunks: list[Chunk] = []
    final_hash, size, unpacker = None, 0, Unpacker(partial(damaged, name))
    for record in map(_RECORDS.decode, records):
        if isinstance(record, _Ending):
            final_hash = record.state_hash
            break
        chunk = StoredChunk(record, unpacker) if isinstance(record, ChunkRecord) else record
        chunk.check(chunks[-1] if chunks else None)
        if isinstance(chunk, StoredChunk) and (size := size + chunk.size) > limits.UNPACKED_BYTES:
            raise _too_large(name)
        chunks.append(chunk.indexed() if isinstance(chunk, PackedChunk) else chunk)
    if not chunks:
        raise _bad(name, "the recording is cut short or damaged before its first second ends")
    return TraceFile(msgspec.convert(fields, Header), chunks, final_hash)


def _encoded(header: Header, name: str) -> bytes:
    if len(data := as_json(msgspec.to_builtins(header))) > limits.UNPACKED_BYTES // 2:
        raise _bad(name, f"the project's files take more than half of {_LIMIT} for a recording")
    return data


def _file_records(file: BinaryIO, name: str) -> Iterator[bytes]:
    """Up to the first that is not whole. The sizes are added up before anything is unpacked."""
    length, places = os.fstat(file.fileno()).st_size, []
    total = 0
    while len(sizes := file.read(_SIZES.size)) == _SIZES.size:
        packed, unpacked = _SIZES.unpack(sizes)
        if not packed or not unpacked or file.tell() + packed > length:
            break
        if (total := total + max(packed, unpacked)) > limits.UNPACKED_BYTES:
            raise _too_large(name)
        places.append((file.tell(), packed, unpacked))
        file.seek(packed, os.SEEK_CUR)
    for offset, packed, unpacked in places:
        file.seek(offset)
        reader = zlib.decompressobj()
        try:
            data = reader.decompress(file.read(packed), unpacked + 1)
        except zlib.error:
            return
        if not reader.eof:
            return
        yield data


def _write_chunk(file: BinaryIO, chunk: FinishedChunk) -> None:
    is_short = isinstance(chunk, PackedChunk) and chunk.end - chunk.first < _FEWEST_FRAMES
    _write_record(file, msgspec.msgpack.encode(chunk if is_short else record_of(chunk)))


def _write_record(file: BinaryIO, data: bytes) -> None:
    packed = zlib.compress(data, 1)
    file.write(_SIZES.pack(len(packed), len(data)) + packed)
    file.flush()


def _too_large(name: str) -> BadInput:
    return _bad(name, f"the recording unpacks to more than {_LIMIT}")


def _bad(name: str, message: str) -> BadInput:
    return BadInput(Problem(name, (), message))
