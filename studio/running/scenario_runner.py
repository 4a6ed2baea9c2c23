"""Runs scenarios in the background, and keeps the latest results of each."""

from collections.abc import Callable
from contextlib import closing, nullcontext
from functools import partial
from queue import SimpleQueue
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from behaviours.assets.problems import BadInput
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.coverage import TreeCoverage, coverage_of
from runtime.scenarios.pools import run_on
from runtime.scenarios.processes import Processes, worth_starting
from runtime.scenarios.running import Result
from runtime.scenarios.series import Group, Series
from runtime.scenarios.sweeps import Sweep
from studio.documents.workspace import Workspace
from studio.running.background import Background
from studio.running.workers import Workers, trouble_words

_COLLECT_MS = 150
_SHARE = 10  # With many results to show, it waits this many times as long as showing them took.
_IDLE_MS = 300_000  # Workers wait this long for more, since starting them takes seconds.


class ScenarioRunner(QObject):
    """The background runner of scenarios, which keeps the latest results of each."""

    changed = Signal()
    shown_changed = Signal()  # What the tree or the world shows of the results.
    refused = Signal(str)

    def __init__(self, workspace: Workspace, workers: Workers) -> None:
        super().__init__()
        self._workspace, self._workers = workspace, workers
        self.seeds = 1
        self.sweep: Sweep | None = None
        self.series: Series | None = None  # The latest.
        self.latest: dict[str, Series] = {}  # By scenario.
        self.trouble = ""  # Why the cluster could not finish it.
        self.shows_coverage = False
        self.gaps: dict[tuple[str, str], str] = {}  # What each part lacks, while coverage is shown.
        self.coverage: list[TreeCoverage] = []
        self.map = ""  # The heat map that the world shows, of the runs at this value of the sweep.
        self.map_value: float | None = None
        self._pool: Processes | None = None
        self._arrived: SimpleQueue[Result] = SimpleQueue()
        self._background = Background(self, _COLLECT_MS)
        self._background.polled.connect(self._collect)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self.close)
        workers.closing.connect(self.close)
        workspace.opened.connect(self._forget)
        workspace.checked.connect(self._tell)

    @property
    def is_running(self) -> bool:
        return self._background.is_running

    def why_not_run(self) -> str:
        if self.is_running:
            return "scenarios are running"
        return "" if self._workspace.project.library.names("scenarios") else "the project has no scenarios"

    def run(self, *names: str) -> None:
        """The project as it has been edited; with no names, all its scenarios."""
        if self.is_running:
            return
        try:
            series = Series(self._workspace.project, names, self.seeds, sweep=self.sweep, maps=True)
        except BadInput as error:
            self.refused.emit(str(error.problems[0]))
            return
        count = worth_starting(series.frames)
        if not self._workers.scheduler and (self._pool is None or self._pool.count < count):
            self.close()
            self._pool = Processes(count)
        local, self.trouble = None if self._workers.scheduler else self._pool, ""
        self._idle.stop()
        self._background.start(partial(self._work, local, series))
        self.adopt(series)

    def adopt(self, series: Series) -> None:
        self.series = series
        self.latest |= dict.fromkeys(series.names, series)
        self._tell()

    def stop(self) -> None:
        """What has finished is kept."""
        self._background.stop()

    def close(self) -> None:
        self._background.close()
        if self._pool:
            self._pool.close()
        self._idle.stop()

    def groups_of(self, name: str) -> list[Group]:
        return self.latest[name].groups_of(name) if name in self.latest else []

    def is_stale(self, name: str) -> bool:
        """Whether anything that it could depend on has been edited since it ran."""
        project, series = self._workspace.project, self.latest.get(name)
        if series is None:
            return False
        own, edited = project.library.file("scenarios", name), series.project.changes_to(project.documents)
        is_recoded = series.project.code is not project.code
        return is_recoded or any(file == own or not SCENARIO.holds(file) for file in edited)

    def show_coverage(self, shown: bool) -> None:
        self.shows_coverage = shown
        self._tell()

    def show_map(self, name: str, value: float | None) -> None:
        self.map, self.map_value = name, value
        self.shown_changed.emit()

    def _work(self, local: Processes | None, series: Series, stopped: Callable[[], bool]) -> None:
        """In a thread, since connecting, and starting and ending processes, would hold the window up."""
        try:
            with nullcontext(local) if local else closing(self._workers.new_pool(1)) as pool:
                for result in run_on(pool, series, stopped):
                    self._arrived.put(result)
        except BadInput as error:
            self.trouble = trouble_words(error)
        if local and stopped():
            local.close()

    def _collect(self) -> None:
        has_ended, has_news = not self.is_running, not self._arrived.empty()
        while self.series and not self._arrived.empty():
            self.series.add(self._arrived.get())
        if has_ended:
            self._idle.start()
            if self.trouble:
                self.refused.emit(self.trouble)
        if has_ended or has_news:
            start = perf_counter()
            self._tell()
            self._background.poll_every(max(_COLLECT_MS, round(1000 * _SHARE * (perf_counter() - start))))

    def _tell(self) -> None:
        project = self._workspace.project
        names = project.library.names("scenarios") if self.shows_coverage else []
        marks = {mark for name in names for group in self.groups_of(name) for mark in group.marks}
        self.coverage = coverage_of(project, marks) if marks else []
        self.gaps = {(gap.file, gap.part): gap.lack for tree in self.coverage for gap in tree.gaps}
        self.changed.emit()
        self.shown_changed.emit()

    def _forget(self) -> None:
        self.close()
        self.series, self.sweep, self.latest, self.trouble = None, None, {}, ""
        self._tell()
