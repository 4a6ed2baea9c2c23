"""Does the jobs of one search, here or on a pool's worker."""

import json
import math
from collections.abc import Callable
from functools import lru_cache, partial

import msgspec
from msgspec.structs import replace

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Problem, unknown
from behaviours.engine.clock import frames
from runtime.features.sneak.answers import ARRIVED_WITHIN, Request
from runtime.features.sneak.intruder import PREPARING, Intruder, preparations
from runtime.features.sneak.jobs import (
    Attempt,
    Begin,
    Checkpoint,
    Job,
    Outcome,
    Replay,
    Result,
    Stop,
    Trouble,
    Verdict,
)
from runtime.features.sneak.legs import blocked_by, find_leg, leg_of
from runtime.features.sneak.pilot import Pilot
from runtime.features.sneak.playing import Spoilt, WatchedRun
from runtime.features.sneak.situation import Situation
from runtime.features.sneak.surveying import survey
from runtime.project.project import Project
from runtime.scenarios.packed import ONE_AT_A_TIME, PackedProject
from runtime.scenarios.processes import is_abandoned
from runtime.scenarios.running import Stopped
from runtime.world.commands import SetGait, Teleport
from runtime.world.world import World

_KEPT = 6  # Situations, each of which holds a world and its table of exposure.
_OFF_CENTRE = 0.3  # Metres from the middle of its tile beyond which the intruder first goes there.


class Worker:
    """The doer of one search's jobs. It keeps the guards' runs that later jobs may need again.

    `origin` is a saved state, as JSON, to start from in place of the level's start.
    """

    def __init__(self, project: Project, request: Request, origin: bytes | None = None) -> None:
        self._project, self._request, self._origin = project, request, origin
        self._stopped: Callable[[], bool] = bool
        self._situations: dict[Checkpoint, Situation] = {}
        self._spare: list[World] = []
        self._played = self._world_at(origin)  # The one that the intruder is in.
        self._first_frame = self._played.frame
        self._last_frame = self._first_frame + frames(request.seconds)
        # While that world has been run from the start with nothing taken back: where it is, and its inputs.
        self._unbroken: tuple[Checkpoint, tuple[Document, ...]] | None = None
        self._is_fresh = True
        self._waited: tuple[int, bytes] | None = None  # A frame until which it has waited at the start.

    def do(self, job: Job, stopped: Callable[[], bool] = bool) -> Result:
        """Raises `BadInput`, and `Stopped`."""
        self._stopped = stopped
        if isinstance(job, Begin):
            return self._begin()
        if isinstance(job, Attempt):
            return self._attempt(job)
        if isinstance(job, Replay):
            return self._replay(job)
        return survey(self._situation(job.start), job, self._last_frame)

    def _begin(self) -> Outcome:
        if not self._is_fresh:
            self._played = self._new_world(self._origin)
        world, request, self._is_fresh, self._unbroken = self._played, self._request, False, None
        _check(request, world)
        pilot = Pilot(world, Intruder(agent := world.agents[request.agent]), self._stopped)
        for command in [
            *([Teleport(agent.id, request.start)] if request.start else []),
            *preparations(agent),
        ]:
            pilot.send(command)
        world.apply_commands()
        middle = math.floor(agent.at[0]) + 0.5, math.floor(agent.at[1]) + 0.5
        try:
            if (
                math.dist(agent.at, middle) > _OFF_CENTRE
                and world.navigator.free_place(middle, agent.radius) == middle
            ):
                pilot.creep_to(middle)
        except Spoilt as error:
            return Outcome(blocked=blocked_by(error.notice, pilot, request.to))
        leg = leg_of(pilot, Stop(()))
        self._unbroken = leg.end, leg.inputs
        return Outcome((leg,), tuple(self._situation(leg.end).options()))

    def _attempt(self, job: Attempt) -> Outcome:
        start, first = job.start, Outcome()
        if job.distraction:
            first = self._leg(start, job.distraction, job)
            if first.blocked:
                return Outcome(blocked=first.blocked, frames_left=math.inf)
            start = first.legs[0].end
        outcome = self._leg(start, job.stop, job)
        if not (outcome.blocked or job.stop.is_goal):
            outcome = replace(outcome, options=tuple(self._situation(outcome.legs[0].end).options()))
        return replace(outcome, legs=first.legs + outcome.legs)

    def _leg(self, start: Checkpoint, stop: Stop, job: Attempt) -> Outcome:
        situation, before = self._situation(start), None

        def new_pilot() -> Pilot:
            nonlocal before
            before = self._unbroken[1] if self._unbroken and self._unbroken[0] == start else None
            self._unbroken, self._is_fresh = None, False
            if before is None:
                self._played.restore(json.loads(start.state))
            return Pilot(self._played, situation.intruder, self._stopped)

        last_frame = self._last_frame if job.deadline is None else job.deadline
        outcome = find_leg(situation, stop, new_pilot, job.patience, last_frame, job.margins)
        if before is not None and outcome.legs:
            self._unbroken = outcome.legs[0].end, before + outcome.legs[0].inputs
        return outcome

    def _replay(self, job: Replay) -> Verdict:
        request, inputs = self._request, json.loads(job.inputs)
        sets_out = self._first_frame + job.delay
        played = self._unbroken and (self._played.frame, list(self._unbroken[1]))
        is_played = not job.delay and played == (sets_out + job.frames, inputs)  # This very run has been.
        preparing = [given for given in inputs if given["type"] in PREPARING]
        world = self._played if is_played else self._ready_world(preparing, job.delay)
        if request.agent not in world.agents:
            raise _unknown_agent(request, world)
        run = WatchedRun(world, request.agent, self._stopped)
        try:
            if world.frame < sets_out:
                run.step_to(sets_out)
                self._waited = sets_out, json.dumps(world.save()).encode()
            for given in () if is_played else inputs[len(preparing) :]:
                world.send(given, frames(given.pop("time")) + job.delay)
            run.step_to(sets_out + job.frames)
            if math.dist(run.agent.at, request.to) > ARRIVED_WITHIN:
                raise run.mishap("it did not get there")
        except Spoilt as error:
            return Verdict(blocked_by(error.notice, run, request.to))
        return Verdict()

    def _ready_world(self, preparing: list[Document], delay: int) -> World:
        """For a late start, it has crouched there for as much of the delay as has been run before."""
        if self._waited and self._waited[0] <= self._first_frame + delay:
            return self._new_world(self._waited[1])
        world = self._new_world(self._origin)
        for given in preparing:
            world.send({name: value for name, value in given.items() if name != "time"})
        if delay:
            world.send(SetGait(self._request.agent, "crouch"))
        return world

    def _situation(self, start: Checkpoint) -> Situation:
        if (found := self._situations.pop(start, None)) is None:
            if len(self._situations) >= _KEPT:
                self._spare.append(self._situations.pop(next(iter(self._situations))).world)
            request = self._request
            found = Situation(self._world_at(start.state), request.agent, request.to, lambda: self._stopped())
        self._situations[start] = found
        return found

    def _world_at(self, state: bytes | None) -> World:
        if state and self._spare:
            (world := self._spare.pop()).restore(json.loads(state))
            return world
        return self._new_world(state)

    def _new_world(self, state: bytes | None) -> World:
        world = World(self._project, self._request.level, self._request.seed)
        if state:
            world.restore(json.loads(state))
        return world


def _unknown_agent(request: Request, world: World) -> BadInput:
    return BadInput(Problem(world.level.file, (), unknown("agent", request.agent, world.agents)))


def _check(request: Request, world: World) -> None:
    def fault(field: str, message: str) -> BadInput:
        return BadInput(Problem(world.level.file, (), f"the {field} {message}"))

    if (agent := world.agents.get(request.agent)) is None:
        raise _unknown_agent(request, world)
    if agent.placement.mounted or not agent.spec.archetype.speed:
        raise fault("agent", f"{agent.id} cannot move")
    for field, point in (("goal", request.to), ("start", request.start)):
        if point and (blocker := world.grid.blocker(*point)):
            raise fault(field, f"({point[0]:g}, {point[1]:g}) is {blocker}")


class PackedWorker:
    """A worker that runs from a packed copy of the project alone. The copy's folder goes when it does."""

    def __init__(self, project: PackedProject, request: Request) -> None:
        self.worker = Worker(project.unpacked(self), request)


def task_for(project: Project, request: Request) -> Callable[[Job], bytes]:
    """What a pool's worker is to do with each job."""
    return partial(_work, PackedProject.of(project), request)


def result_from(reply: bytes) -> Result:
    result = msgspec.msgpack.decode(reply, type=Result | Trouble)
    if isinstance(result, Trouble):
        raise BadInput(*result.problems)
    found: Result = result
    return found


def _work(project: PackedProject, request: Request, job: Job) -> bytes:
    with ONE_AT_A_TIME:
        try:
            return msgspec.msgpack.encode(_kept(project, request).worker.do(job, is_abandoned))
        except Stopped:
            _kept.cache_clear()  # It was left in the middle of a job.
            raise
        except BadInput as error:
            return msgspec.msgpack.encode(Trouble(tuple(error.problems)))


@lru_cache(1)
def _kept(project: PackedProject, request: Request) -> PackedWorker:
    return PackedWorker(project, request)
