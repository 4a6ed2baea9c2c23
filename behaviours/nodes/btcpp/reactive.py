"""Composites that look back on every frame."""

from py_trees.common import Status

from behaviours.engine.node import FAILURE, RUNNING, SUCCESS
from behaviours.engine.plan import EVERY_KEY
from behaviours.engine.skipping import SKIPPED, Control
from behaviours.engine.stepping import ReactiveBase


class ReactiveSequence(ReactiveBase):
    """A sequence that starts from its first child on every frame.

    If an earlier child fails or starts running, the one that was running is then aborted.
    """

    icon = "arrow-right-bold-box-outline"
    goes_on = SUCCESS


class ReactiveFallback(ReactiveBase):
    """A selector that starts from its first child on every frame.

    If an earlier child succeeds or starts running, the one that was running is then aborted.
    """

    icon = "help-box-outline"
    goes_on = FAILURE


class WhileDoElse(Control):
    """Runs its first child on every frame: then its second if that succeeds, or else its third."""

    icon = "directions-fork"
    child_count = (2, 3)

    def decide(self) -> Status:
        if self.finish_commitment() is not None:
            return RUNNING
        test, *branches = self.steps
        status = self.rerun_step(test)
        if status is RUNNING:
            self.mind.changed = EVERY_KEY  # A branch that is holding still must test what it has missed.
        if status is RUNNING or status is SKIPPED or (status is FAILURE and len(branches) == 1):
            return status
        chosen = branches[status is FAILURE]
        self.switch_to(chosen, branches)
        return self.run_step(chosen)
