"""Sight: who notices whom, and the keys that it fills."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.clock import frames
from runtime.project.archetypes import Sight
from runtime.world.bodies import NOBODY
from runtime.world.entities import Agent, Entity
from runtime.world.kernels.seeing import look_all

if TYPE_CHECKING:
    from runtime.world.world import World


class Seeing:
    """Entities fall into a few sorts by team and tags, so the kernel can look up who notices whom."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._watchers: dict[tuple[str, Sight], int] = {}
        self._sorts: dict[tuple[str | None, tuple[str, ...]], int] = {}
        self._notices: NDArray[np.bool_] | None = None

    def equip(self, entity: Entity, sight: Sight | None) -> None:
        """Gives a body its sight, and its looks."""
        bodies, row = self._world.bodies, entity.row
        self._notices = None
        bodies["looks_like"][row] = self._sorts.setdefault((entity.team, entity.tags), len(self._sorts))
        if sight is None:
            bodies.set(row, look_period=0, sight_range=0.0, keep_range=0.0, half_angle=0.0)
            return
        watcher = (entity.team or "", Sight(attitude=sight.attitude, tags=sight.tags))
        bodies.set(
            row,
            sight_range=sight.range,
            keep_range=sight.keep_range,
            half_angle=sight.half_angle,
            look_period=max(1, frames(sight.interval)),
            looks_for=self._watchers.setdefault(watcher, len(self._watchers)),
        )

    def look(self) -> None:
        world = self._world
        if self._notices is None:
            self._notices = self._who_notices_whom()
        seen = world.bodies["seen"]
        for row, before in look_all(
            world.bodies.rows, world.grid.opaque, self._notices, world.frame
        ).tolist():
            self._report(world.agent_in(row), before, seen.item(row))

    def lose(self, agent: Agent) -> None:
        """Makes an agent lose sight of whomever it sees."""
        seen = self._world.bodies["seen"]
        if (before := seen.item(agent.row)) != NOBODY:
            seen[agent.row] = NOBODY
            self._report(agent, before, NOBODY)

    def _report(self, agent: Agent, before: int, now: int) -> None:
        world, sight, log = self._world, agent.role.archetype.sight, self._world.log
        log.turn_to(agent.id)
        if now != before and before != NOBODY:
            agent.noticed = log.add("lost", world.ids[before], None, agent.noticed)
        if now != before and now != NOBODY:
            agent.noticed = log.add("saw", world.ids[now], world.bodies.position(now), None)
        if sight and agent.mind:
            if sight.writes.seen:
                agent.mind.keys[sight.writes.seen].set(
                    None if now == NOBODY else world.ids[now], agent.noticed
                )
            if sight.writes.last_seen and now != NOBODY:
                agent.mind.keys[sight.writes.last_seen].set(world.bodies.position(now), agent.noticed)

    def _who_notices_whom(self) -> NDArray[np.bool_]:
        attitude_of = self._world.cast.settings.attitude
        table = np.zeros((len(self._watchers), len(self._sorts)), np.bool_)
        for (team, sight), watcher in self._watchers.items():
            for (other, tags), sort in self._sorts.items():
                table[watcher, sort] = sight.notices(attitude_of(team, other), tags)
        return table
