"""What the moving nodes and the senses ask of a world. Lengths are in metres."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from behaviours.engine.engine import Engine
from behaviours.engine.events import EventLog
from behaviours.keys.mentions import Mentions
from behaviours.keys.types import Point
from behaviours.projects.placements import Patrol

Channel = Literal["move", "face", "act"]
LINES = ("reach", "shoot", "see")  # What must be clear from where a move ends. The kernels number them so.
NO_ROW = -1
ERRAND_WITHIN = 0.3  # How near an agent comes to a place that a task has chosen for it.


class Bounds(NamedTuple):
    """The ring round a point that a move's path must keep inside."""

    middle: Point
    least: float = 0.0
    most: float | None = None


class Dulled(NamedTuple):
    """What something, such as sleeping in a bed, is doing to an agent's senses."""

    reason: str  # Such as "it was using bed (sleep)".
    is_blind: bool
    hearing: float  # The share of the usual distance from which it hears a noise.


class Table(Protocol):
    """The numbers of all bodies. `cells["x"][row]` is one of them."""

    @property
    def cells(self) -> Mapping[str, Any]: ...
    def set(self, row: int, **values: Any) -> None: ...
    def position(self, row: int) -> Point: ...


class Around(Protocol):
    """One agent's view of its world. An entity that is not there gives None."""

    def place_of(self, target: Point | str | None) -> Point | None: ...
    def sight_is_clear(self, start: Point, end: Point) -> bool: ...
    def shot_is_clear(self, end: Point) -> bool: ...
    def can_reach(self, point: Point) -> bool: ...
    def way_to(self, point: Point, start: Point | None = None, partial: bool = False) -> list[Point]: ...
    def keeps_within(self, bounds: Bounds, way: list[Point]) -> bool: ...
    def floor_near(self, point: Point) -> Point: ...
    def floor_towards(self, start: Point, step: Point) -> Point: ...
    def can_slide_to(self, point: Point) -> bool: ...
    def velocity_of(self, entity: str) -> Point | None: ...
    def any_floor(self, luck: float) -> Point | None: ...


class Mover(Protocol):
    """What carries out the orders that an agent has taken. It ends each with the agent's `finish`."""

    def go_to(
        self, agent: Any, target: Point | str, within: float, partial: bool, pace: float, line: int = 0
    ) -> None: ...
    def linger(self, agent: Any, target: Point | str, within: float, line: int) -> bool: ...
    def steer(self, agent: Any, direction: Point) -> None: ...
    def turn_to(self, agent: Any, target: Point | str | float, within: float, hold: bool = False) -> None: ...
    def stop(self, agent: Any, channel: Channel) -> None: ...
    def retreat(
        self, agent: Any, threat: Point, walk: float, least: float, enough: float = ...
    ) -> Point | None: ...


class SceneView(Protocol):
    """A frame of a world, in the present or the past."""

    @property
    def frame(self) -> int: ...
    @property
    def bodies(self) -> Table: ...
    @property
    def ids(self) -> Sequence[str] | Mapping[int, str]: ...  # By row.
    @property
    def entities(self) -> Mapping[str, Any]: ...
    @property
    def agents(self) -> Mapping[str, Any]: ...
    @property
    def dulled(self) -> Mapping[str, Dulled]: ...
    def carry_of(self, loudness: float) -> float:
        """How far a noise that is made now carries in the open."""


class Scene(SceneView, Protocol):
    """A world that is running."""

    @property
    def engine(self) -> Engine: ...
    @property
    def log(self) -> EventLog: ...
    @property
    def movement(self) -> Mover: ...
    @property
    def patrols(self) -> Mapping[str, Patrol]: ...
    @property
    def knowers(self) -> Mentions[int]:
        """The rows of the agents whose senses or orders hold each entity."""

    def show(self, kind: str, subject: str, detail: object, cause: int | None) -> int: ...
    def agents_near(self, point: Point, reach: float) -> Sequence[Any]: ...
    def within_call(self, teller: Any) -> Iterable[Any]:
        """At least all the agents that its report reaches, in the order they were created."""
