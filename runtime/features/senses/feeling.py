"""Touch, and the sense of being hurt."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.keys.types import Point
from runtime.features.senses import memory, suspicion
from runtime.features.senses.archetype_fields import Senses
from runtime.features.senses.feeling_kernels import touch_all
from runtime.features.senses.optional_sense import OptionalSense
from runtime.features.senses.perceiving import senses_of
from runtime.features.senses.sight import Seeing
from runtime.kernels.bodies import NOBODY
from runtime.project.loading import AgentSpec
from runtime.world.entities import Agent
from runtime.world.feature import system

if TYPE_CHECKING:
    pass


class Touching(OptionalSense):
    """The feature that runs all agents' touch."""

    sense = "touch"

    def before_edit(self, agent: Agent, spec: AgentSpec) -> None:
        if Senses.of(spec.archetype).touch != senses_of(agent).touch:
            self.world.bodies["touched"][agent.row] = NOBODY

    @system("senses", order=20)
    def feel(self) -> None:
        if not self.is_used:
            return
        world = self.world
        touched = world.bodies["touched"]
        for row, before in touch_all(world.bodies.rows, world.grid.solid, Seeing.of(world).notices).tolist():
            agent, now = world.agent_in(row), touched.item(row)
            touch = senses_of(agent).touch
            assert touch is not None
            if now == NOBODY:
                agent.fill(
                    touch.writes.touching, None, world.log.add_for(agent.id, "parted", world.ids[before])
                )
            else:
                other, at = world.ids[now], world.bodies.position(now)
                event = world.log.add_for(agent.id, "touched", other, at)
                agent.fill(touch.writes.touching, other, event)
                agent.fill(touch.writes.touched_at, at, event)
                if agent.is_hostile_to(other):
                    memory.remember(agent, other, at, event)
                    suspicion.alarm(agent, "touch", event)


def feel_harm(agent: Agent, amount: float, by: str, origin: Point, cause: int) -> None:
    damage = senses_of(agent).damage
    if damage and amount >= damage.least:
        event = agent.world.log.add_for(agent.id, "felt", by, origin, cause)
        agent.fill(damage.writes.hurt_by, by if by in agent.world.entities else None, event)
        agent.fill(damage.writes.hurt_from, origin, event)
        agent.fill(damage.writes.amount, amount, event)
        memory.remember(agent, by, origin, event)
        suspicion.alarm(agent, "damage", event)
