"""The sense by which an archetype takes orders."""

from typing import Annotated

import msgspec

from runtime.plugins.fields import AddedFields
from runtime.plugins.senses import SenseSettings, gets


class OrderWrites(msgspec.Struct, frozen=True):
    """The keys that a player's orders fill."""

    moves: Annotated[str | None, gets("the points that it is to walk to, in order", "list")] = None
    ability: Annotated[str | None, gets("the ability that it is to use", "asset")] = None
    on: Annotated[str | None, gets("whom to use that on", "actor")] = None
    at: Annotated[str | None, gets("where to use that", "point")] = None
    attack: Annotated[str | None, gets("whom it is to attack", "actor")] = None
    hold_fire: Annotated[str | None, gets("whether it is to hold its fire", "bool")] = None
    changed: Annotated[
        str | None, gets("fired by each order that replaces the last; use a trigger", "bool")
    ] = None


class Orders(SenseSettings, frozen=True):
    """The sense that receives a player's orders, which reach a tree as any sense does."""

    writes: OrderWrites = OrderWrites()


class Unit(AddedFields):
    """An archetype's sense of orders."""

    orders: Orders | None = None
