"""Sight: who notices whom, and the keys that it fills."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.clock import frames
from behaviours.keys.values import Key
from runtime.project.senses import Sight, Touch
from runtime.world.bodies import NOBODY
from runtime.world.entities import Agent, Entity
from runtime.world.kernels.seeing import look_all
from runtime.world.senses import memory

if TYPE_CHECKING:
    from runtime.world.world import World

_Watching = tuple[Agent, Key | None, Key | None]  # With the keys for whom it sees, and where.


class Seeing:
    """The system that runs all agents' sight.

    Entities fall into a few sorts by team and tags, so the kernel can look up who notices whom.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._watchers: dict[tuple[str, Sight], int] = {}
        self._sorts: dict[tuple[str | None, tuple[str, ...]], int] = {}
        self._notices: NDArray[np.bool_] | None = None
        self._watching: dict[int, _Watching | None] = {}  # By row. An edit or a restore equips all anew.

    @property
    def notices(self) -> NDArray[np.bool_]:
        if self._notices is None:
            self._notices = self._who_notices_whom()
        return self._notices

    def equip(self, entity: Entity, sight: Sight | None, touch: Touch | None = None) -> None:
        """Gives a body its sight, its touch and its looks."""
        bodies, row = self._world.bodies, entity.row
        self._notices = None
        self.forget(row)
        bodies["looks_like"][row] = self._sorts.setdefault((entity.team, entity.tags), len(self._sorts))
        feels_for = self._row_for(entity, Sight(attitude=touch.attitude)) if touch else -1
        bodies.set(row, feels_for=feels_for, touch_reach=touch.reach if touch else 0.0)
        if sight is None:
            bodies.set(row, look_period=0, sight_range=0.0, keep_range=0.0, half_angle=0.0)
            return
        bodies.set(
            row,
            sight_range=sight.range,
            keep_range=sight.keep_range,
            half_angle=sight.half_angle,
            look_period=max(1, frames(sight.interval)),
            looks_for=self._row_for(entity, Sight(attitude=sight.attitude, tags=sight.tags)),
            near_range=sight.near,
            crouch_range=sight.keep_range if sight.far_sees_crouching else sight.near,
        )

    def forget(self, row: int) -> None:
        self._watching.pop(row, None)

    def _row_for(self, entity: Entity, wanted: Sight) -> int:
        return self._watchers.setdefault((entity.team or "", wanted), len(self._watchers))

    def look(self) -> None:
        world, grid, seen = self._world, self._world.grid, self._world.bodies["seen"]
        news = look_all(
            world.bodies.rows, grid.opaque, grid.screening, self.notices, world.sight_scale, world.frame
        )
        if not len(news):
            return
        ids, records, bodies, watching = world.ids, world.log.records, world.bodies, self._watching
        nows = seen[news[:, 0]]
        places = zip(bodies["x"][nows].tolist(), bodies["y"][nows].tolist(), strict=True)
        for row, before, now, at in zip(*news.T.tolist(), nows.tolist(), places, strict=True):
            if row not in watching:
                watching[row] = self._watch(row)
            if now != before or not (own := watching[row]):
                self._report(world.agent_in(row), before, now)
                continue
            # What `_report` comes to for one that keeps another in sight, as most of a crowd's looks do.
            agent, seen_key, place_key = own
            records.append(agent.id)
            if seen_key:
                seen_key.store(ids[now], agent.noticed)
            if place_key:
                place_key.store(at, agent.noticed)

    def _watch(self, row: int) -> _Watching | None:
        """None if its sight does more than write keys."""
        agent = self._world.agent_in(row)
        kind, mind = agent.spec.archetype, agent.mind
        if kind.prediction or kind.memory or not (mind and kind.sight):
            return None
        writes, keys = kind.sight.writes, mind.keys
        seen, place = (keys[label] if label else None for label in (writes.seen, writes.last_seen))
        return agent, seen, place

    def lose(self, agent: Agent) -> None:
        """Makes an agent lose sight of whomever it sees."""
        seen = self._world.bodies.cells["seen"]
        if (before := seen[agent.row]) != NOBODY:
            seen[agent.row] = NOBODY
            self._report(agent, before, NOBODY)

    def _report(self, agent: Agent, before: int, now: int) -> None:
        world, kind, log = self._world, agent.spec.archetype, self._world.log
        log.turn_to(agent.id)
        if now != before and before != NOBODY:
            agent.noticed = log.add("lost", world.ids[before], None, agent.noticed)
            memory.predict(agent, world.ids[before], agent.noticed)
        other, at = (None, None) if now == NOBODY else (world.ids[now], world.bodies.position(now))
        if other and now != before:
            agent.noticed = log.add("saw", other, at, None)
        if kind.sight:
            agent.fill(kind.sight.writes.seen, other, agent.noticed)
        if kind.sight and at:
            agent.fill(kind.sight.writes.last_seen, at, agent.noticed)
            if kind.prediction:
                memory.track(agent, now)
            if kind.memory:
                memory.remember(agent, other, at, agent.noticed)

    def _who_notices_whom(self) -> NDArray[np.bool_]:
        attitude_of = self._world.loaded.settings.attitude
        table = np.zeros((len(self._watchers), len(self._sorts)), np.bool_)
        for (team, sight), watcher in self._watchers.items():
            for (other, tags), sort in self._sorts.items():
                table[watcher, sort] = sight.notices(attitude_of(team, other), tags)
        return table
