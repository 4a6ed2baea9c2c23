"""The sense by which an archetype takes orders."""

from typing import Annotated

import msgspec

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled
from behaviours.senses.declaring import SenseSettings, gets


class OrderWrites(msgspec.Struct, frozen=True):
    """The keys that a player's orders fill."""

    moves: Annotated[
        str | None, gets("the points that it is to walk to, in order", "list"), labelled("Places to go")
    ] = None
    ability: Annotated[
        str | None, gets("the ability that it is to use", "asset"), labelled("Ability to use")
    ] = None
    on: Annotated[
        str | None, gets("whom to use that on", "actor", name="ability_target"), labelled("Ability's target")
    ] = None
    at: Annotated[
        str | None, gets("where to use that", "point", name="ability_place"), labelled("Ability's place")
    ] = None
    attack: Annotated[
        str | None, gets("whom it is to attack", "actor", name="attack_target"), labelled("Whom to attack")
    ] = None
    hold_fire: Annotated[str | None, gets("whether it is to hold its fire", "bool")] = None
    changed: Annotated[
        str | None,
        gets("a firing for each order that replaces the last", "bool", name="new_order", fires=True),
        labelled("New order"),
    ] = None


class Orders(SenseSettings, frozen=True):
    """The sense that receives a player's orders, which reach a tree as any sense does."""

    title = "Player's orders"

    writes: OrderWrites = OrderWrites()


class Unit(AddedFields):
    """An archetype's sense of orders."""

    orders: Orders | None = None
