"""The base of the tasks that walk to a body or a thing, and do something to it."""

from typing import ClassVar

from py_trees.common import Status

from behaviours import Actor, state
from behaviours.angles import bearing
from behaviours.engine.clock import frames
from behaviours.engine.node import SUCCESS
from runtime.features.bodies.errands import OBSTACLES, Deed, Errands
from runtime.features.bodies.rules import WALK_TO, is_in_reach
from runtime.world.body_task import BodyTask


class HandlingTask(BodyTask):
    """The base of a task that walks to its `target`, takes its `seconds`, and then does its `deed`."""

    deed: ClassVar[Deed]
    until: int | None = state(None)

    def initialise(self) -> None:
        self.until = None

    def handle(self, target: Actor | None, seconds: float, pace: float) -> Status:
        agent, world = self.agent, self.agent.world
        if target is None:
            return self.fail("its target is unset")
        if reason := OBSTACLES[self.deed](agent, target):
            return self.fail(reason)
        other = world.entities[target]
        if self.until is None:
            if not self.commanding:
                self.take("move")
                world.movement.go_to(agent, target, WALK_TO, True, pace)
            if (walk := self.result_of("move")) is not SUCCESS:
                return walk
            if not is_in_reach(agent, other):
                return self.fail(f"there is no way to {target}")
            self.withdraw()
            self.until = self.frame + frames(seconds)
            if other.at != agent.at and "face" not in agent.orders:
                dx, dy = other.at[0] - agent.at[0], other.at[1] - agent.at[1]
                world.bodies.set(agent.row, facing=bearing(dx, dy) % 360)
        if self.frame < self.until:
            return self.sleep(self.until)
        reason = Errands.of(world).do(agent, self.deed, target, self._began)
        self.mind.log.writer = self.plan.address
        return self.fail(reason) if reason else SUCCESS

    def progress(self) -> str:
        return "walking" if self.until is None else "stooping"
