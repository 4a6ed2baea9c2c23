"""One frame of sight for all bodies. `cones[cone_row, cone]` holds a cone's numbers, the main one's first."""

import math

import numpy as np

from runtime.features.senses.columns import AHEAD, ASIDE, CROUCH, HALF_ANGLE, KEEP, NEAR, RANGE, RATE, TURN
from runtime.kernels.bodies import CROUCHING, FACE_TRAVEL, NOBODY, STANDING
from runtime.kernels.compiling import Array, helper, inner, kernel
from runtime.kernels.cover import is_in_sight, screened_at
from runtime.kernels.geometry import (
    bearing_of,
    blocked,
    cast_ray,
    direction_of,
    length_of,
    turn_between,
)
from runtime.kernels.neighbours import (
    Cells,
    cells_of,
    find_in_wedge,
    find_near,
    has_a_full_cell,
    sort_into_cells,
)

_DT = 1 / 60
_CELL, _CLOSE = 8.0, 0.2
_EDGE = 1e-9  # Something exactly on the edge of a cone is in it.
_OFF_WALL = 0.01  # Metres between an eye and a wall that it is on, or has been stopped by.


@inner
def eye_of(body: Array, cones: Array, row: int, cone: int, opaque: Array) -> tuple[float, float]:
    """Where a cone starts. It indexes its record, whose fields are attributes only when it is compiled."""
    x, y, ahead, aside = body["x"], body["y"], cones[row, cone, AHEAD], cones[row, cone, ASIDE]
    if ahead != 0 or aside != 0:
        across, down = direction_of(body["home_facing"] if body["mounted"] else body["facing"])
        dx, dy, part = across * ahead - down * aside, down * ahead + across * aside, 1.0
        if not body["mounted"]:  # Walking up to a wall must not put its eye through it.
            part = min(1.0, max(0.0, cast_ray(opaque, x, y, dx, dy) - _OFF_WALL / length_of(dx, dy)))
        x, y = x + dx * part, y + dy * part
    if body["mounted"] and blocked(opaque, math.floor(x), math.floor(y)):
        return _on_face(opaque, x, y, body["home_facing"] + cones[row, cone, TURN])
    return x, y


@helper
def _on_face(opaque: Array, x: float, y: float, facing: float) -> tuple[float, float]:
    """From a point in a tile to whichever of its open sides faces most nearly that way, if any does."""
    column, row, best, eye_x, eye_y = math.floor(x), math.floor(y), _EDGE, x, y
    across, down = direction_of(facing)
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        if across * dx + down * dy > best and not blocked(opaque, column + dx, row + dy):
            best = across * dx + down * dy
            eye_x = column + 0.5 + dx * (0.5 + _OFF_WALL) if dx else x
            eye_y = row + 0.5 + dy * (0.5 + _OFF_WALL) if dy else y
    return eye_x, eye_y


@helper
def _spans(body: Array, cones: Array, row: int, cone: int, dx: float, dy: float, reach: float) -> bool:
    if dx * dx + dy * dy > reach * reach + _EDGE:
        return False
    off_centre = abs(turn_between(body["facing"] + cones[row, cone, TURN], bearing_of(dx, dy)))
    return bool(off_centre <= cones[row, cone, HALF_ANGLE] + _EDGE or (dx == 0 and dy == 0))


@inner
def holds_point(
    body: Array, cones: Array, row: int, x: float, y: float, scale: float, opaque: Array, hills: Array
) -> bool:
    """Whether a place is in any of a body's cones."""
    for cone in range(body["cones"]):
        eye_x, eye_y = eye_of(body, cones, row, cone, opaque)
        is_within = _spans(body, cones, row, cone, x - eye_x, y - eye_y, cones[row, cone, RANGE] * scale)
        if is_within and is_in_sight(opaque, hills, eye_x, eye_y, x, y):
            return True
    return False


@inner
def cone_seeing(
    body: Array,
    other: Array,
    cones: Array,
    row: int,
    out_to: int,
    scale: float,
    opaque: Array,
    screening: Array,
    hills: Array,
) -> int:
    """Of the cones that hold another, the one in which suspicion rises fastest; or `NOBODY`.

    `out_to` is `RANGE` or `KEEP`.
    """
    best, fastest, x, y = NOBODY, -1.0, other["x"], other["y"]
    if other["range_cut"] >= 1:
        return NOBODY
    for cone in range(body["cones"]):
        eye_x, eye_y = eye_of(body, cones, row, cone, opaque)
        dx, dy, reach = x - eye_x, y - eye_y, cones[row, cone, out_to] * scale * (1 - other["range_cut"])
        if not _spans(body, cones, row, cone, dx, dy, reach):
            continue
        if other["gait"] == CROUCHING and (
            dx * dx + dy * dy > cones[row, cone, CROUCH] ** 2 + _EDGE
            or screened_at(screening, hills, x, y, eye_x, eye_y) < math.inf
        ):
            continue
        rate = rate_in(body, cones, row, cone, dx, dy)
        if rate > fastest and is_in_sight(opaque, hills, eye_x, eye_y, x, y):
            best, fastest = cone, rate
    return best


@helper
def rate_in(body: Array, cones: Array, row: int, cone: int, dx: float, dy: float) -> float:
    """The share of its meter's rise that is left so far from a cone's eye."""
    is_near = length_of(dx, dy) <= cones[row, cone, NEAR]
    return float(cones[row, cone, RATE] * (1.0 if is_near else body["far_rate"]))


@helper
def _takes_its_turn(body: Array, index: int, frame: int) -> bool:
    """Bodies take turns to look, so that the work is spread over the frames of their interval."""
    if not body.present or body.look_period == 0 or (body.has_looked and (frame + index) % body.look_period):
        return False
    body.has_looked = True
    return True


@helper
def reach_of(body: Array, cones: Array, row: int, out_to: int, scale: float) -> float:
    """From the body's centre, to the furthest that any of its cones could hold."""
    most = 0.0
    for cone in range(body.cones):
        offset = abs(cones[row, cone, AHEAD]) + abs(cones[row, cone, ASIDE]) + (1.1 if body.mounted else 0.0)
        most = max(most, cones[row, cone, out_to] * scale + offset)
    return most


@helper
def _widest_cosine(body: Array, cones: Array) -> float:
    """Of an angle from its facing beyond which its cones hold nothing. Below -1 if there is none."""
    row, widest = body.cone_row, 180.0 if body.mounted else 0.0
    for cone in range(body.cones):
        is_moved = cones[row, cone, AHEAD] != 0 or cones[row, cone, ASIDE] != 0
        widest = max(
            widest, 180.0 if is_moved else abs(cones[row, cone, TURN]) + cones[row, cone, HALF_ANGLE]
        )
    return direction_of(widest + 0.1)[0] if widest < 179 else -2.0


@kernel
def noticeable(bodies: Array, notices: Array, side: float) -> tuple[Cells, bool]:
    """Those of a sort that someone notices. In a crowd, most are of no interest to anyone.

    If many are close together it says so, and the cells are as small as they can be.
    """
    is_noticed = np.zeros(notices.shape[1], np.bool_)
    for watcher in range(notices.shape[0]):
        for sort in range(notices.shape[1]):
            is_noticed[sort] |= notices[watcher, sort]
    chosen, count = np.empty(len(bodies), np.int32), 0
    for index in range(len(bodies)):
        if bodies[index].present and is_noticed[bodies[index].looks_like]:
            chosen[count] = index
            count += 1
    cells = cells_of(bodies, chosen[:count], side)
    is_thronged = has_a_full_cell(cells)
    return cells_of(bodies, chosen[:count], _CLOSE) if is_thronged else cells, is_thronged


@kernel
def look_all(
    bodies: Array,
    cones: Array,
    opaque: Array,
    screening: Array,
    hills: Array,
    notices: Array,
    scale: float,
    most: float,
    frame: int,
) -> Array:
    """Updates `seen`. Returns (row, whom it saw before) for each that looked and sees, or saw, someone.

    `scale` multiplies their ranges, and `most` is the greatest factor on them that any one seen has.
    """
    cells, is_thronged = noticeable(bodies, notices, _CELL)
    news = np.empty((len(bodies), 2), np.int32)
    count = 0
    for index in range(len(bodies)):
        body = bodies[index]
        if body.sees_all or not _takes_its_turn(body, index, frame):
            continue
        before, cone = body.seen, NOBODY
        if before != NOBODY and notices[body.looks_for, bodies[before].looks_like]:
            cone = cone_seeing(
                body, bodies[before], cones, body.cone_row, KEEP, scale, opaque, screening, hills
            )
        if cone == NOBODY:
            reach = reach_of(body, cones, body.cone_row, RANGE, scale * most)
            # In a throng the nearest is likely to be close, so it looks further only if it finds nobody.
            body.seen, nearest, within = NOBODY, math.inf, min(reach, _CLOSE) if is_thronged else reach
            (dx, dy), cosine = direction_of(body.facing), _widest_cosine(body, cones)
            while True:
                for slot in range(find_in_wedge(cells, body.x, body.y, dx, dy, cosine, within, index)):
                    other_index = cells.found[slot]
                    other = bodies[other_index]
                    if notices[body.looks_for, other.looks_like]:
                        distance = (other.x - body.x) ** 2 + (other.y - body.y) ** 2
                        if distance < nearest or (distance == nearest and other_index < body.seen):
                            holder = cone_seeing(
                                body, other, cones, body.cone_row, RANGE, scale, opaque, screening, hills
                            )
                            if holder != NOBODY:
                                nearest, body.seen, cone = distance, other_index, holder
                if within >= reach or nearest <= within * within:
                    break
                within = min(reach, 3 * within)
        body.seen_cone = max(0, cone)
        if before != NOBODY or body.seen != NOBODY:
            news[count, 0], news[count, 1] = index, before
            count += 1
    return news[:count]


@kernel
def look_round(
    bodies: Array,
    cones: Array,
    opaque: Array,
    screening: Array,
    hills: Array,
    notices: Array,
    scale: float,
    most: float,
    frame: int,
) -> list[tuple[int, int, int, int]]:
    """As `look_all`, for those that know all that they see. It leaves `seen` as it is.

    Returns (row, another, the cone that would keep it, the cone that would notice it) for each other that
    it could keep, after (row, `NOBODY`, ...) for each that looked.
    """
    cells, found = sort_into_cells(bodies, _CELL), []
    for index in range(len(bodies)):
        body = bodies[index]
        if not body.sees_all or not _takes_its_turn(body, index, frame):
            continue
        found.append((index, NOBODY, NOBODY, NOBODY))
        for slot in range(
            find_near(cells, body.x, body.y, reach_of(body, cones, body.cone_row, KEEP, scale * most), index)
        ):
            other = bodies[cells.found[slot]]
            if notices[body.looks_for, other.looks_like]:
                keeper = cone_seeing(body, other, cones, body.cone_row, KEEP, scale, opaque, screening, hills)
                if keeper != NOBODY:
                    noticer = cone_seeing(
                        body, other, cones, body.cone_row, RANGE, scale, opaque, screening, hills
                    )
                    found.append((index, int(np.int64(cells.found[slot])), keeper, noticer))
    return found


@kernel
def hold_points(
    bodies: Array, cones: Array, watchers: Array, points: Array, scales: Array, opaque: Array, hills: Array
) -> list[tuple[int, int]]:
    """Returns (row, a point's index) for each point that is in a cone of a row that `watchers` marks."""
    cells, widest, offset = sort_into_cells(bodies, _CELL), 0.0, 0.0
    pairs = []
    for index in range(len(bodies)):
        if watchers[index]:
            widest = max(widest, reach_of(bodies[index], cones, bodies[index].cone_row, RANGE, 1.0))
            offset = max(offset, reach_of(bodies[index], cones, bodies[index].cone_row, RANGE, 0.0))
    for point in range(len(points)):
        x, y, scale = points[point, 0], points[point, 1], scales[point]
        for slot in range(find_near(cells, x, y, widest * scale + offset, -1) if scale > 0 else 0):
            row = int(np.int64(cells.found[slot]))
            if watchers[row] and holds_point(
                bodies[row], cones, bodies[row].cone_row, x, y, scale, opaque, hills
            ):
                pairs.append((row, point))
    return pairs


@inner
def swivel_all(bodies: Array, frame: int) -> None:
    """Turns each that sweeps, and has nothing else to do with its body, to and fro or after its target."""
    for index in range(len(bodies)):
        body = bodies[index]
        is_busy = body.moving != STANDING or body.turning != FACE_TRAVEL or body.reeling or body.phase
        if not body.present or body.sweep == 0 or body.look_period == 0 or is_busy:
            continue
        leg = body.sweep_seconds + body.sweep_pause
        time = (frame * _DT + body.sweep_seconds / 2) % (2 * leg)  # It starts half way across.
        across = 2 * min(1.0, time % leg / body.sweep_seconds) - 1
        wanted = body.home_facing + body.sweep * (across if time < leg else -across)
        if body.follows_target and body.seen != NOBODY:
            wanted = bearing_of(bodies[body.seen].x - body.x, bodies[body.seen].y - body.y)
        most = body.turn_rate * _DT
        body.facing = (body.facing + min(max(turn_between(body.facing, wanted), -most), most)) % 360
