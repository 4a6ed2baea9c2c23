"""The suspicion meter: it fills while someone is in sight, and when it is full the agent is alert."""

from __future__ import annotations

from typing import TYPE_CHECKING

from runtime.project.senses import Alarm
from runtime.world.bodies import ALERT, ALERTNESS, IDLE
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.world.world import World


def equip(agent: Agent) -> None:
    meter, bodies = agent.spec.archetype.suspicion, agent.world.bodies
    if meter is None:
        bodies.set(agent.row, alert_at=0.0, suspicion=0.0, alertness=IDLE)
    else:
        rates = {"rise": meter.rise, "far_rate": meter.far_rate, "decay": meter.decay}
        bodies.set(agent.row, alert_at=meter.alert_at, calming=meter.alert_at / meter.calm_after, **rates)


def report(world: World, news: list[list[int]]) -> None:
    """`news` is each row whose meter has moved on a step, with its alertness before."""
    for row, was in news:
        agent = world.agent_in(row)
        _report(agent, was, agent.noticed)


def alarm(agent: Agent, by: Alarm, cause: int) -> None:
    """Fills the meter at once, if that is something that alerts this agent."""
    meter, bodies = agent.spec.archetype.suspicion, agent.world.bodies
    if meter and by in meter.alerted_by:
        was = bodies["alertness"].item(agent.row)
        bodies.set(agent.row, suspicion=meter.alert_at, alertness=ALERT)
        _report(agent, was, cause)


def _report(agent: Agent, was: int, cause: int | None) -> None:
    world, meter = agent.world, agent.spec.archetype.suspicion
    assert meter is not None
    now, level = world.bodies["alertness"].item(agent.row), world.bodies["suspicion"].item(agent.row)
    world.log.turn_to(agent.id)
    if now != was:
        agent.stirred = world.log.add("mood", ALERTNESS[now], None, cause)
    agent.fill(meter.writes.level, int(10 * level + 1e-9) / 10, agent.stirred)
    if meter.writes.state and agent.mind:
        agent.fill(
            meter.writes.state, agent.mind.keys[meter.writes.state].spec.type.values[now], agent.stirred
        )
