"""Explores in the background, and keeps the latest exploration."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from PySide6.QtCore import QObject, Signal

from behaviours.assets.problems import BadInput
from runtime.features.explore.exploration import ROUND, Exploration
from runtime.features.explore.findings import Finding
from runtime.scenarios.processes import worth_starting
from studio.panels.context import Context
from studio.running.background import Background
from studio.running.workers import plays_alike, trouble_words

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
        self._background = Background(self, _COLLECT_MS)
        self._background.polled.connect(self._collect)
        context.workspace.opened.connect(self._forget)
        context.workers.closing.connect(self._background.close)

    @property
    def is_running(self) -> bool:
        return self._background.is_running

    @property
    def is_stale(self) -> bool:
        """Whether anything but a scenario has been edited since it began."""
        if self.exploration is None:
            return False
        return not plays_alike(self.exploration.project, self._context.workspace.project)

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
            self._background.start(partial(self._work, self.exploration))
        self._tell()

    def stop(self) -> None:
        """What has been found is kept."""
        self._background.stop()

    def choose(self, finding: Finding) -> None:
        self.chosen = finding
        self._tell()

    def _work(self, exploration: Exploration, stopped: Callable[[], bool]) -> None:
        count = min(worth_starting(exploration.likely_frames), ROUND)
        try:
            with closing(self._context.workers.new_pool(count)) as pool:
                for _ in exploration.run(pool, stopped):
                    pass
        except BadInput as error:
            self.trouble = trouble_words(error)

    def _collect(self) -> None:
        findings = self.exploration.findings if self.exploration else []
        if not self.is_running or findings is not self.findings:
            self.findings, self.chosen = findings, self.chosen or next(iter(findings), None)
            self._tell()
        else:
            self.changed.emit()

    def _tell(self) -> None:
        self.changed.emit()
        self._context.workers.changed.emit()

    def _forget(self) -> None:
        self._background.close()
        self.exploration, self.findings, self.chosen, self.trouble = None, [], None, ""
        self._tell()
