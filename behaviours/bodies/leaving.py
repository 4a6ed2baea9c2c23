"""Takes an entity that has gone out of the keys that hold it."""

from functools import lru_cache, partial
from typing import Any

from behaviours.engine.mind import Mind
from behaviours.engine.plan import TreePlan


@lru_cache(maxsize=64)
def actor_keys(plan: TreePlan) -> list[str]:
    return [label for label, spec in plan.keys.items() if (spec.type.of or spec.type).name == "actor"]


def drop_from_keys(mind: Mind, gone: str, cause: int) -> None:
    for label in actor_keys(mind.plan):
        if (key := mind.keys[label]).mentions(gone):
            mind.log.turn_to(mind.id)
            key.amend(partial(_without, gone), cause)


def _without(gone: str, value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(other for other in value if other != gone)
    return None if value == gone else value
