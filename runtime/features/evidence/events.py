"""The events of evidence."""

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind, Mark, Stimulus
from runtime.features.evidence.archetype_fields import BODY, DEATH, KNOCK_OUT

_WORDS = {DEATH: "the death of {}", KNOCK_OUT: "the knocking out of {}", BODY: "the body of {}"}


def evidence_words(kind: str, what: str) -> str:
    """Such as "the body of guard_2", or "hall_lamp (lamp_out)"."""
    return _WORDS[kind].format(what) if kind in _WORDS else f"{what} ({kind})"


class Noticing(EventKind, frozen=True):
    """The kind of event whose detail is a `Finding`."""

    def words(self, event: Event, it: str, detail: str) -> str:
        kind, _, culprit, *_ = event.detail
        return f"notices {evidence_words(kind, it)}{f', and sees that {culprit} did it' if culprit else ''}"


EVENTS = (
    EventKind("went_amiss", "senses", "{it} is amiss: {detail}", without_detail="{it} is no longer amiss"),
    EventKind(
        "body_lies", "senses", "the body of {it} is evidence", without_detail="the body of {it} is moved"
    ),
    Noticing(
        "found_evidence",
        "senses",
        "notices evidence: {it}",
        "running",
        Mark("stimulus", "running"),
        writer="sense for evidence",
        by_sense=True,
        stimulus=Stimulus("evidence", "magnify", "noticed {it}", "", "notices evidence"),
        keeps="evidence_found",
    ),
    EventKind("evidence_stale", "senses", "lets {it} go, which has waited for {detail} s", by_sense=True),
    EventKind(
        "evidence_waits",
        "senses",
        "has {it} to deal with",
        without_detail="is done with {it}",
        writer="sense for evidence",
        by_sense=True,
        keeps="evidence_waiting",
    ),
)
