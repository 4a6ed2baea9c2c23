"""One frame of movement for all bodies: steer, keep apart, slide along walls, turn."""

import math

import numpy as np

from runtime.world.bodies import (
    ACTIVE,
    FACE_ANGLE,
    FACE_BODY,
    FACE_TRAVEL,
    NOBODY,
    STANDING,
    STEERED,
    WALKING,
)
from runtime.world.kernels import Array, inner, kernel
from runtime.world.kernels.geometry import (
    bearing_of,
    direction_of,
    disc_can_pass,
    is_plain_way,
    length_of,
    line_cost,
    line_is_clear,
    push_out,
    turn_between,
)
from runtime.world.kernels.leaping import walls_round
from runtime.world.kernels.neighbours import Cells, find_ahead, find_near, sort_into_cells

# What the kernel reports, as bits.
ARRIVED, PASSED_CORNER, NEEDS_PATH, STUCK, TURNED, GOAL_TAKEN = 1, 2, 4, 8, 16, 32

_DT = 1 / 60
_LOOK_AHEAD = 0.9  # The gap, in metres, at which a body starts to step round another.
_QUEUE_GAP = 0.1  # Nearer than this, it is up against the one ahead.
_SHOVE_SPEED = 2.0  # The fastest that a standing body is pushed aside.
_STANDING_GIVES = 0.2  # Its share of the overlap with one that is walking.
# A body that makes less than this share of its speed draws itself in until it does, so none can deadlock.
_LEAST_PROGRESS = 0.25
_JAM_RATE = 3.0
_STUCK_FRAMES = 300
_RECHECK_FRAMES = 8


@inner
def has_arrived(bodies: Array, index: int, solid: Array) -> bool:
    body = bodies[index]
    x, y = (
        (body.goal_x, body.goal_y)
        if body.goal_body == NOBODY
        else (bodies[body.goal_body].x, bodies[body.goal_body].y)
    )
    return length_of(x - body.x, y - body.y) <= body.within + 1e-9 and line_is_clear(
        solid, body.x, body.y, x, y
    )


@kernel
def no_longer_there(bodies: Array, solid: Array) -> Array:
    """The rows of those that lingered at a goal, and are not at it now. They linger no more."""
    rows, count = np.empty(len(bodies), np.int32), 0
    for index in range(len(bodies)):
        if bodies[index].lingers and not has_arrived(bodies, index, solid):
            bodies[index].lingers, rows[count] = 0, index
            count += 1
    return rows[:count]


@inner
def angle_to_turn(bodies: Array, index: int) -> float:
    """Degrees from its facing to what its face channel holds, between -180 and 180."""
    body = bodies[index]
    wanted = body.face_x
    if body.turning != FACE_ANGLE:
        dx, dy = body.face_x - body.x, body.face_y - body.y
        if body.turning == FACE_BODY:
            dx, dy = bodies[body.face_body].x - body.x, bodies[body.face_body].y - body.y
        wanted = bearing_of(dx, dy) if dx != 0 or dy != 0 else body.facing
    return turn_between(body.facing, wanted)


@inner
def _can_cut_corner(body: Array, solid: Array, cost: Array, hindered: bool) -> bool:
    if not disc_can_pass(solid, body.x, body.y, body.next_x, body.next_y, body.radius):
        return False
    if hindered or not len(cost):
        return True
    by_corner = line_cost(cost, body.x, body.y, body.aim_x, body.aim_y)
    by_corner += line_cost(cost, body.aim_x, body.aim_y, body.next_x, body.next_y)
    return line_cost(cost, body.x, body.y, body.next_x, body.next_y) <= by_corner + 1e-6


@inner
def _follow_route(bodies: Array, index: int, solid: Array, cost: Array, recheck: bool) -> int:
    """Moves a walker's aim on to its next corner when it can, and notices when its path is out of date."""
    body = bodies[index]
    news = 0
    left = length_of(body.aim_x - body.x, body.aim_y - body.y)
    hindered = recheck and body.jam > 0
    if body.has_next:
        at_corner = left < max(0.02, body.speed * body.pace * body.footing * _DT)
        near = left < 0.5 + body.radius or hindered
        if at_corner or (near and _can_cut_corner(body, solid, cost, hindered)):
            body.aim_x, body.aim_y, body.has_next = body.next_x, body.next_y, False
            return PASSED_CORNER
    if hindered and not disc_can_pass(solid, body.x, body.y, body.aim_x, body.aim_y, body.radius / 2):
        news = NEEDS_PATH
    if body.goal_body != NOBODY:
        goal = bodies[body.goal_body]
        drift = length_of(goal.x - body.goal_x, goal.y - body.goal_y)
        if drift > max(0.25, 0.15 * length_of(goal.x - body.x, goal.y - body.y)):
            is_last_leg = not (body.has_next or body.falls_short)
            if is_last_leg and is_plain_way(solid, cost, body.x, body.y, goal.x, goal.y, body.radius):
                body.aim_x, body.aim_y = body.goal_x, body.goal_y = goal.x, goal.y
                return 0
            news = NEEDS_PATH
    if not body.has_next and left < 1e-6 and not body.falls_short:
        news = NEEDS_PATH
    return 0 if body.path_asked else news


@inner
def _sidestep(bodies: Array, index: int, dx: float, dy: float, left: float, cells: Cells, near: int) -> float:
    """How hard to bear right (or left, if negative) to get round the most pressing body ahead."""
    body = bodies[index]
    speed = body.speed * body.pace * body.footing
    hardest = 0.0
    for slot in range(near):
        other = bodies[cells.found[slot]]
        ahead = (other.x - body.x) * dx + (other.y - body.y) * dy
        if ahead <= 0 or cells.found[slot] == body.goal_body or not other.collides:
            continue
        across = (other.y - body.y) * dx - (other.x - body.x) * dy
        room = body.radius + other.radius + 0.05
        closing = speed - (other.vx * dx + other.vy * dy)
        if abs(across) < room and ahead < min(room + _LOOK_AHEAD, left) and closing > 0.2 * speed:
            urge = min(1.0, 1 - (ahead - room) / _LOOK_AHEAD) * math.sqrt(1 - abs(across) / room)
            if urge > abs(hardest):
                hardest = -urge if across > 0.01 else urge  # Head on, both keep right.
    return hardest


@inner
def _is_queued(bodies: Array, index: int, dx: float, dy: float, cells: Cells, near: int) -> bool:
    """Whether it is wedged behind two who are after the same body. A mob that pushed on would heap up."""
    body, count = bodies[index], 0
    for slot in range(near if body.goal_body != NOBODY and not body.has_next else 0):
        other = bodies[cells.found[slot]]
        if other.side == body.side and body.goal_body in (other.goal_body, other.seen):
            gap = length_of(other.x - body.x, other.y - body.y)
            is_ahead = (other.x - body.x) * dx + (other.y - body.y) * dy > 0.3 * gap
            is_leaving = other.vx * dx + other.vy * dy > 0.5 * body.speed * body.pace * body.footing
            count += is_ahead and gap < body.radius + other.radius + _QUEUE_GAP and not is_leaving
    return count >= 2


@inner
def _goal_is_taken(bodies: Array, index: int, cells: Cells, reach: float) -> bool:
    """Whether it has come up against a body that cannot be moved, and that keeps it from its goal."""
    body = bodies[index]
    if length_of(body.goal_x - body.x, body.goal_y - body.y) > 2 * reach:
        return False
    for slot in range(find_near(cells, body.x, body.y, reach)):
        other = bodies[cells.found[slot]]
        if other.speed == 0 and other.collides and cells.found[slot] != body.goal_body:
            room = body.radius + other.radius
            covers = length_of(other.x - body.goal_x, other.y - body.goal_y) + body.within < room
            if covers and length_of(other.x - body.x, other.y - body.y) < room + 0.1:
                return True
    return False


@inner
def _separation(bodies: Array, index: int, steps: Array, cells: Cells, reach: float) -> tuple[float, float]:
    """This body's share of undoing the overlaps that this frame's steps would make."""
    body = bodies[index]
    x, y = body.x + steps[index, 0], body.y + steps[index, 1]
    active = body.moving in (WALKING, STEERED)
    push_x = push_y = 0.0
    for slot in range(find_near(cells, x, y, reach, index)):
        other_index = cells.found[slot]
        other = bodies[other_index]
        dx, dy = x - other.x - steps[other_index, 0], y - other.y - steps[other_index, 1]
        room = (body.radius + other.radius) * (1 - max(body.jam, other.jam))
        if not other.collides or dx * dx + dy * dy >= room * room - 1e-9:
            continue
        distance = length_of(dx, dy)
        overlap = room - distance
        if distance < 1e-9:  # On one spot: part them along a direction that only this pair has.
            dx, dy = direction_of(137.5 * (index + other_index) + (180 if index < other_index else 0))
            distance = 1.0
        share = 0.5
        if other.speed == 0:
            share = 1.0
        elif active != (other.moving in (WALKING, STEERED)):
            share = 1 - _STANDING_GIVES if active else _STANDING_GIVES
        push_x += dx / distance * overlap * share
        push_y += dy / distance * overlap * share
    return push_x, push_y


@inner
def _slide(body: Array, dx: float, dy: float, solid: Array, left: int, top: int) -> None:
    """Moves a body in steps too short to cross a wall. `solid` starts at that column and row."""
    x0, y0 = body.x, body.y
    parts = int(length_of(dx, dy) / (0.9 * min(body.radius, 0.5))) + 1
    for _ in range(parts):
        x, y, fits = push_out(solid, body.x + dx / parts - left, body.y + dy / parts - top, body.radius)
        if not fits:
            break
        body.x, body.y = x + left, y + top
    body.vx, body.vy = (body.x - x0) / _DT, (body.y - y0) / _DT
    body.walked += length_of(body.x - x0, body.y - y0)


@inner
def _turn(bodies: Array, index: int, dx: float, dy: float) -> int:
    body = bodies[index]
    if body.turning != FACE_TRAVEL:
        angle = angle_to_turn(bodies, index)
    elif dx != 0 or dy != 0:
        angle = turn_between(body.facing, bearing_of(dx, dy))
    else:
        return 0
    turned = min(max(angle, -body.turn_rate * _DT), body.turn_rate * _DT)
    body.facing += turned
    if not 0 <= body.facing < 360:
        body.facing = (body.facing + 360) % 360
    if body.turning != FACE_TRAVEL and abs(angle - turned) <= body.face_within + 1e-9:
        body.turning = FACE_TRAVEL
        return TURNED
    return 0


@kernel
def move_all(
    bodies: Array, solid: Array, tops: Array, pace: Array, cost: Array, frame: int
) -> tuple[Array, Array]:
    """Returns the rows that have news, and the bits of each one's. `cost` is empty if it is all the same."""
    count = len(bodies)
    widest = 0.0
    for index in range(count):
        widest = max(widest, bodies[index].radius)
    reach = 2 * widest + _LOOK_AHEAD + 0.2
    cells, longest = sort_into_cells(bodies, 2 * reach), 0.0
    news, is_queued = np.zeros(count, np.int32), np.zeros(count, np.bool_)
    headings, steps, pushes = np.zeros((count, 2)), np.zeros((count, 2)), np.zeros((count, 2))

    for index in range(count):
        body = bodies[index]
        is_treading = (
            body.z == 0 and not body.hovers and 0 <= body.x < pace.shape[1] and 0 <= body.y < len(pace)
        )
        body.footing = pace[int(body.y), int(body.x)] if is_treading else 1.0
        stride = body.speed * body.pace * body.footing * _DT
        if body.reeling or body.mantling:
            continue
        if body.lunge_x != 0 or body.lunge_y != 0:
            steps[index, 0], steps[index, 1] = body.lunge_x * _DT, body.lunge_y * _DT
        elif body.moving == STEERED:
            headings[index, 0], headings[index, 1] = body.aim_x, body.aim_y
            steps[index, 0], steps[index, 1] = body.aim_x * stride, body.aim_y * stride
        elif body.moving == WALKING:
            news[index] = _follow_route(bodies, index, solid, cost, (frame + index) % _RECHECK_FRAMES == 0)
            left = length_of(body.aim_x - body.x, body.aim_y - body.y)
            if left >= 1e-9:
                dx, dy = (body.aim_x - body.x) / left, (body.aim_y - body.y) / left
                headings[index, 0], headings[index, 1] = dx, dy
                onward = body.has_next or news[index] == PASSED_CORNER
                room = body.radius + widest + _QUEUE_GAP + 0.01  # Enough for both tests below.
                near = find_ahead(cells, body.x, body.y, dx, dy, room + _LOOK_AHEAD, room)
                if _is_queued(bodies, index, dx, dy, cells, near):
                    is_queued[index] = True
                    continue
                bear = _sidestep(bodies, index, dx, dy, math.inf if onward else left, cells, near)
                bear *= min(1.0, 2.5 * (1 - body.jam))
                stride = min(stride, left) / math.sqrt(1 + bear * bear)
                steps[index, 0], steps[index, 1] = (dx - bear * dy) * stride, (dy + bear * dx) * stride
        longest = max(longest, abs(steps[index, 0]) + abs(steps[index, 1]))

    for index in range(count):
        body = bodies[index]
        if body.present and body.collides and body.speed > 0:
            near_enough = body.radius + widest + longest
            pushes[index, 0], pushes[index, 1] = _separation(bodies, index, steps, cells, near_enough)

    for index in range(count):
        body = bodies[index]
        dx, dy = steps[index, 0] + pushes[index, 0], steps[index, 1] + pushes[index, 1]
        body.vx = body.vy = 0.0
        left = length_of(body.aim_x - body.x, body.aim_y - body.y)
        if (dx != 0 or dy != 0) and not body.mantling:
            fastest = (
                body.speed * body.pace * body.footing if body.moving in (WALKING, STEERED) else _SHOVE_SPEED
            )
            fastest = max(fastest, length_of(body.lunge_x, body.lunge_y))
            scale = min(1.0, fastest * _DT / length_of(dx, dy))
            if body.z > 0:
                walls, column, row = walls_round(
                    tops, body.x, body.y, fastest * _DT + 2 * body.radius, body.z
                )
                _slide(body, dx * scale, dy * scale, walls, column, row)
            else:
                _slide(body, dx * scale, dy * scale, solid, 0, 0)
        progress = 1.0
        if (
            body.moving == WALKING
            and (headings[index, 0] != 0 or headings[index, 1] != 0)
            and not is_queued[index]
        ):
            gained = left - length_of(body.aim_x - body.x, body.aim_y - body.y)
            progress = gained / (body.speed * body.pace * body.footing * _DT)
        body.jam = min(1.0, max(0.0, body.jam + (_LEAST_PROGRESS - progress) * _JAM_RATE * _DT))
        body.stalled = body.stalled + 1 if body.jam == 1 else 0

    for index in range(count):
        body = bodies[index]
        if not body.reeling and body.phase != ACTIVE:  # A swing keeps to the way that it began.
            news[index] |= _turn(bodies, index, headings[index, 0], headings[index, 1])
        if body.moving == WALKING:
            at_end = not body.has_next and length_of(body.aim_x - body.x, body.aim_y - body.y) < 0.05
            if has_arrived(bodies, index, solid) or (
                body.falls_short and at_end and not news[index] & PASSED_CORNER
            ):
                body.moving = STANDING
                news[index] |= ARRIVED
            elif not body.has_next and _goal_is_taken(bodies, index, cells, reach):
                body.moving = STANDING
                news[index] |= ARRIVED if body.partial else GOAL_TAKEN
            elif body.stalled > _STUCK_FRAMES:
                body.moving = STANDING
                news[index] |= STUCK
    rows = np.flatnonzero(news)
    return rows, news[rows]
