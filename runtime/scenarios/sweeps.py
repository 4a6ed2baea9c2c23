"""The numbers of a project that a series of runs can step through."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from behaviours.assets.fields import unwrapped
from behaviours.assets.files import Document
from behaviours.assets.kinds import TABLE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Place, Problem, Report, quoted, unknown
from behaviours.keys.types import NUMBERS
from behaviours.trees.document import part_ids, walk
from runtime.names.naming import as_object
from runtime.project.archetypes import merged
from runtime.project.asset_kinds import ARCHETYPE, ASSET_KINDS
from runtime.project.project import Project

MOST_VALUES = 200
EXAMPLE = "archetypes/guard:sight.range=6:14:2"


class Knob(NamedTuple):
    """A number in a project that a sweep can vary.

    Its name is its asset's kind and name, a colon, and its field.
    """

    file: str
    place: Place
    value: float | None
    unit: str


class Sweep(NamedTuple):
    """A number of the project, by name, and the values that a series tries for it."""

    name: str
    values: tuple[float, ...]


def knobs_of(project: Project) -> dict[str, Knob]:
    """By name: the numbers of archetypes and of what they list, nodes' parameters, and keys' defaults."""
    knobs: dict[str, Knob] = {}
    for file, document in sorted(project.documents.items()):
        kind, name = project.library.kind_of(file), asset_name(file)
        if kind is ARCHETYPE or kind.declares_keys:
            found = _in_archetype(project, file) if kind is ARCHETYPE else _in_tree(project, document, file)
            knobs |= {f"{kind.folder}/{name}:{field}": knob for field, knob in found}
    for folder, kind in ASSET_KINDS.items():
        if kind.read and kind.struct:
            info = inspect.type_info(kind.struct(project))
            for name in project.library.names(folder):
                found = _in_asset(project, info, folder, name)
                knobs |= {f"{folder}/{name}:{field}": knob for field, knob in found}
    return knobs


def parse_sweep(text: str) -> Sweep:
    """From NAME=FROM:TO:STEP or NAME=A,B,C. Raises `BadInput`."""
    name, _, values = text.rpartition("=")
    try:
        if not name:
            raise ValueError(f"expected NAME=FROM:TO:STEP or NAME=A,B,C, such as {EXAMPLE}")
        return Sweep(name.strip(), parse_values(values))
    except ValueError as error:
        raise BadInput(Problem("", ("--sweep",), str(error))) from None


def parse_values(text: str) -> tuple[float, ...]:
    """Raises `ValueError`, saying what was expected."""
    try:
        numbers = [float(part) for part in text.split(":" if ":" in text else ",")]
    except ValueError:
        numbers = [math.nan]
    if not all(map(math.isfinite, numbers)) or (":" in text and len(numbers) != 3):
        raise ValueError(f"expected values as FROM:TO:STEP or A,B,C, got {quoted(text)}")
    if ":" in text:
        first, last, step = numbers
        if step <= 0 or last < first:
            raise ValueError("expected a step above 0, from a lower value to a higher one")
        steps = int(min((last - first) / step + 1e-9, MOST_VALUES))
        numbers = [round(first + step * index, 9) for index in range(steps + 1)]
    if len(numbers) > MOST_VALUES:
        raise ValueError(f"that is past the limit of {MOST_VALUES} values")
    return tuple(sorted(set(numbers)))


def swept(project: Project, name: str, value: float | None) -> Project:
    """The project with that number changed, or as it is for None. Raises `BadInput` for an unknown name."""
    if value is None:
        return project
    if name not in (knobs := knobs_of(project)):
        raise BadInput(Problem("", (), unknown("number to sweep", name, knobs)))
    knob = knobs[name]
    document, plain = project.documents[knob.file], int(value) if value % 1 == 0 else value
    if TABLE.holds(knob.file):
        row, column = map(int, knob.place[1:])
        cells = [*document["rows"][row], *[""] * (column + 1 - len(document["rows"][row]))]
        # An exponent is never taken for thousands.
        cells[column] = f"{value:.15e}" if value % 1 else str(plain)
        return project.edited({knob.file: _with(document, knob.place[:2], cells)})
    return project.edited({knob.file: _with(document, knob.place, plain)})


def _with(holder: Any, place: Place, value: object) -> Any:
    if not place:
        return value
    step, changed = place[0], holder.copy()
    changed[step] = _with(holder[step] if isinstance(step, int) else holder.get(step) or {}, place[1:], value)
    return changed


def _in_struct(info: inspect.Type, raw: Any, file: str, place: Place) -> Iterator[tuple[str, Knob]]:
    info, _, notes = unwrapped(info)
    if isinstance(info, inspect.FloatType | inspect.IntType) and place != ("format",):
        yield ".".join(map(str, place)), Knob(file, place, _number(raw), notes.get("unit", ""))
    elif isinstance(info, inspect.StructType) and isinstance(raw, dict):
        for field in info.fields:
            default = None if field.default is msgspec.NODEFAULT else field.default
            yield from _in_struct(field.type, raw.get(field.name, default), file, (*place, field.name))


def _in_archetype(project: Project, file: str) -> Iterator[tuple[str, Knob]]:
    whole: Document = {}
    for _, layer in project.library.lineage(ARCHETYPE.folder, asset_name(file), file, (), Report()):
        whole = merged(whole, layer)
    return _in_struct(inspect.type_info(project.archetype_type), whole, file, ())


def _in_asset(project: Project, info: inspect.Type, kind: str, name: str) -> Iterator[tuple[str, Knob]]:
    """Of one that is a row of a table, only the fields that have a column."""
    library = project.library
    file, document = library.file(kind, name), library.follow(kind, name, "", (), Report())
    for field, knob in _in_struct(info, document, file, ()):
        place = library.place_in(kind, name, knob.place)
        if place == knob.place or len(place) == 3:
            yield field, knob._replace(place=place)


def _in_tree(project: Project, tree: Document, file: str) -> Iterator[tuple[str, Knob]]:
    for name, key in as_object(tree.get("keys")).items():
        if isinstance(key, dict) and key.get("type") in NUMBERS:
            yield f"keys.{name}", Knob(file, ("keys", name, "default"), _number(key.get("default", 0)), "")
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
