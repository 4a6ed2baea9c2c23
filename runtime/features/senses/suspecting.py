"""Runs all agents' suspicion meters."""

from behaviours.projects.specs import AgentSpec
from behaviours.senses.perceiving import senses_of
from behaviours.senses.sight import stirred_by
from behaviours.senses.suspicion import follow_levels, report, take_news
from behaviours.senses.suspicion_settings import Suspicion
from runtime.features.senses.feeling_kernels import stir_all
from runtime.features.senses.optional_sense import OptionalSense
from runtime.features.senses.sight import Seeing
from runtime.features.senses.traits import SenseTraits
from runtime.kernels.bodies import NOBODY
from runtime.snapshots.snapshot import Snapshot
from runtime.world.entities import Agent
from runtime.world.feature import system


class Suspecting(OptionalSense):
    """The feature that runs all agents' suspicion meters."""

    sense = "suspicion"
    _before: Suspicion | None = None  # The meter of the agent that is being edited.

    def before_edit(self, agent: Agent, spec: AgentSpec) -> None:
        self._before = senses_of(agent).suspicion

    def after_edit(self, agent: Agent, old: AgentSpec) -> None:
        if (meter := senses_of(agent).suspicion) and (before := self._before) and meter != before:
            follow_levels(agent, before)
            if meter.levels or before.levels:
                report(agent, meter)

    @system("senses", order=30)
    def stir(self) -> None:
        if not self.is_used:
            return
        world, cells, targets = self.world, self.world.bodies.cells, {}
        # The kernel goes by the target, so whoever is more visible stands in for that meanwhile.
        for agent in filter(None, map(world.agents.get, Seeing.of(world).stirred_by_others)):
            if (other := stirred_by(agent)) and cells["seen"][row := agent.row] != NOBODY:
                targets[row] = cells["seen"][row], cells["seen_cone"][row]
                cells["seen"][row], cells["seen_cone"][row] = world.entities[other[0]].row, other[1]
        news = _stirred(world)
        for row, target in targets.items():
            cells["seen"][row], cells["seen_cone"][row] = target
        for row, is_crossing in news:
            take_news(world.agent_in(row), bool(is_crossing))


def _stirred(world: Snapshot) -> list[list[int]]:
    """One that sees better than others has its rise scaled meanwhile, to make up for its target's factor."""
    traits, rows, cells, rises = SenseTraits.of(world), world.bodies.rows, world.bodies.cells, {}
    for row, (_, least) in traits.keen.items():
        seen = cells["seen"][row] if row < len(rows) else NOBODY
        if seen != NOBODY and 0 < (factor := 1 - cells["rate_cut"][seen]) < least:
            rises[row] = cells["rise"][row]
            cells["rise"][row] *= least / factor
    news: list[list[int]] = stir_all(rows, traits.cones, world.grid.opaque).tolist()
    for row, rise in rises.items():
        cells["rise"][row] = rise
    return news
