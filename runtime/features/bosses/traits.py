"""Which agents are bosses, in the present and the past."""

from collections.abc import Iterator

from behaviours.projects.specs import AgentSpec
from runtime.features.bosses.archetype_fields import Boss, BossField
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.snapshots.traits import Traits


class BossTraits(Traits):
    """The list of bosses, so that the HUD need not look through a crowd."""

    def __init__(self, world: Snapshot) -> None:
        super().__init__(world)
        self._ids: set[str] = set()  # Some may have left the world, or be bosses no longer.

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        if BossField.of(spec.archetype).boss:
            self._ids.add(agent.id)

    def bosses(self) -> Iterator[tuple[AgentView, Boss]]:
        for own in sorted(self._ids):
            if (agent := self.world.agents.get(own)) and (boss := BossField.of(agent.spec.archetype).boss):
                yield agent, boss


def health_share_of(agent: AgentView) -> float:
    return min(1.0, agent.health / (agent.max_health or 1))


TRAITS = (BossTraits,)
