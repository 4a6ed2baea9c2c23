"""One frame of the senses for a game's bodies. What each makes of its news is in `behaviours.senses`.

Skulk's world finds the same news with kernels, and a test holds the two to each other.
"""

from __future__ import annotations

import math
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING, Any

from behaviours.angles import bearing
from behaviours.bodies.interface import NO_ROW
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.hosted.bodies import GameBody, GameThing
from behaviours.hosted.table import Sort
from behaviours.projects.attitudes import attitude_among
from behaviours.senses import memory, suspicion
from behaviours.senses.cones import EDGE, cone_seeing, eye_of, rate_in, turn_between
from behaviours.senses.feeling import feel_touch
from behaviours.senses.following import Follower
from behaviours.senses.perceiving import all_seen, senses_of
from behaviours.senses.settings import Senses, Touch
from behaviours.senses.sight import list_in_sight, lose_sight, report_sight, stirred_by, take_in
from behaviours.senses.sight_settings import Sight, Whom
from behaviours.senses.suspicion_settings import Suspicion

if TYPE_CHECKING:
    from behaviours.hosted.world import GameWorld

_DT = 1 / FRAMES_A_SECOND


class Sensing:
    """The system that runs sight, touch, suspicion and memory. Noises and reports arrive as they are made."""

    def __init__(self, world: GameWorld) -> None:
        self._world, self._cells = world, world.bodies.cells
        self._followers: dict[int, Follower] = {}
        # By row, those that have each sense, with its settings as they now are.
        self._sights: dict[int, tuple[GameBody, Sight, int]] = {}
        self._touches: dict[int, tuple[GameBody, Touch]] = {}
        self._meters: dict[int, tuple[GameBody, Suspicion]] = {}
        self._sweeps: dict[int, tuple[GameBody, Sight]] = {}
        # The rows of those that look: by their interval in frames, and then by their turn within it.
        self._turns: dict[int, dict[int, set[int]]] = {}
        self._new: set[int] = set()  # Those that may never have looked.
        self.furthest_report = 0.0  # Nobody is told from further off.
        self._notices: dict[tuple[Any, ...], bool] = {}

    def fit(self, agent: GameBody) -> Follower | None:
        """Takes in its senses. The caller starts the follower of its keys, unless it is restoring them."""
        self.drop(agent.row)
        self._notices.clear()
        self._tune(agent, senses := senses_of(agent))
        self._drop_what_it_lacks(agent, senses)
        suspicion.fit_level(agent)
        if agent.mind is None or not (agent.spec.bindings or senses.suspicion or senses.memory):
            return None
        follower = self._followers[agent.row] = Follower(
            agent, agent.mind.keys, lambda now: self._tune(agent, now), lambda: self._world.kinds
        )
        return follower

    def _drop_what_it_lacks(self, agent: GameBody, senses: Senses) -> None:
        """Its state may be from before an edit of its archetype."""
        cells, row = self._cells, agent.row
        if senses.sight is None:
            cells["seen"][row] = NO_ROW
        if senses.touch is None:
            cells["touched"][row] = NO_ROW
        if senses.suspicion is None:
            cells["suspicion"][row] = 0.0
        highest = len(senses.suspicion.ladder) - 1 if senses.suspicion else 0
        for name in ("alertness", "alert_level", "alert_floor"):
            is_index = name != "alertness" or not (senses.suspicion and senses.suspicion.levels)
            cells[name][row] = min(cells[name][row], highest) if is_index else cells[name][row]

    def drop(self, row: int) -> None:
        if follower := self._followers.pop(row, None):
            follower.stop()
        self._stop_looking(row)
        for having in (self._touches, self._meters, self._sweeps):
            having.pop(row, None)

    def _stop_looking(self, row: int) -> None:
        if own := self._sights.pop(row, None):
            turns, turn = self._turns[own[2]], row % own[2]
            turns[turn].remove(row)
            if not turns[turn]:
                del turns[turn]
            if not turns:
                del self._turns[own[2]]
            self._new.discard(row)

    def _tune(self, agent: GameBody, senses: Senses) -> None:
        row, sight = agent.row, senses.sight
        if sight:
            self._stop_looking(row)
            self._sights[row] = agent, sight, (every := max(1, frames(sight.interval)))
            self._turns.setdefault(every, {}).setdefault(row % every, set()).add(row)
            self._new.add(row)
        if sight and (sight.sweep or agent.spec.bindings):
            self._sweeps[row] = agent, sight
        if senses.reports:
            self.furthest_report = max(self.furthest_report, senses.reports.range)
        if senses.touch:
            self._touches[row] = agent, senses.touch
        if senses.suspicion:
            self._meters[row] = agent, senses.suspicion

    def known_to(self, agent: GameBody) -> list[str]:
        rows = (self._cells[name][agent.row] for name in ("seen", "touched"))
        remembered = (other for other, _ in agent.state.memories)
        return [
            *(self._world.ids[row] for row in rows if row != NO_ROW),
            *(agent.state.in_sight or ()),
            *remembered,
        ]

    def let_go_of(self, gone: GameThing, knowers: list[GameBody]) -> None:
        """It has left the world's entities."""
        for agent in knowers:
            if gone.id in (agent.state.in_sight or ()):
                list_in_sight(agent, all_seen(agent))
            if self._cells["seen"][agent.row] == gone.row:
                lose_sight(agent)
        for agent in knowers:
            if self._cells["touched"][agent.row] == gone.row:
                self._cells["touched"][agent.row] = NO_ROW
                feel_touch(agent, gone.row, NO_ROW)
        for agent in knowers:
            if any(other == gone.id for other, _ in agent.state.memories):
                memory.review(agent)

    def sense(self) -> None:
        frame, has_looked = self._world.frame, self._cells["has_looked"]
        # Bodies take turns to look, so that the work is spread over the frames of their interval.
        due = {row for every, turns in self._turns.items() for row in turns.get(-frame % every, ())}
        due.update(row for row in self._new if not has_looked[row])
        self._new.clear()
        for row in sorted(due):
            agent, sight, _ = self._sights[row]
            has_looked[row] = True
            (self._look_round if sight.sees_all else self._look)(agent, sight)
        for row in sorted(self._touches):
            self._feel(*self._touches[row])
        for row in sorted(self._meters):
            self._stir(*self._meters[row])
        forgets_at = self._cells["forgets_at"]
        for row in [row for row in compress(forgets_at, forgets_at.values()) if forgets_at[row] <= frame]:
            memory.review(self._world.agents[self._world.ids[row]])

    def _noticed_near(
        self, agent: GameBody, whom: Whom, tags: tuple[str, ...], reach: float
    ) -> list[tuple[float, int]]:
        near = self._world.bodies.near(agent.at, reach, partial(self._is_noticed, agent, whom, tags), tags)
        return near and [found for found in near if found[1] != agent.row]

    def _is_noticed(self, agent: GameBody, whom: Whom, tags: tuple[str, ...], sort: Sort) -> bool:
        if (known := self._notices.get(asked := (agent.team, whom, tags, sort))) is None:
            attitude = attitude_among(self._world.project.attitudes, agent.team or "", sort[0])
            known = self._notices[asked] = Sight(attitude=whom, tags=tags).notices(attitude, sort[1])
        return known

    def _in_reach(self, agent: GameBody, sight: Sight) -> list[tuple[float, int]]:
        """Those that it might see, the nearest first."""
        reach = (sight.reach + sight.keep_range - sight.range) * self._world.most_visible
        return sorted(self._noticed_near(agent, sight.attitude, sight.tags, reach))

    def _look(self, agent: GameBody, sight: Sight) -> None:
        world, row = self._world, agent.row
        before = now = self._cells["seen"][row]
        cone = NO_ROW
        if before != NO_ROW:
            other = world.entities[world.ids[before]]
            if self._is_noticed(agent, sight.attitude, sight.tags, (other.team, other.tags)):
                cone = cone_seeing(agent, before, keeping=True)
        if cone == NO_ROW:
            for _, now in self._in_reach(agent, sight):
                if (cone := cone_seeing(agent, now)) != NO_ROW:
                    break
            else:
                now, cone = NO_ROW, 0
        if before != NO_ROW or now != NO_ROW:
            self._cells["seen"][row], self._cells["seen_cone"][row] = now, cone
            report_sight(agent, before, now)

    def _look_round(self, agent: GameBody, sight: Sight) -> None:
        found = [
            (agent.row, other, keeper, cone_seeing(agent, other))
            for _, other in self._in_reach(agent, sight)
            if (keeper := cone_seeing(agent, other, keeping=True)) != NO_ROW
        ]
        take_in(agent, found, lambda _, other: 1 - self._cells["range_cut"][self._world.entities[other].row])

    def _feel(self, agent: GameBody, touch: Touch) -> None:
        before, radii, felt = self._cells["touched"][agent.row], self._cells["radius"], []
        reach = agent.radius + touch.reach + self._world.widest
        for square, other in self._noticed_near(agent, touch.attitude, (), reach):
            gap = math.sqrt(square) - agent.radius - radii[other]
            if gap <= 0 or (
                gap <= touch.reach + EDGE
                and agent.surroundings.sight_is_clear(agent.at, self._world.bodies.position(other))
            ):
                felt.append((-math.inf if other == before else gap, other))
        # It keeps to one until they part.
        if (now := min(felt)[1] if felt else NO_ROW) != before:
            self._cells["touched"][agent.row] = now
            agent.note_known()
            feel_touch(agent, before, now)

    def _stir(self, agent: GameBody, meter: Suspicion) -> None:
        cells, row = self._cells, agent.row
        before, seen, has_fallen = cells["suspicion"][row], cells["seen"][row], False
        if before == 0 and seen == NO_ROW:
            return
        top, level_at, next_at = meter.ladder[-1].at, cells["level_at"][row], cells["next_at"][row]
        if seen != NO_ROW:
            cones = list(self._sights[row][1].all_cones.values())
            index = cells["seen_cone"][row]
            if other := stirred_by(agent):
                seen, index = self._world.entities[other[0]].row, other[1]
            cone = cones[min(index, len(cones) - 1)]
            rate = rate_in(agent, cone, math.dist(eye_of(agent, cone), self._world.bodies.position(seen)))
            now = max(before, level_at) + meter.rise * rate * _DT * (1 - cells["range_cut"][seen])
            now = min(max(now, next_at) if now >= next_at - EDGE > 0 else now, top)
        else:
            now = before - (meter.decay if level_at < min(before, top) else cells["calming"][row]) * _DT
            if now - (falls_at := cells["falls_at"][row]) <= EDGE:
                now, has_fallen = falls_at, falls_at < level_at
        cells["suspicion"][row], is_crossing = now, has_fallen or now >= next_at
        if is_crossing or int(10 * now + EDGE) != int(10 * before + EDGE):
            suspicion.take_news(agent, is_crossing)

    def swivel(self) -> None:
        """Turns each that sweeps, and has no order, to and fro or after its target."""
        for row, (agent, sight) in self._sweeps.items():
            if not sight.sweep or agent.walk or agent.heading or agent.turn:
                continue
            leg = sight.sweep_seconds + sight.sweep_pause
            # It starts half way across.
            time = (self._world.frame * _DT + sight.sweep_seconds / 2) % (2 * leg)
            across = 2 * min(1.0, time % leg / sight.sweep_seconds) - 1
            wanted = agent.placement.facing + sight.sweep * (across if time < leg else -across)
            if sight.follows_target and (seen := self._cells["seen"][row]) != NO_ROW:
                (x, y), (to_x, to_y) = agent.at, self._world.bodies.position(seen)
                wanted = bearing(to_x - x, to_y - y)
            self._world.movement.face(agent, turn_between(agent.facing, wanted))
