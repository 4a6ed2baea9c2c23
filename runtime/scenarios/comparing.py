"""Runs the scenarios of two revisions with the same seeds, and finds where each pair of runs parts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

import msgspec
import numpy as np

from behaviours.assets.library import composed
from behaviours.assets.problems import BadInput, Problem, Report, unknown
from runtime.project.project import Project
from runtime.scenarios.observing import DIGEST_BYTES, Brief, Deed, Observation
from runtime.scenarios.running import Job, Result
from runtime.scenarios.series import Series

NOTHING, NOT_THERE = "does nothing more in this frame", "is not there"


class Divergence(NamedTuple):
    """The first thing in which two runs differ."""

    frame: int
    agent: str
    about: str  # Such as "node Chase" or "key target".
    before: str
    after: str


class RunPair(NamedTuple):
    """One scenario's runs with one seed. A revision that lacks it, or cannot run it, has no result."""

    seed: int
    before: Result | None
    after: Result | None
    divergence: Divergence | None = None
    bodies_part: int | None = None  # The first frame in which anyone's place or facing differs.

    @property
    def verdict_moved(self) -> bool:
        return (self.before and self.before.verdict) != (self.after and self.after.verdict)

    @property
    def has_moved(self) -> bool:
        """Whether its result differs: the verdict, what failed, the outcome or the time of detection."""
        return _figures(self.before) != _figures(self.after)


class ScenarioPair(NamedTuple):
    """One scenario in both revisions."""

    name: str
    runs: list[RunPair]
    errors: tuple[str, str]  # Why each revision cannot run it, if that is so.

    @property
    def has_moved(self) -> bool:
        return any(run.has_moved for run in self.runs)

    @property
    def differs(self) -> bool:
        return self.has_moved or any(run.divergence for run in self.runs)


class _Chosen(Series):
    """A series that makes only the runs that it is told to."""

    wanted: Sequence[Job] = ()

    @property
    def total(self) -> int:
        return len(self.wanted)

    @property
    def frames(self) -> int:
        ends = self.brief.frames if self.brief else {}
        return sum(ends.get(name, {}).get(seed, self.stages[name].frames) for name, _, seed in self.wanted)

    def jobs(self) -> Iterator[Job]:
        return iter(self.wanted)


Runner = Callable[[Series], Iterable[Result]]


class _Side:
    """One revision's scenarios, by their names in the later revision."""

    def __init__(self, project: Project, names: Mapping[str, str], seeds: int) -> None:
        known = set(project.library.names("scenarios"))
        self._own = {name: own for name, own in names.items() if own in known}
        self.errors: dict[str, str] = {}
        self._series = None
        if faults := Report(project.code.problems).errors:
            self.errors = dict.fromkeys(self._own, str(faults[0]))
        elif self._own:
            self._series = series = _Chosen(project, list(self._own.values()), seeds)
            self.errors = {
                name: str(series.broken[own][0]) for name, own in self._own.items() if own in series.broken
            }

    def first_seed(self, name: str) -> int | None:
        """None if it cannot run the scenario."""
        stage = self._series.stages.get(self._own.get(name, "")) if self._series else None
        return stage.fields.seed if stage else None

    def run(
        self, runner: Runner, runs: Mapping[tuple[str, int], int | None], renamed: Mapping[str, str]
    ) -> dict[tuple[str, int], Result]:
        """`runs` has each scenario and seed, with the frame to describe, if any."""
        jobs = {
            Job(self._own[name], None, seed): (name, seed)
            for name, seed in runs
            if self.first_seed(name) is not None
        }
        if self._series is None or not jobs:
            return {}
        frames: dict[str, dict[int, int]] = {}
        for job, key in jobs.items():
            if (frame := runs[key]) is not None:
                frames.setdefault(job.scenario, {})[job.seed] = frame
        self._series.wanted, self._series.brief = list(jobs), Brief(dict(renamed), frames)
        return {jobs[one.job]: msgspec.structs.replace(one, marks=()) for one in runner(self._series)}


def compare_scenarios(
    before: Project,
    after: Project,
    runner: Runner,
    names: Sequence[str] = (),
    seeds: int = 1,
    first_seed: int | None = None,
    renamed: Mapping[str, str] = {},
    renamed_scenarios: Mapping[str, str] = {},
) -> list[ScenarioPair]:
    """Each revision runs its own version of each scenario, from the seed that the later one gives it.

    Raises `BadInput` if there is nothing to run.
    """
    old_names = {renamed_scenarios.get(name, name): name for name in before.library.names("scenarios")}
    chosen = _chosen(sorted({*old_names, *after.library.names("scenarios")}), names)
    old = _Side(before, {name: old_names[name] for name in chosen if name in old_names}, seeds)
    new = _Side(after, {name: name for name in chosen}, seeds)
    seeds_of = {}
    for name in chosen:
        first = next(
            (one for one in (first_seed, new.first_seed(name), old.first_seed(name)) if one is not None), 0
        )
        seeds_of[name] = range(first, first + seeds)
    every = dict.fromkeys((name, seed) for name in chosen for seed in seeds_of[name])
    was, now = (side.run(runner, every, renamed) for side in (old, new))
    partings = {key: _partings(was[key], now[key]) for key in was.keys() & now.keys()}
    firsts = {
        key: min(found)
        for key, pair in sorted(partings.items())
        if (found := [one for one in pair if one is not None])
    }
    seen_then, seen_now = (side.run(runner, firsts, renamed) for side in (old, new))

    def pair(key: tuple[str, int]) -> RunPair:
        if key not in firsts:
            return RunPair(key[1], was.get(key), now.get(key))
        found = _divergence(firsts[key], seen_then[key].observation, seen_now[key].observation)
        return RunPair(key[1], was[key], now[key], found, partings[key][1])

    pairs = []
    for name in chosen:
        runs = [pair((name, seed)) for seed in seeds_of[name]]
        errors = (
            side.errors.get(name) or next((one.error for one in results if one and one.error), "")
            for side, results in ((old, [run.before for run in runs]), (new, [run.after for run in runs]))
        )
        pairs.append(ScenarioPair(name, runs, (next(errors), next(errors))))
    return pairs


def _chosen(known: list[str], names: Sequence[str]) -> list[str]:
    if not known:
        raise BadInput(Problem("scenarios/", (), "neither revision has a scenario, so nothing can be run"))
    for name in names:
        if composed(name) not in known:
            raise BadInput(Problem("scenarios/", (), unknown("scenario", name, known)))
    return sorted(set(map(composed, names))) or known


def _figures(result: Result | None) -> object:
    if result is None:
        return None
    return result.verdict, [one.expectation for one in result.failures], result.outcome, result.detected


def _partings(before: Result, after: Result) -> tuple[int | None, int | None]:
    """The first frames, of those that both ran, in which their events differ, and their bodies."""
    if not (before.observation and after.observation):
        return None, None
    old, new = before.observation, after.observation
    return _first_unlike(old.events, new.events), _first_unlike(old.poses, new.poses)


def _first_unlike(one: bytes, other: bytes) -> int | None:
    count = min(len(one), len(other)) // DIGEST_BYTES
    found = np.flatnonzero(np.frombuffer(one, np.uint64, count) != np.frombuffer(other, np.uint64, count))
    return int(found[0]) if len(found) else None


def _divergence(frame: int, old: Observation | None, new: Observation | None) -> Divergence:
    """Who is there comes first, then events, since those move the bodies."""
    old, new = old or Observation(), new or Observation()
    for agent in sorted(old.places.keys() ^ new.places.keys()) if frame == 0 else ():
        return _told(frame, agent, old.places.get(agent), new.places.get(agent), NOT_THERE)
    for agent in new.deeds | old.deeds:
        for was, now in zip_longest(old.deeds.get(agent, ()), new.deeds.get(agent, ())):
            if not (was and now and was.gist == now.gist):
                return _told(frame, agent, was, now, NOTHING)
    for agent in new.places | old.places:
        if (was := old.places.get(agent)) != (now := new.places.get(agent)):
            return _told(frame, agent, was, now, NOT_THERE)
    unsteady = "is not the same when it is run again; look for Python's own dice or a clock"
    return Divergence(frame, "", "the run", unsteady, unsteady)


def _told(frame: int, agent: str, was: Deed | None, now: Deed | None, without: str) -> Divergence:
    words = [one.words if one else without for one in (was, now)]
    if (
        was and now and words[0] == words[1]
    ):  # A sentence rounds its numbers, and two nodes can share a title.
        exact = [one.subject if was.subject != now.subject else one.gist for one in (was, now)]
        words = [f"{words[0]} [{one}]" for one in exact]
    about = " / ".join(dict.fromkeys(one.about for one in (was, now) if one and one.about))
    return Divergence(frame, agent, about, words[0], words[1])
