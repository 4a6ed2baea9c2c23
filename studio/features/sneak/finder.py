"""Keeps the question for each level, searches in the background, and searches again after an edit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from behaviours.assets.problems import BadInput
from runtime.features.sneak.answers import Answer, Progress, Request, Route
from runtime.features.sneak.search import search
from runtime.project.project import Project
from runtime.snapshots.snapshot import Snapshot
from studio.features.sneak.warm_pool import WarmPool
from studio.panels.context import Context
from studio.running.background import Background
from studio.running.workers import plays_alike, trouble_words

_POLL_MS = 60
_PAUSE_MS = 150  # In the editing, after which it searches again.


@dataclass
class Search:
    """One search of one revision. Its thread fills in the rest."""

    project: Project
    request: Request
    progress: Progress
    trouble: str = ""  # Why it could not begin, or go on.

    @property
    def answer(self) -> Answer:
        return self.progress.answer

    def is_for(self, project: Project, request: Request | None) -> bool:
        return request == self.request and plays_alike(self.project, project)


class RouteFinder(QObject):
    """The question about the level on show, and its latest answer. The panel, tool and layer share it."""

    changed = Signal()
    asked = Signal()  # The user has picked a start and a goal.

    def __init__(self, context: Context) -> None:
        super().__init__(context.session)
        self._context = context
        self.prefers_safest = False
        self.latest: Search | None = None  # The last to be begun.
        self.is_stale = False  # The answer is to another question, or from before an edit.
        self._requests: dict[str | None, Request] = {}  # By level, as these are:
        self._answered: dict[str | None, Search] = {}  # The last that had anything to show.
        self._level = ""
        self._told: object = None
        self._is_cancelled = False
        self._pool: tuple[str, WarmPool] | None = None  # With its scheduler. Only the thread uses it.
        self._background = Background(self, _POLL_MS)
        self._background.polled.connect(self._collect)
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._soon.timeout.connect(self.start)
        for signal in (context.workspace.changed, context.workspace.recoded, context.session.restarted):
            signal.connect(self._follow)
        context.workspace.opened.connect(self._forget)
        context.workers.closing.connect(self._close)
        self._follow()

    @classmethod
    def of(cls, context: Context) -> "RouteFinder":
        return context.session.findChild(cls) or cls(context)

    @property
    def world(self) -> Snapshot | None:
        """The moment on show, if it is of the level that the question is about."""
        world = self._context.session.snapshot
        return world if world and world.has_level and world.level_name == self._level else None

    @property
    def request(self) -> Request | None:
        return self._requests.get(self._level)

    @property
    def answer(self) -> Answer | None:
        found = self._answered.get(self._level)
        return found.answer if found else None

    @property
    def route(self) -> Route | None:
        """The one that is chosen."""
        answer = self.answer
        if answer and self.prefers_safest and answer.safest not in (None, answer.quickest):
            return answer.safest
        return answer.quickest if answer else None

    @property
    def is_searching(self) -> bool:
        return self._soon.isActive() or (self._background.is_running and not self._is_cancelled)

    @property
    def trouble(self) -> str:
        latest = self.latest
        return latest.trouble if latest and latest.request == self.request and not self.is_searching else ""

    def why_not_ask(self) -> str:
        session = self._context.session
        if why_not := self._context.workspace.project.code.why_not_run:
            return why_not
        if self.world is None:
            return "open a level first" if session.snapshot else "the level has errors; see Problems"
        return ""

    def why_not_start(self) -> str:
        return self.why_not_ask() or ("" if self.request else "pick a start and a goal first")

    def ask(self, request: Request) -> None:
        if request != self.request:
            self._requests[self._level] = request
            self._follow()
            self._context.workers.changed.emit()

    def amend(self, **fields: object) -> None:
        if self.request:
            self.ask(replace(self.request, **fields))

    def choose(self, safest: bool) -> None:
        self.prefers_safest = safest
        self._tell()

    def start(self) -> None:
        self._soon.stop()
        if (request := self.request) and not self._context.workspace.project.code.why_not_run:
            waiting = Progress("Starting", 0.0, Answer(request))
            self.latest, self._is_cancelled = Search(self._context.workspace.project, request, waiting), False
            self._background.start(partial(self._work, self.latest, self.answer))
        self._tell()

    def cancel(self) -> None:
        """What has been found is kept."""
        self._stop()
        self._tell()

    def clear(self) -> None:
        self._requests.pop(self._level, None)
        self._answered.pop(self._level, None)
        self.latest = None
        self.cancel()

    def _stop(self) -> None:
        self._soon.stop()
        self._background.stop()
        self._is_cancelled = True

    def _follow(self) -> None:
        """After anything that may have changed the question, or what it is about."""
        session, project = self._context.session, self._context.workspace.project
        world, stage, was = session.snapshot, session.stage, self._level
        if world:
            is_own = world.has_level and not (stage and stage.fields.room)
            self._level = world.level_name if is_own else ""
        if (request := self.request) and not stage:  # A scenario has a seed of its own.
            request = self._requests[self._level] = replace(request, seed=session.seed)
        answered, latest = self._answered.get(self._level), self.latest
        self.is_stale = bool(answered and not answered.is_for(project, request))
        if request is None or (answered and answered.answer.is_finished and not self.is_stale):
            self._stop()
            self.latest = None
        elif not (latest and latest.is_for(project, request)):
            self._stop()
            self.latest = None
            self._soon.start()
        if request or was != self._level:
            self.changed.emit()

    def _work(self, own: Search, earlier: Answer | None, stopped: Callable[[], bool]) -> None:
        if stopped():
            return
        workers = self._context.workers
        try:
            if self._pool is None or self._pool[0] != workers.scheduler:
                self._close_pool()
                self._pool = workers.scheduler, WarmPool.of(workers)
            pool = self._pool[1]
            try:
                for progress in search(own.project, own.request, pool, stopped, earlier):
                    own.progress = progress
                    if stopped():
                        break
            finally:
                pool.abandon()
        except BadInput as error:
            own.trouble = trouble_words(error)
            if workers.scheduler:  # It may be the connection that is at fault.
                self._close_pool()

    def _collect(self) -> None:
        latest = self.latest
        now = latest and latest.progress, self.is_searching
        if latest and (latest.answer.quickest or latest.answer.is_finished):
            self._answered[latest.request.level], self.is_stale = latest, False
        if now != self._told:
            self._told = now
            self._tell()

    def _tell(self) -> None:
        self.changed.emit()
        self._context.workers.changed.emit()

    def _close_pool(self) -> None:
        if self._pool:
            self._pool[1].close()
        self._pool = None

    def _close(self) -> None:
        self._stop()
        self._background.close()
        self._close_pool()

    def _forget(self) -> None:
        self._requests.clear()
        self._answered.clear()
        self.clear()
