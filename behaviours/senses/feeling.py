"""What a touch, and being hurt, do to an agent."""

from behaviours.bodies.body import Body
from behaviours.bodies.interface import NO_ROW
from behaviours.keys.types import Point
from behaviours.senses import memory, suspicion
from behaviours.senses.perceiving import senses_of


def feel_touch(agent: Body, before: int, now: int) -> None:
    """It touched the body in one row, and now touches that in another."""
    world = agent.world
    touch = senses_of(agent).touch
    assert touch is not None
    if now == NO_ROW:
        agent.fill(touch.writes.touching, None, world.log.add_for(agent.id, "parted", world.ids[before]))
    else:
        other, at = world.ids[now], world.bodies.position(now)
        event = world.log.add_for(agent.id, "touched", other, at)
        agent.fill(touch.writes.touching, other, event)
        agent.fill(touch.writes.touched_at, at, event)
        if agent.is_hostile_to(other):
            memory.remember(agent, other, at, event)
            suspicion.alarm(agent, "touch", event)


def feel_harm(agent: Body, amount: float, by: str, origin: Point, cause: int | None) -> None:
    damage = senses_of(agent).damage
    if damage and amount >= damage.least:
        event = agent.world.log.add_for(agent.id, "felt", by, origin, cause)
        agent.fill(damage.writes.hurt_by, by if by in agent.world.entities else None, event)
        agent.fill(damage.writes.hurt_from, origin, event)
        agent.fill(damage.writes.amount, amount, event)
        memory.remember(agent, by, origin, event)
        suspicion.alarm(agent, "damage", event)
