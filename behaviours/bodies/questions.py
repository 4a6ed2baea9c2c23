"""The questions that a project's own nodes can ask alike in Skulk's world and in a game."""

from abc import ABC, abstractmethod
from typing import Any

from behaviours.keys.types import Point, checked_point


class Questions(ABC):
    """The base of an agent's surroundings. A target is a point or an entity's id, and may be None."""

    _agent: Any

    @abstractmethod
    def place_of(self, target: Point | str | None) -> Point | None: ...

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

    def _point(self, target: Point | str | None) -> Point | None:
        return self.place_of(target if target is None or isinstance(target, str) else checked_point(target))
