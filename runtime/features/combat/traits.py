"""What follows from an agent's abilities, in the present and the past."""

import math
from typing import Any

from behaviours.projects.specs import AgentSpec
from runtime.features.combat.abilities import Ability
from runtime.features.combat.acts import Act
from runtime.features.combat.weapons import abilities_of, ammo_of, weapon_of
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.snapshots.traits import Traits


class CombatTraits(Traits):
    """What an agent's passives do to its body, and the keys for its weapon."""

    def __init__(self, world: Snapshot) -> None:
        super().__init__(world)
        self.acts: dict[str, Act] = {}  # By agent, in the order they began. A recorded frame has none.
        self.has_blockers = False  # Until someone has had a block, no view looks for one.

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        passives = (ability.visibility for ability in abilities_of(spec).values() if ability.aim == "passive")
        self.world.bodies.cells["visibility"][agent.row] = math.prod(passives)
        self.has_blockers |= any(ability.delivery == "block" for ability in abilities_of(spec).values())

    def own_values(self, agent: AgentView) -> dict[str, Any]:
        return {"self.ammo": ammo_of(agent), "self.weapon": weapon_of(agent)}


class Costs(Traits):
    """The base of a feature that makes abilities cost something, such as mana."""

    def lacking(self, agent: AgentView, ability: Ability) -> str:
        """Why the agent cannot pay for it now, or ""."""
        raise NotImplementedError


def act_of(agent: AgentView) -> Act | None:
    """What it is in the middle of using, if the frame is live."""
    return CombatTraits.of(agent.world).acts.get(agent.id)


TRAITS = (CombatTraits,)
