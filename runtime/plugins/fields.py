"""Fields that a feature adds to a struct of the core, such as an archetype or the game's state."""

from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar, cast

import msgspec

from runtime.plugins.discovery import classes_of

S = TypeVar("S", bound=msgspec.Struct)
# By struct, the defaults of the built-in fields that a project's own sections have taken the place of.
TAKEN: dict[type, dict[str, Any]] = {}


class AddedFields(msgspec.Struct):
    """A declaration of the fields that a feature adds. Each has a default, so older files still open."""

    @classmethod
    def of(cls, extended: msgspec.Struct) -> Self:
        """The very struct that has these fields, typed so that they can be read.

        If a project's own section has taken the name of one, it is a copy with the default there.
        """
        if TAKEN and (defaults := TAKEN.get(type(extended))):
            extended = msgspec.structs.replace(extended, **defaults)
        return extended  # type: ignore[return-value]


def extensible(module: str) -> Callable[[type[S]], type[S]]:
    """Gives a struct the `AddedFields` that each feature declares in the module of this name."""

    def extend(base: type[S]) -> type[S]:
        fields = (field for part in classes_of(module, AddedFields) for field in msgspec.structs.fields(part))
        return with_fields(base, ((field.name, field.type, _default_of(field)) for field in fields))

    return extend


def with_fields(base: type[S], fields: Iterable[tuple[str, Any, Any]]) -> type[S]:
    """A subclass of the same name. Each new field is its name, its type and its default."""
    namespace = {"__doc__": base.__doc__}
    made = msgspec.defstruct(
        base.__name__, list(fields), bases=(base,), module=base.__module__, namespace=namespace
    )
    return cast(type[S], made)


def _default_of(field: msgspec.structs.FieldInfo) -> Any:
    if field.default_factory is msgspec.NODEFAULT:
        return field.default
    return msgspec.field(default_factory=field.default_factory)
