"""Who wrote a key."""

from typing import NamedTuple

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from runtime.debugging.archive import Archive, just_after
from runtime.debugging.event_kinds import kind_named
from runtime.debugging.outline import Outline

_ENDS = ("success", "failure", "abort", "halt")


class Writer(NamedTuple):
    name: str
    part: PartPlan | None = None
    cause: Event | None = None  # If it was no part of a tree.


def writer_of(write: Event, archive: Archive) -> Writer:
    """A write names no part. It is the nearest in the pass, or else a running one, that writes the key."""
    cause = archive.recording.event(write.cause)
    if cause and (outside := kind_named(cause.kind).writer):
        return Writer(outside, cause=cause)
    story, outline = archive.story(write.agent), archive.outline(write.agent, write.frame)
    thoughts = archive.thoughts(write.agent, just_after(write))
    if outline is None or thoughts is None:
        return Writer("its tree")
    labels = {
        label for label, spec in outline.plan.keys.items() if spec.subject(thoughts.team) == write.subject
    }
    running = list(thoughts.running())[::-1]
    turn = story.between(archive.recording.first_in(write.frame), archive.recording.first_in(write.frame + 1))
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
