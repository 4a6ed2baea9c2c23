"""Carries out moves and turns a frame at a time, along the game's paths and through its `walk` and `turn`."""

from __future__ import annotations

import math
from math import dist
from typing import TYPE_CHECKING

from behaviours.angles import bearing
from behaviours.assets.problems import quoted
from behaviours.bodies import patrols
from behaviours.bodies.interface import LINES, Bounds, Channel
from behaviours.bodies.ways import breach_of, length_along
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.expressions.functions import offset, towards
from behaviours.hosted.bodies import TOUCHING, GameBody, Turn, Walk
from behaviours.keys.types import Point
from behaviours.senses.cones import turn_between

if TYPE_CHECKING:
    from behaviours.hosted.world import GameWorld

_DT, _RATE = 1 / FRAMES_A_SECOND, float(FRAMES_A_SECOND)
_RECHECK = 6  # Frames between looks at whether a followed body has left the path's end.
_HELD, _STUCK = 30, 120  # Frames without progress after which it plans again, and gives up.
_PROGRESS = 6  # Strides. A game may move its bodies later and less often, so one frame says nothing.
_LEEWAY = 0.5  # How far out of its bounds a path may be, in metres.
_ALIGNED = 1e-9  # Degrees. Half of it is well over 1e-12 radians.
_WAYS_OUT, _STEP = 12, 0.5  # The directions that a retreat tries, and the metres that it must gain.
_EFFORT = 0.05  # What a metre of walking counts against a metre of distance gained.


class Walking:
    """The system that moves and turns a game's bodies. Only those that have an order cost anything."""

    def __init__(self, world: GameWorld) -> None:
        self._world, self._cells = world, world.bodies.cells
        self.busy: dict[int, GameBody] = {}  # By row: those that may be moving or turning.
        self.lingering: dict[int, GameBody] = {}
        self.rerouted: dict[int, GameBody] = {}  # Those whose paths have changed since they were reported.
        self._xs, self._ys, self._facings = (self._cells[name] for name in ("x", "y", "facing"))
        self._speeds, self._paces = self._cells["speed"], self._cells["pace"]
        self._vxs, self._vys = self._cells["vx"], self._cells["vy"]
        self._measured, self._has_walked = self._cells["measured"], self._cells["has_walked"]
        self._next_frame = 0

    def go_to(
        self, agent: GameBody, target: Point | str, within: float, partial: bool, pace: float, line: int = 0
    ) -> None:
        self.stop(agent, "move")
        if isinstance(target, str) and target not in self._world.entities:
            return self._fail(agent, "move", f"there is no entity {quoted(target)}")
        walk = self._walk_to(agent, target, within, line)
        if self._is_there(agent, walk):
            return self._arrive(agent, walk)
        if agent.spec.archetype.speed * pace == 0 or agent.placement.mounted:
            return self._fail(agent, "move", "its speed is 0")
        agent.walk, walk.partial, self._cells["pace"][agent.row] = walk, partial, pace
        self.busy[agent.row] = agent
        return None

    def linger(self, agent: GameBody, target: Point | str, within: float, line: int) -> bool:
        """Whether it stands at a goal, so that a move would change nothing. It is woken once it does not."""
        lingers, next_frame = self._cells["lingers"], self._world.frame + 1
        if "move" in agent.orders or lingers[agent.row] == next_frame:
            return False
        if isinstance(target, str) and target not in self._world.entities:
            return False
        if not self._is_there(agent, walk := self._walk_to(agent, target, within, line)):
            return False
        self._settle(agent, walk)
        agent.lingers_at, lingers[agent.row], self.lingering[agent.row] = walk, next_frame, agent
        return True

    def steer(self, agent: GameBody, direction: Point) -> None:
        self.stop(agent, "move")
        agent.heading, self.busy[agent.row] = towards((0.0, 0.0), direction, 1.0), agent

    def turn_to(
        self, agent: GameBody, target: Point | str | float, within: float, hold: bool = False
    ) -> None:
        if isinstance(target, str) and target not in self._world.entities:
            return self._fail(agent, "face", f"there is no entity {quoted(target)}")
        if isinstance(target, str):
            agent.note_known()
        agent.turn, self.busy[agent.row] = Turn(target, -1.0 if hold else within), agent
        if not hold and abs(self._angle_to_turn(agent, target)) <= within + 1e-9:
            agent.turn = None
            agent.finish("face", "turned")
        elif not hold and agent.spec.archetype.turn_rate == 0:
            self._fail(agent, "face", "its turn rate is 0")
        return None

    def stop(self, agent: GameBody, channel: Channel) -> None:
        if channel == "move":
            if agent.walk:
                self.rerouted[agent.row] = agent
            agent.walk = agent.heading = None
        elif channel == "face":
            agent.turn = None

    def retreat(
        self, agent: GameBody, threat: Point, walk: float, least: float, enough: float = math.inf
    ) -> Point | None:
        """The best of a ring of places within a walk, by a way that comes no nearer than `least`."""
        at, around = agent.at, agent.surroundings
        gap, away = dist(at, threat), at if at != threat else offset(threat, agent.facing, -1.0)
        if around.can_slide_to(straight := towards(threat, away, min(gap + walk, enough))):
            return straight
        ahead, best, highest = bearing(away[0] - threat[0], away[1] - threat[1]), None, -math.inf
        for index in range(_WAYS_OUT):
            place = around.floor_towards(at, offset((0.0, 0.0), ahead + index * 360 / _WAYS_OUT, walk))
            gained = min(dist(place, threat), enough)
            if gained > highest and gained >= min(gap + _STEP, enough):
                way = around.way_to(place)
                score = gained - _EFFORT * length_along(way)
                if score > highest and around.keeps_within(Bounds(threat, least - 0.2), way):
                    best, highest = way[-1], score
        return best

    def rouse(self) -> None:
        """Wakes those that lingered at a goal, and are no longer at it."""
        lingers = self._cells["lingers"]
        self.lingering = {row: agent for row, agent in self.lingering.items() if agent.lingers_at}
        for row, agent in self.lingering.items():
            if agent.lingers_at and not (lingers[row] and self._is_there(agent, agent.lingers_at)):
                agent.lingers_at = None
                agent.stop_lingering()

    def goals_of(self, agent: GameBody) -> list[str]:
        orders = agent.walk, agent.turn, agent.lingers_at
        return [order.target for order in orders if order and isinstance(order.target, str)]

    def lose_goal(self, gone: str, knowers: list[GameBody]) -> None:
        """Fails every move and turn towards a body that has gone."""
        for agent in knowers:
            if agent.lingers_at and agent.lingers_at.target == gone:
                agent.lingers_at = None
                agent.stop_lingering()
            if agent.walk and agent.walk.target == gone:
                self._fail(agent, "move", f"{quoted(gone)} has gone")
            if agent.turn and agent.turn.target == gone:
                self._fail(agent, "face", f"{quoted(gone)} has gone")

    def move(self) -> None:
        busy, self._next_frame = self.busy, self._world.frame + 1
        for row in sorted(busy):
            agent = busy[row]
            if walk := agent.walk:
                self._follow(agent, walk)
            elif heading := agent.heading:
                (x, y), stride = agent.at, self._stride(agent)
                self._step(agent, (x, y), (x + heading[0] * stride, y + heading[1] * stride))
                self._turn(agent) if agent.turn else self._face_along(agent, *heading)
            elif agent.turn:
                self._turn(agent)
            else:
                del busy[row]
        self._world.bodies.note_moves()

    def face(self, agent: GameBody, angle: float) -> float:
        """Turns it through as much of an angle as it can in a frame, and returns what is left."""
        most, facing = agent.spec.archetype.turn_rate * _DT, self._facings[agent.row]
        if turned := most if angle > most else -most if angle < -most else angle:
            self._facings[agent.row] = self._world.game.turn(agent.id, (facing + turned) % 360, facing)
        return angle - turned

    def _follow(self, agent: GameBody, walk: Walk) -> None:
        """Takes a stride along the path. Most of a crowd does so in each frame, so it makes few calls."""
        row, goal = agent.row, walk.target
        x, y = self._xs[row], self._ys[row]
        now = at = x, y
        if isinstance(goal, str):
            goal = self._world.entities[goal].at
        if (
            goal != walk.planned_for
            and self._is_stale(agent, walk, goal)
            and not self._plan(agent, walk, goal)
        ):
            return self._turn(agent)
        corners, stride = walk.corners, self._speeds[row] * self._paces[row] * _DT
        left = dist(at, aim := corners[-1])
        while (left < stride or left < TOUCHING) and len(corners) > 1:
            corners.pop()
            left, self.rerouted[row] = dist(at, aim := corners[-1]), agent
        dx, dy = aim[0] - x, aim[1] - y
        if left > 1e-9:
            part = stride / left
            now = self._step(agent, at, aim if left <= stride else (x + dx * part, y + dy * part))
        if len(corners) == 1 and dist(now, aim) <= TOUCHING and walk.ends_there and goal == walk.planned_for:
            self._arrive(agent, walk)
        elif walk.was_at is None or dist(now, walk.was_at) >= _PROGRESS * stride:
            walk.was_at, walk.stalled = now, 0
        else:
            walk.stalled += 1
            if walk.stalled % _HELD == 0 and not self._is_there(agent, walk):
                self._stall(agent, walk, goal)
        if agent.turn:
            self._turn(agent)
        elif left > 1e-9:
            self._face_along(agent, dx, dy)
        if dist(now, goal) <= walk.within + 1e-9 and agent.walk and self._is_there(agent, walk):
            self._arrive(agent, walk)
        return None

    def _is_stale(self, agent: GameBody, walk: Walk, goal: Point) -> bool:
        if walk.planned_for is None:
            return True
        if (self._world.engine.frame + agent.row) % _RECHECK:
            return False
        is_at_end = len(walk.corners) == 1 and dist(agent.at, walk.corners[0]) <= TOUCHING
        return is_at_end or dist(goal, walk.planned_for) > max(0.25, 0.15 * dist(agent.at, goal))

    def _plan(self, agent: GameBody, walk: Walk, goal: Point) -> bool:
        around, order = agent.surroundings, agent.orders.get("move")
        corners = around.corners_to(goal, agent.at)
        if corners is None and walk.partial:
            corners = [agent.at]
        is_near = corners is not None and dist(corners[-1], goal) <= walk.within
        walk.ends_there = corners is not None and (walk.partial or around.is_beside(corners[-1], goal))
        if corners is None or not (walk.ends_there or (is_near and self._is_met(agent, walk, corners[-1]))):
            failure = "there is no path to the goal"
        else:
            failure = breach_of(order.bounds, [agent.at, *corners], _LEEWAY) if order and order.bounds else ""
        if failure or corners is None:
            self._fail(agent, "move", failure)
            return False
        self._world.log.add_for(agent.id, "path", "", tuple(corners))
        walk.corners, walk.planned_for = corners[::-1], goal
        self.rerouted[agent.row] = agent
        return True

    def _stall(self, agent: GameBody, walk: Walk, goal: Point) -> None:
        is_at_end = walk.ends_there and dist(agent.at, walk.corners[0]) <= 2 * self._stride(agent)
        if not isinstance(walk.target, str) and (is_at_end or self._is_kept_off(agent, walk, goal)):
            self._arrive(agent, walk)
        elif walk.stalled >= _STUCK:
            self._fail(agent, "move", "it is stuck")
        else:
            walk.planned_for = None

    def _is_kept_off(self, agent: GameBody, walk: Walk, goal: Point) -> bool:
        """Whether it is up against another who stands on its goal."""
        return any(
            other is not agent
            and dist(other.at, goal) <= other.radius + agent.radius
            and dist(other.at, agent.at) <= other.radius + agent.radius + walk.within + 0.1
            for other in self._world.agents_near(goal, self._world.widest + agent.radius)
        )

    def _stride(self, agent: GameBody) -> float:
        return float(self._cells["speed"][agent.row] * self._cells["pace"][agent.row] * _DT)

    def _step(self, agent: GameBody, at: Point, to: Point) -> Point:
        """Returns where it then is."""
        if agent.placement.mounted:
            return at
        now = self._world.game.walk(agent.id, to, at)
        if now != at:  # Otherwise it may yet move it, in a physics step of its own.
            row = agent.row
            x, y = now
            self._xs[row], self._ys[row] = x, y
            self._vxs[row], self._vys[row] = (x - at[0]) * _RATE, (y - at[1]) * _RATE
            self._measured[row], self._has_walked[row] = self._next_frame, True
        return now

    def _turn(self, agent: GameBody) -> None:
        """Goes on with its turn, if it has one."""
        turn = agent.turn
        if turn and abs(self.face(agent, self._angle_to_turn(agent, turn.target))) <= turn.within + 1e-9:
            agent.turn = None
            agent.finish("face", "turned")

    def _face_along(self, agent: GameBody, dx: float, dy: float) -> None:
        """One that keeps its course is not turned by a rounding error. `course` is only a short cut."""
        facing = self._facings[agent.row]
        if course := agent.course:
            faced, across, down = course
            if faced == facing and abs(across * dy - down * dx) < 1e-12 * (across * dx + down * dy):
                return
        if abs(angle := turn_between(facing, bearing(dx, dy))) >= _ALIGNED:
            self.face(agent, angle)
        elif abs(angle) < _ALIGNED / 2:
            agent.course = facing, dx, dy

    def _angle_to_turn(self, agent: GameBody, target: Point | str | float) -> float:
        if not isinstance(target, str | tuple):
            return turn_between(agent.facing, target)
        (x, y), (to_x, to_y) = agent.at, self._place_of(target)
        return turn_between(agent.facing, bearing(to_x - x, to_y - y)) if (x, y) != (to_x, to_y) else 0.0

    def _place_of(self, target: Point | str) -> Point:
        return self._world.entities[target].at if isinstance(target, str) else target

    def _walk_to(self, agent: GameBody, target: Point | str, within: float, line: int) -> Walk:
        if isinstance(target, str):
            agent.note_known()
        if isinstance(target, str) and (other := self._world.agents.get(target)):
            within = max(within, agent.radius + other.radius + TOUCHING)
        return Walk(target, within, line)

    def _is_there(self, agent: GameBody, walk: Walk) -> bool:
        return self._is_met(agent, walk, agent.at)

    def _is_met(self, agent: GameBody, walk: Walk, at: Point) -> bool:
        goal, game = self._place_of(walk.target), self._world.game
        if dist(at, goal) > walk.within + 1e-9:
            return False
        return (game.shot_is_clear if LINES[walk.line] == "shoot" else game.line_is_clear)(at, goal)

    def _settle(self, agent: GameBody, walk: Walk) -> None:
        if agent.placement.patrol:
            patrols.note_arrival(agent, self._place_of(walk.target))

    def _arrive(self, agent: GameBody, walk: Walk) -> None:
        self.stop(agent, "move")
        self._settle(agent, walk)
        agent.finish("move", "arrived")

    def _fail(self, agent: GameBody, channel: Channel, reason: str) -> None:
        self.stop(agent, channel)
        agent.finish(channel, "gave_up", reason)
