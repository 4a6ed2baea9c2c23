"""Blinking aside."""

from py_trees.common import Status

from behaviours import Actor, Point, param
from behaviours.angles import bearing
from behaviours.expressions.functions import offset
from runtime.world.body_task import BodyTask

_TRIES = 4  # Distances, on each side.


class Dodge(BodyTask):
    """Teleports to the left or the right at random, onto floor that it could walk to in a straight line.

    Its other commands go on from there. It fails if there is no room on either side.
    """

    icon = "arrow-left-right-bold"
    search_words = "sidestep, evade, strafe, blink, teleport, avoid, roll"
    label = "{least} to {most}"

    threat: Point | Actor | None = param(
        None, doc="It goes across the line to this, or else across its facing."
    )
    least: float = param(1.0, doc="The shortest hop.", unit="m", minimum=0, title="Shortest hop")
    most: float = param(2.0, doc="The longest hop.", unit="m", minimum=0, title="Longest hop")

    def update(self) -> Status:
        agent, (x, y) = self.agent, self.agent.at
        if agent.is_staggered:
            return self.fail("it is reeling from a blow")
        threat = agent.surroundings.place_of(self.threat)
        ahead = bearing(threat[0] - x, threat[1] - y) if threat else agent.facing
        side = 90 if self.dice.random() < 0.5 else -90
        for turn in (side, -side):
            for _ in range(_TRIES):
                to = offset(agent.at, ahead + turn, self.dice.uniform(self.least, self.most))
                if agent.surroundings.can_slide_to(to):
                    agent.world.movement.teleport(agent, to, self._began)
                    return Status.SUCCESS
        return self.fail("there is no room on either side")
