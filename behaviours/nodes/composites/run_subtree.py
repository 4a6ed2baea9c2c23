"""Another tree as a branch."""

from typing import Any

from py_trees.common import Status

from behaviours.engine.declaring import Param, param
from behaviours.engine.node import RUNNING, Composite
from behaviours.keys.types import differs


class RunSubtree(Composite):
    """Runs another tree, which shares this tree's keys of the same name."""

    icon = "file-tree"
    search_words = "subtree, tree, include, reuse, call, behaviour, behavior"
    label = "{tree}"
    child_count = (0, 0)  # The compiler supplies its only child.
    see_through = True

    tree: Any = Param(role="tree", doc="The tree to run.")
    bind: Any = Param(
        role="bindings", default=None, doc="Points a key of that tree at another, or sets it on each entry."
    )
    isolated: bool = param(
        False, doc="It shares only the keys that are bound.", fixed=True, title="Keeps its keys apart"
    )

    def initialise(self) -> None:
        for label, value in self.plan.gives.items():
            key = self.mind.keys[label]
            if differs(key.value, value):
                self.mind.effects += 1
                key.set(value, by=self.plan.address)

    def update(self) -> Status:
        (step,) = self.steps
        return step.resume() if step.node.status is RUNNING else step.enter()
