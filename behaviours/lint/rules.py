"""The rules. Each looks at one node, and at the nodes above it."""

from collections.abc import Iterator
from itertools import pairwise

from behaviours.assets.problems import Report
from behaviours.engine.attachments import ABORTS_LOWER, ABORTS_SELF, Commitment, Limit
from behaviours.engine.node import FAILURE, SUCCESS, Composite
from behaviours.engine.pausing import give_way
from behaviours.engine.plan import PartPlan, Path, TreePlan
from behaviours.engine.selecting import OrderedSelectorBase, SelectorBase
from behaviours.lint.finding import Finding
from behaviours.lint.machines import machine_mistakes, setting_with_no_effect
from behaviours.lint.outcomes import is_endless, is_instant, results
from behaviours.nodes.composites.parallel import Parallel
from behaviours.nodes.composites.selector import Selector
from behaviours.nodes.composites.sequence import Sequence
from behaviours.nodes.composites.simple_parallel import SimpleParallel
from behaviours.nodes.composites.slot import Slot
from behaviours.nodes.composites.state_machine import StateMachine
from behaviours.nodes.composites.utility_selector import UtilitySelector
from behaviours.nodes.decorators.cooldown import Cooldown
from behaviours.nodes.decorators.for_each import ForEach
from behaviours.nodes.decorators.key_test import KeyTest
from behaviours.nodes.decorators.modifiers import ForceSuccess
from behaviours.nodes.decorators.weight import Weight
from behaviours.nodes.tasks.set_key import SetKey


def lint_tree(plan: TreePlan, report: Report) -> None:
    waiting: list[Path] = [(plan.root,)]
    while waiting:
        give_way()
        path = waiting.pop()
        for rule in _DECORATOR_RULES + _NODE_RULES if path[-1].decorators else _NODE_RULES:
            for part, message, within in rule(path):
                report.warn(part.file, (*part.place, *within), message)
        waiting += [(*path, child) for child in reversed(path[-1].children)]


def _lower_priority_with_no_effect(path: Path) -> Iterator[Finding]:
    for part in path[-1].decorators:
        if part.values.get("abort") == "lower_priority" and not _can_be_watched(path):
            message = "lower_priority has no effect here: no selector has a later branch to watch this from"
            yield Finding(part, message, ("params", "abort"))


def _can_be_watched(path: Path) -> bool:
    for parent, child in reversed(list(pairwise(path))):
        # Where the order is chosen as it runs, any child can come before another.
        last = (
            len(parent.children) == 1
            if issubclass(parent.cls, OrderedSelectorBase)
            else child is parent.children[-1]
        )
        if issubclass(parent.cls, SelectorBase) and not last:
            return True
        if not _sees_through(parent):
            break
    return False


def _sees_through(node: PartPlan) -> bool:
    return issubclass(node.cls, Composite) and node.cls.see_through


def _decorator_with_no_effect(path: Path) -> Iterator[Finding]:
    parent = path[-2].cls if len(path) > 1 else Composite
    for part in path[-1].decorators:
        is_used = issubclass(parent, OrderedSelectorBase) and issubclass(part.cls, parent.rated_by)
        if part.cls.kind == "rating" and not is_used:
            selector = "RandomSelector" if part.cls is Weight else "UtilitySelector"
            yield Finding(part, f"{part.cls.__name__} has an effect only on a child of a {selector}")
        if part.cls is Cooldown and part.values["scope"] != "agent" and not part.values["group"]:
            yield Finding(part, "a cooldown is shared only if it has a group", ("params", "scope"))


def _condition_on_a_loops_item(path: Path) -> Iterator[Finding]:
    decorators = path[-1].decorators
    items = {label for part in decorators if part.cls is ForEach for label in part.writes}
    for part in decorators:
        if part.cls.kind == "condition" and (used := items.intersection(part.uses)):
            yield Finding(
                part, f"it is tested once, before ForEach sets {min(used)}; put it on a child of this node"
            )


def _composite_that_cannot_work(path: Path) -> Iterator[Finding]:
    node = path[-1]
    rests = len(path) > 1 and path[-2].cls is StateMachine and path[-2].values["otherwise"] != "end"
    if node.cls.kind == "composite" and not node.children and node.cls is not Slot and not rests:
        yield Finding(node, f"{node.name} has no children, so it ends at once")
    elif node.cls is Parallel and (node.values.get("successes") or 0) > len(node.children):
        message = f"it can never succeed, with only {len(node.children)} children"
        yield Finding(node, message, ("params", "successes"))
    elif node.cls is SimpleParallel and is_instant(node.children[0]):
        yield Finding(
            node, f"its main child, {node.children[0].name}, ends at once, so the background never starts"
        )


def _branch_that_is_never_reached(path: Path) -> Iterator[Finding]:
    node = path[-1]
    goes_on, word = (FAILURE, "fails") if node.cls is Selector else (SUCCESS, "succeeds")
    if node.cls in (Selector, Sequence):
        for child, following in pairwise(node.children):
            if goes_on not in results(child):
                yield Finding(following, f"it is never reached, because {child.name} before it never {word}")
                return


def _force_success_that_hides_a_refusal(path: Path) -> Iterator[Finding]:
    """In a sequence this is the way to make a step optional, so only a selector's child is at fault."""
    decorators = path[-1].decorators
    if (
        len(path) > 1
        and issubclass(path[-2].cls, SelectorBase)
        and any(part.cls.kind == "condition" for part in decorators)
    ):
        for part in (part for part in decorators if part.cls is ForceSuccess):
            yield Finding(part, "it turns a refusal into success, so the selector tries no other branch")


def _guards_of(node: PartPlan) -> Iterator[tuple[PartPlan, str]]:
    """Each test that a key is set, with that key's label."""
    tests = (part for part in node.decorators if part.cls is KeyTest and part.values.get("test") == "set")
    return ((part, part.keys["key"]) for part in tests)


def _chase_that_outlives_its_target(path: Path) -> Iterator[Finding]:
    node = path[-1]
    for guard, label in _guards_of(node):
        is_actor = any(spec.label == label and spec.type.name == "actor" for spec in guard.scope.values())
        covered = any(
            key == label and test.values["abort"] in ABORTS_SELF
            for one in path
            for test, key in _guards_of(one)
        )
        committed = any(issubclass(part.cls, Commitment) for part in node.decorators)
        if is_actor and not covered and not committed and not is_instant(node):
            wanted = "both" if guard.values["abort"] == "lower_priority" else "its own branch (self)"
            yield Finding(
                guard,
                f"{node.name} goes on after {label} is lost; aborting {wanted} would stop it",
                ("params", "abort"),
            )


def _branch_that_aborts_itself(path: Path) -> Iterator[Finding]:
    node = path[-1]
    if node.cls is not SetKey or node.bound or node.values["value"]:
        return
    more_to_do = False
    for parent, child in reversed(list(pairwise(path))):
        later = parent.children[parent.children.index(child) + 1 :]
        more_to_do |= parent.cls is Sequence and not all(map(is_instant, later))
        for guard, label in _guards_of(parent):
            if more_to_do and label == node.keys["key"] and guard.values["abort"] in ABORTS_SELF:
                yield Finding(
                    node, f"clearing {label} aborts {parent.name} before the steps after this one are done"
                )


def _loop_that_nothing_can_stop(path: Path) -> Iterator[Finding]:
    node = path[-1]
    if not is_endless(node) or all(len(above.children) == 1 for above in path[:-1]):
        return  # A loop round the whole tree keeps nothing else from running.
    for above, below in zip(path, (*path[1:], None), strict=True):
        if any(
            part.values.get("abort") in ABORTS_SELF or issubclass(part.cls, Limit)
            for part in above.decorators
        ):
            return
        if below and (
            above.cls in (Parallel, SimpleParallel, StateMachine, UtilitySelector)
            or _has_a_watcher(above, below)
        ):
            return
    yield Finding(node, "its loop never ends, and nothing above it can abort it")


def _has_a_watcher(selector: PartPlan, running: PartPlan) -> bool:
    if not issubclass(selector.cls, SelectorBase):
        return False
    is_ordered = issubclass(selector.cls, OrderedSelectorBase)
    waiting = list(selector.children if is_ordered else selector.children[: selector.children.index(running)])
    for node in waiting:
        if node is not running and any(part.values.get("abort") in ABORTS_LOWER for part in node.decorators):
            return True
        waiting += node.children if _sees_through(node) and node is not running else ()
    return False


# These are tried only on a node that has decorators, which most have not.
_DECORATOR_RULES = (
    _lower_priority_with_no_effect,
    _decorator_with_no_effect,
    _condition_on_a_loops_item,
    _force_success_that_hides_a_refusal,
    _chase_that_outlives_its_target,
    _loop_that_nothing_can_stop,
    setting_with_no_effect,
)
_NODE_RULES = (
    _composite_that_cannot_work,
    _branch_that_is_never_reached,
    _branch_that_aborts_itself,
    machine_mistakes,
)
