"""One side of a clash in a table or a form, as its values among their neighbours."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from behaviours.assets.kinds import TABLE
from behaviours.assets.problems import Place
from behaviours.assets.tables import header_row
from runtime.versioning.merging import Preview
from studio.documents.changes import value_at
from studio.look.theme import Look
from studio.look.widgets import tip
from studio.review.labels import label_of, value_words

_MOST_ROWS = 200


class ValueSide(QTableWidget):
    """A grid of values that cannot be edited, in which those of the clash are coloured."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.marked: list[QTableWidgetItem] = []
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verticalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setMaximumSectionSize(240)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)

    def show_side(self, file: str, preview: Preview) -> None:
        headings, rows = _table(preview) if TABLE.holds(file) else _form(preview)
        self.marked = []
        self.clear()
        self.setColumnCount(max([len(headings), *map(len, rows)]))
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels(headings)
        wash = self._look.colour("running")
        wash.setAlpha(70)
        for y, row in enumerate(rows):
            for x, (text, is_marked) in enumerate(row):
                self.setItem(y, x, item := QTableWidgetItem(text[:500]))
                item.setToolTip(tip(text[:2000]))
                if is_marked:
                    item.setBackground(wash)
                    self.marked.append(item)
        self.resizeColumnsToContents()
        self.resizeRowsToContents()
        if self.marked:
            self.scrollToItem(self.marked[0], QAbstractItemView.ScrollHint.PositionAtCenter)


_Cells = tuple[list[str], list[list[tuple[str, bool]]]]


def _table(preview: Preview) -> _Cells:
    rows, top = preview.document["rows"], header_row(preview.document) or 0
    places = {place[1:] for place in preview.places if place[0] == "rows"}
    first = min((int(place[0]) for place in places if place), default=0)
    start = max(top + 1, first - _MOST_ROWS // 2)
    return rows[top] if rows else [], [
        [(cell, not places.isdisjoint([(y,), (y, x), (top, x)])) for x, cell in enumerate(row)]
        for y, row in enumerate(rows[start : start + _MOST_ROWS], start)
    ]


def _form(preview: Preview) -> _Cells:
    holder: Place = preview.places[0][:-1] if preview.places else next(iter(preview.around), ())
    value = value_at(preview.document, holder)
    fields = value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ())
    rows = []
    for name, one in fields:
        if (*holder, name) != ("format",):
            is_marked = (*holder, name) in preview.places
            title = label_of(name) if isinstance(name, str) else str(name + 1)
            rows.append([(title, is_marked), (one if isinstance(one, str) else value_words(one), is_marked)])
    start = max(0, next((at for at, row in enumerate(rows) if row[0][1]), 0) - _MOST_ROWS // 2)
    return [" › ".join(label_of(step) for step in holder if isinstance(step, str)) or "field", "value"], rows[
        start : start + _MOST_ROWS
    ]
