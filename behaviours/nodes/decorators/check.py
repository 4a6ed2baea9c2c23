"""A condition written as an expression."""

from typing import Any

from behaviours.engine.attachments import Condition
from behaviours.engine.declaring import expression_param, param, state
from behaviours.engine.inputs import evaluate
from behaviours.expressions.compiling import Expression
from behaviours.expressions.polling import poll


class Check(Condition):
    """Lets its node run only if an expression is true."""

    icon = "function-variant"
    search_words = "if, condition, when, expression, only if, test, compare, unless, guard, health"
    label = "{condition}"

    condition: Expression = expression_param(
        "condition", doc="Such as: searches < 3 and target", suggest="true"
    )
    interval: float = param(
        0.2,
        doc="Time between tests, if the condition asks about the world and not only about keys.",
        unit="s",
        minimum=0,
        fixed=True,
        title="Tests every",
    )
    kept: Any = state(None)

    @property
    def timed(self) -> bool:
        return self.condition.polled

    @property
    def has_lifetime(self) -> bool:
        return False

    def check(self) -> bool:
        if not self.condition.polled:
            return bool(evaluate(self, self.condition))
        self.kept = poll(self.condition, self, self.interval, None)
        return bool(self.kept[0])

    def would_admit(self) -> bool:
        return bool(self.condition.run(self.mind_view))

    def recheck(self) -> bool:
        self.kept = poll(self.condition, self, self.interval, self.kept)
        self.mind.wake_at(self.kept[1])
        return bool(self.kept[0])
