"""Finds the tests behind a node's start, refusal, take-over or interruption."""

import math
from collections.abc import Iterator, Sequence

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.keys.values import Key
from behaviours.trace.trace import Moment
from runtime.debugging.claims import Reading
from runtime.debugging.deciding_inputs import changed_since, expression_of, reading_at
from runtime.debugging.event_index import EventIndex, just_after
from runtime.debugging.outline import Outline, conditions_of, is_node

REFUSALS = ("refuse", "refuse_again")
_ANSWERS = {"refuse": False, "refuse_again": False, "allow": True}
DECISIONS = (*_ANSWERS, "preempt", "interrupt", "outscore", "transition")


def readings_behind(event: Event, event_index: EventIndex) -> list[Reading]:
    """There are none for an event that no condition or score decided."""
    found = event_index.part(event)
    if found is None:
        return []
    (outline, part), kind = found, event.kind
    if kind == "start":
        return _on_entry(part, event, event_index)
    if kind == "outscore":
        return _outscoring(outline, part, event, event_index)
    if kind == "transition":
        return [reading_at(part, event, True, event_index)] if part.values["when"] else []
    if kind == "preempt":
        watched = event.basis if isinstance(event.basis, tuple) else ()
        tests = [one for one in map(outline.plan.parts.get, watched) if one] or conditions_of(part)
        readings = [reading_at(test, event, True, event_index) for test in tests]
        if passed := _last_passed_over(outline, tests, event, event_index):
            return [
                changed_since(one, passed, event.agent, just_after(event), event_index) for one in readings
            ]
        return readings
    if part.cls.kind == "condition" and (kind in _ANSWERS or kind == "interrupt"):
        return [reading_at(part, event, _ANSWERS.get(kind, event.detail == "has a new value"), event_index)]
    if kind in ("success", "failure") and is_node(part) and not event.detail and "condition" in part.values:
        before = next(event_index.events_of(event.agent).back_from(event.number), None)
        is_own_doing = part.cls.kind == "task" or (before and before.subject == part.address)
        if is_own_doing and expression_of(part):
            return [reading_at(part, event, kind == "success" and not part.children, event_index)]
    return []


def deciding_write(event: Event, event_index: EventIndex) -> Event | None:
    """An event's cause. That of a decision is only the latest write to any key named, so is not used."""
    if event.kind not in DECISIONS:
        return event_index.recording.event(event.cause)
    writes = [number for reading in readings_behind(event, event_index) for number in reading.writes]
    if event.kind == "transition":
        writes += [one.number for one in led_to_transition(event, event_index)]
    return event_index.recording.event(max(writes, default=None))


def led_to_transition(taken: Event, event_index: EventIndex) -> list[Event]:
    """The end of the old state, and the firing that was used up, as far as it needed them."""
    found, (source, result) = event_index.part(taken), taken.basis
    events = [end_of_state(source, taken, event_index)] if result else []
    then = event_index.tree_snapshot(taken.agent, just_after(taken))
    if found and then and (key := then.keys.get(found[1].keys.get("trigger", ""))) and key.fired:
        events.append(event_index.recording.event(key.fired[0]))
    return [one for one in events if one]


def end_of_state(address: str, after: Event, event_index: EventIndex) -> Event | None:
    """What had just ended a state: its node's result, or a refusal or an interruption by a decorator."""
    outline, agent_events = event_index.outline(after.agent, after.frame), event_index.events_of(after.agent)
    state = outline.plan.parts.get(address) if outline else None
    stoppers = [one for one in state.decorators if one.cls.kind in ("condition", "limit")] if state else []
    ends = [agent_events.latest(("success", "failure", "skip"), after.number, address)]
    ends += [agent_events.latest((*REFUSALS, "interrupt"), after.number, one.address) for one in stoppers]
    return max(filter(None, ends), key=lambda one: one.number, default=None)


def scores_of(node: PartPlan, agent: str, moment: Moment, event_index: EventIndex) -> list[Reading]:
    """Each of its scores or weights, as of the scoring that last changed it."""
    agent_events = event_index.events_of(agent)
    notes = ((one, agent_events.latest(("note",), moment.event, one.address)) for one in node.decorators)
    return [
        reading_at(one, note, note.detail[1], event_index)
        for one, note in notes
        if note and one.cls.kind == "rating"
    ]


def bound_keys(
    part: PartPlan, agent: str, moment: Moment, event_index: EventIndex
) -> Iterator[tuple[str, Key, Event | None]]:
    """Each bound parameter, its key as that was read, and the part's start if it was read then."""
    start = event_index.events_of(agent).latest(("start",), moment.event, part.address)
    for param, label in part.bound.values():
        read_at = None if param.follows else start
        snapshot = event_index.tree_snapshot(agent, just_after(read_at) if read_at else moment)
        if snapshot and label in snapshot.keys and (param.follows or start):
            yield param.name, snapshot.keys[label], read_at


def aborted_by(takeover: Event, outline: Outline, event_index: EventIndex) -> PartPlan | None:
    """The branch that a take-over stopped: the first to be aborted that is a child of a node above it."""
    stop = event_index.recording.first_in(takeover.frame + 1)
    above = outline.line_to(outline.plan.parts[takeover.subject])[:-1]
    branches = {child.address: child for node in above for child in node.children}
    turn = event_index.events_of(takeover.agent).between(takeover.number, stop)
    last = next(
        (one for one in turn if one.kind in ("abort", "halt", "start") and one.subject in branches), None
    )
    return branches[last.subject] if last and last.kind != "start" else None


def _last_passed_over(
    outline: Outline, tests: Sequence[PartPlan], takeover: Event, event_index: EventIndex
) -> Event | None:
    """The latest refusal by one of these conditions, unless its node has been entered since."""
    agent_events, stop = event_index.events_of(takeover.agent), takeover.number
    nodes = {outline.node_of(test).address: outline.node_of(test) for test in tests}
    guards = (test for node in nodes.values() for test in conditions_of(node))
    found = [agent_events.latest(REFUSALS, stop, test.address) for test in guards]
    found += [agent_events.latest(("start",), stop, address) for address in nodes]
    last = max(filter(None, found), key=lambda one: one.number, default=None)
    return last if last and last.kind != "start" else None


def _on_entry(node: PartPlan, start: Event, event_index: EventIndex) -> list[Reading]:
    tests, agent_events = conditions_of(node), event_index.events_of(start.agent)
    attached = [one for one in (*node.decorators, *node.services) if one.cls.kind != "rating"]
    entries = [agent_events.latest(("allow",), start.number, test.address) for test in tests]
    entries = [one for one in entries if one and one.basis]
    entries.append(agent_events.latest(("admit",), start.number, node.address) if tests else None)
    entry = max(filter(None, entries), key=lambda one: one.number, default=None)
    is_looped = any(one.cls.kind == "loop" for one in attached)
    if entry and (is_looped or entry.frame == start.frame):
        return [reading_at(test, entry, True, event_index) for test in tests]
    # An old recording has only the start, by when what is attached may have written the keys again.
    written = {label for one in attached for label in one.writes}
    is_unsure = is_looped or any(one.cls.is_own and one.cls.kind != "condition" for one in attached)
    return [
        Reading(test, True, None, start)
        if is_unsure or written.intersection(test.uses)
        else reading_at(test, start, True, event_index)
        for test in tests
    ]


def _outscoring(outline: Outline, winner: PartPlan, event: Event, event_index: EventIndex) -> list[Reading]:
    """The winner's scores that rose, and the loser's that fell, since the selector last chose."""
    agent_events, selector = event_index.events_of(event.agent), outline.above[winner.address]
    choices = [agent_events.latest(("outscore",), event.number, one.address) for one in selector.children]
    choices.append(agent_events.latest(("start",), event.number, selector.address))
    chosen = max(filter(None, choices), key=lambda one: one.number, default=None)
    since = event_index.recording.first_in(chosen.frame + 1) if chosen else 0
    loser, moved = aborted_by(event, outline, event_index), []
    if loser and "hysteresis" in selector.values:
        notes = (
            agent_events.latest(("note",), since, one.address)
            for one in loser.decorators
            if one.cls.kind == "rating"
        )
        old = math.prod(note.detail[1] if note else math.inf for note in notes)
        if event.detail > old + selector.values["hysteresis"]:
            loser = None  # It would have lost with its old score too.
    for node, way in ((winner, 1), (loser, -1)):
        for score in (
            scores_of(node, event.agent, Moment(event.frame, event.number), event_index) if node else ()
        ):
            before = agent_events.latest(("note",), since, score.part.address)
            if before is None or way * (score.answer - before.detail[1]) > 0:
                moved.append(score)
    moved += [reading_at(test, event, True, event_index) for test in conditions_of(winner)]
    return [one.since(chosen.number) if chosen else one for one in moved]
