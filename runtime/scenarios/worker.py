"""What a worker does: it is sent a packed project and a job, and sends a result back."""

import json
import shutil
import tempfile
import threading
import weakref
import zlib
from collections.abc import Callable
from functools import lru_cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import msgspec

from behaviours.assets.problems import BadInput, Problem, Report
from runtime.packing.choosing import Contents, contents_of_run
from runtime.project.folder import own_code, unpack_project
from runtime.project.project import Project
from runtime.scenarios.running import Job, Result, run_job
from runtime.scenarios.series import Series
from runtime.scenarios.staging import Stage, stage_of
from runtime.scenarios.sweeps import swept

_one_at_a_time = threading.Lock()  # A Dask worker may have threads, which would share a project's caches.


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
    """All that a worker needs besides Skulk itself. It has the project's Python only if that is trusted."""

    project: bytes
    sweeping: str
    maps: bool
    release: str

    @classmethod
    def of(cls, series: Series) -> "PackedSeries":
        project = series.project
        contents = contents_of_run(project)
        if not project.code.is_loaded:  # Nothing else reads a file that is not an asset.
            contents = Contents(contents.documents, {}, [])
        files = {file: data.decode("latin-1") for file, data in contents.files.items()}
        packed = zlib.compress(
            json.dumps([contents.documents, files, msgspec.to_builtins(contents.refused)]).encode()
        )
        return cls(packed, series.sweep.name if series.sweep else "", series.maps, _release())


def work(packed_series: PackedSeries, job: Job) -> bytes:
    with _one_at_a_time:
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
            self._worker = Worker(self._unpacked(packed_series), packed_series.sweeping, packed_series.maps)
        except BadInput as error:
            self._trouble = str(error)

    def run(self, job: Job, stopped: Callable[[], bool] = bool) -> Result:
        return self._worker.run(job, stopped) if self._worker else Result(job, error=self._trouble)

    def _unpacked(self, packed_series: PackedSeries) -> Project:
        if packed_series.release != _release():
            message = (
                f"the worker has Skulk {_release()}, but the project was sent by {packed_series.release}"
            )
            raise BadInput(Problem("", (), message))
        documents, files, refused = json.loads(zlib.decompress(packed_series.project))
        Report(msgspec.convert(refused, list[Problem])).raise_errors()
        if not files:
            return Project(documents)
        folder = Path(tempfile.mkdtemp(prefix="skulk-")).resolve()
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        unpack_project(documents, {file: text.encode("latin-1") for file, text in files.items()}, folder)
        code = own_code(folder, trust=True)
        Report(code.problems).raise_errors()
        return Project(documents, code=code)


def _release() -> str:
    return metadata.version("skulk-studio")
