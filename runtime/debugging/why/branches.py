"""Why a tree is where it is: why this branch runs, and why that one does not."""

from itertools import pairwise

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.engine.selecting import OrderedSelectorBase, SelectorBase
from behaviours.engine.skipping import Gate
from behaviours.nodes.btcpp.hooks import Afterwards
from behaviours.nodes.composites.sequence import Sequence
from behaviours.nodes.composites.utility_selector import UtilitySelector
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief, seconds
from behaviours.trees.states import is_machine
from runtime.debugging.deciding_inputs import expression_of, reading_now
from runtime.debugging.decisions import bound_keys, scores_of
from runtime.debugging.event_index import just_after
from runtime.debugging.outline import conditions_of, phrase, takes_over, test_words
from runtime.debugging.sentences import key_title
from runtime.debugging.transitions import ENDED
from runtime.debugging.why.causes import ENDS
from runtime.debugging.why.lines import Line, beneath
from runtime.debugging.why.machines import Machines
from runtime.debugging.why.ratings import rating_of, ratings_of

_FLIPPED = {"success": "failure", "failure": "success"}


class Branches(Machines):
    """The explainer of why a branch of one agent's tree is running, is not, or ended as it did."""

    def why_running(self, task: PartPlan) -> list[Line]:
        line = self._outline.line_to(task)
        lines: list[Line] = []
        for parent, node in pairwise([None, *line]):
            assert node is not None
            if parent and is_machine(parent):
                lines += self._how_it_came_to(parent)
            lines += self._how_it_began(parent, node, line, is_first=not (lines or is_machine(node)))
            lines += self._outlived(node)
        if is_machine(task) and (resting := self.why_resting(task)):
            lines = resting + lines + self._how_it_came_to(task, is_resting=True)
        elif task.cls.kind == "composite":
            lines = self._with_no_child_running(task) + lines
        for name, key, start in bound_keys(task, self._agent, self._moment, self._event_index):
            has_changed = start is not None and key.written != self._now.keys[key.spec.label].written
            value = f"was {brief(key.value)} when it started" if has_changed else f"is {brief(key.value)}"
            lines.append(Line(f"Its {name} is {key_title(key.spec.label)}, which {value}.", part=task))
            lines += beneath(self._causes.trace(self._event_index.recording.event(key.written), 3))
        if task.values.get("condition") and task.cls.kind == "task" and expression_of(task):
            waits = f"It waits for “{task.values['condition']}”"
            if reading := reading_now(task, self._now) or self._latest_test(task):
                text = f"{waits}; {reading.facts}." if reading.facts else f"{waits}."
                lines += self._causes.stated(text, reading, event=reading.event)
            else:
                lines.append(Line(f"{waits}; what that comes to is not known.", part=task))
        return lines

    def _how_it_came_to(self, machine: PartPlan, is_resting: bool = False) -> list[Line]:
        if (stay := self.stay_of(machine)) is None:
            return []
        lines, ending = self._with_failure(self.why_in(stay)), self._ending(stay)
        if ending and not is_resting and machine.values["otherwise"] == "repeat":
            text = f"{stay.state.title} {ENDED[ending.detail]} and no transition was taken, so it ran again."
            lines.append(Line(text, ending, stay.state))
        return lines

    def _with_failure(self, lines: list[Line]) -> list[Line]:
        """Where a transition was taken as a state failed, with what made that fail."""
        for index, line in enumerate(lines):
            if line.depth == 1 and line.part and line.event and line.event.kind == "failure":
                then = self._event_index.tree_snapshot(self._agent, just_after(line.event))
                if then and then.plan is self._outline.plan:
                    ending = Branches(self._causes, then).how_it_ended(line.part)
                    deeper = [one for one in ending if one.event != line.event]
                    lift = 2 - min((one.depth for one in deeper), default=0)
                    deeper = [one._replace(depth=one.depth + lift) for one in deeper]
                    return [*lines[: index + 1], *deeper, *lines[index + 1 :]]
        return lines

    def _with_no_child_running(self, node: PartPlan) -> list[Line]:
        """Between the passes of its loop, or at a moment inside a frame."""
        own = self._agent_events.latest(("start", "repeat", *ENDS), self._moment.event, node.address)
        ends = (self._agent_events.latest(ENDS, self._moment.event, child.address) for child in node.children)
        last = max(filter(None, ends), key=lambda event: event.number, default=None)
        if own is None or own.kind == "repeat":
            return [
                Line(f"{node.title} is between two passes of its loop.", part=node),
                *beneath(self.how_it_ended(node)),
            ]
        if last is None or last.number < own.number:
            return [Line(f"{node.title} has just started, and no child of it has yet.", own, node)]
        did = "been aborted" if last.kind in ("abort", "halt") else "ended"
        line = Line(f"Its child {self._outline.name(last.subject)} has just {did}.", last, node)
        return [
            line,
            *beneath(self.how_it_ended(self._outline.plan.parts[last.subject]) if did != "ended" else []),
        ]

    def why_not_running(self, target: PartPlan) -> list[Line]:
        target = self._outline.node_of(target)
        for parent, node in pairwise([None, *self._outline.line_to(target)]):
            assert node is not None
            if self._now.is_running(node):
                continue
            inside = [] if node is target else [Line(f"It is inside {node.title}.", part=node)]
            if parent and is_machine(parent):
                if not self._now.is_running(parent):
                    stopped = Line(f"{parent.title} is not running.", part=parent)
                    return [*inside, stopped, *beneath(self.how_it_ended(parent))]
                if node is target or self._now.state_in(parent) != node.address:
                    return inside + self.why_not_in(parent, node)
            current = self._where_it_got_to(parent) if parent else None
            if parent and current is not node and not self._was_reached(parent, node, current):
                return inside + self._not_reached(parent, node, current)
            is_passed = parent is not None and _is_a(parent, SelectorBase) and self._now.is_running(parent)
            if self._now.status_of(node).outcome == "refused":
                return inside + self._barred(node, current if is_passed else None)
            if node is target or (is_passed and self._now.status_of(node).outcome == "aborted"):
                return inside + self.how_it_ended(node) + (self._barred(node, current) if is_passed else [])
        return [Line("It is running.", part=target)]

    def how_it_ended(self, node: PartPlan) -> list[Line]:
        """Down to the task, the refusal or the abort that decided it."""
        end = self._agent_events.latest(ENDS, self._moment.event, node.address)
        if end is None:
            has_run = self._now.status_of(node).outcome
            return [Line("Its last end is not in the recording." if has_run else "It has not run yet.")]
        if end.kind in ("abort", "halt"):
            return self._causes.trace(self._causes.stopper_of(end)) or self._causes.trace(end)
        if is_machine(node):
            lines = self._causes.trace(end)
            return lines + beneath(self._unfollowed(node, end) if lines else [])
        lines, child = self._causes.trace(end), self._where_it_got_to(node)
        if child is None or not lines:
            return lines
        if self._now.status_of(child).outcome == "refused":
            return lines + beneath(self._barred(child, None) + self._disguised(child))
        deeper = self.how_it_ended(child) + self._disguised(child)
        if child.title == node.title and end.kind == "failure":  # A subtree, and its root.
            return deeper
        return lines + beneath(deeper) if end.kind == "failure" or self._disguised(child) else lines

    def _how_it_began(
        self, parent: PartPlan | None, node: PartPlan, line: list[PartPlan], is_first: bool
    ) -> list[Line]:
        """What goes without saying is said only if nothing else has been."""
        causes, start = self._causes, self._entry_of(node)
        if start is None:
            return (
                [Line(f"The start of {node.title} is not in the recording.", part=node)]
                if node is line[-1]
                else []
            )
        turn = self._agent_events.between(self._event_index.recording.first_in(start.frame), start.number)
        takeovers = (one for one in turn[::-1] if one.kind in ("preempt", "outscore", "interrupt"))
        own = {node.address, *(part.address for part in node.decorators)}
        if takeover := next((one for one in takeovers if one.subject in own), None):
            return causes.trace(takeover)
        lines = causes.trace(start) if conditions_of(node) else []
        if parent is None:
            return lines + self._what_came_before(node, start)
        index = parent.children.index(node)
        if _is_a(parent, OrderedSelectorBase):
            then = self._event_index.tree_snapshot(self._agent, just_after(start)) or self._now
            lines.append(
                Line(f"{parent.title} chose {node.title}: {ratings_of(then, parent, 'were')}.", start, node)
            )
            lines += self._scores(node, just_after(start))
        elif (
            _is_a(parent, SelectorBase)
            and index
            and not lines
            and (is_first or self._ended_before(parent, node, start))
        ):
            lines.append(
                Line(f"{node.title} was the first branch of {parent.title} that could run.", start, node)
            )
        elif node is line[-1] and not lines and (is_first or (index and _is_a(parent, Sequence))):
            follows = (
                f"came after {parent.children[index - 1].title} in"
                if _is_a(parent, Sequence) and index
                else "started with"
            )
            lines.append(Line(f"{node.title} {follows} {parent.title}.", start, node))
        for earlier in self._ended_before(parent, node, start):
            lines += beneath(self.how_it_ended(earlier))
        return lines

    def _ended_before(self, parent: PartPlan, node: PartPlan, start: Event) -> list[PartPlan]:
        """The branches whose end, in that same frame, sent a selector on to this one."""
        earlier = parent.children[: parent.children.index(node)] if _is_a(parent, SelectorBase) else ()
        ends = ((child, self._agent_events.latest(ENDS, start.number, child.address)) for child in earlier)
        return [child for child, end in ends if end and end.frame == start.frame]

    def _what_came_before(self, root: PartPlan, start: Event) -> list[Line]:
        end = self._agent_events.latest(ENDS, start.number, root.address)
        if end is None or end.kind == "success":
            is_bare = not root.children and not conditions_of(root)
            return [Line(f"{root.title} is the root.", start, root)] if is_bare else []
        release = self._agent_events.latest(("possess", "suspend"), start.number, self._agent)
        if release and release.number > end.number:
            return [Line(f"{root.title} started again.", start, root), *beneath(self._causes.trace(release))]
        then = self._event_index.tree_snapshot(self._agent, Moment(end.frame, end.number + 1))
        if end.kind != "failure" or then is None or then.plan is not self._outline.plan:
            earlier = self._causes.trace(self._causes.stopper_of(end))
        else:
            earlier = Branches(self._causes, then).how_it_ended(root)
        return [Line(f"{root.title} started again.", start, root), *beneath(earlier)]

    def _scores(self, node: PartPlan, moment: Moment) -> list[Line]:
        """Those that rest on anything."""
        lines = []
        for score in scores_of(node, self._agent, moment, self._event_index):
            if score.facts:
                text = f"{self._outline.name(score.part.address)} came to {score.answer:.3g}: {score.facts}."
                lines += self._causes.stated(text, score, event=score.event)
        return beneath(lines)

    def _not_reached(self, parent: PartPlan, node: PartPlan, current: PartPlan | None) -> list[Line]:
        if _is_a(parent, OrderedSelectorBase):
            chosen = f"chose {current.title}" if current else "left it out"
            line = Line(f"{parent.title} {chosen}: {ratings_of(self._now, parent)}.", part=parent)
            held_back = self._held_back(parent, node, current) if current else []
            return [line, *held_back] if held_back else [line, *self._scores(node, self._moment)]
        if current is None:
            return [Line(f"{parent.title} has not got as far as {node.title}.", part=parent)]
        start = self._entry_of(current)
        order = "has a higher priority" if _is_a(parent, SelectorBase) else f"comes first in {parent.title}"
        if self._now.is_running(current):
            span = f" for {seconds(self._moment.frame - start.frame)}" if start else ""
            lines = [Line(f"{current.title} {order}, and has been running{span}.", start, current)]
            if _is_a(parent, SelectorBase) and not conditions_of(current) and takes_over(node):
                text = f"{node.title} can take over only from later branches, and {current.title} is earlier."
                lines.append(Line(text, part=node, is_mistake=True))
            for loop in (part for part in current.decorators if part.cls.kind == "loop"):
                lines.append(Line(f"{current.title} repeats: {phrase(loop)}.", part=loop))
            return lines + self._outlived(current)
        lines = [Line(f"{current.title} {order}, and {parent.title} ended there.", part=current)]
        if self._now.status_of(current).outcome == "refused":
            return lines + beneath(self._barred(current, None) + self._disguised(current))
        return lines + beneath(self.how_it_ended(current) + self._disguised(current))

    def _held_back(self, parent: PartPlan, node: PartPlan, current: PartPlan) -> list[Line]:
        """Why a child that scores more than the running one has not taken over."""
        own, best = (rating_of(self._now, one) or 0.0 for one in (node, current))
        if not _is_a(parent, UtilitySelector) or own <= best or not self._now.is_running(current):
            return []
        nows = (reading_now(test, self._now) for test in conditions_of(node))
        if false := next((now for now in nows if now and not now.answer), None):
            return self._is_false(false, "")
        hysteresis = parent.values.get("hysteresis")
        if best and hysteresis is not None and own <= best + hysteresis:
            text = f"{node.title} needs a lead of more than the hysteresis, {hysteresis:g}, to take over."
            return [Line(text, part=parent)]
        if committed := self._committed(current):
            return [Line(f"{committed.title} has a Commit, and cannot be aborted.", part=committed)]
        if tests := [test for test in conditions_of(node) if reading_now(test, self._now) is None]:
            then = self._latest_test(tests[0])
            if then and not then.answer:
                text = f"“{test_words(tests[0])}” was false when it was last tested: {then.facts}."
                return self._causes.stated(text, then, event=then.event)
        return []

    def _disguised(self, node: PartPlan) -> list[Line]:
        outcome = self._now.status_of(node).outcome
        modifier = next((part for part in node.decorators if part.cls.kind == "modifier"), None)
        own, handed = "success" if outcome == "success" else "failure", self._handed(node)
        if modifier is None or modifier.cls is Afterwards or handed in (own, "skipped"):
            return []
        what = "refusal" if outcome == "refused" else own
        return [
            Line(
                f"{modifier.title} on {node.title} turns that {what} into {handed}.",
                part=modifier,
                is_mistake=what == "refusal",
            )
        ]

    def _where_it_got_to(self, parent: PartPlan) -> PartPlan | None:
        """The child that is running, or at which the latest run of a composite ended."""
        if running := next((child for child in parent.children if self._now.is_running(child)), None):
            return running
        last = None
        ends_on = "failure" if _is_a(parent, Sequence) else "success" if _is_a(parent, SelectorBase) else ""
        for child in parent.children:
            if self._was_tried(parent, child):
                last = child
                if self._handed(child) == ends_on:
                    break
        return last

    def _was_reached(self, parent: PartPlan, node: PartPlan, current: PartPlan | None) -> bool:
        if _is_a(parent, OrderedSelectorBase):
            best = rating_of(self._now, current) if current else 0.0
            return (
                self._was_tried(parent, node)
                and (rating_of(self._now, node) or 0) >= (best or 0)
                and rating_of(self._now, node) != 0
            )
        if _is_a(parent, Sequence) or _is_a(parent, SelectorBase):
            return current is not None and parent.children.index(node) < parent.children.index(current)
        return self._was_tried(parent, node)

    def _was_tried(self, parent: PartPlan, child: PartPlan) -> bool:
        """In the parent's latest run. A refusal that repeats is no event, so an old one counts."""
        outcome, began, own = (
            self._now.status_of(child).outcome,
            self._start_of(parent),
            self._start_of(child),
        )
        if outcome in ("", "refused") or began is None:
            return bool(outcome)
        return own is not None and own.number > began.number

    def _handed(self, node: PartPlan) -> str:
        status = self._now.status_of(node)
        result = "success" if status.outcome == "success" else "failure"
        if status.outcome == "refused" and status.refused_by and _is_a(status.refused_by, Gate):
            result = str(status.refused_by.values.get("then", "skipped"))
            if result == "skipped":
                return result
        for part in reversed(node.decorators):
            forced = {"ForceSuccess": "success", "ForceFailure": "failure", "Invert": _FLIPPED[result]}
            result = forced.get(part.cls.__name__, result)
        return result

    def _entry_of(self, node: PartPlan) -> Event | None:
        """When its parent entered it: the start of the first pass, if it has a loop."""
        if not any(part.cls.kind == "loop" for part in node.decorators):
            return self._start_of(node)
        start = None
        for event in self._agent_events.back_from(self._moment.event, node.address):
            if event.kind == "repeat":
                start = None
            elif start and event.kind in ("start", *ENDS):
                break
            elif event.kind == "start":
                start = event
        return start

    def _start_of(self, node: PartPlan) -> Event | None:
        return self._agent_events.latest(("start",), self._moment.event, node.address)


def _is_a(node: PartPlan, kind: type) -> bool:
    return issubclass(node.cls, kind)
