"""A table of plain text that works out only the rows in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTreeView

from studio.look.theme import Look
from studio.look.widgets import draw_advice, tip

T = TypeVar("T")
_Role = Qt.ItemDataRole
_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


@dataclass(frozen=True)
class Cell:
    """The text, colour and icon at one row and column of a `Table`."""

    text: str
    tone: str = "text"
    icon: tuple[str, str] | None = None
    is_figure: bool = False
    tip: str = ""  # By default, its text.


class _Rows(QAbstractTableModel):
    """The model behind a `Table`, which works out a row's cells when they are first asked for."""

    def __init__(self, look: Look, titles: Sequence[str], cells_of: Callable[[Any], Sequence[Cell]]) -> None:
        super().__init__()
        self._look, self.titles, self._cells_of = look, titles, cells_of
        self.items: Sequence[Any] = ()
        self._cells: dict[int, Sequence[Cell]] = {}

    def show(self, items: Sequence[Any]) -> None:
        """Without a reset, which would lose the scroll position and a click that is under way."""
        old, new, self._cells = len(self.items), len(items), {}
        if new > old:
            self.beginInsertRows(_TOP, old, new - 1)
            self.items = items
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(_TOP, new, old - 1)
            self.items = items
            self.endRemoveRows()
        self.items, self._cells = items, {}

    def cells(self, row: int) -> Sequence[Cell]:
        if row not in self._cells:
            self._cells[row] = self._cells_of(self.items[row])
        return self._cells[row]

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole and section:  # Only a table of figures shows its titles.
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return self.titles[section] if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        cell = self.cells(index.row())[index.column()]
        if role == _Role.DisplayRole:
            return cell.text
        if role == _Role.ForegroundRole:
            return self._look.colour(cell.tone)
        if role == _Role.DecorationRole and cell.icon:
            return self._look.icon(*cell.icon)
        if role == _Role.TextAlignmentRole and cell.is_figure:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return tip(cell.tip or cell.text) if role == _Role.ToolTipRole else None


class Table(QTreeView, Generic[T]):
    """A read-only list of items in columns, with a row for each.

    `widths` has each column's title, and its width in pixels or 0 to share what is left.
    """

    chosen = Signal(object, int)  # The item that was clicked or entered, and the column.

    def __init__(
        self, look: Look, widths: dict[str, int], cells_of: Callable[[T], Sequence[Cell]], advice: str = ""
    ) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, headerHidden=True)
        self.advice = advice
        self._titles = list(widths)
        self._rows = _Rows(look, self._titles, cells_of)
        self.setModel(self._rows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(20)
        self.header().setSectionsMovable(False)
        for column, width in enumerate(widths.values()):
            mode = QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch
            self.header().setSectionResizeMode(column, mode)
            self.setColumnWidth(column, width)
        self.clicked.connect(self._choose)
        self.activated.connect(self._enter)

    @property
    def items(self) -> Sequence[T]:
        return self._rows.items

    @property
    def current(self) -> T | None:
        rows = self.selectionModel().selectedRows()
        return self.items[rows[0].row()] if rows else None

    def show_items(self, items: Sequence[T], current: int | None = None) -> None:
        """`current` is the row to select: negative for none, and None to leave that as it is."""
        self._rows.show(items)
        if current is not None and current < 0:
            self.selectionModel().clear()
        elif current is not None and not self.selectionModel().isRowSelected(current):
            self.setCurrentIndex(self._rows.index(current, 0))
        self.viewport().update()

    def mark_title(self, column: int, mark: str) -> None:
        self._rows.titles = [
            mark + title if index == column else title for index, title in enumerate(self._titles)
        ]
        self._rows.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self._titles) - 1)

    def texts(self) -> list[list[str]]:
        return [[cell.text for cell in self._rows.cells(row)] for row in range(len(self.items))]

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items:
            with QPainter(self.viewport()) as painter:
                draw_advice(painter, self.viewport(), self.advice)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self.items[index.row()], index.column())

    def _enter(self, index: QModelIndex) -> None:
        self.chosen.emit(self.items[index.row()], -1)
