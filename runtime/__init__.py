"""Skulk's simulation. The names exported here are its public API; the modules beneath are not."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from runtime.features.combat.commands import Kill, Reload, Use
    from runtime.features.orders.commands import GiveOrder
    from runtime.features.senses.commands import MakeNoise
    from runtime.project.folder import open_project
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
    from runtime.world.world import World

__all__ = [
    "Aim",
    "EditAssets",
    "GiveOrder",
    "GoTo",
    "Jump",
    "Kill",
    "MakeNoise",
    "Possess",
    "Reload",
    "Remove",
    "SetGait",
    "SetTiles",
    "Spawn",
    "Steer",
    "Teleport",
    "Use",
    "World",
    "WriteKey",
    "open_project",
]

_HOMES = {"open_project": "runtime.project.folder", "World": "runtime.world.world"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `skulk --help` need not wait for the simulation.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    return import_module("runtime.world.command").built_in_commands()[name]
