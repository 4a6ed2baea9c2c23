"""Sight: who notices whom, and the keys that it fills."""

from __future__ import annotations

import math
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

import numpy as np
from msgspec import UNSET
from numpy.typing import NDArray

from behaviours.keys.values import Key
from runtime.features.senses import memory
from runtime.features.senses.agent_fields import Perception
from runtime.features.senses.archetype_fields import Senses, Touch
from runtime.features.senses.choosing import choice_among, scores_of
from runtime.features.senses.concealment import Concealment, concealments_of, raised
from runtime.features.senses.perceiving import all_seen, senses_of, sight_scale
from runtime.features.senses.sight_kernels import look_all, look_round, swivel_all
from runtime.features.senses.sight_settings import Sight, Whom
from runtime.features.senses.traits import SenseTraits
from runtime.kernels.bodies import NOBODY
from runtime.project.archetypes import Archetype
from runtime.project.loading import AgentSpec
from runtime.snapshots.entities import AgentView, Dulled, EntityView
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
        if (old and (old.writes, old.sees_all)) != (new and (new.writes, new.sees_all)):
            self._list_in_sight(agent, [])
            self.lose(agent)

    def dull(self, agent: str, dulled: Dulled | None) -> None:
        if (found := self.world.agents.get(agent)) and dulled and dulled.is_blind:
            self._list_in_sight(found, [])
            self.lose(found)
        super().dull(agent, dulled)

    def _numbers_of(self, agent: AgentView) -> Archetype:
        return agent.bound_archetype

    def removed(self, entity: EntityView) -> None:
        seen = self.world.bodies.rows["seen"]
        seen[entity.row] = NOBODY
        self._watching.pop(entity.row, None)
        if self.has_watchers_of_all:
            for agent in self.world.agents.values():
                if entity.id in (Perception.of(agent.state).in_sight or ()):
                    self._list_in_sight(agent, all_seen(agent))
        for row in (seen == entity.row).nonzero()[0].tolist():
            self.lose(self.world.agent_in(row))

    def _sort(self, entity: EntityView, sight: Sight | None, touch: Touch | None) -> None:
        """Gives a body its row and its column in the table of who notices whom."""
        cells, row = self.world.bodies.cells, entity.row
        self._notices = None
        self._watching.pop(row, None)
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
        world, grid, seen = self.world, self.world.grid, self.world.bodies["seen"]
        most = 1.0
        if self._concealments:
            most -= world.bodies.rows["range_cut"].min(initial=0)
        rows, scale = world.bodies.rows, sight_scale(world)
        scene = rows, self.cones, grid.opaque, grid.screening, self.notices, scale, float(most), world.frame
        if self.has_watchers_of_all:
            for row, found in groupby(look_round(*scene), itemgetter(0)):
                self._take_in(world.agent_in(row), list(found)[1:])
        news = look_all(*scene)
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
            if seen_key and (seen_key.value is not ids[now] or seen_key.holds):
                seen_key.store(ids[now], perception.noticed)
            if place_key:
                place_key.store(at, perception.noticed)

    @system("rules", order=5)
    def swivel(self) -> None:
        if self.has_swivels:
            swivel_all(self.world.bodies.rows, self.world.frame)

    def _take_in(self, agent: Agent, found: list[tuple[int, int, int, int]]) -> None:
        """The look of one that knows all that it sees."""
        world, own, cells = self.world, Perception.of(agent.state), self.world.bodies.cells
        before, known = cells["seen"][agent.row], own.in_sight or {}
        cones = {
            other: keeper
            for _, row, keeper, noticer in found
            if (other := world.ids[row]) in known or noticer != NOBODY
        }
        if not (cones or known):
            return
        entities, at = world.entities, agent.at
        nearest_first = sorted(cones, key=lambda one: (math.dist(at, entities[one].at), entities[one].row))
        self._list_in_sight(agent, nearest_first)
        was = None if before == NOBODY else world.ids[before]
        target, cause = self._choose(agent, nearest_first, was)
        for other in nearest_first:
            if other != target:
                memory.note(agent, other, entities[other].at)
        cells["seen"][agent.row] = now = entities[target].row if target else NOBODY
        cells["seen_cone"][agent.row] = cones[target] if target else 0
        if (before, now) != (NOBODY, NOBODY):
            self._report(agent, before, now, was in cones, cause)
        if senses_of(agent).memory and cones and not (target and agent.is_hostile_to(target)):
            memory.review(agent)

    def _list_in_sight(self, agent: Agent, others: list[str]) -> None:
        own, sight, log = Perception.of(agent.state), senses_of(agent).sight, self.world.log
        known = own.in_sight or {}
        if known.keys() == set(others) or sight is None:
            return
        now = {other: known.get(other, self.world.frame + 1) for other in others}
        log.turn_to(agent.id)
        for other in sorted(known.keys() ^ now.keys()):
            cause = log.add("sighted", other, now.get(other), None)
        own.in_sight, own.weighed = now or UNSET, own.weighed if now else UNSET
        agent.fill(sight.writes.all_seen, tuple(all_seen(agent)) if now else (), cause)

    def _choose(self, agent: Agent, others: list[str], was: str | None) -> tuple[str | None, int | None]:
        """Its target, and the event of the scores that decided it."""
        own, sight = Perception.of(agent.state), senses_of(agent).sight
        if not (sight and sight.choose and agent.mind and others):
            return was if was in others else next(iter(others), None), None
        scores = scores_of(agent.mind, sight.choose, others, was)
        old_scores, old_rival = own.weighed or ([], None)
        target, rival = choice_among(scores, was, old_rival, sight, self.world.frame)
        is_no_contest = target and len(scores) == len(old_scores) == 1
        if target == was and (is_no_contest or (scores, rival) == (old_scores, old_rival)):
            return target, None
        own.weighed = scores, rival
        return target, self.world.log.add_for(agent.id, "scored", target or "", (tuple(scores), rival))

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

    def _report(
        self, agent: Agent, before: int, now: int, still_sees: bool = False, cause: int | None = None
    ) -> None:
        """`still_sees` is for a target that it has turned from by choice, and has not lost."""
        world, kind, log = self.world, senses_of(agent), self.world.log
        own = Perception.of(agent.state)
        log.turn_to(agent.id)
        if still_sees and now == NOBODY:
            own.noticed = cause
        elif now != before and before != NOBODY and not still_sees:
            own.noticed = log.add("lost", world.ids[before], None, own.noticed)
            memory.predict(agent, world.ids[before], own.noticed)
        other, at = (None, None) if now == NOBODY else (world.ids[now], world.bodies.position(now))
        if other and now != before:
            own.noticed = log.add("saw", other, at, cause)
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
        for (team, attitude, wanted), watcher in self._watchers.items():
            sight = Sight(attitude=attitude, tags=wanted)
            for (other, tags), sort in self._sorts.items():
                table[watcher, sort] = sight.notices(attitude_of(team, other), tags)
        return table
