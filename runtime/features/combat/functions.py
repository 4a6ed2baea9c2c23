"""The functions of expressions that ask about abilities and harm."""

import numpy as np

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.expressions.functions import expression_function
from behaviours.keys.types import Actor
from runtime.features.combat import weapons
from runtime.features.combat.blocks import block_of
from runtime.features.combat.game_fields import KillState
from runtime.features.combat.sights import sights_of
from runtime.features.combat.stamina import most_stamina, stamina_of
from runtime.features.combat.timing import stroke_of
from runtime.features.combat.weapons import abilities_of, supply_of, weapon_of
from runtime.snapshots.entities import AgentView


@expression_function
def is_reeling(agent: AgentView, actor: Actor) -> bool | None:
    """Whether it is staggered, knocked down or rising."""
    found = agent.world.agents.get(actor)
    return found.is_staggered if found else None


@expression_function
def is_marked(agent: AgentView, actor: Actor) -> bool | None:
    """Whether an ability has marked it."""
    found = agent.world.agents.get(actor)
    return weapons.is_marked(found) if found else None


@expression_function
def aims_down_sights(agent: AgentView, actor: Actor) -> bool | None:
    """Whether it is aiming down its weapon's sights."""
    found = agent.world.agents.get(actor)
    return sights_of(found) is not None if found else None


@expression_function
def ability_in_use(agent: AgentView, actor: Actor) -> str | None:
    """The ability that it is using, from wind-up to recovery; or ''."""
    if (found := agent.world.agents.get(actor)) is None:
        return None
    use = block_of(found) or stroke_of(found)
    return use.name if use else ""


@expression_function
def combat_phase(agent: AgentView, actor: Actor) -> str | None:
    """One of 'wind_up', 'active', 'recovery', 'blocking', 'dodging', 'reeling' or 'ready'."""
    if (found := agent.world.agents.get(actor)) is None:
        return None
    if found.is_staggered:
        return "reeling"
    if block_of(found):
        return "blocking"
    stroke = stroke_of(found)
    if stroke and stroke.ability.is_defence and stroke.phase != "recovery":
        return "blocking" if stroke.ability.delivery == "block" else "dodging"
    return found.phase or "ready"


@expression_function
def is_unblockable(agent: AgentView, actor: Actor) -> bool | None:
    """Whether it is using an ability that cannot be blocked."""
    if (found := agent.world.agents.get(actor)) is None:
        return None
    stroke = stroke_of(found)
    return bool(stroke and stroke.ability.unblockable)


@expression_function
def stamina_share(agent: AgentView, actor: Actor) -> float | None:
    """Its stamina, from 0 to 1. For one who never tires, 1."""
    if (found := agent.world.agents.get(actor)) is None:
        return None
    left = stamina_of(found)
    return 1.0 if left is None else left / most_stamina(found)


@expression_function
def range_of(agent: AgentView, ability: str) -> float | None:
    """The range of one of its abilities."""
    found = abilities_of(agent.spec).get(ability)
    return float(found.range) if found else None


@expression_function
def weapon_held(agent: AgentView, actor: Actor) -> str | None:
    """The name of the weapon that an agent is holding."""
    found = agent.world.agents.get(actor)
    return weapon_of(found) if found else None


@expression_function
def cooldown_left(agent: AgentView, ability: str) -> float | None:
    """Seconds until one of its abilities is ready."""
    if ability not in abilities_of(agent.spec):
        return None
    return max(0, supply_of(agent, ability).ready - agent.world.frame) / FRAMES_A_SECOND


@expression_function
def neediest_ally(agent: AgentView, reach: float) -> Actor | None:
    """The worst hurt of its team within so many metres, itself included."""
    world, bodies, (x, y) = agent.world, agent.world.bodies.rows, agent.at
    is_ally = bodies["present"] & bodies["collides"] & (bodies["side"] == bodies["side"][agent.row])
    is_near = (bodies["x"] - x) ** 2 + (bodies["y"] - y) ** 2 <= reach * reach
    whole = np.where(bodies["max_health"] > 0, bodies["max_health"], bodies["born_health"])
    rows = (is_ally & is_near & (bodies["health"] < whole)).nonzero()[0]
    return Actor(world.ids[rows[(bodies["health"][rows] / whole[rows]).argmin()]]) if len(rows) else None


@expression_function
def kills(agent: AgentView) -> int:
    """How many the players have killed in this level."""
    return KillState.of(agent.world.game_state).players_kills
