"""The command that gives an order."""

from typing import Annotated

from behaviours.assets.annotations import labelled, only_if
from behaviours.keys.types import Point, checked_point
from runtime.features.orders.giving import OrderKind, give
from runtime.world.command import Command, agent_named
from runtime.world.world import World


class GiveOrder(Command, frozen=True):
    """A player's order to a unit, which its tree carries out. A `queued` move follows those it has."""

    is_input = True

    agent: str
    kind: Annotated[OrderKind, labelled("Order")]
    point: Annotated[Point | None, only_if(kind=("move", "use"))] = None
    target: Annotated[str | None, only_if(kind=("attack", "use"))] = None
    ability: Annotated[str | None, only_if(kind="use")] = None
    queued: Annotated[bool, labelled("After its other moves"), only_if(kind="move")] = False

    def apply(self, world: World) -> None:
        point = None if self.point is None else checked_point(self.point)
        give(agent_named(world, self.agent), self.kind, point, self.target, self.ability, self.queued)
