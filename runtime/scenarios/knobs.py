"""Finds the numbers in a project's files, by the structs that the files are read as."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from behaviours.assets.csv_text import NAME
from behaviours.assets.fields import type_info, unwrapped
from behaviours.assets.files import Document
from behaviours.assets.kinds import TABLE, TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from behaviours.assets.tables import field_name, header_row, number_in
from behaviours.keys.types import NUMBERS
from behaviours.projects.archetypes import merged
from behaviours.trees.document import part_ids, walk
from runtime.names.naming import as_object
from runtime.project import settings
from runtime.project.asset_kinds import ARCHETYPE, ASSET_KINDS
from runtime.project.project import Project

_ANY = inspect.AnyType()
_MOST_BARE = 4  # A longer list of bare numbers is data, such as a picture's, and no setting.


class Knob(NamedTuple):
    """A number in a project that a sweep can vary.

    Its name is its asset's kind and name, or "project"; a colon; and the steps to its field, parted by dots.
    """

    file: str
    place: Place
    value: float | None
    unit: str


Found = Iterator[tuple[str, Knob]]


def knobs_of(project: Project, only: str | None = None) -> dict[str, Knob]:
    """By name. `only` is the part of a name before its colon, for one asset's."""
    knobs: dict[str, Knob] = {}
    assets = [(folder, name) for folder in ASSET_KINDS for name in project.library.names(folder)]
    for folder, name in ("", "project"), *assets:
        if only in (None, owner := f"{folder}/{name}".removeprefix("/")):
            found = _in_asset(project, folder, name) if folder else _in_settings(project)
            knobs |= {f"{owner}:{field}": knob for field, knob in found}
    return knobs


def whole_of(project: Project, file: str) -> Document:
    """A file's fields, with those that it inherits."""
    if file == settings.FILE or ("extends",) not in (kind := project.library.kind_of(file)).references:
        return project.documents.get(file, {})
    whole: Document = {}
    for _, layer in project.library.lineage(kind.folder, asset_name(file), file, (), Report()):
        whole = merged(whole, layer)
    return whole


def _in_settings(project: Project) -> Found:
    return _in_value(
        type_info(project.settings_type), whole_of(project, settings.FILE), settings.FILE, (), ()
    )


def _in_asset(project: Project, folder: str, name: str) -> Found:
    library, kind = project.library, ASSET_KINDS[folder]
    file = library.file(folder, name)
    if kind is TABLE:
        yield from _in_table(project.documents[file], file)
    elif kind.declares_keys:
        yield from _in_keys(project.documents[file], file)
        yield from _in_nodes(project, project.documents[file], file) if kind is TREE else ()
    elif kind.struct and TABLE.holds(file):  # Of a row, only the fields that have a column.
        row = library.follow(folder, name, "", (), Report())
        for field, knob in _in_value(type_info(kind.struct(project)), row, file, (), ()):
            if len(place := library.place_in(folder, name, knob.place)) == 3 and place != knob.place:
                yield field, knob._replace(place=place)
    elif kind.struct:
        struct = project.archetype_type if kind is ARCHETYPE else kind.struct(project)
        yield from _in_value(type_info(struct), whole_of(project, file), file, (), ())


def _in_value(info: inspect.Type, raw: Any, file: str, place: Place, steps: Place) -> Found:
    """`steps` are the place as its name gives it. What no struct describes has the numbers that are there."""
    if place == ("format",):
        return
    notes, info = unwrapped(info)[2], _fitting(info, raw)
    if isinstance(info, inspect.FloatType | inspect.IntType) or (info is _ANY and _number(raw) is not None):
        yield ".".join(map(str, steps)), Knob(file, place, _number(raw), notes.get("unit", ""))
    elif isinstance(raw, dict):
        inner = {name: (getattr(info, "value_type", _ANY), value) for name, value in raw.items()}
        for field in info.fields if isinstance(info, inspect.StructType) else ():
            inner[field.encode_name] = field.type, raw.get(field.encode_name, _default_of(field))
        for name, (own, value) in inner.items():
            yield from _in_value(own, value, file, (*place, name), (*steps, name))
    elif isinstance(raw, list) and (len(raw) <= _MOST_BARE or _number(raw[0]) is None):
        kinds = getattr(info, "item_types", ())
        for index, step in enumerate(_names_of(raw)):
            own = kinds[index] if index < len(kinds) else getattr(info, "item_type", _ANY)
            yield from _in_value(own, raw[index], file, (*place, index), (*steps, step))


def _fitting(info: inspect.Type, raw: Any) -> inspect.Type:
    """The plain type inside; of a union, the one that the value is."""
    if isinstance(info, inspect.Metadata):
        return _fitting(info.type, raw)
    if not isinstance(info, inspect.UnionType):
        return _ANY if isinstance(info, inspect.AnyType) else info

    def fits(one: inspect.Type) -> bool:
        if isinstance(one, inspect.StructType):
            return isinstance(raw, dict) and (one.tag_field is None or raw.get(one.tag_field) == one.tag)
        if isinstance(one, inspect.FloatType | inspect.IntType):
            return not isinstance(raw, str | list)  # It may be unset, or follow a key.
        return isinstance(raw, dict if isinstance(one, inspect.DictType) else list) and not isinstance(
            one, inspect.StrType | inspect.LiteralType | inspect.NoneType | inspect.BoolType
        )

    return next(filter(fits, (_fitting(one, raw) for one in info.types)), _ANY)


def _default_of(field: inspect.Field) -> Any:
    """As a file would give it. A struct's own defaults are what an empty object means."""
    default = field.default
    if isinstance(default, msgspec.Struct):
        defaults = (one.default for one in msgspec.structs.fields(default))
        return {} if tuple(defaults) == msgspec.structs.astuple(default) else None
    return _number(default)


def _names_of(items: list[Any]) -> list[str | int]:
    """Each by its id or its type, if no other has that; or else by its index."""
    names = [str(one.get("id") or one.get("type") or "") if isinstance(one, dict) else "" for one in items]
    counts = Counter(names)
    return [
        name if counts[name] == 1 and name and not name.isdigit() else at for at, name in enumerate(names)
    ]


def _in_table(table: Document, file: str) -> Found:
    """By the row's name, and for a name's later rows by their number too, as in "fireball 2.damage"."""
    if (top := header_row(table)) is None:
        return
    headings, counts = list(map(field_name, table["rows"][top])), Counter[str]()
    for index, cells in enumerate(table["rows"][top + 1 :], top + 1):
        name = dict(zip(headings, cells, strict=False)).get(NAME, "").strip()
        counts[name] += 1
        row = name if counts[name] == 1 else f"{name} {counts[name]}"
        for column, (heading, cell) in enumerate(zip(headings, cells, strict=False)):
            if name and heading != NAME and (number := number_in(cell, table)) is not None:
                yield f"{row}.{heading}", Knob(file, ("rows", index, column), number, "")


def _in_keys(document: Document, file: str) -> Found:
    for name, key in as_object(document.get("keys")).items():
        if isinstance(key, dict) and key.get("type") in NUMBERS:
            yield f"keys.{name}", Knob(file, ("keys", name, "default"), _number(key.get("default", 0)), "")


def _in_nodes(project: Project, tree: Document, file: str) -> Found:
    ids = part_ids(tree)
    for place, part in walk(tree):
        cls, given = project.catalog.get(str(part.get("type"))), part.get("params", {})
        if cls is None or not isinstance(given, dict) or place[0] != "root":
            continue
        for name, param in cls.params.items():
            value = _number(given.get(name, param.default))
            if value is not None:
                yield f"{ids[place]}.{name}", Knob(file, (*place, "params", name), value, param.unit)


def _number(raw: Any) -> float | None:
    return raw if type(raw) in (int, float) else None
