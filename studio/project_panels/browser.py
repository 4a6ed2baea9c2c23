"""The project's assets, by kind."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem

from behaviours.assets.kinds import folder_of
from behaviours.assets.library import asset_name
from runtime.project.asset_kinds import ASSET_KINDS
from studio.look.widgets import Listing, tip
from studio.look.wording import marked_unsaved
from studio.panels.context import Context

_FILE = Qt.ItemDataRole.UserRole


class ProjectBrowser(Listing):
    """The panel that lists the project's assets by kind, and opens them."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.assets: dict[str, QTreeWidgetItem] = {}
        self.setRootIsDecorated(True)
        self.setIndentation(14)
        self.itemPressed.connect(self._open)
        self.itemActivated.connect(self._open)
        workspace = context.workspace
        for signal in (workspace.checked, workspace.saved, workspace.changed, context.look.changed):
            signal.connect(self._refresh)
        context.selection.subject_changed.connect(self._follow)
        self._refresh()

    def _refresh(self) -> None:
        workspace, look = self._context.workspace, self._context.look
        library = workspace.project.library
        named = {kind: [library.file(kind, name) for name in library.names(kind)] for kind in ASSET_KINDS}
        files = {kind: [file for file in named[kind] if file.startswith(kind)] for kind in named}
        if [file for group in files.values() for file in group] != list(self.assets):
            self.clear()
            self.assets = {}
            for kind, group in ((kind, group) for kind, group in files.items() if group):
                heading = QTreeWidgetItem(self, [kind.capitalize()])
                heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.assets |= {file: QTreeWidgetItem(heading) for file in group}
            self.expandAll()
        unsaved = workspace.unsaved
        errors = {problem.file: problem for problem in workspace.problems if problem.severity == "error"}
        for file, item in self.assets.items():
            item.setText(0, marked_unsaved(asset_name(file), file in unsaved))
            item.setData(0, _FILE, file)
            kind = folder_of(file)
            item.setIcon(
                0,
                look.icon("alert-circle", "failure")
                if file in errors
                else look.icon(ASSET_KINDS[kind].icon, "dim"),
            )
            item.setToolTip(0, tip(str(errors.get(file, file))))

    def _follow(self) -> None:
        subject = self._context.selection.subject
        self.clearSelection()
        if subject and subject.file in self.assets:
            self.assets[subject.file].setSelected(True)
            self.scrollToItem(self.assets[subject.file])

    def _open(self, item: QTreeWidgetItem) -> None:
        if file := item.data(0, _FILE):
            self._context.open(file)
