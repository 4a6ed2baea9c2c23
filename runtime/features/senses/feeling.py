"""Finds who touches whom."""

from __future__ import annotations

from behaviours.projects.specs import AgentSpec
from behaviours.senses.feeling import feel_touch
from behaviours.senses.perceiving import senses_of
from behaviours.senses.settings import Senses
from runtime.features.senses.feeling_kernels import touch_all
from runtime.features.senses.optional_sense import OptionalSense
from runtime.features.senses.sight import Seeing
from runtime.kernels.bodies import NOBODY
from runtime.world.entities import Agent
from runtime.world.feature import system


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
            feel_touch(world.agent_in(row), before, touched.item(row))
