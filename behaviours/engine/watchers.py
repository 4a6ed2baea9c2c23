"""What a selector remembers about a branch that it has moved past."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from behaviours.engine.attachments import ABORTS_LOWER, Condition
from behaviours.engine.decorated import mask_of
from behaviours.engine.node import Composite, Node


class Watcher:
    """A selector's watch on the conditions of one node that it has moved past.

    `conditions` are the node's own and those of each node between it and the selector.
    """

    __slots__ = ("address", "conditions", "first_of_keys", "mask", "notifying", "open", "seen", "settled")

    def __init__(self, node: Node, conditions: tuple[Condition, ...], own: tuple[Condition, ...]) -> None:
        self.address = node.plan.address
        self.conditions = conditions
        self.notifying = tuple(part for part in own if part.abort in ABORTS_LOWER and part.notifies)
        self.mask = mask_of(conditions)
        self.first_of_keys = conditions[0] if conditions[0].tests_only_keys else None
        # That one has shut it, so a later one's timer is of no interest until a key changes.
        self.settled = False
        self.open = False
        self.seen: tuple[Any, ...] = ()

    @property
    def timed(self) -> bool:
        return any(part.timed for part in self.conditions)

    def look(self) -> bool:
        """Updates what it remembers, and returns whether it fires."""
        was_open, had_seen = self.open, self.seen
        if self.notifying:
            self.seen = tuple(part.observes() for part in self.notifying)
        for condition in self.conditions:
            if not condition.holds():
                self.open, self.settled = False, condition is self.first_of_keys
                condition.note_blocking()
                return False
        self.open, self.settled = True, False
        return not was_open or had_seen != self.seen

    def cause(self) -> int | None:
        latest = max([condition.last_write() or -1 for condition in self.conditions])
        return latest if latest >= 0 else None


def watchers_of(node: Node, above: tuple[Condition, ...] = ()) -> Iterator[Watcher]:
    """The watchers that a selector keeps for one of its children."""
    own = node.decorated_node.conditions if node.decorated_node else ()
    if any(condition.abort in ABORTS_LOWER for condition in own):
        yield Watcher(node, above + own, own)
    if isinstance(node, Composite) and node.see_through:
        for step in node.steps:
            yield from watchers_of(step.node, above + own)
