"""The socket on which a game waits for a studio."""

import atexit
import hmac
import ipaddress
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from behaviours.assets.problems import BadInput, Problem
from behaviours.wire.addresses import address_text
from behaviours.wire.link import AS_MESSAGEPACK, HELLO_BYTES, Gone, Link
from behaviours.wire.messages import ENDED, Hello, Request
from behaviours.wire.parsing import BadMessage
from behaviours.wire.serving import Served, Serving

SHORTEST_TOKEN = 16
_LOG = logging.getLogger("behaviours")
_BETWEEN_LOOKS = 0.5
_BETWEEN_BUSY_LOOKS = 0.02  # While someone has yet to say hello, or to read its last messages.
_HELLO_SECONDS = 5.0
_MOST_STRANGERS = 8
_PAUSED_WAIT = 0.02
_HELD_FROM = 0.02  # Seconds. Serving a studio for longer is a pause.
_REST = 10  # After greeting a studio, it takes no other for this many times as long as that took.


class Listener:
    """A game's end of the attach protocol, made by `Runner.listen`. It serves one studio, the latest.

    It has no thread. All its work is done between frames, and only a pause makes it wait.
    """

    def __init__(
        self, runner: Served, host: str, port: int, token: str, while_paused: Callable[[], object] | None
    ) -> None:
        self._runner, self._token, self._while_paused = runner, token.encode(), while_paused
        self._socket = _listening(host, port, token)
        self.port: int = self._socket.getsockname()[1]
        self._strangers: dict[Link, float] = {}  # Those yet to say hello, each with when it must have.
        self._studio: Serving | None = None
        self._leaving: Link | None = None  # The last studio's, until that has read all that was queued.
        self._next_look = 0.0
        atexit.register(self.close)

    @property
    def is_attached(self) -> bool:
        return self._studio is not None

    def close(self) -> None:
        """Sends what is left, and stops listening. It is also called when the program ends."""
        atexit.unregister(self.close)
        self._let_go(ENDED)
        self._see_off(at_once=True)
        for link in self._strangers:
            link.close(ENDED)
        self._strangers, self._next_look = {}, float("inf")
        self._socket.close()

    def serve(self) -> float:
        """For the runner, between frames. Once the next may run, it returns the seconds of any pause."""
        start = monotonic()
        if start < self._next_look and (self._studio is None or self._studio.can_wait(start)):
            return 0.0
        self._serve()
        return held if (held := monotonic() - start) > _HELD_FROM else 0.0

    def _serve(self) -> None:
        while True:
            if (now := monotonic()) >= self._next_look:
                self._look(now)
            if (studio := self._studio) is None:
                return
            if studio.can_wait(now):
                return
            if not studio.serve():
                if studio.has_ended:
                    self._let_go("")
                return
            studio.link.wait(_PAUSED_WAIT)
            if self._while_paused:
                self._while_paused()

    def _let_go(self, reason: str) -> None:
        studio, self._studio = self._studio, None
        if studio:
            self._see_off(at_once=True)
            studio.close(reason)
            self._leaving = studio.link
            self._see_off()

    def _see_off(self, at_once: bool = False) -> None:
        if (link := self._leaving) and (link.wind_down() or at_once):
            self._leaving = None
            link.close()

    def _look(self, now: float) -> None:
        self._see_off()
        with suppress(OSError):  # Nobody is there, or the system has no descriptor to spare.
            for _ in range(_MOST_STRANGERS):
                link = Link(self._socket.accept()[0], Request, HELLO_BYTES, AS_MESSAGEPACK)
                self._strangers[link] = now + _HELLO_SECONDS
        is_busy = self._strangers or self._leaving
        self._next_look = now + (_BETWEEN_BUSY_LOOKS if is_busy else _BETWEEN_LOOKS)
        for link, deadline in list(self._strangers.items()):
            try:
                if self._has_said_hello(link):
                    del self._strangers[link]
                    self._greet(link)
                    break
                if now > deadline:
                    raise BadMessage(f'no "hello" came within {_HELLO_SECONDS:g} s')
            except (BadMessage, Gone) as error:
                self._turn_away(link, str(error))
        for link in list(self._strangers)[:-_MOST_STRANGERS]:
            self._turn_away(link, "too many are waiting to say hello")

    def _has_said_hello(self, link: Link) -> bool:
        if (hello := link.receive()) is None:
            return False
        if not isinstance(hello, Hello):
            raise BadMessage('the first message must be "hello"')
        if self._token and not hmac.compare_digest(hello.token.encode(), self._token):
            raise BadMessage("the token is wrong" if hello.token else "the game needs a token")
        return True

    def _greet(self, link: Link) -> None:
        start = monotonic()
        self._let_go("another studio has attached")
        self._studio = Serving(link, self._runner)
        self._next_look += _REST * (monotonic() - start)

    def _turn_away(self, link: Link, reason: str) -> None:
        del self._strangers[link]
        link.close(reason)
        _LOG.info("A connection was turned away: %r", reason or "it left")


def _listening(host: str, port: int, token: str) -> socket.socket:
    """Raises `BadInput`. Nothing is bound until the host is known to be allowed."""
    name = address_text(host, port)
    try:
        if not 0 <= port < 1 << 16:
            raise ValueError("expected a port from 0 to 65535")
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if not ipaddress.ip_address(address[0]).is_loopback and len(token) < SHORTEST_TOKEN:
            raise ValueError(
                f"other machines could attach, so it needs a token of {SHORTEST_TOKEN} characters"
            )
        listening = socket.create_server(address[:2], family=family)
    except (OSError, ValueError) as error:
        raise BadInput(Problem(name, (), f"cannot listen: {getattr(error, 'strerror', error)}")) from None
    listening.setblocking(False)
    return listening
