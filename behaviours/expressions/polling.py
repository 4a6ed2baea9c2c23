"""Keeps the answer of a condition that asks the world, until its interval passes or a key changes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from behaviours.engine.clock import frames
from behaviours.engine.inputs import evaluate
from behaviours.expressions.compiling import Expression

if TYPE_CHECKING:
    from behaviours.engine.part import Part

# The answer, the frame when it goes stale, and the values of the keys that it came from.
Answer = tuple[bool, int, tuple[Any, ...]]


def poll(expression: Expression, part: Part, interval: float, kept: Answer | None) -> Answer:
    mind = part.mind
    values = tuple(mind.keys[label].value for label in expression.reads)
    if kept is not None and mind.frame < kept[1] and values == kept[2]:
        return kept
    mind.effects += 1
    return evaluate(part, expression), mind.frame + max(1, frames(interval)), values
