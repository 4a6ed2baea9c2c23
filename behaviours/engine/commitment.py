"""Puts off an abort while a committed node runs beneath whatever wants to make it."""

from typing import cast

from behaviours.engine.declaring import state
from behaviours.engine.node import RUNNING, Composite, Node, Step
from behaviours.engine.plan import EVERY_KEY


class Concurrent(Composite):
    """A composite that runs several children at once."""

    awaited: int = state(-1)  # The latest frame in which an abort from above was put off.

    def holds_still(self, step: Step) -> bool:
        """While an abort waits for a committed child, the others are not visited, so they start nothing."""
        if self.awaited != self.mind.frame or put_off(step.node):
            return False
        self.mind.changed = EVERY_KEY  # What changes meanwhile must be tested if it does go on.
        return True


def put_off(node: Node) -> bool:
    """Whether the node, or one beneath it, is committed. If so, that one learns that an abort is waiting.

    It will then keep its result back for a frame, so that the abort comes before anything else starts.
    The caller must ask again on every pass for as long as it wants the abort.
    """
    if node.status is not RUNNING:
        return False
    commit = node.decorated_node.commit if node.decorated_node else None
    if commit is None:
        return put_off_beneath(node)
    if commit.kept_back is not None:
        return False
    commit.awaited = node.mind.frame
    return True


def put_off_beneath(node: Node) -> bool:
    committed = False
    if isinstance(node, Composite) and node.may_commit:
        for step in node.steps:
            committed |= put_off(step.node)
    if committed and isinstance(node, Concurrent):
        node.awaited = node.mind.frame
    return committed


def put_off_beside(node: Node, leaving: Node) -> bool:
    """As `put_off`, for an abort that the node `leaving` asked for. No Commit on it or above it counts."""
    way_down: list[Node] = []
    while leaving is not node.parent and leaving.parent is not None:
        way_down.append(leaving)
        leaving = cast(Node, leaving.parent)
    return _put_off_apart_from(node, way_down)


def _put_off_apart_from(node: Node, exempt: list[Node]) -> bool:
    if node not in exempt:
        return put_off(node)
    committed = sum(_put_off_apart_from(child, exempt) for child in node.children) > 0
    if committed and isinstance(node, Concurrent):
        node.awaited = node.mind.frame
    return committed


def wind_down(parallel: Composite, unvisited: tuple[Step, ...]) -> bool:
    """Aborts a decided parallel's children, but runs on those that are committed. Returns whether any is."""
    waiting = False
    for step in parallel.steps:
        if parallel.may_commit and put_off(step.node):
            waiting |= step not in unvisited or step.resume() is RUNNING
        elif step.node.status is RUNNING:
            step.abort()
    return waiting
