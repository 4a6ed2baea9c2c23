"""Where a trace goes as it is recorded."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Protocol

from behaviours.assets.problems import BadInput, Problem
from behaviours.trace.chunks import PackedChunk
from behaviours.trace.files import MAGIC, TraceWriter
from behaviours.trace.header import Header


class Sink(Protocol):
    """A receiver of a trace, such as a file or a socket. It is called between frames."""

    def begin(self, header: Header) -> None:
        """A trace starts, and its first chunk has a saved state. Restoring a runner starts another."""

    def add(self, chunk: PackedChunk) -> None:
        """It follows on from the one before."""

    def end(self) -> None:
        """That trace has no more chunks."""


class FileSink:
    """A sink that writes each chunk as it comes. A later trace goes beside the first, as NAME-2 and so on.

    Only its first `begin` raises `BadInput`. After that a full disk must not stop the game, and is `told`.
    """

    def __init__(self, path: Path, tell: Callable[[Problem], None]) -> None:
        self._first = self._path = path.absolute()
        self._tell = tell
        self._writer: TraceWriter | None = None
        self._has_begun = False

    def begin(self, header: Header) -> None:
        if not self._has_begun:
            _refuse_other_files(self._path)
            self._writer, self._has_begun = TraceWriter(self._path, header), True
            return
        later = (self._first.with_stem(f"{self._first.stem}-{number}") for number in count(2))
        self._path = next(path for path in later if not path.exists())
        try:
            self._writer = TraceWriter(self._path, header)
        except BadInput as error:
            self._tell(error.problems[0])

    def add(self, chunk: PackedChunk) -> None:
        if writer := self._writer:
            writer.add(chunk)
            if writer.is_full:
                message = f"it is as large as a recording can be, and ends at frame {chunk.first:,}"
                self._tell(Problem(str(self._path), (), message, "warning"))
                self.end()

    def end(self) -> None:
        writer, self._writer = self._writer, None
        try:
            if writer:
                writer.close("")
        except BadInput as error:
            self._tell(error.problems[0])


def _refuse_other_files(path: Path) -> None:
    try:
        with path.open("rb") as file:
            start = file.read(len(MAGIC))
    except OSError:
        return  # Writing says what is wrong, if anything is.
    if not MAGIC.startswith(start):
        raise BadInput(Problem(str(path), (), "it is not a recording, so it is not replaced by one"))
