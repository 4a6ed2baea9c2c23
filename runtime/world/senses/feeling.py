"""Touch, and the sense of being hurt."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.keys.types import Point
from runtime.world.bodies import NOBODY
from runtime.world.entities import Agent
from runtime.world.kernels.feeling import touch_all
from runtime.world.senses import memory, suspicion

if TYPE_CHECKING:
    from runtime.world.world import World


def feel_touches(world: World) -> None:
    touched = world.bodies["touched"]
    for row, before in touch_all(world.bodies.rows, world.grid.solid, world.seeing.notices).tolist():
        agent, now = world.agent_in(row), touched.item(row)
        touch = agent.spec.archetype.touch
        assert touch is not None
        if now == NOBODY:
            agent.fill(touch.writes.touching, None, world.log.add_for(agent.id, "parted", world.ids[before]))
        else:
            other, at = world.ids[now], world.bodies.position(now)
            event = world.log.add_for(agent.id, "touched", other, at)
            agent.fill(touch.writes.touching, other, event)
            agent.fill(touch.writes.touched_at, at, event)
            if agent.is_hostile_to(other):
                memory.remember(agent, other, at, event)
                suspicion.alarm(agent, "touch", event)


def feel_harm(agent: Agent, amount: float, by: str, origin: Point, cause: int) -> None:
    damage = agent.spec.archetype.damage
    if damage and amount >= damage.least:
        event = agent.world.log.add_for(agent.id, "felt", by, origin, cause)
        agent.fill(damage.writes.hurt_by, by if by in agent.world.entities else None, event)
        agent.fill(damage.writes.hurt_from, origin, event)
        agent.fill(damage.writes.amount, amount, event)
        memory.remember(agent, by, origin, event)
        suspicion.alarm(agent, "damage", event)
