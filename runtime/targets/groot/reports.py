"""What passes between a target and the thread that talks to its program."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from behaviours.btcpp.monitoring.boards import Dump
from behaviours.btcpp.monitoring.program_tree import ProgramTree
from behaviours.btcpp.monitoring.transitions import Records
from runtime.targets.groot.hooks import Spot, Wanted


class Opened(NamedTuple):
    """A connection has been made. Times are those of `monotonic`."""

    tree: ProgramTree
    began: float  # What the program's transitions count from.
    orders: "Orders"


class Batch(NamedTuple):
    """The transitions up to a time."""

    at: float
    transitions: Records
    has_gap: bool  # Some were lost, before or among them.
    statuses: Records | None  # After a gap: those of all the nodes, at some time during these.


class Dumped(NamedTuple):
    """The blackboards' values."""

    dump: Dump


class Forced(NamedTuple):
    """The results that are forced from now on, by uid."""

    results: Mapping[int, str]


class Held(NamedTuple):
    """The program waits at a hook. All that it did before has been reported."""

    spot: Spot


class Released(NamedTuple):
    """It goes on."""

    at: float


class Closed(NamedTuple):
    """The connection has been lost. With a cause, it will not be made again."""

    cause: str = ""


Report = Opened | Batch | Dumped | Forced | Held | Released | Closed | str  # Text is for the user.


class Plan(NamedTuple):
    """The hooks that are wanted, and the results that they force, whether by themselves or after a hold."""

    hooks: Wanted
    forced: Mapping[int, str]


class Orders:
    """What the debugger wants of one connection, and what is known of its hooks. Each has one writer."""

    def __init__(self) -> None:
        self.plan = Plan({}, {})
        self.releases: deque[str] = deque()  # The result with which to go on from each hold.
        self.holds_after: bool | None = None
        self.hears_notices = False
