"""The declaration of a sense: its settings in an archetype, and the keys that it can fill."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, get_args, get_type_hints

import msgspec
from msgspec import Meta

from behaviours.expressions.functions import Function
from behaviours.keys.declarations import KeySpec

Faults = Iterable[
    tuple[tuple[str, ...], str]
]  # Each is a place in a sense's settings, and what is wrong there.


class SenseSettings(msgspec.Struct, frozen=True):
    """The base of a sense's settings. Its `writes` is a struct, whose fields name the keys that it fills."""

    title: ClassVar[str] = ""  # Of its section in a form, if its field's name would not do.
    writes_often: ClassVar[bool] = False  # With no news too, so it must not write to a trigger.

    def setting_faults(self, keys: Mapping[str, KeySpec] | None, functions: Mapping[str, Function]) -> Faults:
        """What its fields' types cannot check. `keys` are those of the agent's tree, if it has one."""
        return ()

    def written_choices(self) -> tuple[str, ...]:
        """What the values of the enum that it fills stand for, if its settings decide that."""
        return ()

    if TYPE_CHECKING:

        @property
        def writes(self) -> Any: ...


class Write(NamedTuple):
    """A key that a sense fills. `sense` is the archetype's field, and `field` is that of its `writes`."""

    sense: str
    field: str
    key: str
    type: str
    choices: tuple[str, ...] = ()  # What an enum's first values stand for.
    of: str = "point"  # The type of a list's items.


def gets(
    description: str,
    kind: str,
    choices: tuple[str, ...] = (),
    name: str = "",
    fires: bool = False,
    of: str = "point",
) -> Meta:
    """Marks a field of a sense's `writes`, which names a key of that type.

    A key that the studio makes for it is called `name`, or as the field is. If it `fires`, that is a trigger.
    """
    extra = {"key": kind, "choices": choices, "key_name": name, "fires": fires, "of": of}
    return Meta(description=f"The key that gets {description}.", extra=extra)


@cache
def senses_in(archetype: type[msgspec.Struct]) -> dict[str, type[SenseSettings]]:
    """By the name of the archetype's field."""
    return {
        field.name: option
        for field in msgspec.structs.fields(archetype)
        for option in get_args(field.type)
        if isinstance(option, type) and issubclass(option, SenseSettings)
    }


@cache
def writes_of(sense: type[SenseSettings]) -> type[msgspec.Struct]:
    struct: type[msgspec.Struct] = get_type_hints(sense)["writes"]
    return struct


@cache
def written_types(sense: type[SenseSettings]) -> dict[str, tuple[str, tuple[str, ...], str]]:
    """The type of the key that each field of its `writes` names, that key's choices, and its items' type."""
    hints = get_type_hints(writes_of(sense), include_extras=True)
    notes = {field: get_args(hint)[1].extra for field, hint in hints.items()}
    return {field: (note["key"], note["choices"], note.get("of", "point")) for field, note in notes.items()}
