"""What can be dragged in the world. Each handle knows where it is, and the edit that moving it makes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.project.project import Project
from runtime.snapshots.snapshot import Snapshot
from studio.documents.changes import value_at, with_value
from studio.documents.level_edits import snapped
from studio.documents.selection import Subject


class Handle(Protocol):
    """A point in the world view that can be dragged to edit the project."""

    @property
    def at(self) -> Point: ...

    @property
    def title(self) -> str:
        """The name of the undo step."""

    @property
    def hint(self) -> str: ...

    @property
    def shape(self) -> str:
        """A "square", "dot" or "diamond"; or "" if the world draws the thing itself."""

    @property
    def rides_along(self) -> bool:
        """Whether it moves with an agent, so that the game must hold still while it is dragged."""

    def subject(self, shift: bool) -> Subject:
        """What it edits."""

    def moved(self, project: Project, to: Point, shift: bool) -> dict[str, Document]: ...


@dataclass(frozen=True)
class WaypointHandle:
    """The handle that moves one waypoint of a patrol."""

    file: str
    patrol: str
    index: int
    at: Point
    title = "Move waypoint"
    shape = ""
    rides_along = False
    hint = "Drag to move this waypoint. With Shift it does not snap."

    def subject(self, shift: bool) -> Subject:
        return Subject(self.file, ("patrols", self.patrol, "points", self.index))

    def moved(self, project: Project, to: Point, shift: bool) -> dict[str, Document]:
        level, place = project.documents[self.file], self.subject(shift).place
        point = value_at(level, place)
        if point is None:
            return {}
        to_typed = snapped(to, shift)
        return {self.file: with_value(level, (*place, "at") if isinstance(point, dict) else place, to_typed)}


def waypoint_handles(world: Snapshot, patrols: list[str]) -> Iterator[Handle]:
    for name in patrols:
        for index, point in enumerate(world.level.patrols[name].points):
            yield WaypointHandle(world.level.file, name, index, point.at)
