"""Where agents start, and the patrols that they walk."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import labelled, naming, number
from behaviours.assets.files import Document
from behaviours.assets.json_text import REPEATED
from behaviours.assets.problems import DUPLICATE_ID, Place, Report, quoted

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
Length = Annotated[float, Meta(gt=0, le=1e6)]
Position = tuple[Coordinate, Coordinate]
Degrees = Annotated[float, Meta(ge=-3600, le=3600, extra={"unit": "°"})]


class Waypoint(msgspec.Struct, frozen=True, gc=False):
    """A point of a patrol, where an agent can wait and turn."""

    at: Annotated[Position, Meta(description="Where it is."), labelled("Position")]
    wait: Annotated[float, number("How long an agent stays there.", "s", 0, 1e6), labelled("Waits for")] = 0.0
    facing: Annotated[
        Degrees | None,
        Meta(description="Which way an agent turns there. 0 is to the right and 90 is down."),
        labelled("Turns to face"),
    ] = None


class PatrolFields(msgspec.Struct, frozen=True):
    """A patrol: its points, and the order in which an agent walks them."""

    points: Annotated[list[Position | Waypoint], Meta(min_length=1)]
    mode: Annotated[
        Literal["loop", "ping_pong", "ping-pong", "once"],
        Meta(description="What follows the last point."),
        labelled("At the end", choices={"loop": "start again", "ping_pong": "walk back", "once": "stop"}),
    ] = "loop"


class Placement(msgspec.Struct, frozen=True, gc=False):
    """A placed agent. Any other field overrides its archetype's."""

    at: Annotated[Position, Meta(description="Where it starts."), labelled("Position")]
    id: Annotated[str, Meta(description="What trees, missions and scenarios call it.")] = ""
    archetype: Annotated[str | None, naming("archetypes", "The kind of agent that it is.")] = None
    facing: Annotated[Degrees, Meta(description="0 is to the right and 90 is down.")] = 0.0
    patrol: Annotated[str | None, naming("patrols", "The patrol it walks.")] = None
    mounted: Annotated[
        bool,
        Meta(description="It cannot move, and can be put in a wall, from whose face it sees out."),
        labelled("Mounted in place"),
    ] = False


class Patrol(msgspec.Struct, frozen=True, gc=False):
    """A checked patrol, with each of its points as a waypoint."""

    mode: str
    points: tuple[Waypoint, ...]


class PlacedAgent(msgspec.Struct, frozen=True, gc=False):
    """An agent of a level: its placement, its overrides of its archetype, and its place in the file."""

    placement: Placement
    overrides: Document
    place: Place


def checked_patrol(fields: PatrolFields) -> Patrol:
    points = tuple(point if isinstance(point, Waypoint) else Waypoint(point) for point in fields.points)
    return Patrol(fields.mode.replace("-", "_"), points)


class Area(msgspec.Struct, frozen=True):
    """A named rectangle."""

    id: Annotated[str, Meta(description="What expressions, missions and doors call it.")]
    at: Annotated[Position, Meta(description="Its top left corner."), labelled("Position")]
    size: Annotated[tuple[Length, Length], Meta(description="Its width and height.")]

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.at[0] < self.size[0] and 0 <= y - self.at[1] < self.size[1]


def check_patrol_names(names: Iterable[str], file: str, report: Report) -> None:
    for name in names:
        if name.endswith(REPEATED):
            message = f"duplicate name {quoted(name.rstrip(REPEATED))}; an earlier patrol has it too"
            report.error(file, ("patrols", name), message, DUPLICATE_ID)
