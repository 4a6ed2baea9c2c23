"""Sleeping until something is so."""

from collections.abc import Iterator, Mapping
from typing import Any

from py_trees.common import Status

from behaviours.engine.declaring import expression_param, key_param, param, state
from behaviours.engine.node import SUCCESS
from behaviours.engine.task import Task
from behaviours.expressions.compiling import Expression
from behaviours.expressions.polling import poll
from behaviours.keys import triggers
from behaviours.keys.types import ValueType
from behaviours.keys.values import Key


class WaitFor(Task):
    """Succeeds when a condition is true, or a trigger has fired; if given both, when both are so.

    It uses the firing up. Add a Time Limit to give up after a while.
    """

    icon = "sleep"
    search_words = "until, wait until, await, listen, when, pause"

    condition: Expression | None = expression_param(
        "condition", doc="What must be true.", optional=True, suggest="true"
    )
    trigger: Key | None = key_param(
        doc="What must have fired.", types=("trigger",), reads=True, optional=True
    )
    into: Key | None = key_param(
        doc="A key that gets a copy of the value it carried.",
        writes=True,
        optional=True,
        like="trigger",
        title="Copy value to",
        only_if={"trigger": True},
    )
    interval: float = param(
        0.2,
        doc="Time between tests, if the condition asks the world.",
        unit="s",
        minimum=0,
        title="Tests every",
        only_if={"condition": True},
    )
    kept: Any = state(None)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return " and ".join(text[name] for name in ("trigger", "condition") if text[name] not in ("none", ""))

    @classmethod
    def faults(
        cls, given: Mapping[str, Any], key_types: Mapping[str, ValueType]
    ) -> Iterator[tuple[str, str]]:
        if given.get("trigger") is None and given.get("condition") in (None, ""):
            yield "condition", "WaitFor needs a condition or a trigger"
        if given.get("trigger") is None and given.get("into") is not None:
            yield "into", "only a trigger carries a value"

    def initialise(self) -> None:
        self.kept = None

    def update(self) -> Status:
        mind, condition = self.mind, self.condition
        if self.trigger and not triggers.is_pending(self.trigger, mind, mind.frame):
            return self.sleep()
        if condition and condition.polled:
            self.kept = poll(condition, self, self.interval, self.kept)
            if not self.kept[0]:
                return self.sleep(self.kept[1])
        elif condition and not condition.run(mind):
            return self.sleep()
        self.because = self.last_write()
        if self.trigger:
            triggers.consume(self.trigger, mind)
            if self.into:
                self.into.set(self.trigger.value)
        return SUCCESS
