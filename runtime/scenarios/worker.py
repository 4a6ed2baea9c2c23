"""What a worker does: it is sent a packed project and a job, and sends a result back."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from behaviours.assets.problems import BadInput
from runtime.project.project import Project
from runtime.scenarios.packed import ONE_AT_A_TIME, PackedProject
from runtime.scenarios.running import Job, Result, run_job
from runtime.scenarios.series import Series
from runtime.scenarios.staging import Stage, stage_of
from runtime.scenarios.sweeps import swept


class Worker:
    """The runner of one series' jobs, which keeps the scenarios that it has staged."""

    def __init__(self, project: Project, sweeping: str, maps: bool) -> None:
        self._project, self._sweeping, self._maps = project, sweeping, maps
        self._stages: dict[tuple[str, float | None], Stage] = {}

    def run(self, job: Job, stopped: Callable[[], bool] = bool) -> Result:
        try:
            if (key := (job.scenario, job.value)) not in self._stages:
                self._stages[key] = stage_of(swept(self._project, self._sweeping, job.value), job.scenario)
            return run_job(self._stages[key], job, self._maps, stopped)
        except BadInput as error:
            return Result(job, error=str(error))


class PackedSeries(NamedTuple):
    """All that a worker needs to run a series' jobs."""

    project: PackedProject
    sweeping: str
    maps: bool

    @classmethod
    def of(cls, series: Series) -> "PackedSeries":
        return cls(PackedProject.of(series.project), series.sweep.name if series.sweep else "", series.maps)


def work(packed_series: PackedSeries, job: Job) -> bytes:
    with ONE_AT_A_TIME:
        return msgspec.msgpack.encode(_kept(packed_series).run(job))


def result_from(reply: bytes) -> Result:
    return msgspec.msgpack.decode(reply, type=Result)


@lru_cache(2)
def _kept(packed_series: PackedSeries) -> "PackedWorker":
    return PackedWorker(packed_series)


class PackedWorker:
    """A worker that runs from a packed copy of the project alone. The copy's folder goes when it does."""

    def __init__(self, packed_series: PackedSeries) -> None:
        self._worker: Worker | None = None
        try:
            project = packed_series.project.unpacked(self)
            self._worker = Worker(project, packed_series.sweeping, packed_series.maps)
        except BadInput as error:
            self._trouble = str(error)

    def run(self, job: Job, stopped: Callable[[], bool] = bool) -> Result:
        return self._worker.run(job, stopped) if self._worker else Result(job, error=self._trouble)
