"""The events that effects are drawn from. Nothing is kept, so a past frame shows what the live one did."""

from collections import defaultdict, deque
from collections.abc import Sequence

from behaviours.engine.events import Event
from runtime.snapshots.snapshot import Snapshot

_MOST, MOST_OF_A_KIND = 900, 200  # Among crowds, only the latest are drawn.
Aged = list[tuple[Event, float]]  # Each with its age, from 0 to 1.


class RecentEvents:
    """A snapshot's latest events, oldest first, and sorted by kind."""

    def __init__(self, world: Snapshot) -> None:
        self._frame, self.all = world.frame, deque(world.recent, _MOST)
        self.by_kind: defaultdict[str, list[Event]] = defaultdict(list)
        for event in self.all:
            self.by_kind[event.kind].append(event)
        self.kinds = set(self.by_kind)

    def young(self, kind: str, frames: int, most: int = MOST_OF_A_KIND) -> Aged:
        return self.aged(self.by_kind[kind][-most:], frames)

    def aged(self, events: Sequence[Event], frames: int) -> Aged:
        """Those that are less than so many frames old."""
        now = self._frame
        return [(one, max(0.0, (now - one.frame) / frames)) for one in events if now - one.frame < frames]
