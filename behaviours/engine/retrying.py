"""Lets an agent sleep through a branch that would only be refused again on every frame."""

from typing import Any, cast

from py_trees.common import Status

from behaviours.engine.node import RUNNING, Composite, Step

_NEWS = ("refuse", "allow", "note")
_TESTS = ("refuse", "refuse_again", "test")


def try_again(step: Step, was_idle: bool) -> tuple[Status, bool]:
    """Enters a branch that is entered anew each frame: the root, a loop's body or a background.

    Also returns whether it was idle, which is to say that it ended having changed nothing. It will then
    do the same until one of its conditions changes, so the agent waits on those. A repeat is not logged,
    unless a key that was tested has changed.
    """
    mind = step.node.mind
    effects, mark = mind.effects, len(mind.records)
    status = step.enter()
    if status is RUNNING or mind.effects != effects:
        return status, False
    records: list[Any] = mind.records[mark:]
    mind.repeating += tuple(records)
    seen, has_news = None, False
    for record in records:
        if record[0] in _TESTS and (record[3] or 0) > (seen or 0):
            seen = record[3]
        has_news |= record[0] in _NEWS
    if seen != step.node._idle_since:
        step.node._idle_since = seen
    elif was_idle and not has_news:
        del mind.records[mark:]
    _watch_conditions(step)
    return status, True


def _watch_conditions(step: Step) -> None:
    node = step.node
    if node.decorated_node and step is node.decorated_node:
        for part in node.decorated_node.attachments:
            node.mind.watching |= part.plan.entry_mask
        for condition in node.decorated_node.conditions:
            condition.wake_on_change()
        if node.decorated_node.refused_by:
            return
    if node.kind == "composite":
        node.mind.watching |= node.plan.entry_mask
        for child in cast(Composite, node).deciding_steps():
            _watch_conditions(child)
