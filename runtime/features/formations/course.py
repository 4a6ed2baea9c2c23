"""The line that a leader walks, from which its followers' places are measured."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from behaviours.bodies import patrols
from behaviours.bodies.ways import length_along
from behaviours.keys.types import Point
from runtime.kernels.bodies import AWAITING_PATH, STEERED, WALKING
from runtime.kernels.compiling import Array
from runtime.kernels.geometry import cast_ray
from runtime.world.entities import Agent

TURNING_BACK = -0.7  # The cosine beyond which a turn is an about-turn.
_FAR = 64.0


class Course:
    """A line through where a leader has been and is going. Distances along it are from the leader."""

    def __init__(
        self, behind: Sequence[Point], at: Point, ahead: Sequence[Point], heading: Point, stop: float
    ) -> None:
        """It will stop after `stop` metres, if not sooner."""
        before = _spaced([at, *reversed(behind)])[::-1]
        self._points = _until_it_turns_back(before + _spaced([at, *ahead])[1:], len(before) - 1)
        start = -length_along(before)
        self._along = list(accumulate((math.dist(*leg) for leg in pairwise(self._points)), initial=start))
        self._heading = heading
        self.left = min(stop, self._along[-1])  # How far the leader has still to go.

    def point(self, along: float, solid: Array | None = None) -> Point:
        """Past its ends it goes straight on, but stops short of anything `solid`."""
        points, marks = self._points, self._along
        index = min(max(bisect_right(marks, along), 1), len(points) - 1)
        dx, dy = unit(points[index - 1], points[index]) if index else self._heading
        index -= bool(index) and along < marks[-1]
        (x, y), more = points[index], along - marks[index]
        if solid is not None and more and not marks[0] <= along <= marks[-1]:
            sign = math.copysign(1, more)
            more = sign * room_from(solid, (x, y), (sign * dx, sign * dy), abs(more), 0.35)
        return x + dx * more, y + dy * more

    def heading(self, along: float, span: float) -> Point:
        """Taken over `span` metres each way, so that a formation starts to wheel before a corner."""
        start, end = self.point(along - span), self.point(along + span)
        return unit(start, end) if start != end else self._heading


def unit(start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = math.sqrt(dx * dx + dy * dy)
    return dx / length, dy / length


def dot(one: Point, other: Point) -> float:
    return one[0] * other[0] + one[1] * other[1]


def room_from(solid: Array, at: Point, way: Point, most: float, margin: float) -> float:
    """How far one can go that way, up to `most`, and keep a margin from the wall ahead."""
    length = most + margin
    share = cast_ray(solid, *at, way[0] * length, way[1] * length)
    return most if share > 1 else max(0.0, share * length - margin)


def way_ahead(leader: Agent) -> list[Point]:
    """The corners that it has still to walk."""
    cells, row, at = leader.world.bodies.cells, leader.row, leader.at
    if cells["moving"][row] == STEERED:
        way = cells["aim_x"][row], cells["aim_y"][row]
        room = room_from(leader.world.grid.solid, at, way, _FAR, leader.radius)
        return [(at[0] + way[0] * room, at[1] + way[1] * room)]
    if cells["moving"][row] not in (WALKING, AWAITING_PATH) or (
        cells["moving"][row] == AWAITING_PATH and cells["path_asked"][row]
    ):
        return []
    return _spaced([at, *leader.corners_ahead])[1:]


def next_leg(leader: Agent) -> tuple[Point, Point, bool] | None:
    """The ends of its patrol's next leg, once that is near enough to matter, and whether it first stops."""
    patrol, waypoint, progress = leader.patrol, patrols.current_waypoint(leader), leader.progress
    cells, row = leader.world.bodies.cells, leader.row
    if not (
        patrol and waypoint and patrols.is_waypoint(leader, (cells["goal_x"][row], cells["goal_y"][row]))
    ):
        return None
    index = progress.index + progress.direction
    is_last = patrol.mode != "loop" and not 0 <= index < len(patrol.points)
    if is_last or cells["moving"][row] == STEERED or math.dist(leader.at, waypoint.at) > 6:
        return None
    stops = bool(waypoint.wait) or waypoint.facing is not None
    return waypoint.at, patrol.points[index % len(patrol.points)].at, stops


def _until_it_turns_back(points: list[Point], start: int) -> list[Point]:
    for index, (one, other) in enumerate(pairwise(unit(*leg) for leg in pairwise(points)), 1):
        if index >= start and dot(one, other) < TURNING_BACK:
            return points[: index + 1]
    return points


def _spaced(points: Sequence[Point]) -> list[Point]:
    """Without those that are too near the one before to give a direction."""
    kept = [points[0]]
    for point in points[1:]:
        if math.dist(point, kept[-1]) > 0.05:
            kept.append(point)
    return kept
