"""Writes an attached program's run to a file as it arrives."""

from behaviours.trace.chunks import Chunk
from behaviours.trace.sinks import Sink
from runtime.recording.files import header_of
from runtime.snapshots.recording import Recording


class Filing:
    """The copier of a growing recording's chunks to a sink, each once it has ended.

    The sink begins only with the first of them, so that an earlier file is not replaced by an empty one.
    """

    def __init__(self, recording: Recording, sink: Sink) -> None:
        self.recording, self._sink = recording, sink
        self.first = recording.first
        self._last: Chunk | None = None  # The latest that the sink has had.

    def catch_up(self) -> None:
        """Call it before the recording drops any chunks."""
        chunks = self.recording.chunks
        start = end = len(chunks) - 1  # The last is open.
        while start and chunks[start - 1] is not self._last:
            start -= 1
        for chunk in chunks[start:end]:
            self._add(chunk)

    def finish(self) -> None:
        self.catch_up()
        self._add(self.recording.chunks[-1])
        self._sink.end()

    def _add(self, chunk: Chunk) -> None:
        if self._last is None:
            self._sink.begin(header_of(self.recording))
        self._last = chunk
        self._sink.add(chunk.packed())
