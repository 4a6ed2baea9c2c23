"""The timeline's rows: each agent's lane, and beneath it the nodes that have been unfolded."""

from collections.abc import Iterator
from typing import NamedTuple

from behaviours.engine.plan import PartPlan
from runtime.debugging.event_index import EventIndex
from runtime.debugging.spans import Track, Tracks, in_order

LANE, TRACK = 26, 18  # Pixels.


class RowId(NamedTuple):
    """What a row is of. It stays the same when the run is restarted."""

    agent: str
    is_old: bool = False  # It is of the old run.
    path: tuple[str, ...] = ()  # Addresses from the root down; none for a lane.

    def below(self, address: str) -> "RowId":
        return self._replace(path=(*self.path, address))


class Row(NamedTuple):
    """One row of the timeline: a lane, or a node's track."""

    id: RowId
    track: Track | None = None

    @property
    def height(self) -> int:
        return TRACK if self.track else LANE

    @property
    def bar(self) -> int:
        """The height of what is drawn in it."""
        return TRACK - 3 if self.track else LANE - 6

    @property
    def can_unfold(self) -> bool:
        return self.track is None or bool(self.track.below)


class Folding:
    """Which rows are unfolded, and the tracks that they show."""

    def __init__(self) -> None:
        self.unfolded: set[RowId] = set()
        self._tracks: dict[RowId, tuple[EventIndex, Tracks]] = {}

    def rows(self, lane: RowId, event_index: EventIndex) -> Iterator[Row]:
        """The lane, and all that shows beneath it."""
        yield Row(lane)
        if lane in self.unfolded:
            if lane not in self._tracks or self._tracks[lane][0] is not event_index:
                self._tracks[lane] = event_index, Tracks(event_index, lane.agent)
            tracks = self._tracks[lane][1]
            tracks.catch_up()
            yield from self._beneath(Row(lane), tracks.roots)

    def _beneath(self, row: Row, tracks: dict[str, Track]) -> Iterator[Row]:
        for track in in_order(tracks, row.track):
            yield (below := Row(row.id.below(track.part.address), track))
            if below.id in self.unfolded:
                yield from self._beneath(below, track.below)

    def unfold(self, row: RowId, children: tuple[PartPlan, ...], wholly: bool) -> None:
        """An only child is unfolded with its parent, since it alone would show nothing new."""
        self.unfolded.add(row)
        if wholly or len(children) == 1:
            for child in children:
                self.unfold(row.below(child.address), child.children, wholly)

    def fold(self, row: RowId) -> None:
        depth = len(row.path)
        self.unfolded = {one for one in self.unfolded if one._replace(path=one.path[:depth]) != row}
        self._tracks.pop(row, None)

    def forget_run(self) -> None:
        self._tracks.clear()
