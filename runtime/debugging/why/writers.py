"""Who wrote a key, as the write's event records it."""

from typing import Any

from msgspec.structs import replace

from behaviours.engine.events import Event
from behaviours.trees.states import is_transition
from runtime.debugging.claims import Writer
from runtime.debugging.event_index import EventIndex


def writer_of(write: Event, event_index: EventIndex) -> Writer:
    def named(by: Any, agent: str = write.agent, frame: int = write.frame) -> Writer:
        if isinstance(by, str):
            if found := event_index.part(replace(write, agent=agent, frame=frame, subject=by)):
                name = found[0].name(by)
                return Writer(
                    f"the transition {name}" if is_transition(found[1]) else name, agent, frame, found[1]
                )
        elif isinstance(by, int):
            if cause := event_index.recording.event(by):
                return Writer(
                    event_index.recording.kind_of(cause).writer or "the game", agent, frame, cause=cause
                )
        elif isinstance(by, tuple) and len(by) == 1:
            return Writer(str(by[0]), agent, frame, cause=event_index.recording.event(write.cause))
        return Writer("an unrecorded writer", agent, frame, is_known=False)

    match write.basis:
        case None:
            return named(_stated_cause(write, event_index))
        case (hold, (by, str(agent), int(frame))):
            return named(by, agent, frame)._replace(hold=named(hold).name, shown="kept")
        case (hold, str(other_hold)):
            agent, _, address = other_hold.partition("/")
            return named(address, agent)._replace(hold=named(hold).name, shown="held")
        case (hold, int() | None as earlier):
            return named(hold)._replace(hold=named(hold).name, shown="restored", restores=earlier)
    return named(write.basis)


def _stated_cause(write: Event, event_index: EventIndex) -> int | None:
    """In an old recording a write's cause may be no more than the event before it."""
    if cause := event_index.recording.event(write.cause):
        kind = event_index.recording.kind_of(cause)
        if kind.by_sense or cause.number != write.number - 1 or (kind.writer and cause.subject == "WriteKey"):
            return cause.number
    return None
