"""Why a tree is where it is: why this branch runs, and why that one does not."""

from itertools import pairwise

from behaviours.engine.attachments import ABORTS_SELF
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.engine.selecting import OrderedSelectorBase, SelectorBase
from behaviours.engine.skipping import Gate
from behaviours.keys.values import Key
from behaviours.nodes.btcpp.hooks import Afterwards
from behaviours.nodes.composites.sequence import Sequence
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief, listed, seconds
from runtime.debugging.outline import conditions_of, outline_of, phrase, takes_over, test_words
from runtime.debugging.sentences import key_title
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.debugging.why.causes import ENDS, Causes, keys_read
from runtime.debugging.why.facts import facts_about
from runtime.debugging.why.lines import Line, beneath
from runtime.debugging.why.ratings import rating_of, ratings_of

_FLIPPED = {"success": "failure", "failure": "success"}


class Branches:
    """The explainer of why a branch of one agent's tree is running, is not, or ended as it did."""

    def __init__(self, causes: Causes, snapshot: TreeSnapshot) -> None:
        self._causes, self._recording = causes, causes.event_index.recording
        self._agent, self._moment = snapshot.id, snapshot.moment
        self._outline = outline_of(snapshot.plan)
        self._agent_events = causes.event_index.events_of(snapshot.id)

    @property
    def _now(self) -> TreeSnapshot:
        """Tracing a cause moves the index's world, so this is asked for afresh each time."""
        snapshot = self._causes.event_index.tree_snapshot(self._agent, self._moment)
        assert snapshot is not None
        return snapshot

    def why_running(self, task: PartPlan) -> list[Line]:
        line = self._outline.line_to(task)
        lines: list[Line] = []
        for parent, node in pairwise([None, *line]):
            assert node is not None
            lines += self._how_it_began(parent, node, line, is_first=not lines)
            lines += self._outlived(node)
        if task.cls.kind == "composite":
            lines = self._with_no_child_running(task) + lines
        for param, label in task.bound.values():
            key = self._now.keys[label]
            lines.append(
                Line(f"Its {param.name} is {key_title(label)}, which is {brief(key.value)}.", part=task)
            )
            lines += beneath(self._causes.trace(self._recording.event(key.written), 3))
        if (
            "condition" in task.values
            and task.values["condition"]
            and self._now.status_of(task).outcome == "running"
        ):
            lines += [
                Line(f"It waits for “{task.values['condition']}”; {facts_about(task, self._now)}.", part=task)
            ]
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
            return [Line("It last ended before the recording begins." if has_run else "It has not run yet.")]
        if end.kind in ("abort", "halt"):
            return self._causes.trace(self._causes.stopper_of(end)) or self._causes.trace(end)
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
        causes, start = self._causes, self._start_of(node)
        if start is None:
            return (
                [Line(f"{node.title} began before the recording does.", part=node)]
                if node is line[-1]
                else []
            )
        turn = self._agent_events.between(self._recording.first_in(start.frame), start.number)
        takeovers = (one for one in turn[::-1] if one.kind in ("preempt", "outscore", "interrupt"))
        own = {node.address, *(part.address for part in node.decorators)}
        if takeover := next((one for one in takeovers if one.subject in own), None):
            return causes.trace(takeover)
        lines = causes.trace(start) if conditions_of(node) else []
        if parent is None:
            return lines + self._what_came_before(node, start)
        index = parent.children.index(node)
        if _is_a(parent, OrderedSelectorBase):
            lines.append(
                Line(f"{parent.title} chose {node.title}: {ratings_of(self._now, parent)}.", start, node)
            )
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
        release = self._agent_events.latest(("possess",), start.number, self._agent)
        if release and release.number > end.number:
            return [Line(f"{root.title} started again.", start, root), *beneath(self._causes.trace(release))]
        then = self._causes.event_index.tree_snapshot(self._agent, Moment(end.frame, end.number + 1))
        if end.kind != "failure" or then is None or then.plan is not self._outline.plan:
            earlier = self._causes.trace(self._causes.stopper_of(end))
        else:
            earlier = Branches(self._causes, then).how_it_ended(root)
        return [Line(f"{root.title} started again.", start, root), *beneath(earlier)]

    def _outlived(self, node: PartPlan) -> list[Line]:
        """Conditions that have turned false with the node still running."""
        lines = []
        for test in conditions_of(node):
            can_abort = any("self" in kind.values for kind in test.cls.params["abort"].types)
            is_trigger = any(self._outline.plan.keys[label].is_trigger for label in test.keys.values())
            if (
                can_abort
                and not is_trigger
                and test.values["abort"] not in ABORTS_SELF
                and self._now.admits(test) is False
            ):
                text = f"“{test_words(test)}” is no longer true ({facts_about(test, self._now)}), "
                text += f"but {node.title} goes on: its abort is {test.values['abort']}, not self or both."
                lines += [Line(text, part=test, is_mistake=True), *beneath(self._behind(test, 2))]
        return lines

    def _barred(self, node: PartPlan, instead: PartPlan | None) -> list[Line]:
        """Why a node that was refused, or passed over for `instead`, is not let in now."""
        status = self._now.status_of(node)
        for test in conditions_of(node):
            answer = self._now.admits(test)
            if answer is False or (answer is None and test is status.refused_by):
                return self._is_false(test, status.reason if test is status.refused_by else "")
        if not conditions_of(node):
            return (
                [Line(f"With no condition, it is not tried again until {instead.title} ends.", part=node)]
                if instead
                else []
            )
        tests = listed([f"“{test_words(test)}”" for test in conditions_of(node)])
        culprit = status.refused_by or conditions_of(node)[0]
        if instead is None or not self._now.is_running(instead):
            text = f"{tests} refused it when it was last tried, and holds now."
        elif not takes_over(node):
            text = (
                f"{tests} holds now, but its abort is {culprit.values['abort']}, not lower_priority or both, "
            )
            text += f"so {node.title} does not take over from {instead.title}."
            return [Line(text, part=culprit, is_mistake=True), *beneath(self._behind(culprit))]
        elif committed := self._committed(instead):
            text = f"{tests} holds now, but {committed.title} has a Commit, and cannot be aborted."
        elif status.outcome == "failure":
            text = f"It failed while {tests} held, and takes over again only when that changes."
        else:
            text = f"{tests} has just come true, and the next test will notice."
        return [Line(text, part=culprit), *beneath(self._behind(culprit, 2))]

    def _is_false(self, test: PartPlan, reason: str) -> list[Line]:
        now = self._now
        left = f"{left} left" if (left := now.reading(test)) else ""
        facts = reason or "; ".join(filter(None, (now.objection(test) or facts_about(test, now), left)))
        because = f": {facts}" if facts else ""
        lines = [Line(f"“{test_words(test)}” is false{because}.", part=test)]
        for key in keys_read(test, now.keys):
            if key.written is None and key.spec.is_declared and not self._can_be_written(key):
                text = f"Nothing in its tree or senses writes {key_title(key.subject)}."
                lines += beneath([Line(text, part=test, is_mistake=not key.spec.has_default)])
        return lines + beneath(self._behind(test, 3))

    def _not_reached(self, parent: PartPlan, node: PartPlan, current: PartPlan | None) -> list[Line]:
        if _is_a(parent, OrderedSelectorBase):
            chosen = f"chose {current.title}" if current else "left it out"
            return [Line(f"{parent.title} {chosen}: {ratings_of(self._now, parent)}.", part=parent)]
        if current is None:
            return [Line(f"{parent.title} has not got as far as {node.title}.", part=parent)]
        start = self._start_of(current)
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

    def _start_of(self, node: PartPlan) -> Event | None:
        return self._agent_events.latest(("start",), self._moment.event, node.address)

    def _committed(self, branch: PartPlan) -> PartPlan | None:
        running = (node for node in self._now.running() if branch in self._outline.line_to(node))
        return next(
            (
                node
                for node in running
                if any(getattr(part.cls, "slot", "") == "commit" for part in node.decorators)
            ),
            None,
        )

    def _behind(self, test: PartPlan, steps: int = 5) -> list[Line]:
        writes = self._causes.writes_behind(test, self._agent, self._moment)
        return [line for write in writes for line in self._causes.trace(write, steps)]

    def _can_be_written(self, key: Key) -> bool:
        spec, label = self._now.agent.spec, key.spec.label
        known = self._now.agent.world.project.senses
        if any(kind.stimulus and kind.stimulus.sense not in known for kind in self._recording.kinds.values()):
            return True  # By a sense whose settings cannot be read here.
        by_parts = any(label in (*part.writes, *part.gives) for part in self._outline.plan.parts.values())
        return (
            by_parts
            or key.spec.scope != "agent"
            or any(write.key == label for write in spec.archetype.writes)
        )


def _is_a(node: PartPlan, kind: type) -> bool:
    return issubclass(node.cls, kind)
