"""How the parts of a compiled tree hang together, and what to call them."""

from functools import lru_cache

from behaviours.engine.attachments import ABORTS_LOWER
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.engine.skipping import Gate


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

    def node_of(self, part: PartPlan) -> PartPlan:
        return part if is_node(part) else self.above[part.address]

    def line_to(self, part: PartPlan) -> list[PartPlan]:
        """The nodes from the root down to this part's."""
        line = [self.node_of(part)]
        while parent := self.above.get(line[-1].address):
            line.append(parent)
        return line[::-1]

    def name(self, address: str) -> str:
        """A node's title; for a decorator or a service, with the node that it is on."""
        part = self.plan.parts.get(address)
        if part is None:
            return address
        if is_node(part):
            return part.title
        what = f"“{test_words(part)}”" if part.cls.kind == "condition" else part.title
        return f"{what} on {self.above[address].title}"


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
    if issubclass(condition.cls, Gate) and condition.name == condition.cls.__name__:
        test = condition.values["condition"]
        return f"not ({test})" if condition.cls.shuts_when else str(test)
    return (
        condition.name if condition.name != condition.cls.__name__ else phrase(condition) or condition.title
    )
