"""Running away."""

import math

from py_trees.common import Status

from behaviours import Actor, Point, param
from runtime.world.entities import Bounds
from runtime.world.errand_task import ErrandTask

_LOOK_EVERY = 12  # Frames.
_LEEWAY = 0.3  # Metres.


class Flee(ErrandTask):
    """Goes to the place within a walk that is furthest from a threat, by a path that comes no nearer to it.

    It chooses again if the threat gets in its way, and fails if it is cornered.
    """

    icon = "run-fast"
    label = "from {threat}"

    threat: Point | Actor = param(doc="What to get away from.")
    distance: float = param(6.0, doc="How far to go.", unit="m", minimum=0.5)

    def update(self) -> Status:
        agent, around = self.agent, self.agent.surroundings
        threat = around.place_of(self.threat)
        if self.commanding:
            if (status := self.result_of("move")) is not Status.RUNNING or threat is None:
                return status
            if not self.is_closing_on(threat, math.dist(agent.at, threat) - _LEEWAY):
                return self._run_on()
        if threat is None:
            return self.fail(f"{self.threat} has gone")
        if (goal := around.retreat_from(threat, self.distance)) is None:
            return self.fail("it is cornered")
        self.walk_to(goal, Bounds(threat, math.dist(agent.at, threat)))
        return self._run_on()

    def _run_on(self) -> Status:
        status = self.result_of("move")
        if status is Status.RUNNING and isinstance(self.threat, str):
            return self.sleep(self.frame + _LOOK_EVERY)
        return status
