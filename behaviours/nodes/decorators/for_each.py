"""Repeating over a list."""

from typing import Any, Literal

from py_trees.common import Status

from behaviours.engine.attachments import Repeater
from behaviours.engine.declaring import key_param, param, state
from behaviours.engine.node import FAILURE, SUCCESS
from behaviours.keys.values import Key


class ForEach(Repeater):
    """Runs its node once for each item that a list had on entry, one pass a frame at most.

    An item that has left the list by its turn is skipped. With no item to run, it fails if `until` is
    `success`, and otherwise succeeds.
    """

    icon = "format-list-numbered"
    search_words = "each, every, iterate, list, loop"
    label = "for each {into} in {items}"

    items: Key = key_param(doc="The list.", types=("list",), title="List")
    into: Key = key_param(doc="The key that gets each item.", writes=True, like="items", title="Put each in")
    until: Literal["failure", "success", "never"] = param(
        "failure",
        doc="The result that ends it early.",
        title="Stops at",
        choices={"failure": "a failure", "success": "a success", "never": "never"},
    )
    remaining: Any = state(())

    @property
    def counts_passes(self) -> bool:
        return True

    def begin(self) -> None:
        self.remaining = self.items.value

    def end(self) -> None:
        super().end()
        self.remaining = ()

    def prepare(self) -> Status | None:
        if not self._skip_to_next():
            return FAILURE if self.until == "success" else SUCCESS
        self.mind.effects += 1
        item, self.remaining = self.remaining[0], self.remaining[1:]
        self.into.set(item)
        return None

    def again(self, result: Status) -> bool:
        return result.value.lower() != self.until and self._skip_to_next()

    def progress(self) -> str:
        return f"{len(self.remaining)} more" if self.remaining else ""

    def _skip_to_next(self) -> bool:
        while self.remaining and self.remaining[0] not in self.items.value:
            self.remaining = self.remaining[1:]
        return bool(self.remaining)
