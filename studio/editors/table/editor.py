"""The table editor. It takes the tree editor's place while a table is selected."""

import csv
import io
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QTableView, QToolButton

from behaviours.assets.fields import descriptions_of
from behaviours.assets.files import is_table
from behaviours.assets.library import asset_name
from behaviours.assets.tables import field_name
from runtime.names.asset_renaming import follow_name
from runtime.project.asset_kinds import TABLES
from runtime.project.asset_library import AssetLibrary
from studio.editors.editor import AssetEditor
from studio.editors.table.model import TableModel
from studio.editors.table.view import TableView
from studio.look.widgets import ShortLabel, ask_for_name, chip, column, header, no_mnemonic, tab_bar, tip
from studio.look.wording import marked_unsaved
from studio.panels.context import Context

_WIDEST, _WIDEST_PROSE = 200, 420
_Standard = QKeySequence.StandardKey


class TableEditor(AssetEditor):
    """The panel that edits one of the project's tables as a spreadsheet."""

    name = "tables"
    manual = "tables.md"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.model = TableModel(context)
        self.view = TableView(context, self.model)
        self.view.setWordWrap(False)
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.view.verticalHeader().setDefaultSectionSize(24)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._title, self.hint = tab_bar(""), ShortLabel("dim")
        self.hint.setContentsMargins(8, 3, 0, 3)
        self.add_column, close = chip("Add column"), chip("✕", hint="Back to the tree")
        self.columns = QMenu(self, toolTipsVisible=True)
        self.columns.aboutToShow.connect(self._offer_columns)
        self.add_column.setMenu(self.columns)
        self.add_column.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        column(self, header(self._title, None, self.add_column, close), self.view, header(self.hint))
        for title, keys, run in (
            ("Copy", _Standard.Copy, self._copy),
            ("Paste", _Standard.Paste, self._paste),
            ("Clear", _Standard.Delete, self._clear),
            ("Duplicate rows", "Ctrl+D", partial(self._repeat_rows, "Duplicate rows", 2)),
            ("Delete rows", "Ctrl+Del", partial(self._repeat_rows, "Delete rows", 0)),
            ("Delete columns", "", self._delete_columns),
        ):
            action = QAction(title, self.view, shortcut=QKeySequence(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda _=False, run=run: run())
            self.view.addAction(action)
        self.rename_group = QAction(self.view, visible=False)
        self.rename_group.triggered.connect(self._rename_group)
        self.view.addAction(self.rename_group)
        close.clicked.connect(lambda: context.selection.inspect(None))
        self.view.selectionModel().currentChanged.connect(self._explain)
        workspace = context.workspace
        for signal in (workspace.changed, workspace.checked, workspace.saved, context.look.changed):
            signal.connect(self._follow)
        context.selection.subject_changed.connect(self._go_to_subject)

    def event(self, event: QEvent) -> bool:
        """In a grid F2 edits the cell, and does not rename the asset."""
        if isinstance(event, QKeyEvent) and (event.type(), event.key()) == (
            QEvent.Type.ShortcutOverride,
            Qt.Key.Key_F2,
        ):
            event.accept()
            return True
        return super().event(event)

    @property
    def _meanings(self) -> dict[str, str]:
        """Of the headings that this table can have. A new one starts out like the first that is declared."""
        table = AssetLibrary.table_in(self.model.file) or next(iter(TABLES.values()))
        ranked = {"rank": "Each rank has a row. An empty cell takes the rank before's."}
        return descriptions_of(table.row) | (ranked if table.is_ranked else {})

    def _follow(self) -> None:
        subject, workspace = self._context.selection.subject, self._context.workspace
        is_open = subject and is_table(subject.file) and subject.file in workspace.project.documents
        file, at = subject.file if subject and is_open else "", self.view.currentIndex()
        is_same, row, place = file == self.model.file, at.row(), at.column()
        self.model.follow(file)
        self.wanted.emit(bool(file))
        self._title.setTabText(0, marked_unsaved(no_mnemonic(asset_name(file)), file in workspace.unsaved))
        widest = _WIDEST_PROSE if "text" in self._meanings else _WIDEST
        self.view.horizontalHeader().setMaximumSectionSize(widest)
        self.view.resizeColumnsToContents()
        if is_same and not self.view.currentIndex().isValid():
            self.view.setCurrentIndex(self.model.index(min(row, len(self.model.rows)), place))
        self._explain()

    def _go_to_subject(self) -> None:
        self._follow()
        if (subject := self._context.selection.subject) and self.model.file and subject.place:
            row, place, *_ = map(int, (*subject.place[1:], 0))
            self.view.setCurrentIndex(self.model.index(row, place))

    def _explain(self) -> None:
        at = self.view.currentIndex()
        field = field_name(self.model.heading(at.column())) if at.isValid() else ""
        self.rename_group.setText(f"Rename this {self._group.removesuffix('s')} everywhere…")
        self.rename_group.setVisible(bool(self._group))
        meaning, problem = self._meanings.get(field), self.model.problem_at(at)
        advice = f"{field}: {meaning}" if meaning else "Type in a cell. An empty one takes the default."
        self.hint.setText(problem.message if problem else advice)  # The selection hides the cell's mark.
        self.hint.setToolTip(tip(self.hint.text()))

    @property
    def _group(self) -> str:
        """The kind of name in the current cell, if many rows can share it."""
        at, table = self.view.currentIndex(), AssetLibrary.table_in(self.model.file)
        if table and at.row() > (self.model.header or 0) and self.model.text(at.row(), at.column()).strip():
            return table.groups.get(field_name(self.model.heading(at.column())), "")
        return ""

    def _rename_group(self) -> None:
        at, kind, workspace = self.view.currentIndex(), self._group, self._context.workspace
        old = self.model.text(at.row(), at.column()).strip()

        def rename(new: str) -> None:
            if not (new := new.strip()):
                raise ValueError("It needs a name.")
            if new != old:
                workspace.edit(f"Rename {old}", follow_name(workspace.project, kind, old, new))

        ask_for_name(self, f"Rename {kind.removesuffix('s')}", old, rename)

    def _offer_columns(self) -> None:
        top = self.model.header or 0
        headings = self.model.rows[top] if self.model.rows else []
        self.columns.clear()
        for field, meaning in ({"name": "What it is called."} | self._meanings).items():
            if meaning and field not in map(field_name, headings):
                self.columns.addAction(field, partial(self._add_column, top, field)).setToolTip(tip(meaning))

    def _add_column(self, top: int, field: str) -> None:
        last = self.model.columnCount() - 1
        self.model.write("Add column", {(top, last): field})
        self.view.setCurrentIndex(self.model.index(top + 1, last))
        self.view.setFocus()

    def _selected(self) -> list[tuple[int, int]]:
        return [(index.row(), index.column()) for index in self.view.selectionModel().selectedIndexes()]

    def _copy(self) -> None:
        rows, columns = (sorted({place[axis] for place in self._selected()}) for axis in (0, 1))
        text = io.StringIO()
        csv.writer(text, csv.excel_tab).writerows([self.model.text(y, x) for x in columns] for y in rows)
        QApplication.clipboard().setText(text.getvalue())

    def _paste(self) -> None:
        top, left = min(self._selected(), default=(len(self.model.rows), 0))
        rows = csv.reader(io.StringIO(QApplication.clipboard().text(), newline=""), csv.excel_tab)
        cells = {(y, x): cell for y, row in enumerate(rows, top) for x, cell in enumerate(row, left)}
        self.model.write("Paste cells", cells)

    def _clear(self) -> None:
        self.model.write("Clear cells", dict.fromkeys(self._selected(), ""))

    def _repeat_rows(self, title: str, times: int) -> None:
        chosen, rows = {row for row, _ in self._selected()}, enumerate(self.model.rows)
        self.model.replace(title, [row for y, row in rows for _ in range(times if y in chosen else 1)])

    def _delete_columns(self) -> None:
        chosen = {x for _, x in self._selected()}
        rows = [[cell for x, cell in enumerate(row) if x not in chosen] for row in self.model.rows]
        self.model.replace("Delete columns", rows)
