"""A game that speaks Skulk's attach protocol."""

import socket
from collections.abc import Sequence
from time import monotonic

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Problem
from behaviours.wire import messages as said
from behaviours.wire.addresses import LOOPBACK, USUAL_PORT, address_text, read_address
from behaviours.wire.link import AS_JSON, HELLO_BYTES, NEWS_BYTES, REQUEST_BYTES, Gone, Link
from behaviours.wire.parsing import BadMessage
from behaviours.wire.pausing import SILENCE
from runtime.debugging.breakpoints import Breakpoint, trigger_of
from runtime.debugging.recorded import RecordedSnapshot
from runtime.godot.editing import compiled_edit
from runtime.recording.recorder import DEFAULT_CAP, MEGABYTE
from runtime.targets.attached import AttachedTarget, Patience
from runtime.targets.receiving import Receiver
from runtime.world.command import Command
from runtime.world.commands import EditAssets, WriteKey

_CONNECT_SECONDS = 3.0
_ANSWER_SECONDS = 15.0
_BETWEEN_PINGS = 0.5
_BETWEEN_LATE_PINGS = 0.6 * SILENCE  # While it has yet to catch up.
_READING_SECONDS = 0.03  # In one poll, so that a window stays alive while it catches up.
_SERVED: dict[str, type[Command]] = {"write": WriteKey, "edit": EditAssets}


class GameTarget(AttachedTarget):
    """The studio's end of the attach protocol."""

    title = "A game that listens for Skulk"
    usual_address = address_text(LOOPBACK, USUAL_PORT)
    takes_token = True

    def __init__(self, name: str, link: Link, receiver: Receiver) -> None:
        assert receiver.recording is not None
        super().__init__(name, receiver.recording)
        self._link, self._receiver = link, receiver
        self.serves_pausing = "pause" in receiver.serves
        self.commands = tuple(command for own, command in _SERVED.items() if own in receiver.serves)
        self._waiting: int | None = None  # The frame before which the game waits at a trigger.
        self._stepping_to = 0
        self._watched = ""
        self._pinged = monotonic()

    @classmethod
    def connect(cls, address: str, token: str = "", patience: Patience = lambda: True) -> "GameTarget":
        try:
            place = read_address(address)
            address = address_text(*place)
            link = Link(socket.create_connection(place, _CONNECT_SECONDS), said.News, NEWS_BYTES, AS_JSON)
        except ConnectionRefusedError:
            message = "nothing is listening there; a game listens once it has called runner.listen()"
            raise BadInput(Problem(address, (), message)) from None
        except (OSError, ValueError) as error:
            message = f"cannot attach: {getattr(error, 'strerror', None) or error}"
            raise BadInput(Problem(address, (), message)) from None
        try:
            return cls(address, link, _greeted(link, token, patience))
        except (BadMessage, Gone, ValueError) as error:
            link.close(reason := str(error) or "it closed the connection")
            raise BadInput(Problem(address, (), f"cannot attach: {reason}")) from None

    def poll(self) -> None:
        if self.ending:
            return
        now = monotonic()
        self._link.flush()
        try:
            # What is unread may be the last of a game that has ended. A ping would then reset the
            # connection, and lose the rest.
            gap = _BETWEEN_PINGS if self._read(now + _READING_SECONDS) else _BETWEEN_LATE_PINGS
            if now > self._pinged + gap and not self._link.backlog:
                self._pinged = now
                self._ask(said.Ping())
        except BadMessage as error:
            self.close(str(error))
        except Gone:
            self.close("the game has gone")
        self.is_stepping &= self.recording.end < self._stepping_to and not self.ending

    def step(self) -> None:
        self._stepping_to = (self._stepping_to if self.is_stepping else self.recording.end) + 1
        self.is_paused = self.is_stepping = True
        self._ask(said.Step())

    def pause(self, paused: bool) -> None:
        super().pause(paused)
        self._ask(said.Pause() if paused else said.Resume())

    def set_breakpoints(self, points: Sequence[Breakpoint]) -> None:
        if self.serves_pausing:
            triggers = [trigger_of(point, self.recording.kinds) for point in points]
            self._ask(said.Breakpoints(triggers[: said.MOST_TRIGGERS]))

    def pass_over(self) -> None:
        if self._waiting is not None:
            self._ask(said.Pass(self._waiting))
            self._waiting = None

    def focus_on(self, agent: str) -> None:
        if agent != self._watched:
            self._watched = agent
            self._ask(said.Watch(agent))

    def send(self, command: Command) -> None:
        if isinstance(command, WriteKey):
            self._ask(said.Write(command.agent, command.key, command.value))
        elif isinstance(command, EditAssets):
            self._send_edit(command.documents)

    def keep_within(self, cap: int) -> None:
        super().keep_within(cap)
        if self.size > (most := 2 * max(cap, DEFAULT_CAP)):  # Only a later state lets the oldest part go.
            self.close(f'the game sent {most // MEGABYTE:,} MB with no "state"')

    def close(self, why: str = "you have detached") -> None:
        if not self.ending:
            self._link.close(why)
        super().close(why)

    def _send_edit(self, documents: dict[str, Document | None]) -> None:
        if "plans" not in self._receiver.serves:
            self._ask(said.Edit(documents))
            return
        running = RecordedSnapshot(self.recording).go_to(self.recording.latest).project
        try:
            self._ask(compiled_edit(running, documents))
        except BadInput as error:
            self.notices.append(f"That edit was not sent: {error.problems[0]}")

    def _ask(self, request: said.Message) -> None:
        if self.ending:
            return
        if self._link.backlog > 4 * REQUEST_BYTES:
            self.close("the game has stopped reading")
            return
        try:
            self._link.put(request, REQUEST_BYTES)
        except ValueError as error:
            self.notices.append(f"That was not sent: {error}.")
        self._link.flush()

    def _read(self, until: float) -> bool:
        """Returns whether it has caught up."""
        while (news := self._link.receive()) is not None:
            match news:
                case said.Bye(reason):
                    self.close(reason or "the game has left")
                case said.Waiting(frame):
                    self._waiting = frame
                case said.Running(reason):
                    self.is_paused = self.is_stepping = False
                    self.notices.append(f"The game went on by itself: {reason}.")
                case said.Refused(request, reason):
                    first_line = reason.partition("\n")[0]
                    self.notices.append(f"The game refused that {request}: {first_line}")
                case _:
                    self._receiver.take(news)
            if (latest := self._receiver.recording) and latest is not self._recording:
                self._recording, self._waiting, self._stepping_to, self._watched = latest, None, 0, ""
                return False
            if self.ending or monotonic() > until:
                return False
        return True


def _greeted(link: Link, token: str, patience: Patience) -> Receiver:
    link.put(said.Hello(said.PROTOCOL, token), HELLO_BYTES)
    receiver, until = Receiver(), monotonic() + _ANSWER_SECONDS
    while receiver.recording is None:
        link.flush()
        if isinstance(news := link.receive(), said.Bye):
            raise Gone(f"the game refused: {news.reason}")
        if news is None:
            link.wait(0.02)
        else:
            receiver.take(news)
        if not patience():
            raise Gone("it was cancelled")
        if receiver.recording is None and monotonic() > until:
            raise Gone(
                f"no answer came in {_ANSWER_SECONDS:g} s; a game answers only while it steps its runner"
            )
    return receiver
