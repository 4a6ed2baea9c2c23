"""Reads the table of lines, and decides which of them an agent may say."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec

from behaviours.assets.ids import label_of
from behaviours.assets.kinds import TABLE
from behaviours.assets.library import composed
from behaviours.assets.problems import Report, unknown
from behaviours.assets.tables import TableEntry
from behaviours.engine.plan import PartPlan
from behaviours.expressions.compiling import Expression, compile_expression
from behaviours.expressions.parsing import parse_expression
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import shown
from behaviours.projects.specs import AgentSpec
from runtime.features.speech.tables import LINES, LineRow
from runtime.project.project import Project

QUOTE = re.compile(r"\{\{|\}\}|\{\s*([^{}]*?)\s*\}")  # A doubled brace, or a key's name in braces.


class Line(NamedTuple):
    """A line that has no error."""

    name: str
    row: LineRow
    entry: TableEntry

    def why_not_for(self, spec: AgentSpec) -> str:
        """Why such an agent may never say it, or ""."""
        who, tags = self.row.who, self.row.tags
        if who and set(who).isdisjoint(spec.lineage):
            return f"it is only for {' or '.join(who)}"
        if tags and set(tags).isdisjoint(spec.archetype.tags):
            return f"it is only for those tagged {' or '.join(tags)}"
        return ""


class FittedLine(NamedTuple):
    """A line, compiled for the keys that one node of a tree can name."""

    test: Expression | None = None
    quotes: Mapping[str, KeySpec] = {}
    fault: tuple[str, str] | None = None  # The column that does not fit those keys, and why.


def topics_of(project: Project, report: Report) -> dict[str, list[Line]]:
    """The lines of each topic, in the table's order."""
    return project.derived(LINES, lambda found: _read(project, found), TABLE.holds, report)


def _read(project: Project, report: Report) -> dict[str, list[Line]]:
    topics: dict[str, list[Line]] = {}
    for name, entry in project.library.entries(LINES, report).items():
        fields = entry.fields
        names = {field: tuple(map(composed, fields.get(field, ()))) for field in ("who", "tags")}
        topic, answer = composed(fields["topic"]), composed(fields.get("answer", ""))
        row = msgspec.convert(fields | names | {"topic": topic, "answer": answer}, LineRow)
        try:
            if row.when:
                parse_expression(row.when)
        except ExpressionError as error:
            report.error(project.library.table_file(LINES), entry.place_of("when"), f"when: {error}")
        else:
            topics.setdefault(topic, []).append(Line(name, row, entry))
    return topics


def quotes_in(text: str) -> Iterator[re.Match[str]]:
    """Group 1 of each is the key's name."""
    return (found for found in QUOTE.finditer(text) if found[1] is not None)


def fitted(project: Project, part: PartPlan, row: LineRow) -> FittedLine:
    known: dict[object, FittedLine] = project.derived(FittedLine, lambda _: {}, lambda _: True, Report())
    if (part, row) not in known:
        known[part, row] = _fit(project, part, row)
    return known[part, row]


def _fit(project: Project, part: PartPlan, row: LineRow) -> FittedLine:
    quotes = {}
    for found in quotes_in(row.text):
        if found[1] not in part.scope:
            return FittedLine(fault=("text", unknown("key", found[1], part.scope)))
        quotes[found[1]] = part.scope[found[1]]
    try:
        test = compile_expression(row.when, "condition", part.scope, project.functions) if row.when else None
    except ExpressionError as error:
        return FittedLine(fault=("when", str(error)))
    return FittedLine(test, quotes)


def why_not_now(line: Line, fit: FittedLine, mind: MindView) -> str:
    if fit.fault:
        return f"its {fit.fault[0]} does not fit this tree: {fit.fault[1]}"
    if fit.test and not fit.test.run(mind):
        return f"{line.row.when} was false"
    unset = (name for name, spec in fit.quotes.items() if mind.keys[spec.label].value in (None, "", ()))
    return next((f"it quotes {name}, which was unset" for name in unset), "")


def spoken(line: Line, fit: FittedLine, mind: MindView) -> str:
    """Its text, with the keys' values."""

    def filled(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0][0]
        spec = fit.quotes[found[1]]
        value = mind.keys[spec.label].value
        if spec.type.name == "actor":
            return spoken_name(value)
        return ", ".join(map(shown, value)) if spec.type.of else shown(value)

    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", QUOTE.sub(filled, line.row.text)).strip()


def spoken_name(entity: str) -> str:
    """One that came in during play has a number after its name, which is left out."""
    return re.sub(r"([#~]\d+)+$", "", label_of(entity)).replace("_", " ")


def seconds_for(line: Line, text: str) -> float:
    """By default, long enough to read it while playing."""
    return line.row.seconds or min(10.0, 1.2 + len(text) / 16)
