"""Fields that a feature adds to a struct of the core, such as an archetype or the game's state."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from behaviours.assets.added_fields import AddedFields, with_parts
from runtime.plugins.discovery import classes_of

S = TypeVar("S", bound=msgspec.Struct)


def extensible(module: str) -> Callable[[type[S]], type[S]]:
    """Gives a struct the `AddedFields` that each feature declares in the module of this name."""

    def extend(base: type[S]) -> type[S]:
        return with_parts(base, classes_of(module, AddedFields))

    return extend
