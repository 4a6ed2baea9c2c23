"""Plans paths in a level as it is now: through the doors that will open, and round fixed bodies."""

from collections.abc import Iterable, Mapping

from behaviours.keys.types import Point
from levels.grid import Obstacle
from levels.level import Level
from runtime.kernels.discs import NO_DISCS
from runtime.paths.doors import Tile, shut_doors, tile_in_the_way, tiles_that_open
from runtime.paths.goal import Goal
from runtime.paths.mesh import Points
from runtime.paths.navigator import Navigator, Route

Changes = Mapping[Tile, str]
Tiles = frozenset[Tile]
_NONE = Tiles()
_KEPT = 4  # Navigators, or twice that among obstacles. One of a large level takes much memory.


class Planner:
    """The navigators of one level. `navigator` is that of its tiles as they are."""

    def __init__(self, level: Level) -> None:
        self.level = level
        # With its doors open nothing is easier in play than here, so these landmarks hold whichever are shut.
        self._all_open = {tile: "." for door in shut_doors(level.zones, level.grid) for tile in door.tiles}
        self._base = Navigator(level.grid.changed(self._all_open))
        self._recent: dict[tuple[frozenset[tuple[Tile, str]], Tiles], Navigator] = {}
        self.obstacles: dict[Tile, Obstacle] = {}
        self.lay({})

    def fits(self, level: Level) -> bool:
        return level.grid is self.level.grid and level.zones == self.level.zones

    def share_with(self, other: "Planner") -> None:
        """Takes the meshes of one for the same level, which are slow to make."""
        self._base, self._recent = other._base, dict(other._recent)
        self.lay(self._changes)

    def lay(self, changes: Changes) -> None:
        """Makes the grid the level's, with these tiles changed."""
        self._changes, self._bare = changes, self._navigator_of(changes, _NONE)
        self._doors = shut_doors(self.level.zones, self._bare.grid)
        self._opening: dict[tuple[float, int, Tiles], tuple[Tiles, Navigator]] = {}
        self.navigator, self._shut = self._bare, _NONE
        self.obstruct(dict(self.obstacles))

    def obstruct(self, changes: Mapping[Tile, Obstacle | None]) -> None:
        """Paths go through obstacles that can open, so a door that swings costs no new mesh."""
        for tile, one in changes.items():
            if one:
                self.obstacles[tile] = one
            else:
                self.obstacles.pop(tile, None)
        grid = self.navigator.grid.obstructed(changes)
        self.navigator = self._bare.on(grid) if self.obstacles else self._bare
        shut = {tile for tile, one in changes.items() if one and one.blocks_movement and not one.can_open}
        if shut or not self._shut.isdisjoint(changes):
            self._shut = self._shut.difference(changes) | shut

    def navigator_from(self, at: Point, radius: float, barred: Iterable[Tile] = ()) -> Navigator:
        """In its grid, the doors that would open for a body that set out from here are floor.

        `barred` are the obstacles that can open, but not for this body.
        """
        shut = self._shut.union(barred)
        return self._opening_from(at, radius, shut)[1] if self._doors else self._with_open(_NONE, shut)

    def route(
        self,
        start: Point,
        goal: Goal,
        radius: float,
        partial: bool = False,
        fixed: Points = NO_DISCS,
        barred: Iterable[Tile] = (),
    ) -> Route:
        shut = self._shut.union(barred)
        if not self._doors:
            return self._with_open(_NONE, shut).route(start, goal, radius, partial, fixed)
        (tiles, navigator), work = self._opening_from(start, radius, shut), 0
        while True:
            route = navigator.route(start, goal, radius, partial, fixed)
            work += route.work
            tile = tile_in_the_way(self._doors, [start, *route.corners], radius) if tiles else None
            if tile is None or tile not in tiles:
                return route._replace(work=work)
            tiles -= {tile}
            navigator = self._with_open(tiles, shut)

    def _opening_from(self, at: Point, radius: float, shut: Tiles) -> tuple[Tiles, Navigator]:
        mesh = self._with_open(_NONE, shut).mesh(radius)
        if (key := (radius, mesh.region_at(at), shut)) not in self._opening:
            tiles = tiles_that_open(self._doors, mesh, *key[:2])
            self._opening = {old: kept for old, kept in self._opening.items() if old[2] == shut}
            self._opening[key] = tiles, self._with_open(tiles, shut)
        return self._opening[key]

    def _with_open(self, tiles: Tiles, shut: Tiles) -> Navigator:
        if not (tiles or shut):
            return self._bare
        return self._navigator_of({**self._changes, **dict.fromkeys(tiles, ".")}, shut)

    def _navigator_of(self, changes: Changes, shut: Tiles) -> Navigator:
        if changes == self._all_open and not shut:
            return self._base
        key = frozenset(changes.items()), shut
        found = self._recent.pop(key, None) or Navigator(
            self.level.grid.changed(changes).obstructed(dict.fromkeys(shut, Obstacle())), self._base
        )
        self._recent = dict([*self._recent.items(), (key, found)][-_KEPT * (1 + bool(self.obstacles)) :])
        return found
