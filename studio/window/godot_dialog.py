"""File › Export to Godot: writes the project as it has been edited, and lists what the game must supply."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from behaviours.assets.problems import BadInput
from runtime.godot.exporting import export_to_godot
from runtime.godot.needs import Need, Needs
from runtime.godot.writing import EditedFiles
from studio.look.widgets import Listing, label, set_tone, tip
from studio.panels.context import Context

_MOST_ERRORS = 200
_REPORT_HEIGHT = 480


class GodotDialog(QDialog):
    """The dialog that exports the project to a Godot project."""

    def __init__(self, window: QWidget, context: Context, settings: QSettings) -> None:
        super().__init__(window)
        self._context, self._settings = context, settings
        # Each project has its own, so that one is never exported over another's game by habit.
        self._setting = f"godot folders/{quote(str(context.workspace.project.folder), safe='')}"
        self.setWindowTitle("Export to Godot")
        self.resize(720, 0)
        self.folder = QLineEdit(str(settings.value(self._setting, "")))
        self.folder.setPlaceholderText("The folder that has project.godot, or an empty one")
        self.status = label("Only addons/skulk is written. Export again after each change.", wrap=True)
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        set_tone(self.status, "dim")
        self.report = Listing(2)
        self.report.setObjectName("well")
        self.report.setColumnWidth(0, 260)
        self.report.hide()
        self.export, self.replace = QPushButton("Export", default=True), QPushButton("Replace them")
        self.replace.hide()
        browse, close = QPushButton("Browse…"), QPushButton("Close")
        choosing, buttons = QHBoxLayout(), QHBoxLayout()
        choosing.addWidget(self.folder)
        choosing.addWidget(browse)
        buttons.addWidget(self.replace)
        buttons.addStretch()
        buttons.addWidget(self.export)
        buttons.addWidget(close)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(label("Godot project", bold=True))
        layout.addLayout(choosing)
        layout.addWidget(self.status)
        layout.addWidget(self.report, 1)
        layout.addLayout(buttons)
        self.folder.textChanged.connect(self._folder_changed)
        browse.clicked.connect(self._browse)
        self.export.clicked.connect(lambda: self._export(force=False))
        self.replace.clicked.connect(lambda: self._export(force=True))
        close.clicked.connect(self.reject)
        self._folder_changed()

    def _folder_changed(self) -> None:
        self.export.setEnabled(bool(self.folder.text().strip()))
        self.replace.hide()

    def _browse(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Choose the Godot project", self.folder.text()):
            self.folder.setText(chosen)

    def _export(self, force: bool) -> None:
        self.replace.hide()
        self.report.clear()
        try:
            destination = Path.home() / self.folder.text().strip().removeprefix("~/")
            exported = export_to_godot(self._context.workspace.project, destination, force)
        except EditedFiles as error:
            self._list_faults([problem.file for problem in error.problems])
            self._say("Nothing was exported, since these files are not as Skulk wrote them.", "failure")
            self.replace.show()
        except BadInput as error:
            self._list_faults([str(problem) for problem in error.problems])
            self._say("Nothing was exported.", "failure")
        else:
            self._settings.setValue(self._setting, self.folder.text())
            self._list_needs(exported.needs)
            self._say(exported.summary, "accent")
        self.report.show()
        if (growth := _REPORT_HEIGHT - self.height()) > 0:
            self.setGeometry(self.geometry().adjusted(0, -growth // 2, 0, growth // 2))

    def _list_faults(self, lines: list[str]) -> None:
        self.report.setRootIsDecorated(False)
        self.report.setWordWrap(True)
        for line in lines[:_MOST_ERRORS]:
            item = QTreeWidgetItem(self.report, [line])
            item.setFirstColumnSpanned(True)
            item.setIcon(0, self._context.look.icon("alert-circle", "failure"))
            item.setToolTip(0, tip(line))

    def _list_needs(self, needs: Needs) -> None:
        self.report.setRootIsDecorated(True)
        refused = QTreeWidgetItem(self.report, [f"Cannot run in Godot ({len(needs.cannot_run)})"])
        _add_rows(refused, needs.cannot_run)
        supplied = QTreeWidgetItem(self.report, [f"The game must supply ({len(needs.to_supply)})"])
        for advice, listed in groupby(needs.to_supply, lambda need: need.advice):
            _add_rows(supplied, listed)
            note = QTreeWidgetItem(supplied, [advice])
            note.setFirstColumnSpanned(True)
            note.setForeground(0, self.report.palette().placeholderText())
        self.report.expandAll()

    def _say(self, text: str, tone: str) -> None:
        self.status.setText(text)
        set_tone(self.status, tone)


def _add_rows(group: QTreeWidgetItem, needs: Iterable[Need]) -> None:
    for need in needs:
        files = ", ".join(need.files)
        QTreeWidgetItem(group, [need.title, files]).setToolTip(1, tip(files))


def show_godot_export(window: QWidget, context: Context, settings: QSettings) -> None:
    context.session.play(False)
    dialog = GodotDialog(window, context, settings)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
