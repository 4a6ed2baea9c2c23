"""The table of the keys that a tree or a blackboard declares."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QScrollArea,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolButton,
    QWidget,
)

from behaviours.assets.problems import Place, Problem
from studio.inspector.fields import CompoundField, TextField
from studio.inspector.form_view import FormView, problems_within, shape_of, tone_of
from studio.inspector.pickers import OptionFinder
from studio.inspector.rows import Editor, Row
from studio.inspector.sections import matches
from studio.look.theme import Look
from studio.look.widgets import ShortLabel, column, tip

Index = QModelIndex | QPersistentModelIndex
_HEADINGS = ("Name", "Type", "Default", "Scope")
_EDITING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2)
_ROOM_BELOW = 290  # For what stands above the table, and for the chosen key's settings.


class Keys(NamedTuple):
    """What a `KeyTable` shows. A key's rows are made only when they are looked at."""

    words: dict[str, str]  # By name, what else a search finds it by.
    cells: Callable[[str], list[Row]]  # One for each column.
    details: Callable[[str], list[Row]]
    delete: Callable[[str], None]


class _Model(QAbstractTableModel):
    """The keys that match the search, one to a row."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.names: list[str] = []
        self.cells: Callable[[str], list[Row]] = lambda _: []
        self.problems: Sequence[Problem] = ()

    def row_of(self, index: Index) -> Row:
        return self.cells(self.names[index.row()])[index.column()]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.names)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(_HEADINGS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return (
            _HEADINGS[section] if role == Qt.ItemDataRole.DisplayRole and section < len(_HEADINGS) else None
        )

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            row = self.row_of(index)
            return row.editor.text(row.value) or ("none" if row.value is None else "empty")
        if role not in (Qt.ItemDataRole.ForegroundRole, Qt.ItemDataRole.ToolTipRole):
            return None
        row = self.row_of(index)
        problems = problems_within(self.problems, row.place if index.column() else row.place[:-1])
        if role == Qt.ItemDataRole.ForegroundRole:
            is_unknown = row.editor.is_unknown(row.value)
            return self._look.colour(tone_of(problems) or ("failure" if is_unknown else row.tone or "text"))
        return tip("\n".join((self.data(index), row.tip, *(problem.message for problem in problems))))


class _Cells(QStyledItemDelegate):
    """The delegate that outlines the current cell, and gives a text box to one that is typed in."""

    def __init__(self, view: QWidget, look: Look, make: Callable[[Index, QWidget], QWidget]) -> None:
        super().__init__(view)
        self._look, self._make = look, make

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(self._look.colour("accent"))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return self._make(index, parent)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and isinstance(editor, TextField):
            editor.setModified(False)  # Or it would commit as it loses the focus.
        return super().eventFilter(editor, event)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """It was made with its value."""

    def setModelData(self, editor: QWidget, model: object, index: Index) -> None:
        if isinstance(editor, TextField):
            editor.commit()


class _Grid(QTableView):
    """The table's view. A cell is edited by Enter, by F2, or by a click once it is the current one."""

    edit_asked = Signal()
    delete_asked = Signal()
    _was_current = False

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in _EDITING
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _EDITING and self.state() != QTableView.State.EditingState:
            self.edit_asked.emit()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_asked.emit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._was_current = self.indexAt(event.position().toPoint()) == self.currentIndex()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._was_current = not self._was_current  # Or the first click has asked already.

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._was_current and event.button() == Qt.MouseButton.LeftButton:
            self.edit_asked.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        for at, (widest, share) in enumerate((("trigger", 0.17), ("false", 0.24), ("agent", 0.14)), 1):
            least = self.fontMetrics().horizontalAdvance(widest) + 10
            self.setColumnWidth(at, max(least, round(share * self.viewport().width())))


class KeyTable(CompoundField):
    """A row for each key, and beneath them the other settings of the one that is chosen."""

    def __init__(self, editor: Editor, look: Look) -> None:
        super().__init__()
        self._look, self._search = look, ""
        self._keys: Keys | None = None
        self._shape: object = None
        self.model, self.grid = _Model(look), _Grid()
        grid = self.grid
        grid.setModel(self.model)
        grid.setItemDelegate(_Cells(grid, look, self._text_box))
        grid.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        grid.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        grid.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        grid.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.setTabKeyNavigation(False)
        grid.setWordWrap(False)
        grid.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # Long names often differ only at their ends.
        grid.verticalHeader().hide()
        grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        grid.horizontalHeader().setSectionsClickable(False)
        grid.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        grid.selectionModel().currentRowChanged.connect(self._show_details)
        grid.edit_asked.connect(self._edit)
        grid.delete_asked.connect(self._delete)
        self._title, self.delete_button = ShortLabel(), QToolButton()
        self.delete_button.setToolTip("Delete this key (Del)")
        self._title.setObjectName("form_title")
        self.delete_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.delete_button.clicked.connect(self._delete)
        self.details = FormView([], look, str)
        heading = QHBoxLayout()
        heading.addWidget(self._title, 1)
        heading.addWidget(self.delete_button)
        self._column = column(self, grid, self.details)
        self._column.insertLayout(1, heading)
        self._column.setSpacing(4)
        self.setFocusProxy(grid)

    @property
    def chosen(self) -> str:
        index = self.grid.currentIndex()
        return self.model.names[index.row()] if index.isValid() else ""

    def show_value(self, value: Keys) -> None:
        """A key that has just been added or renamed becomes the chosen one."""
        new = [name for name in value.words if name not in self._keys.words] if self._keys else []
        self._keys, self.model.cells = value, cache(value.cells)
        self.delete_button.setIcon(self._look.icon("delete-outline", "dim"))
        self._list(new[0] if len(new) == 1 else self.chosen)
        self._show_details()

    def show_problems(self, problems: Sequence[Problem]) -> None:
        self.model.problems = problems
        self.details.fill(self.details.rows, problems)
        self.grid.viewport().update()

    def narrow(self, search: str) -> bool:
        if search != self._search:
            self._search = search
            self._list(self.chosen)
            self._show_details()
        return bool(self.model.names)

    def point_at(self, place: Place) -> None:
        if len(place) > 1:
            self._list(str(place[1]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _list(self, chosen: str) -> None:
        model, old = self.model, self.grid.currentIndex()
        row, cell, words = max(0, old.row()), max(0, old.column()), self._keys.words if self._keys else {}
        names = [name for name, more in words.items() if matches(self._search, name, more)]
        if len(names) == len(model.names):
            model.names = names  # A reset would take the focus from a name that is being typed over.
        else:
            model.beginResetModel()
            model.names = names
            model.endResetModel()
        self._fit()
        if names:
            row = names.index(chosen) if chosen in names else min(row, len(names) - 1)
            self.grid.setCurrentIndex(model.index(row, cell))

    def _fit(self) -> None:
        """A long table scrolls by itself, so that the chosen key's settings stay in view."""
        area: Any = self
        while area.parentWidget() and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        high, count = self.grid.verticalHeader().defaultSectionSize(), len(self.model.names)
        rows = min(count, max(5, (area.height() - _ROOM_BELOW) // high - 3))
        self.grid.setFixedHeight(self.grid.horizontalHeader().sizeHint().height() + rows * high + 2)

    def _show_details(self) -> None:
        name = self.chosen
        self._title.setText(name or ("No key matches." if self._search else "It has no keys yet."))
        self.delete_button.setVisible(bool(name))
        rows = self._keys.details(name) if self._keys and name else []
        if (shape := shape_of(rows, lambda row: str(row.place))) != self._shape:
            old, self._shape = self.details, shape
            self.details = FormView(rows, self._look, lambda row: str(row.place))
            self.details.refused.connect(self.refused)
            self._column.replaceWidget(old, self.details)
            old.retire()
            self.details.show()
            self.setTabOrder(self.grid, next(iter(self.details.fields.values()), self.grid))
        self.details.fill(rows, self.model.problems)
        self.details.show_rows(())

    def _edit(self) -> None:
        if not (index := self.grid.currentIndex()).isValid():
            return
        row = self.model.row_of(index)
        commit = partial(self._commit, self.chosen, index.column())
        if row.editor.kind == "flag":
            commit(not row.value)
        elif row.editor.kind == "choice":
            OptionFinder(
                self.grid.viewport(), self.grid.visualRect(index), self._look, row.editor, row.value, commit
            )
        elif row.editor.kind == "names":  # Its chips need more room than a cell has.
            self.details.fields[self.details.row_at(row.place) or 0].setFocus()
        else:
            self.grid.edit(index)

    def _text_box(self, index: Index, parent: QWidget) -> QWidget:
        row = self.model.row_of(index)
        field = TextField(row.editor)
        field.setParent(parent)
        field.setStyleSheet("padding: 0 2px; border-radius: 0")
        field.show_value(row.value)
        field.committed.connect(partial(self._commit, self.model.names[index.row()], index.column()))
        field.refused.connect(lambda why: self.refused.emit(f"{row.label}: {why}"))
        return field

    def _commit(self, name: str, cell: int, value: Any) -> None:
        if self._keys and name in self._keys.words:
            row = self.model.cells(name)[cell]
            try:
                if row.commit and value != row.value:
                    row.commit(value)
            except ValueError as error:
                self.refused.emit(f"{row.label}: {error}")

    def _delete(self) -> None:
        if self._keys and self.chosen:
            self._keys.delete(self.chosen)
