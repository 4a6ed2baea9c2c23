"""Edits to the shape of a tree. Each takes a document and returns a new one."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.engine.declaring import REQUIRED, Param
from behaviours.engine.node import Composite
from behaviours.engine.part import Part
from behaviours.keys.declarations import KeySpec
from behaviours.trees.catalog import Catalog
from behaviours.trees.compiler import group_of
from behaviours.trees.document import GROUPS, part_ids, walk, written_id
from studio.documents.changes import ABSENT, value_at, with_value

ROOT: Place = ("root",)


def place_of(tree: Document, part: str) -> Place | None:
    return next((place for place, own in part_ids(tree).items() if own == part), None)


def node_place(place: Place) -> Place:
    """The node itself, or the one that a decorator or service is on."""
    return place[:-2] if len(place) > 1 and place[-2] != "children" else place


def new_part(tree: Document, cls: type[Part], keys: Mapping[str, KeySpec], trees: Sequence[str]) -> Document:
    """A part with a fresh id, and a fair first value for each parameter that it needs."""
    params: Document = {}
    for param in sorted(cls.params.values(), key=lambda param: (param.role != "key", bool(param.like))):
        if (param.required or (param.is_expression and param.suggest is not REQUIRED)) and (
            value := _first_value(param, params, keys, trees)
        ) is not ABSENT:
            params[param.name] = value
    part = {"type": cls.__name__, "id": _fresh_id(tree, cls.__name__)}
    return part | ({"params": params} if params else {})


def added(tree: Document, part: Document, target: Place, catalog: Catalog) -> Document:
    """A decorator or service goes on the target. A node goes last in a composite, or else after it."""
    if not isinstance(tree.get("root"), dict):
        return with_value(tree, ROOT, part)
    tree, target = _with_all_ids(tree), node_place(target)
    group = group_of(catalog[part["type"]].kind)
    node = value_at(tree, target)
    if group != "children" or _has_room(node, catalog):
        return _inserted(tree, (*target, group), None, part)
    if target == ROOT:
        wrapper = {
            "type": "Sequence",
            "id": _fresh_id(tree, "Sequence", part["id"]),
            "children": [node, part],
        }
        return with_value(tree, ROOT, wrapper)
    return _inserted(tree, target[:-1], int(target[-1]) + 1, part)


def removed(tree: Document, place: Place) -> Document:
    edited = with_value(_with_all_ids(tree), place, ABSENT)
    return edited if value_at(edited, place[:-1]) else with_value(edited, place[:-1], ABSENT)


def moved(tree: Document, place: Place, by: int) -> Document:
    """Earlier or later among its siblings."""
    tree = _with_all_ids(tree)
    siblings, index = list(value_at(tree, place[:-1])), int(place[-1])
    siblings.insert(index + by, siblings.pop(index))
    return with_value(tree, place[:-1], siblings)


def keeping_ids(before: Document, after: Document) -> Document:
    """Takes out each id that an edit wrote, if the part would get the same one from its place anyway.

    So a part keeps its address through any edit, and the file changes only where it must.
    """
    derived = {
        own
        for (_, part), own in zip(walk(before), part_ids(before).values(), strict=True)
        if not written_id(part)
    }

    def trim(part: Any, expected: str) -> Any:
        if not isinstance(part, dict):
            return part
        own = written_id(part) or expected
        trimmed = {
            name: value
            for name, value in part.items()
            if not (name == "id" and own == expected and own in derived)
        }
        for group, letter in GROUPS.items():
            if isinstance(items := part.get(group), list):
                trimmed[group] = [trim(item, f"{own}.{letter}{index}") for index, item in enumerate(items)]
        return trimmed

    return after | {"root": trim(after.get("root"), "root")} if derived else after


def _with_all_ids(tree: Document) -> Document:
    ids = part_ids(tree)

    def stamp(part: Any, place: Place) -> Any:
        if not isinstance(part, dict):
            return part
        lists = {group: part[group] for group in GROUPS if isinstance(part.get(group), list)}
        inner = {
            group: [stamp(item, (*place, group, index)) for index, item in enumerate(items)]
            for group, items in lists.items()
        }
        if written_id(part):
            return part | inner
        lead = {"type": part["type"]} if "type" in part else {}
        return lead | {"id": None} | part | {"id": ids[place]} | inner

    return tree | {"root": stamp(tree["root"], ROOT)}


def _inserted(tree: Document, group: Place, index: int | None, part: Document) -> Document:
    old = value_at(tree, group)
    items = list(old) if isinstance(old, list) else []
    items.insert(len(items) if index is None else index, part)
    return with_value(tree, group, items)


def _has_room(node: Document, catalog: Catalog) -> bool:
    cls = catalog.get(str(node.get("type")))
    if cls is None or not issubclass(cls, Composite):
        return False
    most, children = cls.child_count[1], node.get("children")
    return most is None or (len(children) if isinstance(children, list) else 0) < most


def _fresh_id(tree: Document, type_name: str, also_taken: str = "") -> str:
    stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type_name).lower()
    taken = {*part_ids(tree).values(), also_taken}
    return next(own for number in range(1, len(taken) + 2) if (own := f"{stem}_{number}") not in taken)


def _first_value(param: Param, given: Document, keys: Mapping[str, KeySpec], trees: Sequence[str]) -> Any:
    if param.suggest is not REQUIRED:
        return param.suggest
    if param.role == "tree":
        return trees[0] if trees else ABSENT
    if param.like in given and param.role == "key":
        param = param.typed_as(keys[given[param.like]].type)
    elif param.like and param.role == "value":
        start = keys[given[param.like]].type.start if param.like in given else None
        return [] if param.many or start == () else start
    fitting = [name for name, spec in keys.items() if not param.key_fault(spec) and not spec.read_only]
    if param.role == "key":
        return fitting[0] if fitting else ABSENT
    return {"key": fitting[0]} if fitting else plain_start(param)


def plain_start(param: Param) -> Any:
    """A value to show when a parameter is not bound to a key."""
    for candidate in (param.default, param.suggest):
        if candidate is not REQUIRED:
            return list(candidate) if isinstance(candidate, tuple) else candidate
    start = param.types[0].start if param.types else None
    if start is None and not param.nullable:
        return [1.5, 1.5] if param.types[0].name == "point" else ""
    return [] if start == () else start
