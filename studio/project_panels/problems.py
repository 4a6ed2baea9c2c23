"""The project's errors and warnings, and the run's. A click goes to the place."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QTreeWidgetItem

from behaviours.assets.clashes import CLASHES
from behaviours.assets.problems import Problem
from runtime.debugging.event_index import just_after
from runtime.debugging.mistakes import RAISED, Mistake
from runtime.names.naming import Mention
from studio.documents.assets import where
from studio.documents.fixes import Fix, fixes_for
from studio.look.widgets import Listing, tip
from studio.look.wrapping import Wrapping
from studio.merging.stale_names import StaleNames
from studio.panels.context import Context

_MOST_ROWS = 500
_FIX = Qt.ItemDataRole.UserRole


class ProblemsPanel(Listing):
    """The panel that lists the errors and warnings of the project and the run."""

    clash_chosen = Signal(str, int)  # A file, and which of a merge's clashes in it.

    def __init__(self, context: Context) -> None:
        super().__init__(2, "No problems.")
        self._context = context
        self._problems: list[Problem] = []
        self._stale_names = StaleNames(context.workspace)
        self._mistakes: list[Mistake] = []
        self.setUniformRowHeights(False)
        self.setItemDelegateForColumn(1, Wrapping(self))
        self.itemClicked.connect(self._go_to)
        self.itemActivated.connect(self._go_to)
        context.workspace.checked.connect(self._refresh)
        context.workspace.changed.connect(self._hide_stale)
        self._stale_names.found.connect(self._refresh)
        context.look.changed.connect(self._refresh)
        context.analysis.mistakes_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        look = self._context.look
        self._problems = self._context.workspace.problems[:_MOST_ROWS]
        self._listed, self._fixes = self._context.workspace.project, list[Fix]()
        self.clear()
        for problem in self._problems:
            is_error = problem.severity == "error"
            item = QTreeWidgetItem(
                self,
                [
                    where(self._context.workspace.project, Mention(problem.file, problem.place)),
                    problem.message,
                ],
            )
            item.setIcon(
                0, look.icon("alert-circle", "failure") if is_error else look.icon("alert", "running")
            )
            item.setForeground(0, look.colour("dim"))
            for cell in (0, 1):
                item.setToolTip(cell, tip(str(problem)))
            for fix in (*fixes_for(self._listed, problem), *self._stale_names.fixes_for(problem)):
                self._offer(fix, item)
        alike = self._context.analysis.mistakes_by_node
        self._mistakes = [group[0] for group in alike]
        for mistake, *others in alike:
            more = f" The same goes for {len(others):,} more." if others else ""
            item = QTreeWidgetItem(self, [f"this run · frame {mistake.event.frame:,}", mistake.text + more])
            item.setIcon(
                0, look.icon("motion-play-outline", "failure" if mistake.kind == RAISED else "running")
            )
            item.setForeground(0, look.colour("dim"))
            item.setToolTip(1, tip(mistake.text + more))
        self._fit_places()

    def _hide_stale(self) -> None:
        """Those at a place that has been edited, until the check is done."""
        left = set(self._context.workspace.problems) if self._problems else ()
        for index, problem in enumerate(self._problems):
            if problem not in left:
                self.setRowHidden(index, self.rootIndex(), True)

    def _offer(self, fix: Fix, under: QTreeWidgetItem) -> None:
        """As a row beneath its problem, which a click or Enter carries out."""
        look, item = self._context.look, QTreeWidgetItem(under, ["", fix.title])
        item.setData(0, _FIX, len(self._fixes))
        item.setIcon(1, look.icon("wrench", "accent"))
        item.setForeground(1, look.colour("accent"))
        item.setToolTip(1, tip("Click to do it. Undo takes it back."))
        self._fixes.append(fix)
        under.setExpanded(True)

    def _apply(self, fix: Fix) -> None:
        workspace = self._context.workspace
        if (
            workspace.project is self._listed
        ):  # Else it was worked out before the last edit, and would undo it.
            try:
                workspace.edit(fix.title, fix.changes())
            except ValueError as error:
                self._context.session.refused.emit(f"{fix.title}: {error}")
        QTimer.singleShot(0, workspace, workspace.begin_check)  # Not while the view is handling the click.

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has done it all. After a fix, the second would land on another problem's."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_places()

    def _fit_places(self) -> None:
        self.setColumnWidth(0, min(self.sizeHintForColumn(0) + 12, self.width() * 2 // 5))
        self.scheduleDelayedItemsLayout()  # Long messages wrap anew.

    def _go_to(self, item: QTreeWidgetItem) -> None:
        index = self.indexOfTopLevelItem(item)
        if item.parent():
            self._apply(self._fixes[item.data(0, _FIX)])
        elif index < len(self._problems) and self._problems[index].place[:2] == (CLASHES, "list"):
            self.clash_chosen.emit(self._problems[index].file, self._problems[index].place[2])
        elif index < len(self._problems):
            self._context.go_to(self._problems[index].file, self._problems[index].place)
        else:
            event = self._mistakes[index - len(self._problems)].event
            self._context.session.seek(just_after(event))
            self._context.show_event(event)
