"""Scanning from side to side."""

from py_trees.common import Status

from behaviours.bodies.tasks import BodyTask
from behaviours.engine.clock import frames
from behaviours.engine.declaring import param, state


class LookAround(BodyTask):
    """Turns to one side and then the other of the way that it was facing, pausing at each, and turns back."""

    icon = "eye-arrow-right"
    search_words = "look, scan, search, glance, sweep, investigate, guard, watch"
    label = "± {angle}"

    angle: float = param(
        60.0, doc="How far to each side.", unit="°", minimum=0, maximum=180, title="Angle to each side"
    )
    pause: float = param(0.6, doc="How long it looks each way.", unit="s", minimum=0, title="Each look lasts")
    looks: int = param(2, doc="How many looks.", minimum=1)
    ahead: float = state(0.0)
    made: int = state(0)
    until: int = state(0)

    def initialise(self) -> None:
        self.ahead, self.made, self.until = self.agent.facing, 0, 0

    def update(self) -> Status:
        if not self.commanding:
            if self.frame < self.until:
                return self.sleep(self.until)
            side = 0 if self.made == self.looks else 1 if self.made % 2 else -1
            self.take("face")
            self.agent.world.movement.turn_to(self.agent, (self.ahead + side * self.angle) % 360, 0.0)
        turned = self.result_of("face")
        if turned is not Status.SUCCESS or self.made == self.looks:
            return turned
        self.withdraw()
        self.because, self.made, self.until = None, self.made + 1, self.frame + frames(self.pause)
        return self.sleep(self.until)
