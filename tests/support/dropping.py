"""Drops files on a widget, as a file manager does."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.support.designer import LEFT, PLAIN


def drop_files(widget, paths, at=None):
    data, actions = QMimeData(), Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    at = QPointF(at or QPoint(9, 9))
    for event in (
        QDragEnterEvent(at, actions, data, LEFT, PLAIN),
        QDropEvent(at, actions, data, LEFT, PLAIN),
    ):
        QApplication.sendEvent(widget, event)
        assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
    QApplication.processEvents()
