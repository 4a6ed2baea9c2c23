"""Does in small steps what the first look at a long log would do at once."""

from collections.abc import Callable
from typing import NamedTuple

from behaviours.btcpp.monitoring.declarations import AGENT
from runtime.debugging.event_index import EventIndex
from runtime.debugging.lanes import Lane
from runtime.platform.collector import without_collecting
from runtime.snapshots.recording import Recording

_STEP = 5000  # Events.


class ReadAhead(NamedTuple):
    """A recording's index, and its lanes of the timeline by agent."""

    event_index: EventIndex
    lanes: dict[str, Lane]


def read_ahead(recording: Recording, progress: Callable[[int, int], bool]) -> ReadAhead | None:
    """For a BehaviorTree.CPP program, whose one agent has all the events. None if `progress` stops it."""
    index, first, last = EventIndex(recording), recording.first_event, recording.latest.event
    if not (recording.header and recording.header.statuses_only):
        return ReadAhead(index, {})
    stops = range(first + _STEP, last, _STEP)
    with without_collecting():
        lane = Lane(index, AGENT)
        for done, stop in enumerate(stops):
            lane.read_to(stop)
            if not progress(done, len(stops)):
                return None
    return ReadAhead(index, {AGENT: lane})
