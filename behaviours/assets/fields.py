"""Turns a raw document into typed structs, reporting each fault at its place."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import inspect

from behaviours.assets.files import SCHEMA
from behaviours.assets.problems import Place, Report, quoted, unknown

S = TypeVar("S", bound=msgspec.Struct)

_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
}


def read_struct(
    raw: object, kind: type[S], file: str, place: Place, report: Report, also: Collection[str] = ()
) -> S | None:
    """The struct, or None after an error. An unknown field is a warning, unless `also` names it."""
    _warn_of_unknown_fields(raw, type_info(kind), file, place, report, also)
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError:
        for where, message in _faults(raw, kind, place):
            report.error(file, where, message)
        return None


def unwrapped(kind: inspect.Type) -> tuple[inspect.Type, bool, dict[str, Any]]:
    """The plain type inside, whether it can be null, and the notes met on the way."""
    nullable = False
    notes: dict[str, Any] = {}
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        if isinstance(kind, inspect.Metadata):
            notes |= (kind.extra_json_schema or {}) | (kind.extra or {})
            kind = kind.type
        else:
            nullable = kind.includes_none
            kind = next(option for option in kind.types if not isinstance(option, inspect.NoneType))
    return kind, nullable, notes


@cache
def descriptions_of(kind: type[msgspec.Struct]) -> dict[str, str]:
    types = ((field.name, type_info(field.type)) for field in _struct_fields(kind))
    return {name: unwrapped(own)[2].get("description", "") for name, own in types}


@cache
def type_info(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


@cache
def _struct_fields(kind: Any) -> tuple[msgspec.structs.FieldInfo, ...]:
    return msgspec.structs.fields(kind)


_field_types: dict[type, dict[str, inspect.Type]] = {}  # Of each struct, by their names in a file.


def _warn_of_unknown_fields(
    raw: object, info: inspect.Type, file: str, place: Place, report: Report, also: Collection[str] = ()
) -> None:
    inner: list[tuple[Any, inspect.Type, Place]] = []
    if isinstance(info, inspect.Metadata):
        inner = [(raw, info.type, place)]
    elif isinstance(info, inspect.UnionType):
        inner = [(raw, option, place) for option in info.types]
    elif isinstance(info, inspect.StructType) and isinstance(raw, dict):
        if (known := _field_types.get(info.cls)) is None:
            known = _field_types[info.cls] = {field.encode_name: field.type for field in info.fields}
        for name, value in raw.items():
            if name in known:
                if isinstance(value, dict | list):
                    inner.append((value, known[name], (*place, name)))
            elif name not in also and (place or name != SCHEMA):
                report.warn(file, (*place, name), unknown("field", name, [*known, *also]))
    elif isinstance(info, inspect.DictType) and isinstance(raw, dict):
        inner = [(value, info.value_type, (*place, name)) for name, value in raw.items()]
    elif isinstance(info, inspect.ListType | inspect.VarTupleType) and isinstance(raw, list):
        inner = [(value, info.item_type, (*place, index)) for index, value in enumerate(raw)]
    for value, kind, where in inner:
        if isinstance(value, dict | list) and not isinstance(kind, inspect.AnyType):
            _warn_of_unknown_fields(value, kind, file, where, report)


def _faults(raw: Any, kind: Any, place: Place) -> Iterator[tuple[Place, str]]:
    """msgspec stops at the first fault and hides the names in a mapping, so narrow each one down."""
    try:
        msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        inner = [fault for part in _parts(raw, kind, place) for fault in _faults(*part)]
        yield from inner or [(place, _plain(str(error), raw, kind))]


def _parts(raw: Any, kind: Any, place: Place) -> Iterator[tuple[Any, Any, Place]]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is dict and isinstance(raw, dict):
        yield from ((value, arguments[1], (*place, name)) for name, value in raw.items())
    elif (origin is list or arguments[1:] == (...,)) and isinstance(raw, list):
        yield from ((value, arguments[0], (*place, index)) for index, value in enumerate(raw))
    elif origin is None and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        for field in _struct_fields(kind):
            if isinstance(raw, dict) and field.encode_name in raw:
                yield raw[field.encode_name], field.type, (*place, field.encode_name)
    elif origin not in (dict, list, tuple):
        for option in arguments:  # A union or an annotation: look into what it wraps.
            yield from _parts(raw, option, place)


def _plain(message: str, raw: object, kind: Any) -> str:
    info = type_info(kind)
    info = info.type if isinstance(info, inspect.Metadata) else info
    if isinstance(info, inspect.UnionType) and info.includes_none and len(info.types) == 2:
        info = unwrapped(info)[0]
    if isinstance(info, inspect.LiteralType):
        choices = [str(value) for value in info.values]
        if isinstance(raw, str):
            return unknown("choice", raw, choices)
        return f"expected one of {', '.join(choices)}, got {quoted(raw)}"
    if missing := re.search(r"missing required field `(\w+)`", message):
        return f'the field "{missing[1]}" is missing'
    message = re.sub(r"(, got .*| - at .*)$", "", message)
    message = re.sub(r"`[\w |]+`", lambda types: _type_words(types[0]), message)
    return f"{message[0].lower()}{message[1:]}, got {quoted(raw)}"


def _type_words(types: str) -> str:
    return " or ".join(_WORDS.get(f"`{name}`", name) for name in types.strip("`").split(" | "))
