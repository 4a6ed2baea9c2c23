"""Crouching and sprinting."""

from typing import Literal

from py_trees.common import Status

from behaviours import param
from runtime.world.body_task import BodyTask
from runtime.world.gaits import set_gait


class SetGait(BodyTask):
    """Makes the agent walk, crouch or sprint from now on, and succeeds at once."""

    icon = "human-handsdown"
    search_words = "sprint, crouch, sneak, speed, pace, stealth, run, walk, hide"
    label = "{gait}"

    gait: Literal["walk", "crouch", "sprint"] = param("crouch", doc="How it moves.")

    def update(self) -> Status:
        set_gait(self.agent, self.gait)
        return Status.SUCCESS
