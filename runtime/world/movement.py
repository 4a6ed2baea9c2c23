"""The move and face channels: gives bodies their goals, plans their paths, and reports how they got on."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from behaviours.assets.problems import quoted
from behaviours.bodies import patrols
from behaviours.bodies.interface import Channel
from behaviours.bodies.ways import breach_of
from behaviours.engine.pausing import offer_pause
from behaviours.keys.types import Point
from runtime.kernels import arriving, moving
from runtime.kernels import bodies as body
from runtime.kernels.setting_out import REACHED, STRAIGHT_AHEAD, Arrays, take_goal, take_goal_if_there
from runtime.paths.doors import first_touch
from runtime.paths.goal import layers_of
from runtime.platform.cores import beside
from runtime.world import goals, leaps, population, retreating
from runtime.world.entities import Agent
from runtime.world.gathering import way_into_crowd

if TYPE_CHECKING:
    from runtime.world.world import World

# Cells that searches may expand in one frame, on average. Work, not time, so that every machine agrees.
PATH_BUDGET = 20_000
_BESIDE = 1.5  # Metres. A waypoint that fixed bodies stand round is reached from this near.
_LEEWAY = 0.5  # How far out of its bounds a path may be when it is planned again, as after a shove.


class Movement:
    """The system that moves and turns bodies: it sets their goals, plans their paths and reports results."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._bodies = world.bodies
        self._layers = world.grid, tuple(layers_of(world.grid))
        self.waiting: deque[int] = deque()  # The rows that have asked for a path.
        self.overspent = 0  # Work that a long search borrowed from the frames after it.
        # Until one has, the system that looks after it costs nothing.
        self.has_lingered = self.has_leapt = False

    def go_to(
        self,
        agent: Agent,
        target: Point | str,
        within: float,
        partial: bool,
        pace: float,
        line: int = body.TO_REACH,
    ) -> None:
        """Starts the move whose order the agent has just taken."""
        world, row = self._world, agent.row
        if isinstance(target, str) and target not in world.entities:
            return self._fail(agent, "move", f"there is no entity {quoted(target)}")
        at, goal = goals.target_for(agent, target, within, line)
        cost, rows = world.planner.navigator.cost, self._bodies.rows
        found = take_goal(rows, row, self._arrays(), cost, goal, bool(partial), float(pace))
        if isinstance(target, str):
            agent.note_known()
        if found == REACHED:
            self._arrive(agent)
            return self.stop(agent, "move")
        if agent.spec.archetype.speed * pace == 0 or agent.placement.mounted:
            return self._fail(agent, "move", "its speed is 0")
        # Most moves need no search, and so need not queue for one.
        if line == body.TO_REACH and not len(world.fixed) and found == STRAIGHT_AHEAD:
            return self._set_out(agent, [at])
        self._bodies.cells["moving"][row] = body.AWAITING_PATH
        return self._ask_for_path(row)

    def linger(self, agent: Agent, target: Point | str, within: float, line: int) -> bool:
        """Whether it stands at a goal, so that a move would change nothing. It is woken once it does not."""
        world, cells, row = self._world, self._bodies.cells, agent.row
        next_frame = world.engine.frame + 1
        is_free = "move" not in agent.orders and cells["lingers"][row] != next_frame
        if not is_free or (isinstance(target, str) and target not in world.entities):
            return False
        if cells["moving"][row] != body.STANDING or goals.is_far(agent, target, within):
            return False
        _, goal = goals.target_for(agent, target, within, line)
        if not take_goal_if_there(self._bodies.rows, row, self._arrays(), goal):
            return False
        agent.note_known()
        self._settle(agent)
        cells["lingers"][row] = next_frame
        self.has_lingered = True
        return True

    def _arrays(self) -> Arrays:
        if (grid := self._world.grid) is not self._layers[0]:
            self._layers = grid, tuple(layers_of(grid))
        return self._layers[1]

    def rouse(self) -> None:
        """Wakes those that lingered at a goal, and are no longer at it."""
        world = self._world
        world.forget_fixed()
        if self.has_lingered:
            for row in arriving.no_longer_there(self._bodies.rows, layers_of(world.grid)).tolist():
                if mind := world.engine.minds.get(row):
                    mind.wake()

    def steer(self, agent: Agent, direction: Point) -> None:
        length = math.hypot(*direction)
        self.stop(agent, "move")
        x, y = direction[0] / length, direction[1] / length
        self._bodies.set(
            agent.row, moving=body.STEERED, aim_x=x, aim_y=y, pace=min(1.0, length), settled=False
        )

    def turn_to(self, agent: Agent, target: Point | str | float, within: float, hold: bool = False) -> None:
        """Starts the turn whose order the agent has just taken. One that is held never ends."""
        bodies, row = self._bodies, agent.row
        if isinstance(target, str):
            if target not in self._world.entities:
                return self._fail(agent, "face", f"there is no entity {quoted(target)}")
            bodies.set(row, turning=body.FACE_BODY, face_body=self._world.entities[target].row)
            agent.note_known()
        elif isinstance(target, tuple):
            bodies.set(row, turning=body.FACE_POINT, face_x=target[0], face_y=target[1])
        else:
            bodies.set(row, turning=body.FACE_ANGLE, face_x=target)
        bodies.cells["face_within"][row] = -1.0 if hold else within
        if not hold and abs(moving.angle_to_turn(bodies.rows, row)) <= within + 1e-9:
            self.stop(agent, "face")
            agent.finish("face", "turned")
        elif not hold and agent.spec.archetype.turn_rate == 0:
            self._fail(agent, "face", "its turn rate is 0")
        return None

    def retreat(
        self, agent: Agent, threat: Point, walk: float, least: float, enough: float = math.inf
    ) -> Point | None:
        return retreating.retreat(agent, threat, walk, least, enough)

    def jump(self, agent: Agent) -> str:
        """Returns why it cannot, or ""."""
        return leaps.jump(agent)

    def teleport(self, agent: Agent, point: Point, cause: int | None) -> None:
        """To the nearest place where it fits. It goes on with what it was doing."""
        start = agent.at
        population.put(agent, point)
        self._world.show("teleport", agent.id, (start, agent.at), cause)
        self._world.log.turn_to(agent.id)
        self.plan_again(agent)
        self.rouse()

    def stop(self, agent: Agent, channel: Channel) -> None:
        if channel == "move":
            cells, row = self._bodies.cells, agent.row
            cells["moving"][row], cells["goal_body"][row] = body.STANDING, body.NOBODY
            cells["has_next"][row] = cells["waits"][row] = False
            agent.corners = ()
        elif channel == "face":
            self._bodies.cells["turning"][agent.row] = body.FACE_TRAVEL
        else:
            for feature in self._world.features:
                feature.stop_acting(agent)

    def plan_again(self, agent: Agent) -> None:
        """Called when the grid or the agent's body has changed."""
        if self._bodies.cells["moving"][agent.row] in (body.WALKING, body.AWAITING_PATH):
            if agent.spec.archetype.speed == 0 or agent.placement.mounted:
                self._fail(agent, "move", "its speed is 0")
            else:
                self._ask_for_path(agent.row)

    def door_moved(self, tiles: list[tuple[int, int]], is_open: bool) -> None:
        """For a door that may move again. A walker keeps to a path that still serves, or one that took the
        long way round would turn back whenever someone else opened it."""
        rows = self._bodies.rows
        for row in (rows["moving"] == body.WALKING).nonzero()[0].tolist():
            agent = self._world.agent_in(row)
            is_crossed = not is_open and first_touch(tiles, [agent.at, *agent.path], agent.radius) is not None
            if is_crossed or rows["falls_short"][row]:
                self._ask_for_path(row)

    def goals_of(self, agent: Agent) -> list[str]:
        """The entities that it last set out for, or turned to."""
        cells, ids = self._bodies.cells, self._world.ids
        rows = cells["goal_body"][agent.row], cells["face_body"][agent.row]
        return [ids[row] for row in rows if row != body.NOBODY]

    def lose_goal(self, row: int, name: str) -> None:
        """Fails every move and turn towards a body that has gone."""
        cells, knowers = self._bodies.cells, self._world.knowers_of(name)
        after = [other for other in knowers if cells["goal_body"][other.row] == row]
        for other in after:
            other.stop_lingering()
        for other in after:
            if cells["moving"][other.row] != body.STANDING:
                self._fail(other, "move", f"{quoted(name)} has gone")
        for other in knowers:
            if cells["face_body"][other.row] == row and cells["turning"][other.row] == body.FACE_BODY:
                self._fail(other, "face", f"{quoted(name)} has gone")

    def plan_paths(self) -> None:
        spent = self.overspent
        while self.waiting and spent < PATH_BUDGET:
            offer_pause()
            row = self.waiting.popleft()
            self._bodies.cells["path_asked"][row] = False
            if self._bodies.cells["moving"][row] in (body.WALKING, body.AWAITING_PATH):
                agent = self._world.agent_in(row)
                is_leaping = agent.is_aloft and (
                    self._world.grid.blocker(*agent.at) or leaps.hurdle_ahead(agent)
                )
                spent += 0 if is_leaping else self._plan(agent)  # It asks again on landing.
        self.overspent = max(0, spent - PATH_BUDGET)

    def move(self, meanwhile: Callable[[], None] | None = None) -> None:
        """`meanwhile` is run beside the kernel, so it must not look at the bodies."""
        world, grid = self._world, self._world.grid
        pace = grid.pace if grid.terrain else grid.cost[:0]
        scene = self._bodies.rows, layers_of(grid), grid.tops, pace, world.navigator.cost, world.frame
        rows, news = (
            beside(lambda: moving.move_all(*scene), meanwhile) if meanwhile else moving.move_all(*scene)
        )
        self._bodies.note_moves()
        if self.has_leapt:
            leaps.come_down(world)
        for row, bits in zip(rows.tolist(), news.tolist(), strict=True):
            agent = world.agent_in(row)
            if bits & moving.TURNED:
                agent.finish("face", "turned")
            if bits & moving.INSIDE_FIXED:
                population.put_beside_fixed(agent)
            if bits & moving.ARRIVED:
                self._arrive(agent)
            elif bits & moving.KEPT_OFF:
                self._stop_short(agent)
            elif bits & moving.CROWDED_OUT:
                self._fail(agent, "move", "others crowd round its target, and it can get no nearer")
            elif bits & moving.STUCK:
                self._fail(agent, "move", "it is stuck")
            elif bits & moving.PASSED_CORNER:
                world.log.turn_to(agent.id)  # Whatever changes an agent gives it a turn: see `Draft`.
                self._feed_corner(agent)
                leaps.take_hurdle(agent)
            elif bits & moving.NEEDS_PATH:
                self._ask_for_path(row)

    def _ask_for_path(self, row: int) -> None:
        if not self._bodies.cells["path_asked"][row]:
            self._bodies.cells["path_asked"][row] = True
            self.waiting.append(row)

    def _plan(self, agent: Agent) -> int:
        bodies, row = self._bodies, agent.row
        start, goal, target = agent.at, goals.goal_of(agent), bodies.cells["goal_body"][row]
        sought = goal
        if target != body.NOBODY and bodies.cells["z"][target] and self._world.grid.blocker(*goal.at):
            landing = self._world.navigator.free_place(goal.at, agent.radius)
            sought = goal._replace(at=landing)
        route = agent.route(start, sought, bodies.cells["partial"][row], target != body.NOBODY)
        order, failure = agent.orders.get("move"), route.failure
        if route.corners and failure and patrols.is_waypoint(agent, goal.at):
            is_beside = math.dist(route.corners[-1], goal.at) <= _BESIDE + 2 * agent.radius
            failure = "" if is_beside else failure
        if not failure and order and order.bounds:
            failure = breach_of(order.bounds, [start, *route.corners], _LEEWAY)
        if failure:
            self._fail(agent, "move", failure)
        else:
            if target != body.NOBODY:
                bodies.cells["goal_x"][row], bodies.cells["goal_y"][row] = goal.at
            self._set_out(agent, route.corners, route.falls_short, route.detours)
        return route.work

    def _set_out(
        self, agent: Agent, corners: list[Point], falls_short: bool = False, detours: bool = False
    ) -> None:
        self._world.log.add_for(agent.id, "path", "", path := tuple(corners))
        cells, row = self._bodies.cells, agent.row
        (cells["aim_x"][row], cells["aim_y"][row]), agent.corners = path[0], path[:0:-1]
        cells["moving"][row], cells["has_next"][row] = body.WALKING, False
        cells["falls_short"][row], cells["detours"][row] = falls_short, detours
        if agent.corners:
            self._feed_corner(agent)

    def _feed_corner(self, agent: Agent) -> None:
        if agent.corners:
            cells, row = self._bodies.cells, agent.row
            cells["next_x"][row], cells["next_y"][row] = agent.corners[-1]
            cells["has_next"][row], agent.corners = True, agent.corners[:-1]

    def _stop_short(self, agent: Agent) -> None:
        """Behind a body that stands on its goal, or behind a crowd that has gathered there."""
        bodies, row = self._bodies, agent.row
        blocker, goal = bodies.cells["blocker"][row], goals.goal_of(agent)
        will_do = bodies.cells["partial"][row] or patrols.is_waypoint(agent, goal.at)
        if bodies.cells["speed"][blocker] == 0 and not will_do:
            return self._fail(agent, "move", "an agent that cannot be moved stands on the goal")
        corners, work = way_into_crowd(agent, goal, agent.corners_ahead)
        self.overspent += work
        if corners:
            bodies.set(row, held=0.0, brake=0.0, blocker=body.NOBODY)
            return self._set_out(agent, [*corners, goal.at], detours=True)
        bodies.cells["stopped_by"][row] = blocker
        return self._arrive(agent)

    def _settle(self, agent: Agent) -> None:
        cells, row = self._bodies.cells, agent.row
        cells["settled"][row] = cells["goal_body"][row] == body.NOBODY
        if agent.placement.patrol:
            patrols.note_arrival(agent, (cells["goal_x"][row], cells["goal_y"][row]))

    def _arrive(self, agent: Agent) -> None:
        self._settle(agent)
        agent.finish("move", "arrived")

    def _fail(self, agent: Agent, channel: Channel, reason: str) -> None:
        self.stop(agent, channel)
        agent.finish(channel, "gave_up", reason)
