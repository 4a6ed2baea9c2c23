"""Getting over a blow."""

from py_trees.common import Status

from runtime.world.body_task import BodyTask


class Recover(BodyTask):
    """Runs while the agent is staggered, knocked down or rising, and succeeds once it is steady."""

    icon = "human-handsup"
    search_words = "stagger, stun, get up, knocked down, flinch"

    def update(self) -> Status:
        return self.sleep() if self.agent.is_staggered else Status.SUCCESS

    def progress(self) -> str:
        return self.agent.pose.replace("_", " ")
