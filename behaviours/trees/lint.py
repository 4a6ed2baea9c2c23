"""Mistakes in a tree that builds."""

from behaviours.assets.problems import Report
from behaviours.engine.node import Composite
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.engine.selecting import OrderedSelection, Selection
from behaviours.nodes.composites.parallel import Parallel
from behaviours.nodes.composites.slot import Slot
from behaviours.nodes.decorators.cooldown import Cooldown
from behaviours.nodes.decorators.weight import Weight


def lint_tree(plan: TreePlan, report: Report) -> None:
    _lint_node(plan.root, None, False, report)


def _lint_node(node: PartPlan, parent: PartPlan | None, watched: bool, report: Report) -> None:
    """`watched` is whether some selector could move past this node and go on watching it."""
    for part in node.decorators:
        if part.values.get("abort") == "lower_priority" and not watched:
            message = "lower_priority has no effect here: no selector has a later branch to watch this from"
            report.warn(part.file, (*part.place, "params", "abort"), message)
        rated_by = parent.cls.rated_by if parent and issubclass(parent.cls, OrderedSelection) else None
        if part.cls.kind == "rating" and not (rated_by and issubclass(part.cls, rated_by)):
            selector = "RandomSelector" if part.cls is Weight else "UtilitySelector"
            report.warn(
                part.file, part.place, f"{part.cls.__name__} has an effect only on a child of a {selector}"
            )
        if part.cls is Cooldown and part.values["scope"] != "agent" and not part.values["group"]:
            report.warn(
                part.file, (*part.place, "params", "scope"), "a cooldown is shared only if it has a group"
            )
    if not issubclass(node.cls, Composite):
        return
    if not node.children and node.cls is not Slot:
        report.warn(node.file, node.place, f"{node.name} has no children, so it ends at once")
    elif node.cls is Parallel and (node.values.get("successes") or 0) > len(node.children):
        message = f"it can never succeed, with only {len(node.children)} children"
        report.warn(node.file, (*node.place, "params", "successes"), message)
    for child in node.children:
        # Where the order is chosen as it runs, any child can come before another.
        last = (
            len(node.children) == 1 if issubclass(node.cls, OrderedSelection) else child is node.children[-1]
        )
        has_later_branch = issubclass(node.cls, Selection) and not last
        _lint_node(child, node, has_later_branch or (watched and node.cls.see_through), report)
