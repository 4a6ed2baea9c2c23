"""A condition on an ability."""

from typing import Any

from behaviours import Actor, Point, PolledCondition, param
from behaviours.engine.declaring import asset_param
from behaviours.keys.types import Asset
from runtime.features.combat import readiness
from runtime.features.combat.weapons import abilities_of


class CanUse(PolledCondition):
    """Lets its node run only while an ability is loaded and ready and, if a target is given, can reach it."""

    icon = "crosshairs"
    search_words = "ready, can shoot, can attack, ammo, loaded, range"
    label = "can use {ability} on {target}"

    ability: Asset = asset_param("abilities", doc="Which one.")
    target: Point | Actor | None = param(None, doc="Whom or where, if that is to be tested too.")

    @classmethod
    def phrase(cls, text: Any) -> str:
        return super().phrase(text).removesuffix(" on none")

    def check(self) -> bool:
        return not self.objection()

    def objection(self) -> str:
        agent = self.mind_view.body
        if agent is None or self.ability is None:
            return "" if agent else "it needs a world"
        if reason := readiness.lacking(agent, self.ability) or readiness.resting(agent, self.ability):
            return reason
        if self.target is None and "target" not in self.plan.bound:
            return ""
        ability = abilities_of(agent.spec)[self.ability]
        at = readiness.aim_point(agent, ability, self.target)
        return readiness.obstacle(agent, ability, at) if at else "it has no target"
