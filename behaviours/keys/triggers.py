"""Whether a trigger is waiting for an agent. Each agent uses a firing up for itself alone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.keys.mind_view import MindView
from behaviours.keys.values import Key

if TYPE_CHECKING:
    from behaviours.engine.mind import Mind


def expiry(key: Key) -> int:
    """The first frame at which its latest firing no longer counts."""
    return key.fired[1] + (key.spec.expires or 0) + 1 if key.fired else 0


def is_pending(key: Key, mind: MindView, frame: int) -> bool:
    return (
        key.fired is not None and frame < expiry(key) and mind.consumed.get(key.spec.identity) != key.fired[0]
    )


def consume(key: Key, mind: Mind) -> None:
    if key.fired and is_pending(key, mind, mind.frame):
        mind.consumed = {**mind.consumed, key.spec.identity: key.fired[0]}
        mind.effects += 1
        mind.log.add("consume", key.subject, None, key.fired[0])
        mind.key_changed(key.bit_for(mind))
