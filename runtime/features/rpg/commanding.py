"""The RPG and the hero that a command is for. Each raises `ValueError`, which refuses the command."""

from __future__ import annotations

from typing import TYPE_CHECKING

from runtime.features.rpg.systems import Rpg
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.world.world import World


def rpg_in(world: World) -> Rpg:
    if (rpg := Rpg.find(world)) is None:
        raise ValueError('the project does not have "rpg" switched on')
    return rpg


def hero_named(world: World, own: str) -> tuple[Rpg, Agent]:
    rpg = rpg_in(world)
    if rpg.hero is None or rpg.hero.id != own:
        raise ValueError(f"{own} is not the hero, or is dead")
    return rpg, rpg.hero
