"""File › Export game: packs the project as it has been edited."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from behaviours.assets.problems import BadInput, Problem, Report
from runtime.lint.subfolders import levels_in_use
from runtime.packing.choosing import left_out
from runtime.packing.exporting import LintErrors, export_game, notes_on
from runtime.packing.standalone import STAGES, build_standalone, folder_for
from runtime.project.archive import SUFFIX
from runtime.project.asset_kinds import is_document
from studio.look.widgets import Listing, label, set_tone, tip
from studio.outputs.dialogs import choose_output, may_write
from studio.outputs.kinds import GAME, STANDALONE
from studio.outputs.rule import Output
from studio.panels.context import Context

_MOST_ERRORS = 200


class ExportDialog(QDialog):
    """The dialog that exports the project as a game."""

    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self._context = context
        self._errors: list[Problem] = []
        self._is_building = False
        self.setWindowTitle("Export")
        self.resize(560, 340)
        self.levels, self.errors, self.files = Listing(), Listing(), Listing(2)
        self.files.setRootIsDecorated(True)
        self.files.setColumnWidth(0, 280)
        for listing in (self.levels, self.errors, self.files):
            listing.setObjectName("well")
        in_use = set(levels_in_use(context.workspace.project))
        for name in context.workspace.project.library.names("levels"):
            state = Qt.CheckState.Checked if name in in_use else Qt.CheckState.Unchecked
            QTreeWidgetItem(self.levels, [name]).setCheckState(0, state)
        self.standalone = QCheckBox("Also build a folder that plays with no Python installed")
        self.status = label(wrap=True)
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.export, self._close = QPushButton("Export…", default=True), QPushButton("Close")
        self._bar = QProgressBar(maximum=0)
        self._bar.hide()
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(self.export)
        buttons.addWidget(self._close)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        heading = label("Levels to pack, each with all that it uses", bold=True)
        for widget in (
            heading,
            self.levels,
            self.standalone,
            self.status,
            self.errors,
            self.files,
            self._bar,
        ):
            layout.addWidget(widget, 3 if widget is self.files else 0)
        layout.addLayout(buttons)
        self.levels.itemChanged.connect(self._review)
        self.errors.itemClicked.connect(self._go_to)
        self.errors.itemActivated.connect(self._go_to)
        self.export.clicked.connect(self._export)
        self._close.clicked.connect(self.reject)
        context.workspace.check()
        self._review()

    @property
    def chosen(self) -> list[str]:
        items = map(self.levels.topLevelItem, range(self.levels.topLevelItemCount()))
        return [item.text(0) for item in items if item and item.checkState(0) == Qt.CheckState.Checked]

    def reject(self) -> None:
        """During a build it only cancels that."""
        if not self._is_building:
            super().reject()
        self._is_building = False

    def _review(self) -> None:
        errors = Report(self._context.workspace.problems).errors
        self._list(errors)
        self.export.setEnabled(bool(self.chosen) and not errors)
        if not errors:
            self._say("The project has no errors." if self.chosen else "Choose at least one level.", "dim")

    def _list(self, errors: list[Problem]) -> None:
        self._errors = errors[:_MOST_ERRORS]
        self.files.hide()
        self.errors.clear()
        self.errors.setVisible(bool(errors))
        for error in self._errors:
            item = QTreeWidgetItem(self.errors, [str(error)])
            item.setIcon(0, self._context.look.icon("alert-circle", "failure"))
            item.setToolTip(0, tip(str(error)))
        if errors:
            self._say("These errors must be put right first. Click one to go to it.", "failure")

    def _go_to(self, item: QTreeWidgetItem) -> None:
        error = self._errors[self.errors.indexOfTopLevelItem(item)]
        self.reject()
        if is_document(error.file):
            self._context.go_to(error.file, error.place)

    def _export(self) -> None:
        workspace = self._context.workspace
        folder = workspace.project.folder or Path("game")
        start = (Path.home() if workspace.is_example else folder.parent) / f"{folder.name}{SUFFIX}"
        try:
            if not (path := choose_output(self, "Export the game", start, f"Games (*{SUFFIX})", GAME)):
                return
            if self.standalone.isChecked() and not may_write(Output(folder_for(path), STANDALONE), [folder]):
                return
            self._say("Packing the game, and trying it out…", "dim")
            self.status.repaint()
            files = export_game(workspace.project, path, self.chosen)
            self._show_files(files)
            done = "\n".join([f"Packed {len(files)} files into {path}.", *notes_on(workspace.project)])
            self._say(f"{done}\n{self._build(path)}" if self.standalone.isChecked() else done, "accent")
        except LintErrors as error:
            self._list(list(error.problems))
        except BadInput as error:
            self._say(f"{error}\n{error.problems[0].traceback}".strip(), "failure")

    def _show_files(self, packed: list[str]) -> None:
        left = left_out(self._context.workspace.project, packed)
        self._list([])
        self.files.clear()
        groups = (
            (f"Packed ({len(packed)})", "", dict.fromkeys(packed, "")),
            (
                f"Left out ({len(left)})",
                "To pack one, add it to Include in the project form" if left else "",
                left,
            ),
        )
        for title, advice, files in groups:
            group = QTreeWidgetItem(self.files, [title, advice])
            for file, why in files.items():
                QTreeWidgetItem(group, [file, why]).setToolTip(0, tip(file))
            group.setExpanded(files is left or not left)
        self.files.show()
        self.resize(max(self.width(), 680), max(self.height(), 560))

    def _build(self, game: Path) -> str:
        def going_on(stage: int) -> bool:
            self._say(f"{STAGES[stage]} ({stage + 1} of {len(STAGES)}). This takes a few minutes.", "dim")
            QApplication.processEvents()
            return self._is_building

        self._set_building(True)
        try:
            program = build_standalone(game, self._context.workspace.project.code.is_loaded, going_on)
        finally:
            self._set_building(False)
        return f"Built {program}. Send the whole of its folder." if program else "The build was cancelled."

    def _set_building(self, is_building: bool) -> None:
        self._is_building = is_building
        self._bar.setVisible(is_building)
        self._close.setText("Cancel" if is_building else "Close")
        for widget in (self.levels, self.standalone, self.export):
            widget.setEnabled(not is_building)

    def _say(self, text: str, tone: str) -> None:
        self.status.setText(text)
        set_tone(self.status, tone)


def show_export(window: QWidget, context: Context) -> None:
    context.session.play(False)
    dialog = ExportDialog(window, context)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
