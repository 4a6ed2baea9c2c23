"""The suspicion meter: it fills while someone is in sight, and when it is full the agent is alert."""

from __future__ import annotations

from typing import TYPE_CHECKING

from runtime.features.senses.agent_fields import Perception
from runtime.features.senses.archetype_fields import Alarm
from runtime.features.senses.columns import ALERT, ALERTNESS, IDLE, SUSPICIOUS
from runtime.features.senses.feeling_kernels import stir_all
from runtime.features.senses.optional_sense import OptionalSense
from runtime.features.senses.perceiving import senses_of
from runtime.world.entities import Agent
from runtime.world.feature import system

if TYPE_CHECKING:
    pass


class Suspecting(OptionalSense):
    """The feature that runs all agents' suspicion meters."""

    sense = "suspicion"

    @system("senses", order=30)
    def stir(self) -> None:
        if self.is_used:
            # Each row whose meter has moved on a step, with its alertness before.
            for row, was in stir_all(self.world.bodies.rows).tolist():
                agent = self.world.agent_in(row)
                _report(agent, was, Perception.of(agent.state).noticed)


def alarm(agent: Agent, by: Alarm, cause: int) -> None:
    """Fills the meter at once, if that is something that alerts this agent."""
    meter, bodies = senses_of(agent).suspicion, agent.world.bodies
    if meter and by in meter.alerted_by:
        was = bodies["alertness"].item(agent.row)
        bodies.set(agent.row, suspicion=meter.alert_at, alertness=ALERT)
        _report(agent, was, cause)


def change(agent: Agent, amount: float, reason: str, cause: int | None, up_to: str | None = None) -> None:
    """Raises the meter, or with a negative amount calms it. Nothing happens to an agent that has none.

    `reason` is for Why, such as "the body of guard_2". It does not raise the meter past the threshold of
    the level `up_to`, so `math.inf` takes it to that level, or to its highest. The log is left in its turn.
    """
    meter, bodies = senses_of(agent).suspicion, agent.world.bodies
    if meter is None:
        return
    was, before = bodies["alertness"].item(agent.row), bodies["suspicion"].item(agent.row)
    most = {"idle": 0.0, "suspicious": 0.9 * meter.alert_at}.get(up_to or "", meter.alert_at)
    after = max(0.0, min(before + amount, max(before, most)))
    if after != before:
        now = IDLE if after == 0 else ALERT if was == ALERT or after >= meter.alert_at else SUSPICIOUS
        bodies.set(agent.row, suspicion=after, alertness=now)
        _report(agent, was, agent.world.log.add_for(agent.id, "stirred", reason, (before, after), cause))


def _report(agent: Agent, was: int, cause: int | None) -> None:
    world, meter = agent.world, senses_of(agent).suspicion
    assert meter is not None
    own = Perception.of(agent.state)
    now, level = world.bodies["alertness"].item(agent.row), world.bodies["suspicion"].item(agent.row)
    world.log.turn_to(agent.id)
    if now != was:
        own.stirred = world.log.add("mood", ALERTNESS[now], None, cause)
    agent.fill(meter.writes.level, int(10 * level + 1e-9) / 10, own.stirred, "suspicion")
    if meter.writes.state and agent.mind:
        agent.fill(
            meter.writes.state,
            agent.mind.keys[meter.writes.state].spec.type.values[now],
            own.stirred,
            "suspicion",
        )
