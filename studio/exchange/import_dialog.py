"""Shows what a file would bring, and its report, and asks what there is to choose."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QSizePolicy,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Report
from behaviours.assets.wording import counted
from levels.art.regions import layer_names
from levels.importing.names import Names
from levels.importing.sources import Option
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from runtime.recording.rerunning import check_runnable
from runtime.world.world import World
from studio.documents.slices import SlicedJobs
from studio.editors.tree.cards import read_ahead
from studio.exchange.import_plans import ImportChoices, ImportPlan, MapImport, TreeImport
from studio.exchange.pictures import TreePicture
from studio.exchange.previews import ImportPreview
from studio.exchange.report import ReportView
from studio.exchange.storing import room_for
from studio.look.widgets import Choice, Listing, ShortLabel, label, tip
from studio.panels.context import Context

_CHECKED = Qt.CheckState.Checked
_MOST_NAMES = 4
_NO_TREE = "There is no tree to show."


class OptionList(Listing):
    """A checklist of what in a map may become walls or agents."""

    def __init__(self, options: Sequence[Option]) -> None:
        super().__init__(2)
        self.setObjectName("well")
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.rows = {one.key: QTreeWidgetItem(self, [one.title, f"{one.size:,}"]) for one in options}
        for one, row in zip(options, self.rows.values(), strict=True):
            row.setCheckState(0, _CHECKED if one.suggested else Qt.CheckState.Unchecked)
            row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            row.setToolTip(0, tip(one.title))

    @property
    def chosen(self) -> list[str]:
        return [key for key, row in self.rows.items() if row.checkState(0) == _CHECKED]


class ImportDialog(QDialog):
    """The dialog that previews an import and asks for its options.

    Accepting it makes the import, as one step of the undo history.
    """

    def __init__(self, window: QWidget, context: Context, source: MapImport | TreeImport) -> None:
        super().__init__(window)
        self._context, self._source = context, source
        self._project = context.workspace.project
        self._import_plan = ImportPlan({}, [], [])
        self.planning, self.drawing, self.building = SlicedJobs(self), SlicedJobs(self), SlicedJobs(self)
        self.setWindowTitle(f"Import {source.path.name}")
        self.resize(940, 640)
        is_map = isinstance(source, MapImport)
        self.walls = OptionList(source.walls if isinstance(source, MapImport) else ())
        self.agents = OptionList(source.agents if isinstance(source, MapImport) else ())
        self.trees = Listing()
        self.trees.setObjectName("well")
        self.preview, self.summary, self.report = ImportPreview(context.look), ShortLabel("dim"), ReportView()
        self.question, self.clash = label(tone="running", wrap=True), Choice()
        self.clash.addItems(["Keep both", "Replace"])
        self.clash.setMinimumWidth(120)
        self.marks = QCheckBox("Mark the walls")
        self.marks.toggled.connect(self.preview.show_walls)
        self.walls.itemChanged.connect(lambda: self.marks.setChecked(True))
        self.room = QCheckBox("Add a room with an agent that runs it")
        self.room.setChecked(not is_map)
        self.go, cancel = QPushButton("Import", default=True), QPushButton("Cancel")
        lists = {"Walls": self.walls, "Agents": self.agents} if is_map else {"Trees": self.trees}
        self._arrange(
            {title: one for title, one in lists.items() if not is_map or one.topLevelItemCount()}, cancel
        )
        self.room.setVisible(not is_map)
        self.clash.hide()
        self.marks.hide()
        for signal in (self.walls.itemChanged, self.agents.itemChanged, self.clash.currentIndexChanged):
            signal.connect(self._review)
        self.trees.currentItemChanged.connect(self._show_tree)
        self.go.clicked.connect(self.accept)
        cancel.clicked.connect(self.reject)
        self._review()

    def _arrange(self, lists: dict[str, Listing], cancel: QPushButton) -> None:
        side, middle, top, foot = QVBoxLayout(), QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        for title, listing in lists.items():
            listing.setFixedWidth(280)
            side.addWidget(label(title, bold=True))
            side.addWidget(listing, min(8, listing.topLevelItemCount()) + 2)
        heading = QHBoxLayout()
        heading.addWidget(label("Preview", bold=True), 1)
        heading.addWidget(self.marks)
        middle.addLayout(heading)
        middle.addWidget(self.preview, 1)
        middle.addWidget(self.summary)
        top.addLayout(side)
        top.addLayout(middle, 1)
        self.report.setMinimumHeight(90)
        self.report.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        foot.addWidget(self.room)
        foot.addWidget(self.question, 100)
        foot.addWidget(self.clash)
        foot.addStretch(1)
        foot.addSpacing(16)
        foot.addWidget(self.go)
        foot.addWidget(cancel)
        layout = QVBoxLayout(self)
        layout.setSpacing(8)
        layout.addLayout(top, 4)
        layout.addWidget(label("Import report", bold=True))
        layout.addWidget(self.report, 1)
        layout.addLayout(foot)

    def accept(self) -> None:
        if self.planning.is_busy:  # What it would bring has yet to be shown, with any clash.
            return
        workspace, asked_about = self._context.workspace, self._import_plan.clashes
        if workspace.project is not self._project:  # Another program has changed its files meanwhile.
            self._review()
            self.planning.finish()
        if (documents := self._import_plan.documents) and self._import_plan.clashes == asked_about:
            main = next(iter(documents))
            if self.room.isChecked() and self.room.isEnabled():
                documents = documents | self._room_for(main)
            self.setEnabled(False)
            self.summary.setText("Importing…")
            self.building.start(
                partial(read_ahead, self._project.edited(documents), main), lambda _: self._add(documents)
            )

    def _add(self, documents: dict[str, Document]) -> None:
        workspace, main = self._context.workspace, next(iter(documents))
        if workspace.project is not self._project:
            self.setEnabled(True)
            self.accept()
            return
        self._context.selection.inspect(None)  # Or its form would be made again, only to be replaced.
        workspace.edit(f"Import {self._source.path.name}", {**documents, **self._import_plan.pictures})
        level = next((asset_name(file) for file in documents if LEVEL.holds(file)), None)
        self.building.start(
            partial(_world_of, workspace.live_project, level, self._context.session.seed),
            partial(self._run, main, level),
        )

    def _run(self, main: str, level: str | None, built: Future[World | None]) -> None:
        if level:
            self._context.session.open_level(level, built.result())  # Afresh, if it replaces the open one.
        self.building.start_next_turn(partial(self._show_import, main))

    def _show_import(self, main: str) -> None:
        self._context.open(main)
        self.building.start_next_turn(super().accept)

    def done(self, result: int) -> None:
        self.planning.drop()
        self.drawing.drop()
        if self.building.is_busy:  # Import has been pressed, so it is too late to cancel.
            self.building.finish()
        else:
            super().done(result)

    def _room_for(self, tree: str) -> dict[str, Document]:
        """A tree that is imported again has its room already."""
        library, room, name = self._project.library, room_for(tree), f"{asset_name(tree)}_room"
        if self._project.documents.get(library.file("levels", name)) != room:
            name = Names(library.names("levels")).claim(name)
        return {library.file("levels", name): room}

    def _review(self) -> None:
        self._project = self._context.workspace.project
        choices = ImportChoices(self.clash.currentIndex() == 1, self.walls.chosen, self.agents.chosen)
        self.summary.setText("Converting…")
        self.go.setEnabled(False)
        self.planning.start(partial(self._source.import_plan, self._project, choices), self._show_plan)

    def _show_plan(self, plan: Future[ImportPlan]) -> None:
        try:
            self._import_plan = plan.result()
        except BadInput as error:
            self._import_plan = ImportPlan({}, list(error.problems), self._import_plan.clashes)
        documents, notes, clashes, pictures = self._import_plan
        self.go.setEnabled(bool(documents))
        self.room.setEnabled(not Report(notes).errors)  # It could not run.
        self.report.show_notes(notes, self._source.path, "Nothing to report.")
        names = ", ".join(clashes[:_MOST_NAMES])
        if len(clashes) > _MOST_NAMES:
            names += " and others"
        self.question.setText(f"The project has {names} already." if clashes else "")
        self.question.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.clash.setVisible(bool(clashes))
        main = next(iter(documents), "")
        self.marks.setVisible("art" in documents.get(main, ()))
        if LEVEL.holds(main):
            self.preview.show_level(self._project.edited({**documents, **pictures}), main)
            self.summary.setText(_summary(asset_name(main), documents[main], len(pictures)))
        else:
            self.trees.clear()
            for file in (file for file in documents if TREE.holds(file)):
                QTreeWidgetItem(self.trees, [asset_name(file)]).setToolTip(0, tip(file))
            self.summary.setText(counted(self.trees.topLevelItemCount(), "tree"))
            if first := self.trees.topLevelItem(0):
                self.trees.setCurrentItem(first)
            else:
                self._show_tree(None)

    def _show_tree(self, row: QTreeWidgetItem | None) -> None:
        project, theme = self._project.edited(self._import_plan.documents), self._context.look.theme.name
        self.preview.show_tree(None, "" if row else _NO_TREE)
        self.drawing.drop()
        if row:
            file = project.library.file("trees", row.text(0))
            self.drawing.start(partial(TreePicture, project, file, theme), self._show_picture)

    def _show_picture(self, picture: Future[TreePicture]) -> None:
        try:
            self.preview.show_tree(picture.result())
        except BadInput:  # It has no root.
            self.preview.show_tree(None, _NO_TREE)


def _world_of(project: Project, level: str | None, seed: int) -> World | None:
    """None if it cannot run. The session finds that too, and says why."""
    if level:
        with suppress(BadInput):
            check_runnable(project)
            return World(project, level, seed)
    return None


def _summary(name: str, level: Document, pictures: int) -> str:
    rows, parts = (
        level["tiles"],
        {"agents": "agent", "patrols": "patrol", "things": "marker", "zones": "zone"},
    )
    counts = [counted(len(level[group]), word) for group, word in parts.items() if group in level]
    if layers := layer_names(level):
        counts.append(counted(len(layers), "layer"))
    if pictures:
        counts.append(counted(pictures, "picture"))
    return " · ".join([name, f"{len(rows[0])} × {len(rows)} tiles", *counts])
