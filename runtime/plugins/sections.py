"""The settings of a project's own feature, as a section of project.json or of an archetype."""

import re
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import TAKEN, with_fields
from behaviours.assets.annotations import labelled, only_if
from behaviours.engine.declaring import Param
from behaviours.senses.declaring import SenseSettings
from behaviours.trace.kinds import EventKind

S = TypeVar("S", bound=msgspec.Struct)


class Section:
    """The base of a project's own class that a section of a file switches on, and sets."""

    home: ClassVar[Literal["project", "archetype"]]
    section: ClassVar[str]  # Its field there.
    settings_type: ClassVar[type[msgspec.Struct]]
    event_kind: ClassVar[EventKind]


def section_name(class_name: str) -> str:
    """It is "night_watch" for `NightWatch`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", class_name).lower()


def with_sections(base: type[S], sections: Iterable[type[Section]]) -> type[S]:
    fields = [(one.section, one.settings_type | None, None) for one in sections]
    if not fields:
        return base
    made, names = with_fields(base, fields), {name for name, _, _ in fields}
    if taken := [field for field in msgspec.structs.fields(base) if field.name in names]:
        TAKEN[made] = {
            one.name: one.default_factory() if callable(one.default_factory) else one.default for one in taken
        }
    return made


def settings_struct(
    name: str, doc: str, params: Mapping[str, Param], annotations: Mapping[str, Any], is_sense: bool
) -> type[msgspec.Struct]:
    """Raises `TypeError` for a parameter that a file could not set."""
    fields: list[tuple[str, Any, Any]] = []
    keys: list[tuple[str, Any, Any]] = []
    for own, param in params.items():
        if param.role == "key" and is_sense and len(param.types) == 1:
            [kind] = param.types
            note = Meta(description=param.doc, extra={"key": kind.name, "choices": kind.values})
            keys.append((own, Annotated[str | None, note, labelled(param.title)], None))
        elif param.role == "key":
            cause = (
                'needs one type, such as types=("point",)' if is_sense else "is only for a sense or a node"
            )
            raise TypeError(f"{name}.{own}: a key_param {cause}")
        elif param.required:
            raise TypeError(f"{name}.{own} needs a default")
        else:
            fields.append((own, _described(annotations[own], param), param.default))
    if not is_sense:
        return msgspec.defstruct(name, fields, namespace={"__doc__": doc}, frozen=True)
    writes = msgspec.defstruct(f"{name}Writes", keys, frozen=True)
    fields.append(("writes", writes, writes()))
    return msgspec.defstruct(name, fields, bases=(SenseSettings,), namespace={"__doc__": doc})


def _described(annotation: Any, param: Param) -> Any:
    """With the notes from which its checks, its schema and its row in the inspector come."""
    if get_origin(annotation) in (Union, UnionType):
        options = (one if one is NoneType else _described(one, param) for one in get_args(annotation))
        return reduce(or_, options)
    limits = {"ge": param.minimum, "le": param.maximum} if annotation in (int, float) else {}
    notes: dict[str, Any] = {name: limit for name, limit in limits.items() if limit is not None}
    held = (param.types[0].of or param.types[0]).name if len(param.types) == 1 else ""
    names = param.among or {"actor": "entities", "asset": "assets"}.get(held)
    extra = {"unit": param.unit} | ({"names": names} if names else {})
    shown = labelled(param.title, choices=param.choices), only_if(param.only_if)
    return Annotated[annotation, Meta(description=param.doc, extra=extra, **notes), *shown]
