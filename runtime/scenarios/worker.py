"""What a worker does: it is sent a packed project and a job, and sends a result back."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from behaviours.assets.problems import BadInput
from runtime.project.project import Project
from runtime.scenarios.observing import Brief, Observer
from runtime.scenarios.packed import ONE_AT_A_TIME, PackedProject
from runtime.scenarios.running import Job, Result, run_job
from runtime.scenarios.series import Series
from runtime.scenarios.staging import Stage, stage_of
from runtime.scenarios.sweeps import swept


class Worker:
    """The runner of one series' jobs, which keeps the scenarios that it has staged."""

    def __init__(self, project: Project, sweeping: str, maps: bool, brief: Brief | None = None) -> None:
        self._project, self._sweeping, self._maps, self._brief = project, sweeping, maps, brief
        self._stages: dict[tuple[str, float | None], Stage] = {}

    def run(self, job: Job, stopped: Callable[[], bool] = bool) -> Result:
        try:
            if (key := (job.scenario, job.value)) not in self._stages:
                self._stages[key] = stage_of(swept(self._project, self._sweeping, job.value), job.scenario)
            observer = Observer(self._brief, job.scenario, job.seed) if self._brief else None
            return run_job(self._stages[key], job, self._maps, stopped, observer)
        except BadInput as error:
            return Result(job, error=str(error))


class PackedSeries(NamedTuple):
    """All that a worker needs to run a series' jobs."""

    project: PackedProject
    sweeping: str
    maps: bool
    brief: bytes

    @classmethod
    def of(cls, series: Series) -> "PackedSeries":
        sweeping, brief = series.sweep.name if series.sweep else "", msgspec.msgpack.encode(series.brief)
        return cls(PackedProject.of(series.project), sweeping, series.maps, brief)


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
            brief = msgspec.msgpack.decode(packed_series.brief, type=Brief | None)
            self._worker = Worker(project, packed_series.sweeping, packed_series.maps, brief)
        except BadInput as error:
            self._trouble = str(error)

    def run(self, job: Job, stopped: Callable[[], bool] = bool) -> Result:
        return self._worker.run(job, stopped) if self._worker else Result(job, error=self._trouble)
