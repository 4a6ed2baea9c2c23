"""Makes recordings from what a game sends."""

from collections.abc import Iterable

import msgspec

from behaviours.assets.files import check_format
from behaviours.assets.problems import BadInput, quoted
from behaviours.trace.chunks import PackedChunk
from behaviours.trace.header import TRACE_FORMAT, Header
from behaviours.wire import messages as said
from behaviours.wire.assembling import Assembler
from behaviours.wire.parsing import BadMessage
from behaviours.wire.unpacking import unpacked
from runtime.debugging.reading import recording_of
from runtime.project.asset_kinds import is_document
from runtime.snapshots.recording import Recording


class Receiver:
    """The reader of one connection's trace. A recording stays whole whatever comes."""

    def __init__(self) -> None:
        self.serves: list[str] = []
        self.recording: Recording | None = None  # Of the latest run that has a state.
        self._is_welcome = False
        self._header: Header | None = None  # Of a run whose first state has yet to come.
        self._assembler: Assembler | None = None

    def take(self, news: said.News) -> None:
        """Raises `BadMessage`."""
        try:
            if isinstance(news, said.Welcome) == self._is_welcome:
                raise ValueError('"welcome" must come first, and once')
            for message in unpacked(news) if isinstance(news, PackedChunk) else [news]:
                self._take(message)
        except (msgspec.DecodeError, ValueError, BadInput) as error:
            cause = error.problems[0].message if isinstance(error, BadInput) else str(error)
            raise BadMessage(f'the message "{news.__struct_config__.tag}" is bad: {cause[:300]}') from None

    def _take(self, news: said.News) -> None:
        if isinstance(news, said.Welcome):
            self.serves, self._is_welcome = news.serves, True
        elif isinstance(news, said.Begin):
            self._header, self._assembler = _header_of(news), None
        elif isinstance(news, said.State) and self._header:
            _check_names(news.edits)
            assembler = Assembler(news)
            self.recording = recording_of(self._header, assembler.chunks, "")
            self._header, self._assembler = None, assembler
        elif self._assembler is None:
            raise ValueError('"begin" and a state must come before it')
        elif isinstance(news, said.State):
            _check_names(news.edits)
            self._assembler.take_state(news)
        elif isinstance(news, said.Update):
            _check_names(news.edits)
            self._assembler.take(news)


def _header_of(begin: said.Begin) -> Header:
    check_format({"format": begin.format}, "", TRACE_FORMAT)
    _check_names(begin.documents)
    return Header(
        release=begin.release,
        seed=begin.seed,
        documents=begin.documents,
        built_in=begin.built_in,
        own=begin.own,
    )


def _check_names(files: Iterable[str]) -> None:
    """These are written to a folder, so none may be Python, or outside it."""
    for file in files:
        if not is_document(file):
            raise ValueError(f"{quoted(file)} is not an asset")
