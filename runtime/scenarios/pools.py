"""Gets a series' jobs done: in this process, or by an executor's workers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Protocol, TypeVar

from runtime.scenarios.running import Result, Stopped
from runtime.scenarios.series import Series
from runtime.scenarios.worker import PackedSeries, PackedWorker, Worker, result_from, work

J = TypeVar("J")

_PATIENCE = 0.1  # Seconds between looks at whether to stop.
KILLS_ITS_WORKER = "the process that ran it died each time that it was tried"


class WorkerLost(Exception):
    """The error of a job whose worker died.

    The job may be sent again.
    """


class WorkerPool(Protocol):
    """Workers, in processes of this machine or on a cluster."""

    @property
    def room(self) -> int:
        """How many jobs to keep sent out."""

    def send(self, task: Callable[[], bytes]) -> Future[bytes]:
        """`task` is pickled, so it is a module's function or a `partial` of one."""

    def reply(self, future: Future[bytes]) -> bytes:
        """Of one that is done. Raises `WorkerLost`, or `BadInput` if the pool cannot go on."""

    def abandon(self) -> None:
        """Gives up the jobs that are out, and keeps the workers. Their futures must not be read."""

    def close(self) -> None:
        """Drops the jobs that are under way."""


def run_here(series: Series, stopped: Callable[[], bool] = bool) -> Iterator[Result]:
    """Python is run from a packed copy, as on a worker, so a file that is not packed is missed here too."""
    worker: Worker | PackedWorker
    if series.project.code.is_loaded:
        worker = PackedWorker(PackedSeries.of(series))
    else:
        worker = Worker(series.project, series.sweep.name if series.sweep else "", series.maps, series.brief)
    with suppress(Stopped):
        for job in series.jobs():
            yield worker.run(job, stopped)


def run_on(pool: WorkerPool, series: Series, stopped: Callable[[], bool] = bool) -> Iterator[Result]:
    """The results as they finish."""
    for job, reply in replies(pool, partial(work, PackedSeries.of(series)), series.jobs(), stopped):
        yield Result(job, error=KILLS_ITS_WORKER) if reply is None else result_from(reply)


def replies(
    pool: WorkerPool, do: Callable[[J], bytes], jobs: Iterable[J], stopped: Callable[[], bool] = bool
) -> Iterator[tuple[J, bytes | None]]:
    """Each job with what `do` made of it on a worker, as they finish; with None if it kills its worker.

    When a worker dies, the jobs that were out are tried again one at a time, so that a job is blamed only
    if it kills a worker twice by itself.
    """
    fresh = iter(jobs)
    out: dict[Future[bytes], tuple[J, int]] = {}  # Each with how often it has been lost.
    lost: deque[tuple[J, int]] = deque()
    while not stopped():
        if lost and not out:
            job, losses = lost.popleft()
            out[pool.send(partial(do, job))] = job, losses
        if not lost and not any(losses for _, losses in out.values()):
            for job in islice(fresh, max(0, pool.room - len(out))):
                out[pool.send(partial(do, job))] = job, 0
        if not out:
            return
        for future in wait(out, _PATIENCE, FIRST_COMPLETED).done:
            job, losses = out.pop(future)
            try:
                yield job, pool.reply(future)
            except WorkerLost:
                if losses < 2:
                    lost.append((job, losses + 1))
                else:
                    yield job, None
