"""Who wrote a key."""

from typing import NamedTuple

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from runtime.debugging.event_index import EventIndex, just_after
from runtime.debugging.outline import Outline

_ENDS = ("success", "failure", "abort", "halt")


class Writer(NamedTuple):
    """The source of a write to a key: a part of a tree, or an event from outside it."""

    name: str
    part: PartPlan | None = None
    cause: Event | None = None  # If it was no part of a tree.


def writer_of(write: Event, event_index: EventIndex) -> Writer:
    """A write names no part. It is the nearest in the pass, or else a running one, that writes the key."""
    cause = event_index.recording.event(write.cause)
    if cause and (outside := event_index.recording.kind_of(cause).writer):
        return Writer(outside, cause=cause)
    agent_events, outline = event_index.events_of(write.agent), event_index.outline(write.agent, write.frame)
    snapshot = event_index.tree_snapshot(write.agent, just_after(write))
    if outline is None or snapshot is None:
        return Writer("its tree")
    labels = {
        label for label, spec in outline.plan.keys.items() if spec.subject(snapshot.team) == write.subject
    }
    running = list(snapshot.running())[::-1]
    turn = agent_events.between(
        event_index.recording.first_in(write.frame), event_index.recording.first_in(write.frame + 1)
    )
    parts = outline.plan.parts
    before = next((one for one in turn[::-1] if one.number < write.number and _is_step(one, outline)), None)
    after = next((one for one in turn if one.number > write.number and _is_step(one, outline)), None)
    suspects: list[PartPlan] = []
    if before and before.kind in ("start", "tick"):
        suspects += [parts[before.subject]]
    elif before and before.kind in _ENDS:
        suspects += parts[before.subject].decorators
    if after and after.kind in ("start", *_ENDS):
        suspects += parts[after.subject].decorators if after.kind == "start" else [parts[after.subject]]
    suspects += [part for node in running for part in (node, *node.decorators, *node.services)]
    declared = (part for part in suspects if labels & {*part.writes, *part.gives, *_hidden(part, outline)})
    # A py_trees behaviour can write a key that it does not declare.
    part = next(declared, None) or next((part for part in suspects if part.cls.kind == "task"), None)
    if part is None:
        return Writer("its starting value" if write.cause is None and not running else "its tree")
    return Writer(outline.name(part.address), part)


def _is_step(event: Event, outline: Outline) -> bool:
    return event.kind in ("start", "tick", *_ENDS) and event.subject in outline.plan.parts


def _hidden(part: PartPlan, outline: Outline) -> list[str]:
    return [label for label in part.keys.values() if outline.plan.keys[label].is_hidden]
