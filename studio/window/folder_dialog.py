"""Asks which folder to move assets to."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from studio.look.widgets import Listing

_Button = QDialogButtonBox.StandardButton


class FolderDialog(QDialog):
    """A list of folders, under a field for a new one. It stays open while `use` raises `ValueError`."""

    def __init__(self, parent: QWidget, folders: list[str], own: str, use: Callable[[str], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Move to folder")
        self._use = use
        self.path, self.listing = QLineEdit(own), Listing()
        self.path.setAccessibleName("Folder")
        self.path.selectAll()
        self.refusal = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.refusal.hide()
        for folder in folders:
            item = QTreeWidgetItem(self.listing, [folder])
            if folder == own:
                self.listing.setCurrentItem(item)
        self.listing.currentItemChanged.connect(lambda item: self.path.setText(item.text(0)))
        self.listing.itemDoubleClicked.connect(self.accept)
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        buttons.button(_Button.Ok).setText("Move")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (
            QLabel("Choose a folder, or type a new one:"),
            self.path,
            self.listing,
            self.refusal,
            buttons,
        ):
            layout.addWidget(widget)
        self.resize(360, 380)

    def accept(self) -> None:
        try:
            self._use(self.path.text())
        except ValueError as error:
            self.refusal.setText(str(error))
            self.refusal.show()
        else:
            super().accept()
