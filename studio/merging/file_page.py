"""The page of the clash dialog that asks what is to become of a whole file."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from studio.look.widgets import label
from studio.merging.file_clashes import FileClash

_MOST_CHOICES = 3
_NOTE = "Your choice is made on disk at once. Until the merge is finished, git has both sides' versions."


class FilePage(QWidget):
    """One clash over a file, with a button for each way to settle it."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.file, self.why = label(wrap=True), label(wrap=True)
        self.file.setStyleSheet("font-size: 15px; font-weight: 600")
        self.why.setStyleSheet("font-size: 15px")
        self.buttons = [QPushButton(autoDefault=False) for _ in range(_MOST_CHOICES)]
        layout = QVBoxLayout(self)
        layout.setContentsMargins(32, 24, 32, 8)
        layout.setSpacing(12)
        layout.addWidget(self.file)
        layout.addWidget(self.why)
        for index, button in enumerate(self.buttons):
            button.setMinimumWidth(380)
            button.clicked.connect(partial(self._choose, index))
            layout.addWidget(button, alignment=Qt.AlignmentFlag.AlignLeft)
        layout.addWidget(label(_NOTE, tone="dim", wrap=True))
        layout.addStretch()

    def show_clash(self, clash: FileClash) -> None:
        self.file.setText(clash.file)
        self.why.setText(clash.why)
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(clash.choices))
        for button, choice in zip(self.buttons, clash.choices, strict=False):
            button.setText(choice.title.replace("&", "&&"))

    def _choose(self, index: int, _checked: bool = False) -> None:
        self.chosen.emit(index)
