"""The questions that a project's own nodes can ask alike in Skulk's world and in a game."""

from abc import ABC, abstractmethod
from typing import Any

from behaviours.bodies.interface import Bounds, SceneView
from behaviours.bodies.ways import breach_of
from behaviours.keys.types import Point, checked_point


class Questions(ABC):
    """The base of an agent's surroundings. A target is a point or an entity's id, and may be None."""

    _agent: Any
    _world: SceneView

    @abstractmethod
    def velocity_of(self, entity: str) -> Point | None: ...

    @abstractmethod
    def floor_near(self, point: Point) -> Point: ...

    @abstractmethod
    def _short_of_walls(self, start: Point, step: Point) -> Point: ...

    @abstractmethod
    def sight_is_clear(self, start: Point, end: Point) -> bool: ...

    @abstractmethod
    def way_to(self, point: Point, start: Point | None = None, partial: bool = False) -> list[Point]: ...

    def has_line_of_sight(self, target: Point | str | None, start: Point | None = None) -> bool:
        """Whether nothing opaque lies between the agent, or `start`, and a point or an entity."""
        end = self._point(target)
        return end is not None and self.sight_is_clear(
            self._agent.at if start is None else checked_point(start), end
        )

    def path_to(self, target: Point | str | None) -> list[Point]:
        """The corners of the path that the agent would take, from where it is; or none if it has no path."""
        return self.way_to(end) if (end := self._point(target)) else []

    def position_of(self, entity: str) -> Point | None:
        found = self._world.entities.get(entity)
        return found.at if found else None

    def place_of(self, target: Point | str | None) -> Point | None:
        return self.position_of(target) if isinstance(target, str) else target

    def place_after(self, entity: str, seconds: float) -> Point | None:
        """Where it will be if it keeps its velocity, short of any wall on the way."""
        at, velocity = self.position_of(entity), self.velocity_of(entity)
        if at is None or velocity is None:
            return None
        return self._short_of_walls(at, (velocity[0] * seconds, velocity[1] * seconds))

    def facing_of(self, entity: str) -> float | None:
        found = self._world.entities.get(entity)
        return found.facing if found else None

    def health_of(self, entity: str) -> float | None:
        found = self._world.agents.get(entity)
        return found.health if found else None

    def floor_towards(self, start: Point, step: Point) -> Point:
        """The end of a step, or just short of the first wall on the way."""
        return self.floor_near(self._short_of_walls(start, step))

    def keeps_within(self, bounds: Bounds, way: list[Point]) -> bool:
        return bool(way) and not breach_of(bounds, way)

    def has_patrol(self) -> bool:
        return self._agent.placement.patrol is not None

    def has_tag(self, entity: str, tag: str) -> bool | None:
        found = self._world.entities.get(entity)
        return tag in found.tags if found else None

    def number_of(self, entity: str, name: str) -> float | None:
        found = self._world.agents.get(entity)
        value = found.value_of(name) if found else None
        return float(value) if value is not None and type(value) in (int, float) else None

    def _point(self, target: Point | str | None) -> Point | None:
        return self.place_of(target if target is None or isinstance(target, str) else checked_point(target))
