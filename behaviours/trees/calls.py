"""The functions by which a tree asks about bodies."""

from collections.abc import Iterator

from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.expressions.compiling import Expression


def body_calls(plan: TreePlan) -> Iterator[tuple[PartPlan, str, str]]:
    """Each node, parameter and function by which a tree's expressions ask about bodies."""
    for part in plan.parts.values():
        for parameter, value in part.values.items():
            if isinstance(value, Expression):
                yield from ((part, parameter, name) for name in value.body_calls)
