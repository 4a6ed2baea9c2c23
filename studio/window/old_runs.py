"""The commands on old runs, and the window that lists them and says how the present run differs."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QInputDialog,
    QPlainTextEdit,
    QPushButton,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from behaviours.trace.words import seconds
from runtime.recording.recorder import MEGABYTE
from runtime.targets.old_runs import OldRun, size_beyond
from studio.look.widgets import Listing, confirm, label, tip
from studio.panels.actions import Action
from studio.running.old_runs import (
    drop_run,
    forget_ghost,
    keep_run,
    rename_run,
    return_to,
    return_to_ghost,
    show_run,
)
from studio.running.session import Session
from studio.window.panel_window import PanelWindow

_TITLES = ("Name", "Shown", "Level", "Seed", "Length", "Memory")


class OldRunsDialog(QDialog):
    """The list of old runs, with the commands on them. The game goes on behind it."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Old runs")
        self.resize(720, 540)
        self._session = session
        self._runs: list[OldRun] = []
        self._shown: object = None
        self.table = Listing(len(_TITLES), "Resume from the past, or keep this run, and it is listed here.")
        self.table.setHeaderLabels(_TITLES)
        self.table.setHeaderHidden(False)
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.report = QPlainTextEdit(readOnly=True)
        self.buttons: dict[str, QPushButton] = {}
        row = QHBoxLayout()
        for name, title, run in (
            ("keep", "Keep this run…", self.keep),
            ("show", "Show as the ghost", self._show),
            ("return", "Go back to it", self._return),
            ("rename", "Rename…", self._rename),
            ("drop", "Drop", self._drop),
        ):
            self.buttons[name] = button = QPushButton(title, autoDefault=False)
            button.clicked.connect(run)
            row.addWidget(button)
        row.insertStretch(1)
        layout = QVBoxLayout(self)
        layout.addWidget(self.table, 2)
        layout.addLayout(row)
        layout.addWidget(label("The first difference", bold=True))
        layout.addWidget(self.report, 3)
        self.table.itemSelectionChanged.connect(self._enable)
        self.table.itemDoubleClicked.connect(self._rename)
        session.advanced.connect(self._refresh)

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self._refresh()

    def keep(self) -> None:
        if (name := self._ask_name("Keep this run", "")) is not None:
            keep_run(self._session, name)

    @property
    def _chosen(self) -> OldRun | None:
        items = self.table.selectedItems()
        return self._runs[self.table.indexOfTopLevelItem(items[0])] if items else None

    @property
    def _ghost(self) -> OldRun | None:
        run = self._session.run
        return run.ghost.old if run and run.ghost else None

    def _show(self) -> None:
        show_run(self._session, None if self._chosen is self._ghost else self._chosen)

    def _return(self) -> None:
        if old := self._chosen:
            return_to(self._session, old)

    def _rename(self) -> None:
        if (old := self._chosen) and (name := self._ask_name("Rename the run", old.name)):
            rename_run(self._session, old, name)

    def _drop(self) -> None:
        if (old := self._chosen) and (
            not old.is_named or confirm(f"Drop {old.name}? This cannot be undone.")
        ):
            drop_run(self._session, old)

    def _ask_name(self, title: str, name: str) -> str | None:
        parent = self if self.isVisible() else self.parentWidget()
        name, is_given = QInputDialog.getText(parent, title, "Name", text=name)
        return name if is_given else None

    def _refresh(self) -> None:
        run, runs = self._session.run, list(self._session.old_runs)
        found = run.comparison if run and self.isVisible() else None
        shown = (run and run.recording, [(one, one.name, one.is_named) for one in runs], self._ghost, found)
        if not self.isVisible() or shown == self._shown:
            return
        chosen = self._chosen if self._chosen in runs and set(runs) <= set(self._runs) else None
        self._shown, self._runs = shown, runs
        with QSignalBlocker(self.table):
            self.table.clear()
            for old in runs:
                self.table.addTopLevelItem(item := self._item(old))
                if old is (chosen or runs[-1]):
                    self.table.setCurrentItem(item)
        if run and found:
            self.report.setPlainText(run.report())
        else:
            self.report.setPlainText("None so far." if self._ghost else "No old run is shown as the ghost.")
        self._enable()

    def _item(self, old: OldRun) -> QTreeWidgetItem:
        recording, run = old.recording, self._session.run
        size = size_beyond(run.recording, [old]) if run else recording.size
        item = QTreeWidgetItem(
            [
                old.name,
                "ghost" if old is self._ghost else "",
                recording.level or "",
                str(recording.seed),
                seconds(recording.end - recording.first),
                f"{size / MEGABYTE:.1f} MB",
            ]
        )
        font = item.font(0)
        font.setItalic(not old.is_named)
        item.setFont(0, font)
        item.setToolTip(
            0, tip(old.name if old.is_named else "It goes when room is needed. Name it to keep it.")
        )
        item.setTextAlignment(len(_TITLES) - 1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return item

    def _enable(self) -> None:
        old, run = self._chosen, self._session.run
        no_run, none = "" if run else "the level has errors; see Problems", "" if old else "choose a run"
        reasons = {
            "keep": no_run,
            "show": run.why_not_shown(old) if run and old else no_run or none,
            "return": no_run or (old.recording.project.code.why_not_run if old else none),
            "rename": none,
            "drop": none,
        }
        self.buttons["show"].setText("Hide the ghost" if old and old is self._ghost else "Show as the ghost")
        for name, reason in reasons.items():
            self.buttons[name].setEnabled(not reason)
            self.buttons[name].setToolTip(tip(reason) if reason else "")


def old_run_actions(window: PanelWindow) -> dict[str, Action]:
    session, action = window.context.session, partial(Action, window)

    def why_no_ghost() -> str:
        return "" if session.run and session.run.ghost else "resume from the past first"

    def why_no_difference() -> str:
        return (
            "" if session.run and session.run.comparison else why_no_ghost() or "the runs are the same so far"
        )

    def why_no_run() -> str:
        return "" if session.run else "the level has errors; see Problems"

    def to_difference() -> None:
        run, context = session.run, window.context
        if run and (found := run.comparison):
            session.seek(run.recording.end_of(found.frame))
            if found.agent:
                context.selection.watch(found.agent)
            if (tree := context.tree_snapshot) and found.address in tree.plan.parts:
                context.show_part(tree.plan.parts[found.address])

    def replay() -> None:
        if window.recordings.choose_and_replay():
            to_difference()
            old_runs.bring_up()

    old_runs = OldRunsDialog(window, session)
    return {
        "to_difference": action("Go to the first difference", to_difference, why_not=why_no_difference),
        "old_run": action("Return to the old run", partial(return_to_ghost, session), why_not=why_no_ghost),
        "drop_ghost": action("Forget the old run", partial(forget_ghost, session), why_not=why_no_ghost),
        "keep_run": action("Keep this run…", old_runs.keep, why_not=why_no_run),
        "old_runs": action("Old runs…", old_runs.bring_up),
        "replay": action("Replay a recording in this project…", replay),
    }
