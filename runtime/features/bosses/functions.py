"""The function by which expressions read a boss's phase."""

from behaviours.expressions.functions import expression_function
from behaviours.keys.types import Actor
from runtime.features.bosses.archetype_fields import BossField
from runtime.features.bosses.traits import health_share_of
from runtime.snapshots.entities import AgentView


@expression_function
def boss_phase(agent: AgentView, actor: Actor) -> int | None:
    """The phase that its health puts a boss in, from 1; none for one that is no boss."""
    found = agent.world.agents.get(actor)
    boss = BossField.of(found.spec.archetype).boss if found else None
    return boss.phase_at(health_share_of(found)) if found and boss else None
