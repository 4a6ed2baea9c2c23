"""The fields of a blackboard's file, and of a key as any file declares it."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import labelled, number, only_if

Scope = Literal["agent", "team", "world"]
ItemName = Literal["bool", "int", "float", "string", "enum", "point", "actor", "asset"]


class KeyFields(msgspec.Struct, frozen=True):
    """One entry under `keys` in a file."""

    type: Annotated[
        Literal[ItemName, "list", "trigger"],
        Meta(description="What it holds. An actor is an agent or a thing; an enum, one of some names."),
    ]
    default: Annotated[Any, Meta(description="Its starting value.")] = msgspec.UNSET
    scope: Annotated[
        Scope,
        Meta(description="Who shares the value: each agent has its own, or each team, or all have one."),
        labelled(choices={"agent": "agent", "team": "team", "world": "world"}),
    ] = "agent"
    values: Annotated[
        tuple[str, ...],
        Meta(description="The names that an enum can hold, in order."),
        only_if({"type": "enum"}, {"of": "enum"}),
    ] = ()
    of: Annotated[
        ItemName | None,
        Meta(description="The type of a list's items, or of what a trigger carries."),
        labelled("Item type"),
        only_if(type=("list", "trigger")),
    ] = None
    expires: Annotated[
        float,
        number("How long a firing waits to be used.", "s", 0, 1e9),
        labelled("Expires after"),
        only_if(type="trigger"),
    ] = 1.0
    description: Annotated[str, Meta(description="A note for other designers.")] = ""


class BlackboardFile(msgspec.Struct, frozen=True):
    """A blackboard: a set of keys that several trees can use."""

    format: float = 1
    extends: str | None = None
    description: str = ""
    keys: dict[str, KeyFields] = {}
