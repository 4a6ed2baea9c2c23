"""Filling a magazine."""

from py_trees.common import Status

from behaviours import state
from behaviours.engine.declaring import asset_param
from behaviours.keys.types import Asset
from runtime.features.combat import readiness
from runtime.features.combat.acting import Acting
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.world.body_task import BodyTask


class Reload(BodyTask):
    """Fills an ability's magazine from the agent's spare rounds. It fails if there are none."""

    icon = "ammunition"
    search_words = "ammo, magazine, refill, rearm"
    label = "{ability}"

    ability: Asset = asset_param("abilities", doc="Which one.")
    has_begun: bool = state(False)

    def initialise(self) -> None:
        self.has_begun = False

    def update(self) -> Status:
        agent = self.agent
        if not self.has_begun:
            if self.ability not in abilities_of(agent.spec):
                return self.fail(readiness.lacking(agent, self.ability))
            supply = supply_of(agent, self.ability)
            if supply.loaded >= abilities_of(agent.spec)[self.ability].magazine:
                return Status.SUCCESS
            if supply.spare == 0:
                return self.fail(f"it has no {self.ability} rounds left")
            if agent.is_staggered:
                return self.sleep()
            self.has_begun = True
            self.take("act")
            Acting.of(agent.world).reload(agent, self.ability)
        return self.result_of("act")
