"""What a game does for the studio that is attached to it."""

import logging
import re
from contextlib import suppress
from time import monotonic
from typing import Any, Protocol

from msgspec.structs import replace

from behaviours.assets.files import Document
from behaviours.assets.problems import quoted
from behaviours.trace.chunks import PackedChunk
from behaviours.trace.header import Header
from behaviours.trace.sinks import Sink
from behaviours.wire import messages as said
from behaviours.wire.link import BACKLOG_BYTES, NEWS_BYTES, REQUEST_BYTES, Gone, Link
from behaviours.wire.parsing import BadMessage
from behaviours.wire.pausing import Pausing
from behaviours.wire.triggers import Triggers

_LOG = logging.getLogger("behaviours")
_ASSET = re.compile(r"[a-z_]+/([^./\\:\0][^/\\:\0]*/)*[^/\\:\0]+\.json|project\.json")
# Each chunk has a cost of its own, so more than so many agents are sent only every few frames;
_FEW, _CROWD_FRAMES = 200, 4
_STILL_FRAMES = 15  # and less often while no body moves, as there is no motion to keep smooth.
_CROWD_SECONDS = 0.3  # But they wait no longer than this, in a game that is slow or in a menu.
_READING_SECONDS = 0.002  # Between two frames. The rest of a flood of requests waits.


class Served(Protocol):
    """What a listener needs of a runner."""

    _engine: Any

    @property
    def agents(self) -> Any: ...
    def subscribe(self, sink: Sink) -> None: ...
    def unsubscribe(self, sink: Sink) -> None: ...
    def flush(self) -> None: ...
    def focus_on(self, agent: str) -> None: ...
    def apply(self, command: Document) -> str: ...


class Serving:
    """A sink that sends the trace to a studio, and carries out its requests."""

    def __init__(self, link: Link, runner: Served) -> None:
        self.link, self._runner, self._engine = link, runner, runner._engine
        self.has_ended = False
        self._trouble = ""  # Why it must end. A sink cannot leave while it is being given a chunk.
        self._pausing, self._triggers = Pausing(), Triggers()
        self._checked = self._engine.log.end  # The first event that no trigger has been tried on.
        self._sent, self._sent_at = self._engine.frame, monotonic()  # The frame and time of the latest send.
        self._is_moving = True  # A body moved in the latest chunk that had any frames.
        link.limit = REQUEST_BYTES
        self._put(said.Welcome(said.PROTOCOL, ["pause", "write", "edit"]))
        self._is_recorded = False
        with suppress(UnicodeError):
            runner.subscribe(self)

    def begin(self, header: Header) -> None:
        self._is_recorded, self._checked = True, self._engine.log.end
        self._pausing.begin_run(self._engine.frame)
        self._put(
            said.Begin(
                header.documents, header.format, header.release, header.seed, header.built_in, header.own
            )
        )

    def add(self, chunk: PackedChunk) -> None:
        if chunk.ready:
            self._is_moving = bool(chunk.moves)
        self._put(chunk if chunk.state else replace(chunk, still=b""))  # The studio has the poses already.

    def end(self) -> None:
        self._is_recorded = False

    def can_wait(self, now: float) -> bool:
        """Whether the next frame may run with no call of `serve`. It tries the triggers."""
        engine = self._engine
        if self._triggers.by_kind:
            self._try_triggers()
        return (
            0 < engine.frame - self._sent < (_CROWD_FRAMES if self._is_moving else _STILL_FRAMES)
            and len(engine.minds) > _FEW
            and now - self._sent_at < _CROWD_SECONDS
            and not self._pausing.holds(engine.frame)
        )

    def serve(self) -> bool:
        """After `can_wait`. Returns whether the game must wait, and call both again."""
        frame = self._sent = self._engine.frame
        self._sent_at, self._checked = monotonic(), self._engine.log.end
        try:
            self._runner.flush()
            self._read()
            if reason := self._pausing.expire():
                self._put(said.Running(reason))
        except BadMessage as error:
            self._trouble = str(error)
        except Gone:
            self._trouble = "the studio has gone"
        if self._trouble or not self._is_recorded:
            self.close(self._trouble or "the game has text that is not Unicode, and cannot be recorded")
            return False
        self.link.flush()
        return self._pausing.holds(frame)

    def close(self, reason: str) -> None:
        """The link stays open, for what it has still to send."""
        if not self.has_ended:
            self.has_ended = True
            with suppress(UnicodeError):
                self._runner.unsubscribe(self)
            self.link.say_bye(reason)
            _LOG.info("The studio is detached: %r", reason)

    def _put(self, message: said.Message | PackedChunk) -> None:
        if self._trouble:
            return
        try:
            self.link.put(message, NEWS_BYTES)
        except (ValueError, OverflowError) as error:
            self._trouble = f"the game cannot send its trace: {error}"
        if self.link.backlog > BACKLOG_BYTES:
            self._trouble = f"the studio fell more than {BACKLOG_BYTES >> 20} MB behind"

    def _try_triggers(self) -> None:
        log, start = self._engine.log, self._checked
        self._checked = log.end
        if start < log.end:
            trigger = self._triggers.match(log.records[max(0, start - log.dropped) :], self._file_of)
            if trigger and self._pausing.wait_at(self._engine.frame, trigger.is_sure):
                self._runner.flush()
                self._put(said.Waiting(self._engine.frame))

    def _file_of(self, agent: str, address: str) -> str | None:
        found = self._runner.agents.get(agent)
        part = found._mind.plan.parts.get(address) if found else None
        return part.file if part else None

    def _read(self) -> None:
        until = monotonic() + _READING_SECONDS
        while (request := self.link.receive()) is not None:
            self._pausing.note_contact()
            self._take(request)
            if monotonic() > until:
                return

    def _take(self, request: said.Request) -> None:
        match request:
            case said.Pause():
                self._pausing.pause_at(self._engine.frame)
            case said.Step():
                self._pausing.step(self._engine.frame)
            case said.Resume():
                self._pausing.resume()
            case said.Pass(frame):
                self._pausing.pass_over(frame)
            case said.Breakpoints(triggers):
                self._triggers = Triggers(triggers)
            case said.Watch(agent):
                self._runner.focus_on(agent)
            case said.Write(agent, key, value):
                self._apply("write", {"type": "WriteKey", "agent": agent, "key": key, "value": value})
            case said.Edit(documents):
                if strays := [file for file in documents if not _ASSET.fullmatch(file)]:
                    self._put(said.Refused("edit", f"{quoted(strays[0])} is not an asset"))
                else:
                    self._apply("edit", {"type": "EditAssets", "documents": documents})
            case said.Hello():
                raise BadMessage('"hello" came twice')
            case said.Bye():
                raise Gone

    def _apply(self, request: str, command: Document) -> None:
        try:
            reason = self._runner.apply(command)
        except Exception as error:  # Nothing that a studio asks for may end the game.
            _LOG.exception("The studio's %s raised an exception", request)
            reason = f"it raised {error!r}"
        if reason:
            self._put(said.Refused(request, reason[:1000]))
        self._runner.flush()
