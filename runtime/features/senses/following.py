"""Keeps a `Follower` on the keys of each agent whose senses follow some."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from behaviours.projects.specs import AgentSpec
from behaviours.senses import suspicion
from behaviours.senses.following import Follower
from behaviours.senses.perceiving import senses_of
from behaviours.trace.kinds import EventKind
from runtime.features.senses.traits import SenseTraits
from runtime.snapshots.entities import EntityView
from runtime.snapshots.event_kinds import event_kinds
from runtime.world.entities import Agent
from runtime.world.feature import Feature

if TYPE_CHECKING:
    from runtime.world.world import World


class KeyFollowing(Feature):
    """The feature that keeps a reader on each such key, so that it does nothing until one is written."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._followers: dict[int, Follower] = {}  # By row.

    def entered(self, agent: Agent) -> None:
        if follower := self._follow(agent):
            follower.start()

    def before_edit(self, agent: Agent, spec: AgentSpec) -> None:
        self.removed(agent)

    def after_edit(self, agent: Agent, old: AgentSpec) -> None:
        if follower := self._follow(agent):
            follower.start(old)

    def removed(self, entity: EntityView) -> None:
        if follower := self._followers.pop(entity.row, None):
            follower.stop()

    def reset(self) -> None:
        while self._followers:
            self._followers.popitem()[1].stop()

    def load(self, saved: None) -> None:
        self.reset()
        self.world.unstored.append(self._follow_all)  # By then the keys have their values.

    def _kinds(self) -> dict[str, EventKind]:
        return event_kinds(self.world.project)

    def _follow_all(self) -> None:
        for agent in self.world.agents.values():
            self._follow(agent)

    def _follow(self, agent: Agent) -> Follower | None:
        senses = senses_of(agent)
        if agent.spec.bindings:
            SenseTraits.of(self.world).tune(agent, senses)
        suspicion.fit_level(agent)
        if agent.mind is None or not (agent.spec.bindings or senses.suspicion or senses.memory):
            return None
        follower = self._followers[agent.row] = Follower(
            agent, agent.mind.keys, partial(SenseTraits.of(self.world).tune, agent), self._kinds
        )
        return follower
