"""Opens and shuts doors."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from levels.document import Zone
from runtime.features.doors.game_fields import DoorState
from runtime.features.doors.state import is_open
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.world import live_edits
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World


class Doors(Feature):
    """The feature that opens and shuts doors. A door does not close on anyone."""

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return bool(loaded.level.zones)

    def reset(self) -> None:
        self.world.update_state(unlocked=())

    @system("rules", order=80, every=0.1)
    def work_doors(self) -> None:
        for zone in self.world.level.zones.values():
            if zone.is_door:
                self._work(zone)

    def _work(self, door: Zone) -> None:
        world = self.world
        holders = _agents_in(world, self._zones(door.opened_by))
        is_unlocked = self._unlock(door, holders)
        tiles, was_open = door.solid_tiles(world.level.grid), is_open(world, door)
        opens = bool(is_unlocked or holders or (was_open and _agents_in(world, [door], touching=True)))
        if not tiles or opens == was_open:
            return
        others = {place: tile for place, tile in world.changed_tiles.items() if place not in tiles}
        world.show("door", door.id, opens, None)
        world.lay_tiles(others | dict.fromkeys(tiles, ".") if opens else others)
        if is_unlocked:
            live_edits.settle_on_new_ground(world)
        else:
            world.movement.door_moved(tiles, opens)

    def _unlock(self, door: Zone, holders: list[Agent]) -> bool:
        """Returns whether it is now open for good."""
        world, unlocked = self.world, DoorState.of(self.world.game_state).unlocked
        if door.id in unlocked:
            return True
        is_alone = door.latches_when_alone and any(
            sum(other.team == holder.team for other in world.agents.values()) == 1 for holder in holders
        )
        if not (is_alone or _agents_in(world, self._zones(door.unlocked_by))):
            return False
        world.update_state(unlocked=(*unlocked, door.id))
        return True

    def _zones(self, names: tuple[str, ...]) -> list[Zone]:
        zones = self.world.level.zones
        return [zones[name] for name in names if name in zones]


def _agents_in(world: World, zones: list[Zone], touching: bool = False) -> list[Agent]:
    if not zones:
        return []
    bodies, inside = world.bodies.rows, np.zeros(len(world.bodies), bool)
    edge = bodies["radius"] * touching
    for zone in zones:
        (x, y), (width, height) = zone.at, zone.size
        across = (bodies["x"] + edge >= x) & (bodies["x"] - edge < x + width)
        inside |= across & (bodies["y"] + edge >= y) & (bodies["y"] - edge < y + height)
    return [
        world.agent_in(row) for row in (bodies["present"] & bodies["collides"] & inside).nonzero()[0].tolist()
    ]


FEATURES = (Doors,)
