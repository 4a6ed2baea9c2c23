"""Whether an agent can use an ability now, and if not, why."""

import math

from behaviours.assets.problems import quoted
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.types import Point
from runtime.features.combat.abilities import Ability
from runtime.features.combat.stamina import shortage
from runtime.features.combat.traits import Costs, act_of
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.snapshots.entities import AgentView

Target = Point | str | None
_HILL = "a hill is in the way"


def lacking(agent: AgentView, name: str) -> str:
    """What waiting or walking will not mend, or ""."""
    ability = abilities_of(agent.spec).get(name)
    if ability is None:
        return f"it has no ability {quoted(name)}"
    if ability.aim == "passive":
        return f"{name} is a passive"
    supply = supply_of(agent, name)
    if (supply.loaded if ability.magazine else supply.spare) == 0:
        return f"its {name} is empty" if ability.magazine and supply.spare != 0 else f"it has no {name} left"
    return ""


def not_a_block(agent: AgentView, name: str) -> str:
    """As `lacking`, for an ability that is to be held up."""
    if reason := lacking(agent, name):
        return reason
    return "" if abilities_of(agent.spec)[name].delivery == "block" else f"{name} is not a block"


def resting(agent: AgentView, name: str) -> str:
    if agent.is_staggered:
        return "it is reeling from a blow"
    if (costs := Costs.find(agent.world)) and (short := costs.lacking(agent, abilities_of(agent.spec)[name])):
        return short
    if short := shortage(agent, name, abilities_of(agent.spec)[name]):
        return short
    left = supply_of(agent, name).ready - agent.world.frame
    return f"{name} is ready in {left / FRAMES_A_SECOND:.1f} s" if left > 0 else ""


def aim_point(agent: AgentView, ability: Ability, target: Target) -> Point | None:
    if ability.is_defence:
        return (agent.surroundings.place_of(target) if ability.delivery == "dodge" else None) or agent.at
    return agent.at if ability.aim == "self" else agent.surroundings.place_of(target)


def obstacle(agent: AgentView, ability: Ability, at: Point, slack: float = 0.0) -> str:
    """What walking might mend, or ""."""
    if ability.is_defence:
        return ""
    gap = math.dist(agent.at, at)
    reach = ability.range + ability.lunge * ability.active * (ability.delivery == "swing")
    if gap > reach + slack + 1e-9:
        return f"the target is {gap:.1f} m away, and its range is {reach:g} m"
    if ability.delivery == "shot" and not agent.surroundings.shot_is_clear(at):
        return _HILL if agent.surroundings.hill_before(at) else "it has no clear shot"
    if ability.delivery in ("direct", "swing") and not (
        agent.surroundings.sight_is_clear(agent.at, at) or gap == 0
    ):
        return _HILL if agent.surroundings.hill_before(at) else "a wall is in the way"
    return ""


def is_silent(agent: AgentView, ability: Ability, target: Target) -> bool:
    """Whether it would be used from behind someone who does not see the user."""
    victim = agent.world.agents.get(target) if isinstance(target, str) else None
    if victim is None or not ability.silent_from_behind:
        return False
    unseen = agent.world.bodies["seen"][victim.row] != agent.row
    return bool(unseen and victim.angle_to(agent.at) > 90)


def is_busy(agent: AgentView, ability: Ability) -> bool:
    """For direct control, in which anything can follow a block, and a defence cuts a wind-up short."""
    if (act := act_of(agent)) is None:
        return False
    current = abilities_of(agent.spec).get(act.ability)
    if current is None or act.is_reload:
        return not ability.is_defence
    if current.delivery == "block":
        return ability.delivery == "block"
    return not (ability.is_defence and not current.is_defence and agent.phase == "wind_up" and not act.fired)
