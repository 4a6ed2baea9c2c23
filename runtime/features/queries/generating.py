"""The base of generators, which make the points that a query chooses from."""

from typing import Annotated, ClassVar, NamedTuple

from behaviours.assets import limits
from runtime.features.queries.contexts import Asker, CannotRun, Points, QueryContext, about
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
        raise NotImplementedError

    def size(self) -> int:
        """How many points it makes round one middle, or 0 if that depends on the world."""
        return 0


def too_many(count: int) -> str:
    past = count > limits.QUERY_POINTS
    return f"it makes {count:,} points, past the limit of {limits.QUERY_POINTS:,}" if past else ""


def check_size(count: int) -> None:
    if fault := too_many(count):
        raise CannotRun(fault)
