"""What the fields of things name, and the renaming of a kind's keys and uses."""

import copy
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report, quoted
from behaviours.expressions.parsing import parse_expression, parse_script, renamed
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import name_fault
from runtime.features.things.assets import THING
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.finding import keys_declared, texts_naming
from runtime.names.naming import ENTITIES, Naming, Reach, Text, as_object, values_at
from runtime.plugins.discovery import declared
from runtime.project.asset_kinds import is_like_a_level
from runtime.project.project import Project

_TESTS = (
    ("uses", "*", "when"),
    ("uses", "*", "requires"),
    ("looks", "*", "when"),
    ("blocks", "when"),
    *declared("thing_fields", "TESTS"),
)
_USES = (("uses", "*", "undone_by"), *declared("thing_fields", "USES"))  # The fields that name a use.
_SCRIPTS = (("uses", "*", "effects"), ("uses", "*", "on_leaving"))
_IN_SCENARIOS = {"thing": ENTITIES, "key": "thing_keys", "use": "uses"}


class ThingNaming(Naming):
    """What the fields, parameters and functions of things name."""

    fields = {
        "levels": {("things", "*", "type"): "things", ("things", "*", "wires", "*", "thing"): ENTITIES},
        THING.folder: {("looks", "*", "pose"): "poses", ("uses", "*", "pose"): "poses"},
    }
    functions = dict.fromkeys(("thing_is", "thing_number", "thing_text"), "thing_keys")

    def texts(self, file: str, document: Document) -> Iterator[tuple[Text, str]]:
        if file.startswith("scenarios/"):
            for place, item in _objects_in(document):
                if item.get("type") in ("thing", "uses_thing", "UseThing", "SetThingKey"):
                    named = (
                        (field, kind)
                        for field, kind in _IN_SCENARIOS.items()
                        if isinstance(item.get(field), str)
                    )
                    yield from (
                        (Text(file, (*place, field), item[field]), kind)
                        for field, kind in named
                        if item[field]
                    )
        elif THING.holds(file):
            for path in (*_TESTS, *_SCRIPTS):
                for place, source in values_at(document, path):
                    yield from _names_in_calls(file, place, source, path in _SCRIPTS)
        elif file.startswith("trees/"):
            for place, part in _objects_in(document):
                use = as_object(part.get("params")).get("use")
                if (
                    part.get("type") in ("UseThing", "ChooseThing", "CanUseThing")
                    and use
                    and isinstance(use, str)
                ):
                    yield Text(file, (*place, "params", "use"), use), "uses"

    def follow_key(self, project: Project, old: str, new: str, reach: Reach) -> dict[str, Document]:
        """The trees have changed already. An agent's key is followed unless another tree has its name."""
        declarations = {
            file: (keys := keys_declared(file, one)).get(old) or ((file, ()) in reach and keys.get(new))
            for file, one in project.documents.items()
        }
        scopes = {
            as_object(one).get("scope", "agent")
            for file, one in declarations.items()
            if one and (file, ()) in reach
        }
        if any(one and (file, ()) not in reach for file, one in declarations.items()):
            scopes.discard("agent")
        kinds = {
            name
            for name in project.library.names(THING.folder)
            for _, _, key in _inherited(project, name, "user_keys", old)
            if as_object(key).get("scope", "agent") in scopes
        }
        changes = {
            file: _with_key_renamed(project.documents[file], "user_keys", old, new)
            for file in _files(project, kinds)
        }
        wires = (
            Text(file, (*place, "other_key"), old)
            for file, place, wire in _placed(project, "wires", "*")
            if "world" in scopes and not wire.get("thing") and wire.get("other_key") == old
        )
        return changes | with_texts_replaced(project, wires, new)


def _names_in_calls(file: str, place: Any, source: object, is_script: bool) -> Iterator[tuple[Text, str]]:
    """Of the things and keys that a use's expression asks about."""
    with suppress(ExpressionError):
        roots = parse_script(str(source)) if is_script else [parse_expression(str(source))]
        for call in (one for root in roots for one in root.walk() if one.kind == "call"):
            if call.value in (*ThingNaming.functions, "users_of", "is_obstructed"):
                for part, kind in zip(call.parts, (ENTITIES, "thing_keys"), strict=False):
                    if part.kind == "constant" and isinstance(part.value, str):
                        yield Text(file, place, part.value, (part.start + 1, part.end - 1)), kind


def rename_in_kind(project: Project, file: str, group: str, old: str, new: str) -> dict[str, Document]:
    """For one of a kind's "keys", "user_keys" or "uses". Raises `ValueError` if the new name cannot be used.

    Trees and scenarios follow unless a kind that is no relation of this one has the old name too.
    """
    names = project.library.names(THING.folder)
    root = next(iter(_inherited(project, asset_name(file), group, old)), (file,))[0]
    having = {name: [own for own, _, _ in _inherited(project, name, group, old)] for name in names}
    family = {name for name, files in having.items() if root in files}
    if fault := name_fault(new):
        raise ValueError(fault)
    if any(_inherited(project, name, group, new) for name in family):
        raise ValueError(f"it has one called {quoted(new)} already")
    texts: list[Text] = []
    if group != "user_keys" and not any(files for name, files in having.items() if name not in family):
        texts += texts_naming(project, "uses" if group == "uses" else "thing_keys", old)
    if group == "uses":
        for own in _files(project, family):
            found = (one for path in _USES for one in values_at(project.documents[own], path))
            texts += [Text(own, place, old) for place, name in found if name == old]
            if old in as_object(project.documents[own].get("uses")):
                texts.append(Text(own, ("uses", old), old, is_field=True))
        return with_texts_replaced(project, texts, new)
    if group == "keys":
        texts += _placed_keys(project, family, old)
    changes = with_texts_replaced(project, texts, new)
    for own in _files(project, family):
        changes[own] = _with_key_renamed(changes.get(own, project.documents[own]), group, old, new)
    for level, place, thing in _placed(project) if group == "keys" else ():
        for where, test in values_at(thing, ("amiss", "*"), place) if thing.get("type") in family else ():
            if isinstance(test, str):
                with suppress(ExpressionError):
                    text, source = Text(level, where, test), renamed(test, old, new)
                    changes |= with_texts_replaced(project.edited(changes), [text], source)
    return changes


def _placed_keys(project: Project, kinds: set[str], key: str) -> Iterator[Text]:
    """In the starting values and the wires of things of those kinds."""
    placed = list(_placed(project))
    ids = {(file, thing.get("id")) for file, _, thing in placed if thing.get("type") in kinds}
    for file, place, thing in placed:
        is_one = thing.get("type") in kinds
        if is_one and key in as_object(thing.get("keys")):
            yield Text(file, (*place, "keys", key), key, is_field=True)
        for where, wire in values_at(thing, ("wires", "*"), place):
            if is_one and as_object(wire).get("key") == key:
                yield Text(file, (*where, "key"), key)
            if as_object(wire).get("other_key") == key and (file, wire.get("thing") or ...) in ids:
                yield Text(file, (*where, "other_key"), key)


def _placed(project: Project, *path: str) -> Iterator[tuple[str, Any, Document]]:
    for file in filter(is_like_a_level, project.documents):
        found = values_at(project.documents[file], ("things", "*", *path))
        yield from ((file, place, one) for place, one in found if isinstance(one, dict))


def _inherited(project: Project, kind: str, group: str, name: str) -> list[tuple[str, Document, Any]]:
    """The files that give a kind this key or use, the furthest first."""
    chain = project.library.lineage(THING.folder, kind, "", (), Report())
    return [(file, one, one[group][name]) for file, one in chain if name in as_object(one.get(group))]


def _files(project: Project, kinds: set[str]) -> list[str]:
    return sorted(project.library.file(THING.folder, name) for name in kinds)


def _with_key_renamed(kind: Document, group: str, old: str, new: str) -> Document:
    kind = copy.deepcopy(kind)
    if old in as_object(kind.get(group)):
        kind[group] = {new if name == old else name: fields for name, fields in kind[group].items()}
    for path in (*_TESTS, *_SCRIPTS, ("uses", "*", "gives"), ("uses", "*", "takes")):
        for _, holder in values_at(kind, path[:-1]):
            source = as_object(holder).get(path[-1])
            if source == old:
                holder[path[-1]] = new
            elif isinstance(source, str) and path in (*_TESTS, *_SCRIPTS):
                with suppress(ExpressionError):
                    holder[path[-1]] = renamed(source, old, new, script=path in _SCRIPTS)
    return kind


def _objects_in(raw: Any, place: Any = ()) -> Iterator[tuple[Any, Document]]:
    if isinstance(raw, dict):
        yield place, raw
    for where, inner in values_at(raw, ("*",), place):
        yield from _objects_in(inner, where)
