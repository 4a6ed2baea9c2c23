"""The project's assets, by kind and folder."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTreeWidgetItem, QVBoxLayout, QWidget

from behaviours.assets.kinds import folder_of, parent_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Problem
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.media import kind_of
from studio.documents.folders import folders_above
from studio.look.search_field import SearchField
from studio.look.widgets import tip
from studio.look.wording import marked_unsaved, short_names
from studio.media.thumbnails import ICONS
from studio.panels.context import Context
from studio.project_panels.dragging import PATH, FolderListing

_Flag = Qt.ItemFlag
_FIXED = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable | _Flag.ItemIsDropEnabled
_MOVABLE = _FIXED | _Flag.ItemIsDragEnabled


class ProjectBrowser(FolderListing):
    """The list of the project's assets by kind and folder, which opens them."""

    def __init__(self, context: Context) -> None:
        super().__init__(advice="No asset has that name.")
        self._context = context
        self.assets: dict[str, QTreeWidgetItem] = {}
        self._unread: dict[str, QTreeWidgetItem] = {}
        self._listed: object = None  # What the rows were made from.
        self._files: dict[str, list[str]] = {}  # By kind, those that have rows.
        self._subfolders: set[str] = set()
        self._shown: dict[str, object] = {}  # What each row was last filled from.
        self._is_open: dict[str, bool] = {}  # Each folder that has been opened or folded, outside a search.
        self._words: list[str] = []
        self.setRootIsDecorated(True)
        self.setIndentation(14)
        self.itemPressed.connect(self._press)
        self.itemClicked.connect(self._click)
        self.itemActivated.connect(self._open)
        self.itemExpanded.connect(self._note_folding)
        self.itemCollapsed.connect(self._note_folding)
        workspace = context.workspace
        workspace.opened.connect(self._is_open.clear)
        for signal in (workspace.checked, workspace.saved, workspace.changed, workspace.folders.changed):
            signal.connect(self._refresh)
        context.look.changed.connect(self._refresh)
        context.selection.subject_changed.connect(self._follow)
        self._refresh()

    def narrow(self, words: list[str]) -> None:
        """Shows only the assets whose kind, folders and name have all of the words."""
        self._words = words
        rows = (*self.assets.items(), *self._unread.items(), *self.folders.items())
        holding = set() if words else {item for _, item in rows}
        for path, item in rows:
            if item in holding:
                continue
            above = item.parent()
            name = f"{above.data(0, PATH) if above else ''} {path.removesuffix('.json')}".lower()
            fits = all(word in name for word in words)
            row: QTreeWidgetItem | None = item
            while fits and row and row not in holding:
                holding.add(row)
                row = row.parent()
        for item in (*self.assets.values(), *self._unread.values(), *self.folders.values()):
            if item.isHidden() == (item in holding):
                item.setHidden(item not in holding)
        for folder, item in self.folders.items():
            item.setExpanded(bool(words) or self._is_open.get(folder, "/" not in folder))
            # The arrows and Enter in the search field are to go from match to match.
            flags = _MOVABLE if "/" in folder else _FIXED
            item.setFlags(flags & ~_Flag.ItemIsSelectable if words else flags)

    def choose(self, paths: Iterable[str], like: str = "") -> None:
        """Selects those rows, and puts them in view. A folder is opened if the one it is `like` was."""
        self.clearSelection()
        for path in paths:
            if item := self.assets.get(path) or self.folders.get(path):
                item.setSelected(True)
                if self._is_open.get(like):
                    item.setExpanded(True)
                self.scrollToItem(item)

    def _refresh(self) -> None:
        workspace, look = self._context.workspace, self._context.look
        project, library = workspace.project, workspace.project.library
        named = {kind: [library.file(kind, name) for name in library.names(kind)] for kind in ASSET_KINDS}
        # Of two with one name, only one is found by it. A row of a table is listed as its table.
        files = {
            kind: list(dict.fromkeys(filter(ASSET_KINDS[kind].holds, (*named[kind], *library.broken))))
            for kind in named
        }
        files |= {kind: project.media.names(kind) for kind in ICONS}
        folders, kinds = workspace.folders.of(project), [kind for kind in files if files[kind]]
        listed = (
            kinds,
            set(map(folder_of, folders)),
            library.unread and (library.unread, folders),
            look.theme.name,
        )
        if self._listed != listed:
            self._listed = listed
            self._relist(partial(self._make_rows, files, folders))
        elif (files, folders) != (self._files, self._subfolders):
            self._relist(partial(self._place_rows, files, folders))
        unsaved = workspace.unsaved
        errors = {problem.file: problem for problem in workspace.problems if problem.severity == "error"}
        errors |= _errors_by_media(workspace.problems)
        short = short_names(project.media.files)
        for file, item in self.assets.items():
            facts = file in unsaved, errors.get(file), short.get(file), look.theme.name
            if self._shown.get(file) == facts:
                continue
            self._shown[file] = facts
            icon = ICONS[kind_of(file)] if file in short else ASSET_KINDS[folder_of(file)].icon
            item.setText(0, marked_unsaved(short.get(file) or asset_name(file), file in unsaved))
            item.setIcon(
                0, look.icon("alert-circle", "failure") if file in errors else look.icon(icon, "dim")
            )
            item.setToolTip(0, tip(str(errors.get(file, file))))
        self._mark_folders(folders_above(unsaved), folders_above(errors))

    def _mark_folders(self, unsaved: set[str], faulty: set[str]) -> None:
        """So that folding one hides no news."""
        look = self._context.look
        for folder, item in self.folders.items():
            facts = folder in unsaved, folder in faulty, look.theme.name
            if "/" in folder and self._shown.get(folder) != facts:
                self._shown[folder] = facts
                icon = ("folder-alert", "failure") if folder in faulty else ("folder", "dim")
                item.setText(0, marked_unsaved(posixpath.basename(folder), folder in unsaved))
                item.setIcon(0, look.icon(*icon))
                item.setToolTip(0, tip(folder))

    def _relist(self, change_rows: Callable[[], None]) -> None:
        chosen, scrolled = self.chosen, self.verticalScrollBar().value()
        change_rows()
        self.narrow(self._words)
        library = self._context.workspace.project.library
        for path in chosen:
            if item := self.assets.get(library.file_like(path)) or self.folders.get(path):
                item.setSelected(True)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _make_rows(self, files: dict[str, list[str]], folders: set[str]) -> None:
        self.clear()
        self.assets, self.folders, self._unread, self._shown = {}, {}, {}, {}
        headings, self._subfolders, holding = [], set(), set(map(folder_of, folders))
        for kind, group in files.items():
            if group or kind in holding:
                self.folders[kind] = heading = QTreeWidgetItem([kind.capitalize()])
                heading.setData(0, PATH, kind)
                headings.append(heading)
        self._place_rows(files, folders)
        self.addTopLevelItems(headings)
        self._unread = {
            file: self._unread_row(problem)
            for file, problem in self._context.workspace.project.library.unread.items()
            if parent_of(file) in self.folders
        }

    def _place_rows(self, files: dict[str, list[str]], folders: set[str]) -> None:
        """Only the rows of those that have come or gone are touched."""
        self._files, old, self.assets = files, self.assets, {}
        for file in old.keys() - {file for group in files.values() for file in group}:
            self._shown.pop(file, None)
            (old[file].parent() or self.invisibleRootItem()).removeChild(old[file])
        for folder in sorted(self._subfolders - folders, reverse=True):  # The inner ones first.
            self._shown.pop(folder, None)
            if item := self.folders.pop(folder, None):
                self.folders[parent_of(folder)].removeChild(item)
        self._subfolders, rows = folders, Counter[str]()  # How many each folder has so far.
        for folder in sorted((one for one in folders if folder_of(one) in self.folders), key=str.casefold):
            above = parent_of(folder)
            if folder not in self.folders:
                self.folders[folder] = _row(self.folders[above], folder, _MOVABLE, rows[above])
            rows[above] += 1
        for kind, group in files.items():
            is_movable = kind in ASSET_KINDS and not ASSET_KINDS[kind].is_generated
            for file in group:
                folder = parent_of(file) if is_movable else kind
                flags = _MOVABLE if is_movable else _FIXED
                self.assets[file] = old.get(file) or _row(self.folders[folder], file, flags, rows[folder])
                rows[folder] += 1

    def _unread_row(self, problem: Problem) -> QTreeWidgetItem:
        """It is greyed out, and says why when it is pointed at."""
        item = _row(self.folders[parent_of(problem.file)], problem.file, _Flag.NoItemFlags)
        item.setText(0, posixpath.basename(problem.file))
        item.setIcon(0, self._context.look.icon("file-hidden", "dim"))
        item.setToolTip(0, tip(str(problem)))
        return item

    def _note_folding(self, item: QTreeWidgetItem) -> None:
        if not self._words:
            self._is_open[item.data(0, PATH)] = item.isExpanded()

    def _follow(self) -> None:
        subject = self._context.selection.subject
        if subject and subject.file not in self.assets:  # It may have just been moved.
            self._refresh()
        if subject and self.chosen == [subject.file]:  # Each change of selection refreshes every menu.
            self.scrollToItem(self.selectedItems()[0])
        else:
            self.choose([subject.file] if subject else [])

    def _press(self, item: QTreeWidgetItem) -> None:
        """For the menu. The left button opens nothing until it is let go, since it may begin a drag."""
        if QApplication.mouseButtons() & Qt.MouseButton.RightButton and len(self.selectedItems()) == 1:
            self._open(item)

    def _click(self, item: QTreeWidgetItem) -> None:
        if len(self.selectedItems()) == 1 and item.isSelected():
            self._open(item)

    def _open(self, item: QTreeWidgetItem) -> None:
        if (file := item.data(0, PATH)) in self.assets:
            self._context.open(file)


def _row(parent: QTreeWidgetItem, path: str, flags: Qt.ItemFlag, at: int | None = None) -> QTreeWidgetItem:
    item = QTreeWidgetItem()
    item.setData(0, PATH, path)
    item.setFlags(flags)
    parent.insertChild(parent.childCount() if at is None else at, item)
    return item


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
        context.workspace.moved.connect(self._keep_subject)
        context.selection.opened.connect(self._show_opened)

    def _narrow(self) -> None:
        self.browser.narrow(self.search.words)
        subject = self._context.selection.subject
        if subject and not self.search.words:  # What was found stays in view.
            self.browser.choose([subject.file])

    def _keep_subject(self, moves: dict[str, str]) -> None:
        subject = self._context.selection.subject
        if subject and subject.file in moves:
            self._context.selection.inspect(replace(subject, file=moves[subject.file]))

    def _show_opened(self) -> None:
        """A search does not hide an asset that has just been made, or opened some other way."""
        subject = self._context.selection.subject
        if subject and (item := self.browser.assets.get(subject.file)) and item.isHidden():
            self.search.clear()
            self.browser.scrollToItem(item)
