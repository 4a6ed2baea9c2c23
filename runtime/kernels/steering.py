"""How a walker gets round the bodies ahead of it.

It tries a few directions, finds how far it could go in each before it met someone, and takes the one that
brings it nearest to where it is heading. Lanes follow from that and from keeping right.
"""

import math

from behaviours.angles import direction
from runtime.kernels.arriving import CONTACT, covers_goal, gap_between, is_goal_beyond
from runtime.kernels.bodies import NOBODY, WALKING
from runtime.kernels.compiling import Array, helper
from runtime.kernels.geometry import cast_ray, direction_of, length_of, line_is_clear, push_out
from runtime.kernels.neighbours import Cells, find_ahead, find_near

CIRCLING = 90.0  # The swerve of one that is going round its target to a free place. No other is as wide.
_SWERVES = tuple((float(angle), *direction(angle)) for angle in (8, 15, 22, 32, 45, 62, 80))
_LOOKS_AHEAD = 1.0  # Seconds of walking,
_NEAREST, _FURTHEST = 1.5, 3.0  # but between these many metres.
_LANE = 1.0  # How far to either side, beyond touching, others are heeded.
_MARGIN = 0.08  # The gap that it likes to leave.
_HEADWAY = 0.2  # It slows to keep this many seconds from whatever is ahead,
_CREEP, _NUDGE = 0.15, 0.4  # down to these shares of its speed: in a queue, and against anyone else.
_KEEPS_RIGHT, _KEEPS_SIDE = 0.97, 0.9  # What is left of a direction's worth: on the left; on the other side.
_CUTS_IN = 0.5  # And in front of one that is crossing its way.
_LEAN, _MOST_LEAN = 12.0, 35.0  # Degrees: for each walker of a stream after the first, and at most.
_WALL_AHEAD = 0.5  # Metres. A wall further off than this does not stop it leaning that way.
_PUSHES_AFTER = 0.75  # Seconds held up. Going round has not worked, so it goes straight on.
_CLOSE = 1.5  # A chaser that must come within this gap of its target takes turns with others.
_CIRCLES_FOR, _QUEUES_AFTER = 1.0, 0.25


@helper
def is_walking(body: Array) -> bool:
    return bool(body.moving == WALKING and not body.waits)


@helper
def _merge(body: Array, other: Array) -> bool:
    """Whether they are making for one corner, such as a doorway, and go on from it the same way."""
    if (
        not (body.has_next and other.has_next)
        or abs(body.aim_x - other.aim_x) + abs(body.aim_y - other.aim_y) > 1
    ):
        return False
    across, down = body.next_x - body.aim_x, body.next_y - body.aim_y
    return bool(across * (other.next_x - other.aim_x) + down * (other.next_y - other.aim_y) > 0)


@helper
def goes_first(bodies: Array, headings: Array, index: int, row: int) -> int:
    """Of two walkers that do not meet head on: 1 if `index` is in front, and -1 if `row` is. Otherwise 0."""
    body, other = bodies[index], bodies[row]
    if not (is_walking(body) and is_walking(other)):
        return 0
    dx, dy = headings[index, 0] + headings[row, 0], headings[index, 1] + headings[row, 1]
    if _merge(body, other):
        dx, dy = body.aim_x + other.aim_x - (body.x + other.x), body.aim_y + other.aim_y - (body.y + other.y)
    elif dx * dx + dy * dy < 1.4:
        return 0
    lead = (body.x - other.x) * dx + (body.y - other.y) * dy
    return 1 if lead > 0 or (lead == 0 and index < row) else -1


@helper
def _seconds_to_meet(body: Array, other: Array, vx: float, vy: float) -> float:
    """If the body took this velocity and the other kept its own."""
    x, y, vx, vy = other.x - body.x, other.y - body.y, vx - other.vx, vy - other.vy
    closing = x * vx + y * vy
    if closing <= 0:
        return math.inf
    apart, room = x * x + y * y, body.radius + other.radius + _MARGIN
    if apart < room * room:
        room -= 1.25 * _MARGIN  # So that one that is alongside already can slide past.
    rate = vx * vx + vy * vy
    spare = closing * closing - rate * (apart - room * room)
    return math.inf if spare <= 0 else max(0.0, (closing - math.sqrt(spare)) / rate)


@helper
def _clear_run(
    bodies: Array,
    index: int,
    rows: Array,
    count: int,
    dx: float,
    dy: float,
    speed: float,
    most: float,
    least: float,
) -> tuple[float, int]:
    """How far it could walk in a direction, and whom it would then meet. It stops looking at `least`."""
    seconds, met = most / speed, NOBODY
    for slot in range(count):
        soonest = _seconds_to_meet(bodies[index], bodies[rows[slot]], dx * speed, dy * speed)
        if soonest < seconds:
            seconds, met = soonest, rows[slot]
            if seconds * speed <= least:
                rows[slot], rows[0] = rows[0], met  # It is the likeliest to be in the next way tried, too.
                break
    return seconds * speed, met


@helper
def _those_ahead(
    bodies: Array, index: int, headings: Array, cells: Cells, ahead: float, widest: float
) -> int:
    """Leaves in `cells.found` those that it must give way to, and returns how many."""
    body, dx, dy = bodies[index], headings[index, 0], headings[index, 1]
    room, count = body.radius + widest, 0
    back_x, back_y = body.x - dx * room / 2, body.y - dy * room / 2
    for slot in range(find_ahead(cells, back_x, back_y, dx, dy, 1.5 * (ahead + room), room + _LANE)):
        row = cells.found[slot]
        other = bodies[row]
        is_planned_for = body.detours and other.speed == 0 and not covers_goal(other, body)
        is_heeded = other.collides and row != index and row != body.goal_body and not is_planned_for
        if is_heeded and goes_first(bodies, headings, index, row) <= 0:
            cells.found[count] = row
            count += 1
    return count


@helper
def _lean(bodies: Array, index: int, headings: Array, rows: Array, count: int, solid: Array) -> float:
    """The degrees by which it bears right to leave a stream that is coming the other way."""
    body, dx, dy, oncoming = bodies[index], headings[index, 0], headings[index, 1], 0
    for slot in range(count):
        row = rows[slot]
        if headings[row, 0] * dx + headings[row, 1] * dy < -0.7:
            other = bodies[row]
            across = (other.y - body.y) * dx - (other.x - body.x) * dy
            oncoming += across > -(body.radius + other.radius + _MARGIN)
    if oncoming < 2 or body.held > 0:
        return 0.0
    # It is beside a wall already, or making for a doorway.
    x, y = body.x - dy * 2 * body.radius, body.y + dx * 2 * body.radius
    is_narrow = cast_ray(solid, x, y, dx * _FURTHEST, dy * _FURTHEST) < 1
    return 0.0 if is_narrow else min(_MOST_LEAN, _LEAN * (oncoming - 1))


@helper
def _best_swerve(
    bodies: Array,
    index: int,
    headings: Array,
    rows: Array,
    count: int,
    solid: Array,
    ahead: float,
    straight: float,
    lean: float,
) -> tuple[float, float]:
    """The degrees to bear right, or left if negative; and how far that way is clear."""
    body, dx, dy = bodies[index], headings[index, 0], headings[index, 1]
    speed, drift = body.speed * body.pace * body.footing, 0.0
    if body.blocker != NOBODY:
        drift = headings[body.blocker, 1] * dx - headings[body.blocker, 0] * dy
    # A direction is worth what it takes off the square of the distance to a point `ahead` metres on.
    lean_along, lean_across = direction_of(lean)
    run = min(straight, ahead * lean_along)
    best, worth, run = 0.0, run * (2 * ahead * lean_along - run), straight
    for angle, along, across in _SWERVES:
        for side in (1.0, -1.0):
            most = ahead * (along * lean_along + side * across * lean_across)
            liking = (1.0 if side > 0 else _KEEPS_RIGHT) * (_KEEPS_SIDE if side * body.swerve < 0 else 1.0)
            liking *= _CUTS_IN if side * drift > 0.5 else 1.0
            if most <= 0 or liking * most * most <= worth:
                continue
            way_x, way_y = dx * along - side * dy * across, dy * along + side * dx * across
            least = most - math.sqrt(most * most - worth / liking)
            clear, _ = _clear_run(bodies, index, rows, count, way_x, way_y, speed, most, least)
            if liking * clear * (2 * most - clear) > worth:
                flank = 0.98 * side * body.radius
                x, y = body.x - dy * flank, body.y + dx * flank
                open_for = clear * min(1.0, cast_ray(solid, x, y, way_x * clear, way_y * clear))
                if open_for > _WALL_AHEAD and lean > 0:
                    open_for = clear
                if liking * open_for * (2 * most - open_for) > worth:
                    best, run, worth = side * angle, open_for, liking * open_for * (2 * most - open_for)
    return best, run


@helper
def _free_side(bodies: Array, index: int, cells: Cells, solid: Array, widest: float) -> float:
    """The degrees round its target, to its right, of the nearest place there that is free; or infinity."""
    body = bodies[index]
    target = bodies[body.goal_body]
    near = find_near(cells, target.x, target.y, body.within + body.radius + widest, index)
    scale = body.within / length_of(body.x - target.x, body.y - target.y)
    dx, dy = (body.x - target.x) * scale, (body.y - target.y) * scale
    for turn in range(1, 25):
        angle = 15.0 * (turn // 2) * (1 if (turn % 2 == 0) == (body.swerve >= 0) else -1)
        along, across = direction_of(-angle)
        x, y = target.x + dx * along - dy * across, target.y + dy * along + dx * across
        is_free = True
        for slot in range(near):
            other = bodies[cells.found[slot]]
            if other.collides and cells.found[slot] != body.goal_body and not is_walking(other):
                is_free &= length_of(other.x - x, other.y - y) >= body.radius + other.radius - 0.02
        if is_free and line_is_clear(solid, target.x, target.y, x, y):
            clear_x, clear_y, fits = push_out(solid, x, y, body.radius)
            if fits and length_of(clear_x - x, clear_y - y) < 0.05:
                return angle
    return math.inf


@helper
def _takes_turns(bodies: Array, index: int, cells: Cells, solid: Array, widest: float, waited: bool) -> bool:
    """A chaser that others keep from its target goes round to a free place, or else waits. A mob that pushed
    on would heap up. Returns whether it does either."""
    body = bodies[index]
    target, other = bodies[body.goal_body], bodies[body.blocker]
    gap, spare = gap_between(body, other), body.within - body.radius - target.radius
    is_rival = other.goal_body == body.goal_body
    has_place = gap_between(other, target) <= spare + 2 * CONTACT and (
        not is_walking(other) or (waited and is_rival)
    )
    if has_place and spare <= _CLOSE:
        side = _free_side(bodies, index, cells, solid, widest) if body.held < _CIRCLES_FOR else math.inf
        if side < math.inf:
            widest_swerve = CIRCLING if gap < 2 * CONTACT else 62.0
            body.swerve_to = min(max(3 * side, -widest_swerve), widest_swerve)
            return True
        body.waits = waited or gap < 2 * CONTACT
    elif other.waits and is_rival:
        body.waits = waited or (gap < 2 * CONTACT and body.held > _QUEUES_AFTER)
    if body.waits:
        body.held = min(body.held, _CIRCLES_FOR)
    return bool(body.waits)


@helper
def steer(bodies: Array, index: int, headings: Array, cells: Cells, solid: Array, widest: float) -> None:
    """Sets a walker's `swerve_to`, `brake`, `blocker` and `waits`."""
    body, dx, dy = bodies[index], headings[index, 0], headings[index, 1]
    speed, left = body.speed * body.pace * body.footing, length_of(body.aim_x - body.x, body.aim_y - body.y)
    if body.has_next:
        left += 1.0
    elif left > body.within:
        left += CONTACT - body.within
    ahead = min(max(speed * _LOOKS_AHEAD, _NEAREST), _FURTHEST, left)
    count = _those_ahead(bodies, index, headings, cells, ahead, widest)
    run, blocker = _clear_run(bodies, index, cells.found, count, dx, dy, speed, ahead, -1.0)
    waited = body.waits
    body.swerve_to, body.brake, body.blocker, body.waits = 0.0, 0.0, blocker, False
    lean = _lean(bodies, index, headings, cells.found, count, solid)
    if blocker == NOBODY:
        if lean > 0:
            body.swerve_to, _ = _best_swerve(
                bodies, index, headings, cells.found, count, solid, ahead, run, lean
            )
        return
    other = bodies[blocker]
    if body.goal_body != NOBODY and gap_between(body, other) <= 5 * CONTACT:
        if _takes_turns(bodies, index, cells, solid, widest, waited):
            return
        count = _those_ahead(bodies, index, headings, cells, ahead, widest)  # That search was written over.
    if not is_walking(other) and covers_goal(other, body) and not is_goal_beyond(other, body):
        return
    is_following = goes_first(bodies, headings, index, blocker) < 0
    if body.held < _PUSHES_AFTER or other.speed == 0:
        body.swerve_to, run = _best_swerve(
            bodies, index, headings, cells.found, count, solid, ahead, run, lean
        )
    elif not is_following:
        body.swerve_to = -16.0 if (other.y - body.y) * dx - (other.x - body.x) * dy > 0.01 else 16.0
        return
    body.brake = 1 - min(1.0, max(run / min(speed * _HEADWAY, ahead / 2), _CREEP if is_following else _NUDGE))
