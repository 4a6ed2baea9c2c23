"""The handles that set the ranges of an agent's senses, and the angle of its cone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from behaviours.angles import bearing, direction
from behaviours.assets.files import Document
from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from behaviours.senses.perceiving import senses_of
from behaviours.senses.settings import Senses
from behaviours.senses.sight_settings import Sight
from runtime.features.senses.perceiving import eyes_of, sight_scale
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView
from studio.documents.changes import as_typed, value_at, with_value
from studio.documents.selection import Subject
from studio.editors.world.gestures.handles import Handle

SWEEP_RADIUS = 2.0  # Metres from an agent at which its sweep is shown.


@dataclass(frozen=True)
class SenseHandle:
    """The handle that sets the range of one of an agent's senses.

    It edits the agent's archetype; or its own placement, with Shift or where that already overrides.
    """

    agent: AgentView
    within: tuple[str, ...]  # The sense, and any part of it.
    field: str
    at: Point
    rides_along = True

    @property
    def sense(self) -> str:
        return self.within[0]

    @property
    def is_bound(self) -> bool:
        """Then its key sets it, and a drag must not."""
        if not self.agent.spec.bindings:
            return False
        fields = ("ahead", "aside") if self.field == "ahead" else (self.field,)
        return any(
            one.path[:-1] == self.within and one.path[-1] in fields for one in self.agent.spec.bindings
        )

    @property
    def title(self) -> str:
        return f"Change {self.sense}"

    @property
    def shape(self) -> str:
        return {"half_angle": "square", "sweep": "square", "turn": "diamond", "ahead": "diamond"}.get(
            self.field, "dot"
        )

    @property
    def hint(self) -> str:
        what = "eye's place" if self.field == "ahead" else self.field
        what = (what if self.within == ("sight",) else f"{self.within[-1]} {what}").replace("_", " ")
        if self.subject(False).place:
            return f"Drag to change the {what} of {self.agent.id}."
        return f"Drag: {what} of every {self.agent.placement.archetype}. Shift-drag: only {self.agent.id}."

    def subject(self, shift: bool) -> Subject:
        level, archetype = self.agent.world.level, self.agent.placement.archetype
        placed = level.agents[str(self.agent.source)]
        if placed.place[0] != "agents" and archetype:  # It has no placement of its own to override.
            shift = False
        is_own_part = self.within[1:] and value_at(placed.overrides, self.within) is not None
        if (
            shift
            or archetype is None
            or is_own_part
            or value_at(placed.overrides, (*self.within, self.field)) is not None
        ):
            return Subject(level.file, placed.place)
        return Subject(self.agent.world.project.library.file("archetypes", archetype))

    def moved(self, project: Project, to: Point, shift: bool) -> dict[str, Document]:
        subject = self.subject(shift)
        document = project.documents[subject.file]
        for name, value in self._values(to).items():
            if not replace(self, field=name).is_bound:
                document = with_value(document, (*subject.place, *self.within, name), value)
        return {subject.file: document}

    def _values(self, to: Point) -> dict[str, float]:
        return {self.field: as_typed(min(max(math.dist(self.agent.at, to), 0.5), 2048), 1)}


@dataclass(frozen=True)
class ConeHandle(SenseHandle):
    """The handle that sets one of a cone's angles or ranges, or where it starts."""

    sight: Sight
    eye: Point
    facing: float  # The cone's.

    def _values(self, to: Point) -> dict[str, float]:
        agent, sight = self.agent, self.sight
        distance = min(max(math.dist(self.eye, to), 0.5) / _light_on(agent), 2048)
        if self.field == "half_angle":
            return {"half_angle": max(1, abs(_turn(self.eye, self.facing, to)))}
        if self.field == "turn":
            return {"turn": _turn(self.eye, agent.facing, to)}
        if self.field == "sweep":
            return {"sweep": max(1, abs(_turn(agent.at, agent.placement.facing, to)))}
        if self.field == "ahead":
            (across, down), dx, dy = direction(_eyes_facing(agent)), to[0] - agent.at[0], to[1] - agent.at[1]
            moved = {"ahead": dx * across + dy * down, "aside": dy * across - dx * down}
            return {name: as_typed(min(max(metres, -8), 8), 1) for name, metres in moved.items()}
        if self.field == "lose_range":
            return {"lose_range": as_typed(max(distance, sight.range), 1)}
        if self.field == "near_range":
            return {"near_range": as_typed(min(distance, sight.range), 1)}
        values: dict[str, float] = {"range": as_typed(distance, 1)}
        if sight.lose_range is not None and self.within == ("sight",):
            values["lose_range"] = as_typed(distance + sight.keep_range - sight.range, 1)
        return values


def _turn(start: Point, facing: float, to: Point) -> int:
    return round((bearing(to[0] - start[0], to[1] - start[1]) - facing + 180) % 360 - 180)


def _eyes_facing(agent: AgentView) -> float:
    """The way by which the places of its eyes are measured."""
    return agent.placement.facing if agent.placement.mounted else agent.facing


def _light_on(agent: AgentView) -> float:
    """A cone's handles sit on it as it is drawn now, and set its ranges by day. In the pitch dark too."""
    return sight_scale(agent.world) or 1.0


def cone_handles(agent: AgentView) -> Iterator[Handle]:
    sight = senses_of(agent).sight
    if sight is None or not isinstance(agent.source, str):
        return
    light = _light_on(agent)
    for name, (cone, eye, facing) in zip(sight.all_cones, eyes_of(agent), strict=True):
        marks: list[tuple[str, float, float]] = [("range", 0, cone.range)]
        marks += [("half_angle", side * cone.half_angle, cone.range) for side in (-1, 1)]
        if name or cone.turn:
            marks.append(("turn", 0, 0.7 * cone.range))
        if not name and cone.keep > cone.range:
            marks.append(("lose_range", 0, cone.keep))
        if not name and sight.near_range is not None:  # To one side, so that it never lies under the range's.
            marks.append(("near_range", cone.half_angle / 2, min(sight.near_range, cone.range)))
        places = [(field, offset(eye, facing + turn, reach * light)) for field, turn, reach in marks]
        if cone.ahead or cone.aside:  # Or it would lie on the handle that moves the agent.
            ahead = offset(agent.at, _eyes_facing(agent), cone.ahead)
            places.append(("ahead", offset(ahead, _eyes_facing(agent) + 90, cone.aside)))
        if not name and sight.sweep:
            angles = (agent.placement.facing + side * sight.sweep for side in (-1, 1))
            places += [("sweep", offset(agent.at, angle, SWEEP_RADIUS)) for angle in angles]
        within = ("sight", "cones", name) if name else ("sight",)
        handles = (ConeHandle(agent, within, field, at, sight, eye, facing) for field, at in places)
        yield from (handle for handle in handles if not handle.is_bound)


def reach_handles(agent: AgentView) -> Iterator[SenseHandle]:
    """For hearing and reports, on the side towards the middle of the level, where they are most in view."""
    kind, grid, (x, y) = agent.bound_archetype, agent.world.grid, agent.at
    if not isinstance(agent.source, str):
        return
    if hearing := Senses.of(kind).hearing:
        across = math.copysign(hearing.range, grid.columns / 2 - agent.placement.at[0])
        yield SenseHandle(agent, ("hearing",), "range", (x + across, y))
    if reports := Senses.of(kind).reports:
        down = math.copysign(reports.range, grid.rows / 2 - agent.placement.at[1])
        yield SenseHandle(agent, ("reports",), "range", (x, y + down))
