"""Carries a plan out in the real simulation, with only such commands as a player could give."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any, cast

import numpy as np
from msgspec.structs import replace

from behaviours.bodies.body import PLAYER
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.keys.types import Point
from runtime.features.combat.traits import act_of
from runtime.features.sneak.answers import Step
from runtime.features.sneak.barriers import way_to_shut
from runtime.features.sneak.exposure import Exposure
from runtime.features.sneak.flags import TICK
from runtime.features.sneak.graph import CLIMB, DOOR, STEP
from runtime.features.sneak.intruder import Intruder
from runtime.features.sneak.jobs import Stop
from runtime.features.sneak.planning import Plan, Pose, in_seconds
from runtime.features.sneak.playing import WatchedRun
from runtime.features.things.commands import UseThing
from runtime.features.things.systems import Things
from runtime.kernels.bodies import GAITS
from runtime.kernels.geometry import is_plain_way
from runtime.world.commands import Jump, SetGait
from runtime.world.gaits import Gait
from runtime.world.leaps import way_over
from runtime.world.world import World

_WORTH_A_HALT = 3  # Frames. It does not stop to wait for fewer.
_TOO_EARLY = 10  # Frames that it may gain on its plan by cutting corners.
_ORDER_ARRIVES = 0.25  # Metres short of its point at which a unit may take an order as done.
_GRACE = 60  # Frames by which anything may overrun before it counts as held up.
_ASTRAY = 0.1  # Metres from where the model has it at which a guard has been disturbed.


class Pilot(WatchedRun):
    """A player who follows a plan. Each method raises `Spoilt` if the intruder is noticed or held up."""

    def __init__(self, world: World, intruder: Intruder, stopped: Callable[[], bool]) -> None:
        super().__init__(world, intruder.id, stopped)
        self.steps: list[Step] = []
        self.track: list[Pose] = []  # One for each frame.
        self.lateness = 0.0  # The frames by which it is behind its plan.
        self.disturbed: tuple[int, Point] | None = None  # When and where the guards first left the model.
        self._intruder = intruder
        self._making_for: Point | None = None
        self._gait: Gait | None = None  # It sets its own at the start, so that its inputs stand alone.
        self._model: Exposure | None = None

    def follow(self, model: Exposure, plan: Plan, stop: Stop, cuts_corners: bool = False) -> None:
        """One that `cuts_corners` goes straight wherever it can, and so gets ahead of its plan."""
        self._model, graph = model, model.graph
        arrives, heading, done = 0.0, -1, 0
        for index, (leaves, number) in enumerate(plan.hops):
            if index < done:
                continue
            move, is_planned = graph.moves[number], leaves - arrives >= _WORTH_A_HALT
            if is_planned or not cuts_corners:
                self._wait_until(model.first_frame + leaves, is_planned)
            arrives = leaves + move["frames"]
            began, to = self._now(), graph.place(move["target"])
            self._set_gait(cast(Gait, GAITS[move["gait"]]))
            if move["kind"] == DOOR:
                self._pass_door(door := graph.sites[move["site"]].thing, to, move["frames"])
                self._note("door", began, door)
            elif move["kind"] == CLIMB:
                self._climb(to, move["frames"])
                self._note("climb", began)
            elif cuts_corners:
                done = self._furthest_in_line(plan, index) + 1
                last_leaves, last = plan.hops[done - 1]
                arrives, to = last_leaves + graph.lengths[last], graph.place(graph.target[last])
                self._walk(to, to, arrives - leaves)
                self._note("move", began)
            else:
                self._walk(to, self._end_of_run(plan, index), move["frames"])
                self._note("move", began, is_more=move["heading"] == heading)
            heading = move["heading"]
        if not stop.is_goal and (not cuts_corners or plan.begins - arrives >= _WORTH_A_HALT):
            self._wait_until(model.first_frame + plan.begins, plan.begins - arrives >= _WORTH_A_HALT)
        self._halt()
        self._finish(stop)

    def creep_to(self, to: Point) -> None:
        began = self._now()
        self._set_gait("crouch")
        self._walk(to, to, FRAMES_A_SECOND)
        self._halt()
        self._note("move", began)
        self.step()

    def step(self) -> None:
        super().step()
        self.track.append((self.agent.at, GAITS.index(self.agent.gait)))
        if self._model and not self.disturbed:
            tick, over = divmod(self.world.frame - self._model.first_frame, TICK)
            if not over and (places := self._model.places(tick)) is not None:
                bodies = self.world.bodies.rows[: len(places)]
                gaps = np.abs(np.column_stack((bodies["x"], bodies["y"])) - places[: len(bodies)]).max(axis=1)
                gaps[self.agent.row] = 0
                if gaps.max() > _ASTRAY:
                    self.disturbed = self.world.frame, self.agent.at

    def _finish(self, stop: Stop) -> None:
        began = self._now()
        if stop.site:
            self._set_gait("crouch")
            self._use(stop.site.thing, stop.site.use, stop.site.duration)
            self._note("use", began, stop.site.thing, stop.site.use)
        elif stop.ability:
            self._set_gait("crouch")
            self.send(self._intruder.use(stop.ability, stop.aim))
            self._until(lambda: act_of(self.agent) is not None, 0)
            self._until(lambda: act_of(self.agent) is None, frames(5))
            self._note("distract", began, stop.ability, to=stop.aim)
        elif stop.errand:
            self._idle(frames(0.2))
            self._note("use", began, stop.errand)
        elif not self.steps:
            self._idle(TICK)  # Long enough for everyone to have looked.
        self.step()

    def _end_of_run(self, plan: Plan, index: int) -> Point:
        """Where it can go straight on to with no other order: a unit would find its own way round mud."""
        assert self._model
        graph, grid, cost = self._model.graph, self.world.grid, self.world.navigator.cost
        leaves, number = plan.hops[index]
        end = graph.place(graph.target[number])
        for later, other in plan.hops[index + 1 :]:
            is_same = (
                graph.moves["kind"][other] == STEP and len(set(graph.moves["heading"][[other, number]])) == 1
            )
            further = graph.place(graph.target[other])
            if not is_same or later - leaves - graph.lengths[number] >= _WORTH_A_HALT:
                break
            if self._intruder.takes_orders and not is_plain_way(
                grid.solid, cost, *self.agent.at, *further, self.agent.radius
            ):
                break
            leaves, number, end = later, other, further
        return end

    def _furthest_in_line(self, plan: Plan, index: int) -> int:
        """The last hop whose end it can go straight to, at this gait and with no wait."""
        assert self._model
        graph, grid, cost = self._model.graph, self.world.grid, self.world.navigator.cost
        furthest = index
        for later, ((leaves, number), (then, other)) in enumerate(pairwise(plan.hops[index:]), index + 1):
            is_same = (
                graph.moves["kind"][other] == STEP and len(set(graph.moves["gait"][[other, number]])) == 1
            )
            if not is_same or then - leaves - graph.lengths[number] >= _WORTH_A_HALT:
                break
            if is_plain_way(
                grid.solid, cost, *self.agent.at, *graph.place(graph.target[other]), self.agent.radius
            ):
                furthest = later
        return furthest

    def _walk(self, to: Point, end: Point, expected: float) -> None:
        """Until it has got to `to`, on its way to `end`."""
        start = self.agent.at
        self._make_for(end)
        stride = self.world.bodies.cells["speed"][self.agent.row] / FRAMES_A_SECOND
        near = _ORDER_ARRIVES if self._intruder.takes_orders and to == end else stride / 2
        self._until(lambda: _left(start, self.agent.at, to) <= near, expected)

    def _make_for(self, end: Point) -> None:
        if end != self._making_for:
            self._making_for = end
            self.send(self._intruder.go(self.agent.at, end))

    def _halt(self) -> None:
        if self._making_for is None:
            return
        if not (self._intruder.takes_orders and math.dist(self.agent.at, self._making_for) <= _ORDER_ARRIVES):
            self.send(self._intruder.stop())
        self._making_for = None

    def _wait_until(self, frame: float, is_planned: bool) -> None:
        early = round(frame - self.world.frame)
        if early >= (_WORTH_A_HALT if is_planned else _TOO_EARLY):
            began = self._now()
            self._halt()
            self._set_gait("crouch")
            self._idle(early)
            self._note("wait", began)
        self.lateness = self.world.frame - frame

    def _pass_door(self, door: str, to: Point, expected: float) -> None:
        things = Things.of(self.world)
        thing = things.placed[door]
        is_shut = things.passes(door, thing.kind.blocks_when)
        if is_shut:
            way, reason = things.way_through(self.agent, thing)
            if way is None:
                raise self.mishap(f"{door} was in the way: {reason}")
            self._use(door, way.name, way.fields.duration)
        self._walk(to, to, expected)
        if is_shut and (undoing := way_to_shut(self.agent, thing)):
            self._use(door, undoing.name, undoing.fields.duration)

    def _use(self, thing: str, use: str, duration: float) -> None:
        self._halt()
        if self._intruder.takes_orders:  # Its tree must be done with walking, which would break the use off.
            self._until(lambda: not self.agent.path, 0)
        self.send(UseThing(self.agent.id, thing, use))
        self.step()
        self._until(lambda: not Things.of(self.world).job_of(self.agent.id, PLAYER), frames(duration))

    def _climb(self, to: Point, expected: float) -> None:
        self._make_for(to)
        self.step()
        self._until(lambda: way_over(self.agent) is not None, 0)
        self.send(Jump(self.agent.id))
        self._walk(to, to, expected)
        self._halt()
        self._until(lambda: not self.agent.is_aloft, expected)

    def _set_gait(self, gait: Gait) -> None:
        if gait != self._gait:
            self._gait = gait
            self.send(SetGait(self.agent.id, gait))

    def _idle(self, count: int) -> None:
        self.step_to(self.world.frame + count)

    def _until(self, is_done: Callable[[], bool], expected: float) -> None:
        last = self.world.frame + expected + _GRACE
        while not is_done():
            if self.world.frame > last:
                raise self.mishap("it was held up")
            self.step()

    def _now(self) -> tuple[float, Point]:
        x, y = self.agent.at
        return in_seconds(self.world.frame), (round(x, 2), round(y, 2))

    def _note(
        self,
        kind: Any,
        began: tuple[float, Point],
        what: str = "",
        use: str = "",
        to: Point | None = None,
        is_more: bool = False,
    ) -> None:
        """`is_more` says that it has gone straight on."""
        (time, at), (until, here), gait = began, self._now(), self._gait or "walk"
        if is_more and self.steps and (self.steps[-1].kind, self.steps[-1].gait) == (kind, gait):
            self.steps[-1] = replace(self.steps[-1], until=until, to=here)
        else:
            self.steps.append(Step(kind, time, until, at, to or here, gait, what, use))


def _left(start: Point, at: Point, to: Point) -> float:
    """How far it still has to go, along the line that it set out on."""
    length = math.dist(start, to)
    along = (to[0] - at[0]) * (to[0] - start[0]) + (to[1] - at[1]) * (to[1] - start[1])
    return along / length if length else 0.0
