"""The project's errors and warnings. A click goes to the place."""

from PySide6.QtWidgets import QTreeWidgetItem

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Problem
from behaviours.trees.document import part_ids
from studio.context import Context
from studio.documents.changes import value_at
from studio.documents.selection import Subject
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
            item = QTreeWidgetItem(self, [self._where(problem), problem.message])
            item.setIcon(
                0, look.icon("alert-circle", "failure") if is_error else look.icon("alert", "running")
            )
            item.setForeground(0, look.colour("dim"))
            for cell in (0, 1):
                item.setToolTip(cell, tip(str(problem)))

    def _where(self, problem: Problem) -> str:
        """In a tree, by the names on the cards."""
        if not problem.file.startswith("trees/") or problem.place[:1] != ("root",):
            return " · ".join(filter(None, (problem.file, problem.where)))
        tree = self._context.workspace.document(problem.file)
        parts = (value_at(tree, problem.place[:length]) for length in range(1, len(problem.place) + 1, 2))
        names = [
            str(part.get("name") or part["type"])
            for part in parts
            if isinstance(part, dict) and "type" in part
        ]
        return " › ".join([asset_name(problem.file), *names[-2:]])

    def _go_to(self, item: QTreeWidgetItem) -> None:
        problem = self._problems[self.indexOfTopLevelItem(item)]
        file, place = problem.file, problem.place
        subject = Subject(file)
        if file.startswith("trees/"):
            ids = part_ids(self._context.workspace.document(file))
            nearest = (ids[place[:length]] for length in range(len(place), 0, -1) if place[:length] in ids)
            subject = Subject(file, part=next(nearest, ""))
        elif place[:1] == ("agents",) and len(place) > 1:
            subject = Subject(file, place[:2])
        elif place[:1] == ("patrols",) and len(place) > 3:
            subject = Subject(file, place[:4])
        self._context.selection.inspect(subject)
