"""The handles of what a level places: agents, things and zones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.keys.types import Point
from levels.level import Level
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from studio.documents.changes import as_typed, value_at, with_value
from studio.documents.level_edits import snapped
from studio.documents.selection import Subject
from studio.editors.world.gestures.handles import Handle

_ARM = 1.1  # Metres from a body's edge to its facing handle.


@dataclass(frozen=True)
class _PlacedHandle:
    """The base class of the handles on an agent, thing or zone that a level places."""

    level: Level
    place: Place
    at: Point

    @property
    def rides_along(self) -> bool:
        return self.place[0] == "agents"

    def subject(self, shift: bool) -> Subject:
        return Subject(self.level.file, self.place)

    def _with(self, project: Project, field: str, value: object) -> dict[str, Document]:
        file = self.level.file
        if value_at(project.documents[file], (*self.place, "at")) is None:
            return {}
        return {file: with_value(project.documents[file], (*self.place, field), value)}


class MoveHandle(_PlacedHandle):
    """The handle that moves an agent, a thing or a zone."""

    title = "Move"
    hint = "Drag to move it. With Shift it does not snap."
    shape = ""

    def moved(self, project: Project, to: Point, shift: bool) -> dict[str, Document]:
        x, y = snapped(to, shift)
        grid = self.level.grid
        placed = next((one for one in self.level.agents.values() if one.place == self.place), None)
        needs_floor = self.place[0] == "agents" and not (placed and placed.placement.mounted)
        if not grid.holds(x, y) or (needs_floor and grid.blocker(x, y)):
            return {}  # It stays where it last fitted.
        return self._with(project, "at", [x, y])


@dataclass(frozen=True)
class FacingHandle(_PlacedHandle):
    """The handle that turns something that a level places."""

    centre: Point
    title = "Rotate"
    hint = "Drag to turn it. With Shift it does not snap to 15°."
    shape = "diamond"

    def moved(self, project: Project, to: Point, shift: bool) -> dict[str, Document]:
        degrees = math.degrees(math.atan2(to[1] - self.centre[1], to[0] - self.centre[0]))
        step = 1 if shift else 15
        return self._with(project, "facing", round(degrees / step) * step % 360)


class ZoneSizeHandle(_PlacedHandle):
    """The handle that resizes a zone."""

    title = "Resize zone"
    hint = "Drag to resize the zone."
    shape = "square"

    def moved(self, project: Project, to: Point, shift: bool) -> dict[str, Document]:
        corner = value_at(project.documents[self.level.file], (*self.place, "at"), to)
        sides = (max(0.5, end - start) for start, end in zip(corner, snapped(to, shift), strict=True))
        return self._with(project, "size", [as_typed(side) for side in sides])


def placed_handles(world: Snapshot, watched: AgentView | None) -> Iterator[Handle]:
    if watched and (placed := watched.placed) and placed.place[0] == "agents":
        angle, (x, y), arm = math.radians(watched.facing), watched.at, watched.radius + _ARM
        at = x + arm * math.cos(angle), y + arm * math.sin(angle)
        yield FacingHandle(world.level, placed.place, at, watched.at)
    yield from _still_handles(world.loaded)


@lru_cache(maxsize=1)  # Each paint asks.
def _still_handles(loaded: LoadedLevel) -> list[Handle]:
    level = loaded.level
    drawn = () if level.is_generated else level.document.get("things", ())
    things = zip(range(len(drawn)), level.things.values(), strict=False)
    found: list[Handle] = [MoveHandle(level, ("things", index), thing.at) for index, thing in things]
    for index, zone in enumerate(level.zones.values()):
        corner = zone.at[0] + zone.size[0], zone.at[1] + zone.size[1]
        found += MoveHandle(level, ("zones", index), zone.at), ZoneSizeHandle(level, ("zones", index), corner)
    return found
