"""Project › Settle clashes: each clash that a merge has left, with both sides drawn and a choice."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import UNSET
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QPushButton,
    QStackedWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from behaviours.assets.clashes import CLASHES, Clash, clashes_in
from behaviours.assets.problems import BadInput, Report
from behaviours.assets.wording import counted
from runtime.project.project import Project
from runtime.versioning.git import Repository
from runtime.versioning.merge_state import MergeState, merge_under_way, unmerged_files
from runtime.versioning.merging import Side, settle
from studio.documents.merge_uses import meaning_theirs
from studio.look.widgets import Listing, ShortLabel, label, listed, tip
from studio.merging.file_clashes import FileClash, file_clashes, settle_file
from studio.merging.file_page import FilePage
from studio.merging.sides import SidePane
from studio.panels.context import Context
from studio.review.labels import value_words

_CLASH = Qt.ItemDataRole.UserRole


def clashes_of(project: Project) -> dict[str, list[Clash]]:
    """By file. A list that is damaged is left to Problems."""
    found = {}
    for file, document in project.documents.items():
        if CLASHES in document:
            with suppress(BadInput):
                found[file] = clashes_in(document, file)
    return {file: clashes for file, clashes in sorted(found.items()) if clashes}


class ClashDialog(QDialog):
    """The list of clashes beside the two sides of the chosen one. Each choice is a step of the history."""

    def __init__(
        self,
        window: QWidget,
        context: Context,
        save: Callable[[], object],
        show_problems: Callable[[], object],
        reload: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._context, self._workspace = context, context.workspace
        self._clashes: list[tuple[str, int, Clash]] = []
        self._state: MergeState | None = None
        self._files: list[FileClash] = []
        self._kept: set[str] = set()  # git lists these until it is told.
        self._reload = reload
        self._last_row, self._has_had_clashes = 0, False
        self.setWindowTitle("Settle clashes")
        room = window.screen().availableSize()
        self.resize(min(1280, room.width() - 60), min(760, room.height() - 100))
        self.listing = Listing()
        self.listing.setObjectName("well")
        self.listing.setFixedWidth(270)
        self.listing.setIndentation(12)
        self.what, self.why = ShortLabel(), label(tone="dim", wrap=True)
        self.what.setStyleSheet("font-size: 15px; font-weight: 600")
        self.ours, self.theirs = SidePane("ours", context.look), SidePane("theirs", context.look)
        self.ending = label(wrap=True)
        self.ending.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.ending.setStyleSheet("font-size: 15px")
        self.ending.setContentsMargins(32, 24, 32, 8)
        self.ending.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.count = label(tone="dim")
        self.file_page = FilePage()
        self.file_page.chosen.connect(self._settle_file)
        titles = (
            "Ours for the rest of this file",
            "Theirs for the rest of this file",
            "Undo",
            "Show problems",
        )
        buttons = [QPushButton(title, autoDefault=False) for title in (*titles, "Save", "Close")]
        self.all_ours, self.all_theirs, self.undo, self.problems, self.save, close = buttons
        self._lay_out(buttons)
        for pane, whole in ((self.ours, self.all_ours), (self.theirs, self.all_theirs)):
            pane.take.clicked.connect(partial(self._take, pane.side, False))
            whole.clicked.connect(partial(self._take, pane.side, True))
            pane.level.moved.connect(self.ours.level.follow)
            pane.level.moved.connect(self.theirs.level.follow)
        history, keys = self._workspace.history, QKeySequence.StandardKey
        for standard, run in ((keys.Undo, history.undo), (keys.Redo, history.redo), (keys.Save, save)):
            QShortcut(standard, self).activated.connect(run)
        self.undo.clicked.connect(history.undo)
        self.save.clicked.connect(lambda: save())
        self.problems.clicked.connect(self.accept)
        self.problems.clicked.connect(lambda: show_problems())
        close.clicked.connect(self.reject)
        self.listing.currentItemChanged.connect(self._show_chosen)
        self.listing.itemSelectionChanged.connect(self._select_current)
        history.indexChanged.connect(self._refresh)
        context.look.changed.connect(self._refresh)
        self._workspace.saved.connect(self._refresh)
        self._workspace.checked.connect(self._show_ending)
        self._workspace.opened.connect(self.reject)
        self._refresh()

    def _lay_out(self, buttons: list[QPushButton]) -> None:
        self._pages, comparison = QStackedWidget(), QWidget()
        sides, middle, bottom = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        sides.addWidget(self.ours, 1)
        sides.addWidget(self.theirs, 1)
        right = QVBoxLayout(comparison)
        right.setContentsMargins(0, 0, 0, 0)
        right.addWidget(self.what)
        right.addWidget(self.why)
        right.addLayout(sides, 1)
        self._pages.addWidget(comparison)
        self._pages.addWidget(self.ending)
        self._pages.addWidget(self.file_page)
        middle.addWidget(self.listing)
        middle.addWidget(self._pages, 1)
        bottom.addWidget(self.count, 1)
        for button in buttons:
            bottom.addWidget(button)
        whole = QVBoxLayout(self)
        whole.addLayout(middle, 1)
        whole.addLayout(bottom)

    def choose(self, file: str, index: int) -> None:
        rows = [row for row, one in enumerate(self._clashes) if one[:2] == (file, index)]
        if rows:
            self.listing.setCurrentItem(self._items[rows[0]])

    @property
    def _row(self) -> int | None:
        item = self.listing.currentItem()
        return item.data(0, _CLASH) if item else None

    def _repository(self) -> Repository | None:
        with suppress(BadInput):  # The clashes are in the files, so they can be settled with no git.
            return Repository(folder) if (folder := self._workspace.project.folder) else None
        return None

    def _refresh(self) -> None:
        look, before, row = self._context.look, self._clashes, self._row or 0
        by_file = clashes_of(self._workspace.project)
        self._clashes = [(file, at, one) for file, own in by_file.items() for at, one in enumerate(own)]
        self._has_had_clashes |= bool(by_file)
        self._items: list[QTreeWidgetItem] = []
        self.listing.blockSignals(True)
        self.listing.clear()
        for file, clashes in by_file.items():
            heading = QTreeWidgetItem(self.listing, [file])
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setForeground(0, look.colour("dim"))
            heading.setIcon(0, look.icon(self._workspace.project.library.kind_of(file).icon or "cog", "dim"))
            for clash in clashes:
                item = QTreeWidgetItem(heading, [clash.what])
                item.setData(0, _CLASH, len(self._items))
                item.setToolTip(0, tip(f"{clash.what}: {clash.why}"))
                self._items.append(item)
        self.listing.expandAll()
        if len(self._clashes) > len(before) > 0 or (self._clashes and not before and self.isVisible()):
            known = {(file, one.what) for file, _, one in before}  # An undo has brought one back.
            row = next(
                (at for at, (file, _, one) in enumerate(self._clashes) if (file, one.what) not in known), row
            )
        if self._items:
            self.listing.setCurrentItem(self._items[min(row, len(self._items) - 1)])
        self.listing.blockSignals(False)
        if not before or not self._clashes:
            self._ask_git()
        left = len(self._clashes) + len(self._files)
        self.count.setText(f"{left:,} left to settle" if left else "")
        self.undo.setEnabled(self._workspace.history.undoText().startswith("Settle"))
        self.save.setEnabled(bool(self._workspace.unsaved))
        for widget in (self.listing, self.all_ours, self.all_theirs):
            widget.setVisible(bool(self._clashes))
        self._pages.setCurrentIndex(0 if self._clashes else 2 if self._files else 1)
        if self._files:
            self.file_page.show_clash(self._files[0])
        self._show_chosen()
        self._show_ending()

    def _ask_git(self) -> None:
        self._state, self._files = None, []
        with suppress(BadInput):
            if repository := self._repository():
                self._state = merge_under_way(repository)
                found = file_clashes(repository, self._state, self._workspace.project)
                self._files = [one for one in found if one.file not in self._kept]

    def _settle_file(self, index: int) -> None:
        clash, project = self._files[0], self._workspace.project
        choice = clash.choices[index]
        if unsaved := self._workspace.unsaved.keys() & {choice.deletes, choice.merges_into}:
            self.count.setText(f"Nothing was settled: save {min(unsaved)} first.")
            return
        assert project.folder is not None
        try:
            settle_file(project, project.folder, clash, choice)
        except BadInput as error:
            self.count.setText(f"Nothing was settled: {error}.")
            return
        self._kept.add(clash.file)
        self._files, self._has_had_clashes = self._files[1:], True
        self._reload()
        self._refresh()

    def _show_chosen(self) -> None:
        if (row := self._row) is None:
            if (heading := self.listing.currentItem()) and heading.childCount():
                self._pass_over(heading)
            return
        self._last_row = row
        file, index, clash = self._clashes[row]
        was = [step.value for step in clash.base if step.value is not UNSET]
        self.what.setText(clash.what)
        self.why.setText(
            f"In {file}, {clash.why}." + (f" Before, it was {value_words(was[0])}." if len(was) == 1 else "")
        )
        for pane, steps in ((self.ours, clash.ours), (self.theirs, clash.theirs)):
            pane.show_clash(self._workspace.project, file, index, steps)
            commit = getattr(self._state, pane.side, None)
            pane.commit.setText(f"{commit.author}, {commit.date}: {commit.subject}" if commit else "")
            pane.commit.setVisible(commit is not None)
        self.ours.level.focus = self.theirs.level.focus = self.ours.level.focus | self.theirs.level.focus

    def _pass_over(self, heading: QTreeWidgetItem) -> None:
        """A file's name is no clash, so the arrow keys go on to the next in their direction."""
        first = next(row for row, item in enumerate(self._items) if item.parent() is heading)
        self.listing.setCurrentItem(self._items[max(0, first - 1) if first == self._last_row else first])

    def _select_current(self) -> None:
        """The list goes on to select the name that was passed over, and so nothing."""
        if (row := self._row) is not None:
            self._items[row].setSelected(True)

    def _take(self, side: Side, is_for_file: bool, _checked: bool = False) -> None:
        if (row := self._row) is None:
            return
        file, index, clash = self._clashes[row]
        chosen = [at for own, at, _ in self._clashes if own == file] if is_for_file else [index]
        try:
            settled = settle(file, self._workspace.document(file), dict.fromkeys(chosen, side))
        except ValueError as error:
            self.count.setText(f"Nothing was settled: {error}.")
            return
        changes = {file: settled}
        for own, at, one in self._clashes:
            if side == "theirs" and own == file and at in chosen and one.uses:
                changes |= meaning_theirs(self._workspace.project.edited(changes), file, one)
        self._workspace.edit(f"Settle {file if is_for_file else clash.what} as {side}", changes)

    def _show_ending(self) -> None:
        errors = [one for one in Report(self._workspace.problems).errors if one.code != CLASHES]
        self.problems.setVisible(bool(errors) and not self._clashes and not self._files)
        if self._clashes or self._files:
            return
        waiting: list[str] = []
        with suppress(BadInput):
            waiting = list(unmerged_files(repository)) if (repository := self._repository()) else []
        if not (waiting or self._state or self._has_had_clashes):
            self.ending.setText("No merge has left a clash, and git is not in the middle of one.")
            return
        project = self._workspace.project
        others = [
            file
            for file in waiting
            if file not in project.documents and project.folder and (project.folder / file).exists()
        ]
        steps = [f"Mend what Problems lists: {counted(len(errors), 'error')}."] if errors else []
        steps += ["Save."] if self._workspace.unsaved else []
        steps += [f"Settle these in another program:\n{listed(others)}"] if others else []
        going_on = (
            self._state.going_on if self._state else "" if waiting else "git commit"
        )  # Or it was a stash.
        steps.append(
            f"Tell git, with your git client or in {self._workspace.project.folder}:\n\n"
            f"        git add --update .\n        {going_on}"
        )
        numbered = (f"{number}.  {step}" for number, step in enumerate(steps, 1))
        self.ending.setText("\n\n".join(("No clashes are left. To finish the merge:", *numbered)))
