"""Runs a query: generates, filters in order, scores what is left, and picks."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from behaviours.custom.guarding import Fault, guarded
from behaviours.custom.sources import NODES
from runtime.features.queries.contexts import Asker, CannotRun, as_points, gaps
from runtime.features.queries.document import Query
from runtime.features.queries.findings import KEPT, Column, Findings
from runtime.features.queries.generating import Candidates
from runtime.features.queries.pieces import Piece

T = TypeVar("T")

_EQUAL = 1e-9  # Scores that differ by less are a tie.


def run_query(query: Query, asker: Asker) -> Findings:
    """It changes nothing but the asker's dice."""
    places = [("self", *asker.at)]
    try:
        for context in dict.fromkeys(context for _, context in query.contexts() if context != "self"):
            places += [(str(context), x, y) for x, y in asker.places(context).tolist()]
        candidates, failure = _generated(query, asker), ""
    except CannotRun as reason:
        candidates, failure = Candidates(as_points([])), str(reason)
    tests, count = query.tests.values(), len(candidates.points)
    found = Findings(
        query.name,
        tuple(Column(test.title(), test.unit, test.weight * test.scores) for test in tests),
        tuple(places),
        *candidates,
        removed_by=np.full(count, KEPT, np.uint8),
        values=np.full((len(tests), count), np.nan),
        scores=np.full((len(tests), count), np.nan),
    )
    if failure:
        return replace(found, failure=failure)
    if not count:
        return replace(found, failure=_why_none(query), is_empty=True)
    if failure := _test(query, asker, found):
        return replace(found, failure=failure, is_empty=not found.kept.any())
    return replace(found, winner=_picked(query, asker, found))


def _called(piece: Piece, asker: Asker, call: Callable[[], T]) -> T:
    """Raises `CannotRun` after a fault in a project's own."""
    code = asker.world.project.code
    if type(piece) not in code.classes or code.folder is None:
        return call()
    try:
        return guarded(code.folder / NODES, Path(inspect.getfile(type(piece))), call)
    except Fault as fault:
        if isinstance(fault.__cause__, CannotRun):
            raise fault.__cause__ from None
        if asker.on_fault:
            asker.on_fault(fault, piece.type_name())
        raise CannotRun(str(fault.problem(f"in {piece.type_name()}: "))) from None


def _generated(query: Query, asker: Asker) -> Candidates:
    generator = query.generator
    if not len(middles := asker.places(generator.around)):
        raise CannotRun(f"it has no {generator.around} to look round")
    return _called(generator, asker, partial(generator.generate, asker, middles))


def _why_none(query: Query) -> str:
    generator = query.generator
    what = "entities" if generator.gives_entities else f"{generator.type_name()} points"
    return f"there are no {what} within {generator.radius:g} m of {generator.around}"


def _test(query: Query, asker: Asker, found: Findings) -> str:
    """Fills in the findings. Returns why no point is left, or ""."""
    left, measured = np.arange(len(found.points)), []
    # Filters go first, so that a test which only scores measures no point that is then removed.
    for row, test in sorted(enumerate(query.tests.values()), key=lambda pair: not pair[1].filters):
        ids = tuple(found.ids[index] for index in left.tolist()) if found.ids else ()
        try:
            values = _called(test, asker, partial(test.measure, asker, Candidates(found.points[left], ids)))
        except CannotRun as reason:
            return str(reason)
        if values is None:
            continue
        found.values[row, left] = values
        measured.append((row, test))
        if test.filters:
            passes = test.passes(values)
            found.removed_by[left[~passes]] = row
            if not passes.any():
                last = "point" if len(left) == 1 else f"{len(left)} points"
                return f"test {list(query.tests)[row] + 1}, “{test.title()}”, removed the last {last}"
            left = left[passes]
    for row, test in measured:
        if test.scores:
            found.scores[row, left] = test.rate(found.values[row, left])
    return ""


def _picked(query: Query, asker: Asker, found: Findings) -> int:
    left = found.kept.nonzero()[0]
    totals, at_random = found.totals[left], query.fields.pick == "near_best"
    good = left[totals >= totals.max() * (1 - query.fields.within * at_random) - _EQUAL]
    if at_random:
        return int(good[int(asker.dice.random() * len(good))])
    return int(good[gaps(found.points[good], as_points([asker.at])).argmin()])
