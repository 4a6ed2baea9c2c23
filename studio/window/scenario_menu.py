"""The commands that write and run scenarios."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from behaviours.assets.files import write_bytes
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput
from runtime.scenarios import reports
from runtime.scenarios.series import Series
from studio.editors.scenario.keeping import KeepDialog
from studio.look.widgets import ask
from studio.outputs import kinds
from studio.outputs.dialogs import choose_output
from studio.outputs.rule import OutputKind
from studio.panels.actions import Action, Groups
from studio.panels.workers_chip import ask_for_scheduler
from studio.window.panel_window import PanelWindow


def scenario_menu(window: PanelWindow) -> Groups:
    context, editor, panel, action = (
        window.context,
        window.scenario_editor,
        window.scenarios,
        partial(Action, window),
    )
    scenario_runner, session, edits = context.scenario_runner, context.session, editor.commands

    def current() -> str:
        """The one that the world is running, which is also the one that was last opened."""
        return session.debug_run.name if session.debug_run and not session.debug_run.draft else ""

    def run(*names: str) -> None:
        window.inspector.commit_typing()
        window.bring_up(panel)
        if panel.commit_typing():
            scenario_runner.run(*names)

    def keep() -> None:
        session.play(False)
        window.inspector.commit_typing()
        try:
            dialog = KeepDialog(window, context, round(window.timeline.scale.first))
        except ValueError as error:
            ok = QMessageBox.StandardButton.Ok
            ask(window, QMessageBox.Icon.Warning, str(error), ok, ok)
            return
        if dialog.exec():
            window.statusBar().showMessage(f"Kept as {dialog.file}", 8000)
            run(asset_name(dialog.file))
        dialog.deleteLater()

    def sweep() -> None:
        window.bring_up(panel)
        panel.ask_for_sweep()

    def why_no_results() -> str:
        return "" if scenario_runner.series and scenario_runner.series.done else "run some scenarios first"

    def why_not_in_one() -> str:
        return "" if current() else "open a scenario first"

    def export(title: str, name: str, kind: OutputKind, content: Callable[[Series], bytes]) -> Action:
        run = partial(_export, window, title, name, kind, content)
        return action(f"{title}…", run, icon=("table-arrow-right", "text"), why_not=why_no_results)

    making = {
        "new_scenario": action("New scenario…", partial(window.assets.new, "scenarios")),
        "keep_as_test": action(
            "Keep this as a test…", keep, ["Ctrl+Shift+K"], ("flask-plus-outline", "text"), edits.why_not_keep
        ),
    }
    running = {
        "run_scenarios": action(
            "Run all scenarios", run, ["F7"], ("playlist-play", "success"), scenario_runner.why_not_run
        ),
        "run_scenario": action(
            "Run this scenario",
            lambda: run(current()),
            ["Shift+F7"],
            ("play", "success"),
            lambda: scenario_runner.why_not_run() or why_not_in_one(),
        ),
        "stop_scenarios": action(
            "Stop running scenarios",
            scenario_runner.stop,
            (),
            ("stop", "failure"),
            lambda: "" if scenario_runner.is_running else "none is running",
        ),
    }
    on_items = {
        "add_to_scenario": action(
            "Add to the scenario…", editor.ask_what_to_add, ["Tab"], ("plus", "accent"), edits.why_not_add
        ),
        "duplicate_step": action(
            "Duplicate row", edits.duplicate, ["Ctrl+D"], ("content-duplicate", "text"), edits.why_no_item
        ),
        "delete_step": action(
            "Delete row", edits.delete, ["Del", "Backspace"], ("delete-outline", "text"), edits.why_no_item
        ),
    }
    others = {
        "sweep": action("Sweep a number…", sweep),
        "cluster": action("Run on a cluster…", partial(ask_for_scheduler, window, context)),
        "coverage": action(
            "Coverage",
            lambda: scenario_runner.show_coverage(not scenario_runner.shows_coverage),
            on=lambda: scenario_runner.shows_coverage,
        ),
        "leave_scenario": action(
            "Leave the scenario",
            partial(session.debug_scenario, None),
            why_not=lambda: "" if session.debug_run else why_not_in_one(),
        ),
    }
    exports = {
        "export_runs": export("Export the runs as CSV", "runs.csv", kinds.RUNS, reports.runs_csv),
        "export_maps": export("Export the heat maps as CSV", "maps.csv", kinds.MAPS, reports.maps_csv),
    }
    editor.add_actions(on_items.values(), running["run_scenario"])
    panel.add_actions(running.values(), others["coverage"], [making["keep_as_test"], exports["export_runs"]])
    window.timeline.addAction(making["keep_as_test"])
    window.timeline.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return [making, running, on_items, others, exports]


def _export(
    window: PanelWindow, title: str, name: str, kind: OutputKind, content: Callable[[Series], bytes]
) -> None:
    workspace, series = window.context.workspace, window.context.scenario_runner.series
    folder = (
        Path.home() if workspace.is_example or workspace.project.folder is None else workspace.project.folder
    )
    try:
        path = choose_output(window, title, folder / name, "CSV (*.csv)", kind)
        if path and series:
            write_bytes(path, content(series))
            window.statusBar().showMessage(f"Wrote {path}", 8000)
    except BadInput as error:
        ok = QMessageBox.StandardButton.Ok
        ask(window, QMessageBox.Icon.Warning, f"The report could not be saved.\n\n{error}", ok, ok)
