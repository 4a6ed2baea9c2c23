"""Why, for a program that reports only its nodes' statuses. It tells what came before what, and no cause."""

from collections.abc import Iterator

from behaviours.btcpp.monitoring.declarations import FOUND
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.trace.agent_states import OUTCOMES
from runtime.debugging.event_index import EventIndex
from runtime.debugging.outline import outline_of, phrase
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.debugging.why.lines import Line, Section

_MOST_TASKS, _MOST_EARLIER, _MOST_LINES = 3, 3, 14
_PAST = {
    "start": "started",
    "success": "succeeded",
    "failure": "failed",
    "abort": "went from running to idle, with no result",
    "unseen": "had ended, and its result was not reported",
}
_STATES = {"running": "running", "success": "successful", "failure": "failed", "aborted": "halted"}
_HOLDS = {"before_tick": "before", "after_tick": "after"}
_LIMITS = (
    "BehaviorTree.CPP reports only changes of status: not why a node failed, "
    "which nodes a precondition skipped, or who wrote a key."
)


class Statuses:
    """The teller of what one moment's statuses followed."""

    def __init__(self, event_index: EventIndex, snapshot: TreeSnapshot) -> None:
        self._snapshot, self._outline = snapshot, outline_of(snapshot.plan)
        self._events, self._now = event_index.events_of(snapshot.id), snapshot.moment.event
        restart = self._events.latest(("reconnect",), self._now, "")
        self._since = restart.number if restart else -1

    def sections(self, address: str) -> list[Section]:
        """`address` is that of a node to ask about, or ""."""
        sections = [*self._hold(), *self._tree(self._snapshot.plan.parts.get(address))]
        return [*self._warnings(sections), *sections, Section("What is not known", [Line(_LIMITS)])]

    def _hold(self) -> Iterator[Section]:
        last = next((one for one in self._events.back_from(self._now) if one.kind != "write"), None)
        if last and last.kind in _HOLDS and (node := self._snapshot.plan.parts.get(last.subject)):
            line = Line("The program came to its breakpoint.", last, node)
            yield Section(f"Held {_HOLDS[last.kind]} a tick of {node.title}", [line])

    def _tree(self, asked: PartPlan | None) -> Iterator[Section]:
        snapshot, root = self._snapshot, self._snapshot.plan.root
        running = list(snapshot.running())
        busy = set(running)
        tips = [node for node in running if busy.isdisjoint(node.children)]
        if asked and not snapshot.is_running(asked):
            yield Section(f"Not running {asked.title}", list(self._ending(asked))[:_MOST_LINES])
        tips.sort(key=lambda tip: asked not in self._outline.line_to(tip))
        for tip in tips[:_MOST_TASKS]:
            settings = f" ({words})" if (words := phrase(tip)) else ""
            yield Section(f"Running {tip.title}{settings}", list(self._beginning(tip))[:_MOST_LINES])
        if not tips and asked is not root:
            yield Section("Running nothing", list(self._ending(root))[:_MOST_LINES])

    def _beginning(self, tip: PartPlan) -> Iterator[Line]:
        """Its start and those of the nodes above, each with the latest results of the siblings before it."""
        for node in reversed(self._outline.line_to(tip)):
            yield from self._told(node, 0)
            parent, start = self._outline.above.get(node.address), self._latest(node)
            began = self._latest(parent) if parent else None
            if parent is None or start is None or start.basis == FOUND:
                continue
            earlier = parent.children[: parent.children.index(node)]
            ends = (self._latest(one, start.number) for one in reversed(earlier[-_MOST_EARLIER:]))
            for end in ends:
                if end and _is_timed_end(end) and not (began and end.number < began.number):
                    sibling = self._snapshot.plan.parts[end.subject]
                    yield Line(f"Before that, {_sentence(sibling, end)}", end, sibling, depth=1)

    def _ending(self, node: PartPlan) -> Iterator[Line]:
        """Its latest end, and below that each child that was the last to end within it."""
        yield from self._told(node, 0)
        end, depth = self._latest(node), 1
        while end and end.kind in ("success", "failure") and end.basis != FOUND:
            before = self._latest(node, end.number)
            ends = filter(None, (self._latest(child, end.number) for child in node.children))
            last = max(ends, key=lambda one: one.number, default=None)
            if not (last and before) or last.number < before.number or not _is_timed_end(last):
                return
            node, end = self._snapshot.plan.parts[last.subject], last
            yield Line(f"Last within it, {_sentence(node, end)}", end, node, depth=depth)
            yield from self._forcing(node, end, depth := depth + 1)

    def _told(self, node: PartPlan, depth: int) -> Iterator[Line]:
        if event := self._latest(node):
            yield Line(_sentence(node, event), event, node, depth=depth)
        elif state := _STATES.get(self._snapshot.status_of(node).outcome):
            yield Line(f"{node.title} was {state} when the recording began.", part=node, depth=depth)
        else:
            yield Line(f"No status of {node.title} has been reported.", part=node, depth=depth)
        yield from self._forcing(node, event, depth + 1)

    def _forcing(self, node: PartPlan, event: Event | None, depth: int) -> Iterator[Line]:
        if result := self._snapshot.forced_result(node):
            since = self._events.latest(("force",), self._now, node.address)
            yield Line(f"You have forced it to end in {result} at every tick.", since, node, depth=depth)
        if event is None or event.kind not in ("success", "failure"):
            return
        for one in self._events.back_from(event.number, node.address):
            if one.kind == "force_once" and one.detail == event.kind:
                yield Line(f"You forced that {one.detail}.", one, node, depth=depth)
            if one.kind not in ("start", "force"):
                return

    def _warnings(self, sections: list[Section]) -> Iterator[Section]:
        cited = [line.event.frame for section in sections for line in section.lines if line.event]
        lines = []
        if (gone := self._events.latest(("disconnect",), self._now, "")) and gone.number > self._since:
            lines.append(Line("The program went. These are the last statuses that it reported.", gone))
        lost = self._events.latest(("lost",), self._now, "")
        if lost and lost.number > self._since and lost.frame >= min(cited, default=0):
            lines.append(Line("Transitions were lost, so more may have happened than is told.", lost))
        if lines:
            yield Section("Warning", [line._replace(is_mistake=True) for line in lines])

    def _latest(self, node: PartPlan, stop: int | None = None) -> Event | None:
        event = self._events.latest(OUTCOMES, self._now if stop is None else stop, node.address)
        return event if event and event.number > self._since else None


def _is_timed_end(event: Event) -> bool:
    """What was only found in a list of statuses has no place in the order of events."""
    return event.kind not in ("start", "unseen") and event.basis != FOUND


def _sentence(node: PartPlan, event: Event) -> str:
    if event.basis == FOUND and event.kind != "unseen":
        return f"{node.title} was found {_STATES[OUTCOMES[event.kind]]}; since when is not known."
    return f"{node.title} {_PAST[event.kind]}."
