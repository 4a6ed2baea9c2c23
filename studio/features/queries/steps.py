"""The rows of the query editor: the generator, each test and the pick, with what each did for the probe."""

from collections.abc import Iterator
from typing import NamedTuple

from behaviours.assets.problems import Place, Report
from runtime.features.queries.document import Query, generator_types, point_test_types, read_piece
from runtime.features.queries.findings import KEPT, Findings
from runtime.features.queries.testing import Measured, PointTest
from studio.features.queries.commands import listed_tests, open_query
from studio.look.table import Cell
from studio.panels.context import Context

_ICONS = {"filter": "filter-outline", "score": "chart-bell-curve-cumulative", "both": "filter-plus-outline"}


class QueryStep(NamedTuple):
    """One row of the query editor: the generator, a test or the pick."""

    place: Place
    cells: tuple[Cell, Cell, Cell]


def steps_of(context: Context, query: Query | None, found: Findings | None) -> Iterator[QueryStep]:
    file = open_query(context)
    document, report = context.workspace.document(file), Report()
    generator = read_piece(
        document.get("generator"), generator_types(context.workspace.project), file, ("generator",), report
    )
    if generator and not report.errors:
        title = f"{generator.type_name().capitalize()}, {generator.radius:g} m round {generator.around}"
        made = f"{len(found.points):,} points" if found else ""
        yield _step(("generator",), Cell(title, icon=("dots-grid", "accent")), "generate", made)
    else:
        yield _faulty(("generator",), "Generator", report)
    for index, raw in enumerate(listed_tests(context)):
        place, report = ("tests", index), Report()
        test = read_piece(raw, point_test_types(context.workspace.project), file, place, report)
        if test is None or report.errors:
            yield _faulty(place, f"Test {index + 1}", report)
            continue
        tone = "text" if test.enabled else "faint"
        icon = _ICONS[test.purpose], "service" if test.enabled else "faint"
        result = _result(list(query.tests).index(index), found) if test.enabled and query and found else ""
        name = Cell(f"{index + 1}  {test.title()}{_limits(test)}", tone, icon)
        yield _step(place, name, _purpose(test), result if test.enabled else "disabled")
    title = "One near the best" if document.get("pick") == "near_best" else "The best"
    picked = ""
    if found:
        picked = found.name_of(found.winner) if found.winner >= 0 else "nothing"
    yield _step((), Cell(title, icon=("star", "running")), "pick", picked)


def point_cells(found: Findings, index: int) -> tuple[Cell, Cell, Cell]:
    if (test := int(found.removed_by[index])) != KEPT:
        reason = f"{found.columns[test].title}: {found.value_words(test, index)}"
        return Cell(found.name_of(index), "dim", ("close", "faint")), Cell(""), Cell(reason, "dim")
    scores = zip(found.columns, found.scores[:, index].tolist(), strict=True)
    by_test = " · ".join(f"{column.title} {score:.2f}" for column, score in scores if score == score)
    icon = ("star", "running") if index == found.winner else ("circle-medium", "success")
    return Cell(found.name_of(index), icon=icon), Cell(f"{found.totals[index]:.2f}"), Cell(by_test, "dim")


def _step(place: Place, name: Cell, purpose: str, result: str) -> QueryStep:
    return QueryStep(place, (name, Cell(purpose, "dim"), Cell(result, "dim", is_figure=True)))


def _faulty(place: Place, title: str, report: Report) -> QueryStep:
    name = Cell(f"{title}: {report.errors[0].message}", "failure", ("alert-circle", "failure"))
    return _step(place, name, "", "")


def _limits(test: PointTest) -> str:
    if not isinstance(test, Measured) or (test.min is None and test.max is None):
        return ""
    unit = test.unit if test.unit in ("", "°") else f" {test.unit}"
    if test.min is not None and test.max is not None:
        return f", {test.min:g} to {test.max:g}{unit}"
    return f" ≤ {test.max:g}{unit}" if test.min is None else f" ≥ {test.min:g}{unit}"


def _purpose(test: PointTest) -> str:
    purposes = ["filter"] if test.filters else []
    if test.purpose != "filter":
        purposes.append(f"score × {test.weight:g}")
    return ", ".join(purposes)


def _result(row: int, found: Findings) -> str:
    removed = int((found.removed_by == row).sum())
    return f"removes {removed:,}" if removed else ""
