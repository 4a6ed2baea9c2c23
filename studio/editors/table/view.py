"""The grid of the table editor, in which a cell that names something is picked."""

from typing import Any, TypeAlias

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex
from PySide6.QtWidgets import QTableView

from behaviours.assets.tables import field_name
from runtime.project.asset_library import AssetLibrary
from studio.editors.table.model import TableModel
from studio.inspector.document_fields import Fields, fields_of
from studio.inspector.pickers import OptionFinder
from studio.inspector.rows import Editor
from studio.panels.context import Context

_Trigger: TypeAlias = QTableView.EditTrigger
_ROWS_MEASURED = 100  # For the columns' widths, around those in view. Qt's 1,000 would slow each edit.


class TableView(QTableView):
    """A table's grid. F2 or a double-click opens the picker of a cell that has one."""

    def __init__(self, context: Context, model: TableModel) -> None:
        super().__init__()
        self._context, self._model = context, model
        self.setModel(model)
        self.horizontalHeader().setResizeContentsPrecision(_ROWS_MEASURED)

    def edit(  # type: ignore[override]
        self, index: QModelIndex, trigger: _Trigger = _Trigger.AllEditTriggers, event: QEvent | None = None
    ) -> bool:
        is_asked = trigger in (_Trigger.DoubleClicked, _Trigger.EditKeyPressed)
        if not (is_asked and (editor := self._picker(index))):
            return super().edit(index, trigger, event)  # type: ignore[arg-type]
        cell = QPersistentModelIndex(index)

        def take(value: Any) -> None:
            if cell.isValid():
                self._model.setData(cell, "" if value is None else value)

        OptionFinder(self.viewport(), self.visualRect(index), self._context.look, editor, index.data(), take)
        return True

    def _picker(self, index: QModelIndex) -> Editor | None:
        model = self._model
        table = AssetLibrary.table_in(model.file)
        if table is None or model.header is None or index.row() <= model.header:
            return None
        field = fields_of(table.row).get(field_name(model.heading(index.column())))
        editor = field and Fields(self._context.workspace, "", ()).editor_of(field)
        return editor if editor and editor.kind == "choice" else None
