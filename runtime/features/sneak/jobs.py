"""The pieces of work that a search is made of, and their results. A result follows from its job alone."""

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import Problem
from behaviours.keys.types import Point
from runtime.features.sneak.answers import Blocked, CloseCall, Step
from runtime.features.sneak.barriers import Site
from runtime.paths.doors import Tile


class Checkpoint(msgspec.Struct, frozen=True):
    """A moment that the intruder has really got to, unnoticed."""

    frame: int
    state: bytes  # The world's, as JSON.


class Stop(msgspec.Struct, frozen=True):
    """Where a leg of a route ends, and what is done there: a use, a distraction or nothing."""

    tiles: tuple[Tile, ...]  # Any of them will do.
    errand: str = ""  # The thing or the zone, if it is an errand.
    site: Site | None = None
    ability: str = ""
    aim: Point | None = None
    not_before: int = 0  # A frame.

    @property
    def is_goal(self) -> bool:
        return not (self.errand or self.ability)


class Option(msgspec.Struct, frozen=True):
    """A stop that could be next, with a guess at the frames that it and the rest of the way would take."""

    stop: Stop
    frames: float
    is_barred: bool = False  # Someone else would have to open the way to it.


class Leg(msgspec.Struct, frozen=True):
    """A part of a route that has been played, from one stop to the next."""

    stop: Stop
    end: Checkpoint
    inputs: tuple[Document, ...]
    steps: tuple[Step, ...]
    tiles: tuple[Tile, ...] = ()
    tightest: CloseCall | None = None


class Begin(msgspec.Struct, frozen=True):
    """The job of checking the request, and of getting the intruder ready."""


class Attempt(msgspec.Struct, frozen=True):
    """The job of getting from a checkpoint to a stop, by way of a distraction if it has one."""

    start: Checkpoint
    stop: Stop
    patience: int  # How many frames longer it may take than it would with no guards.
    distraction: Stop | None = None
    margins: tuple[int, ...] = (0,)  # The ticks to have to spare; it takes the first that can be had.
    deadline: int | None = None  # The frame by which the goal must be reached, if sooner than was asked.


class Outcome(msgspec.Struct, frozen=True, tag=True):
    """The result of a `Begin` or an `Attempt`. If it is `blocked`, it may still have made its distraction."""

    legs: tuple[Leg, ...] = ()
    options: tuple[Option, ...] = ()  # Where to go next; or if it is blocked, distractions to try.
    blocked: Blocked | None = None
    frames_left: float = 0.0  # From where it was blocked, by estimate.
    could_wait: bool = False  # More patience might have helped.
    caught_by: int | None = None  # A frame by which it is noticed, whatever it does.


class Replay(msgspec.Struct, frozen=True):
    """The job of playing a whole route from the start, so many frames late."""

    inputs: bytes  # As JSON.
    frames: int
    delay: int = 0


class Verdict(msgspec.Struct, frozen=True, tag=True):
    """The result of a `Replay`."""

    blocked: Blocked | None = None


class Survey(msgspec.Struct, frozen=True):
    """The job of finding what one leg cannot get round, and who bears on it."""

    start: Checkpoint
    origin: Tile  # Where the whole route began.
    tiles: tuple[Tile, ...]  # Of the leg.
    trodden: tuple[Tile, ...]  # By any route that was found.
    frames: int  # For how long the guards are watched.
    arrival: int  # The frame at which the quickest route gets to the goal.


class Findings(msgspec.Struct, frozen=True, tag=True):
    """The result of a `Survey`."""

    passed_from_here: tuple[Tile, ...]  # By every way from the leg's start to the goal or to any errand.
    passed_anyhow: tuple[Tile, ...]  # By every way from the origin to the goal, though all gates were open.
    choices: int  # Of where to go next.
    guards: tuple[str, ...]
    who_matter: tuple[str, ...]


class Trouble(msgspec.Struct, frozen=True, tag=True):
    """What a worker sends back in place of raising `BadInput`."""

    problems: tuple[Problem, ...]


Job = Begin | Attempt | Replay | Survey
Result = Outcome | Verdict | Findings
