"""A branch that each archetype fills in its own way."""

from py_trees.common import Status

from behaviours.engine.declaring import param
from behaviours.engine.node import FAILURE, RUNNING, Composite


class Slot(Composite):
    """Runs the tree that the agent's archetype names for this slot, as a subtree.

    If it names none, the slot runs its own child; with no child either, it fails.
    """

    icon = "puzzle-outline"
    search_words = "override, plug in, inject, swap, variant"
    label = "{slot}"
    child_count = (0, 1)
    see_through = True

    slot: str = param(
        doc="The name by which an archetype fills it, under `slots`.",
        fixed=True,
        suggest="special",
        title="Slot's name",
        among="slots",
    )

    def update(self) -> Status:
        if not self.steps:
            return FAILURE
        (step,) = self.steps
        return step.resume() if step.node.status is RUNNING else step.enter()
