"""Merges the points in starting keys, when one side has shifted the map and the other has set them.

A merge has only the level's file, in which a point and a list of two numbers look the same.
"""

from collections.abc import Callable
from typing import Any

from behaviours.assets.files import Document
from runtime.versioning.documents import put_together, taken_apart
from runtime.versioning.fields import joined
from runtime.versioning.merger import Merger
from runtime.versioning.parts import ABSENT, Address, same, value_at
from runtime.versioning.steps import value_step


def with_keys_shifted(
    merger: Merger, sides: list[Document], leader: int, moved: Callable[[Any], Any]
) -> list[Document]:
    """`leader` is the side that shifted it. `moved` shifts a point, and leaves any other value as it is.

    A key that the leader moved with the map is a point. Any other that may be one is a clash.
    """

    def shifted(value: Any) -> Any:
        return moved([moved(one) for one in value]) if isinstance(value, list) else value

    first = taken_apart(sides[0], merger.layout)
    parts = [first, *(taken_apart(side, merger.layout, first) for side in sides[1:])]
    base, leading, following = first, parts[leader], parts[3 - leader]
    for address in _addresses(following):
        old, led, own = (joined(value_at(side, address)) for side in (base, leading, following))
        is_deleted = value_at(base, address[:2]) is not ABSENT and value_at(leading, address[:2]) is ABSENT
        if same(own, old) or same(own, new := shifted(own)) or is_deleted:
            continue
        if same(old, led):
            choices = (new, own) if leader == 1 else (own, new)
            why = f"{'ours' if leader == 1 else 'theirs'} shifted the map, so this moves too if it is a point"
            merger.clash(why, *([value_step(address, one)] for one in choices))
            new = choices[0]
        elif same(shifted(old), led):
            value_at(base, address[:-1])[address[-1]] = led
        value_at(following, address[:-1])[address[-1]] = new
    return [put_together(side, merger.layout) for side in parts]


def _addresses(level: Document) -> list[Address]:
    return [
        (group, own, "keys", name)
        for group in ("agents", "things")
        if isinstance(level.get(group), dict)
        for own, fields in level[group].items()
        if isinstance(keys := value_at(fields, ("keys",)), dict)
        for name in keys
    ]
