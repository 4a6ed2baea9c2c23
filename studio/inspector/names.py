"""The picker for each kind of name, and the names that it offers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import inspect

from behaviours.assets.fields import type_info
from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report
from behaviours.keys.types import ValueType
from behaviours.trees.document import walk
from levels.document import NAMED_BY
from runtime.lint.base import lints_of
from runtime.lint.icons import icon_names
from runtime.names.finding import agents_in, flow_of, names_in
from runtime.names.naming import ANY_ASSET, ENTITIES, as_object, namings
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS, LEVEL, TABLES
from runtime.project.project import Project
from studio.documents.level_ids import ids_of
from studio.inspector.rows import Editor, choice, editor_for, list_of

_IN_A_LEVEL = (*NAMED_BY, "placed_things", "patrols", ENTITIES)


def name_picker(project: Project, file: str, kind: str, nullable: bool = False) -> Editor:
    """For a field of that file which names something of a kind, such as "trees", "zones" or "teams"."""
    none = choice((), nullable)
    if kind in ASSET_KINDS:
        library = project.library
        return choice((name for name in library.names(kind) if library.file(kind, name) != file), nullable)
    if kind == "icons":
        return replace(none, more=icon_names, shows_icons=True)
    more = partial(_names_of, project, file, kind)
    if kind in (*TABLES, ANY_ASSET) or (kind in _IN_A_LEVEL and kind != ENTITIES and LEVEL.holds(file)):
        return replace(none, more=more)
    if kind in _IN_A_LEVEL:  # It may be made in play, or be in a level that is yet to be drawn.
        is_sure = not any(
            "generator" in level or "match" in level for level in _levels(project, file).values()
        )
        return replace(none, more=more, new="Another id…", is_checked=is_sure)
    return replace(none, more=more, new=f"New {kind.removesuffix('s').replace('_', ' ')}…", is_checked=False)


def value_editor(project: Project, file: str, key: str, kind: ValueType, nullable: bool = True) -> Editor:
    """For a value of a key. A text is picked from what that key's texts name, or have been."""
    if kind.of:
        item = value_editor(project, file, key, kind.of)
        return list_of(item, repeats=True) if item.kind == "choice" else editor_for(kind)
    if kind.name == "actor":
        return name_picker(project, file, ENTITIES, nullable)
    if key == "self.team":
        return name_picker(project, file, "teams")
    more = partial(_texts_of_key, project, file, key, kind.name)
    if kind.name == "asset":
        return replace(choice((), nullable), more=more)
    if kind.name == "string":
        return Editor("choice", options=(("empty", ""),), more=more, new="New text…")
    return editor_for(kind, nullable)


def _texts_of_key(project: Project, file: str, key: str, type_name: str) -> list[str]:
    texts, kinds = flow_of(project).around((key, type_name))
    if type_name == "asset":
        texts, kinds = set(), kinds - {ANY_ASSET} or {ANY_ASSET}
    return _in_order(texts.union(*(_names_of(project, file, kind) for kind in kinds)))


def _names_of(project: Project, file: str, kind: str) -> list[str]:
    library = project.library
    if kind == ANY_ASSET:
        folders = (folder for folder, one in ASSET_KINDS.items() if one.can_be_named)
        return _in_order({name for folder in folders for name in library.names(folder)})
    if kind in ASSET_KINDS:
        return library.names(kind)
    if kind in TABLES:
        return _in_order({entry.name or name for name, entry in library.entries(kind, Report()).items()})
    if kind in _IN_A_LEVEL:
        return _in_order(set(_ids(project, file, kind)))
    return _in_order(set(_in_use(project, kind)))


def _in_order(names: set[str]) -> list[str]:
    return sorted(filter(None, names), key=lambda name: (name.casefold(), name))


def _levels(project: Project, file: str) -> dict[str, Any]:
    """Those whose ids a file can mean."""
    files = [file] if LEVEL.holds(file) else filter(LEVEL.holds, project.documents)
    return {own: project.documents.get(own, {}) for own in files}


def _ids(project: Project, file: str, kind: str) -> Iterator[str]:
    for group in ("agents", "things") if kind == ENTITIES else (kind.removeprefix("placed_"),):
        for own, level in _levels(project, file).items():
            ids = list(as_object(level.get(group))) if group == "patrols" else ids_of(level, group)
            yield from ids
            is_implied = "" in ids or "generator" in level
            if own == file and is_implied and (compiled := project.level(asset_name(own), Report())):
                yield from getattr(compiled, group)
    if kind == ENTITIES and not LEVEL.holds(file):  # Scenarios place agents too.
        others = ((own, one) for own, one in project.documents.items() if not LEVEL.holds(own))
        yield from (str(agent.get("id") or "") for pair in others for _, agent in agents_in(*pair))


def _in_use(project: Project, kind: str) -> Iterator[str]:
    yield from (name.text.value for name in names_in(project) if kind in name.kinds)
    yield from (name for lint in lints_of(project, Report()) for name in lint.made(kind))
    yield from (name for naming in namings() for name in naming.known.get(kind, ()))
    for file, document in project.documents.items():
        for _, agent in agents_in(file, document):
            yield from _in_fields(agent, type_info(project.archetype_type), kind)
        if file == settings.FILE:
            yield from _in_fields(document, type_info(project.settings_type), kind)
        elif struct := project.library.kind_of(file).struct:
            yield from _in_fields(document, type_info(struct(project)), kind)
        for _, part in walk(document) if TREE.holds(file) else ():
            cls, given = project.catalog.get(str(part.get("type"))), as_object(part.get("params"))
            params = (param for param in cls.params.values() if param.among == kind) if cls else ()
            yield from _texts(*(given.get(param.name, param.default) for param in params))


def _in_fields(raw: Any, info: inspect.Type, kind: str) -> Iterator[str]:
    """The texts in each field that is declared to name something of that kind."""
    if isinstance(info, inspect.Metadata):
        names_it = (info.extra or {}).get("names") == kind
        yield from _texts(raw) if names_it else _in_fields(raw, info.type, kind)
    elif isinstance(info, inspect.UnionType):
        yield from (name for option in info.types for name in _in_fields(raw, option, kind))
    elif isinstance(info, inspect.StructType) and isinstance(raw, dict):
        for field in (field for field in info.fields if field.encode_name in raw):
            yield from _in_fields(raw[field.encode_name], field.type, kind)
    elif isinstance(info, inspect.ListType | inspect.VarTupleType) and isinstance(raw, list):
        yield from (name for item in raw for name in _in_fields(item, info.item_type, kind))


def _texts(*values: Any) -> Iterator[str]:
    for value in values:
        yield from (one for one in (value if isinstance(value, list) else [value]) if isinstance(one, str))
