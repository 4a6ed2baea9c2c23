"""Orders in the world view."""

from runtime.features.orders.archetype_fields import Unit
from runtime.snapshots.entities import AgentView
from studio.editors.world.plugin import WorldPlugin


class OrdersPlugin(WorldPlugin):
    """The world view's hint for a unit of a squad, which comes before any other way to play it."""

    order = 10

    def way_to_play(self, agent: AgentView) -> str:
        return "command the squad" if Unit.of(agent.spec.archetype).orders else ""
