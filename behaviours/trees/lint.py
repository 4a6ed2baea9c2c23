"""Mistakes in a tree that builds."""

from behaviours.assets.problems import Report
from behaviours.engine.node import Composite
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.nodes.composites.parallel import Parallel
from behaviours.nodes.composites.selector import Selector


def lint_tree(plan: TreePlan, report: Report) -> None:
    _lint_node(plan.root, False, report)


def _lint_node(node: PartPlan, watched: bool, report: Report) -> None:
    """`watched` is whether some selector could move past this node and go on watching it."""
    for part in node.decorators:
        if part.values.get("abort") == "lower_priority" and not watched:
            message = "lower_priority has no effect here: no selector has a later branch to watch this from"
            report.warn(part.file, (*part.place, "params", "abort"), message)
    if not issubclass(node.cls, Composite):
        return
    if not node.children:
        report.warn(node.file, node.place, f"{node.name} has no children, so it ends at once")
    elif node.cls is Parallel and (node.values.get("successes") or 0) > len(node.children):
        message = f"it can never succeed, with only {len(node.children)} children"
        report.warn(node.file, (*node.place, "params", "successes"), message)
    for child in node.children:
        has_later_branch = issubclass(node.cls, Selector) and child is not node.children[-1]
        _lint_node(child, has_later_branch or (watched and node.cls.see_through), report)
