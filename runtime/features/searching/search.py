"""One running search: its map, its hiding places, and the ground that it spreads over."""

from collections.abc import Mapping

import msgspec
import numpy as np

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.types import Point
from runtime.features.searching.archetype_fields import TeamSearch
from runtime.features.searching.maps import HIDING_TILES, SearchMap
from runtime.features.searching.occupancy import (
    FULL,
    HALVING,
    LIKELY,
    TRACE,
    WEIGHTS,
    Box,
    Mask,
    Occupancy,
)
from runtime.paths.doors import Tile, shut_doors
from runtime.snapshots.snapshot import Snapshot

_SEARCHED = 6 * HALVING  # What it costs to get into a hiding place that has been searched.


class Hiding(msgspec.Struct):
    """A hiding place that a search's map has got to. Its levels are as a tile's."""

    unseen: int
    remoteness: int
    is_searched: bool = False


class Search(msgspec.Struct):
    """The state of one team's search. `settings` are those of the member that started it."""

    by: str
    settings: TeamSearch
    origin: Point
    heading: Point  # A unit vector, or zeros.
    began: int
    event: int
    occupancy: Occupancy
    whom: str = ""  # The one that was lost from sight. With none, any enemy will do.
    hiding: dict[str, Hiding] = {}
    next_step: int = 0
    next_whole: int = 0  # The frame from which the log is due the whole map again.

    @property
    def period(self) -> int:
        """The frames between steps, in which the intruder goes no further than a metre."""
        return int(FRAMES_A_SECOND / self.settings.speed)

    @property
    def is_exhausted(self) -> bool:
        hidden = (one.unseen for one in self.hiding.values())
        return max(int(self.occupancy.layers[0].max()), *hidden, 0) < LIKELY

    def step(self, ground: tuple[Mask, Mask], hiding_places: Mapping[str, Tile]) -> None:
        """A hiding place is got into from the tiles round it, and can be left for them."""
        occupancy, (free, shut) = self.occupancy, ground
        occupancy.spread(free, shut, self.heading, self.settings.behind, self.settings.doubles_back)
        unseen, remoteness, _ = occupancy.layers
        self.hiding = {thing: one for thing, one in self.hiding.items() if thing in hiding_places}
        for thing, (column, row) in hiding_places.items():
            x, y = column - occupancy.left, row - occupancy.top
            near = slice(max(0, y - 1), max(0, y + 2)), slice(max(0, x - 1), max(0, x + 2))
            if (level := int(unseen[near].max(initial=0))) and thing not in self.hiding:
                self.hiding[thing] = Hiding(level, min(int(remoteness[near].min()), FULL - 2))
            if one := self.hiding.get(thing):
                one.unseen = max(one.unseen, level - _SEARCHED * one.is_searched)
                is_out = free[near] & (unseen[near] == 0)
                unseen[near][is_out] = TRACE
                remoteness[near][is_out] = np.minimum(remoteness[near][is_out], one.remoteness + 1)

    def as_map(self) -> SearchMap:
        occupancy, hiding = self.occupancy, sorted(self.hiding.items())
        hidden = {thing: max(TRACE, one.unseen - one.remoteness) for thing, one in hiding}
        unsearched = int(WEIGHTS[occupancy.levels_unsearched()].sum())
        unsearched += HIDING_TILES * sum(WEIGHTS.item(FULL - one.remoteness) for _, one in hiding)
        corner = occupancy.left, occupancy.top
        return SearchMap(self.origin, self.began, *corner, occupancy.levels(), hidden, unsearched)


def ground_of(world: Snapshot, box: Box) -> tuple[Mask, Mask]:
    """The tiles that an intruder might walk over, were he to have every key; and those that are solid now."""
    grid = world.grid
    free = ~grid.bare.solid[box]
    marks = {
        tile: False
        for tile, one in world.planner.obstacles.items()
        if one.blocks_movement and not one.can_open
    }
    marks |= {tile: True for door in shut_doors(world.level.zones, grid.bare) for tile in door.tiles}
    for (column, row), is_free in marks.items():
        if box[0].start <= row < box[0].stop and box[1].start <= column < box[1].stop:
            free[row - box[0].start, column - box[1].start] = is_free
    return free, grid.solid[box]
