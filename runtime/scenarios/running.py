"""One run of one scenario."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from behaviours.custom.guarding import NodeError
from behaviours.trace.words import seconds
from runtime.debugging.event_index import EventIndex
from runtime.debugging.mistakes import Lookout
from runtime.debugging.why.explaining import explain
from runtime.debugging.why.lines import as_text
from runtime.platform.terminal import one_line
from runtime.recording.recorder import Recorder
from runtime.scenarios.coverage import Mark, Marker
from runtime.scenarios.expectations import Breach, judge_of
from runtime.scenarios.facts import AgentFact, Fact
from runtime.scenarios.frames import Frame
from runtime.scenarios.inputs import input_words, may_be_refused
from runtime.scenarios.maps import MAPS, Traces, traces_of
from runtime.scenarios.observing import Observation, Observer
from runtime.scenarios.part_facts import PartFact
from runtime.scenarios.staging import Stage
from runtime.scenarios.support import death_kinds, supports
from runtime.world.world import World

_MOST_SECTIONS = 3


class Job(NamedTuple):
    """One run to be made: a scenario, a value of the sweep and a seed."""

    scenario: str
    value: float | None  # Of the number being swept.
    seed: int


class Failure(msgspec.Struct, frozen=True):
    """One reason why a run failed: what was expected, and what happened instead."""

    expected: str
    happened: str
    frame: int  # The one in which it was decided.
    expectation: int | None = None  # Its index in the file; None for an input or a node that went wrong.
    agent: str = ""
    address: str = ""  # Of the node that it is about.
    why: str = ""

    def __str__(self) -> str:
        why = "".join(f"\n  {line}" for line in self.why.splitlines() if line)
        text = f"Expected {one_line(self.expected)}\nBut {one_line(self.happened)} (frame {self.frame:,})"
        return f"{text}\nWhy:{why}" if why else text


class Result(msgspec.Struct, frozen=True):
    """The outcome of one run of a scenario.

    It holds nothing that depends on where or when it was run.
    """

    job: Job
    failures: tuple[Failure, ...] = ()
    error: str = ""  # Why it could not be run.
    frames: int = 0
    outcome: str | None = None
    is_won: bool = False  # By the player; in a match, by its first fighter.
    detected: int | None = None  # The frame in which a guard first found an enemy.
    state_hash: str = ""
    marks: tuple[Mark, ...] = ()
    traces: Traces | None = None
    observation: Observation | None = None  # If it is to be compared with another revision's run.

    @property
    def verdict(self) -> str:
        if self.error:
            return "error"
        return "failed" if self.failures else "passed"


class Stopped(Exception):
    """The signal that a run was given up half-way."""


def world_of(stage: Stage, seed: int) -> World:
    """At frame 0, with all its inputs to come."""
    world = World(stage.project, stage.level, seed)
    for frame, command in stage.cues:
        world.send(command, frame)
    return world


def run_job(
    stage: Stage,
    job: Job,
    maps: bool = False,
    stopped: Callable[[], bool] = bool,
    observer: Observer | None = None,
) -> Result:
    """It runs to its end whatever is decided on the way, so that its figures and maps are fair."""
    world = world_of(stage, job.seed)
    frame = Frame(world, death_kinds(), stopped)
    marker = Marker(frame)
    heat_maps = [kind(world) for kind in MAPS.values()] if maps and stage.has_one_map else []
    judges = waiting = [judge_of(one, stage.company) for one in stage.expectations]
    failures: list[Failure] = []
    detected = outcome = None
    while world.frame < stage.frames:
        if stopped():
            raise Stopped
        commands = len(world.history)
        try:
            world.step()
        except NodeError as error:
            frame.catch_up()
            if not any(judge.is_about_errors and judge.look(frame) and judge.breach for judge in waiting):
                happened = f"at {seconds(world.frame)}, {error.problems[0]}"
                why = error.problems[0].traceback
                failures.append(Failure("no node to raise an error", happened, world.frame - 1, why=why))
            break
        frame.catch_up()
        if observer and observer.look(frame):
            return Result(job, observation=observer.observation)
        waiting = [judge for judge in waiting if not judge.look(frame)]
        for heat_map in heat_maps:
            heat_map.look(frame)
        if frame.happenings:
            marker.look(frame)
            if detected is None and any(support.has_detection(frame) for support in supports()):
                detected = frame.number
            if frame.number and any(one.kind == "outcome" for one in frame.happenings):
                outcome = world.outcome  # In frame 0 it is only that the set-up left a team out.
            if len(world.history) > commands and not failures:
                failures += refusals(frame, commands)[:1]
    breaches = {index: judge.breach for index, judge in enumerate(judges) if judge.breach}
    failures += _explained(stage, job.seed, breaches)
    return Result(
        job,
        tuple(sorted(failures, key=lambda failure: failure.frame)),
        frames=world.frame,
        outcome=outcome,
        is_won=outcome in stage.company.outcomes[:1],
        detected=detected,
        state_hash=world.state_hash(),
        marks=tuple(marker.marks(stage.stubs)),
        traces=traces_of(heat_maps) if heat_maps else None,
        observation=observer.observation if observer else None,
    )


def refusals(frame: Frame, first: int) -> list[Failure]:
    """`first` is where the frame's commands start in the world's history."""
    failures, index = [], first - 1
    for one in frame.happenings:
        if one.kind == "sent":  # A node's commands come after the inputs.
            break
        index += one.kind == "command"
        if one.kind == "reject" and not may_be_refused(
            command := frame.world.history[index][1], frame.dead | frame.world.out_of_play.keys()
        ):
            expected = f"the input {one.subject} ({input_words(command)}) to be carried out"
            happened = f"at {seconds(frame.number)} it was refused: {one.detail}"
            failures.append(Failure(expected, happened, frame.number, agent=one.agent))
    return failures


def _explained(stage: Stage, seed: int, breaches: dict[int, Breach]) -> list[Failure]:
    """Runs it again with a recorder, which a run that passes is spared, and asks the debugger why."""
    if not breaches:
        return []
    recorder, failures = Recorder(world_of(stage, seed)), []
    for index, (frame, fact, happened, agent) in sorted(breaches.items(), key=lambda pair: pair[1].frame):
        while recorder.world.frame <= frame:
            with suppress(NodeError):  # Only the run's last frame can have one, and it is told already.
                recorder.step()
        address = fact.parts(stage.company)[0].address if isinstance(fact, PartFact) else ""
        why = _why(recorder, fact, agent, address)
        expected = stage.expectations[index].words(stage.company)
        failures.append(Failure(expected, happened, frame, index, agent, address, why))
    return failures


def _why(recorder: Recorder, fact: Fact, agent: str, address: str) -> str:
    recording = recorder.recording
    event_index = EventIndex(recording, recorder.world)
    if not agent:
        return as_text(fact.why(event_index, recording.latest)) or _survivors(recorder.world)
    lookout = Lookout(event_index, agent)
    lookout.read(recording.end)
    other, titles = (fact.asks_about, fact.why_titles) if isinstance(fact, AgentFact) else ("", ())
    sections = explain(event_index, agent, recording.latest, address, other, lookout.mistakes)
    own = [one for one in sections if one.title.startswith(titles)]
    rest = [one for one in sections if one not in own]
    # What it failed to notice comes last, and is often the whole reason.
    missed = [one for one in rest[_MOST_SECTIONS:] if not one.title.startswith(("Running", "Not running"))]
    return as_text([*own, *rest[:_MOST_SECTIONS], *missed[:2]])


def _survivors(world: World) -> str:
    teams: dict[str, list[str]] = {}
    for agent in world.agents.values():
        teams.setdefault(agent.team or "", []).append(agent.id)
    return "\n".join(
        one_line(f"Alive in {team}: {', '.join(ids[:12])}{'…' if len(ids) > 12 else ''}")
        for team, ids in teams.items()
    )
