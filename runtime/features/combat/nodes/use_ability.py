"""Using a weapon or an ability."""

from typing import Any

from py_trees.common import Status

from behaviours import Actor, Point, param, state
from behaviours.engine.declaring import asset_param
from behaviours.keys.types import Asset
from runtime.features.combat import readiness
from runtime.features.combat.acting import Acting
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.world.body_task import BodyTask

_LOOK_EVERY = 3  # Frames, while it walks into range.


class UseAbility(BodyTask):
    """Shoots, attacks or casts with an ability, and succeeds when the agent has recovered.

    An abort in the wind-up stops it. It fails, with the reason, if the ability is empty, not ready, out of
    range or has no clear line.
    """

    icon = "pistol"
    search_words = "shoot, attack, hit, cast, fight, strike, melee, spell, kill, throw, heal, damage, fire"
    label = "{ability} at {target}"

    ability: Asset = asset_param("abilities", doc="Which one.")
    target: Point | Actor | None = param(
        None, doc="Whom or where; none for one used on itself.", follows=True
    )
    approach: bool = param(
        False,
        doc="Walk until it can be used, and wait for its cooldown, rather than fail.",
        title="Walks into range",
    )
    has_begun: bool = state(False)
    ordered: Any = state(None)

    @classmethod
    def phrase(cls, text: Any) -> str:
        return super().phrase(text).removesuffix(" at none")

    def initialise(self) -> None:
        self.has_begun, self.ordered = False, None

    def update(self) -> Status:
        agent = self.agent
        if self.has_begun:
            return self.result_of("act")
        if reason := readiness.lacking(agent, self.ability):
            return self.fail(reason)
        ability = abilities_of(agent.spec)[self.ability]
        at = readiness.aim_point(agent, ability, self.target)
        if at is None:
            return self.fail("it has no target")
        if obstacle := readiness.obstacle(agent, ability, at):
            return self._walk(obstacle) if self.approach else self.fail(obstacle)
        self.withdraw()
        self.ordered = None
        if resting := readiness.resting(agent, self.ability):
            ready = supply_of(agent, self.ability).ready
            return (
                self.sleep(max(ready, (self.frame // _LOOK_EVERY + 1) * _LOOK_EVERY))
                if self.approach
                else self.fail(resting)
            )
        self.has_begun = True
        self.take("act")
        Acting.of(agent.world).use(agent, self.ability, self.target)
        return self.result_of("act")

    def progress(self) -> str:
        return "" if self.has_begun else "walking" if self.ordered else "waiting"

    def _walk(self, obstacle: str) -> Status:
        if self.target != self.ordered and self.target and not self.displaced("move"):
            self.ordered = self.target
            self.take("move")
            self.agent.world.movement.go_to(self.agent, self.target, 0.1, True, 1.0)
        status = self.result_of("move")
        if status is Status.SUCCESS:
            return self.fail(f"it can get no nearer, and {obstacle}")
        # On whole multiples, so that being woken for something else does not shift them.
        return (
            self.sleep((self.frame // _LOOK_EVERY + 1) * _LOOK_EVERY) if status is Status.RUNNING else status
        )
