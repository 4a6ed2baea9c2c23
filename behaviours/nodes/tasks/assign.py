"""Writing keys from expressions."""

from py_trees.common import Status

from behaviours.engine.declaring import expression_param
from behaviours.engine.node import SUCCESS
from behaviours.engine.task import Task
from behaviours.expressions.compiling import Expression


class Assign(Task):
    """Runs assignments in order, and succeeds at once. It fails at one whose value the key cannot hold."""

    icon = "equal"
    search_words = "calculate, count, add, increment, maths, script, variable, remember, forget"
    label = "{script}"

    script: Expression = expression_param(
        "script", doc="Such as: searches += 1; spot = last_seen", suggest="", title="Assignments"
    )

    def update(self) -> Status:
        reason = self.script.run(self.mind)
        return self.fail(reason) if reason else SUCCESS
