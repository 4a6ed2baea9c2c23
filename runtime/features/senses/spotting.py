"""Counts the times that the players are spotted."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from behaviours.engine.clock import frames
from behaviours.senses.perceiving import all_seen
from behaviours.senses.settings import Senses
from runtime.features.senses.columns import ALERT
from runtime.features.senses.game_fields import SpottedState
from runtime.kernels.bodies import NOBODY
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

_ESCAPE = frames(10)  # Unseen for this long, the players can be spotted anew.


def is_stealthy(loaded: LoadedLevel) -> bool:
    """Whether it is a game in which being spotted counts: someone grows suspicious, or a mission asks."""
    level, kinds = loaded.level, [spec.archetype for spec in loaded.specs.values()]
    if not (level.objective or level.missions) or not any(kind.player for kind in kinds):
        return False
    is_asked = any("times_spotted" in one.done_when + one.fails_when for one in level.missions.values())
    return is_asked or any(Senses.of(kind).suspicion for kind in kinds)


class SavedSpotting(msgspec.Struct):
    """What the feature saves."""

    last_spotted: int | None = None


class Spotting(Feature):
    """The feature that counts each time that an enemy who is alert has a player in sight."""

    saved_type = SavedSpotting

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._last: int | None = None

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return is_stealthy(loaded)

    @system("rules", order=85, every=0.1)
    def count(self) -> None:
        world, bodies = self.world, self.world.bodies.rows
        # One with no suspicion to build up is alert as soon as it sees.
        is_alert = (bodies["alertness"] == ALERT) | (bodies["alert_at"] == 0)
        rows = (bodies["present"] & bodies["collides"] & is_alert & (bodies["seen"] != NOBODY)).nonzero()[0]
        if world.outcome is None and any(map(self._sees_a_player, rows.tolist())):
            if self._last is None or world.frame - self._last > _ESCAPE:
                world.update_state(times_spotted=SpottedState.of(world.game_state).times_spotted + 1)
            self._last = world.frame

    def _sees_a_player(self, row: int) -> bool:
        agent = self.world.agent_in(row)
        seen = (self.world.agents.get(own) for own in all_seen(agent) if agent.is_hostile_to(own))
        return not agent.spec.archetype.player and any(one and one.spec.archetype.player for one in seen)

    def save(self) -> SavedSpotting:
        return SavedSpotting(self._last)

    def load(self, saved: SavedSpotting) -> None:
        self._last = saved.last_spotted
