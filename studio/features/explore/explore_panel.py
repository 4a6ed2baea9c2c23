"""The Explore panel: starts an exploration, and lists what it finds."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QProgressBar, QSpinBox, QToolButton

from behaviours.assets.library import asset_name
from behaviours.assets.wording import counted
from behaviours.trace.words import seconds
from runtime.features.explore.exploration import MOST_RUNS
from runtime.features.explore.findings import TITLES, Finding
from runtime.scenarios.debug_run import DebugRun
from studio.documents.assets import free_file
from studio.editors.scenario.debugging import go_to_frame
from studio.editors.world.editor_layer import EditorLayer
from studio.features.explore import wording
from studio.features.explore.explorer import Explorer
from studio.features.explore.layer import FindingsLayer
from studio.look.table import Cell, Table
from studio.look.widgets import ShortLabel, action_button, ask_for_name, column, set_tone, strip, tip
from studio.panels.actions import Action, Groups
from studio.panels.context import Context
from studio.panels.page import PageWithMenus
from studio.panels.workers_chip import workers_chip

_ADVICE = "What breaks your AI? Explore plays this level in odd ways, and lists what goes wrong."
_ICONS = {
    "error": "alert-circle",
    "invariant": "scale-balance",
    "stuck": "wall",
    "frozen": "snowflake",
    "thrashing": "swap-horizontal",
    "astray": "map-marker-question-outline",
}


class ExplorePanel(PageWithMenus):
    """The panel that explores the level on show, and opens or keeps its findings."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.explorer = explorer = Explorer(context)
        self.layer = FindingsLayer(context, explorer, self)
        self.commands = self._commands()
        widths = {"Finding": 150, "What happens": 0, "Inputs": 70}
        self.table: Table[Finding] = Table(context.look, widths, self._cells, _ADVICE)
        self.runs = _number("runs: ", MOST_RUNS, "How many runs to make")
        self.runs.setSpecialValueText("runs: auto")
        self.seed = _number("seed: ", 2**31 - 1, "Another seed has the player try other things")
        self.progress, self.summary = QProgressBar(), ShortLabel()
        self.progress.setFixedWidth(60)
        self.summary.setContentsMargins(6, 0, 0, 0)
        self.start, self.cancel, self.debug, self.keep = map(action_button, self.commands.values())
        for button in (self.start, self.cancel):
            _with_text(button)
        left = self.start, self.cancel, self.runs, self.seed, self.progress, self.summary
        column(self, strip(*left, None, workers_chip(context), self.debug, self.keep), self.table).setStretch(
            1, 1
        )
        self.table.addActions([self.commands["debug_finding"], self.commands["keep_finding"]])
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.chosen.connect(self._choose)
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        for signal in (explorer.changed, context.workspace.checked, context.look.changed):
            signal.connect(self._refresh)
        self._refresh()

    def make_menus(self) -> dict[str, Groups]:
        return {"Test": [self.commands]}

    def layers(self) -> Sequence[EditorLayer]:
        return (self.layer,)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.layer.changed.emit()
        return super().event(event)

    def _commands(self) -> dict[str, Action]:
        explorer, action = self.explorer, partial(Action, self)

        def why_no_finding() -> str:
            return "" if explorer.chosen else "explore, and select a finding first"

        def why_not_cancel() -> str:
            return "" if explorer.is_running else "it is not running"

        commands = {
            "explore": action(
                "Explore this level",
                self._explore,
                ["Ctrl+F7"],
                ("compass-outline", "success"),
                explorer.why_not_start,
            ),
            "cancel_exploring": action(
                "Cancel exploring", explorer.stop, (), ("stop", "failure"), why_not_cancel
            ),
            "debug_finding": action(
                "Debug the finding", self._debug, (), ("bug-play-outline", "text"), why_no_finding
            ),
            "keep_finding": action(
                "Keep the finding as a scenario…",
                self._keep,
                (),
                ("flask-plus-outline", "text"),
                why_no_finding,
            ),
        }
        commands["explore"].setIconText("Explore")
        commands["cancel_exploring"].setIconText("Cancel")
        return commands

    def _explore(self) -> None:
        self.wanted.emit()
        self.explorer.start(self.seed.value(), self.runs.value() or None)

    def _follow_selection(self) -> None:
        finding = self.table.current
        if finding and finding in self.explorer.findings and finding is not self.explorer.chosen:
            self._choose(finding, 0)

    def _choose(self, finding: Finding, column: int) -> None:
        """A double-click or Enter, which gives no column, debugs it."""
        self.explorer.choose(finding)
        if column < 0:
            self._debug()
        elif any(one is finding for _, one in self.layer.marked()):
            self._context.selection.point_at(finding.sighting.at)

    def _debug(self) -> None:
        """It runs in the project as it is now, so that a mend can be tried at once."""
        context, finding = self._context, self.explorer.chosen
        if finding is None:
            return
        sighting, run = finding.sighting, DebugRun(self._free_name(finding), draft=finding.scenario)
        context.session.debug_scenario(run)
        if context.session.debug_run is run and context.session.stage:
            go_to_frame(context, sighting.frame, sighting.agent, sighting.address, self._arrive)

    def _arrive(self) -> None:
        if finding := self.explorer.chosen:
            agent = self._context.agent
            self._context.selection.point_at(agent.at if agent else finding.sighting.at)
        if self.explorer.is_stale:
            self._context.session.refused.emit(
                "The project has been edited since that was found, so this may differ."
            )

    def _keep(self) -> None:
        context, finding = self._context, self.explorer.chosen
        if finding is None:
            return

        def keep(name: str) -> None:
            file = free_file(context.workspace.project, "scenarios", name)
            context.workspace.edit(f"Keep the finding as {name}", {file: finding.scenario})
            context.session.refused.emit(f"Kept as {file}. It fails until this is mended.")

        ask_for_name(self.window(), "Keep as a scenario", self._free_name(finding), keep)
        self._refresh()

    def _free_name(self, finding: Finding) -> str:
        taken = {name.casefold() for name in self._context.workspace.project.library.names("scenarios")}
        return next(name for name in wording.names_for(finding) if name.casefold() not in taken)

    def _refresh(self) -> None:
        explorer, exploration = self.explorer, self.explorer.exploration
        findings, is_running = explorer.findings, explorer.is_running
        self.table.advice = _ADVICE
        if exploration and not explorer.trouble:
            self.table.advice = (
                "Exploring…" if is_running else "Nothing broke. More runs, or another seed, try more."
            )
        self.table.show_items(findings, findings.index(explorer.chosen) if explorer.chosen else -1)
        for widget in (self.start, self.runs, self.seed):
            widget.setVisible(not is_running)
        self.cancel.setVisible(is_running)
        self.progress.setVisible(is_running)
        if exploration:
            self.progress.setRange(0, exploration.runs if exploration.done else 0)
            self.progress.setValue(exploration.done)
        text, tone = self._summed_up()
        self.summary.setText(text)
        self.summary.setToolTip(tip(text))
        set_tone(self.summary, tone)
        self.layer.changed.emit()

    def _summed_up(self) -> tuple[str, str]:
        explorer, exploration = self.explorer, self.explorer.exploration
        if explorer.trouble or exploration is None:
            return explorer.trouble, "failure"
        if explorer.is_running:
            shrinking = (
                f" · shrinking {counted(exploration.shrinking, 'finding')}" if exploration.shrinking else ""
            )
            return f"{exploration.level}: {exploration.done:,} of {exploration.runs:,} runs{shrinking}", "dim"
        if explorer.is_stale:
            return f"Out of date: {wording.summary_of(exploration)}", "dim"
        return wording.summary_of(exploration), "failure" if explorer.findings else "dim"

    def _cells(self, finding: Finding) -> Sequence[Cell]:
        exploration, project, kind = (
            self.explorer.exploration,
            self._context.workspace.project,
            finding.cause.kind,
        )
        assert exploration is not None
        steps = [wording.step_words(exploration.project, one) for one in finding.inputs[:12]]
        kept = [
            asset_name(file) for file, document in project.documents.items() if document is finding.scenario
        ]
        notes = [
            f"At {seconds(finding.sighting.frame + 1)}: {finding.sighting.text}",
            wording.place_words(finding.cause),
        ]
        notes += [
            wording.spread_words(exploration, finding),
            *([] if finding.repeats else [wording.UNREPEATED]),
        ]
        title = f"{self.explorer.findings.index(finding) + 1} · {TITLES[kind]}"
        return (
            Cell(title, icon=(_ICONS[kind], "faint" if self.explorer.is_stale else "failure"), tip=notes[1]),
            Cell(finding.sighting.text, tip="\n".join(notes)),
            Cell("kept", "success", is_figure=True, tip=f"Kept as {kept[0]}")
            if kept
            else Cell(counted(len(finding.inputs), "input"), "dim", is_figure=True, tip="\n".join(steps)),
        )


def _number(prefix: str, most: int, hint: str) -> QSpinBox:
    box = QSpinBox(minimum=0, maximum=most, prefix=prefix)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    box.setFixedWidth(82)
    box.setToolTip(hint)
    box.editingFinished.connect(box.clearFocus)
    return box


def _with_text(button: QToolButton) -> None:
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
