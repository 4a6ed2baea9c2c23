"""A branch chosen by a value."""

from collections.abc import Mapping
from typing import Any

from py_trees.common import Status

from behaviours.engine.declaring import Param, param, state
from behaviours.engine.node import RUNNING
from behaviours.engine.skipping import Control
from behaviours.keys.comparing import near, number_from


class Switch(Control):
    """Runs the child of the first case that equals a value, or else its last child.

    It follows the value, and aborts a child that is no longer the one. Text that spells a number equals it,
    and numbers need only be `near`.
    """

    icon = "electric-switch"
    child_count = (1, None)

    variable: Any = param(None, doc="What to compare; usually a key.", follows=True)
    cases: Any = Param(role="ports", default=None, follows=True, doc="A value for each child but the last.")
    chosen: int = state(-1)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return " · ".join(filter(None, (text["variable"], text["cases"])))

    def decide(self) -> Status:
        if self.finish_commitment() is not None:
            return RUNNING
        cases = (self.cases or {}).values()
        values = [
            _printed(self.mind.keys[one["key"]].value) if isinstance(one, dict) else one for one in cases
        ]
        variable = _printed(self.variable) if "variable" in self.plan.bound else self.variable
        matches = (at for at, value in enumerate(values[: len(self.steps)]) if _same(value, variable))
        chosen = next(matches, len(self.steps) - 1)
        self.mind.effects += chosen != self.chosen
        self.chosen = chosen
        self.switch_to(self.steps[chosen], self.steps)
        return self.run_step(self.steps[chosen])


def _printed(value: Any) -> Any:
    """The library reads an entry as text, which has six decimals."""
    return round(value, 6) if isinstance(value, float) else value


def _same(first: Any, second: Any) -> bool:
    one, other = (number_from(value) if isinstance(value, str) else value for value in (first, second))
    if isinstance(one, int | float) and isinstance(other, int | float):
        return first == second or near(one, other)
    return bool(first == second)
