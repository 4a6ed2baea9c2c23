"""What a sense noticed, in the words that its kind of event declares."""

import math

from behaviours.engine.events import Event
from behaviours.keys.types import Point
from behaviours.trace.words import brief, filled
from runtime.debugging.event_index import EventIndex, just_after
from runtime.debugging.sentences import told
from runtime.debugging.why.lines import Line


def stimulus_line(event_index: EventIndex, event: Event) -> Line:
    stimulus = event_index.recording.kind_of(event).stimulus
    if stimulus and stimulus.past:
        gap = gap_words(event_index, event)
        text = filled(stimulus.past, it=event.subject, gap=gap, detail=brief(event.detail))
    else:
        text = told(event, event_index)[0]
    return Line(f"{event.agent} {text}.", event, place=place_of(event))


def gap_words(event_index: EventIndex, event: Event) -> str:
    """How far away it was, after a comma."""
    agent, place = event_index.snapshot_at(just_after(event)).agents.get(event.agent), place_of(event)
    return f", {math.dist(agent.at, place):.1f} m away" if agent and place else ""


def place_of(event: Event) -> Point | None:
    """Its detail, if that is a point."""
    detail = event.detail
    is_point = (
        isinstance(detail, tuple) and len(detail) == 2 and all(type(one) in (int, float) for one in detail)
    )
    return detail if is_point else None
