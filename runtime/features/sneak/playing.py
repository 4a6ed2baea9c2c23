"""Plays inputs in the real simulation, and stops at whatever spoils a route."""

from collections.abc import Callable

import msgspec

from behaviours.assets.files import Document
from runtime.features.sneak.noticing import Lookout, Notice
from runtime.features.sneak.planning import in_seconds
from runtime.scenarios.frames import Frame
from runtime.scenarios.running import Stopped
from runtime.world.command import Command
from runtime.world.world import World


class Spoilt(Exception):
    """The signal that a route has gone wrong."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice.words)
        self.notice = notice


class WatchedRun:
    """A run with the intruder in it, which keeps the inputs that it is given."""

    def __init__(self, world: World, intruder: str, stopped: Callable[[], bool]) -> None:
        self.world, self.agent, self._stopped = world, world.agents[intruder], stopped
        self.inputs: list[Document] = []
        self._frame, self._lookout = Frame(world), Lookout(self.agent)
        self._was_lost = world.outcome == "lost"

    def send(self, command: Command) -> None:
        """The world is given what is kept, so that it runs as it would from a scenario."""
        fields = msgspec.structs.fields(command)
        given = {one.name: value for one in fields if (value := getattr(command, one.name)) != one.default}
        plain = msgspec.json.decode(msgspec.json.encode(given))
        self.world.send(document := {"type": type(command).__name__, **plain})
        self.inputs.append({"time": in_seconds(self.world.frame), **document})

    def step(self) -> None:
        """Raises `Spoilt`."""
        if self._stopped():
            raise Stopped
        self.world.step()
        self._frame.catch_up()
        if notice := self._lookout.look(self._frame):
            raise Spoilt(notice)
        if self.agent.id not in self.world.agents:
            raise self.mishap("it was struck down")
        if self.world.outcome == "lost" and not self._was_lost:
            raise self.mishap("the game was lost")
        for one in self._frame.happenings:
            if one.kind == "reject" and one.agent == self.agent.id:
                raise self.mishap(f"its {one.subject} was refused: {one.detail}")

    def step_to(self, frame: int) -> None:
        while self.world.frame < frame:
            self.step()

    def mishap(self, words: str) -> Spoilt:
        return Spoilt(Notice(self.world.frame - 1, "", "", words))
