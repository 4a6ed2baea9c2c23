"""What an import or an export could not keep, as text that can be copied."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from behaviours.assets.problems import Problem
from studio.look.widgets import label


class ReportView(QPlainTextEdit):
    """A read-only text box for the notes of an import or an export."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)

    def show_notes(self, notes: Sequence[Problem], source: Path, otherwise: str = "") -> None:
        """The notes need not name `source`, nor the folder that it is in."""

        def line(note: Problem) -> str:
            file = "" if note.file == str(source) else note.file.removeprefix(f"{source.parent}{os.sep}")
            short = replace(note, file=file)
            return f"•  Error: {short}" if note.severity == "error" else f"•  {short}"

        self.setPlainText("\n".join(map(line, notes)) or otherwise)


class ExportReport(QDialog):
    """The dialog that lists what a tree's export could not keep."""

    def __init__(self, window: QWidget, path: Path, notes: Sequence[Problem]) -> None:
        super().__init__(window)
        self.setWindowTitle("Export report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(720, 380)
        self.report, close = ReportView(), QPushButton("Close", default=True)
        self.report.show_notes(notes, path)
        close.clicked.connect(self.accept)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(
            label(f"{path.name} is written. It differs from the tree in these ways.", wrap=True, bold=True)
        )
        layout.addWidget(self.report)
        layout.addWidget(close, alignment=Qt.AlignmentFlag.AlignRight)


@contextmanager
def waiting() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()
