"""Damage, healing and death."""

from behaviours.keys.types import Point
from behaviours.senses.feeling import feel_harm
from runtime.features.combat.damage_model import Casualties, DamageModel
from runtime.features.combat.game_fields import KillState
from runtime.features.combat.weapons import armour_against, is_marked
from runtime.world import population
from runtime.world.entities import Agent

MARKED = 1.5  # What a marked agent takes, as a multiple.


def hurt(agent: Agent, damage: float, by: str, origin: Point, cause: int | None, weapon: str = "") -> None:
    """Below 0 it heals. `by` is an id, or "" for no one; `weapon` is the ability that did it, if one did."""
    world = agent.world
    if damage < 0:
        heal(agent, -damage, cause)
        return
    for armour in armour_against(agent.spec, weapon):
        damage *= 1 - armour.armour
    amount = min(agent.health, damage * (MARKED if is_marked(agent) else 1))
    if damage > 0:
        world.show("wound", agent.id, (agent.at, amount), cause)
        event = _set_health(agent, agent.health - amount, "hurt", by, amount, cause)
        if agent.health <= 0:
            kill(agent, by, event)
        elif not agent.out_of_play:
            feel_harm(agent, amount, by, origin, event)


def heal(agent: Agent, health: float, cause: int | None) -> None:
    if (amount := min(health, agent.max_health - agent.health)) > 0:
        agent.world.show("wound", agent.id, (agent.at, -amount), cause)
        _set_health(agent, agent.health + amount, "healed", agent.id, amount, cause)


def kill(agent: Agent, by: str, cause: int | None) -> None:
    """Unless a feature keeps its body, it leaves the world and is only drawn where it fell."""
    world = agent.world
    event = world.log.add_for(agent.id, "died", by, None, cause)
    world.bodies.set(agent.row, health=0.0, fallen=True)
    if by != agent.id and (killer := world.agents.get(by)) and killer.spec.archetype.player:
        world.update_state(players_kills=KillState.of(world.game_state).players_kills + 1)
    if model := DamageModel.find(world):
        model.note_death(agent, by, event)
    if (casualties := Casualties.find(world)) and casualties.keep_dead(agent, by, event):
        return
    population.remove(world, agent, event)
    world.engine.drop_unused_keys()


def _set_health(
    agent: Agent, health: float, kind: str, subject: str, amount: float, cause: int | None
) -> int:
    agent.world.bodies["health"][agent.row] = health
    event = agent.world.log.add_for(agent.id, kind, subject, amount, cause)
    agent.fill("self.health", health, event)
    return event
