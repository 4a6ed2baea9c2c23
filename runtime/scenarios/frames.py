"""The frame that has just run, as those who watch a scenario see it."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple

from runtime.world.world import World

_REPEATED = ("start", "success", "failure", "enter", "leave")


class Happening(NamedTuple):
    """A lighter `Event`. `turn` is its place in the frame."""

    turn: int
    agent: str
    kind: str
    subject: str
    detail: Any


class Frame:
    """The frame of a scenario that has just run: its world and its events."""

    def __init__(
        self, world: World, death_kinds: Container[str] = (), stopped: Callable[[], bool] = bool
    ) -> None:
        self.world = world
        self.stopped = stopped  # For a fact that takes long to ask, whether the run has been given up.
        self.number = -1
        self.happenings: list[Happening] = []
        self.dead: set[str] = set()
        self.notes: dict[object, Any] = {}  # What facts keep from one frame to the next: see `Fact.follow`.
        self._death_kinds = death_kinds
        self._read = world.log.end
        self._whose = ""

    def catch_up(self) -> None:
        log = self.world.log
        self.number, self.happenings = self.world.frame - 1, []
        for turn, record in enumerate(log.records[self._read - log.dropped :]):
            if isinstance(record, str):
                self._whose = record
            else:
                self.happenings.append(Happening(turn, self._whose, *record[:3]))
                if record[0] in self._death_kinds:
                    self.dead.add(self._whose)
        turn, self._read = log.end - self._read, log.end
        logged = {one.agent for one in self.happenings if one.kind == "start"}
        for mind in self.world.engine.minds.values():
            if mind.id in logged:
                continue
            for record in mind.repeating:  # The log leaves repeats out.
                if record[0] in _REPEATED:
                    self.happenings.append(Happening(turn := turn + 1, mind.id, *record[:3]))
