"""Keeps a stretch of the run as a scenario, with the nodes and keys that the designer ticks."""

from collections.abc import Iterator

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from behaviours.assets.wording import counted
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.engine.plan import PartPlan
from behaviours.trace.words import seconds
from runtime.scenarios.keeping import TENTH, Keeper
from studio.documents.assets import free_file
from studio.editors.scenario.commands import with_ids_written
from studio.look.progress import Progress
from studio.look.widgets import Listing, label
from studio.panels.context import Context
from studio.running.old_runs import keep_run

_ON, _OFF, _NAME = Qt.CheckState.Checked, Qt.CheckState.Unchecked, Qt.ItemDataRole.UserRole


class KeepDialog(QDialog):
    """The dialog that asks what a kept test is called and what it covers, and adds it to the project.

    The run stays as it is. Raises `ValueError` if it cannot be kept.
    """

    def __init__(self, parent: QWidget, context: Context, first: int) -> None:
        context.session.finish_frame()
        run = context.session.run
        assert run is not None
        end = min(run.moment.frame + run.is_inside_a_frame, run.recording.end)
        keeper = Keeper(run.recording, context.workspace.project, end, context.session.stage)
        super().__init__(parent)
        self._context, self._keeper, self._agent = context, keeper, context.selection.agent or ""
        self.file = ""  # Once it has been kept.
        self.setWindowTitle("Keep as a test")
        self.name, self.start = (
            QLineEdit(f"{self._agent} kept".strip()),
            QDoubleSpinBox(suffix=" s", decimals=1),
        )
        self.name.selectAll()
        self.start.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.start.setRange(0, (end - 1) // TENTH / 10)
        first = min([first if first < end else 0, *keeper.edits[-1:]])  # The last edit is likely the fix.
        self.start.setValue(first // TENTH * TENTH / FRAMES_A_SECOND)
        company = keeper.stage.company
        advice = "No scenario can name this agent." if self._agent else "Watch an agent that has a tree."
        self.nodes, self.keys = Listing(advice=advice), Listing()
        for listing in (self.nodes, self.keys):
            listing.setObjectName("well")
        self.nodes.setRootIsDecorated(True)
        self.nodes.setIndentation(14)
        if self._agent in company.specs and (plan := company.specs[self._agent].plan):
            _add_node(self.nodes, plan.root)
        elif self._agent in company.specs:
            self.nodes.advice = "This agent has no tree."
        self.nodes.expandAll()
        self.nodes.itemChanged.connect(_tick_children)
        for key, spec in sorted(
            company.keys_of(self._agent).items(), key=lambda pair: not pair[1].is_declared
        ):
            _add(self.keys, spec.name, key, key in context.selection.plotted)
        self.error = label(tone="failure", wrap=True)
        self.error.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Keep", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._keep)
        buttons.rejected.connect(self.reject)
        top = QHBoxLayout()
        for widget in (label("Name"), self.name, label("From"), self.start, label(f"to {seconds(end)}")):
            top.addWidget(widget)
        grid = QGridLayout(self)
        grid.addLayout(top, 0, 0, 1, 2)
        for column, (title, listing) in enumerate((("Branches and tasks", self.nodes), ("Keys", self.keys))):
            grid.addWidget(label(title, bold=True), 1, column)
            grid.addWidget(listing, 2, column)
            grid.setColumnStretch(column, 3 - column)
        for row, line in enumerate((label(self._summary(), "dim", wrap=True), self.error, buttons), 3):
            grid.addWidget(line, row, 0, 1, 2)
        self.resize(600, 560)
        self.name.setFocus()

    def _summary(self) -> str:
        keeper, edits = self._keeper, len(self._keeper.edits)
        text = f"It expects what {self._agent} did in all that is ticked. " if self._agent else ""
        text += "It replays your input and pokes"
        text += f", and {counted(edits, 'live edit')}." if edits else "."
        if keeper.lacks_an_edit:
            text += " Your later edits came after these frames, so it does not test them."
        return text

    def _keep(self) -> None:
        context, name = self._context, self.name.text().strip()
        try:
            file = free_file(context.workspace.project, "scenarios", name)
            nodes, keys = (list(_ticked(one.invisibleRootItem())) for one in (self.nodes, self.keys))
            with Progress("Replaying the run…") as progress:
                scenario = self._keeper.kept(self._agent, frames(self.start.value()), nodes, keys, progress)
        except ValueError as error:
            self.error.setText(str(error))
            self.error.show()
            return
        if scenario is None or (run := context.session.run) is None:
            return
        changes, moment = with_ids_written(context.workspace.project, file, scenario), run.moment
        # Writing a node's id edits its tree, and an edit made while looking back would resume from there.
        context.session.seek_present()
        context.workspace.edit(f"Keep as a test {name}", changes)
        if len(changes) > 1:
            context.edits.pass_on()
        if moment.frame < run.recording.end:
            context.session.seek(moment)
        keep_run(context.session, name)  # Opening the scenario will start another.
        self.file = file
        self.accept()


def _add(parent: QTreeWidget | QTreeWidgetItem, text: str, name: str, is_ticked: bool) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [text])
    item.setSizeHint(0, QSize(0, 21))
    item.setData(0, _NAME, name)
    item.setCheckState(0, _ON if is_ticked else _OFF)
    return item


def _add_node(parent: QTreeWidget | QTreeWidgetItem, part: PartPlan) -> None:
    item = _add(parent, part.title, part.address, True)
    for child in part.children:
        _add_node(item, child)


def _children(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    return [child for index in range(item.childCount()) if (child := item.child(index))]


def _tick_children(item: QTreeWidgetItem) -> None:
    for child in _children(item):
        child.setCheckState(0, item.checkState(0))
        _tick_children(child)


def _ticked(item: QTreeWidgetItem) -> Iterator[str]:
    for child in _children(item):
        if child.checkState(0) == _ON:
            yield child.data(0, _NAME)
        yield from _ticked(child)
