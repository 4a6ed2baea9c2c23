"""Leaving the ground."""

from py_trees.common import Status

from behaviours import state
from runtime.world.body_task import BodyTask


class Jump(BodyTask):
    """Mantles a low obstacle just ahead, or else jumps, and succeeds on landing. A walk goes on meanwhile."""

    icon = "arrow-up-bold"
    search_words = "leap, hop, vault, climb, mantle"

    has_begun: bool = state(False)

    def initialise(self) -> None:
        self.has_begun = False

    def update(self) -> Status:
        if self.has_begun:
            return self.sleep() if self.agent.is_aloft else Status.SUCCESS
        if reason := self.agent.world.movement.jump(self.agent):
            return self.fail(reason)
        self.has_begun = True
        return self.sleep()
