"""What a generator or a test is about, and where that is when a query runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from behaviours.custom.guarding import Fault
from behaviours.engine.dice import Dice
from behaviours.keys.declarations import KeySpec
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import Point
from levels.vectors import lengths

if TYPE_CHECKING:
    from runtime.paths.navigator import Navigator
    from runtime.snapshots.snapshot import Snapshot
    from runtime.snapshots.surroundings import Surroundings

Numbers = NDArray[np.float64]
Points = NDArray[np.float64]  # A row of x and y for each.

NAMED = ("self", "allies", "enemies")
# Of the allies, the enemies or a list, only this many, the nearest, are measured against.
MOST_PLACES = 32


class KeyContext(msgspec.Struct, frozen=True):
    """A context that takes its place from a key of the tree that runs the query."""

    key: Annotated[
        str,
        Meta(description="A key of the tree that runs the query: a point, an actor, or a list of either."),
    ]

    def __str__(self) -> str:
        return self.key


QueryContext = Literal["self", "allies", "enemies"] | KeyContext


def about(description: str, without: str = "facing") -> Meta:
    """Marks a field as a context, so that lint, renaming and the editor find it.

    If it is optional, the editor calls having none `without`.
    """
    return Meta(description=description, extra={"context": without})


def holds_places(key: KeySpec) -> bool:
    return (key.type.of or key.type).name in ("point", "actor")


def is_point(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and all(type(part) is float for part in value)


class CannotRun(Exception):
    """The error of a query that has nothing to work with. Its message says why."""


@dataclass
class Asker:
    """The agent, or the editor's probe, that runs a query."""

    world: Snapshot
    id: str
    team: str | None
    at: Point
    facing: float
    radius: float
    enemies: Sequence[Point]
    keys: Mapping[str, Any]  # By the names that the query uses.
    shared: Callable[[str], Any]  # The value of a team or world key by its subject, or None.
    dice: Dice
    on_fault: Callable[[Fault, str], None] | None = None  # For an error in a project's own generator or test.
    mind: MindView | None = None  # For expressions,
    scope: Mapping[str, KeySpec] = field(default_factory=dict)  # with the keys that they can name.

    @cached_property
    def surroundings(self) -> Surroundings:
        """Raises `CannotRun` for a probe that stands in for no agent."""
        if self.id not in self.world.agents:
            raise CannotRun("it asks what is round an agent, so select one")
        return self.world.agents[self.id].surroundings

    @cached_property
    def navigator(self) -> Navigator:
        """In its grid, the doors that would open for the agent are floor."""
        barred = agent.barred if (agent := self.world.agents.get(self.id)) else ()
        return self.world.planner.navigator_from(self.at, self.radius, barred)

    @cached_property
    def allies(self) -> NDArray[np.intp]:
        """The rows of the other agents that it is friendly with."""
        agents, attitude = self.world.agents.values(), self.world.loaded.settings.attitude
        teams = {
            team for team in {one.team for one in agents} if attitude(self.team or "", team) == "friendly"
        }
        return np.array([one.row for one in agents if one.team in teams and one.id != self.id], np.intp)

    def everywhere(self, context: QueryContext) -> Points:
        """All the places of a context. Raises `CannotRun` for a key that has none."""
        if isinstance(context, KeyContext):
            return as_points(self._places_in(context.key))
        if context == "allies":
            bodies = self.world.bodies
            return np.column_stack((bodies["x"][self.allies], bodies["y"][self.allies]))
        return as_points([self.at] if context == "self" else self.enemies)

    def places(self, context: QueryContext) -> Points:
        """As `everywhere`, nearest first and no more than `MOST_PLACES`."""
        found = self.everywhere(context)
        if len(found) < 2:
            return found
        return found[np.argsort(gaps(found, as_points([self.at]))[:, 0], kind="stable")[:MOST_PLACES]]

    def _places_in(self, key: str) -> list[Point]:
        if key not in self.keys:
            raise CannotRun(f"the tree has no key {key}")
        value = self.keys[key]
        if not (places := places_in(value, self.world)) and not isinstance(value, tuple):
            raise CannotRun(f"the key {key} " + ("is unset" if value is None else "holds no place"))
        return places


def places_in(value: Any, world: Snapshot) -> list[Point]:
    """Of a key's value. An actor that has gone has none."""
    items = value if isinstance(value, tuple) and not is_point(value) else (value,)
    return [
        one if is_point(one) else world.entities[one].at
        for one in items
        if is_point(one) or (isinstance(one, str) and one in world.entities)
    ]


def as_points(places: Sequence[Point]) -> Points:
    return np.array(places, np.float64).reshape(-1, 2)


def gaps(points: Points, places: Points) -> Numbers:
    """The distances, with a row for each point and a column for each place."""
    return lengths(points[:, :1] - places[:, 0], points[:, 1:] - places[:, 1])
