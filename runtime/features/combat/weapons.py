"""An agent's abilities: which it holds, and what it has left of each."""

from functools import lru_cache

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.projects.specs import AgentSpec
from runtime.features.combat.abilities import Ability
from runtime.features.combat.agent_fields import Supplies, Supply
from runtime.snapshots.entities import AgentView


def abilities_of(spec: AgentSpec) -> dict[str, Ability]:
    return spec.assets["abilities"]


def supply_of(agent: AgentView, name: str) -> Supply:
    if known := Supplies.of(agent.state).supplies.get(name):
        return known
    ability = abilities_of(agent.spec)[name]
    return _first_supply(ability.magazine, ability.rounds)


def weapon_of(agent: AgentView) -> str | None:
    """Its first; or of those that have a rank, the highest that has rounds."""
    return _best_weapon(agent)[0]


def rank_of(agent: AgentView) -> int:
    """Of its weapon, or 0 if that is spent."""
    return max(0, _best_weapon(agent)[1])


def usable_by(agent: AgentView) -> list[str]:
    """Its abilities, without the ranked weapons that it is not holding."""
    held = weapon_of(agent)
    return [name for name, one in abilities_of(agent.spec).items() if not one.rank or name == held]


def ammo_of(agent: AgentView) -> int:
    """What it can fire of its weapon before it must reload; 0 with none, and 1 with no limit."""
    if (weapon := weapon_of(agent)) is None:
        return 0
    supply = supply_of(agent, weapon)
    if abilities_of(agent.spec)[weapon].magazine:
        return supply.loaded
    return 1 if supply.spare is None else supply.spare


def recoil_of(agent: AgentView, name: str | None = None) -> float:
    """The degrees that recent shots add to an ability's spread: by default, its weapon's."""
    if (name := name or weapon_of(agent)) is None:
        return 0.0
    supply, settle = supply_of(agent, name), abilities_of(agent.spec)[name].settle
    return max(0.0, supply.recoil - settle * (agent.world.frame - supply.fired) / FRAMES_A_SECOND)


def is_marked(agent: AgentView) -> bool:
    return bool(agent.world.bodies.cells["marked_until"][agent.row] > agent.world.frame)


def _best_weapon(agent: AgentView) -> tuple[str | None, int]:
    best, most, supplies = None, -1, Supplies.of(agent.state).supplies
    for name, ability in abilities_of(agent.spec).items():
        if ability.rank > most:
            is_spent = supplies[name].is_spent if name in supplies else ability.rounds == 0
            worth = 0 if is_spent else ability.rank
            if worth > most and ability.is_weapon:
                best, most = name, worth
    return best, most


@lru_cache
def _first_supply(magazine: int, rounds: int | None) -> Supply:
    if rounds is None:
        return Supply(magazine, None)
    loaded = min(magazine, rounds)
    return Supply(loaded, rounds - loaded)


def armour_against(spec: AgentSpec, weapon: str) -> list[Ability]:
    """Its passives that stop some of that ability's harm; with "", of harm that no ability does."""
    worn = (one for one in abilities_of(spec).values() if one.aim == "passive" and one.armour)
    return [one for one in worn if not one.armour_against or weapon in one.armour_against]
