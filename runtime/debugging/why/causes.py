"""Follows an event back: through the condition and the write, to the stimulus or the node behind it."""

from collections.abc import Iterable

from msgspec.structs import replace

from behaviours.assets.wording import listed
from behaviours.engine.clock import frames
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.engine.selecting import OrderedSelectorBase
from behaviours.trace.words import brief
from behaviours.trees.states import is_machine, is_transition, least_time
from runtime.debugging.claims import Reading
from runtime.debugging.deciding_inputs import CLOCK, inputs_of_write, logs_tests
from runtime.debugging.decisions import (
    REFUSALS,
    aborted_by,
    bound_keys,
    end_of_state,
    led_to_transition,
    readings_behind,
)
from runtime.debugging.event_index import EventIndex, just_after
from runtime.debugging.outline import Outline, conditions_of, is_node, test_words
from runtime.debugging.sentences import key_title, told, value_words
from runtime.debugging.transitions import ENDED, taken_words
from runtime.debugging.why.explainer import Told, explainers_of
from runtime.debugging.why.lines import Line, beneath
from runtime.debugging.why.ratings import ratings_of
from runtime.debugging.why.stimuli import stimulus_line
from runtime.debugging.why.writers import writer_of

ENDS = ("success", "failure", "abort", "halt", "skip")
_STOPPERS = ("preempt", "interrupt", "outscore", "edit", "possess", "suspend", "gone", "success", "failure")
_IMPERSONAL = ("command", "sent", "revise")  # Their sentences do not start with the agent.
_WITH_A_CAUSE = ("edit", "gone", "suspend")  # They are about no node, and what led to them is worth telling.
_MOST_STEPS = 7
_PAST = {"is no longer true": "was no longer true", "has a new value": "had a new value"}
_NO_SCORE_MOVED = "the recording shows no change that favoured it"


class Causes:
    """A tracer that follows events back to their causes.

    It is for one explanation of one agent, in which no event's causes are given twice.
    """

    def __init__(self, event_index: EventIndex, agent: str) -> None:
        self.event_index = event_index
        self._agent = agent
        self._explainers = explainers_of(event_index)
        self._traced: set[int] = set()

    def trace(self, event: Event | None, steps: int = _MOST_STEPS) -> list[Line]:
        """The event, and beneath it what led to it."""
        if event is None or (steps <= 0 and not self.event_index.recording.kind_of(event).stimulus):
            return []
        if event.number in self._traced:
            return [self._tell(event)[0]] if steps == _MOST_STEPS else []
        self._traced.add(event.number)
        line, causes = self._tell(event)
        return [line, *beneath(one for cause in causes for one in self.trace(cause, steps - 1))]

    def stated(
        self,
        text: str,
        *readings: Reading,
        event: Event | None = None,
        part: PartPlan | None = None,
        steps: int = 3,
        is_mistake: bool = False,
    ) -> list[Line]:
        """A sentence about tests, and beneath it the writes that decided them."""
        line = Line(text, event, part or readings[0].part, is_mistake=is_mistake, readings=readings)
        return [line, *beneath(one for write in self._writes(readings) for one in self.trace(write, steps))]

    def stopper_of(self, abort: Event) -> Event | None:
        """What a run of aborts followed: a take-over, a transition, a guard, an edit, or a parallel's end."""
        found = self.event_index.part(abort)
        line = {one.address for one in found[0].line_to(found[1])} if found else set()
        stopper = None
        for one in self.event_index.events_of(abort.agent).back_from(abort.number):
            if one.frame == abort.frame and one.kind == "transition" and one.basis[0] in line:
                return one
            if one.frame < abort.frame or one.kind in ("start", "transition"):
                break
            if one.kind in _STOPPERS:
                stopper = one
                break
        if stopper and (stopper.kind == "edit" or (found and _guards(stopper, line, found[0]))):
            return stopper
        return self._way_out_behind(abort, line) or stopper

    def _way_out_behind(self, abort: Event, line: set[str]) -> Event | None:
        """An inner machine's transition, which may have been taken frames before it aborts an outer state."""
        agent_events, aborted = self.event_index.events_of(abort.agent), set()
        for one in agent_events.between(abort.number, self.event_index.recording.first_in(abort.frame + 1)):
            if one.kind in ("start", "transition", "no_transition", *_STOPPERS):
                break
            if one.kind in ("abort", "halt"):
                aborted.add(one.subject)
            elif one.kind == "leave" and one.basis and one.detail in line & aborted:
                return agent_events.latest(("transition",), abort.number, one.basis)
        return None

    def _writes(self, readings: Iterable[Reading]) -> list[Event | None]:
        numbers = sorted({number for one in readings for number in one.writes}, reverse=True)
        return [self.event_index.recording.event(number) for number in numbers]

    def _tell(self, event: Event) -> Told:
        event_index, kind = self.event_index, event.kind
        if kind in ("write", "fire"):
            told_by = (explainer.tell_write(event) for explainer in self._explainers)
            return next(filter(None, told_by), None) or self._write(event)
        cause = event_index.recording.event(event.cause)
        for explainer in self._explainers:
            if own := explainer.tell(event, cause):
                return own
        if event_index.recording.kind_of(event).stimulus:
            return stimulus_line(event_index, event), []
        found = None if kind in (*_IMPERSONAL, *_WITH_A_CAUSE) else event_index.part(event)
        if found is None:
            who = "" if kind in _IMPERSONAL else event.agent
            text = f"{who} {told(event, event_index)[0]}".strip()
            return Line(f"{text}.", event), [cause] if kind in _WITH_A_CAUSE else []
        outline, part = found
        readings = readings_behind(event, event_index)
        text, causes = self._node_event(event, cause, outline, part, readings)
        line = Line(f"{self._whose(event.agent)}{text}.", event, part, readings=tuple(readings))
        return line, [*causes, *self._writes(readings)]

    def _node_event(
        self, event: Event, cause: Event | None, outline: Outline, part: PartPlan, readings: list[Reading]
    ) -> tuple[str, list[Event | None]]:
        kind, node = event.kind, outline.node_of(part)
        if kind == "start":
            return f"{node.title} started{_as_it_held(readings)}{self._as_chosen(event, outline, node)}", []
        if kind in ("preempt", "outscore"):
            loser = aborted_by(event, outline, self.event_index)
            text = f"{node.title} took over{f' from {loser.title}' if loser else ''}"
            if kind == "preempt":
                return text + _as_it_held(readings), self._edit_behind(event, readings)
            moves = [_moved(one, outline, node) for one in readings]
            return f"{text}, with a score of {brief(event.detail)}: {'; '.join(moves) or _NO_SCORE_MOVED}", []
        if kind == "transition":
            text = taken_words(event, outline) + _unseen(readings) + self._delay(event, outline, part)
            return text, list(led_to_transition(event, self.event_index))
        if kind == "no_transition":
            text = f"{node.title} {ENDED[event.detail]}, and no transition was taken"
            return text, [end_of_state(event.subject, event, self.event_index)]
        if kind == "failure" and is_transition(part):
            return f"An assignment of {outline.name(part.address)} failed: {event.detail}", []
        if kind in REFUSALS and is_machine(outline.above.get(node.address)):
            facts = "".join(f": {one.facts}" for one in readings if one.facts)
            return f"“{test_words(part)}” refused {node.title}{facts}", []
        if kind == "interrupt":
            what = f"“{test_words(part)}”" if part.cls.kind == "condition" else f"its {part.title}"
            how = _PAST.get(event.detail, event.detail)
            return f"{node.title} was stopped, as {what} {how}{_unseen(readings)}", []
        if kind in ("abort", "halt"):
            return f"{node.title} was aborted", [self.stopper_of(event)]
        if kind == "failure" and event.detail:
            given = [
                key.written
                for _, key, _ in bound_keys(part, event.agent, just_after(event), self.event_index)
            ]
            displacer = cause if cause and cause.kind == "displace" else None
            return f"{outline.name(part.address)} failed: {event.detail}", [
                displacer,
                *(one for explainer in self._explainers for one in explainer.behind_failure(event, part)),
                *map(self.event_index.recording.event, given),
            ]
        if kind in ("success", "failure"):
            facts = "".join(f": {one.facts}" for one in readings if one.facts)
            return f"{node.title} {'succeeded' if kind == 'success' else 'failed'}{facts}", []
        return told(event, self.event_index)[0], []

    def _delay(self, taken: Event, outline: Outline, transition: PartPlan) -> str:
        """A least time or a Commit that was over in the very frame in which it was taken."""
        then = self.event_index.tree_snapshot(taken.agent, just_after(taken))
        if then is None or taken.basis[1]:
            return ""
        state = outline.plan.parts[taken.basis[0]]
        machine = outline.above[state.address]
        for commit in (one for one in state.walk() if getattr(one.cls, "slot", "") == "commit"):
            if (then.state_of(commit) or {}).get("kept_back") is not None:
                return f". The Commit on {outline.node_of(commit).title} had held off an abort until now"
        least = 0 if transition.values["urgent"] else least_time(machine, state)
        if least and then.field(machine, "entered") == taken.frame - frames(least):
            return f". The least time in {state.title}, {least:g} s, had just passed"
        return ""

    def _edit_behind(self, takeover: Event, readings: list[Reading]) -> list[Event | None]:
        """An edit in that frame, if nothing else that the conditions read was new in it."""
        edit = self.event_index.events_of(takeover.agent).latest(("edit",), takeover.number)
        if edit is None or edit.frame != takeover.frame:
            return []
        recent = self.event_index.recording.first_in(takeover.frame - 1)
        inputs = (one for reading in readings for one in reading.inputs or ())
        return [edit] if all(one.is_key and (one.written or 0) < recent for one in inputs) else []

    def _as_chosen(self, start: Event, outline: Outline, node: PartPlan) -> str:
        """With the figures of that moment, since a task that only sets keys has ended before anyone asks."""
        above, snapshot = (
            outline.line_to(node)[-2:-1],
            self.event_index.tree_snapshot(start.agent, just_after(start)),
        )
        is_brief = not node.children and any(one.cls.kind == "rating" for one in node.decorators)
        if not (is_brief and snapshot and above and issubclass(above[0].cls, OrderedSelectorBase)):
            return ""
        return f" and {above[0].title} chose it: {ratings_of(snapshot, above[0], 'were')}"

    def _write(self, event: Event) -> Told:
        event_index, name = self.event_index, key_title(event.subject)
        writer, value = writer_of(event, event_index), value_words(event.subject, event.detail, event.frame)
        did = f"fired {name}, with {value}" if event.kind == "fire" else f"set {name} to {value}"
        causes: list[Event | None] = []
        shown = f"which showed when {self._whose(event.agent)}{writer.hold} ended"
        if writer.shown == "restored":
            did = f"ended, and put {name} back to {value}"
            causes = [event_index.recording.event(writer.restores)]
        elif writer.shown == "held":
            did = f"was holding {name} at {value}, {shown}"
        elif writer.shown:
            did += f" at frame {writer.frame:,}, {shown}" if writer.is_known else f", {shown}"
        elif cause := event_index.recording.event(event.cause):
            did = ": ".join(filter(None, (did, *(one.about_write(cause) for one in self._explainers))))
        is_sense = writer.cause is not None and event_index.recording.kind_of(writer.cause).by_sense
        who = f"{writer.agent}'s {writer.name}" if is_sense else f"{self._whose(writer.agent)}{writer.name}"
        if writer.part and getattr(writer.part.cls, "slot", "") == "cooldown" and not writer.shown:
            outline = event_index.outline(writer.agent, writer.frame)
            if outline and (node := outline.above.get(writer.part.address)):
                who = f"{self._whose(writer.agent)}{node.title}"
            did = f"began the {name}, of {value.removesuffix(' left')}"
        text = f"{who} {did}." if writer.is_known else f"Something {did}; the recording does not say what."
        is_place = isinstance(event.detail, tuple) and [type(one) for one in event.detail] == [float, float]
        line = Line(text, event, writer.part, event.detail if is_place else None, writer=writer)
        if writer.part is None:
            is_told = is_sense or writer.name in ("a removal", "the game")
            return line, [writer.cause if is_told else None]
        if writer.hold:
            return line, causes
        sources = map(event_index.recording.event, inputs_of_write(writer.part, event, event_index))
        if is_transition(writer.part):
            agent_events = event_index.events_of(event.agent)
            return line, [agent_events.latest(("transition",), event.number, writer.part.address), *sources]
        return line, [gate] if (gate := gate_of(event_index, writer.part, event)) else list(sources)

    def _whose(self, agent: str) -> str:
        return "" if agent in ("", self._agent) else f"{agent}'s "


def _guards(stopper: Event, nodes: set[str], outline: Outline) -> bool:
    """Whether it is an interruption by a decorator of one of these nodes."""
    host = outline.above.get(stopper.subject)
    return stopper.kind == "interrupt" and host is not None and host.address in nodes


def gate_of(event_index: EventIndex, part: PartPlan, during: Event) -> Event | None:
    """The start of the nearest node, at or above a part, let in by a rating or a condition on a key."""
    outline = event_index.outline(during.agent, during.frame)
    line = outline.line_to(part) if outline and part.address in outline.plan.parts else []
    for node in reversed(line):
        if any(one.uses for one in conditions_of(node)) or any(
            one.cls.kind == "rating" for one in node.decorators
        ):
            agent_events, stop = event_index.events_of(during.agent), during.number
            if node is line[-1] and not is_node(part):
                stop = _after_next_start(
                    event_index, node, during
                )  # A decorator writes before its node starts.
            return agent_events.latest(("start",), stop, node.address)
    return None


def gate_of_task(event_index: EventIndex, start: Event | None) -> Event | None:
    """The same for a task that did something as it started."""
    found = event_index.part(start) if start and start.kind == "start" else None
    if not (start and found):
        return None
    return gate_of(event_index, found[1], replace(start, number=start.number + 1))


def _after_next_start(event_index: EventIndex, node: PartPlan, event: Event) -> int:
    turn = event_index.events_of(event.agent).between(
        event.number, event_index.recording.first_in(event.frame + 1)
    )
    following = next((one for one in turn if one.kind in ("start", *ENDS)), None)
    before = event_index.events_of(event.agent).latest(("start", "admit", "allow", *ENDS), event.number)
    if before and before.frame == event.frame and before.kind in ENDS and before.subject == node.address:
        return event.number  # It wrote as the node was left, though that may start again at once.
    is_its_start = following and (following.kind, following.subject) == ("start", node.address)
    return following.number + 1 if following and is_its_start else event.number


def _as_it_held(readings: list[Reading]) -> str:
    tests = [f"“{test_words(one.part)}”" for one in readings]
    return f", as {listed(tests)} held{_unseen(readings)}" if tests else ""


def _unseen(readings: list[Reading]) -> str:
    """What decided the tests, where the writes beneath the sentence do not show it."""
    told_of = [one for one in readings if one.inputs is None or logs_tests(one.part)]
    facts = dict.fromkeys(fact for one in told_of for fact in one.each_fact)
    text = f": {', '.join(facts)}" if facts else ""
    news = [one.name for reading in readings for one in reading.inputs or () if one.is_news]
    if news and set(news) <= set(CLOCK) and all(one.inputs is not None for one in readings):
        is_own = any(one.part.cls.is_own for one in readings)
        text += ". Of what it read, time alone had changed" if is_own else ". Time alone decided that"
    return text


def _moved(reading: Reading, outline: Outline, winner: PartPlan) -> str:
    node, facts = outline.node_of(reading.part), f" ({reading.facts})" if reading.facts else ""
    if reading.part.cls.kind == "condition":
        return f"“{test_words(reading.part)}” held{facts}"
    whose = "its score" if node is winner else f"{node.title}'s"
    return f"{whose} had become {reading.answer:.3g}{facts}"
