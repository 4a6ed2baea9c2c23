"""Keeps bodies out of walls and out of each other."""

import math

from runtime.kernels.arriving import gap_between, has_gathered
from runtime.kernels.bodies import STEERED, WALKING
from runtime.kernels.compiling import Array, helper
from runtime.kernels.geometry import direction_of, length_of, push_out
from runtime.kernels.steering import goes_first, is_walking

# A walker that has been held up this many seconds is in a deadlock. From then on it draws itself in towards
# whoever is in front, until by `MOST_HELD` it passes straight through.
DEADLOCK, MOST_HELD = 1.1, 2.0
_STANDING_GIVES = 0.2  # Its share of the overlap with one that is walking.
_LEADER_GIVES = 0.1
_SLACK = 1e-3


@helper
def _drawn_in(body: Array, headings: Array, index: int, dx: float, dy: float) -> float:
    """From 0 to 1, for a body that lies (dx, dy) from it."""
    if body.held <= DEADLOCK or body.waits:
        return 0.0
    is_behind = headings[index, 0] * dx + headings[index, 1] * dy < -0.5 * length_of(dx, dy)
    return 0.0 if is_behind else float((body.held - DEADLOCK) / (MOST_HELD - DEADLOCK))


@helper
def _is_joining(body: Array, other: Array) -> bool:
    """Whether it is making its way into the crowd that the other is of, which then moves up for it."""
    return bool(body.moving == WALKING and body.detours and body.has_next and has_gathered(other, body))


@helper
def separation(
    bodies: Array, index: int, headings: Array, steps: Array, rows: Array, count: int
) -> tuple[float, float, float]:
    """This body's share of undoing the overlaps that this frame's steps would make with the first `count`
    of those rows, and its gap to the nearest fixed body, which is infinite if there is none."""
    body = bodies[index]
    x, y = body.x + steps[index, 0], body.y + steps[index, 1]
    push_x, push_y, from_fixed = 0.0, 0.0, math.inf
    for slot in range(count):
        row = rows[slot]
        other = bodies[row]
        if not other.collides:
            continue
        if other.speed == 0:
            from_fixed = min(from_fixed, gap_between(body, other))
        dx, dy = x - other.x - steps[row, 0], y - other.y - steps[row, 1]
        room = body.radius + other.radius
        if dx * dx + dy * dy >= room * room - 1e-9:
            continue
        share, is_active = 1.0, is_walking(body) or body.moving == STEERED
        if other.speed != 0:
            room *= 1 - max(
                _drawn_in(body, headings, index, -dx, -dy), _drawn_in(other, headings, row, dx, dy)
            )
            share = 0.5 - (0.5 - _LEADER_GIVES) * goes_first(bodies, headings, index, row)
            is_joining = _is_joining(body, other) or _is_joining(other, body)
            if is_active != (is_walking(other) or other.moving == STEERED) and not is_joining:
                share = 1 - _STANDING_GIVES if is_active else _STANDING_GIVES
        distance = length_of(dx, dy)
        overlap = max(0.0, room - distance)
        if distance < 1e-9:  # On one spot: part them along a direction that only this pair has.
            dx, dy = direction_of(137.5 * (index + row) + (180 if index < row else 0))
            distance = 1.0
        push_x += dx / distance * overlap * share
        push_y += dy / distance * overlap * share
    return push_x, push_y, from_fixed


@helper
def _off_fixed(bodies: Array, index: int, rows: Array, count: int, x: float, y: float) -> tuple[float, float]:
    """Moves a place for the body out of any fixed body that it would be deeper in than it is now."""
    body = bodies[index]
    for slot in range(count):
        other = bodies[rows[slot]]
        if other.speed == 0 and other.collides:
            room = min(
                body.radius + other.radius, length_of(body.x - other.x, body.y - other.y) + _SLACK / 10
            )
            distance = length_of(x - other.x, y - other.y)
            if 0 < distance < room - _SLACK / 10:
                x, y = other.x + (x - other.x) * room / distance, other.y + (y - other.y) * room / distance
    return x, y


@helper
def slide(
    bodies: Array,
    index: int,
    dx: float,
    dy: float,
    solid: Array,
    left: int,
    top: int,
    rows: Array,
    count: int,
) -> None:
    """Moves a body in steps too short to cross a wall, or a fixed body among the first `count` rows.

    `solid` starts at that column and row.
    """
    body = bodies[index]
    parts, longest = 1, 0.9 * min(body.radius, 0.5)
    if (
        dx * dx + dy * dy > 0.99 * longest * longest
    ):  # Few steps are so long, and roots and divisions are slow.
        parts = int(length_of(dx, dy) / longest) + 1
        dx, dy = dx / parts, dy / parts
    for _ in range(parts):
        x, y, fits = body.x + dx, body.y + dy, False
        for _ in range(4):
            x, y, fits = push_out(solid, x - left, y - top, body.radius)
            x, y = x + left, y + top
            clear_x, clear_y = _off_fixed(bodies, index, rows, count, x, y)
            if not fits or (clear_x == x and clear_y == y):
                break
            x, y, fits = clear_x, clear_y, False
        if not fits:
            break
        body.x, body.y = x, y
