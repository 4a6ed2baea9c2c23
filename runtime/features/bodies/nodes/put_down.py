"""Putting a load down."""

from py_trees.common import Status

from runtime.features.bodies.errands import Errands
from runtime.features.bodies.state import loads_of
from runtime.world.body_task import BodyTask


class PutDown(BodyTask):
    """Puts down the body or the thing that the agent carries, just ahead of it. It fails if it has none."""

    icon = "tray-arrow-down"
    search_words = "drop, carry, release, let go, set down, deliver, body, corpse, crate, tray"

    def update(self) -> Status:
        if self.agent.id not in loads_of(self.agent.world):
            return self.fail("it is carrying nothing")
        Errands.of(self.agent.world).put_down(self.agent, self._began)
        return Status.SUCCESS
