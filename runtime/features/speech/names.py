"""Where files name a topic or a line, and what the table of lines names."""

import re
from collections.abc import Iterator
from contextlib import suppress

from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name, composed
from behaviours.assets.problems import Place, Report
from behaviours.expressions.parsing import renamed
from behaviours.expressions.tokens import ExpressionError
from behaviours.trees.document import walk
from runtime.features.speech.lines import QUOTE, Line, topics_of
from runtime.features.speech.tables import LINES, TOPICS
from runtime.names.finding import cells_in, keys_declared
from runtime.names.naming import Naming, Reach, Text, as_object
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.mentions import items_in

_LISTS = {"who": "archetypes", "tags": "tags"}
_IN_A_FACT = {"topic": TOPICS, "line": LINES}


class SpeechNaming(Naming):
    """What the fields of speech name."""

    agent_fields = {("overhearing", "topics"): TOPICS}
    sense_keys = {("overhearing", "writes", "topic"): TOPICS}
    among = (TOPICS,)

    def texts(self, file: str, document: Document) -> Iterator[tuple[Text, str]]:
        for place, heading, cell in _cells(file, document):
            if heading in ("topic", "answer"):
                yield Text(file, place, cell.strip()), TOPICS
            elif heading in _LISTS:
                items = re.finditer(r"[^,;\s](?:[^,;]*[^,;\s])?", cell)
                yield from ((Text(file, place, one[0], one.span()), _LISTS[heading]) for one in items)
        for place, item in items_in(document) if SCENARIO.holds(file) else ():
            for field, kind in _IN_A_FACT.items():
                if item.get("type") == "says" and isinstance(name := item.get(field), str) and name:
                    yield Text(file, (*place, field), name), kind

    def other_expressions(self, file: str, document: Document) -> Iterator[tuple[Place, str]]:
        return ((place, cell) for place, heading, cell in _cells(file, document) if heading == "when")

    def follow_key(self, project: Project, old: str, new: str, reach: Reach) -> dict[str, Document]:
        """Where an unrelated tree has a key of that name too, only the lines of this one's topics follow."""
        file, trees = project.library.table_file(LINES), {own for own, _ in reach}
        if file not in project.documents or LINES not in project.library.tables_read():
            return {}
        rows = {line.entry.row for line in _lines_said_by(project, trees)}
        others = (own for own, one in project.documents.items() if old in keys_declared(own, one))
        is_sole = trees.issuperset(others)
        table = project.documents[file]
        cells = [list(row) for row in table.get("rows", ())]
        for (_, row, column), heading, cell in _cells(file, table):
            if is_sole or row in rows:
                cells[int(row)][int(column)] = _with_key_renamed(heading, cell, old, new)
        return {} if cells == table.get("rows", []) else {file: table | {"rows": cells}}


def _cells(file: str, document: Document) -> Iterator[tuple[Place, str, str]]:
    return cells_in(file, document) if asset_name(file).casefold() == LINES else iter(())


def _lines_said_by(project: Project, files: set[str]) -> list[Line]:
    """Those of the topics that these trees ask for, and of their answers."""
    parts = (part for file in files if TREE.holds(file) for _, part in walk(project.documents.get(file, {})))
    asked = (as_object(part.get("params")).get("topic") for part in parts if part.get("type") == "Say")
    topics, lines = dict(topics_of(project, Report())), []
    waiting = [composed(topic) for topic in asked if isinstance(topic, str)]
    while waiting:
        lines += (found := topics.pop(waiting.pop(), []))
        waiting += (line.row.answer for line in found)
    return lines


def _with_key_renamed(heading: str, cell: str, old: str, new: str) -> str:
    if heading == "text":
        return QUOTE.sub(lambda found: f"{{{new}}}" if found[1] == old else found[0], cell)
    with suppress(ExpressionError):
        return renamed(cell, old, new) if heading == "when" else cell
    return cell
