"""Takes an entity that has gone out of the keys that hold it."""

from functools import partial
from typing import Any

from behaviours.engine.key_users import actor_keys
from behaviours.engine.mind import Mind


def drop_from_keys(mind: Mind, gone: str, cause: int) -> None:
    for label in actor_keys(mind.plan):
        if (key := mind.keys[label]).mentions(gone):
            mind.log.turn_to(mind.id)
            key.amend(partial(_without, gone), cause)


def _without(gone: str, value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(other for other in value if other != gone)
    return None if value == gone else value
