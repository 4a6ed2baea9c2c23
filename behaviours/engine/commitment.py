"""Puts off an abort while a committed node runs beneath whatever wants to make it."""

from behaviours.engine.node import RUNNING, Composite, Node, Step


def put_off(node: Node) -> bool:
    """Whether the node, or one beneath it, is committed. If so, that one learns that an abort is waiting.

    It will then keep its result back for a frame, so that the abort comes before anything else starts.
    The caller must ask again on every pass for as long as it wants the abort.
    """
    if node.status is not RUNNING:
        return False
    commit = node.shell.commit if node.shell else None
    if commit is None:
        return put_off_beneath(node)
    if commit.kept_back is not None:
        return False
    commit.awaited = node.mind.frame
    return True


def put_off_beneath(node: Node) -> bool:
    committed = False
    for step in node.steps if isinstance(node, Composite) and node.may_commit else ():
        committed |= put_off(step.node)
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
