"""Skulk's simulation. The names exported here are its public API; the modules beneath are not."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from runtime.features.combat.commands import Block, Kill, Reload, Use, UseSights
    from runtime.features.orders.commands import GiveOrder
    from runtime.features.queries.generating import Generator
    from runtime.features.queries.testing import Measured, YesOrNo
    from runtime.features.senses.commands import MakeNoise
    from runtime.features.things.commands import SetThingKey, UseThing
    from runtime.project.folder import open_project
    from runtime.view.overlay import Overlay
    from runtime.world.command import Command
    from runtime.world.commands import (
        Aim,
        EditAssets,
        GoTo,
        Jump,
        Possess,
        Remove,
        SetGait,
        SetTiles,
        Spawn,
        Steer,
        Teleport,
        WriteKey,
    )
    from runtime.world.feature import system
    from runtime.world.own_features import Rule, Sense
    from runtime.world.world import World

__all__ = [
    "Aim",
    "Block",
    "Command",
    "EditAssets",
    "Generator",
    "GiveOrder",
    "GoTo",
    "Jump",
    "Kill",
    "MakeNoise",
    "Measured",
    "Overlay",
    "Possess",
    "Reload",
    "Remove",
    "Rule",
    "Sense",
    "SetGait",
    "SetThingKey",
    "SetTiles",
    "Spawn",
    "Steer",
    "Teleport",
    "Use",
    "UseSights",
    "UseThing",
    "World",
    "WriteKey",
    "YesOrNo",
    "open_project",
    "system",
]

_HOMES = {
    "Command": "runtime.world.command",
    "Generator": "runtime.features.queries.generating",
    "Measured": "runtime.features.queries.testing",
    "Overlay": "runtime.view.overlay",
    "Rule": "runtime.world.own_features",
    "Sense": "runtime.world.own_features",
    "World": "runtime.world.world",
    "YesOrNo": "runtime.features.queries.testing",
    "open_project": "runtime.project.folder",
    "system": "runtime.world.feature",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `skulk --help` need not wait for the simulation.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    return import_module("runtime.world.command").built_in_commands()[name]
