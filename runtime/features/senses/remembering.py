"""Makes agents forget."""

from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from behaviours.senses.memory import remember, review
from behaviours.senses.perceiving import senses_of
from behaviours.senses.perception import Perception
from behaviours.senses.settings import Senses
from runtime.features.senses.optional_sense import OptionalSense
from runtime.world.entities import Agent
from runtime.world.feature import system


class Remembering(OptionalSense):
    """The feature that makes agents forget."""

    sense = "memory"

    def after_edit(self, agent: Agent, old: AgentSpec) -> None:
        if senses_of(agent).memory != Senses.of(old.archetype).memory:
            review(agent)

    def noticed(self, agent: Agent, other: str, at: Point, event: int) -> None:
        remember(agent, other, at, event)

    def known_to(self, agent: Agent) -> list[str]:
        return [other for other, _ in Perception.of(agent.state).memories]

    def forget(self, agent: Agent, gone: str) -> None:
        memories = Perception.of(agent.state).memories if self.is_used else None
        if memories and any(other == gone for other, _ in memories):
            review(agent)

    @system("senses", order=40)
    def forget_what_is_old(self) -> None:
        if self.is_used:
            world, bodies = self.world, self.world.bodies
            rows = bodies["forgets_at"][: len(bodies)].nonzero()[0]
            if len(rows):
                is_due = bodies["present"][rows] & (bodies["forgets_at"][rows] <= world.frame)
                for row in rows[is_due].tolist():
                    review(world.agent_in(row))
