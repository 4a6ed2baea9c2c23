"""Fields that a feature adds to a struct of the core, such as an archetype or the game's state."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from behaviours.assets.added_fields import AddedFields, with_parts
from runtime.plugins.clashes import refuse_clashes
from runtime.plugins.discovery import classes_of

S = TypeVar("S", bound=msgspec.Struct)


def extensible(module: str) -> Callable[[type[S]], type[S]]:
    """Gives a struct the `AddedFields` that each feature declares in the module of this name."""

    def extend(base: type[S]) -> type[S]:
        parts = classes_of(module, AddedFields)
        owners: list[type[msgspec.Struct]] = [base, *parts]
        places = ((one, f"{one.__module__}.{one.__name__}") for one in owners)
        refuse_clashes("field", ((name, place) for one, place in places for name in one.__struct_fields__))
        return with_parts(base, parts)

    return extend
