"""Follows an event back: through the condition and the write, to the stimulus or the node behind it."""

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.engine.selecting import OrderedSelectorBase
from behaviours.keys.values import Key
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief, listed
from runtime.debugging.event_index import EventIndex, just_after
from runtime.debugging.outline import Outline, conditions_of, is_node, test_words
from runtime.debugging.sentences import key_title, told, value_words
from runtime.debugging.why.explainer import Told, explainers_of
from runtime.debugging.why.lines import Line, beneath
from runtime.debugging.why.ratings import ratings_of
from runtime.debugging.why.stimuli import stimulus_line
from runtime.debugging.why.writers import writer_of

ENDS = ("success", "failure", "abort", "halt", "skip")
_STOPPERS = ("preempt", "interrupt", "outscore", "edit", "possess", "gone", "success", "failure")
_IMPERSONAL = ("command", "sent", "revise")  # Their sentences do not start with the agent.
_WITH_A_CAUSE = ("edit", "gone")  # They are about no node, and what led to them is worth telling.
_MOST_STEPS = 7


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

    def writes_behind(self, part: PartPlan, agent: str, moment: Moment) -> list[Event]:
        """The latest writes to the keys that a part reads, latest first."""
        snapshot = self.event_index.tree_snapshot(agent, moment)
        keys = keys_read(part, snapshot.keys) if snapshot and part.address in snapshot.plan.parts else []
        numbers = sorted((key.written for key in keys if key.written is not None), reverse=True)
        return [event for event in map(self.event_index.recording.event, numbers[:2]) if event]

    def stopper_of(self, abort: Event) -> Event | None:
        """What a run of aborts followed: a take-over, a broken condition, an edit, or a parallel's end."""
        earlier = self.event_index.events_of(abort.agent).back_from(abort.number)
        return next((one for one in earlier if one.kind in _STOPPERS or one.frame < abort.frame), None)

    def _tell(self, event: Event) -> Told:
        event_index, kind = self.event_index, event.kind
        if kind in ("write", "fire"):
            return self._write(event)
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
        text, causes = self._node_event(event, cause, outline, part)
        return Line(f"{self._whose(event)}{text}.", event, part), causes

    def _node_event(
        self, event: Event, cause: Event | None, outline: Outline, part: PartPlan
    ) -> tuple[str, list[Event | None]]:
        kind, node, moment = event.kind, outline.node_of(part), just_after(event)
        if kind == "start":
            writes = [
                one for test in conditions_of(node) for one in self.writes_behind(test, event.agent, moment)
            ]
            # A claim or a shared cooldown is written by the start itself.
            return f"{node.title} started{_as_it_held(node)}{self._as_chosen(event, outline, node)}", [
                one for one in writes if "@" not in one.subject
            ]
        if kind == "preempt":
            loser = self._aborted_after(event, outline)
            whom = f" from {loser}" if loser else ""
            return f"{node.title} took over{whom}{_as_it_held(node)}", [cause]
        if kind == "outscore":
            loser = self._aborted_after(event, outline)
            return f"{node.title} took over from {loser}, with a score of {brief(event.detail)}", []
        if kind == "interrupt":
            what = f"“{test_words(part)}”" if part.cls.kind == "condition" else f"its {part.title}"
            return f"{node.title} was stopped, as {what} {event.detail}", [cause]
        if kind in ("abort", "halt"):
            return f"{node.title} was aborted", [self.stopper_of(event)]
        if kind == "failure" and event.detail:
            writes = self.writes_behind(part, event.agent, Moment(event.frame, event.number))
            return f"{node.title} failed: {event.detail}", [
                cause if cause and cause.kind == "displace" else None,
                *writes,
            ]
        if kind in ("success", "failure"):
            return f"{node.title} {'succeeded' if kind == 'success' else 'failed'}", []
        return told(event, self.event_index)[0], []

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
        writer, name = writer_of(event, self.event_index), key_title(event.subject)
        value = value_words(event.subject, event.detail, event.frame)
        did = f"fired {name}, with {value}" if event.kind == "fire" else f"set {name} to {value}"
        if cause := self.event_index.recording.event(event.cause):
            did = ": ".join(filter(None, (did, *(one.about_write(cause) for one in self._explainers))))
        is_sense = writer.cause is not None and self.event_index.recording.kind_of(writer.cause).by_sense
        who = f"{event.agent}'s {writer.name}" if is_sense else f"{self._whose(event)}{writer.name}"
        is_place = isinstance(event.detail, tuple) and [type(one) for one in event.detail] == [float, float]
        line = Line(f"{who} {did}.", event, writer.part, event.detail if is_place else None)
        if writer.part is None:
            return line, [writer.cause if is_sense or writer.name == "a removal" else None]
        own = self.writes_behind(writer.part, event.agent, Moment(event.frame, event.number))
        fed = [one for one in own if one.subject != event.subject]
        gate = gate_of(self.event_index, writer.part, event)
        return line, [gate] if gate or not fed else [fed[0]]

    def _aborted_after(self, event: Event, outline: Outline) -> str:
        """The branch that a take-over stopped: the last of the aborts that follow it."""
        turn = self.event_index.events_of(event.agent).between(
            event.number, self.event_index.recording.first_in(event.frame + 1)
        )
        loser = ""
        for one in turn:
            if one.kind == "start":
                break
            loser = outline.name(one.subject) if one.kind in ("abort", "halt") else loser
        return loser

    def _whose(self, event: Event) -> str:
        return "" if event.agent == self._agent else f"{event.agent}'s "


def gate_of(event_index: EventIndex, part: PartPlan, during: Event) -> Event | None:
    """The start of the nearest node, at or above a part, let in by a rating or a condition on a key."""
    outline = event_index.outline(during.agent, during.frame)
    line = outline.line_to(part) if outline else []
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


def _after_next_start(event_index: EventIndex, node: PartPlan, event: Event) -> int:
    turn = event_index.events_of(event.agent).between(
        event.number, event_index.recording.first_in(event.frame + 1)
    )
    steps = (one for one in turn if one.kind in ("start", *ENDS))
    following = next(steps, None)
    is_its_start = following and (following.kind, following.subject) == ("start", node.address)
    return following.number + 1 if following and is_its_start else event.number


def keys_read(part: PartPlan, keys: dict[str, Key]) -> list[Key]:
    outputs = (one.attribute for one in part.cls.params.values() if one.writes and not one.reads)
    unread = {"self", *map(part.keys.get, outputs)}
    return [keys[label] for label in part.uses if label in keys and label not in unread]


def _as_it_held(node: PartPlan) -> str:
    tests = [f"“{test_words(condition)}”" for condition in conditions_of(node)]
    return f", as {listed(tests)} held" if tests else ""
