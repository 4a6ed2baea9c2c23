"""Wakes each agent at the hour that its conditions asked about."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from behaviours.engine.clock import NEVER
from behaviours.projects.specs import AgentSpec
from levels.daylight import Daylight
from runtime.features.routines.archetype_fields import Timetable
from runtime.features.routines.clock import CLOCK, Clock, next_frame_at
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView, EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World


class SavedAlarms(msgspec.Struct):
    """What the feature saves."""

    alarms: dict[str, int] = {}


class Alarms(Clock, Feature):
    """The feature that keeps each agent's earliest alarm. Its conditions then ask again, and set the next."""

    saved_type = SavedAlarms

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._daylight: Daylight | None = None
        self.reset()

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        plans = (spec.plan for spec in loaded.specs.values() if spec.plan)
        return loaded.level.daylight is not None or any(CLOCK.label in plan.keys for plan in plans)

    def adopt(self) -> None:
        self._has_new_clock = self._daylight != self.world.level.daylight
        self._daylight = self.world.level.daylight

    def after_edit(self, agent: Agent, old: AgentSpec) -> None:
        if (
            self._has_new_clock
            or Timetable.of(old.archetype).routine != Timetable.of(agent.spec.archetype).routine
        ):
            tell_the_time(agent, "an edit")

    def reset(self) -> None:
        self._alarms: dict[str, int] = {}
        self._due: dict[int, set[str]] = {}

    def removed(self, entity: EntityView) -> None:
        self._alarms.pop(entity.id, None)

    def wake_at(self, agent: AgentView, hour: float) -> None:
        mind = agent.mind if isinstance(agent, Agent) else None
        is_asking = mind and CLOCK.label in mind.keys and self.world.engine.is_thinking(mind)
        if is_asking and (frame := next_frame_at(self.world, hour)) < self._alarms.get(agent.id, NEVER):
            self._set(agent.id, frame)

    def _set(self, agent: str, frame: int) -> None:
        self._alarms[agent] = frame
        self._due.setdefault(frame, set()).add(agent)

    @system("senses", order=1)
    def ring(self) -> None:
        world = self.world
        for own in sorted(self._due.pop(world.frame, ())):
            if self._alarms.get(own) == world.frame:
                del self._alarms[own]
                tell_the_time(world.agents[own], "the clock")

    def save(self) -> SavedAlarms:
        return SavedAlarms(dict(sorted(self._alarms.items())))

    def load(self, saved: SavedAlarms) -> None:
        self.reset()
        for agent, frame in saved.alarms.items():
            self._set(agent, frame)


def tell_the_time(agent: Agent, by: str, cause: int | None = None) -> None:
    """Has whatever in its tree reads the clock read it again."""
    world = agent.world
    if agent.mind and (key := agent.mind.keys.get(CLOCK.label)):
        world.log.turn_to(agent.id)
        key.set((world.hour, world.log.end), cause, (by,))


FEATURES = (Alarms,)
