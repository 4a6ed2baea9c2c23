"""Swaps a running agent's tree for an edited one, disturbing as little as it can."""

from behaviours.engine.mind import Mind
from behaviours.engine.node import RUNNING, Composite, Node, Step
from behaviours.engine.part import Part
from behaviours.engine.plan import PartPlan, TreePlan


def change_tree(mind: Mind, plan: TreePlan, cause: int | None = None) -> None:
    """State goes over by address. A running node that does not survive is aborted first."""
    old = mind.plan
    mind.frame = mind.engine.frame
    mind.log.add_for(mind.id, "edit", plan.name, None, cause)
    if mind.root.status is RUNNING:
        same_root = old.name == plan.name and old.root.address == plan.root.address
        _abort_what_changed(mind.step, plan.root if same_root else None)
    kept = {
        address
        for address, part in old.parts.items()
        if old.name == plan.name and address in plan.parts and plan.parts[address].cls is part.cls
    }
    # Any other attachment on a running node is about to vanish, and must let go of what it holds.
    for node in mind.running():
        for part in node.shell.attachments if node.shell else ():
            if not _stays_attached(part.plan, node.plan, plan):
                part.end()
                kept.discard(part.plan.address)
    saved = {address: data for address, data in mind.save_parts().items() if address in kept}
    was_active = {part.plan.address for node in mind.running() for part in _with_attachments(node)}
    mind.build(plan)
    mind.load_parts(saved)
    for node in list(mind.running()):
        _catch_up(node, old, kept & was_active)
    mind.idle = False
    mind.wake()


def _abort_what_changed(step: Step, new: PartPlan | None) -> None:
    node = step.node
    if new is None or not _survives(node, new):
        step.abort()
    elif isinstance(node, Composite):
        children = {child.address: child for child in new.children}
        for child in node.steps:
            if child.node.status is RUNNING:
                _abort_what_changed(child, children.get(child.node.plan.address))


def _survives(node: Node, new: PartPlan) -> bool:
    if (new.cls, new.file) != (node.plan.cls, node.plan.file):
        return False
    loop = node.shell.loop if node.shell else None
    if loop and loop.between_passes:
        return any((part.address, part.cls) == (loop.plan.address, loop.plan.cls) for part in new.decorators)
    return isinstance(node, Composite) or node.plan.same_settings(new)


def _stays_attached(part: PartPlan, node: PartPlan, plan: TreePlan) -> bool:
    new = plan.parts[node.address]
    return any(_identity(other) == _identity(part) for other in (*new.decorators, *new.services))


def _identity(part: PartPlan) -> tuple[object, ...]:
    """What must stay the same for an attachment's state to go on meaning the same."""
    return part.address, part.cls, part.keys, part.values.get("notify")


def _with_attachments(node: Node) -> tuple[Part, ...]:
    return (node, *node.shell.attachments) if node.shell else (node,)


def _catch_up(node: Node, old: TreePlan, carried: set[str]) -> None:
    """Starts what the edit attached to a running node, and reads parameters that it has newly bound."""
    if node.status is not RUNNING:
        return
    unusable = False
    for part in _with_attachments(node):
        address = part.plan.address
        if address not in carried or not part.plan.same_settings(old.parts[address]):
            unusable |= bool(part.read_bound()) and part.kind != "condition"
    for attachment in node.shell.attachments if node.shell else ():
        if attachment.plan.address not in carried and attachment.has_lifetime:
            attachment.begin()
    if unusable:
        (node.shell or node).abort()  # Entering it again fails it, with the reason.
        node.mind.load_parts(node.mind.save_parts())
