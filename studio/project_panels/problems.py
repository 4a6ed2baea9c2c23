"""The project's errors and warnings. A click goes to the place."""

from PySide6.QtWidgets import QTreeWidgetItem

from behaviours.assets.problems import Problem
from runtime.project.references import Mention
from studio.context import Context
from studio.documents.assets import where
from studio.look.widgets import Listing, tip

_MOST_ROWS = 500


class ProblemsPanel(Listing):
    def __init__(self, context: Context) -> None:
        super().__init__(2, "No problems.")
        self._context = context
        self._problems: list[Problem] = []
        self.setColumnWidth(0, 250)
        self.itemClicked.connect(self._go_to)
        self.itemActivated.connect(self._go_to)
        context.workspace.checked.connect(self._refresh)
        context.look.changed.connect(self._refresh)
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

    def _go_to(self, item: QTreeWidgetItem) -> None:
        problem = self._problems[self.indexOfTopLevelItem(item)]
        self._context.go_to(problem.file, problem.place)
