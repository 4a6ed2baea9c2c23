"""One frame of flight for all shots. Each is swept along its whole step, so none can tunnel."""

import math

import numpy as np

from runtime.kernels.compiling import Array, kernel
from runtime.kernels.cover import fired_from, stopped_at
from runtime.kernels.geometry import length_of
from runtime.kernels.hills import is_behind_hill
from runtime.kernels.neighbours import find_near, sort_into_cells

NOTHING, TILE = -2, -1  # In place of the row of a body that was hit.

_DT = 1 / 60
_CELL = 4.0


@kernel
def _meets(body: Array, x: float, y: float, dx: float, dy: float) -> float:
    """The fraction of a step at which a shot meets a body that has moved in the same frame, or infinity."""
    from_x, from_y = x - body.x + body.vx * _DT, y - body.y + body.vy * _DT
    dx, dy = dx - body.vx * _DT, dy - body.vy * _DT
    outside = from_x * from_x + from_y * from_y - body.radius * body.radius
    if outside <= 0:
        return 0.0
    closing, squared = -(from_x * dx + from_y * dy), dx * dx + dy * dy
    room = closing * closing - squared * outside
    return float((closing - math.sqrt(room)) / squared) if closing > 0 and room >= 0 else math.inf


@kernel
def fly_all(bodies: Array, shots: Array, tall: Array, low: Array, hills: Array) -> tuple[Array, Array]:
    """Each shot is x, y, its step, the metres flown, and the side that it spares.

    Returns what each hits first, and at what fraction of its step. It goes over one whom a hill hides.
    """
    cells = sort_into_cells(bodies, _CELL)
    hits, parts = np.full(len(shots), NOTHING, np.int32), np.ones(len(shots))
    margin = 0.0
    for index in range(len(bodies)):
        margin = max(margin, bodies[index].radius + length_of(bodies[index].vx, bodies[index].vy) * _DT)
    for index in range(len(shots)):
        x, y, dx, dy, flown, side = shots[index]
        part = stopped_at(tall, low, hills, x, y, dx, dy, flown)
        from_x, from_y = fired_from(x, y, dx, dy, flown)
        if part <= 1:
            hits[index], parts[index] = TILE, part
        for slot in range(find_near(cells, x + dx / 2, y + dy / 2, length_of(dx, dy) / 2 + margin)):
            other = cells.found[slot]
            if bodies[other].collides and bodies[other].side != side:
                part = _meets(bodies[other], x, y, dx, dy)
                is_first = part < parts[index] or (part == 1 and hits[index] == NOTHING)
                if is_first and not is_behind_hill(hills, from_x, from_y, bodies[other].x, bodies[other].y):
                    hits[index], parts[index] = other, part
    return hits, parts
