"""Fields that are added to a struct, such as an archetype."""

from collections.abc import Iterable
from typing import Any, Self, TypeVar, cast

import msgspec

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


def with_parts(base: type[S], parts: Iterable[type[AddedFields]]) -> type[S]:
    fields = (field for part in parts for field in msgspec.structs.fields(part))
    return with_fields(base, ((field.name, field.type, _default_of(field)) for field in fields))
