"""Swaps a running agent's tree for an edited one, disturbing as little as it can."""

from msgspec.structs import replace

from behaviours.engine.attachments import TESTING, Condition
from behaviours.engine.mind import Mind
from behaviours.engine.node import RUNNING, Composite, Node, Step
from behaviours.engine.part import Part
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.values import Key


def change_tree(mind: Mind, plan: TreePlan, cause: int | None = None, team: str | None = None) -> None:
    """State goes over by address. A running node that does not survive is aborted first.

    On a change of `team` none survives, since each must let go of what it holds in the old one.
    """
    old = mind.plan
    mind.frame = mind.engine.frame
    writer = mind.log.writer
    edit = mind.log.add_for(mind.id, "edit", plan.name, None, cause)
    same_tree = _same_file(old.root, old, plan.root, plan)
    renamed = _renamed_key(mind, plan)
    if mind.root.status is RUNNING:
        same_root = same_tree and old.root.address == plan.root.address
        _abort_what_changed(mind.step, plan.root if same_root and team in (None, mind.team) else None, plan)
    mind.team = mind.team if team is None else team
    kept = {
        address
        for address, part in old.parts.items()
        if same_tree and address in plan.parts and plan.parts[address].cls is part.cls
    }
    # Any other attachment on a running node is about to vanish, and must let go of what it holds.
    for node in mind.running():
        if node.decorated_node:
            for part in node.decorated_node.attachments:
                if not _stays_attached(part, node.plan, plan):
                    mind.log.writer = part.plan.address
                    part.detach()
                    kept.discard(part.plan.address)
    saved = mind.save_parts()
    if lost := [address for address in saved if address not in kept]:
        mind.log.add("forget", plan.name, lost)
    saved = {address: data for address, data in saved.items() if address in kept}
    for address, data in saved.items():
        if not old.parts[address].same_settings(plan.parts[address]):
            data.pop("feedback_message", None)  # It was about the old settings.
    was_active = {part.plan.address for node in mind.running() for part in _with_attachments(node)}
    own_keys, carried = mind.own_keys(), {new: key.value for new, key in renamed.items()}
    mind.log.writer = edit
    mind.build(plan)
    for label in sorted(own_keys.keys() - mind.own_keys().keys()):
        mind.log.add("reset", label)
    for label, value in carried.items():
        mind.keys[label].set(value, cause, edit)
    mind.load_parts(saved)
    for node in list(mind.running()):
        _catch_up(node, old, kept & was_active)
    mind.log.writer = writer
    mind.idle = False
    mind.wake()


def _same_file(old: PartPlan, old_tree: TreePlan, new: PartPlan, new_tree: TreePlan) -> bool:
    """A file that differs only in its name has been renamed, or is a copy."""
    return old.file == new.file or old_tree.sources[old.file] == new_tree.sources[new.file]


def _renamed_key(mind: Mind, plan: TreePlan) -> dict[str, Key]:
    """The old key by its new label, if one name has given way to another that is declared alike."""
    old = mind.plan.keys
    gone = {old[label].name for label in old.keys() - plan.keys.keys()}
    come = {plan.keys[label].name for label in plan.keys.keys() - old.keys()}
    if len(gone) != 1 or len(come) != 1:
        return {}
    (was,), (now,) = gone, come
    pairs = ((label, label.removesuffix(now) + was) for label in plan.keys if label not in old)
    return {
        label: mind.keys[before]
        for label, before in pairs
        if old.get(before) == replace(plan.keys[label], label=before) and old[before].is_declared
        if not old[before].is_trigger
    }


def _abort_what_changed(step: Step, new: PartPlan | None, plan: TreePlan) -> None:
    node = step.node
    if new is None or not _survives(node, new, plan):
        step.abort()
    elif isinstance(node, Composite):
        children = {child.address: child for child in new.children}
        for child in node.steps:
            if child.node.status is RUNNING:
                _abort_what_changed(child, children.get(child.node.plan.address), plan)


def _survives(node: Node, new: PartPlan, plan: TreePlan) -> bool:
    if new.cls is not node.plan.cls or not _same_file(node.plan, node.mind.plan, new, plan):
        return False
    decorated_node = node.decorated_node
    if decorated_node and decorated_node.commit and decorated_node.commit.kept_back is not None:
        same_count = len(decorated_node.attachments) == len(new.decorators) + len(new.services)
        return same_count and all(
            _stays_attached(part, node.plan, plan) for part in decorated_node.attachments
        )
    if decorated_node and decorated_node.loop and decorated_node.loop.between_passes:
        return _stays_attached(decorated_node.loop, node.plan, plan)
    return isinstance(node, Composite) or node.plan.same_settings(new)


def _stays_attached(part: Part, node: PartPlan, plan: TreePlan) -> bool:
    new, own = plan.parts[node.address], _identity(part.plan, part.mind.plan)
    return any(_identity(other, plan) == own for other in (*new.decorators, *new.services))


def _identity(part: PartPlan, plan: TreePlan) -> tuple[object, ...]:
    """What must stay the same for an attachment's state, and what it holds, to go on meaning the same."""
    keys = [(plan.keys[label].identity, plan.keys[label].kind) for label in part.keys.values()]
    settings = (part.values, part.bound) if part.cls.kind == "scope" else part.values.get("notify")
    return part.address, part.cls, keys, settings


def _with_attachments(node: Node) -> tuple[Part, ...]:
    return (node, *node.decorated_node.attachments) if node.decorated_node else (node,)


def _catch_up(node: Node, old: TreePlan, carried: set[str]) -> None:
    """Starts what the edit attached to a running node, and reads parameters that it has newly bound."""
    if node.status is not RUNNING:
        return
    unusable = False
    for part in _with_attachments(node):
        address = part.plan.address
        if address not in carried or not part.plan.same_settings(old.parts[address]):
            unusable |= bool(part.read_bound()) and part.kind not in TESTING
    if node.decorated_node:
        for attachment in node.decorated_node.attachments:
            is_new = attachment.plan.address not in carried and attachment.has_lifetime
            if is_new and not attachment.read_bound():
                # What is shared with others, such as a claim, cannot be had without asking.
                if isinstance(attachment, Condition) and attachment.hidden_keys(attachment.plan.values):
                    unusable |= not attachment.admits()
                node.mind.log.writer = attachment.plan.address
                attachment.begin()
    if unusable:
        (node.decorated_node or node).abort()  # Entering it again fails or refuses it, with the reason.
        node.mind.load_parts(node.mind.save_parts())
