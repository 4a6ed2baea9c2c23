"""Gets a search's jobs done, in this process or by a pool's workers."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from behaviours.assets.problems import BadInput, Problem
from runtime.features.sneak.answers import Request
from runtime.features.sneak.jobs import Job, Result
from runtime.features.sneak.worker import PackedWorker, Worker, result_from, task_for
from runtime.project.project import Project
from runtime.scenarios.packed import PackedProject
from runtime.scenarios.pools import KILLS_ITS_WORKER, WorkerPool, replies
from runtime.scenarios.running import Stopped


class Runner(Protocol):
    """Whatever does a search's jobs."""

    def do(self, job: Job, likely_next: Sequence[Job] = ()) -> Result:
        """Raises `Stopped` and `BadInput`."""


class LocalRunner:
    """The runner that does each job in this process, when it is asked for."""

    def __init__(self, worker: Worker, stopped: Callable[[], bool], owner: object = None) -> None:
        self._worker, self._stopped, self._owner = worker, stopped, owner

    def do(self, job: Job, likely_next: Sequence[Job] = ()) -> Result:
        return self._worker.do(job, self._stopped)


class PoolRunner:
    """The runner that also sends out the jobs which are likely to be next.

    The search still takes results one at a time in its own order, so it finds what it would in one process.
    """

    def __init__(
        self, pool: WorkerPool, project: Project, request: Request, stopped: Callable[[], bool]
    ) -> None:
        self._pool, self._task, self._stopped = pool, task_for(project, request), stopped
        self._coming: dict[Job, Iterator[tuple[Job, bytes | None]]] = {}
        self._replies: dict[Job, bytes | None] = {}

    def do(self, job: Job, likely_next: Sequence[Job] = ()) -> Result:
        if job not in self._coming:
            jobs = [one for one in dict.fromkeys([job, *likely_next]) if one not in self._coming]
            self._coming |= dict.fromkeys(jobs, replies(self._pool, self._task, jobs, self._stopped))
        while job not in self._replies:
            if (done := next(self._coming[job], None)) is None:
                raise Stopped
            self._replies[done[0]] = done[1]
        if (reply := self._replies[job]) is None:
            raise BadInput(Problem("", (), f"a part of the search could not be done: {KILLS_ITS_WORKER}"))
        return result_from(reply)


def runner_for(
    project: Project, request: Request, pool: WorkerPool | None, stopped: Callable[[], bool]
) -> Runner:
    """Python is run from a packed copy here too, so a file that is not packed is missed everywhere."""
    if pool:
        return PoolRunner(pool, project, request, stopped)
    if project.code.is_loaded:
        packed = PackedWorker(PackedProject.of(project), request)
        return LocalRunner(packed.worker, stopped, packed)
    return LocalRunner(Worker(project, request), stopped)
