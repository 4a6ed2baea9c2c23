"""The command that gives an order."""

from behaviours.keys.types import Point, checked_point
from runtime.features.orders.giving import OrderKind, give
from runtime.world.command import Command, agent_named
from runtime.world.world import World


class GiveOrder(Command, frozen=True):
    """A player's order to a unit, which its tree carries out. A `queued` move follows those it has."""

    is_input = True

    agent: str
    kind: OrderKind
    point: Point | None = None
    target: str | None = None
    ability: str | None = None
    queued: bool = False

    def apply(self, world: World) -> None:
        point = None if self.point is None else checked_point(self.point)
        give(agent_named(world, self.agent), self.kind, point, self.target, self.ability, self.queued)
