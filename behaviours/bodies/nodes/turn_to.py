"""Facing something."""

from typing import Any

from py_trees.common import Status

from behaviours.bodies.tasks import BodyTask
from behaviours.engine.declaring import param, state
from behaviours.keys.types import Actor, Point


class TurnTo(BodyTask):
    """Turns to face a point, an actor or an angle. It can walk elsewhere meanwhile."""

    icon = "rotate-right"
    search_words = "face, turn, look at, rotate, look, aim"
    label = "{target}"

    target: Point | Actor | float = param(
        doc="What to face. As an angle, 0 is to the right and 90 is down.",
        unit="°",
        follows=True,
        suggest=90.0,
    )
    within: float = param(
        0.0, doc="How near is near enough.", unit="°", minimum=0, maximum=180, title="Give or take"
    )
    hold: bool = param(False, doc="Keep facing it, and run until aborted.", title="Keeps facing it")
    ordered: Any = state(None)

    def initialise(self) -> None:
        self.ordered = None

    def update(self) -> Status:
        if self.target != self.ordered and not self.displaced("face"):
            self.ordered = self.target
            self.take("face")
            self.agent.world.movement.turn_to(self.agent, self.target, self.within, self.hold)
        return self.result_of("face")
