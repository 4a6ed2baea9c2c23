"""What a search is asked, and what it answers. All of it is plain data, with times in seconds."""

from typing import Literal

import msgspec

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.world.gaits import Gait

DEFAULT_SECONDS = 180.0
MOST_SECONDS = 600.0
ARRIVED_WITHIN = 1.0  # Metres from the goal. A route ends in the middle of the goal's tile.
MOST_SPARE = 3.0  # Seconds. A moment with more than this to spare is not tight.


class Request(msgspec.Struct, frozen=True):
    """The question: can this agent get to this point unnoticed, within so much game time?"""

    agent: str
    to: Point
    level: str | None = None
    seconds: float = DEFAULT_SECONDS
    seed: int = 0
    start: Point | None = None  # By default, where the agent is placed.


class Step(msgspec.Struct, frozen=True):
    """One part of a route, with the times and places that it had when it was played."""

    kind: Literal["move", "wait", "door", "climb", "use", "distract"]
    time: float
    until: float
    at: Point
    to: Point  # Where it ends; for a distraction, where the noise is made.
    gait: Gait
    what: str = ""  # The door, the thing or the ability.
    use: str = ""


class CloseCall(msgspec.Struct, frozen=True):
    """A moment of a route, and by how much it misses being noticed there."""

    spare: float
    time: float
    at: Point
    by: str


class Route(msgspec.Struct, frozen=True):
    """A way to the goal that has been played unnoticed in the real simulation."""

    seconds: float
    steps: tuple[Step, ...]
    inputs: tuple[Document, ...]  # As a scenario has them.
    tightest: CloseCall | None = None  # None if it has `MOST_SPARE` or more all the way.
    is_measured: bool = True  # Not so for one from before an edit, which has only been played again.

    @property
    def spare(self) -> float:
        return self.tightest.spare if self.tightest else MOST_SPARE


class Measures(msgspec.Struct, frozen=True):
    """How hard it is. The tightest moment is a route's own."""

    starts_tried: tuple[float, ...]  # The delays with which the safest route was played again,
    starts_that_work: tuple[float, ...]  # and those with which it was still unnoticed.
    bottlenecks: tuple[tuple[Point, ...], ...]  # The stretches that there is no way round.
    guards: tuple[str, ...]
    guards_who_never_matter: tuple[str, ...]

    @property
    def share_of_starts(self) -> float:
        return len(self.starts_that_work) / len(self.starts_tried)


class Blocked(msgspec.Struct, frozen=True):
    """How far a search got that found no route, and what stopped it there."""

    at: Point
    time: float
    metres_left: float
    by: tuple[str, ...]  # The guards, the worst first.
    barrier: str = ""  # What was in the way, if it was not a guard, as a phrase.
    heading_for: str = ""  # The thing that it was after, if it was not making for the goal.
    way: tuple[Point, ...] = ()  # How it would get there. This has not been played.


class Answer(msgspec.Struct, frozen=True):
    """What a search has found so far. Once it `is_finished`, it has routes and measures, or is `blocked`."""

    request: Request
    quickest: Route | None = None
    safest: Route | None = None  # It is the quickest, if none was found with more to spare.
    measures: Measures | None = None
    blocked: Blocked | None = None
    is_finished: bool = False


class Progress(msgspec.Struct, frozen=True):
    """A report from a search that is under way."""

    doing: str
    share: float  # From 0 to 1. It never falls, and it jumps when a route is found.
    answer: Answer
