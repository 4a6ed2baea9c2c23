"""The events of a query."""

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind
from runtime.features.queries.findings import Findings


def query_words(event: Event) -> str:
    found = Findings.unpacked(event.detail)
    return f"{found.query} {found.verdict()}"


class _Query(EventKind, frozen=True):
    """The kind whose detail is a query's packed findings."""

    def words(self, event: Event, it: str, detail: str) -> str:
        return f"{it}: {query_words(event)}"


EVENTS = (
    _Query("query", "nodes", "{it} runs a query", "accent"),
    EventKind("query_waits", "nodes", "{it} waits its turn, as a frame runs only {detail} queries"),
)
