"""Where each of a group stands when all are sent to one point."""

import math
from collections.abc import Iterator, Sequence

from behaviours.keys.types import Point
from runtime.kernels.geometry import line_is_clear
from runtime.snapshots.entities import AgentView

_GAP = 0.25  # Metres between bodies.


def spread(units: Sequence[AgentView], goal: Point) -> list[Point]:
    """A place for each, on the goal's side of any wall. For a goal in a bush, places in it come first."""
    world, radius = units[0].world, max(unit.radius for unit in units)
    grid, apart = world.grid, 2 * radius + _GAP
    inside = min(max(goal[0], 0.0), grid.columns - 0.01), min(max(goal[1], 0.0), grid.rows - 0.01)
    middle = world.navigator.free_place(inside, radius)

    def is_covered(point: Point) -> bool:
        return bool(grid.screening[int(point[1]), int(point[0])])

    free = [
        point
        for point in _rings(middle, apart, math.isqrt(len(units)) + 1 if len(units) > 1 else 0)
        if not grid.blocker(*point)
        and line_is_clear(grid.solid, *middle, *point)
        and math.dist(world.navigator.free_place(point, radius), point) < _GAP
    ]
    free.sort(key=lambda point: is_covered(middle) and not is_covered(point))
    places = [middle, *free, *[middle] * len(units)][: len(units)]
    found: list[Point] = []
    for unit in units:
        found.append(min(places, key=lambda place: math.dist(place, unit.at)))
        places.remove(found[-1])
    return [(round(x, 2), round(y, 2)) for x, y in found]


def _rings(middle: Point, apart: float, count: int) -> Iterator[Point]:
    for ring in range(1, count + 1):
        for step in range(6 * ring):
            angle = math.tau * step / (6 * ring)
            yield middle[0] + ring * apart * math.cos(angle), middle[1] + ring * apart * math.sin(angle)
