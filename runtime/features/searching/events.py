"""The events of a search. The subject of each is the team."""

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind, Mark
from behaviours.trace.words import brief

_ENDINGS = {
    "found": "{by} has an enemy in sight",
    "exhausted": "everywhere that the intruder is likely to have got to has been looked at",
    "old": "its time is up, with {left:.0%} of the likelihood still unsearched",
    "called off": "{by} called it off",
}


class _Began(EventKind, frozen=True):
    """The kind whose detail is who started a search, whom it lost sight of if anyone, and where."""

    def words(self, event: Event, it: str, detail: str) -> str:
        by, whom, at, *_ = event.detail
        why = f"where {by} last saw {whom}" if whom else f"as {by}'s tree asks"
        return f"the search of {it} begins at {brief(at)}, {why}"


class _Ended(EventKind, frozen=True):
    """The kind whose detail is how a search ended, by whom, its age and the share that was left."""

    def words(self, event: Event, it: str, detail: str) -> str:
        how, by, age, left, *_ = event.detail
        why = _ENDINGS[how].format(by=by or "an edit or a new round", left=left)
        return f"the search of {it} ends after {age / FRAMES_A_SECOND:.1f} s: {why}"


EVENTS = (
    _Began(
        "search_began",
        "senses",
        "the search of {it} begins",
        "running",
        Mark("stimulus", "service"),
        writer="the search",
    ),
    _Ended(
        "search_ended", "senses", "the search of {it} ends", mark=Mark("loss", "dim"), writer="the search"
    ),
    EventKind("search_map", "", "the map of the search of {it} changes"),
)
