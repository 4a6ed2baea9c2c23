"""The node types that can be added, with a search field."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QTreeWidgetItem, QVBoxLayout, QWidget

from studio.editors.tree.node_search import matching, nothing_fits
from studio.editors.tree.pointer import NODE_MIME
from studio.look.theme import kind_role
from studio.look.widgets import Listing, tip
from studio.panels.context import Context

_TYPE = Qt.ItemDataRole.UserRole


class _Types(Listing):
    """The palette's list of node types, from which one can be dragged."""

    def mimeData(self, items: Sequence[QTreeWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(NODE_MIME, items[0].data(0, _TYPE).encode())
        return data


class Palette(QWidget):
    """The searchable panel of the node types that can be added to a tree."""

    chosen = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.types = _Types()
        self.types.setDragEnabled(True)
        self.types.setMinimumWidth(self.fontMetrics().horizontalAdvance("Random Selector") + 52)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 6, 4, 0)
        layout.addWidget(self.search)
        layout.addWidget(self.types)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._choose)
        self.search.installEventFilter(self)
        self.types.itemDoubleClicked.connect(self._choose)
        self.types.installEventFilter(self)
        context.look.changed.connect(self._fill)
        context.workspace.opened.connect(self._fill)
        context.workspace.recoded.connect(self._fill)
        context.workspace.redeclared.connect(self._fill)
        self._fill()

    @property
    def current_type(self) -> str:
        item = self.types.currentItem()
        return str(item.data(0, _TYPE)) if item else ""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if watched is self.search and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                return QApplication.sendEvent(self.types, event)
            if watched is self.types and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._choose()
                return True
        return False

    def _fill(self) -> None:
        self.types.clear()
        self.types.advice = nothing_fits(self.search.text())
        found = matching(self._context.workspace.project.catalog.values(), self.search.text())
        for cls in (one for one in found if not isinstance(one, str)):
            item = QTreeWidgetItem(self.types, [cls.title()])
            item.setIcon(0, self._context.look.icon(cls.icon, kind_role(cls.kind)))
            item.setData(0, _TYPE, cls.__name__)
            item.setToolTip(0, tip(f"{cls.summary()}\nDouble-click to add it, or drag it onto a node."))
        if self.search.text() and (first := self.types.topLevelItem(0)):
            self.types.setCurrentItem(first)

    def _choose(self) -> None:
        if item := self.types.currentItem():
            name = item.data(0, _TYPE)
            self.search.clear()
            self.chosen.emit(name)
