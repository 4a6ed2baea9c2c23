"""How often each node has run and with what result."""

from collections import Counter
from dataclasses import dataclass, field

from behaviours.engine.plan import PartPlan
from runtime.debugging.event_index import EventIndex
from runtime.debugging.outline import Outline, own_id

# A part as its file has it, whoever runs it and in whichever use of a subtree.
PartId = tuple[str, str]
COUNTED = {
    "start": "entries",
    "tick": "entries",
    "transition": "entries",
    "success": "successes",
    "failure": "failures",
    "abort": "aborts",
    "refuse": "refusals",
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
