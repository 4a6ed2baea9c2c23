"""How the parts of a compiled tree hang together, and what to call them."""

from functools import lru_cache

from behaviours.engine.attachments import ABORTS_LOWER
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.engine.skipping import Gate
from behaviours.engine.transitions import target_address
from behaviours.nodes.decorators.transitions import FromAnyState
from behaviours.trees.states import is_transition


class Outline:
    """An index of a compiled tree: each part's parent, and its name for the user."""

    def __init__(self, plan: TreePlan) -> None:
        self.plan = plan
        # A node's parent, or the node that a decorator or service is on.
        self.above = {
            part.address: node
            for node in plan.parts.values()
            for part in (*node.decorators, *node.services, *node.children)
        }
        # Of the nodes just below the root, or of the root if it is alone.
        self.top_ranks = {one.address: rank for rank, one in enumerate(plan.root.children or (plan.root,))}

    def node_of(self, part: PartPlan) -> PartPlan:
        return part if is_node(part) else self.above[part.address]

    def line_to(self, part: PartPlan) -> list[PartPlan]:
        """The nodes from the root down to this part's."""
        line = [self.node_of(part)]
        while parent := self.above.get(line[-1].address):
            line.append(parent)
        return line[::-1]

    def name(self, address: str) -> str:
        """A node's title; for a decorator or a service, with the node that it is on.

        A transition is named by the two states that it joins.
        """
        part = self.plan.parts.get(address)
        if part is None:
            return address
        if is_node(part):
            return part.title
        if is_transition(part):
            return self._transition_name(part)
        what = f"“{test_words(part)}”" if part.cls.kind == "condition" else part.title
        return f"{what} on {self.above[address].title}"

    def _transition_name(self, part: PartPlan) -> str:
        """If another joins the same states, with its place among its state's transitions."""
        host, target = self.above[part.address], self.plan.parts.get(target_address(part))
        ways = [one for one in host.decorators if one.cls is part.cls]
        has_twin = sum(one.values["to"] == part.values["to"] for one in ways) > 1
        name = f"{'Any state' if part.cls is FromAnyState else host.title} → "
        name += target.title if target else str(part.values["to"])
        return f"{name} (no. {ways.index(part) + 1})" if has_twin else name


@lru_cache(64)
def outline_of(plan: TreePlan) -> Outline:
    return Outline(plan)


def is_node(part: PartPlan) -> bool:
    return part.cls.kind in ("task", "composite")


def own_id(address: str) -> str:
    """The id that a part has in its own file."""
    return address.rpartition("/")[2]


def conditions_of(node: PartPlan) -> list[PartPlan]:
    return [part for part in node.decorators if part.cls.kind == "condition"]


def takes_over(node: PartPlan) -> bool:
    return any(part.values.get("abort") in ABORTS_LOWER for part in conditions_of(node))


def phrase(part: PartPlan) -> str:
    """Its settings, as its card gives them."""
    text = {}
    for name, param in part.cls.params.items():
        label = part.keys.get(param.attribute) or part.bound.get(param.attribute, (None, ""))[1]
        text[name] = own_id(label) if label else param.text(part.values.get(param.attribute))
    return part.cls.phrase(text)


def test_words(condition: PartPlan) -> str:
    """What must be true for it to let its node in."""
    if is_transition(condition):
        return str(condition.values["when"])
    if issubclass(condition.cls, Gate) and condition.name == condition.cls.__name__:
        test = condition.values["condition"]
        return f"not ({test})" if condition.cls.shuts_when else str(test)
    return (
        condition.name if condition.name != condition.cls.__name__ else phrase(condition) or condition.title
    )
