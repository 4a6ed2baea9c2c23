"""The project's assets, by kind."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem, QVBoxLayout, QWidget

from behaviours.assets.kinds import folder_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Problem
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.media import kind_of
from studio.look.search_field import SearchField
from studio.look.widgets import Listing, tip
from studio.look.wording import marked_unsaved, short_names
from studio.media.thumbnails import ICONS
from studio.panels.context import Context

_FILE = Qt.ItemDataRole.UserRole


class ProjectBrowser(Listing):
    """The list of the project's assets by kind, which opens them."""

    def __init__(self, context: Context) -> None:
        super().__init__(advice="No asset has that name.")
        self._context = context
        self.assets: dict[str, QTreeWidgetItem] = {}
        self._shown: dict[str, object] = {}  # What each row was last filled from.
        self._words: list[str] = []
        self.setRootIsDecorated(True)
        self.setIndentation(14)
        self.itemPressed.connect(self._open)
        self.itemActivated.connect(self._open)
        workspace = context.workspace
        for signal in (workspace.checked, workspace.saved, workspace.changed, context.look.changed):
            signal.connect(self._refresh)
        context.selection.subject_changed.connect(self._follow)
        self._refresh()

    def narrow(self, words: list[str]) -> None:
        """Shows only the assets whose kind and name have all of the words."""
        self._words = words
        for heading in filter(None, map(self.topLevelItem, range(self.topLevelItemCount()))):
            items = [*filter(None, map(heading.child, range(heading.childCount())))]
            for item in items:
                file = item.data(0, _FILE)
                name = f"{heading.text(0)} {file if kind_of(file) else item.text(0)}".lower()
                item.setHidden(not all(word in name for word in words))
            heading.setHidden(all(item.isHidden() for item in items))
            heading.setExpanded(heading.isExpanded() or bool(words))

    def _refresh(self) -> None:
        workspace, look = self._context.workspace, self._context.look
        library = workspace.project.library
        named = {kind: [library.file(kind, name) for name in library.names(kind)] for kind in ASSET_KINDS}
        files = {kind: [file for file in named[kind] if file.startswith(kind)] for kind in named}
        files |= {kind: workspace.project.media.names(kind) for kind in ICONS}
        if [file for group in files.values() for file in group] != list(self.assets):
            self.clear()
            self.assets, self._shown = {}, {}
            for kind, group in ((kind, group) for kind, group in files.items() if group):
                heading = QTreeWidgetItem(self, [kind.capitalize()])
                heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.assets |= {file: QTreeWidgetItem(heading) for file in group}
            self.expandAll()
        unsaved = workspace.unsaved
        errors = {problem.file: problem for problem in workspace.problems if problem.severity == "error"}
        errors |= _errors_by_media(workspace.problems)
        short = short_names(workspace.project.media.files)
        for file, item in self.assets.items():
            if self._shown.get(file) == (facts := (file in unsaved, errors.get(file), look.theme.name)):
                continue
            self._shown[file] = facts
            name = short.get(file) or asset_name(file)
            icon = ICONS.get(workspace.project.media_kind(file)) or ASSET_KINDS[folder_of(file)].icon
            item.setText(0, marked_unsaved(name, file in unsaved))
            item.setData(0, _FILE, file)
            item.setIcon(
                0, look.icon("alert-circle", "failure") if file in errors else look.icon(icon, "dim")
            )
            item.setToolTip(0, tip(str(errors.get(file, file))))
        if self._words:
            self.narrow(self._words)

    def _follow(self) -> None:
        subject = self._context.selection.subject
        self.clearSelection()
        if subject and subject.file in self.assets:
            self.assets[subject.file].setSelected(True)
            self.scrollToItem(self.assets[subject.file])

    def _open(self, item: QTreeWidgetItem) -> None:
        if file := item.data(0, _FILE):
            self._context.open(file)


def _errors_by_media(problems: list[Problem]) -> dict[str, Problem]:
    """The fault of a picture or a sound is told at the field that names it, and starts with its path."""
    named = ((one.message.partition(": ")[0], one) for one in problems if one.severity == "error")
    return {path: problem for path, problem in named if kind_of(path)}


class ProjectPanel(QWidget):
    """The panel with the list of the project's assets, under a search field."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.browser = ProjectBrowser(context)
        self.search = SearchField("Search the project", self.browser)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 6, 4, 0)
        layout.addWidget(self.search)
        layout.addWidget(self.browser)
        self.search.textChanged.connect(self._narrow)
        context.workspace.opened.connect(self.search.clear)
        context.selection.opened.connect(self._show_opened)

    def _narrow(self) -> None:
        self.browser.narrow(self.search.words)

    def _show_opened(self) -> None:
        """A search does not hide an asset that has just been made, or opened some other way."""
        subject = self._context.selection.subject
        if subject and (item := self.browser.assets.get(subject.file)) and item.isHidden():
            self.search.clear()
            self.browser.scrollToItem(item)
