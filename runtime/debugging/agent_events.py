"""One agent's events, unpacked a chunk at a time as questions reach them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator
from operator import attrgetter

from behaviours.engine.events import Event
from behaviours.trace.chunks import Chunk, OpenChunk
from behaviours.trace.trace import Trace
from runtime.platform.collector import without_collecting

EVENTS_KEPT = 20_000  # Of one agent. Each takes about 160 bytes.
_EDITS = ("edit", "spawn", "forget")
_NUMBER = attrgetter("number")


class _Page:
    """An agent's events in one chunk, before the number `upto`."""

    __slots__ = ("about", "events", "upto")

    def __init__(self, upto: int) -> None:
        self.upto = upto
        self.events: list[Event] = []
        self.about: defaultdict[str, list[Event]] = defaultdict(list)  # By subject.


class AgentEvents:
    """The events of one agent, of the world at large (""), or of shared keys (`SHARED`).

    It keeps those that were used last, and remembers where each search found nothing.
    """

    def __init__(self, recording: Trace, agent: str) -> None:
        self._recording, self._agent = recording, agent
        self._pages: dict[int, _Page] = {}  # By their chunks' first numbers. The last to be used comes last.
        self._held = 0
        self._edits: list[int] = []
        self._edits_upto = 0
        # By kinds and subject: from the end of a chunk, the number back to which there is no such event.
        self._gaps: defaultdict[tuple[tuple[str, ...], str | None], dict[int, int]] = defaultdict(dict)

    @property
    def edits(self) -> list[int]:
        """The frames in which it came by a tree, or its tree changed."""
        if self._edits_upto < (stop := self._recording.latest.event):
            fresh = self._recording.events(self._edits_upto, stop, self._agent, _EDITS)
            self._edits += (event.frame for event in fresh)
            self._edits_upto = stop
        return self._edits

    def between(self, start: int, stop: int) -> list[Event]:
        return list(self.on_from(start, stop))

    def on_from(self, start: int, stop: int) -> Iterator[Event]:
        for chunk in self._recording.chunks_of(start, stop):
            events = self._page(chunk).events
            yield from events[_span(events, start, stop)]

    def back_from(
        self, stop: int, subject: str | None = None, kinds: Collection[str] = (), start: int = 0
    ) -> Iterator[Event]:
        """Those before that number, latest first, as far as `start`; of any kind, unless some are given."""
        gaps, gap_end = self._gaps[tuple(kinds), subject], None
        while chunk := next(self._recording.chunks_of(start, stop, backwards=True), None):
            first, end = chunk.starts[0], chunk.end_event
            is_gap = end in gaps or self._lacks(chunk, kinds, subject)
            if not is_gap:
                page = self._page(chunk)
                events = page.events if subject is None else page.about.get(subject, [])
                is_gap = not events or (start <= first and end <= stop)
                for event in reversed(events[_span(events, start, stop)]):
                    if not kinds or event.kind in kinds:
                        is_gap = False
                        yield event
            stop = gaps.pop(end, first)
            if is_gap and not isinstance(chunk, OpenChunk):
                gap_end = gap_end or end
                gaps[gap_end] = stop
            else:
                gap_end = None

    def latest(self, kinds: Collection[str], stop: int, subject: str | None = None) -> Event | None:
        return next(self.back_from(stop, subject, kinds), None) if kinds else None

    def _lacks(self, chunk: Chunk, kinds: Collection[str], subject: str | None) -> bool:
        """Whether it is sure that the chunk need not be unpacked."""
        wanted = [words for words in (kinds, () if subject is None else (subject,)) if words]
        if chunk.starts[0] in self._pages:
            return False
        return any(self._recording.event_block(chunk).lacks(words, self._agent) for words in wanted)

    def _page(self, chunk: Chunk) -> _Page:
        pages, first = self._pages, chunk.starts[0]
        page = pages[first] = pages.pop(first) if first in pages else _Page(first)
        if page.upto < chunk.end_event:
            with without_collecting():
                fresh = list(
                    self._recording.event_block(chunk).events(page.upto, chunk.end_event, self._agent)
                )
            for event in fresh:
                page.about[event.subject].append(event)
            page.events += fresh
            self._held += len(fresh) + (page.upto == first)  # An empty page takes as much as an event.
            page.upto = chunk.end_event
            while self._held > EVENTS_KEPT and len(pages) > 1:
                self._held -= len(pages.pop(next(iter(pages))).events) + 1
        return page


def _span(events: list[Event], start: int, stop: int) -> slice:
    return slice(bisect_left(events, start, key=_NUMBER), bisect_left(events, stop, key=_NUMBER))
