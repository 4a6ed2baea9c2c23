"""Steps one of a project's numbers through the values of a series of runs."""

import math
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple, cast

from behaviours.assets.kinds import TABLE
from behaviours.assets.problems import BadInput, Place, Problem, quoted, unknown
from runtime.project.project import Project
from runtime.scenarios.knobs import knobs_of, whole_of

MOST_VALUES = 200
EXAMPLE = "archetypes/guard:sight.range=6:14:2"


class Sweep(NamedTuple):
    """A number of the project, by name, and the values that a series tries for it."""

    name: str
    values: tuple[float, ...]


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
    if (knob := knobs_of(project, name.partition(":")[0]).get(name)) is None:
        raise BadInput(Problem("", (), unknown("number to sweep", name, knobs_of(project))))
    document, plain = project.documents.get(knob.file, {}), int(value) if value % 1 == 0 else value
    if TABLE.holds(knob.file):
        row, column = map(int, knob.place[1:])
        cells = [*document["rows"][row], *[""] * (column + 1 - len(document["rows"][row]))]
        # An exponent is never taken for thousands.
        cells[column] = f"{value:.15e}" if value % 1 else str(plain)
        return project.edited({knob.file: _with(document, knob.place[:2], cells)})
    # A list is inherited whole, so one that comes from another file is copied first.
    if steps := next((at for at, step in enumerate(knob.place) if isinstance(step, int)), 0):
        listed = reduce(getitem, knob.place[:steps], cast(Any, whole_of(project, knob.file)))
        document = _with(document, knob.place[:steps], listed)
    return project.edited({knob.file: _with(document, knob.place, plain)})


def _with(holder: Any, place: Place, value: object) -> Any:
    if not place:
        return value
    step, changed = place[0], holder.copy()
    changed[step] = _with(holder[step] if isinstance(step, int) else holder.get(step) or {}, place[1:], value)
    return changed
