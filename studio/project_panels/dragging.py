"""A list of folders whose rows can be dragged into one another."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QDrag, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractItemView, QTreeWidgetItem

from behaviours.assets.kinds import parent_of
from studio.documents.folder_edits import why_not_move
from studio.look.widgets import Listing

PATH = Qt.ItemDataRole.UserRole


class FolderListing(Listing):
    """Rows of folders and files. A drop moves no row itself: it is reported, and the project is edited."""

    dropped = Signal(list, str)  # The paths, and the folder that they are to go in.

    def __init__(self, advice: str) -> None:
        super().__init__(advice=advice)
        self.folders: dict[str, QTreeWidgetItem] = {}  # The headings too.
        self._target, self._is_dragging = "", False
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)
        self.setAutoExpandDelay(700)

    @property
    def chosen(self) -> list[str]:
        """The paths of the selected rows."""
        return [item.data(0, PATH) for item in self.selectedItems()]

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Qt's own would remove the rows after a move, though the list has been made anew by then."""
        drag = QDrag(self)
        drag.setMimeData(self.model().mimeData(self.selectedIndexes()))
        drag.setPixmap(self.viewport().grab(self.visualItemRect(self.selectedItems()[0])))
        drag.setHotSpot(QPoint(-12, -12))
        self._is_dragging = True  # Another list's rows come as the same type of data.
        drag.exec(Qt.DropAction.MoveAction)
        self._is_dragging = False
        self._aim_at("")

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # It scrolls at the edges, and opens a folder that is lingered over.
        self._aim_at(self._folder_under(event))
        event.setAccepted(bool(self._target))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._aim_at("")

    def dropEvent(self, event: QDropEvent) -> None:
        target = self._folder_under(event)
        self.dragLeaveEvent(QDragLeaveEvent())
        event.setAccepted(bool(target))
        if target:
            self.dropped.emit(self.chosen, target)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if item := self.folders.get(self._target):
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(self.palette().link(), 2))
                painter.drawRoundedRect(self.visualItemRect(item).adjusted(1, 1, -1, -1), 3, 3)

    def _folder_under(self, event: QDropEvent) -> str:
        """Over an asset, it is the asset's. "" if the selected rows cannot go there, or are there."""
        if not self._is_dragging:
            return ""
        item, paths = self.itemAt(event.position().toPoint()), self.chosen
        if item is None or not all(
            one.flags() & Qt.ItemFlag.ItemIsDragEnabled for one in self.selectedItems()
        ):
            return ""
        path = item.data(0, PATH)
        folder = path if path in self.folders else parent_of(path)
        is_move = any(parent_of(one) != folder for one in paths)
        return folder if is_move and folder in self.folders and not why_not_move(paths, folder) else ""

    def _aim_at(self, folder: str) -> None:
        self._target = folder
        self.viewport().update()
