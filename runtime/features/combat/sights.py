"""The sights that an agent is aiming down, in the present or the past."""

from typing import NamedTuple

from behaviours.engine.clock import frames
from runtime.features.combat.abilities import Ability
from runtime.features.combat.agent_fields import Sighting
from runtime.features.combat.weapons import abilities_of, weapon_of
from runtime.snapshots.entities import AgentView


class RaisedSights(NamedTuple):
    """The sights that an agent is aiming down."""

    name: str
    weapon: Ability
    steadiness: float  # From 0 as they go up, to 1.


def owns_sights(agent: AgentView) -> bool:
    """On any of its weapons, held or not."""
    return any(one.has_sights and one.is_weapon for one in abilities_of(agent.spec).values())


def why_no_sights(agent: AgentView) -> str:
    """Or "", if the weapon that it holds has them."""
    if (name := weapon_of(agent)) is None:
        return "it has no weapon"
    return "" if abilities_of(agent.spec)[name].has_sights else f"its {name} has no sights"


def sights_of(agent: AgentView) -> RaisedSights | None:
    if not owns_sights(agent):
        return None
    for name, raised in (Sighting.of(agent.state).sights_up or {}).items():
        if (weapon := abilities_of(agent.spec).get(name)) and weapon.has_sights:
            age, needed = agent.world.frame - raised.frame, frames(weapon.sights_time)
            return RaisedSights(name, weapon, 1.0 if age >= needed else max(0, age) / needed)
    return None


def spread_share(agent: AgentView, name: str) -> float:
    """What its sights leave of an ability's spread."""
    sights = sights_of(agent)
    return (
        1 - (1 - sights.weapon.sights_spread) * sights.steadiness if sights and sights.name == name else 1.0
    )
