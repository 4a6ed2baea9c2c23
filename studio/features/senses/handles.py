"""The handles that set the ranges of an agent's senses, and the angle of its cone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.features.senses.archetype_fields import Senses, Sight
from runtime.features.senses.perceiving import senses_of, sight_scale
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView
from studio.documents.changes import as_typed, value_at, with_value
from studio.documents.selection import Subject
from studio.editors.world.gestures.handles import Handle


@dataclass(frozen=True)
class SenseHandle:
    """The handle that sets the range of one of an agent's senses.

    It edits the agent's archetype; or its own placement, with Shift or where that already overrides.
    """

    agent: AgentView
    sense: str
    field: str
    at: Point
    rides_along = True

    @property
    def title(self) -> str:
        return f"Change {self.sense}"

    @property
    def shape(self) -> str:
        return "square" if self.field == "half_angle" else "dot"

    @property
    def hint(self) -> str:
        what = (self.field if self.sense == "sight" else f"{self.sense} {self.field}").replace("_", " ")
        if self.subject(False).place:
            return f"Drag to change the {what} of {self.agent.id}."
        return f"Drag: {what} of every {self.agent.placement.archetype}. Shift-drag: only {self.agent.id}."

    def subject(self, shift: bool) -> Subject:
        level, archetype = self.agent.world.level, self.agent.placement.archetype
        placed = level.agents[str(self.agent.source)]
        if placed.place[0] != "agents" and archetype:  # It has no placement of its own to override.
            shift = False
        if shift or archetype is None or value_at(placed.overrides, (self.sense, self.field)) is not None:
            return Subject(level.file, placed.place)
        return Subject(self.agent.world.project.library.file("archetypes", archetype))

    def moved(self, project: Project, to: Point, shift: bool) -> dict[str, Document]:
        subject = self.subject(shift)
        document = project.documents[subject.file]
        for name, value in self._values(to, min(max(math.dist(self.agent.at, to), 0.5), 2048)).items():
            document = with_value(document, (*subject.place, self.sense, name), value)
        return {subject.file: document}

    def _values(self, to: Point, distance: float) -> dict[str, float]:
        return {self.field: as_typed(distance, 1)}


@dataclass(frozen=True)
class ConeHandle(SenseHandle):
    """The handle that sets the angle of a sight cone, or one of its ranges."""

    sight: Sight

    def _values(self, to: Point, distance: float) -> dict[str, float]:
        sight, distance = self.sight, min(distance / _light_on(self.agent), 2048)
        if self.field == "half_angle":
            return {"half_angle": max(1, round(self.agent.angle_to(to)))}
        if self.field == "lose_range":
            return {"lose_range": as_typed(max(distance, sight.range), 1)}
        if self.field == "near_range":
            return {"near_range": as_typed(min(distance, sight.range), 1)}
        values: dict[str, float] = {"range": as_typed(distance, 1)}
        if sight.lose_range is not None:
            values["lose_range"] = as_typed(distance + sight.keep_range - sight.range, 1)
        return values


def _light_on(agent: AgentView) -> float:
    """A cone's handles sit on it as it is drawn now, and set its ranges by day. In the pitch dark too."""
    return sight_scale(agent.world) or 1.0


def cone_handles(agent: AgentView) -> Iterator[Handle]:
    sight = senses_of(agent).sight
    if sight is None or not isinstance(agent.source, str):
        return
    places: list[tuple[str, float, float]] = [("range", 0, sight.range)]
    places += [("half_angle", side * sight.half_angle, sight.range) for side in (-1, 1)]
    if sight.keep_range > sight.range:
        places.append(("lose_range", 0, sight.keep_range))
    if sight.near_range is not None:  # To one side, so that it never lies under the range's.
        places.append(("near_range", sight.half_angle / 2, min(sight.near_range, sight.range)))
    for field, turn, reach in places:
        angle, (x, y), reach = math.radians(agent.facing + turn), agent.at, reach * _light_on(agent)
        yield ConeHandle(
            agent, "sight", field, (x + reach * math.cos(angle), y + reach * math.sin(angle)), sight
        )


def reach_handles(agent: AgentView) -> Iterator[SenseHandle]:
    """For hearing and reports, on the side towards the middle of the level, where they are most in view."""
    kind, grid, (x, y) = agent.spec.archetype, agent.world.grid, agent.at
    if not isinstance(agent.source, str):
        return
    if hearing := Senses.of(kind).hearing:
        across = math.copysign(hearing.range, grid.columns / 2 - agent.placement.at[0])
        yield SenseHandle(agent, "hearing", "range", (x + across, y))
    if reports := Senses.of(kind).reports:
        down = math.copysign(reports.range, grid.rows / 2 - agent.placement.at[1])
        yield SenseHandle(agent, "reports", "range", (x, y + down))
