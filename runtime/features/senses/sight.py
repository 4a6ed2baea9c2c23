"""Sight: who notices whom, and the keys that it fills."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.values import Key
from runtime.features.senses import memory
from runtime.features.senses.agent_fields import Perception
from runtime.features.senses.archetype_fields import Senses, Sight, Touch
from runtime.features.senses.concealment import Concealment, concealments_of
from runtime.features.senses.perceiving import senses_of, sight_scale
from runtime.features.senses.sight_kernels import look_all
from runtime.features.senses.traits import SenseTraits
from runtime.kernels.bodies import NOBODY
from runtime.project.loading import AgentSpec
from runtime.snapshots.entities import AgentView, EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

_Watching = tuple[
    str, Perception, Key | None, Key | None
]  # An agent, with the keys for whom it sees, and where.


class Seeing(SenseTraits, Feature):
    """The feature that runs all agents' sight.

    Entities fall into a few sorts by team and tags, so the kernel can look up who notices whom.
    """

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._watchers: dict[tuple[str, Sight], int] = {}
        self._sorts: dict[tuple[str | None, tuple[str, ...]], int] = {}
        self._notices: NDArray[np.bool_] | None = None
        self._watching: dict[int, _Watching | None] = {}  # By row. An edit or a restore fits all anew.
        self._concealments: list[Concealment] = []

    def adopt(self) -> None:
        was, self._concealments = self._concealments, concealments_of(self.world)
        if was and not self._concealments:
            self._conceal()

    def _conceal(self) -> None:
        rows, factors = self.world.bodies.rows, [one.sight_factors() for one in self._concealments]
        for index, column in enumerate(("range_cut", "rate_cut")):
            rows[column] = 1 - math.prod(pair[index] for pair in factors)

    @property
    def notices(self) -> NDArray[np.bool_]:
        if self._notices is None:
            self._notices = self._who_notices_whom()
        return self._notices

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        super().fit(agent, spec)
        senses = Senses.of(spec.archetype)
        self._sort(agent, senses.sight, senses.touch)

    def fit_thing(self, thing: EntityView) -> None:
        super().fit_thing(thing)
        self._sort(thing, None, None)

    def before_edit(self, agent: Agent, spec: AgentSpec) -> None:
        old, new = senses_of(agent).sight, Senses.of(spec.archetype).sight
        if (old and old.writes) != (new and new.writes):
            self.lose(agent)

    def removed(self, entity: EntityView) -> None:
        seen = self.world.bodies.rows["seen"]
        seen[entity.row] = NOBODY
        self._watching.pop(entity.row, None)
        for row in (seen == entity.row).nonzero()[0].tolist():
            self.lose(self.world.agent_in(row))

    def _sort(self, entity: EntityView, sight: Sight | None, touch: Touch | None) -> None:
        """Gives a body its row and its column in the table of who notices whom."""
        cells, row = self.world.bodies.cells, entity.row
        self._notices = None
        self._watching.pop(row, None)
        cells["looks_like"][row] = self._sorts.setdefault((entity.team, entity.tags), len(self._sorts))
        cells["feels_for"][row] = self._row_for(entity, Sight(attitude=touch.attitude)) if touch else -1
        if sight:
            cells["looks_for"][row] = self._row_for(entity, Sight(attitude=sight.attitude, tags=sight.tags))

    def _row_for(self, entity: EntityView, wanted: Sight) -> int:
        return self._watchers.setdefault((entity.team or "", wanted), len(self._watchers))

    @system("senses", order=10)
    def look(self) -> None:
        world, grid, seen = self.world, self.world.grid, self.world.bodies["seen"]
        if self._concealments:
            self._conceal()
        news = look_all(
            world.bodies.rows, grid.opaque, grid.screening, self.notices, sight_scale(world), world.frame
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
            name, perception, seen_key, place_key = own
            records.append(name)
            if seen_key:
                seen_key.store(ids[now], perception.noticed)
            if place_key:
                place_key.store(at, perception.noticed)

    def _watch(self, row: int) -> _Watching | None:
        """None if its sight does more than write keys."""
        agent = self.world.agent_in(row)
        kind, mind = senses_of(agent), agent.mind
        if kind.prediction or kind.memory or not (mind and kind.sight):
            return None
        writes, keys = kind.sight.writes, mind.keys
        seen, place = (keys[label] if label else None for label in (writes.seen, writes.last_seen))
        return agent.id, Perception.of(agent.state), seen, place

    def lose(self, agent: Agent) -> None:
        """Makes an agent lose sight of whomever it sees."""
        seen = self.world.bodies.cells["seen"]
        if (before := seen[agent.row]) != NOBODY:
            seen[agent.row] = NOBODY
            self._report(agent, before, NOBODY)

    def _report(self, agent: Agent, before: int, now: int) -> None:
        world, kind, log = self.world, senses_of(agent), self.world.log
        own = Perception.of(agent.state)
        log.turn_to(agent.id)
        if now != before and before != NOBODY:
            own.noticed = log.add("lost", world.ids[before], None, own.noticed)
            memory.predict(agent, world.ids[before], own.noticed)
        other, at = (None, None) if now == NOBODY else (world.ids[now], world.bodies.position(now))
        if other and now != before:
            own.noticed = log.add("saw", other, at, None)
        if kind.sight:
            agent.fill(kind.sight.writes.seen, other, own.noticed)
        if kind.sight and at:
            agent.fill(kind.sight.writes.last_seen, at, own.noticed)
            if kind.prediction:
                memory.track(agent, now)
            if kind.memory:
                memory.remember(agent, other, at, own.noticed)

    def _who_notices_whom(self) -> NDArray[np.bool_]:
        attitude_of = self.world.loaded.settings.attitude
        table = np.zeros((len(self._watchers), len(self._sorts)), np.bool_)
        for (team, sight), watcher in self._watchers.items():
            for (other, tags), sort in self._sorts.items():
                table[watcher, sort] = sight.notices(attitude_of(team, other), tags)
        return table
