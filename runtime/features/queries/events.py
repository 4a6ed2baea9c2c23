"""The event of a query."""

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind
from runtime.features.queries.findings import Findings


def query_words(event: Event) -> str:
    found = Findings.unpacked(event.detail)
    return f"{found.query} {found.verdict()}"


EVENTS = (EventKind("query", "nodes", lambda event, node: f"{node}: {query_words(event)}", "accent"),)
