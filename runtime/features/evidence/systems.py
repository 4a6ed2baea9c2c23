"""Agents look for evidence."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.keys.values import Key
from behaviours.projects.specs import AgentSpec
from behaviours.senses import memory, suspicion
from behaviours.senses.perceiving import all_seen
from runtime.features.evidence import telling
from runtime.features.evidence.agent_fields import Finding, Findings
from runtime.features.evidence.archetype_fields import Evidence, sense_of
from runtime.features.evidence.clues import ClueKeeping
from runtime.features.evidence.events import evidence_words
from runtime.features.evidence.game_fields import Clue
from runtime.features.evidence.rules import (
    INTERVAL,
    clues_in,
    findings_of,
    found_before,
    found_by_team,
    hiding_place_of,
    kind_for,
    places_to_see,
    shows_in_dark,
    waiting_for,
    why_ignored,
)
from runtime.features.evidence.traits import AmissTraits
from runtime.features.senses.perceiving import can_see, cones_holding
from runtime.features.things.rules import holders_subject
from runtime.features.things.state import ThingKeys
from runtime.snapshots.entities import AgentView, EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

_PERIOD = frames(INTERVAL)
_MOST_SETTLED = 200_000


class Noticing(ClueKeeping):
    """The feature that runs all agents' sense for evidence. With no evidence about, it does nothing."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._watchers: set[int] = set()  # Their rows.
        self._sorts: dict[tuple[object, ...], tuple[str, Evidence]] = {}  # Teams and senses that heed alike.
        # Those that may have findings waiting, each with the keys that it will clear, if those are known.
        self._busy: dict[str, list[Key]] = {}
        # These two only save work. By a clue's event, whether anyone heeds it and if it shows in the dark;
        self._heeded: dict[int, tuple[bool, bool]] = {}
        self._settled: set[tuple[int, int]] = set()  # and each watcher's row with one that is no news to it.

    def adopt(self) -> None:
        super().adopt()
        self._watchers, self._sorts, self._heeded, self._settled = set(), {}, {}, set()

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        if sense := sense_of(spec.archetype):
            self._watchers.add(agent.row)
            if (sort := (spec.archetype.team, sense.kinds, sense.whose)) not in self._sorts:
                self._sorts[sort], self._heeded = (spec.archetype.team, sense), {}
            if Findings.of(agent.state).evidence_waiting:
                self._busy[agent.id] = []

    def after_edit(self, agent: Agent, old: AgentSpec) -> None:
        sense, was = sense_of(agent.spec.archetype), sense_of(old.archetype)
        if not (sense and agent.mind):
            telling.drop(agent, waiting_for(agent), None)
        elif waiting_for(agent) and (not was or was.writes != sense.writes):
            telling.show(agent, sense)

    @system("rules", order=5000)  # After all that can kill.
    def notice(self) -> None:
        world = self.world
        is_due = world.frame % _PERIOD == 0
        if world.frame % FRAMES_A_SECOND == 0:
            for agent in filter(None, map(world.agents.get, sorted(self._busy))):
                if sense := sense_of(agent.bound_archetype):
                    telling.let_go_of_stale(agent, sense)
        if self._busy:
            self._move_on(self._busy if is_due else world.engine.thought)
        if things := ThingKeys.find(world):
            things.settle()
        self.follow_bodies(is_due)
        if is_due:
            self.forget_remains()
        if (is_due or self.changed_in == world.frame) and (clues := clues_in(world)):
            self._look(clues, is_due)

    def _move_on(self, agents: Iterable[str]) -> None:
        busy = self._busy
        for own in sorted(own for own in agents if own in busy and not _all_set(busy[own])):
            agent = self.world.agents.get(own)
            sense = sense_of(agent.spec.archetype) if agent else None
            if agent and sense and Findings.of(agent.state).evidence_waiting:
                busy[own] = telling.move_on(agent, sense)
            else:
                del busy[own]

    def _look(self, clues: dict[str, Clue], is_due: bool) -> None:
        """Between looks, only at what has happened in this frame."""
        world, frame, sought, in_dark = self.world, self.world.frame, [], []
        if len(self._settled) + len(self._heeded) > _MOST_SETTLED:
            self._heeded, self._settled = {}, set()
        for what, clue in clues.items():
            if (is_due or clue.frame == frame) and not hiding_place_of(world, what):
                is_heeded, shows = self._heeded.get(clue.event) or self._weigh(what, clue)
                if is_heeded or clue.frame == frame:
                    sought.append((what, clue))
                    in_dark.append(shows)
        if not sought:
            return
        places, owners = places_to_see(world, [clue.row for _, clue in sought])
        pairs = cones_holding(world, places, np.fromiter(self._watchers, np.int64), np.array(in_dark)[owners])
        events, settled = [clue.event for _, clue in sought], self._settled
        in_view = zip(pairs[:, 0].tolist(), owners[pairs[:, 1]].tolist(), strict=True)
        unsettled = {(row, index) for row, index in in_view if (row, events[index]) not in settled}
        settled.update((row, events[index]) for row, index in unsettled)
        self._take_in([(world.agent_in(row), sought[index][0], sought[index][1]) for row, index in unsettled])

    def _weigh(self, what: str, clue: Clue) -> tuple[bool, bool]:
        is_heeded = any(not why_ignored(self.world, *sort, clue, False) for sort in self._sorts.values())
        self._heeded[clue.event] = found = is_heeded, shows_in_dark(self.world, what, clue)
        return found

    def _take_in(self, in_view: list[tuple[Agent, str, Clue]]) -> None:
        """The nearest go first, since one may notice it for its whole team."""
        world, changed = self.world, dict[str, Clue]()
        news: dict[Agent, tuple[Evidence, list[tuple[str, float, int]]]] = {}
        in_view.sort(
            key=lambda one: (math.dist(one[0].at, world.bodies.position(one[2].row)), one[0].row, one[1])
        )
        for agent, what, clue in in_view:
            sense, clue, team = sense_of(agent.bound_archetype), changed.get(what, clue), agent.team or ""
            assert sense is not None
            is_happening = clue.frame == world.frame
            if why_ignored(world, team, sense, clue, is_happening) or clue.doer == agent.id:
                continue
            kind, finder = kind_for(sense, clue, is_happening), found_by_team(agent, clue)
            # No one overlooks a killing in front of it.
            is_shared = sense.reaction_to(kind).once_for == "team" and kind == clue.kind
            if found_before(agent, what, clue) or (finder and is_shared):
                continue
            if not finder:
                others = (one for one in clue.finders if one[0] != team)
                changed[what] = replace(clue, finders=(*others, (team, agent.id, world.frame, clue.event)))
            news.setdefault(agent, (sense, []))[1].append(self._find(agent, sense, what, clue, kind))
        if changed:
            world.update_state(clues=clues_in(world) | changed)
        for agent, (sense, own) in news.items():
            telling.tell(agent, sense, own)
            self._busy[agent.id] = []

    def _find(
        self, agent: Agent, sense: Evidence, what: str, clue: Clue, kind: str
    ) -> tuple[str, float, int]:
        world, reaction, doer = self.world, sense.reaction_to(kind), clue.doer
        is_seen = clue.frame == world.frame and (doer in all_seen(agent) or can_see(agent, doer))
        found = Finding(
            kind, world.bodies.position(clue.row), doer if is_seen else "", world.frame, clue.event
        )
        Findings.of(agent.state).evidence_found = findings_of(agent) | {what: found}
        event = world.log.add_for(agent.id, "found_evidence", what, tuple(found), clue.event)
        if is_seen:
            memory.remember(agent, doer, world.entities[doer].at, event)
        if gravity := reaction.gravity(kind):
            suspicion.change(agent, gravity, evidence_words(kind, what), event, reaction.up_to)
        return what, gravity, event


def _all_set(keys: list[Key]) -> bool:
    return bool(keys) and all(key.value for key in keys)


class LiveAmiss(AmissTraits, Feature):
    """The feature that wakes whoever asked whether a thing is amiss, when that leaves the world."""

    def removed(self, entity: EntityView) -> None:
        things = ThingKeys.of(self.world)
        if key := things.keys.get(holders_subject(entity.id)):
            things.wake_watchers(key, entity.id)


FEATURES = (LiveAmiss, Noticing)
