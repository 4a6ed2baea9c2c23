"""Finds the attribute of a node or a rule in which two runs first came to differ."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from behaviours.custom.encoding import value_words
from behaviours.trace.state_blocks import ANEW, BEFORE_FRAME, PROGRESS, changes_in
from behaviours.trace.trace import Trace

# An agent and its node's address, or no agent and a rule's section; and then the attribute.
Attribute = tuple[str, str, str]
_Changes = dict[int, list[tuple[Attribute, str | None]]]


class StateDifference(NamedTuple):
    """An attribute, the frame since which it has differed, and its two values then."""

    frame: int
    attribute: Attribute
    old: str
    new: str


def holds_attributes(trace: Trace, frame: int) -> bool:
    return trace.chunk_at(frame).node_states is not None


def state_difference(old: Trace, new: Trace, frame: int) -> StateDifference | None:
    """Of the attributes that differ at the end of a frame, the one that has done so for longest."""
    start = max(old.first, new.first)
    # Chunks that the two share hold no difference.
    start = next((one.first for one in new.chunks if old.chunk_at(one.first) is not one), start)
    changes = [_changes(trace, trace.checkpoint(start), frame) for trace in (old, new)]
    values: tuple[dict[Attribute, str | None], ...] = ({}, {})
    found: dict[Attribute, StateDifference] = {}
    for now in sorted({*changes[0], *changes[1]}):
        for own, known in zip(changes, values, strict=True):
            known.update(own[now])
        for attribute, _ in (*changes[1][now], *changes[0][now]):
            was, is_now = (known.get(attribute) for known in values)
            if was is None or is_now is None or was == is_now or now < max(old.first, new.first):
                found.pop(attribute, None)
            else:
                found.setdefault(attribute, StateDifference(now, attribute, was, is_now))
    return next(iter(found.values()), None)


def _changes(trace: Trace, index: int, last: int) -> _Changes:
    """By the frame that made them. A project's own attributes are the ones that are recorded as text."""
    changes: _Changes = defaultdict(list)
    first = trace.chunks[index].first
    for at, chunk in enumerate(trace.chunks[index : trace.index_of(last + 1) + 1], index):
        if chunk.has_state:
            changes[max(first, chunk.first - 1)] += _of_rules(trace.state(at).world)
        for batch in chunk.node_states or ():
            for frame, event, agent, address, name, value in changes_in(batch):
                is_due = frame <= last or (frame, event) == (last + 1, BEFORE_FRAME)
                if is_due and address != ANEW and name != PROGRESS:
                    changes[min(frame, last)].append(
                        ((agent, address, name), value if type(value) is str else None)
                    )
        for change in trace.notes(chunk).changes:
            if change.game_state and change.frame <= last + 1:
                changes[max(first, change.frame - 1)] += _of_rules(msgspec.to_builtins(change.game_state))
    return changes


def _of_rules(game_state: dict[str, Any]) -> Iterator[tuple[Attribute, str]]:
    for section, stored in game_state.get("rules", {}).items():
        for name, data in stored["state"].items():
            yield ("", section, name), value_words(data)


def places_that_differ(old: Any, new: Any, place: tuple[Any, ...] = ()) -> Iterator[tuple[Any, Any, Any]]:
    """In two pieces of JSON data: each place, with the two values. One that is missing is `...`."""
    if isinstance(old, dict) and isinstance(new, dict) and place[-2:-1] != ("attributes",):
        for name in old | new:
            yield from places_that_differ(old.get(name, ...), new.get(name, ...), (*place, name))
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from places_that_differ(*pair, (*place, index))
    elif old != new and repr(old) != repr(new):
        yield place, old, new
