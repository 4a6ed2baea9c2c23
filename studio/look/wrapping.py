"""Rows whose text wraps."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTreeView


class Wrapping(QStyledItemDelegate):
    """A delegate that wraps a cell's text and makes its row tall enough.

    A tree view does not tell its delegate how wide a cell is, so its rows would never grow.
    """

    def __init__(self, listing: QTreeView) -> None:
        super().__init__(listing)
        self._listing = listing

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.WrapText

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        metrics, room = self._listing.fontMetrics(), self._listing.columnWidth(index.column()) - 16
        if index.data(Qt.ItemDataRole.DecorationRole):
            room -= option.decorationSize.width() + 6
        text = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(room, text.height() + 6)
