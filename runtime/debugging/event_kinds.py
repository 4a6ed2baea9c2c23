"""Every kind of event that the engine, the world and the features declare."""

from behaviours.trace import tree_events
from behaviours.trace.kinds import EventKind, Stimulus
from runtime.plugins.discovery import declared
from runtime.world import events

EVENT_KINDS: dict[str, EventKind] = {
    kind.name: kind for kind in (*tree_events.EVENTS, *events.EVENTS, *declared("events", "EVENTS"))
}
STIMULI: dict[str, Stimulus] = {name: kind.stimulus for name, kind in EVENT_KINDS.items() if kind.stimulus}


def kind_named(name: str) -> EventKind:
    """One that nothing declares, such as a later release's, is in no group and is shown by its name."""
    return EVENT_KINDS.get(name) or EventKind(name, "", lambda _, it: f"{name} {it}")
