"""A series of runs: which they are, and what those that have finished add up to."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from behaviours.assets.library import composed
from behaviours.assets.problems import BadInput, Problem, Report, unknown
from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.project.project import Project
from runtime.recording.rerunning import check_runnable
from runtime.scenarios.coverage import Mark, TreeCoverage, coverage_of
from runtime.scenarios.maps import Heat
from runtime.scenarios.observing import Brief
from runtime.scenarios.running import Job, Result
from runtime.scenarios.staging import LoadedLevels, Stage, read_scenario
from runtime.scenarios.sweeps import Sweep, swept

MOST_RUNS = 1_000_000
_Z = 1.959964  # For 95%.


class Rate(NamedTuple):
    """A count out of a total, such as of runs passed, with its confidence interval."""

    count: int  # type: ignore[assignment]
    of: int

    @property
    def share(self) -> float:
        return self.count / self.of if self.of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        if not self.of:
            return 0.0, 1.0
        middle = (self.count + _Z**2 / 2) / (self.of + _Z**2)
        half = _Z * math.sqrt(self.count * (1 - self.share) + _Z**2 / 4) / (self.of + _Z**2)
        return max(0.0, min(self.share, middle - half)), min(1.0, max(self.share, middle + half))

    def __str__(self) -> str:
        low, high = self.interval
        # Never rounded to none or all when it is not.
        percent = min(max(round(100 * self.share), min(self.count, 1)), 100 - (self.count < self.of))
        return f"{percent}% ({math.floor(100 * low)}–{math.ceil(100 * high)})"


class Group:
    """The runs of one scenario at one value of the sweep."""

    def __init__(self, scenario: str, value: float | None) -> None:
        self.scenario, self.value = scenario, value
        self.heat: Heat | None = None
        self.marks: set[Mark] = set()
        self._by_seed: dict[int, Result] = {}
        self._passes = self._wins = self._ended = 0

    def add(self, result: Result) -> None:
        self.marks.update(result.marks)
        if result.traces:
            self.heat = self.heat or Heat(result.traces.shape)
            self.heat.add(result.traces, result.frames)
        self._by_seed[result.job.seed] = msgspec.structs.replace(result, marks=(), traces=None)
        self._passes += result.verdict == "passed"
        self._wins += result.is_won
        self._ended += result.outcome is not None

    @property
    def results(self) -> list[Result]:
        return [self._by_seed[seed] for seed in sorted(self._by_seed)]

    @property
    def passed(self) -> Rate:
        return Rate(self._passes, len(self._by_seed))

    @property
    def won(self) -> Rate | None:
        """Of all its runs; None if the game ended in none."""
        return Rate(self._wins, len(self._by_seed)) if self._ended else None

    @property
    def detections(self) -> list[float]:
        """In seconds, of the runs that had one, earliest first."""
        frames = (one.detected for one in self._by_seed.values())
        return sorted(frame / FRAMES_A_SECOND for frame in frames if frame is not None)


class Series:
    """A batch of runs over scenarios, seeds and the values of a sweep, with the results so far.

    Raises `BadInput` if there is nothing to run. A scenario with errors is set aside in `broken`.
    """

    def __init__(
        self,
        project: Project,
        names: Sequence[str] = (),
        seeds: int = 1,
        first_seed: int | None = None,
        sweep: Sweep | None = None,
        maps: bool = False,
    ) -> None:
        self.project, self.seeds, self.sweep, self.maps = project, seeds, sweep, maps
        self.names = _chosen(project, names)
        self.values: Sequence[float | None] = sweep.values if sweep else (None,)
        if (runs := len(self.names) * len(self.values) * seeds) > MOST_RUNS:
            raise BadInput(Problem("", (), f"{runs:,} runs are past the limit of {MOST_RUNS:,}"))
        check_runnable(project)
        self.broken: dict[str, list[Problem]] = {}
        self.warnings = Report()
        self.stages = self._read_all()
        self.groups = {(name, value): Group(name, value) for name in self.stages for value in self.values}
        self.done = 0
        self._first_seed = first_seed
        self.brief: Brief | None = None  # What to observe, if its runs are to be compared with others.

    @property
    def total(self) -> int:
        return len(self.groups) * self.seeds

    @property
    def frames(self) -> int:
        return sum(stage.frames for stage in self.stages.values()) * len(self.values) * self.seeds

    @property
    def passed(self) -> Rate:
        return Rate(sum(group.passed.count for group in self.groups.values()), self.done)

    def jobs(self) -> Iterator[Job]:
        """Seed by seed, so that a series which is stopped has as many runs of each kind."""
        for step in range(self.seeds):
            for name, value in self.groups:
                first = self.stages[name].fields.seed if self._first_seed is None else self._first_seed
                yield Job(name, value, first + step)

    def add(self, result: Result) -> None:
        self.groups[result.job.scenario, result.job.value].add(result)
        self.done += 1

    def groups_of(self, name: str) -> list[Group]:
        return [self.groups[name, value] for value in self.values] if name in self.stages else []

    def coverage(self) -> list[TreeCoverage]:
        return coverage_of(self.project, {mark for group in self.groups.values() for mark in group.marks})

    def _read_all(self) -> dict[str, Stage]:
        """A sweep is checked at its first and last values, which are those that can be out of range."""
        stages = {}
        for value in dict.fromkeys((self.values[0], self.values[-1])):
            project = swept(self.project, self.sweep.name if self.sweep else "", value)
            loaded_levels: LoadedLevels = {}
            for name in (name for name in self.names if name not in self.broken):
                report = Report()
                stage = read_scenario(project, name, report, loaded_levels)
                self.warnings.add(*(one for one in report.problems if one.severity == "warning"))
                if stage and not report.errors:
                    stages[name] = stage
                else:
                    self.broken[name] = report.errors
        return {name: stage for name, stage in stages.items() if name not in self.broken}


def _chosen(project: Project, names: Sequence[str]) -> list[str]:
    known = project.library.names("scenarios")
    if not known:
        message = "the project has no scenarios, so nothing can be tested; see Test › New scenario"
        raise BadInput(Problem("scenarios/", (), message))
    for name in names:
        if composed(name) not in known:
            raise BadInput(Problem("scenarios/", (), unknown("scenario", name, known)))
    return sorted(set(map(composed, names))) or known
