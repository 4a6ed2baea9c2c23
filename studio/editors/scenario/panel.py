"""The Scenarios panel: runs them, lists how each went, and lists what they do not cover."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QProgressBar, QSpinBox, QSplitter, QWidget

from behaviours.assets.library import asset_name
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.coverage import SEVERE, Gap, TreeCoverage
from runtime.scenarios.knobs import Knob
from runtime.scenarios.series import MOST_RUNS, Rate
from runtime.scenarios.sweeps import Sweep, parse_values
from studio.documents.changes import as_typed
from studio.documents.selection import Subject
from studio.editors.scenario.debugging import open_run
from studio.editors.scenario.steps import MARKS
from studio.editors.scenario.sweep_finder import SweepFinder
from studio.editors.scenario.verdicts import first_bad, gist, results_of
from studio.look.table import Cell, Table
from studio.look.widgets import ShortLabel, action_button, chip, column, no_mnemonic, set_tone, strip, tip
from studio.panels.context import Context
from studio.panels.workers_chip import workers_chip

_ADVICE = "No scenarios yet. Choose Test › New scenario, or play the level and Keep this as a test."


class _Tally(NamedTuple):
    """A row of coverage that counts a tree's states or transitions."""

    file: str
    title: str
    figures: str


_CoverageRow = TreeCoverage | _Tally | Gap


class ScenariosPanel(QWidget):
    """The panel that runs the project's scenarios, and lists their results and gaps in coverage."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._scenario_runner = context, context.scenario_runner
        self.table: Table[str] = Table(
            context.look, {"Scenario": 140, "Passed": 110, "Result": 0}, self._cells, _ADVICE
        )
        self.gaps: Table[_CoverageRow] = Table(
            context.look, {"Part": 0, "Lack": 92}, _gap_cells, "Run the scenarios to see what they miss."
        )
        self.seeds = QSpinBox(minimum=1, maximum=MOST_RUNS, prefix="seeds: ")
        self.seeds.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.seeds.setFixedWidth(98)
        self.seeds.setToolTip("How many runs of each scenario, each with the next seed")
        self.sweep, self.values = chip(""), QLineEdit()
        self.sweep.setMaximumWidth(150)
        self.values.setFixedWidth(84)
        self.values.setToolTip("The values, as FROM:TO:STEP or A,B,C")
        self.progress, self.summary = QProgressBar(), ShortLabel()
        self.progress.setFixedWidth(44)
        self.summary.setContentsMargins(6, 0, 0, 0)
        self.where = workers_chip(context)
        self._controls = strip(
            self.seeds, self.sweep, self.values, self.progress, self.summary, None, self.where
        )
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(self.table)
        halves.addWidget(self.gaps)
        halves.setSizes([1300, 1000])
        column(self, self._controls, halves).setStretch(1, 1)
        self.seeds.valueChanged.connect(self._set_seeds)
        self.seeds.editingFinished.connect(self.seeds.clearFocus)
        self.sweep.clicked.connect(self.ask_for_sweep)
        self.values.editingFinished.connect(self.commit_typing)
        self.values.returnPressed.connect(self.values.clearFocus)
        self.table.chosen.connect(self._open)
        self.table.setToolTip("Click a scenario to open it. Double-click a failure to debug it.")
        self.gaps.chosen.connect(self._show_gap)
        for signal in (
            self._scenario_runner.changed,
            context.selection.subject_changed,
            context.look.changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def add_actions(self, running: Iterable[QAction], coverage: QAction, others: Iterable[QAction]) -> None:
        layout, switch = self._controls.layout(), action_button(coverage)
        assert layout is not None
        switch.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        switch.setProperty("chip", True)
        for index, action in enumerate(running):
            layout.insertWidget(index, action_button(action))  # type: ignore[attr-defined]
        for button in (switch, *map(action_button, others)):
            layout.addWidget(button)

    def ask_for_sweep(self) -> None:
        finder = SweepFinder(self, self._context, self._set_sweep)
        finder.move(self.sweep.mapToGlobal(QPoint(0, -finder.height())))
        finder.show()

    def commit_typing(self) -> bool:
        """Returns whether the sweep's values can be used."""
        if (sweep := self._scenario_runner.sweep) is None:
            return True
        try:
            self._scenario_runner.sweep = sweep._replace(values=parse_values(self.values.text()))
        except ValueError as error:
            self._scenario_runner.refused.emit(f"The sweep: {error}")
            set_tone(self.values, "failure")
            return False
        set_tone(self.values, "")
        return True

    def _set_seeds(self, seeds: int) -> None:
        self._scenario_runner.seeds = seeds

    def _set_sweep(self, name: str, knob: Knob | None) -> None:
        """From half its value to one and a half times it."""
        self._scenario_runner.sweep = Sweep(name, ()) if knob else None
        if knob:
            size = abs(knob.value or 2)
            step = max(1, round(size / 4)) if size >= 4 else as_typed(size / 4, 4)
            self.values.setText(":".join(f"{part:g}" for part in (size - 2 * step, size + 2 * step, step)))
            self.commit_typing()
        self._refresh()
        if knob:
            self.values.setFocus()
            self.values.selectAll()

    def _refresh(self) -> None:
        scenario_runner, series, subject = (
            self._scenario_runner,
            self._scenario_runner.series,
            self._context.selection.subject,
        )
        names = self._context.workspace.project.library.names("scenarios")
        chosen = asset_name(subject.file) if subject and SCENARIO.holds(subject.file) else None
        self.table.show_items(names, names.index(chosen) if chosen in names else None)
        rows: list[_CoverageRow] = []
        for tree in scenario_runner.coverage:
            rows.append(tree)
            if tree.states:
                rows.append(_Tally(tree.file, "States", f"{tree.entered} of {tree.states} entered"))
                rows.append(_Tally(tree.file, "Transitions", f"{tree.taken} of {tree.transitions} taken"))
            rows += tree.gaps
        self.gaps.show_items(rows)
        self.gaps.setVisible(scenario_runner.shows_coverage)
        field = (
            self.fontMetrics().elidedText(
                scenario_runner.sweep.name.partition(":")[2], Qt.TextElideMode.ElideLeft, 130
            )
            if scenario_runner.sweep
            else "Sweep…"
        )
        self.sweep.setText(no_mnemonic(field))
        self.sweep.setToolTip(
            tip(
                scenario_runner.sweep.name
                if scenario_runner.sweep
                else "Run with each of several values of a number"
            )
        )
        self.values.setVisible(scenario_runner.sweep is not None)
        self.progress.setVisible(scenario_runner.is_running)
        if series:
            self.progress.setRange(0, series.total if series.done else 0)
            self.progress.setValue(series.done)
        text, tone = self._summed_up()
        self.summary.setText(text)
        self.summary.setToolTip(tip(text))
        set_tone(self.summary, tone)

    def _summed_up(self) -> tuple[str, str]:
        if (series := self._scenario_runner.series) is None:
            return "", ""
        if self._scenario_runner.trouble:
            return self._scenario_runner.trouble, "failure"
        failed, left = series.done - series.passed.count, series.total - series.done
        parts = [f"{failed:,} failed"] if failed else []
        if series.broken:
            parts.append(f"{len(series.broken)} with errors")
        tone = "failure" if parts else "dim"
        if self._scenario_runner.is_running:
            return f"{series.done:,} of {series.total:,}", tone
        parts.append(f"{series.passed.count:,} passed")
        if left:
            parts.append(f"{left:,} not run")
        return " · ".join(parts), tone

    def _cells(self, name: str) -> Sequence[Cell]:
        workspace, series = self._context.workspace, self._scenario_runner.latest.get(name)
        file, results = workspace.project.library.file("scenarios", name), results_of(series, name)
        errors = [one for one in workspace.problems if one.file == file and one.severity == "error"]
        is_stale, bad = self._scenario_runner.is_stale(name), first_bad(results)
        if errors := errors or (series.broken.get(name, []) if series and not is_stale else []):
            return (
                Cell(name, icon=MARKS["error"]),
                Cell("error", "failure"),
                Cell(errors[0].message, "failure"),
            )
        description = Cell(str(workspace.document(file).get("description", "")), "dim")
        if not results:
            return Cell(name, icon=MARKS[""]), Cell(""), description
        rate = Rate(sum(one.verdict == "passed" for one in results), len(results))
        icon, tone = MARKS[verdict := bad.verdict if bad else "passed"]
        figure = Cell("out of date", "dim") if is_stale else Cell(str(rate) if rate.of > 1 else verdict, tone)
        return (
            Cell(name, icon=(icon, "faint" if is_stale else tone)),
            figure,
            Cell(gist(bad)) if bad else description,
        )

    def _open(self, name: str, column: int) -> None:
        """A double-click or Enter, which gives no column, debugs its first failure."""
        series = self._scenario_runner.latest.get(name)
        if column < 0 and series and (bad := first_bad(results_of(series, name))) and bad.failures:
            open_run(self._context, series, bad)
        else:
            self._context.open(self._context.workspace.project.library.file("scenarios", name))

    def _show_gap(self, row: _CoverageRow) -> None:
        self._context.selection.inspect(Subject(row.file, part=row.part if isinstance(row, Gap) else ""))


def _gap_cells(row: _CoverageRow) -> Sequence[Cell]:
    if isinstance(row, _Tally):
        return Cell(f"       {row.title}"), Cell(row.figures, is_figure=True)
    if isinstance(row, Gap):
        return Cell(f"       {row.title}", "dim"), Cell(
            row.lack, "failure" if row.lack in SEVERE else "running", is_figure=True
        )
    tone = "success" if not row.gaps else "text"
    return Cell(asset_name(row.file), icon=("file-tree", "dim")), Cell(
        f"{row.ran} of {row.nodes} ran", tone, is_figure=True
    )
