"""What Why says of a node's conditions: what they answered when they were tested, and what they would now."""

from behaviours.assets.wording import listed
from behaviours.engine.attachments import ABORTS_SELF
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.engine.selecting import OrderedSelectorBase
from behaviours.keys.values import Key
from runtime.debugging.claims import Input, Reading
from runtime.debugging.deciding_inputs import changed_since, latest_test, reading_at, reading_now
from runtime.debugging.decisions import REFUSALS
from runtime.debugging.outline import conditions_of, is_node, outline_of, takes_over, test_words
from runtime.debugging.sentences import key_title, value_words
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.debugging.why.causes import Causes
from runtime.debugging.why.lines import Line, beneath


class Conditions:
    """The explainer of the conditions in one agent's tree, at one moment."""

    def __init__(self, causes: Causes, snapshot: TreeSnapshot) -> None:
        self._causes, self._event_index = causes, causes.event_index
        self._agent, self._moment = snapshot.id, snapshot.moment
        self._outline = outline_of(snapshot.plan)
        self._agent_events = causes.event_index.events_of(snapshot.id)

    @property
    def _now(self) -> TreeSnapshot:
        """Tracing a cause moves the index's world, so this is asked for afresh each time."""
        snapshot = self._event_index.tree_snapshot(self._agent, self._moment)
        assert snapshot is not None
        return snapshot

    def _outlived(self, node: PartPlan) -> list[Line]:
        """Conditions that have turned false, or may have, with the node still running."""
        lines = []
        for test in conditions_of(node):
            can_abort = any("self" in kind.values for kind in test.cls.params["abort"].types)
            is_trigger = any(self._outline.plan.keys[label].is_trigger for label in test.keys.values())
            if not can_abort or is_trigger or test.values["abort"] in ABORTS_SELF:
                continue
            abort = f"its abort is {test.values['abort']}, not self or both."
            if now := reading_now(test, self._now):
                if not now.answer:
                    text = (
                        f"{_quoted(test)} is no longer true ({now.facts}), but {node.title} goes on: {abort}"
                    )
                    lines += self._causes.stated(text, now, steps=2, is_mistake=True)
            elif (then := self._latest_test(test)) and then.answer and (changes := self._changes(then)):
                text = f"{_quoted(test)} held{_because(then)}. It has not been tested since: {abort}"
                lines += [Line(text, then.event, test, is_mistake=True, readings=(then,)), *beneath(changes)]
        return lines

    def _barred(self, node: PartPlan, instead: PartPlan | None) -> list[Line]:
        """Why a node that was refused, or passed over for `instead`, is not let in now."""
        tests, status = conditions_of(node), self._now.status_of(node)
        instead = instead if instead and self._now.is_running(instead) else None
        is_watched = instead is not None and self._is_watched(node)
        if not tests:
            if instead is None or is_watched:
                return []
            return [Line(f"With no condition, it is not tried again until {instead.title} ends.", part=node)]
        refuser, nows = status.refused_by, [reading_now(test, self._now) for test in tests]
        refusal = (
            self._agent_events.latest(REFUSALS, self._moment.event, refuser.address) if refuser else None
        )
        lines: list[Line] = []
        if refuser and not (is_watched and nows[tests.index(refuser)] is not None):
            lines = self._refused(refuser, refusal, status.reason, nows[tests.index(refuser)], is_watched)
        if false := next((now for now in nows if now and not now.answer), None):
            return lines + self._is_false(false, status.reason if false.part is refuser else "")
        culprit = refuser or tests[0]
        holding = tuple(filter(None, nows))
        if len(holding) < len(tests):
            unknown = tests[nows.index(None)]
            return lines + self._unknown_now(node, unknown, None if is_watched else instead, refusal)
        if refusal:
            holding = tuple(
                changed_since(one, refusal, self._agent, self._moment, self._event_index) for one in holding
            )
        holds = f"{listed([_quoted(test) for test in tests])} holds now"
        if instead is None:
            text = f"{holds}, but {node.title} has not been tried again."
        elif not is_watched:
            text = f"{holds}, but {_no_takeover(node, culprit, instead)}"
            text += " It has not been tested since." if self._is_last(refusal) else ""
        elif committed := self._committed(instead):
            text = f"{holds}, but {committed.title} has a Commit, and cannot be aborted."
        elif status.outcome == "failure" and takes_over(node):
            text = f"{holds}, but it failed, and takes over again only when that turns true anew."
        else:
            text = f"{holds}, and {node.title} has not taken over."
        is_mistake = instead is not None and not is_watched
        return lines + self._causes.stated(
            text, *holding, part=culprit, steps=5 if is_mistake else 2, is_mistake=is_mistake
        )

    def _refused(
        self, test: PartPlan, refusal: Event | None, reason: str, now: Reading | None, is_watched: bool
    ) -> list[Line]:
        """As it was then. Nothing, if that is just how it is now."""
        node = self._outline.node_of(test)
        if refusal is None:
            text = f"{_quoted(test)} refused {node.title}; that test is not in the recording."
            return [] if now and not now.answer else [Line(text, part=test)]
        then = reading_at(test, refusal, False, self._event_index)
        if now and not now.answer and (then.inputs is None or _keys_of(then) == _keys_of(now)):
            return []
        text = f"{_quoted(test)} refused {node.title}{_because(then, reason)}."
        retest = self._latest_test(test) if is_watched else None
        if retest and retest.event and retest.event.number > refusal.number:
            answer = "held" if retest.answer else "was false"
            text, then, refusal = (
                f"{_quoted(test)} {answer} when it was last tested{_because(retest)}.",
                retest,
                retest.event,
            )
        return self._causes.stated(text, then, event=refusal)

    def _unknown_now(
        self, node: PartPlan, test: PartPlan, instead: PartPlan | None, refusal: Event | None
    ) -> list[Line]:
        """For a condition whose code Why does not run. `instead` is given if nothing watches it."""
        then = self._latest_test(test)
        changes = self._changes(then) if then else []
        if instead is None:
            text = f"What {_quoted(test)} would answer now is not known."
            return [Line(text, part=test), *beneath(changes)] if changes or not then else []
        since = (
            "It has not been tested since"
            if self._is_last(refusal)
            else f"It is not tested while {instead.title} runs"
        )
        text = f"{since}: {_no_takeover(node, test, instead)}"
        return [Line(text, part=test, is_mistake=bool(changes)), *beneath(changes)]

    def _is_false(self, now: Reading, reason: str) -> list[Line]:
        test = now.part
        first, *causes = self._causes.stated(f"{_quoted(test)} is false{_because(now, reason)}.", now)
        unwritten = {one.name for one in now.inputs or () if one.is_key and one.written is None}
        hints = [
            Line(
                f"Nothing in its tree or senses writes {key_title(key.subject)}.",
                part=test,
                is_mistake=not key.spec.has_default,
            )
            for key in self._now.keys.values()
            if key.subject in unwritten and key.spec.is_declared and not self._can_be_written(key)
        ]
        return [first, *beneath(hints), *causes]

    def _changes(self, then: Reading) -> list[Line]:
        """The keys that a test read, and that hold something else now."""
        read = {one.name: one.value for one in then.inputs or () if one.is_key}
        lines = []
        for key in self._now.keys.values():
            if key.subject in read and key.value != read[key.subject]:
                words = (
                    f"{key_title(key.subject)} is {value_words(key.subject, key.value, self._moment.frame)}"
                )
                now = Reading(then.part, None, (Input(key.subject, key.value, words, True, key.written),))
                lines += self._causes.stated(f"{words} now.", now)
        return lines

    def _latest_test(self, test: PartPlan) -> Reading | None:
        return latest_test(test, self._agent, self._moment.event, self._event_index)

    def _is_last(self, refusal: Event | None) -> bool:
        """An old recording holds only the first of a run of refusals, and an edit may end a watch."""
        edit = self._agent_events.latest(("edit",), self._moment.event)
        if refusal is None or (edit and edit.number > refusal.number):
            return False
        return refusal.kind != "refuse" or bool(refusal.basis)

    def _is_watched(self, node: PartPlan) -> bool:
        """Whether the selector that has passed it may test its conditions again."""
        if issubclass(self._outline.above[node.address].cls, OrderedSelectorBase) and any(
            one.cls.kind == "rating" for one in node.decorators
        ):
            return True
        waiting = [node]
        while waiting:
            if takes_over(one := waiting.pop()):
                return True
            waiting += one.children if getattr(one.cls, "see_through", False) else ()
        return False

    def _committed(self, branch: PartPlan) -> PartPlan | None:
        return next(iter(self._commits(branch)), None)

    def _commits(self, branch: PartPlan) -> list[PartPlan]:
        running = filter(self._now.is_running, filter(is_node, branch.walk()))
        return [
            node
            for node in running
            if any(getattr(one.cls, "slot", "") == "commit" for one in node.decorators)
        ]

    def _can_be_written(self, key: Key) -> bool:
        spec, label = self._now.agent.spec, key.spec.label
        known, parts = self._now.agent.world.project.senses, self._outline.plan.parts.values()
        if any(
            kind.stimulus and kind.stimulus.sense not in known
            for kind in self._event_index.recording.kinds.values()
        ):
            return True  # By a sense whose settings cannot be read here.
        # A project's own code can write a key that it does not declare.
        by_own = any(part.cls.is_own and part.cls.kind != "condition" for part in parts)
        by_parts = any(label in (*part.writes, *part.gives) for part in parts)
        by_senses = any(write.key == label for write in spec.archetype.writes)
        return by_own or by_parts or by_senses or key.spec.scope != "agent"


def _quoted(test: PartPlan) -> str:
    return f"“{test_words(test)}”"


def _because(reading: Reading, reason: str = "") -> str:
    return f": {facts}" if (facts := reason or reading.facts) else ""


def _keys_of(reading: Reading) -> set[tuple[str, int | None]]:
    return {(one.name, one.written) for one in reading.inputs or ()}


def _no_takeover(node: PartPlan, test: PartPlan, instead: PartPlan) -> str:
    abort = f"its abort is {test.values['abort']}, not lower_priority or both"
    return f"{abort}, so {node.title} does not take over from {instead.title}."
