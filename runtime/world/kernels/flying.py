"""One frame of flight for all shots. Each is swept along its whole step, so none can tunnel."""

import math

import numpy as np

from runtime.world.kernels import Array, inner, kernel
from runtime.world.kernels.geometry import cast_ray, length_of
from runtime.world.kernels.neighbours import find_near, sort_into_cells

NOTHING, TILE = -2, -1  # In place of the row of a body that was hit.
OVER_COVER = 1.5  # Metres from the shooter within which low cover is fired over.

_DT = 1 / 60
_CELL = 4.0


@inner
def stopped_at(tall: Array, low: Array, x: float, y: float, dx: float, dy: float, flown: float) -> float:
    """The fraction of a step at which a tile stops a shot that has flown so far, or infinity."""
    length = length_of(dx, dy)
    part = cast_ray(tall, x, y, dx, dy)
    if length > 0 and flown + length > OVER_COVER:
        over = max(0.0, OVER_COVER - flown) / length
        rest = cast_ray(low, x + dx * over, y + dy * over, dx * (1 - over), dy * (1 - over))
        if rest <= 1:
            part = min(part, over + rest * (1 - over))
    return part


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
def fly_all(bodies: Array, shots: Array, tall: Array, low: Array) -> tuple[Array, Array]:
    """Each shot is x, y, its step, the metres flown, and the side that it spares.

    Returns what each hits first, and at what fraction of its step.
    """
    cells = sort_into_cells(bodies, _CELL)
    hits, parts = np.full(len(shots), NOTHING, np.int32), np.ones(len(shots))
    margin = 0.0
    for index in range(len(bodies)):
        margin = max(margin, bodies[index].radius + length_of(bodies[index].vx, bodies[index].vy) * _DT)
    for index in range(len(shots)):
        x, y, dx, dy, flown, side = shots[index]
        part = stopped_at(tall, low, x, y, dx, dy, flown)
        if part <= 1:
            hits[index], parts[index] = TILE, part
        for slot in range(find_near(cells, x + dx / 2, y + dy / 2, length_of(dx, dy) / 2 + margin)):
            other = cells.found[slot]
            if bodies[other].collides and bodies[other].side != side:
                part = _meets(bodies[other], x, y, dx, dy)
                if part < parts[index] or (part == 1 and hits[index] == NOTHING):
                    hits[index], parts[index] = other, part
    return hits, parts
