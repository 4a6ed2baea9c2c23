"""Renames a key all through a project."""

from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report, quoted
from behaviours.custom.client_keys import paths_of_clients
from behaviours.custom.clients import key_name
from behaviours.custom.plain import PlainTask
from behaviours.engine.engine import Engine
from behaviours.expressions.parsing import renamed
from behaviours.keys.declarations import name_fault
from behaviours.trees.renaming import with_key_renamed
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.finding import agents_in, keys_declared
from runtime.names.naming import Reach, Text, namings
from runtime.names.references import (
    expressions_reading,
    names_key,
    places_bound,
    places_reading,
    places_writing,
    reach_of_key,
    texts_naming_key,
)
from runtime.project.project import Project


def rename_key(project: Project, declaring: str, old: str, new: str) -> dict[str, Document]:
    """The files that change. `declaring` is a file that declares the key.

    Raises `ValueError` if the new name cannot be used.
    """
    for fault in (name_fault(new), *(one.why_fixed(project, "keys", old) for one in namings())):
        if fault:
            raise ValueError(fault)
    reach = reach_of_key(project, declaring, old)
    if "." in old and (node := _node_with_path(project, old, reach)):
        raise ValueError(f"The Python of {node} uses /{old.replace('.', '/')}. Change it there first.")
    files = sorted(
        {file for file, _ in reach} & project.documents.keys(), key=lambda one: (one != declaring, one)
    )
    texts = [
        _text_at(project, file, place, old)
        for file, place in _places_outside_trees(project, files, old, reach)
    ]
    changes = with_texts_replaced(project, [*texts, *texts_naming_key(project, old, reach)], new)
    for file in files:
        for place, agent in agents_in(file, changes.get(file, project.documents[file])):
            for inner, source in expressions_reading(agent, old) if (file, place) in reach else ():
                text = Text(file, (*place, *inner), source)
                changes |= with_texts_replaced(project.edited(changes), [text], renamed(source, old, new))
    for file in (file for file in files if project.library.kind_of(file).declares_keys):
        document = changes.get(file, project.documents[file])
        if new != old and new in keys_declared(file, document):
            raise ValueError(f"{file} has a key called {quoted(new)} already")
        changes[file] = with_key_renamed(document, old, new, project.catalog)
    for naming in namings():
        changes |= naming.follow_key(project.edited(changes) if changes else project, old, new, reach)
    return {file: document for file, document in changes.items() if document != project.documents[file]}


def _text_at(project: Project, file: str, place: Place, key: str) -> Text:
    """The key's name, without the address that comes before a private key's."""
    is_field = place[-2:-1] == ("keys",) and names_key(place[-1], key)
    document: Any = project.documents[file]
    label = place[-1] if is_field else reduce(getitem, place, document)
    is_private = isinstance(label, str) and label.endswith(f"/{key}")
    span = (len(str(label)) - len(key), len(str(label))) if is_private else None
    return Text(file, place, key, span, is_field)


def _places_outside_trees(
    project: Project, files: list[str], key: str, reach: Reach
) -> Iterator[tuple[str, Place]]:
    for file in files:
        bound = (place for place in places_reading(project, file, key) if place[-1] != "expression")
        yield from ((file, (*place, "key")) for place in bound)
        for place, agent in agents_in(file, project.documents[file]):
            if (file, place) in reach:
                yield from ((file, (*place, *inner)) for inner in places_writing(project, agent, key))
                yield from ((file, (*place, *inner, "key")) for inner in places_bound(project, agent, key))
    for naming in namings():
        yield from ((one.file, one.place) for one in naming.key_mentions(project, key, reach))


def _node_with_path(project: Project, key: str, reach: Reach) -> str:
    """A py_trees behaviour that uses the key through a namespace. It would go on with a value of its own."""
    for file in sorted(file for file, _ in reach if TREE.holds(file)):
        plan = project.plan(asset_name(file), Report())
        if plan and any(issubclass(part.cls, PlainTask) for part in plan.parts.values()):
            for task in Engine().add("any", plan).parts.values():
                if isinstance(task, PlainTask) and key in map(key_name, paths_of_clients(task)):
                    return task.behaviour.__name__
    return ""
