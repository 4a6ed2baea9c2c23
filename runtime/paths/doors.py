"""Which shut doors would open for a walker as it came up to them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from behaviours.keys.types import Point
from levels.document import Zone
from levels.grid import Grid
from levels.vectors import lengths
from runtime.kernels.discs import subdivided
from runtime.kernels.geometry import push_out
from runtime.paths.mesh import Mesh

Tile = tuple[int, int]
_STEP = 0.05


class ShutDoor(NamedTuple):
    """A door's solid tiles, and the zones that open it."""

    tiles: list[Tile]
    openers: list[Zone]

    def opens_for(self, at: Point) -> bool:
        return any(zone.holds(*at) for zone in self.openers)

    def thresholds(self, grid: Grid, radius: float) -> list[Point]:
        """Where a body stands when it is up against the middle of a side of one of its tiles."""
        off = 0.5 + radius
        places = (
            push_out(grid.solid, column + 0.5 + dx, row + 0.5 + dy, radius)
            for column, row in self.tiles
            for dx, dy in ((off, 0.0), (-off, 0.0), (0.0, off), (0.0, -off))
        )
        return [(x, y) for x, y, fits in places if fits]


def shut_doors(zones: Mapping[str, Zone], grid: Grid) -> list[ShutDoor]:
    return [
        ShutDoor(tiles, [zones[name] for name in (*zone.opened_by, *zone.unlocked_by) if name in zones])
        for zone in zones.values()
        if zone.is_door and (tiles := zone.solid_tiles(grid))
    ]


def tiles_that_open(doors: Sequence[ShutDoor], mesh: Mesh, radius: float, region: int) -> frozenset[Tile]:
    """Those of each door that a body can get to from a region, and open from there, one after another."""
    sides = [
        [(mesh.region_at(at), door.opens_for(at)) for at in door.thresholds(mesh.grid, radius)]
        for door in doors
    ]
    reached, opened = [region], set()
    for here in reached:
        for index, own in enumerate(sides):
            if here and index not in opened and (here, True) in own:
                opened.add(index)
                reached += {other for other, _ in own} - set(reached)
    return frozenset(tile for index in opened for tile in doors[index].tiles)


def tile_in_the_way(doors: Sequence[ShutDoor], way: Sequence[Point], radius: float) -> Tile | None:
    """A door's tile that a walker on this way would come up against from where it does not open."""
    touches = ((door, first_touch(door.tiles, way, radius)) for door in doors)
    return next((touch[1] for door, touch in touches if touch and not door.opens_for(touch[0])), None)


def first_touch(tiles: list[Tile], way: Sequence[Point], radius: float) -> tuple[Point, Tile] | None:
    """Where a walker on this way would first come up against one of these tiles, and which."""
    (left, right), (top, bottom) = (
        (min(own) - radius - 1, max(own) + radius) for own in zip(*way, strict=True)
    )
    if not any(left < column < right and top < row < bottom for column, row in tiles):
        return None
    points = subdivided(np.array(way, float), _STEP)
    offsets = np.maximum(abs(points[:, None] - np.array(tiles) - 0.5) - 0.5, 0)
    steps, touched = (lengths(offsets[..., 0], offsets[..., 1]) < radius - 1e-3).nonzero()
    if not len(steps):
        return None
    x, y = points[max(0, steps[0] - 1)].tolist()
    return (x, y), tiles[int(touched[0])]
