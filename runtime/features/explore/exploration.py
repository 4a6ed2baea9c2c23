"""An exploration: rounds of trials, each planned from what the rounds before it covered."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random

import msgspec

from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.engine.clock import frames
from runtime.features.explore.findings import TITLES, Cause, Finding
from runtime.features.explore.setting import Setting
from runtime.features.explore.shrinking import Case, unshrunk
from runtime.features.explore.trials import Opening, Outcome, Trial
from runtime.features.explore.worker import Job, Reply, Unpacked, do_job, work
from runtime.project.loading import load_level
from runtime.project.project import Project
from runtime.recording.rerunning import check_runnable
from runtime.scenarios.coverage import Mark, TreeCoverage, coverage_of
from runtime.scenarios.packed import PackedProject
from runtime.scenarios.pools import KILLS_ITS_WORKER, WorkerPool, replies
from runtime.scenarios.running import Stopped

ROUND = 8  # Trials. It does not depend on the workers, so neither do the results.
RUNS, RUNS_OF_A_CROWD = 48, 8
MOST_RUNS = 100_000
MOST_FINDINGS = 30
_CROWD = 500  # Agents.
_LONGEST_OPENING = frames(60)
_DOOMED = frames(5)  # An opening that ends this near to the end of its game leaves no time to try more.
_TRIAL_FRAMES = frames(60)  # Roughly, for deciding how many processes are worth starting.


class Exploration:
    """The runs of one level, and what they have found so far.

    Raises `BadInput` if the level or an invariant has errors, or no agent has a tree.
    """

    def __init__(
        self, project: Project, level: str | None = None, seed: int = 0, runs: int | None = None
    ) -> None:
        check_runnable(project)
        self.project, self.level, self.seed = project, project.level_name(level), seed
        report = Report()
        loaded = load_level(project, self.level, report)
        report.raise_errors()
        assert loaded is not None
        self._trees = {file for spec in loaded.specs.values() if spec.plan for file in spec.plan.sources}
        if not self._trees:
            raise BadInput(
                Problem(loaded.level.file, (), "no agent has a tree, so there is nothing to explore")
            )
        self.runs = runs or (RUNS if len(loaded.specs) < _CROWD else RUNS_OF_A_CROWD)
        self._setting = Setting(project, self.level)
        self._has_one_map = not loaded.level.is_generated
        self.done = self.frames = 0
        self.shrinking = 0  # How many sightings are being shrunk.
        self.is_finished = False
        self.findings: list[Finding] = []
        self.runs_with: Counter[Cause] = Counter()
        self.agents_with: dict[Cause, list[str]] = {}
        self._marks: frozenset[Mark] = frozenset()
        self._keepers: frozenset[str] = frozenset()
        self._openings: list[Opening] = []
        self._tries, self._gains = Counter[str](), Counter[str]()

    @property
    def invariants(self) -> int:
        return len(self._setting.invariants)

    @property
    def likely_frames(self) -> int:
        return self.runs * _TRIAL_FRAMES

    def coverage(self) -> list[TreeCoverage]:
        """Of the trees that the level's agents have, and of any other that has run."""
        return [one for one in coverage_of(self.project, self._marks) if one.file in self._trees or one.ran]

    def run(self, pool: WorkerPool | None = None, stopped: Callable[[], bool] = bool) -> Iterator[None]:
        """Yields after each job. Once stopped, it keeps what it has seen. Raises `BadInput`."""
        do = self._doer(pool, stopped)
        while self.done < self.runs and len(self.findings) < MOST_FINDINGS and not stopped():
            trials, outcomes = self._next_round(), {}
            for index, reply in do(trials):
                outcomes[index] = reply.outcome or Outcome()
                self.done, self.frames = self.done + 1, self.frames + outcomes[index].frames
                yield
            cases = self._learn([(trials[index], outcomes[index]) for index in sorted(outcomes)])
            yield from self._shrink(cases[: MOST_FINDINGS - len(self.findings)], do)
        self.is_finished = not stopped()

    def _shrink(self, cases: list[Case], do: "_Doer") -> Iterator[None]:
        waiting, self.shrinking = dict(enumerate(cases)), len(cases)
        yield
        for index, reply in do(cases):
            sighting, self.shrinking = waiting.pop(index).sighting, self.shrinking - 1
            if reply.finding:
                self._add(reply.finding)
            else:
                self._keepers -= {sighting.agent}
                del self.runs_with[sighting.cause], self.agents_with[sighting.cause]
            yield
        for case in waiting.values():  # It has been stopped.
            self._add(unshrunk(self._setting, case))
        self.shrinking = 0

    def _add(self, finding: Finding) -> None:
        """To a new list, since another thread may be reading the old one."""
        self.findings = sorted([*self.findings, finding], key=_rank)

    def _next_round(self) -> list[Trial]:
        if self.done == 0:
            return [Trial(0, "", Opening(self.seed, leaps=False))]
        weights = {
            name: 0.5 + 2 * (self._gains[name] + 0.5) / (tries + 2) for name, tries in self._tries.items()
        }
        interest = {tree.file: len(tree.gaps) for tree in self.coverage()}
        trials = []
        for number in range(self.done, min(self.done + ROUND, self.runs)):
            dice = Random(f"{self.seed} opening {number}")
            if self._openings and dice.random() < 0.4:
                opening = dice.choice(self._openings[-2 * ROUND :])
            else:
                # Leaping tries more in the same time, but only those who walk can break an invariant.
                leaps = number % 2 == 0 if self.invariants else number % 4 != 0
                opening = Opening((self.seed + number) % 2**31, leaps)
            # With another seed, a generated level has other agents.
            keepers = self._keepers if self._has_one_map or opening.seed == self.seed else frozenset()
            trials.append(
                Trial(number, f"{self.seed} {number}", opening, keepers, weights, interest, self._marks)
            )
        return trials

    def _learn(self, finished: Sequence[tuple[Trial, Outcome]]) -> list[Case]:
        """Returns the simplest case of each new cause."""
        cases: dict[Cause, list[Case]] = {}
        known = set(self.runs_with)
        for trial, outcome in finished:
            self._keepers |= outcome.keepers
            self._tries.update(name for name, _, _ in outcome.tried)
            self._gains.update(name for name, _, is_new in outcome.tried if is_new)
            latest = min(_LONGEST_OPENING, outcome.frames - _DOOMED) if outcome.is_over else _LONGEST_OPENING
            ends = [end for _, end, is_new in outcome.tried if is_new and end <= latest]
            if ends and not outcome.marks <= self._marks:
                inputs = tuple(one for one in outcome.inputs if frames(one["time"]) < ends[-1])
                self._openings.append(Opening(trial.opening.seed, trial.opening.leaps, inputs, ends[-1]))
            self._marks |= outcome.marks
            self.runs_with.update({one.cause: 1 for one in outcome.sightings})
            for one in outcome.sightings:
                agents = self.agents_with.setdefault(one.cause, [])
                if one.agent and one.agent not in agents:
                    agents.append(one.agent)
                if one.cause not in known:
                    cases.setdefault(one.cause, []).append(Case(one, trial.opening.seed, outcome.inputs))
        return [
            min(same, key=lambda case: (len(case.inputs), case.sighting.frame)) for same in cases.values()
        ]

    def _doer(self, pool: WorkerPool | None, stopped: Callable[[], bool]) -> "_Doer":
        """Python is run from a packed copy even here, so a file that is not packed is missed here too."""
        packed = PackedProject.of(self.project)
        here = None if pool else Unpacked(packed, self.level)

        def answers(jobs: Sequence[Job]) -> Iterator[tuple[int, bytes | None]]:
            if here:
                with suppress(Stopped):
                    yield from ((index, do_job(here.setting, job, stopped)) for index, job in enumerate(jobs))
            elif pool:
                done = replies(pool, partial(work, packed, self.level), jobs, stopped)
                yield from ((jobs.index(job), answer) for job, answer in done)

        def do(jobs: Sequence[Job]) -> Iterator[tuple[int, Reply]]:
            for index, answer in answers(jobs):
                reply = (
                    msgspec.msgpack.decode(answer, type=Reply) if answer else Reply(error=KILLS_ITS_WORKER)
                )
                if reply.error:
                    raise BadInput(Problem("", (), f"a run could not be made: {reply.error}"))
                yield index, reply

        return do


_Doer = Callable[[Sequence[Job]], Iterator[tuple[int, Reply]]]


def _rank(finding: Finding) -> tuple[int, Cause]:
    return list(TITLES).index(finding.cause.kind), finding.cause
