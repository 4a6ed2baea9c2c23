"""Keeping a block up."""

from collections.abc import Mapping

from py_trees.common import Status

from behaviours import param, state
from behaviours.engine.clock import NEVER, frames
from behaviours.engine.declaring import asset_param
from behaviours.keys.types import Asset
from runtime.features.combat import readiness
from runtime.features.combat.acting import Acting
from runtime.features.combat.stamina import stamina_of
from runtime.world.body_task import BodyTask


class HoldBlock(BodyTask):
    """Raises a block and keeps it up, and succeeds once it has lowered it. An abort drops it at once.

    It fails if the agent is too tired, or its guard is broken. The agent can walk and turn meanwhile.
    """

    icon = "shield"
    search_words = "block, raise guard, parry, shield, defend, deflect"

    ability: Asset = asset_param("abilities", doc="Which one. It must be a block.")
    seconds: float | None = param(
        None, doc="With none, until it is aborted.", unit="s", minimum=0, suggest=1.0, title="Holds for"
    )
    until: int | None = state(None)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return text["ability"] + ("" if text["seconds"] == "none" else f", {text['seconds']}")

    def initialise(self) -> None:
        self.until = None

    def update(self) -> Status:
        agent, name, acting = self.agent, self.ability, Acting.of(self.agent.world)
        if self.until is None:
            if reason := readiness.not_a_block(agent, name) or readiness.resting(agent, name):
                return self.fail(reason)
            self.until = NEVER if self.seconds is None else self.frame + frames(self.seconds)
            self.take("act")
            acting.use(agent, name, None, is_held=True)
        if (status := self.result_of("act")) is not Status.RUNNING:
            return status
        if self.frame < self.until:
            return self.sleep(self.until)
        acting.let_go(agent)
        return status

    def progress(self) -> str:
        left = stamina_of(self.agent)
        return "" if left is None else f"{left:.0f} stamina"
