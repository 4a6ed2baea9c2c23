"""The block that an agent has up, and the defences that it has."""

from typing import NamedTuple

from behaviours.engine.clock import frames
from runtime.features.combat.abilities import Ability
from runtime.features.combat.agent_fields import Defences
from runtime.features.combat.traits import CombatTraits
from runtime.features.combat.weapons import abilities_of
from runtime.snapshots.entities import AgentView


class HeldBlock(NamedTuple):
    """The block that an agent has up."""

    name: str
    ability: Ability
    age: int  # Frames.

    @property
    def parries(self) -> bool:
        return self.age < frames(self.ability.parry)


def block_of(agent: AgentView) -> HeldBlock | None:
    """In the present or the past."""
    if not CombatTraits.of(agent.world).has_blockers or not (defences := defences_of(agent, "block")):
        return None
    for name, raised in (Defences.of(agent.state).blocking or {}).items():
        if name in defences:
            return HeldBlock(name, defences[name], agent.world.frame - raised.frame)
    return None


def defences_of(agent: AgentView, delivery: str) -> dict[str, Ability]:
    abilities = abilities_of(agent.spec).items()
    return {name: one for name, one in abilities if one.delivery == delivery and one.aim != "passive"}
