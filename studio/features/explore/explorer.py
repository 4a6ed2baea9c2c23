"""Explores in the background, and keeps the latest exploration."""

import threading
from contextlib import closing

from PySide6.QtCore import QObject, QTimer, Signal

from behaviours.assets.problems import BadInput
from runtime.features.explore.exploration import ROUND, Exploration
from runtime.features.explore.findings import Finding
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.processes import worth_starting
from studio.panels.context import Context
from studio.running.workers import trouble_words

_COLLECT_MS = 200


class Explorer(QObject):
    """The background runner of an exploration. Its findings stay until the next, or another project."""

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.exploration: Exploration | None = None
        self.findings: list[Finding] = []
        self.chosen: Finding | None = None
        self.trouble = ""  # Why it could not begin, or go on.
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()
        self._collecting = QTimer(self, interval=_COLLECT_MS)
        self._collecting.timeout.connect(self._collect)
        context.workspace.opened.connect(self._forget)
        context.workers.closing.connect(self._close)

    @property
    def is_running(self) -> bool:
        return self._thread is not None

    @property
    def is_stale(self) -> bool:
        """Whether anything but a scenario has been edited since it began."""
        if self.exploration is None:
            return False
        then, now = self.exploration.project, self._context.workspace.project
        return then.code is not now.code or not all(map(SCENARIO.holds, then.changes_to(now.documents)))

    def why_not_start(self) -> str:
        if self.is_running:
            return "it is exploring already"
        project = self._context.workspace.project
        return project.code.why_not_run if project.library.names("levels") else "the project has no level"

    def start(self, seed: int, runs: int | None) -> None:
        """The level that is on show, as it has been edited."""
        project, level = self._context.workspace.project, self._context.session.level
        self.exploration, self.findings, self.chosen, self.trouble = None, [], None, ""
        try:
            self.exploration = Exploration(project, level, seed, runs)
        except BadInput as error:
            self.trouble = str(error.problems[0])
        else:
            self._stopping.clear()
            self._thread = threading.Thread(target=self._work, args=(self.exploration,), daemon=True)
            self._thread.start()
            self._collecting.start()
        self._tell()

    def stop(self) -> None:
        """What has been found is kept."""
        self._stopping.set()

    def choose(self, finding: Finding) -> None:
        self.chosen = finding
        self._tell()

    def _work(self, exploration: Exploration) -> None:
        count = min(worth_starting(exploration.likely_frames), ROUND)
        try:
            with closing(self._context.workers.new_pool(count)) as pool:
                for _ in exploration.run(pool, self._stopping.is_set):
                    pass
        except BadInput as error:
            self.trouble = trouble_words(error)

    def _collect(self) -> None:
        if has_ended := self._thread is None or not self._thread.is_alive():
            self._thread = None
            self._collecting.stop()
        findings = self.exploration.findings if self.exploration else []
        if has_ended or findings is not self.findings:
            self.findings, self.chosen = findings, self.chosen or next(iter(findings), None)
            self._tell()
        else:
            self.changed.emit()

    def _tell(self) -> None:
        self.changed.emit()
        self._context.workers.changed.emit()

    def _close(self) -> None:
        self.stop()
        if self._thread:
            self._thread.join()
            self._collect()

    def _forget(self) -> None:
        self._close()
        self.exploration, self.findings, self.chosen, self.trouble = None, [], None, ""
        self._tell()
