"""One frame of movement for all bodies: follow paths, steer, keep apart, slide along walls, turn."""

import numpy as np

from runtime.kernels.arriving import (
    CONTACT,
    Layers,
    covers_goal,
    gap_between,
    has_arrived,
    has_gathered,
    is_kept_off,
)
from runtime.kernels.bodies import (
    ACTIVE,
    FACE_ANGLE,
    FACE_BODY,
    FACE_TRAVEL,
    NOBODY,
    STANDING,
    STEERED,
    WALKING,
)
from runtime.kernels.colliding import MOST_HELD, separation, slide
from runtime.kernels.compiling import Array, helper, inner, kernel
from runtime.kernels.discs import distance_to_line
from runtime.kernels.geometry import (
    bearing_of,
    direction_of,
    disc_can_pass,
    is_plain_way,
    length_of,
    line_cost,
    turn_between,
)
from runtime.kernels.leaping import walls_round
from runtime.kernels.neighbours import (
    Cells,
    find_near,
    has_a_full_cell,
    is_in_a_full_cell,
    sample_heap,
    sort_into_cells,
)
from runtime.kernels.steering import CIRCLING, goes_first, steer

# What the kernel reports, as bits.
ARRIVED, PASSED_CORNER, NEEDS_PATH, STUCK, TURNED, KEPT_OFF, CROWDED_OUT = 1, 2, 4, 8, 16, 32, 64
INSIDE_FIXED = 128

_DT = 1 / 60
_CELL = 2.2  # Metres, beyond the widest body.
_SHOVE_SPEED = 2.0  # The fastest that a standing body is pushed aside.
_LEAST_PROGRESS = 0.4  # A walker that makes less than this share of its speed is being held up.
_PATIENCE = 0.25  # How fast that tells on one in a queue, or on one that is circling its target.
_SWERVE_RATE = 8.0  # Degrees a frame.
_GLANCE = 25.0  # The most degrees that a swerve turns it from its path, so that it keeps its target in sight.
_GLANCE_RATE = 0.9  # Degrees a frame. A slighter swerve than `_GLANCE` does not turn it at all.
_EASING = 0.04  # The share of a turn that is made in a frame while it is jostled.
_BESIDE = 2.5  # Metres short of its target within which a chaser waits its turn for as long as it takes.
_SUNK = 0.05  # Metres into a fixed body, where it has landed or been put down.
_STUCK_FRAMES = 300
_RECOVERY = 10  # How many of those a frame of good progress makes up for.
_STEER_FRAMES = 8  # A power of two, as dividing is slow.
_RECHECK_FRAMES = 16
_FIXED, _HEAP = 1, 2  # What a body is beside, as bits.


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


@helper
def _is_free_to(
    bodies: Array, index: int, x: float, y: float, cells: Cells, widest: float, crowd: bool
) -> bool:
    """Whether it could go straight to a point without meeting an agent that cannot be moved; nor, with
    `crowd`, one that has gathered at its goal."""
    body = bodies[index]
    reach = length_of(x - body.x, y - body.y) / 2 + body.radius + widest
    for slot in range(find_near(cells, (body.x + x) / 2, (body.y + y) / 2, reach, body.goal_body)):
        other = bodies[cells.found[slot]]
        is_fixed = other.speed == 0 and other.collides and not covers_goal(other, body)
        if is_fixed or (crowd and has_gathered(other, body)):
            gap = distance_to_line(other.x, other.y, body.x, body.y, x, y) - body.radius - other.radius
            if gap < -0.03:
                return False
    return True


@helper
def _can_cut_corner(body: Array, solid: Array, cost: Array, hindered: bool) -> bool:
    if not disc_can_pass(solid, body.x, body.y, body.next_x, body.next_y, body.radius):
        return False
    if hindered or not len(cost):
        return True
    by_corner = line_cost(cost, body.x, body.y, body.aim_x, body.aim_y)
    by_corner += line_cost(cost, body.aim_x, body.aim_y, body.next_x, body.next_y)
    return line_cost(cost, body.x, body.y, body.next_x, body.next_y) <= by_corner + 1e-6


@helper
def _follow_route(
    bodies: Array, index: int, solid: Array, cost: Array, cells: Cells, widest: float, recheck: bool
) -> int:
    """Moves a walker's aim on to its next corner when it can, and notices when its path is out of date."""
    body = bodies[index]
    news = 0
    left = length_of(body.aim_x - body.x, body.aim_y - body.y)
    hindered = recheck and not body.waits and (body.held > 0 or body.swerve != 0)
    if body.has_next:
        at_corner = left < max(0.02, body.speed * body.pace * body.footing * _DT)
        near = left < 0.5 + body.radius or hindered
        if at_corner or (
            near
            and _can_cut_corner(body, solid, cost, hindered and body.held > 0)
            and (
                not body.detours
                or _is_free_to(bodies, index, body.next_x, body.next_y, cells, widest, left > 0.4)
            )
        ):
            body.aim_x, body.aim_y, body.has_next = body.next_x, body.next_y, False
            return PASSED_CORNER
    if hindered and body.held > 0 and left > 0:
        part = min(1.0, 1 / left)
        x, y = body.x + (body.aim_x - body.x) * part, body.y + (body.aim_y - body.y) * part
        is_open = disc_can_pass(solid, body.x, body.y, body.aim_x, body.aim_y, body.radius / 2)
        if not (is_open and _is_free_to(bodies, index, x, y, cells, widest, False)):
            news = NEEDS_PATH
    if body.goal_body != NOBODY:
        goal = bodies[body.goal_body]
        drift = length_of(goal.x - body.goal_x, goal.y - body.goal_y)
        if drift > max(0.25, 0.15 * length_of(goal.x - body.x, goal.y - body.y)):
            is_last_leg = not (body.has_next or body.falls_short or news)
            if is_last_leg and is_plain_way(solid, cost, body.x, body.y, goal.x, goal.y, body.radius):
                body.aim_x, body.aim_y = body.goal_x, body.goal_y = goal.x, goal.y
                body.detours = False
                return 0
            news = NEEDS_PATH
    if not body.has_next and left < 1e-6 and not body.falls_short:
        news = NEEDS_PATH
    return 0 if body.path_asked else news


@helper
def _swerved(dx: float, dy: float, degrees: float) -> tuple[float, float]:
    if degrees == 0:
        return dx, dy
    along, across = direction_of(degrees)
    return dx * along - dy * across, dy * along + dx * across


@helper
def _steer_period(bodies: Array, index: int) -> int:
    """One that brakes for another who has got going looks sooner, or a queue would be slow to start."""
    body = bodies[index]
    if body.brake == 0:
        return _STEER_FRAMES
    other = bodies[body.blocker]
    return 2 if length_of(other.vx, other.vy) > body.speed / 2 else _STEER_FRAMES


@helper
def _note_progress(bodies: Array, index: int, headings: Array, gained: float) -> None:
    """Brings `held` and `stalled` up to date for a walker that has come `gained` metres nearer its aim."""
    body = bodies[index]
    if body.waits:
        is_far = gap_between(body, bodies[body.goal_body]) > _BESIDE
        body.stalled = body.stalled + 1 if is_far else 0
        return
    speed = body.speed * body.pace * body.footing
    more, most = (_DT - gained / (speed * _LEAST_PROGRESS) if speed > 0 else 0.0), MOST_HELD
    if more > 0 and body.blocker != NOBODY:
        other = bodies[body.blocker]
        if abs(body.swerve_to) == CIRCLING and length_of(body.vx, body.vy) > _LEAST_PROGRESS * speed:
            more = _PATIENCE * _DT
        elif goes_first(bodies, headings, index, body.blocker) < 0 and gap_between(body, other) < 5 * CONTACT:
            # A queue is no deadlock while its head gets on.
            more = _PATIENCE * min(more, _DT)
            most = min(most, max(other.held + more, body.held - _DT))
    body.held = min(most, max(0.0, body.held + more))
    if body.held > MOST_HELD - 0.25:
        body.stalled += 1
    elif more < 0:
        body.stalled = max(0, body.stalled - _RECOVERY)


@helper
def _turn(bodies: Array, index: int, dx: float, dy: float) -> int:
    body = bodies[index]
    if body.turning != FACE_TRAVEL:
        angle = angle_to_turn(bodies, index)
    elif dx != 0 or dy != 0:
        glance = np.sign(body.swerve) * _GLANCE if abs(body.swerve) > _GLANCE else 0.0
        body.glance += min(max(glance - body.glance, -_GLANCE_RATE), _GLANCE_RATE)
        angle = turn_between(body.facing, bearing_of(dx, dy) + body.glance)
        if (
            body.moving == WALKING and body.brake > 0.5
        ):  # Jostled in a crowd, its way changes from frame to frame.
            angle *= _EASING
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


@helper
def _end_of_move(bodies: Array, index: int, layers: Layers, news: int) -> int:
    """Why a walker's move is over, or 0."""
    body = bodies[index]
    if has_arrived(bodies, index, layers):
        return ARRIVED
    is_at_end = not body.has_next and length_of(body.aim_x - body.x, body.aim_y - body.y) < 0.05
    if body.falls_short and is_at_end and not news & PASSED_CORNER:
        return ARRIVED
    if is_kept_off(bodies, index):
        return KEPT_OFF
    if body.stalled > _STUCK_FRAMES:
        return CROWDED_OUT if body.waits else STUCK
    return 0


@kernel
def move_all(
    bodies: Array, layers: Layers, tops: Array, pace: Array, cost: Array, frame: int
) -> tuple[Array, Array]:
    """Returns the rows that have news, and the bits of each one's. `pace` and `cost` are empty if uniform."""
    count, solid = len(bodies), layers.solid
    widest, fixed, fixed_count = 0.0, np.empty(count, np.int32), 0
    for index in range(count):
        body = bodies[index]
        if body.present:  # It decides the order of neighbours, and a save has no radius for one that is gone.
            widest = max(widest, body.radius)
        fixed[fixed_count] = index
        fixed_count += (body.speed == 0) & body.collides & body.present
    cells, longest = sort_into_cells(bodies, 2 * widest + _CELL), 0.0
    has_throng = has_a_full_cell(cells)
    fine = sort_into_cells(bodies, widest) if has_throng else cells
    news, beside = np.zeros(count, np.int32), np.zeros(count, np.int32)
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
        elif body.moving == WALKING and stride > 0:
            recheck = (frame + index) % _RECHECK_FRAMES == 0
            news[index] = _follow_route(bodies, index, solid, cost, cells, widest, recheck)
            left = length_of(body.aim_x - body.x, body.aim_y - body.y)
            if left >= 1e-9:
                dx, dy = (body.aim_x - body.x) / left, (body.aim_y - body.y) / left
                headings[index, 0], headings[index, 1] = dx, dy
                body.swerve += min(max(body.swerve_to - body.swerve, -_SWERVE_RATE), _SWERVE_RATE)
                dx, dy = _swerved(dx, dy, body.swerve)
                stride = 0.0 if body.waits else min(stride * (1 - body.brake), left)
                steps[index, 0], steps[index, 1] = dx * stride, dy * stride
        longest = max(longest, abs(steps[index, 0]) + abs(steps[index, 1]))

    for index in range(count):
        body = bodies[index]
        is_heading = body.moving == WALKING and (headings[index, 0] != 0 or headings[index, 1] != 0)
        is_pushed = body.present and body.collides and body.speed > 0
        reach = body.radius + widest + longest + _SHOVE_SPEED * _DT
        near = 0
        if has_throng and is_pushed and is_in_a_full_cell(cells, body.x, body.y):
            near = sample_heap(fine, body.x, body.y, body.radius, reach, index, cells.found)
        if near:  # There is no way round those that it is inside of.
            beside[index], body.swerve_to, body.brake, body.blocker = _HEAP, 0.0, 0.0, NOBODY
        elif is_heading and (frame + index) & (_steer_period(bodies, index) - 1) == 0:
            steer(bodies, index, headings, cells, solid, widest)
        if is_pushed:
            if not near:
                x, y = body.x + steps[index, 0], body.y + steps[index, 1]
                near = find_near(cells, x, y, reach, index)
            pushed = separation(bodies, index, headings, steps, cells.found, near)
            pushes[index, 0], pushes[index, 1], from_fixed = pushed
            beside[index] |= _FIXED * (from_fixed < np.inf)
            if from_fixed < -_SUNK and body.z == 0 and not body.mantling:
                news[index] |= INSIDE_FIXED

    for index in range(count):
        body = bodies[index]
        dx, dy = steps[index, 0] + pushes[index, 0], steps[index, 1] + pushes[index, 1]
        x, y = body.x, body.y
        if (dx != 0 or dy != 0) and not body.mantling:
            is_active = body.moving in (WALKING, STEERED)
            fastest = body.speed * body.pace * body.footing if is_active else _SHOVE_SPEED
            if body.lunge_x != 0 or body.lunge_y != 0:
                fastest = max(fastest, length_of(body.lunge_x, body.lunge_y))
            stride = fastest * _DT
            scale = min(1.0, stride / length_of(dx, dy))
            near = 0
            if beside[index] & _HEAP:  # Its sample may have missed a fixed body.
                near = fixed_count
                for slot in range(near):
                    cells.found[slot] = fixed[slot]
            elif beside[index]:
                near = find_near(cells, x, y, body.radius + widest + stride, index)
            walls, column, row = solid, 0, 0
            if body.z > 0:
                walls, column, row = walls_round(tops, x, y, stride + 2 * body.radius, body.z)
            slide(bodies, index, dx * scale, dy * scale, walls, column, row, cells.found, near)
            body.walked += length_of(body.x - x, body.y - y)
        body.vx, body.vy = (body.x - x) / _DT, (body.y - y) / _DT
        if body.moving == WALKING and not body.reeling:
            left = length_of(body.aim_x - body.x, body.aim_y - body.y)
            if left < 1e-9:  # A line that is clear from there may not be from a hair away.
                body.x, body.y = body.aim_x, body.aim_y
            _note_progress(bodies, index, headings, length_of(body.aim_x - x, body.aim_y - y) - left)
        elif body.held > 0 or body.swerve != 0 or body.glance != 0:
            body.glance = 0.0
            body.held, body.swerve, body.swerve_to, body.brake = max(0.0, body.held - 2 * _DT), 0.0, 0.0, 0.0

    for index in range(count):
        body = bodies[index]
        if not body.reeling and body.phase != ACTIVE:  # A swing keeps to the way that it began.
            news[index] |= _turn(bodies, index, headings[index, 0], headings[index, 1])
        end = _end_of_move(bodies, index, layers, news[index]) if body.moving == WALKING else 0
        if end:
            body.moving, body.waits = STANDING, False
            news[index] |= end
    rows = np.flatnonzero(news)
    return rows, news[rows]
