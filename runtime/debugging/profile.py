"""How often each node has run and with what result, and how long its own work takes."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from behaviours.engine.attachments import Condition, Service
from behaviours.engine.mind import Mind
from behaviours.engine.node import Node
from behaviours.engine.part import Part
from behaviours.engine.plan import PartPlan
from runtime.debugging.event_index import EventIndex
from runtime.debugging.outline import Outline, own_id
from runtime.world.world import World

# A part as its file has it, whoever runs it and in whichever use of a subtree.
PartId = tuple[str, str]
COUNTED = {
    "start": "entries",
    "tick": "entries",
    "success": "successes",
    "failure": "failures",
    "abort": "aborts",
    "refuse": "refusals",
}
_TIMED: dict[type[Part], tuple[str, ...]] = {
    Node: ("enter", "resume"),
    Condition: ("admits", "holds"),
    Service: ("run_if_due",),
}


@dataclass
class Figures:
    """One node's counts in a profile: how often it ran, and with what result."""

    name: str
    counts: Counter[str] = field(default_factory=Counter)


def part_id(part: PartPlan) -> PartId:
    return part.file, own_id(part.address)


class NodeCounts:
    """The counts of how often each node has run, and with what result.

    It reads a recording a little at a time.
    """

    def __init__(self, event_index: EventIndex) -> None:
        self.frame = event_index.recording.first  # The first that it has not read.
        self.figures: dict[PartId, Figures] = {}
        self._event_index = event_index
        self._outlines: dict[str, Outline | None] = {}

    def read(self, until: int) -> None:
        """Up to the start of that frame."""
        recording, outlines = self._event_index.recording, self._outlines
        until = min(until, recording.end)
        for event in recording.events(recording.first_in(self.frame), recording.first_in(until)):
            if event.kind in ("edit", "forget"):
                outlines.pop(event.agent, None)
            elif event.kind in COUNTED:
                if event.agent not in outlines:
                    outlines[event.agent] = self._event_index.outline_now(event.agent, event.frame)
                if (outline := outlines[event.agent]) and (part := outline.plan.parts.get(event.subject)):
                    for one in (part, outline.node_of(part)) if event.kind == "refuse" else (part,):
                        self.figures_of(one, outline).counts[COUNTED[event.kind]] += 1
        self.frame = max(self.frame, until)

    def figures_of(self, part: PartPlan, outline: Outline) -> Figures:
        key = part_id(part)
        if key not in self.figures:
            self.figures[key] = Figures(outline.name(part.address))
        return self.figures[key]


class Stopwatch:
    """A profiler that times each part's own work, without its children's.

    It slows the trees, so it runs only when asked.
    """

    def __init__(self) -> None:
        self.seconds: defaultdict[PartId, float] = defaultdict(float)
        self._watched: dict[Mind, dict[str, Part]] = {}
        self._undo: list[tuple[Part, str, Any]] = []
        self._inner = 0.0  # What the calls beneath the current one have taken.

    def attach(self, world: World) -> None:
        """Call it again after agents have been added or their trees edited."""
        minds = world.engine.minds.values()
        if len(minds) == len(self._watched) and all(self._watched.get(mind) is mind.parts for mind in minds):
            return
        self.detach()
        self._watched = {mind: mind.parts for mind in minds}
        for part in (part for mind in minds for part in mind.parts.values()):
            for name in (name for kind, names in _TIMED.items() if isinstance(part, kind) for name in names):
                self._undo.append((part, name, vars(part).get(name)))
                setattr(part, name, self._timing(getattr(part, name), part_id(part.plan)))

    def detach(self) -> None:
        for part, name, own in self._undo:
            if own is None:
                delattr(part, name)
            else:
                setattr(part, name, own)
        self._watched, self._undo = {}, []

    def _timing(self, call: Callable[[], Any], key: PartId) -> Callable[[], Any]:
        def timed() -> Any:
            outer, self._inner, start = self._inner, 0.0, perf_counter()
            result = call()
            spent = perf_counter() - start
            self.seconds[key] += spent - self._inner
            self._inner = outer + spent
            return result

        return timed
