"""The query editor. It takes the tree editor's place while a query is selected."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelection, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from behaviours.assets.library import asset_name
from runtime.features.queries.findings import Findings
from runtime.names.references import asset_mentions
from studio.debugger.refreshing import Refresher
from studio.documents.assets import where
from studio.documents.selection import Subject
from studio.editors.editor import AssetEditor
from studio.editors.world.editor_layer import EditorLayer
from studio.features.queries.commands import QueryCommands, open_query
from studio.features.queries.finder import PointTestFinder
from studio.features.queries.layer import QueryLayer
from studio.features.queries.menu import query_menu
from studio.features.queries.probe import Probe
from studio.features.queries.steps import QueryStep, point_cells, steps_of
from studio.look.table import Cell, Table
from studio.look.widgets import action_button, chip, column, header, no_mnemonic, tab_bar
from studio.look.wording import marked_unsaved
from studio.panels.actions import Groups
from studio.panels.context import Context


class QueryEditor(AssetEditor):
    """The panel that lists and edits the steps of one environment query."""

    name = "queries"
    manual = "queries.md"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.probe = Probe(context)
        self.layer = QueryLayer(context, self.probe)
        self.commands = QueryCommands(context)
        self._found: Findings | None = None
        self._filling = False
        self._title = tab_bar("")
        self.callers = chip("Used by", hint="Go to a node that runs this query")
        self.close_button = chip("✕", hint="Back to the tree")
        self.steps: Table[QueryStep] = Table(
            context.look, {"Step": 0, "Purpose": 108, "Result": 104}, lambda one: one.cells
        )
        self.points: Table[int] = Table(
            context.look, {"Point": 118, "Score": 44, "By test": 0}, self._point_cells
        )
        self._top, self._middle = header(self._title, None), header(tab_bar("Points"), None)
        self.steps.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        lower, halves = QWidget(), QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        column(lower, self._middle, self.points)
        halves.addWidget(self.steps)
        halves.addWidget(lower)
        halves.setSizes([1000, 1000])
        column(self, self._top, halves).setStretch(1, 1)
        self._refresher = Refresher(self, context, self._refresh)
        self.steps.selectionModel().selectionChanged.connect(self._select)
        self.points.chosen.connect(self._mark)
        self.callers.clicked.connect(self._show_callers)
        self.close_button.clicked.connect(self._close)
        self.probe.changed.connect(self._refresher.now)
        for signal in (context.workspace.changed, context.workspace.saved, context.selection.subject_changed):
            signal.connect(self._follow)

    def layers(self) -> list[EditorLayer]:
        return [self.layer]

    def stays_at_stop(self) -> bool:
        """At a node that runs the open query."""
        caller, event = self.probe.caller(), self._context.session.event_reached
        return bool(caller and event and caller.address == event.subject)

    def make_menus(self) -> dict[str, Groups]:
        on_tests, on_probe = query_menu(self, self.commands, self.probe, self._ask_for_test)
        for action in on_tests.values():
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self.steps.addAction(action)
        rows = (
            (self._top, [*map(action_button, on_tests.values()), self.callers, self.close_button]),
            (self._middle, list(map(action_button, on_probe.values()))),
        )
        for frame, buttons in rows:
            layout = frame.layout()
            assert layout is not None
            for button in buttons:
                layout.addWidget(button)
        return {"Query": [on_tests, on_probe]}

    def _ask_for_test(self) -> None:
        corner = self._top.mapToGlobal(self._top.rect().center())
        PointTestFinder(self, self._context, corner, self.commands.add).show()

    def _show_callers(self) -> None:
        menu, project = self._menu(), self._context.workspace.project
        for one in asset_mentions(project, open_query(self._context)):
            menu.addAction(
                no_mnemonic(where(project, one)), partial(self._context.go_to, one.file, one.place)
            )
        if menu.isEmpty():
            menu.addAction("No tree runs it yet. Add a Run Query task.").setEnabled(False)
        menu.popup(self.callers.mapToGlobal(self.callers.rect().bottomLeft()))

    def _menu(self) -> QMenu:
        menu = QMenu(self, toolTipsVisible=True)
        menu.aboutToHide.connect(menu.deleteLater)
        return menu

    def _close(self) -> None:
        self._context.selection.inspect(None)

    def _follow(self) -> None:
        self.wanted.emit(bool(open_query(self._context)))
        self._refresher.now()

    def _refresh(self) -> None:
        file, subject = open_query(self._context), self._context.selection.subject
        if not file or subject is None:
            return
        self._title.setTabText(
            0, marked_unsaved(no_mnemonic(asset_name(file)), file in self._context.workspace.unsaved)
        )
        self._found = found = self.probe.findings()
        steps = list(steps_of(self._context, self.probe.query, found))
        places = [step.place for step in steps]
        self._filling = True
        self.steps.show_items(steps, places.index(subject.place if subject.place in places else ()))
        self._filling = False
        ranked: list[int] = np.argsort(-found.totals, kind="stable").tolist() if found else []
        self.points.advice = found.failure if found else "The query or the level has errors. See Problems."
        self.points.show_items(
            ranked, ranked.index(marked) if (marked := self.probe.marked) in ranked else -1
        )

    def _point_cells(self, index: int) -> Sequence[Cell]:
        found = self._found
        return point_cells(found, index) if found and index < len(found.points) else [Cell("")] * 3

    def _select(self, selected: QItemSelection) -> None:
        if not self._filling and (step := self.steps.current):
            self._context.selection.inspect(Subject(open_query(self._context), step.place))

    def _mark(self, index: int) -> None:
        self.probe.mark(None if index == self.probe.marked else index)
