"""Tasks that only answer."""

from py_trees.common import Status

from behaviours.engine.declaring import expression_param, key_param, state
from behaviours.engine.inputs import evaluate
from behaviours.engine.node import FAILURE, SUCCESS
from behaviours.engine.skipping import Question
from behaviours.expressions.compiling import Expression
from behaviours.keys.values import Key


class AlwaysSuccess(Question):
    """Succeeds at once."""

    icon = "check"

    def update(self) -> Status:
        return SUCCESS


class AlwaysFailure(Question):
    """Fails at once."""

    icon = "close"

    def update(self) -> Status:
        return FAILURE


class ScriptCondition(Question):
    """Succeeds at once if an expression is true, and otherwise fails."""

    icon = "function-variant"
    label = "{condition}"

    condition: Expression = expression_param("condition", doc="Such as: battery > 20", suggest="true")

    def update(self) -> Status:
        self.mind.effects += self.condition.polled
        return SUCCESS if evaluate(self, self.condition) else FAILURE


class WasEntryUpdated(Question):
    """Succeeds at once if a key has changed since it last looked, and otherwise fails."""

    icon = "update"
    label = "{key}"

    key: Key = key_param(doc="The key to look at.", reads=True)
    seen: int | None = state(None)

    def update(self) -> Status:
        if self.key.written == self.seen:
            return FAILURE
        self.mind.effects += 1
        self.seen = self.key.written
        return SUCCESS
