"""The base of generators, which make the points that a query chooses from."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, ClassVar, NamedTuple

from behaviours.assets import limits
from behaviours.keys.types import Point, checked_point
from runtime.features.queries.contexts import Asker, CannotRun, Points, QueryContext, about, as_points
from runtime.features.queries.kernels import standing_room
from runtime.features.queries.pieces import Piece, metres


class Candidates(NamedTuple):
    """The points that a generator made, for a query to choose from."""

    points: Points
    ids: tuple[str, ...] = ()  # Of the entity at each point, if they are entities.


class Generator(Piece, frozen=True, kw_only=True):
    """The base of generators, which make the points that a query chooses from."""

    gives_entities: ClassVar[bool] = False

    around: Annotated[QueryContext, about("Its middle. With several, it makes points round each.")] = "self"
    radius: Annotated[float, metres("How far out it goes.", 0.1, 256)] = 6.0

    def generate(self, asker: Asker, middles: Points) -> Candidates:
        """By default, its `points` round each middle, without those in walls."""
        found: list[Point] = []
        for x, y in middles.tolist():
            if (points := self.points(asker, (x, y))) is None:
                raise TypeError("points returned None, and not a list of points")
            found += map(checked_point, islice(points, limits.QUERY_POINTS + 1))
            check_size(len(found))
        return Candidates(standing_room(asker.world.grid.solid, as_points(found), asker.radius))

    def points(self, asker: Asker, middle: Point) -> Iterable[Point]:
        raise NotImplementedError(f"{type(self).__name__} needs a points method")

    def size(self) -> int:
        """How many points it makes round one middle, or 0 if that depends on the world."""
        return 0


def too_many(count: int) -> str:
    past = count > limits.QUERY_POINTS
    return f"it makes {count:,} points, past the limit of {limits.QUERY_POINTS:,}" if past else ""


def check_size(count: int) -> None:
    if fault := too_many(count):
        raise CannotRun(fault)
