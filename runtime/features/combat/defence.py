"""Blocking, parrying and dodging: raising a defence, paying for it, and what it does to a hit."""

from typing import Literal

from msgspec import UNSET

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.features.combat.abilities import Ability
from runtime.features.combat.agent_fields import Defences, Raised, Reserve
from runtime.features.combat.archetype_fields import Combatant
from runtime.features.combat.blocks import HeldBlock, block_of
from runtime.features.combat.sights import sights_of
from runtime.features.combat.stagger import unbalance
from runtime.features.combat.stamina import stamina_of
from runtime.features.combat.traits import act_of
from runtime.features.combat.weapons import abilities_of
from runtime.snapshots.entities import AgentView
from runtime.world.entities import Agent

Outcome = Literal["blocked", "parried", "dodged", "guard_broken"]


def spend_stamina(agent: Agent, amount: float, cause: int | None) -> None:
    """Any amount, even 0, puts off its coming back."""
    settings, left = Combatant.of(agent.spec.archetype).stamina, stamina_of(agent)
    if settings and left is not None:
        reserve = Reserve(max(0.0, left - amount), agent.world.frame + frames(settings.delay))
        Defences.of(agent.state).reserves = {"stamina": reserve}
        agent.world.log.add_for(agent.id, "reserve", "stamina", tuple(reserve), cause)


def raise_block(agent: Agent, name: str, cause: int) -> None:
    spend_stamina(agent, 0, cause)
    Defences.of(agent.state).blocking = {name: (raised := Raised(agent.world.frame))}
    agent.world.log.add_for(agent.id, "guard", name, tuple(raised), cause)
    fit_pace(agent)
    agent.fit_speed()


def lower_block(agent: Agent) -> None:
    """It does nothing to one who has none up."""
    for name in Defences.of(agent.state).blocking or ():
        spend_stamina(agent, 0, None)
        Defences.of(agent.state).blocking = UNSET
        agent.world.log.add_for(agent.id, "guard", name, None, None)
        fit_pace(agent)
        agent.fit_speed()


def fit_pace(agent: AgentView) -> None:
    name = next(iter(Defences.of(agent.state).blocking or ()), "")
    ability = abilities_of(agent.spec).get(name)
    agent.stance_pace = ability.block_pace if ability else 1.0
    if sights := sights_of(agent):
        agent.stance_pace *= sights.weapon.sights_pace


def evades(victim: Agent, name: str, cause: int | None) -> bool:
    """Whether it is in the middle of a dodge, which is then logged."""
    act = act_of(victim)
    ability = abilities_of(victim.spec).get(act.ability) if act and victim.phase == "active" else None
    if ability is None or ability.delivery != "dodge":
        return False
    _note(victim, "dodged", name, cause)
    return True


def meet_hit(
    victim: Agent, name: str, attack: Ability, by: str, origin: Point, share: float, cause: int | None
) -> float | None:
    """Sets its block against a share of a hit. Returns the part that gets through; or None, if all does."""
    world, block = victim.world, block_of(victim)
    if block is None:
        return None
    if (angle := victim.angle_to(origin)) > block.ability.block_angle:
        reason = f"it came from {angle:.0f}° aside, and {block.name} covers {block.ability.block_angle:g}°"
        world.log.add_for(victim.id, "unblocked", name, reason, cause)
        return None
    if attack.unblockable:
        _break(victim, block, name, "it cannot be blocked", cause)
        return None
    if block.parries:
        event = _note(victim, "parried", name, cause)
        is_in_reach = attack.delivery == "swing" and not attack.blast
        if is_in_reach and (attacker := world.agents.get(by)):
            unbalance(attacker, block.ability.parry_stagger, 0, event)
        return 0.0
    strain, left = attack.damage * share * block.ability.block_cost, stamina_of(victim)
    spend_stamina(victim, strain, cause)
    if left is not None and strain > left:
        _break(victim, block, name, f"that takes {strain:.0f} stamina, and it had {int(left)}", cause)
        return None
    _note(victim, "blocked", name, cause)
    return 1 - block.ability.block_share


def _break(victim: Agent, block: HeldBlock, name: str, reason: str, cause: int | None) -> None:
    event = _note(victim, "guard_broken", name, cause, reason)
    # For a frame at least, since it is the stagger that ends the block.
    unbalance(victim, max(block.ability.break_stagger, 1 / 60), 0, event)


def _note(victim: Agent, outcome: Outcome, name: str, cause: int | None, reason: str | None = None) -> int:
    victim.world.show("defence", outcome, (victim.at, victim.facing), cause)
    return victim.world.log.add_for(victim.id, outcome, name, reason, cause)
