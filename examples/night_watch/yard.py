"""The game's own map: what blocks feet and eyes, and how to find a way round. It knows nothing of Skulk."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import product

from pygame import Vector2

Tile = tuple[int, int]
Pair = Sequence[float] | Vector2
SOLID, OPAQUE = "#=~", "#*"  # Walls, crates and water; walls and thickets.
COSTS = {",": 3.0, "*": 2.0}  # Guards would rather not wade through mud and thickets.


class Yard:
    """A map of tiles, each a metre across."""

    def __init__(self, rows: list[str]) -> None:
        self.tiles = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        self.size = len(rows[0]), len(rows)
        self.floor = [tile for tile, symbol in self.tiles.items() if symbol not in SOLID]

    def symbol(self, tile: Tile) -> str:
        return self.tiles.get(tile, "#")

    def ray(self, start: Pair, end: Pair, blockers: str = OPAQUE) -> float:
        """How much of the way from one point to another is clear, from 0 to 1."""
        for tile, part in _tiles_along(start, end):
            if self.symbol(tile) in blockers:
                return part
        return 1.0

    def pushed_out(self, at: Pair, radius: float) -> Vector2:
        """Where a disc ends up once it overlaps nothing solid."""
        at = Vector2(at)
        for x, y in self._solid_near(at, radius):
            away = at - (min(max(at.x, x), x + 1), min(max(at.y, y), y + 1))
            if 0 < away.length() < radius:
                at += away.normalize() * (radius - away.length())
        return at

    def nearest_floor(self, at: Pair, radius: float) -> Vector2:
        at = Vector2(at)
        if self.symbol(tile_of(at)) in SOLID:
            places = (
                Vector2(min(max(at.x, x + 0.01), x + 0.99), min(max(at.y, y + 0.01), y + 0.99))
                for x, y in self.floor
            )
            at = min(places, key=at.distance_squared_to)
        return self.pushed_out(at, radius)

    def find_path(self, start: Pair, goal: Pair, radius: float) -> list[Vector2]:
        """By A*, and then straightened. If the goal is out of reach, it ends as near as it can."""
        start, end = Vector2(start), self.nearest_floor(goal, radius)
        if self._is_plain(start, end, radius):
            return [end]
        tiles = self._search(tile_of(start), tile_of(end))
        points = [start, *(Vector2(tile) + Vector2(0.5) for tile in tiles)]
        if tiles[-1] == tile_of(end):
            points.append(end)
        corners, at = [], 0
        while at < len(points) - 1:
            ahead = at + 1
            while ahead + 1 < len(points) and self._is_plain(points[at], points[ahead + 1], radius):
                ahead += 1
            corners.append(points[at := ahead])
        return corners

    def _search(self, start: Tile, goal: Tile) -> list[Tile]:
        came: dict[Tile, Tile] = {}
        spent, queue = {start: 0.0}, [(0.0, start)]
        while queue and (tile := heapq.heappop(queue)[1]) != goal:
            for dx, dy in product((-1, 0, 1), repeat=2):
                near = x, y = tile[0] + dx, tile[1] + dy
                if any(self.symbol(one) in SOLID for one in (near, (x, tile[1]), (tile[0], y))):
                    continue
                cost = spent[tile] + math.hypot(dx, dy) * COSTS.get(self.symbol(near), 1.0)
                if cost < spent.get(near, math.inf):
                    spent[near], came[near] = cost, tile
                    heapq.heappush(queue, (cost + math.dist(near, goal), near))
        way = [min(spent, key=lambda one: math.dist(one, goal))]
        while way[-1] in came:
            way.append(came[way[-1]])
        return way[::-1]

    def _is_plain(self, start: Vector2, end: Vector2, radius: float) -> bool:
        """Whether a disc can slide straight there, over no worse ground than it starts or ends on."""
        if start == end:
            return True
        side = (end - start).normalize().rotate(90) * (radius - 0.01)
        shunned = "".join(COSTS.keys() - {self.symbol(tile_of(start)), self.symbol(tile_of(end))})
        return self.ray(start, end, SOLID + shunned) == 1 and all(
            self.ray(start + way, end + way, SOLID) == 1 for way in (side, -side)
        )

    def _solid_near(self, at: Vector2, radius: float) -> list[Tile]:
        """The nearest first, so that a disc slides along a wall and does not catch on its joints."""
        (left, top), (right, bottom) = tile_of(at - Vector2(radius)), tile_of(at + Vector2(radius))
        near = product(range(left, right + 1), range(top, bottom + 1))
        solid = (tile for tile in near if self.symbol(tile) in SOLID)
        return sorted(solid, key=lambda tile: at.distance_squared_to((tile[0] + 0.5, tile[1] + 0.5)))


def tile_of(at: Pair) -> Tile:
    return math.floor(at[0]), math.floor(at[1])


def _tiles_along(start: Pair, end: Pair) -> Iterator[tuple[Tile, float]]:
    """Each tile that a line enters, with how far along it that is. The tile that it starts in is left out."""
    tile, steps, nexts, strides = list(tile_of(start)), [], [], []
    for axis in (0, 1):
        change = end[axis] - start[axis]
        steps.append(1 if change > 0 else -1)
        nexts.append((tile[axis] + (change > 0) - start[axis]) / change if change else math.inf)
        strides.append(abs(1 / change) if change else math.inf)
    while (part := min(nexts)) < 1:
        axis = nexts.index(part)
        tile[axis] += steps[axis]
        nexts[axis] += strides[axis]
        yield (tile[0], tile[1]), part
