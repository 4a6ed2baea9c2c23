"""Live edits as a scenario's inputs.

An edit is stored as what it replaced, and brings in the project as it is today. Had it stored the new values,
a test would put a fix back in after it had been taken out of the project.
"""

import copy
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from behaviours.assets.files import Document
from behaviours.trees.document import members
from runtime.project.asset_kinds import is_document
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.document import Timing
from runtime.world.command import Command

Steps = tuple[str | int, ...]  # Into a list, a text is an item's id.


class OldValue(msgspec.Struct, frozen=True, omit_defaults=True):
    """What was at a place in a file. With no `value`, nothing was. The file may have been moved since."""

    file: str
    place: tuple[str | int, ...] = ()
    value: Any = msgspec.UNSET


class KeptEdit(Command, frozen=True, tag="EditAssets"):
    """A live edit. Until its time the files have these old values, and then those of the project."""

    before: tuple[OldValue, ...]


def edit_between(old: Project, new: Project) -> KeptEdit:
    before: list[OldValue] = []
    for file in dict.fromkeys(map(new.library.file_like, old.changes_to(new.documents))):
        was, now = (one.documents.get(one.library.file_like(file), msgspec.UNSET) for one in (old, new))
        if not SCENARIO.holds(file):
            before += (OldValue(file, place, value) for place, value in _replaced(was, now, ()))
    return KeptEdit(tuple(before))


def _replaced(old: Any, new: Any, place: Steps) -> Iterator[tuple[Steps, Any]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _replaced(old.get(name, msgspec.UNSET), new.get(name, msgspec.UNSET), (*place, name))
    elif (
        isinstance(old, list) and isinstance(new, list) and _steps(old) == _steps(new) and not _is_point(old)
    ):
        for step, was, now in zip(_steps(old), old, new, strict=True):
            yield from _replaced(was, now, (*place, step))
    else:
        yield place, old


def _steps(items: list[Any]) -> list[str | int]:
    ids = (item.get("id") if isinstance(item, dict) else None for item in items)
    return [own if isinstance(own, str) else index for index, own in enumerate(ids)]


def _is_point(items: list[Any]) -> bool:
    return all(isinstance(item, int | float) for item in items)


def undone(project: Project, edit: KeptEdit) -> tuple[Project, list[int]]:
    """The project before an edit, and the index of each old value whose place it no longer has."""
    before = [replace(old, file=project.library.file_like(old.file)) for old in edit.before]
    files = dict.fromkeys(old.file for old in before)
    documents = {file: copy.deepcopy(project.documents[file]) for file in files if file in project.documents}
    lost = [index for index, old in enumerate(before) if not _put_back(documents, old)]
    changes: dict[str, Document | None] = {file: documents.get(file) for file in files}
    return project.edited(project.changes_to(project.edited(changes).documents)), lost


def _put_back(documents: dict[str, Document], old: OldValue) -> bool:
    if not is_document(old.file):
        return False
    holder: Any = documents
    step: Any = old.file
    for inner in old.place:
        holder = holder.get(step) if isinstance(holder, dict) else holder[step]
        if isinstance(holder, list) and isinstance(inner, int) and 0 <= inner < len(holder):
            step = inner
        elif isinstance(holder, list) and inner in (steps := _steps(holder)):
            step = steps.index(inner)
        elif isinstance(holder, dict) and isinstance(inner, str):
            step = inner
        else:
            return False
    if old.value is not msgspec.UNSET:
        if not (old.place or isinstance(old.value, dict)):
            return False
        holder[step] = copy.deepcopy(old.value)
    elif isinstance(holder, list) or step in holder:
        del holder[step]
    return True


def renamed_in_edits_too(
    project: Project, rename: Callable[[Project], Mapping[str, Document | None]]
) -> dict[str, Document | None]:
    """The changes that `rename` makes, to the project and to the old values of each scenario's edits."""
    changes = dict(rename(project))
    today = project.edited(changes)
    for file in filter(SCENARIO.holds, today.documents):
        scenario, revision, later = today.documents[file], project, today
        for _, index, edit in sorted(_edits_in(scenario), reverse=True):
            revision, lost = undone(revision, edit)
            if lost:
                break
            earlier = revision
            with suppress(KeyError, ValueError):  # What is renamed did not exist yet.
                earlier = revision.edited(rename(revision))
            if (new := edit_between(earlier, later)) != edit:
                inputs = list(scenario["inputs"])
                inputs[index] = inputs[index] | json.loads(msgspec.json.encode(new))
                changes[file] = scenario = scenario | {"inputs": inputs}
            later = earlier
    return changes


def _edits_in(scenario: Document) -> Iterator[tuple[float, int, KeptEdit]]:
    """Those that have no errors, with their times and indices."""
    for index, raw in members(scenario, "inputs"):
        with suppress(msgspec.ValidationError):
            yield msgspec.convert(raw, Timing).time, index, msgspec.convert(raw, KeptEdit)
