"""The inputs that decided a condition or a score: when it was tested, or as things are now.

A built-in test of keys alone is worked out again from the keys at its event. Any other has a "test" event.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from behaviours.engine.attachments import PolledCondition
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.expressions.compiling import Expression, Span, term_of
from behaviours.expressions.parsing import Syntax, parse_expression, parse_script
from behaviours.expressions.terms import Term, truth
from behaviours.keys import triggers
from behaviours.keys.mind_view import Unanswerable
from behaviours.keys.values import Key
from behaviours.trace.event_blocks import SHARED
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief
from runtime.debugging.claims import Input, Reading
from runtime.debugging.event_index import EventIndex, just_after
from runtime.debugging.sentences import key_title, value_words
from runtime.debugging.tree_snapshots import TreeSnapshot

CLOCK = ("time()", "clock")
_ASKED = {
    "clock": "it asked the time",
    "world": "it asked the world",
    "dice": "it rolled the dice",
    "game": "its script may have asked the game",  # Another engine cannot always tell.
}


def expression_of(part: PartPlan) -> Expression | None:
    """The one that a built-in part tests or scores by."""
    found = (one for one in part.values.values() if isinstance(one, Expression) and not one.writes)
    return None if part.cls.is_own else next(found, None)


def logs_tests(part: PartPlan) -> bool:
    expression = expression_of(part)
    return part.cls.is_own or issubclass(part.cls, PolledCondition) or bool(expression and expression.asks)


def reading_now(part: PartPlan, now: TreeSnapshot) -> Reading | None:
    """What it would answer, or None if that cannot be worked out."""
    return _worked_out(part, now, None, None)


def reading_at(part: PartPlan, decision: Event, answer: Any, event_index: EventIndex) -> Reading:
    """Of the test that gave `answer`, and led to that event."""
    then = event_index.tree_snapshot(decision.agent, just_after(decision))
    if then is None:
        return Reading(part, answer, None, decision)
    if not _is_in(then, part):
        return Reading(part, answer, (Input("edit", None, "it has been edited since"),), decision)
    if logs_tests(part):
        found = latest_test(part, decision.agent, decision.number, event_index)
    else:
        found = _worked_out(part, then, decision, {})
    if found and part.cls.kind == "rating":
        return found._replace(answer=answer)
    return found if found and found.answer == answer else Reading(part, answer, None, decision)


def changed_since(
    reading: Reading, earlier: Event, agent: str, moment: Moment, event_index: EventIndex
) -> Reading:
    """With only those writes as news that came after an earlier event, and that its answer needs.

    One is needed if the answer at `moment` is another with that key as it was. If none is, they all count.
    """
    reading, part = reading.since(earlier.number), reading.part
    then = event_index.tree_snapshot(agent, just_after(earlier))
    if then is None or logs_tests(part) or (expression := expression_of(part)) is None:
        return reading
    old = {key.subject: key.value for key in then.keys.values()}
    now = event_index.tree_snapshot(agent, moment)
    if now is None or not reading.inputs:
        return reading
    news, needed = {one.name for one in reading.inputs if one.is_news}, set()
    for key in now.keys.values():
        if key.subject in news and key.subject in old:
            value, key.value = key.value, old[key.subject]
            try:
                if bool(expression.run(now)) != bool(reading.answer):
                    needed.add(key.subject)
            finally:
                key.value = value
    inputs = (one._replace(is_news=one.name in needed) for one in reading.inputs)
    return reading._replace(inputs=tuple(inputs)) if needed else reading


def latest_test(part: PartPlan, agent: str, stop: int, event_index: EventIndex) -> Reading | None:
    """Of its latest "test" event before that number."""
    tests = event_index.events_of(agent).back_from(stop, part.address, ("test",))
    test, earlier = next(tests, None), next(tests, None)
    found = _logged(part, test, event_index) if test else None
    if found and found.inputs and earlier and earlier.detail != found.answer and part.cls.kind != "rating":
        # What it asked of the world may have turned on a key, however long ago that was written.
        asks_world = any(not one.is_key and one.name not in CLOCK for one in found.inputs)
        return found if asks_world else found.since(earlier.number)
    return found


def inputs_of_write(part: PartPlan, write: Event, event_index: EventIndex) -> list[int]:
    """The writes to the keys from which a built-in part took the value that it wrote."""
    before = event_index.tree_snapshot(write.agent, Moment(write.frame, write.number))
    if before is None or part.cls.is_own or before.plan.parts.get(part.address) is not part:
        return []
    scripts = [one for one in part.values.values() if isinstance(one, Expression) and one.writes]
    values = [
        (script.source, statement.parts[1])
        for script in scripts
        for statement in parse_script(script.source)
        if before.keys[part.scope[statement.parts[0].value].label].subject == write.subject
    ]
    if len(values) == 1:  # Of several assignments to the key, the recording does not say which this was.
        inputs = _operands(*values[0], part, before, {}, "was") or ()
    else:
        inputs = (
            ()
            if scripts
            else tuple(_key_input(key, part, before, "was") for key in keys_read(part, before.keys))
        )
    return Reading(part, None, tuple(one for one in inputs if one.name != write.subject)).writes


def firing_of(transition: PartPlan, snapshot: TreeSnapshot, verb: str) -> Reading | None:
    """Whether a firing of its trigger is waiting, if it has one."""
    if (key := snapshot.keys.get(transition.keys.get("trigger", ""))) is None:
        return None
    is_pending = triggers.is_pending(key, snapshot, snapshot.frame)
    return Reading(transition, is_pending, (_key_input(key, transition, snapshot, verb),))


def keys_read(part: PartPlan, keys: Mapping[str, Key]) -> list[Key]:
    outputs = (one.attribute for one in part.cls.params.values() if one.writes and not one.reads)
    unread = {"self", *map(part.keys.get, outputs)}
    return [keys[label] for label in part.uses if label in keys and label not in unread]


def _snapshot_with(part: PartPlan, event: Event, event_index: EventIndex) -> TreeSnapshot | None:
    """None if the part has been edited since."""
    then = event_index.tree_snapshot(event.agent, just_after(event))
    return then if then and _is_in(then, part) else None


def _is_in(snapshot: TreeSnapshot, part: PartPlan) -> bool:
    old = snapshot.plan.parts.get(part.address)
    return old is not None and old.cls.__name__ == part.cls.__name__ and old.same_settings(part)


def _logged(part: PartPlan, test: Event, event_index: EventIndex) -> Reading | None:
    before = next(event_index.events_of(test.agent).back_from(test.number), None)
    if before and (before.kind, before.subject) == ("fault", part.address):
        return Reading(part, test.detail, (Input("error", None, "it raised an error"),), test)
    then = _snapshot_with(part, test, event_index)
    match test.basis:
        case (tuple(labels), tuple(asked)) if then:
            if expression := expression_of(part):
                given = {one[0]: one[1] for one in asked if isinstance(one, tuple) and len(one) == 2}
                syntax = parse_expression(expression.source)
                return Reading(
                    part, test.detail, _operands(expression.source, syntax, part, then, given, "was"), test
                )
            read = dict.fromkeys([*(label for _, label in part.bound.values()), *labels])
            inputs = [_key_input(then.keys[one], part, then, "was") for one in read if one in then.keys]
            objection = "" if test.detail else then.objection(part)
            inputs += [Input(one, None, objection or _ASKED[one]) for one in asked if one in _ASKED]
            if not inputs:
                inputs = [
                    Input("own state", None, "it read no key, and asked neither the world nor the time")
                ]
            return Reading(part, test.detail, tuple(inputs), test)
    return None


def _worked_out(
    part: PartPlan, snapshot: TreeSnapshot, event: Event | None, given: Mapping[Span, Any] | None
) -> Reading | None:
    verb, expression = "was" if event else "is", expression_of(part)
    try:
        is_condition = part.cls.kind == "condition"
        answer = snapshot.admits(part) if is_condition else expression and expression.run(snapshot)
    except Unanswerable:
        return None
    if answer is None and part.cls.kind != "rating":
        return None
    if expression:
        inputs = _operands(
            expression.source, parse_expression(expression.source), part, snapshot, given, verb
        )
        return Reading(part, answer, inputs, event)
    found = [_key_input(key, part, snapshot, verb) for key in keys_read(part, snapshot.keys)]
    if not answer and (objection := snapshot.objection(part)):
        found = [Input("world", None, objection), *(one._replace(words="") for one in found)]
    if left := snapshot.reading(part):
        found = [*(one._replace(words="") for one in found), Input("clock", None, f"{left} left")]
    elif getattr(part.cls, "slot", "") == "cooldown" and snapshot.field(part, "left") is not None:
        found.append(Input("clock", None, ""))
    return Reading(part, answer, tuple(found), event)


def _operands(
    source: str,
    syntax: Syntax,
    part: PartPlan,
    snapshot: TreeSnapshot,
    given: Mapping[Span, Any] | None,
    verb: str,
) -> tuple[Input, ...] | None:
    found: dict[str, Input] = {}
    try:
        whole = term_of(syntax, part.scope, snapshot.agent.world.project.functions, given)
        for term in _deciding(whole, snapshot):
            if term.asks:
                text, value = source[term.syntax.start : term.syntax.end], term.run(snapshot)
                figure = (
                    f"{round(value, 1 if abs(value) >= 10 else 2):g}"
                    if type(value) is float
                    else brief(value)
                )
                words = f"{text} {verb} {_told_apart(figure, value, part)}"
                found[text] = Input(text, value, words, written=_write_behind(term, snapshot))
            elif (label := part.scope[term.syntax.value].label) != "self":
                found[label] = _key_input(snapshot.keys[label], part, snapshot, verb)
    except Unanswerable:
        return None
    return tuple(found.values())


def _write_behind(call: Term, snapshot: TreeSnapshot) -> int | None:
    """Of the shared key that a call read, if that is all that it did."""
    world: Any = snapshot.agent.world
    function = world.project.functions.get(call.syntax.value)
    if function is None or function.reads_key is None:
        return None
    subject = function.reads_key(*(part.run(snapshot) for part in call.parts))
    written: int | None = world.agent_states.state_of(SHARED, snapshot.moment).keys.get(
        subject, (None, None)
    )[1]
    return written


def _deciding(term: Term, snapshot: TreeSnapshot) -> Iterator[Term]:
    """The keys and calls whose values are enough to give a term the value that it has."""
    kind, parts = term.syntax.kind, term.parts
    if kind == "key" or term.asks:
        yield term
    if kind in ("and", "or"):
        settling = next((one for one in parts if truth(one)(snapshot) is (kind == "or")), None)
        parts = (settling,) if settling else parts
    elif kind == "?":
        parts = parts[0], parts[1 if truth(parts[0])(snapshot) else 2]
    elif kind == "*" and term.run(snapshot) == 0:
        parts = tuple(one for one in parts if one.run(snapshot) == 0)[:1] or parts
    elif kind == "in" and parts[1].syntax.kind == "list" and term.run(snapshot):
        parts = parts[0], _giving(parts[0].run(snapshot), parts[1], snapshot)
    elif kind in ("<", "<=", ">", ">=") and None not in [one.run(snapshot) for one in parts]:
        # On the side that is the lower, only the least of a `min` matters; on the higher, of a `max`.
        names = ("min", "max") if (kind[0] == "<") == term.run(snapshot) else ("max", "min")
        parts = tuple(
            _giving(one.run(snapshot), one, snapshot) if one.syntax[:2] == ("call", name) else one
            for one, name in zip(parts, names, strict=True)
        )
    for part in parts:
        yield from _deciding(part, snapshot)


def _giving(value: Any, term: Term, snapshot: TreeSnapshot) -> Term:
    """The first part of a term that has that value. A project's own function may have any name."""
    return term if term.asks else next((one for one in term.parts if one.run(snapshot) == value), term)


def _key_input(key: Key, part: PartPlan, snapshot: TreeSnapshot, verb: str) -> Input:
    name, has = key_title(key.subject), "has" if verb == "is" else "had"
    if not (key.spec.is_trigger and key in map(snapshot.keys.get, part.keys.values())):
        figure = value_words(key.subject, key.value, snapshot.frame)
        words = f"{name} {verb} {_told_apart(figure, key.value, part)}"
    elif key.fired is None or triggers.is_pending(key, snapshot, snapshot.frame):
        words = f"{name} {has} fired" if key.fired else f"{name} {has} not fired"
    else:
        words = (
            f"{name}'s last firing {'was used up' if key.spec.identity in snapshot.consumed else 'expired'}"
        )
    return Input(key.subject, key.value, words, True, key.written)


def _told_apart(figure: str, value: Any, part: PartPlan) -> str:
    """In full, if rounding would make it look like a number that the part compares it with."""
    if type(value) is not float or part.cls.kind == "rating":
        return figure
    numbers = list(part.values.values())
    if expression := expression_of(part):
        numbers += [one.value for one in parse_expression(expression.source).walk() if one.kind == "constant"]
    near = (abs(number) for number in numbers if type(number) in (int, float))
    is_confusing = any(figure.lstrip("-") == brief(number) and abs(value) != number for number in near)
    return repr(value) if is_confusing else figure
