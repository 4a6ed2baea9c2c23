"""Sight: who notices whom, and the keys that it fills."""

from __future__ import annotations

import math
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from behaviours.bodies.interface import Dulled
from behaviours.keys.values import Key
from behaviours.projects.specs import AgentSpec
from behaviours.senses.perceiving import all_seen, senses_of
from behaviours.senses.perception import Perception
from behaviours.senses.settings import Senses, Touch
from behaviours.senses.sight import list_in_sight, lose_sight, report_sight, take_in
from behaviours.senses.sight_settings import Sight, Whom
from runtime.features.senses.concealment import Concealment, concealments_of, factors_of, raised
from runtime.features.senses.perceiving import sight_scale
from runtime.features.senses.sight_kernels import look_all, look_round, swivel_all
from runtime.features.senses.traits import SenseTraits
from runtime.kernels.bodies import NOBODY
from runtime.project.archetypes import Archetype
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
        self._watchers: dict[tuple[str, Whom, tuple[str, ...]], int] = {}
        self._sorts: dict[tuple[str | None, tuple[str, ...]], int] = {}
        self._notices: NDArray[np.bool_] | None = None
        # By row, for those that have seen someone. An edit or a restore fits all anew.
        self._watching: list[_Watching | None] = []
        self._concealments: list[Concealment] = []
        self.stirred_by_others: set[str] = set()  # All for whom `stirred_by` may give someone.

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
        self._note_stirring(agent)

    def _note_stirring(self, agent: AgentView) -> None:
        if Perception.of(agent.state).most_visible:
            self.stirred_by_others.add(agent.id)
        else:
            self.stirred_by_others.discard(agent.id)

    def fit_thing(self, thing: EntityView) -> None:
        super().fit_thing(thing)
        self._sort(thing, None, None)

    def before_edit(self, agent: Agent, spec: AgentSpec) -> None:
        old, new = senses_of(agent).sight, Senses.of(spec.archetype).sight
        if (old and (old.writes, old.sees_all)) != (new and (new.writes, new.sees_all)):
            list_in_sight(agent, [])
            lose_sight(agent)

    def dull(self, agent: str, dulled: Dulled | None) -> None:
        if (found := self.world.agents.get(agent)) and dulled and dulled.is_blind:
            list_in_sight(found, [])
            lose_sight(found)
        super().dull(agent, dulled)

    def _numbers_of(self, agent: AgentView) -> Archetype:
        return agent.bound_archetype

    def known_to(self, agent: Agent) -> list[str]:
        seen, others = self.world.bodies.cells["seen"][agent.row], Perception.of(agent.state).in_sight or ()
        return [*others] if seen == NOBODY else [*others, self.world.ids[seen]]

    def removed(self, entity: EntityView) -> None:
        seen, knowers = self.world.bodies.cells["seen"], self.world.knowers_of(entity.id)
        seen[entity.row] = NOBODY
        self._watching[entity.row] = None
        for agent in knowers:
            if entity.id in (Perception.of(agent.state).in_sight or ()) and agent.id in self.world.agents:
                list_in_sight(agent, all_seen(agent))
        for agent in knowers:
            if seen[agent.row] == entity.row:
                lose_sight(agent)

    def _sort(self, entity: EntityView, sight: Sight | None, touch: Touch | None) -> None:
        """Gives a body its row and its column in the table of who notices whom."""
        cells, row = self.world.bodies.cells, entity.row
        self._notices = None
        self._watching += [None] * (row + 1 - len(self._watching))
        self._watching[row] = None
        cells["looks_like"][row] = self._sorts.setdefault((entity.team, entity.tags), len(self._sorts))
        cells["feels_for"][row] = self._row_for(entity, touch.attitude, ()) if touch else -1
        if sight:
            cells["looks_for"][row] = self._row_for(entity, sight.attitude, sight.tags)

    def _row_for(self, entity: EntityView, attitude: Whom, tags: tuple[str, ...]) -> int:
        return self._watchers.setdefault((entity.team or "", attitude, tags), len(self._watchers))

    @system("senses", order=10)
    def look(self) -> None:
        if self._concealments:
            self._conceal()
        if not self.keen:
            return self._look()
        # The kernels know one factor for each that is seen, so those that see better look in their own pass.
        rows = self.world.bodies.rows
        periods, cuts = rows["look_period"].copy(), rows["range_cut"].copy()
        try:
            for least, group in self.groups_of(periods > 0):
                rows["look_period"] = periods * group
                rows["range_cut"] = 1 - raised(1 - cuts, least) if least else cuts
                self._look()
        finally:
            rows["look_period"], rows["range_cut"] = periods, cuts

    def _look(self) -> None:
        world, grid = self.world, self.world.grid
        most = 1.0
        if self._concealments:
            most -= world.bodies.rows["range_cut"].min(initial=0)
        rows, scale = world.bodies.rows, sight_scale(world)
        layers = grid.opaque, grid.screening, grid.hills
        scene = rows, self.cones, *layers, self.notices, scale, float(most), world.frame
        if self.has_watchers_of_all:
            for row, found in groupby(look_round(*scene), itemgetter(0)):
                take_in(agent := world.agent_in(row), list(found)[1:], _visibility)
                self._note_stirring(agent)
        news = look_all(*scene)
        if not len(news):
            return
        ids, records, bodies, watching = world.ids, world.log.records, world.bodies, self._watching
        nows = bodies["seen"][news[:, 0]]
        places = zip(bodies["x"][nows].tolist(), bodies["y"][nows].tolist(), strict=True)
        for row, before, now, at in zip(*news.T.tolist(), nows.tolist(), places, strict=True):
            if now != before or not (own := watching[row] or self._watch(row)):
                report_sight(world.agent_in(row), before, now)
                continue
            # What `report_sight` comes to for one that keeps another in sight, as most of a crowd's looks do.
            name, perception, seen_key, place_key = own
            records.append(name)
            if seen_key:
                seen_key.set(ids[now], perception.noticed)
            if place_key:
                place_key.store(at, perception.noticed)

    @system("rules", order=5)
    def swivel(self) -> None:
        if self.has_swivels:
            swivel_all(self.world.bodies.rows, self.world.frame)

    def _watch(self, row: int) -> _Watching | None:
        """None if its sight does more than write keys."""
        agent = self.world.agent_in(row)
        kind, mind = senses_of(agent), agent.mind
        if kind.prediction or kind.memory or not (mind and kind.sight):
            return None
        writes, keys = kind.sight.writes, mind.keys
        seen, place = (keys[label] if label else None for label in (writes.seen, writes.last_seen))
        own = self._watching[row] = agent.id, Perception.of(agent.state), seen, place
        return own

    def _who_notices_whom(self) -> NDArray[np.bool_]:
        attitude_of = self.world.loaded.settings.attitude
        table = np.zeros((len(self._watchers), len(self._sorts)), np.bool_)
        for (team, attitude, wanted), watcher in self._watchers.items():
            sight = Sight(attitude=attitude, tags=wanted)
            for (other, tags), sort in self._sorts.items():
                table[watcher, sort] = sight.notices(attitude_of(team, other), tags)
        return table


def _visibility(agent: Any, other: str) -> float:
    entity = agent.world.entities[other]
    return float(agent.world.bodies.cells["visibility"][entity.row] * factors_of(entity, agent)[1])
