"""Where a trace goes as it is recorded."""

from collections.abc import Callable
from contextlib import suppress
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
    With `is_checked`, the caller has seen to it that whatever is at the path may be replaced.
    """

    def __init__(self, path: Path, tell: Callable[[Problem], None], is_checked: bool = False) -> None:
        self._first = self.path = path.absolute()
        self.last_frame = 0  # At which the latest file ends.
        self.is_full = False  # That file has reached the limit.
        self._tell, self._is_checked = tell, is_checked
        self._writer: TraceWriter | None = None
        self._has_begun = False

    def begin(self, header: Header) -> None:
        if not self._has_begun:
            if self._is_checked:
                with suppress(OSError):  # Writing says what is wrong.
                    self.path.parent.mkdir(parents=True, exist_ok=True)
            else:
                _refuse_other_files(self.path)
            self._writer, self._has_begun = TraceWriter(self.path, header), True
            return
        self.is_full = False
        later = (self._first.with_stem(f"{self._first.stem}-{number}") for number in count(2))
        self.path = next(path for path in later if not path.exists())
        try:
            self._writer = TraceWriter(self.path, header)
        except BadInput as error:
            self._tell(error.problems[0])

    def add(self, chunk: PackedChunk) -> None:
        if writer := self._writer:
            writer.add(chunk)
            self.is_full, self.last_frame = writer.is_full, chunk.first if writer.is_full else chunk.end
            if writer.is_full:
                message = f"it is as large as a recording can be, and ends at frame {chunk.first:,}"
                self._tell(Problem(str(self.path), (), message, "warning"))
            if writer.is_full or writer.has_failed:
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
