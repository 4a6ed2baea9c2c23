"""The scenario editor, with its runs and plots. It takes the tree's place while a scenario is selected."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCursor
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from runtime.scenarios.inputs import inputs_among, inputs_for
from runtime.scenarios.knobs import knobs_of
from runtime.scenarios.maps import MAPS
from runtime.scenarios.running import Failure, Result
from runtime.scenarios.series import Series
from studio.documents.selection import Subject
from studio.editors.editor import AssetEditor
from studio.editors.scenario.commands import ScenarioCommands
from studio.editors.scenario.debugging import open_run
from studio.editors.scenario.forms import input_title
from studio.editors.scenario.layer import ScenarioLayer
from studio.editors.scenario.plots import Plots
from studio.editors.scenario.reading import open_scenario
from studio.editors.scenario.steps import MARKS, step_cells, steps_of
from studio.editors.scenario.suggestions import offered_facts
from studio.editors.scenario.verdicts import Verdict, first_bad, gist, results_of
from studio.editors.world.editor_layer import EditorLayer
from studio.look.table import Cell, Table
from studio.look.widgets import (
    Choice,
    ShortLabel,
    action_button,
    chip,
    column,
    header,
    no_mnemonic,
    strip,
    tab_bar,
)
from studio.look.wording import marked_unsaved
from studio.panels.context import Context

_STEPS, _RUNS, _PLOTS = range(3)
_MOST_IN_MENU = 40
_BRIEF, _UNLIMITED = 84, 16_777_215  # Pixels: the lower pane gives way while it has no failure to explain.
_NO_MAP = "No heat map"


class ScenarioEditor(AssetEditor):
    """The panel that edits one scenario, and shows its runs and plots."""

    name = "scenarios"
    manual = "scenarios.md"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._scenario_runner = context.scenario_runner
        self.layer = ScenarioLayer(context)
        self.commands = ScenarioCommands(context)
        self._file, self._filling = "", False
        self._results: list[Result] = []
        self.tabs = tab_bar("", "Runs", "Plots")
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.steps: Table[Place] = Table(context.look, {"When": 186, "What": 0}, self._step_cells)
        advice = "It has not been run yet. Press ▶ above."
        self.runs: Table[Result] = Table(context.look, {"Run": 124, "Result": 0}, self._run_cells, advice)
        self.plots, self.verdict = Plots(context.look), Verdict(context.look)
        self.maps, self.values = Choice(), Choice()
        self.maps.offer([_NO_MAP, *(kind.title for kind in MAPS.values())], _NO_MAP)
        self.maps.setFixedWidth(215)
        self.values.setToolTip("The value of the sweep whose runs the map shows")
        self.values.setFixedWidth(90)
        self.debug = chip(
            "Open in the debugger", hint="Runs it again in the world, up to the frame of a failure"
        )
        self.debug.setProperty("chip", False)
        self.debug.setProperty("tone", "accent")
        self.close_button, self._heading = chip("✕", hint="Back to the tree"), ShortLabel()
        self._heading.setContentsMargins(8, 5, 0, 5)
        self._lay_out()
        self.steps.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.steps.selectionModel().selectionChanged.connect(self._select)
        self.runs.selectionModel().selectionChanged.connect(self._show_verdict)
        self.runs.doubleClicked.connect(self._debug)
        self.debug.clicked.connect(self._debug)
        self.close_button.clicked.connect(lambda: context.selection.inspect(None))
        self.maps.activated.connect(self._choose_map)
        self.values.activated.connect(self._choose_map)
        workspace = context.workspace
        for signal in (workspace.changed, workspace.saved, context.selection.subject_changed):
            signal.connect(self._follow)
        for signal in (self.tabs.currentChanged, self._scenario_runner.changed, context.look.changed):
            signal.connect(self._refresh)

    def _lay_out(self) -> None:
        self._top, self._pages, self._lower = header(self.tabs, None), QStackedWidget(), QWidget()
        self._pages.setObjectName("body")
        for page in (self.steps, self.runs, self.plots):
            self._pages.addWidget(page)
        column(self._lower, header(self._heading, None, self.debug), self.verdict)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self._pages)
        halves.addWidget(self._lower)
        halves.setSizes([1300, 1000])
        column(self, self._top, halves, strip(self.maps, self.values, None)).setStretch(1, 1)

    def layers(self) -> list[EditorLayer]:
        return [self.layer]

    def add_actions(self, on_items: Iterable[QAction], run: QAction) -> None:
        layout, on_items = self._top.layout(), list(on_items)
        assert layout is not None
        for action in on_items:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self.steps.addAction(action)
        for button in (*map(action_button, (run, *on_items)), self.close_button):
            layout.addWidget(button)

    def ask_what_to_add(self) -> None:
        menu, company = QMenu(self), self.commands.company
        menu.aboutToHide.connect(menu.deleteLater)
        expectations, inputs = menu.addMenu("Expectation"), menu.addMenu("Input")
        facts = offered_facts(company) if company else {}
        for name, fact in facts.items():
            expectations.addAction(fact.title, partial(self.commands.add_expectation, name))
        for name in inputs_among(company) if company else inputs_for(self._context.workspace.project):
            inputs.addAction(input_title(name), partial(self.commands.add_input, name))
        menu.addAction("New agent", partial(self.commands.add_agent, ""))
        if company and company.level.agents and not company.level.is_generated:
            placed = menu.addMenu("Change to a level's agent")
            for own in list(company.level.agents)[:_MOST_IN_MENU]:
                placed.addAction(no_mnemonic(own), partial(self.commands.add_agent, own))
        menu.addAction("Stub for a task", self.commands.add_stub)
        self.tabs.setCurrentIndex(_STEPS)
        menu.popup(QCursor.pos() if self.underMouse() else self._top.mapToGlobal(self._top.rect().center()))

    @property
    def _series(self) -> Series | None:
        return self._scenario_runner.latest.get(asset_name(self._file))

    def _follow(self) -> None:
        self._file = open_scenario(self._context)
        self.wanted.emit(bool(self._file))
        self._refresh()

    def _refresh(self) -> None:
        subject, workspace, series = self._context.selection.subject, self._context.workspace, self._series
        if not self._file or subject is None:
            return
        name, page, chosen = asset_name(self._file), self.tabs.currentIndex(), self.runs.current
        self._results = results = results_of(series, name)
        self.tabs.setTabText(_STEPS, marked_unsaved(no_mnemonic(name), self._file in workspace.unsaved))
        self._pages.setCurrentIndex(page)
        self._lower.setVisible(page != _PLOTS)
        steps = steps_of(workspace.project, self._file)
        self._filling = True
        self.steps.show_items(steps, steps.index(subject.place) if subject.place in steps else 0)
        self._filling = False
        ordered = sorted(results, key=lambda result: result.verdict == "passed")
        first = 0 if ordered else -1
        self.runs.show_items(ordered, ordered.index(chosen) if chosen in ordered else first)
        values = [f"at {value:g}" for value in series.sweep.values] if series and series.sweep else []
        self.values.offer(
            values,
            "" if self._scenario_runner.map_value is None else f"at {self._scenario_runner.map_value:g}",
        )
        self.values.setVisible(bool(values))
        has_maps = any(group.heat for group in self._scenario_runner.groups_of(name))
        reason = (
            "Its level is generated anew for each round, so runs share no map" if results else "Run it first"
        )
        self.maps.setEnabled(has_maps)
        self.maps.setToolTip("Shades the level by this scenario's latest runs" if has_maps else reason)
        if page == _PLOTS:
            sweeping = series.sweep.name if series and series.sweep else ""
            unit = (
                knobs_of(series.project, sweeping.partition(":")[0])[sweeping].unit
                if series and sweeping
                else ""
            )
            self.plots.show_groups(self._scenario_runner.groups_of(name), sweeping.partition(":")[2], unit)
        self._show_verdict()

    def _shown(self) -> tuple[Result | None, Sequence[Failure]]:
        """The selected run; or the first in which the selected expectation failed, or else anything did."""
        if self.tabs.currentIndex() == _RUNS:
            return self.runs.current, self.runs.current.failures if self.runs.current else ()
        place = self.steps.current or ()
        if place[:1] == ("expect",):
            for result in self._results:
                if own := [failure for failure in result.failures if failure.expectation == place[1]]:
                    return result, own
        first = first_bad(self._results) or next(iter(self._results), None)
        return first, first.failures if first else ()

    def _show_verdict(self) -> None:
        name, series, (result, failures) = asset_name(self._file), self._series, self._shown()
        description = str(self._context.workspace.document(self._file).get("description", ""))
        stale = ", before the latest edits" if self._scenario_runner.is_stale(name) else ""
        self.debug.setVisible(result is not None and not result.error)
        self._heading.setText(
            f"{_run_title(result).capitalize()} {result.verdict}{stale}" if result else "Not run yet"
        )
        is_brief = not (failures or (result and result.error) or (series and name in series.broken))
        self._lower.setMaximumHeight(_BRIEF if is_brief else _UNLIMITED)
        if series and name in series.broken:
            self._heading.setText(f"It could not be run{stale}")
            self.verdict.say("\n".join(map(str, series.broken[name])), "failure")
        elif failures:
            self.verdict.explain(failures)
        elif result and result.error:
            self.verdict.say(result.error, "failure")
        else:
            self.verdict.say(
                description or "Add inputs and expectations with +, and edit them in the inspector."
            )

    def _step_cells(self, step: Place) -> Sequence[Cell]:
        results = () if self._scenario_runner.is_stale(asset_name(self._file)) else self._results
        return step_cells(self._context.workspace.project, self._file, step, results)

    def _run_cells(self, result: Result) -> Sequence[Cell]:
        return Cell(_run_title(result), icon=MARKS[result.verdict]), Cell(gist(result), "dim")

    def _select(self) -> None:
        if not self._filling and (step := self.steps.current) is not None:
            self._context.selection.inspect(Subject(self._file, step))

    def _debug(self) -> None:
        result, failures = self._shown()
        if result and not result.error and (series := self._series):
            open_run(self._context, series, result, next(iter(failures), None))

    def _choose_map(self) -> None:
        series = self._series
        value = series.sweep.values[max(0, self.values.currentIndex())] if series and series.sweep else None
        self._scenario_runner.show_map(("", *MAPS)[self.maps.currentIndex()], value)


def _run_title(result: Result) -> str:
    return f"seed {result.job.seed}" + ("" if result.job.value is None else f" at {result.job.value:g}")
