"""Plans paths in a level as it is now: through the doors that will open, and round fixed bodies."""

from collections.abc import Mapping

from behaviours.keys.types import Point
from levels.level import Level
from runtime.kernels.discs import NO_DISCS
from runtime.paths.doors import Tile, shut_doors, tile_in_the_way, tiles_that_open
from runtime.paths.goal import Goal
from runtime.paths.mesh import Points
from runtime.paths.navigator import Navigator, Route

Changes = Mapping[Tile, str]
_KEPT = 4  # Navigators. One of a large level takes much memory.


class Planner:
    """The navigators of one level. `navigator` is that of its tiles as they are."""

    def __init__(self, level: Level) -> None:
        self.level = level
        # With its doors open nothing is easier in play than here, so these landmarks hold whichever are shut.
        self._all_open = {tile: "." for door in shut_doors(level.zones, level.grid) for tile in door.tiles}
        self._base = Navigator(level.grid.changed(self._all_open))
        self._recent: dict[frozenset[tuple[Tile, str]], Navigator] = {}
        self.lay({})

    def fits(self, level: Level) -> bool:
        return level.grid is self.level.grid and level.zones == self.level.zones

    def share_with(self, other: "Planner") -> None:
        """Takes the meshes of one for the same level, which are slow to make."""
        self._base, self._recent = other._base, dict(other._recent)
        self.lay(self._changes)

    def lay(self, changes: Changes) -> None:
        """Makes the grid the level's, with these tiles changed."""
        self._changes, self.navigator = changes, self._navigator_of(changes)
        self._doors = shut_doors(self.level.zones, self.navigator.grid)
        self._opening: dict[tuple[float, int], tuple[frozenset[Tile], Navigator]] = {}

    def navigator_from(self, at: Point, radius: float) -> Navigator:
        """In its grid, the doors that would open for a body that set out from here are floor."""
        return self._opening_from(at, radius)[1] if self._doors else self.navigator

    def route(
        self, start: Point, goal: Goal, radius: float, partial: bool = False, fixed: Points = NO_DISCS
    ) -> Route:
        if not self._doors:
            return self.navigator.route(start, goal, radius, partial, fixed)
        (tiles, navigator), work = self._opening_from(start, radius), 0
        while True:
            route = navigator.route(start, goal, radius, partial, fixed)
            work += route.work
            tile = tile_in_the_way(self._doors, [start, *route.corners], radius) if tiles else None
            if tile is None or tile not in tiles:
                return route._replace(work=work)
            tiles -= {tile}
            navigator = self._with_open(tiles)

    def _opening_from(self, at: Point, radius: float) -> tuple[frozenset[Tile], Navigator]:
        mesh = self.navigator.mesh(radius)
        if (key := (radius, mesh.region_at(at))) not in self._opening:
            tiles = tiles_that_open(self._doors, mesh, *key)
            self._opening[key] = tiles, self._with_open(tiles)
        return self._opening[key]

    def _with_open(self, tiles: frozenset[Tile]) -> Navigator:
        return self._navigator_of({**self._changes, **dict.fromkeys(tiles, ".")}) if tiles else self.navigator

    def _navigator_of(self, changes: Changes) -> Navigator:
        if changes == self._all_open:
            return self._base
        key = frozenset(changes.items())
        found = self._recent.pop(key, None) or Navigator(self.level.grid.changed(changes), self._base)
        self._recent = dict([*self._recent.items(), (key, found)][-_KEPT:])
        return found
