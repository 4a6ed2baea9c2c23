"""The project's errors and warnings, and the run's. A click goes to the place."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTreeWidgetItem

from behaviours.assets.problems import Problem
from runtime.debugging.event_index import just_after
from runtime.debugging.mistakes import RAISED, Mistake
from runtime.names.naming import Mention
from studio.documents.assets import where
from studio.look.widgets import Listing, tip
from studio.panels.context import Context

_MOST_ROWS = 500


class _Wrapping(QStyledItemDelegate):
    """A delegate that wraps a cell's text and makes its row tall enough.

    A tree view does not tell its delegate how wide a cell is, so its rows would never grow.
    """

    def __init__(self, listing: Listing) -> None:
        super().__init__(listing)
        self._listing = listing

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.WrapText

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        metrics, room = self._listing.fontMetrics(), self._listing.columnWidth(index.column()) - 16
        text = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(room, text.height() + 6)


class ProblemsPanel(Listing):
    """The panel that lists the errors and warnings of the project and the run."""

    def __init__(self, context: Context) -> None:
        super().__init__(2, "No problems.")
        self._context = context
        self._problems: list[Problem] = []
        self._mistakes: list[Mistake] = []
        self.setUniformRowHeights(False)
        self.setItemDelegateForColumn(1, _Wrapping(self))
        self.itemClicked.connect(self._go_to)
        self.itemActivated.connect(self._go_to)
        context.workspace.checked.connect(self._refresh)
        context.look.changed.connect(self._refresh)
        context.analysis.mistakes_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        look = self._context.look
        self._problems = self._context.workspace.problems[:_MOST_ROWS]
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_places()

    def _fit_places(self) -> None:
        self.setColumnWidth(0, min(self.sizeHintForColumn(0) + 12, self.width() * 2 // 5))
        self.scheduleDelayedItemsLayout()  # Long messages wrap anew.

    def _go_to(self, item: QTreeWidgetItem) -> None:
        index = self.indexOfTopLevelItem(item)
        if index < len(self._problems):
            self._context.go_to(self._problems[index].file, self._problems[index].place)
        else:
            event = self._mistakes[index - len(self._problems)].event
            self._context.session.seek(just_after(event))
            self._context.show_event(event)
