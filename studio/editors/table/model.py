"""A table's cells, for a view. Every change goes through the workspace."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont

from behaviours.assets.csv_text import NAME
from behaviours.assets.problems import Problem, column_letters
from behaviours.assets.tables import field_name, header_row
from runtime.names.asset_renaming import follow_row
from studio.look.widgets import tip
from studio.panels.context import Context

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_TOP = QModelIndex()


class TableModel(QAbstractTableModel):
    """The Qt model of one table's document.

    It has a spare row and a spare column to type into.
    """

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.file = ""
        self.rows: list[list[str]] = []
        self.header: int | None = None
        self._columns = self._name_column = 0
        self._problems: dict[tuple[str | int, ...], Problem] = {}

    def follow(self, file: str) -> None:
        workspace = self._context.workspace
        document = workspace.document(file)
        rows = document.get("rows", [])
        columns = max(map(len, rows), default=0)
        is_reshaped = (file, len(rows), columns) != (self.file, len(self.rows), self._columns)
        if is_reshaped:
            self.beginResetModel()
        self.file, self.rows, self._columns, self.header = file, rows, columns, header_row(document)
        if self.header is not None:
            self._name_column = [*map(field_name, rows[self.header])].index(NAME)
        self._problems = {one.place[1:]: one for one in reversed(workspace.problems) if one.file == file}
        if is_reshaped:
            self.endResetModel()
        else:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows), columns))
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(rows))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns)

    def text(self, row: int, column: int) -> str:
        return self.rows[row][column] if row < len(self.rows) and column < len(self.rows[row]) else ""

    def heading(self, column: int) -> str:
        return "" if self.header is None else self.text(self.header, column)

    def problem_at(self, index: Index) -> Problem | None:
        return self._problems.get((index.row(), index.column())) or self._problems.get((index.row(),))

    def write(self, title: str, cells: Mapping[tuple[int, int], str]) -> None:
        if cells := {place: text for place, text in cells.items() if text != self.text(*place)}:
            height = max(len(self.rows), 1 + max(row for row, _ in cells))
            width = max(self._columns, 1 + max(column for _, column in cells))
            rows = [[cells.get((y, x), self.text(y, x)) for x in range(width)] for y in range(height)]
            self.replace(title, rows)

    def replace(self, title: str, rows: list[list[str]]) -> None:
        self._context.workspace.set_value(title, self.file, ("rows",), rows)

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows) + 1

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._columns + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        # With the heading or the name, so that a cell can be told when those have scrolled away.
        if orientation == Qt.Orientation.Horizontal:
            return f"{column_letters(section)}\n{self.heading(section)}"
        is_entry = self.header is not None and section > self.header
        return f"{section + 1}  {self.text(section, self._name_column)[:16] if is_entry else ''}".rstrip()

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        problem = self.problem_at(index)
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self.text(row, column)
        if role == _Role.ToolTipRole:
            return tip(problem.message if problem else self.text(row, column))
        if role == _Role.BackgroundRole and problem:
            colour = self._context.look.colour("failure" if problem.severity == "error" else "running")
            colour.setAlpha(90)
            return colour
        if role == _Role.FontRole and row == self.header:
            font = QFont()
            font.setBold(True)
            return font
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        workspace, row, column = self._context.workspace, index.row(), index.column()
        if changes := follow_row(workspace.project, self.file, row, column, str(value)):
            workspace.edit(f"Rename {self.text(row, column)}", changes)
        else:
            self.write("Change cell", {(row, column): str(value)})
        return True
