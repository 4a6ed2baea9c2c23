"""Carries out moves and turns a frame at a time, along the game's paths and through its `walk` and `turn`."""

from __future__ import annotations

import math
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

_DT = 1 / FRAMES_A_SECOND
_RECHECK = 6  # Frames between looks at whether a followed body has left the path's end.
_HELD, _STUCK = 30, 120  # Frames without progress after which it plans again, and gives up.
_PROGRESS = 6  # Strides. A game may move its bodies later and less often, so one frame says nothing.
_LEEWAY = 0.5  # How far out of its bounds a path may be, in metres.
_WAYS_OUT, _STEP = 12, 0.5  # The directions that a retreat tries, and the metres that it must gain.
_EFFORT = 0.05  # What a metre of walking counts against a metre of distance gained.


class Walking:
    """The system that moves and turns a game's bodies. Only those that have an order cost anything."""

    def __init__(self, world: GameWorld) -> None:
        self._world, self._cells = world, world.bodies.cells
        self.busy: dict[int, GameBody] = {}  # By row: those that may be moving, turning or lingering.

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
        agent.lingers_at, lingers[agent.row], self.busy[agent.row] = walk, next_frame, agent
        return True

    def steer(self, agent: GameBody, direction: Point) -> None:
        agent.walk, agent.heading, self.busy[agent.row] = None, towards((0.0, 0.0), direction, 1.0), agent

    def turn_to(
        self, agent: GameBody, target: Point | str | float, within: float, hold: bool = False
    ) -> None:
        if isinstance(target, str) and target not in self._world.entities:
            return self._fail(agent, "face", f"there is no entity {quoted(target)}")
        agent.turn, self.busy[agent.row] = Turn(target, -1.0 if hold else within), agent
        if not hold and abs(self._angle_to_turn(agent, target)) <= within + 1e-9:
            agent.turn = None
            agent.finish("face", "turned")
        elif not hold and agent.spec.archetype.turn_rate == 0:
            self._fail(agent, "face", "its turn rate is 0")
        return None

    def stop(self, agent: GameBody, channel: Channel) -> None:
        if channel == "move":
            agent.walk = agent.heading = None
        elif channel == "face":
            agent.turn = None

    def retreat(
        self, agent: GameBody, threat: Point, walk: float, least: float, enough: float = math.inf
    ) -> Point | None:
        """The best of a ring of places within a walk, by a way that comes no nearer than `least`."""
        at, around = agent.at, agent.surroundings
        gap, away = math.dist(at, threat), at if at != threat else offset(threat, agent.facing, -1.0)
        if around.can_slide_to(straight := towards(threat, away, min(gap + walk, enough))):
            return straight
        ahead, best, highest = bearing(away[0] - threat[0], away[1] - threat[1]), None, -math.inf
        for index in range(_WAYS_OUT):
            place = around.floor_towards(at, offset((0.0, 0.0), ahead + index * 360 / _WAYS_OUT, walk))
            gained = min(math.dist(place, threat), enough)
            if gained > highest and gained >= min(gap + _STEP, enough):
                way = around.way_to(place)
                score = gained - _EFFORT * length_along(way)
                if score > highest and around.keeps_within(Bounds(threat, least - 0.2), way):
                    best, highest = way[-1], score
        return best

    def rouse(self) -> None:
        """Wakes those that lingered at a goal, and are no longer at it."""
        lingers = self._cells["lingers"]
        for row, agent in self.busy.items():
            if agent.lingers_at and not (lingers[row] and self._is_there(agent, agent.lingers_at)):
                agent.lingers_at = None
                agent.stop_lingering()

    def lose_goal(self, gone: str) -> None:
        """Fails every move and turn towards a body that has gone."""
        for _, agent in sorted(self.busy.items()):
            if agent.lingers_at and agent.lingers_at.target == gone:
                agent.lingers_at = None
                agent.stop_lingering()
            if agent.walk and agent.walk.target == gone:
                self._fail(agent, "move", f"{quoted(gone)} has gone")
            if agent.turn and agent.turn.target == gone:
                self._fail(agent, "face", f"{quoted(gone)} has gone")

    def move(self) -> None:
        for row in sorted(self.busy):
            agent = self.busy[row]
            if not (agent.walk or agent.heading or agent.turn):
                if not agent.lingers_at:
                    del self.busy[row]
                continue
            heading = self._follow(agent, agent.walk) if agent.walk else agent.heading
            if agent.heading:
                (x, y), stride = agent.at, self._stride(agent)
                self._step(agent, (x + agent.heading[0] * stride, y + agent.heading[1] * stride))
            self._turn(agent, heading)
            if (walk := agent.walk) and self._is_there(agent, walk):
                self._arrive(agent, walk)
        self._world.bodies.note_moves()

    def face(self, agent: GameBody, angle: float) -> float:
        """Turns it through as much of an angle as it can in a frame, and returns what is left."""
        most = agent.spec.archetype.turn_rate * _DT
        if turned := min(max(angle, -most), most):
            self._world.game.turn(agent.id, (agent.facing + turned) % 360)
            self._world.read_facing(agent)
        return angle - turned

    def _follow(self, agent: GameBody, walk: Walk) -> Point | None:
        """Takes a stride along the path, and returns which way that was."""
        at, goal = agent.at, self._place_of(walk.target)
        if self._is_stale(agent, walk, goal) and not self._plan(agent, walk, goal):
            return None
        corners, stride = walk.corners, self._stride(agent)
        while len(corners) > 1 and math.dist(at, corners[-1]) < max(TOUCHING, stride):
            corners.pop()
        aim = corners[-1]
        if (left := math.dist(at, aim)) > 1e-9:
            self._step(agent, aim if left <= stride else towards(at, aim, stride))
        now = agent.at
        is_on_last_leg = len(corners) == 1 and walk.ends_there and goal == walk.planned_for
        if is_on_last_leg and math.dist(now, aim) <= TOUCHING:
            self._arrive(agent, walk)
        elif walk.was_at is None or math.dist(now, walk.was_at) >= _PROGRESS * stride:
            walk.was_at, walk.stalled = now, 0
        else:
            walk.stalled += 1
            if walk.stalled % _HELD == 0 and not self._is_there(agent, walk):
                self._stall(agent, walk, goal)
        return (aim[0] - at[0], aim[1] - at[1]) if left > 1e-9 else None

    def _is_stale(self, agent: GameBody, walk: Walk, goal: Point) -> bool:
        if walk.planned_for is None:
            return True
        if goal == walk.planned_for or (self._world.frame + agent.row) % _RECHECK:
            return False
        is_at_end = len(walk.corners) == 1 and math.dist(agent.at, walk.corners[0]) <= TOUCHING
        return is_at_end or math.dist(goal, walk.planned_for) > max(0.25, 0.15 * math.dist(agent.at, goal))

    def _plan(self, agent: GameBody, walk: Walk, goal: Point) -> bool:
        around, order = agent.surroundings, agent.orders.get("move")
        corners = around.corners_to(goal, agent.at)
        if corners is None and walk.partial:
            corners = [agent.at]
        is_near = corners is not None and math.dist(corners[-1], goal) <= walk.within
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
        return True

    def _stall(self, agent: GameBody, walk: Walk, goal: Point) -> None:
        is_at_end = walk.ends_there and math.dist(agent.at, walk.corners[0]) <= 2 * self._stride(agent)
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
            and math.dist(other.at, goal) <= other.radius + agent.radius
            and math.dist(other.at, agent.at) <= other.radius + agent.radius + walk.within + 0.1
            for other in self._world.agents_near(goal, self._world.widest + agent.radius)
        )

    def _stride(self, agent: GameBody) -> float:
        return float(self._cells["speed"][agent.row] * self._cells["pace"][agent.row] * _DT)

    def _step(self, agent: GameBody, to: Point) -> None:
        if not agent.placement.mounted:
            self._world.game.walk(agent.id, to)
            self._world.read_walk(agent)

    def _turn(self, agent: GameBody, heading: Point | None) -> None:
        if turn := agent.turn:
            if abs(self.face(agent, self._angle_to_turn(agent, turn.target))) <= turn.within + 1e-9:
                agent.turn = None
                agent.finish("face", "turned")
        elif heading:
            self.face(agent, turn_between(agent.facing, bearing(*heading)))

    def _angle_to_turn(self, agent: GameBody, target: Point | str | float) -> float:
        if not isinstance(target, str | tuple):
            return turn_between(agent.facing, target)
        (x, y), (to_x, to_y) = agent.at, self._place_of(target)
        return turn_between(agent.facing, bearing(to_x - x, to_y - y)) if (x, y) != (to_x, to_y) else 0.0

    def _place_of(self, target: Point | str) -> Point:
        return self._world.entities[target].at if isinstance(target, str) else target

    def _walk_to(self, agent: GameBody, target: Point | str, within: float, line: int) -> Walk:
        if isinstance(target, str) and (other := self._world.agents.get(target)):
            within = max(within, agent.radius + other.radius + TOUCHING)
        return Walk(target, within, line)

    def _is_there(self, agent: GameBody, walk: Walk) -> bool:
        return self._is_met(agent, walk, agent.at)

    def _is_met(self, agent: GameBody, walk: Walk, at: Point) -> bool:
        goal, game = self._place_of(walk.target), self._world.game
        if math.dist(at, goal) > walk.within + 1e-9:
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
