"""Stamina, which abilities and blocked hits use up, and which comes back with rest."""

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.combat.abilities import Ability
from runtime.features.combat.agent_fields import Defences, Reserve
from runtime.features.combat.archetype_fields import Combatant
from runtime.snapshots.entities import AgentView


def most_stamina(agent: AgentView) -> float:
    """0 for one who has none, and so never tires."""
    settings = Combatant.of(agent.spec.archetype).stamina
    return settings.most if settings else 0.0


def stamina_of(agent: AgentView) -> float | None:
    """It is worked out from when it was last spent, so resting costs the simulation nothing."""
    if (settings := Combatant.of(agent.spec.archetype).stamina) is None:
        return None
    if (reserve := _reserve_of(agent)) is None:
        return settings.most
    rested = 0 if Defences.of(agent.state).blocking else max(0, agent.world.frame - reserve.rises_from)
    return min(settings.most, reserve.left + settings.regain * rested / FRAMES_A_SECOND)


def shortage(agent: AgentView, name: str, ability: Ability) -> str:
    """Why it is too tired for the ability, or ""."""
    left = stamina_of(agent) if ability.stamina_cost else None
    if left is None or left >= ability.stamina_cost:
        return ""
    return f"{name} takes {ability.stamina_cost:g} stamina, and it has {int(left)}"


def _reserve_of(agent: AgentView) -> Reserve | None:
    return (Defences.of(agent.state).reserves or {}).get("stamina")
