"""What a branch could do. Wherever that is not certain, these assume that it could do anything."""

from behaviours.engine.attachments import Limit, Modifier
from behaviours.engine.node import FAILURE, SUCCESS
from behaviours.engine.plan import PartPlan
from behaviours.engine.selecting import SelectorBase
from behaviours.nodes.btcpp.hooks import Unless, While
from behaviours.nodes.composites.parallel import Parallel
from behaviours.nodes.composites.run_subtree import RunSubtree
from behaviours.nodes.composites.selector import Selector
from behaviours.nodes.composites.sequence import Sequence
from behaviours.nodes.composites.simple_parallel import SimpleParallel
from behaviours.nodes.composites.slot import Slot
from behaviours.nodes.composites.state_machine import StateMachine
from behaviours.nodes.decorators.loop import Loop
from behaviours.nodes.decorators.modifiers import ForceFailure, ForceSuccess
from behaviours.nodes.tasks.assign import Assign
from behaviours.nodes.tasks.fire import Fire
from behaviours.nodes.tasks.set_key import SetKey
from behaviours.nodes.tasks.stub import Stub
from behaviours.nodes.tasks.wait import Wait

_EITHER = frozenset({SUCCESS, FAILURE})
_ONLY_SUCCESS = frozenset({SUCCESS})
_NEVER_PAUSING = (SelectorBase, Sequence, Parallel, SimpleParallel, RunSubtree, Slot)
Results = frozenset[object]


def results(node: PartPlan) -> Results:
    """Those that it could hand its parent. None, if it never ends."""
    if not (node.decorators or node.services):
        return _body_results(node)
    found = frozenset() if is_endless(node) else _body_results(node)
    if any(part.cls.kind == "loop" and part.cls is not Loop for part in node.decorators):
        found = _EITHER
    if any(part.cls in (Unless, While) for part in node.decorators):
        found = _EITHER
    attached = (*node.decorators, *node.services)
    if any(
        part.cls.kind == "condition" or issubclass(part.cls, Limit) or part.bound
        for part in attached
        if part.cls.kind != "transition"
    ):
        found |= {FAILURE}
    for part in reversed(node.decorators):
        if found and issubclass(part.cls, Modifier):
            inverted = frozenset(FAILURE if result is SUCCESS else SUCCESS for result in found)
            found = frozenset(
                {SUCCESS} if part.cls is ForceSuccess else {FAILURE} if part.cls is ForceFailure else inverted
            )
    return found


def is_endless(node: PartPlan) -> bool:
    """Whether its own loop goes on whatever its body does."""
    for loop in (part for part in node.decorators if part.cls is Loop and not part.bound):
        stops_at = {"success": SUCCESS, "failure": FAILURE}.get(loop.values["until"])
        return loop.values["count"] == 0 and stops_at not in _body_results(node)
    return False


def is_instant(node: PartPlan) -> bool:
    """Whether it always ends in the frame that it starts."""
    if any(part.cls.kind == "loop" for part in node.decorators):
        return False
    if node.cls in (Wait, Stub):
        return not node.bound and not node.values["seconds"] and not node.values.get("deviation")
    return node.cls in (SetKey, Assign, Fire) or (
        issubclass(node.cls, _NEVER_PAUSING) and all(map(is_instant, node.children))
    )


def _body_results(node: PartPlan) -> Results:
    if node.cls in (Wait, SetKey, Fire) and not node.bound:
        return _ONLY_SUCCESS
    if node.cls is StateMachine and node.children and node.values["otherwise"] != "end":
        return frozenset()
    if node.cls not in (Sequence, Selector, RunSubtree):
        return _EITHER
    # A sequence goes on after a success, and a selector after a failure. The other result ends either.
    goes_on, ends = (FAILURE, SUCCESS) if node.cls is Selector else (SUCCESS, FAILURE)
    can_end_early = False
    for child in node.children:
        own = results(child)
        can_end_early |= ends in own
        if goes_on not in own:
            return frozenset({ends} if can_end_early else ())
    return _EITHER if can_end_early else frozenset({goes_on})
