"""Tiles that a hard enough hit turns to floor."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from behaviours.keys.types import Point
from runtime.features.combat.abilities import Ability
from runtime.features.combat.damage_model import DamageModel
from runtime.kernels.bodies import WALKING
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World


class Breaking(Feature):
    """The feature that turns broken tiles to floor, once in a frame, as the grid is slow to make anew."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.broken: dict[tuple[int, int], str] = {}  # In this frame.

    @system("rules", order=50)
    def clear_rubble(self) -> None:
        world = self.world
        if self.broken:
            world.lay_tiles(world.changed_tiles | self.broken)
            self.broken = {}
            for row in (world.bodies.rows["moving"] == WALKING).nonzero()[0].tolist():
                world.movement.plan_again(world.agent_in(row))


def batter(world: World, at: Point, reach: float, ability: Ability, cause: int | None) -> None:
    """Breaks each tile within reach of a point whose strength is no more than the ability's force."""
    grid, (x, y) = world.grid, at
    model, broken = DamageModel.find(world), Breaking.of(world).broken
    damage = model.force_of(ability) if model else ability.damage
    if damage <= 0 or not grid.has_breakables:
        return
    left, top = max(0, math.floor(x - reach)), max(0, math.floor(y - reach))
    near = grid.strength[top : max(0, math.floor(y + reach) + 1), left : max(0, math.floor(x + reach) + 1)]
    rows, columns = ((near > 0) & (near <= damage)).nonzero()
    for column, row in zip((columns + left).tolist(), (rows + top).tolist(), strict=True):
        impact = min(max(x, float(column)), column + 1.0), min(max(y, float(row)), row + 1.0)
        if math.dist(at, impact) <= reach and (column, row) not in broken:
            broken[column, row] = "."
            world.show("shatter", list(grid.legend)[grid.tiles[row, column]], ((column, row), impact), cause)
