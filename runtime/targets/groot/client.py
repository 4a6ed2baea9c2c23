"""One connection to a Groot2Publisher: its requests, its replies and its notices."""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

import zmq
from zmq.utils.monitor import recv_monitor_message

from behaviours.assets import limits
from behaviours.assets.problems import BadInput, Problem, quoted

USUAL_PORT = 1667
PROTOCOL = 2
_REQUEST = struct.Struct("<BcI")  # The protocol, the kind and a number. A reply adds the tree's UUID.
_REPLY_BYTES = _REQUEST.size + 16
_ADDRESS = re.compile(r"(?:tcp://)?(\[[0-9a-fA-F:.]+\]|[A-Za-z0-9][A-Za-z0-9._-]{0,252})(?::([0-9]{1,5}))?")
_WATCHED = zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_DISCONNECTED
_SLICE_MS = 25
_MOST_NOTICES = 10_000  # At a time. A forced node sends one at every tick.
_LEAVING_SECONDS = 1.0


class Request(NamedTuple):
    """A kind of request."""

    letter: bytes
    name: str


TREE, STATUSES = Request(b"T", "the tree"), Request(b"S", "the statuses")
BLACKBOARDS, TRANSITIONS = Request(b"B", "the blackboards"), Request(b"t", "the transitions")
RECORD, UNLOCK = Request(b"r", "recording"), Request(b"U", "going on")
INSERT, REMOVE = Request(b"I", "a hook"), Request(b"R", "removing a hook")
REMOVE_ALL = Request(b"A", "removing all hooks")


class Address(NamedTuple):
    """Where a publisher takes requests. Its notices come from the next port."""

    host: str
    port: int

    @classmethod
    def read(cls, text: str) -> "Address":
        """Raises `BadInput`."""
        found = _ADDRESS.fullmatch(f"127.0.0.1:{text}" if text.isdecimal() else text)
        if not found or not 0 < (port := int(found[2] or USUAL_PORT)) < 65_535:
            wanted = "PORT, HOST or HOST:PORT, with a port from 1 to 65534"
            raise BadInput(Problem("", (), f"expected {wanted}, got {quoted(text)}"))
        return cls(found[1], port)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Gone(Exception):
    """The connection has been lost, or the caller has stopped waiting."""


class Malformed(Exception):
    """A reply makes no sense."""

    def __init__(self, request: Request, cause: str) -> None:
        super().__init__(f"its reply for {request.name} {cause}")


class Refused(Exception):
    """The publisher has answered with an error."""


class Client:
    """The sockets of one connection, for one thread. A wait ends when `is_wanted` returns False.

    Before 4.8.4 every run of a program has the same UUID, so only a lost connection tells of a restart.
    """

    def __init__(self, address: Address, is_wanted: Callable[[], bool]) -> None:
        self._is_wanted = is_wanted
        self._context = zmq.Context()
        self._context.linger, self._context.ipv6 = 0, address.host.startswith("[")
        self._context.setsockopt(zmq.MAXMSGSIZE, limits.FILE_BYTES)
        # Not REQ, which could not say goodbye while it waited for a reply.
        self._requests, self._notices = self._context.socket(zmq.DEALER), self._context.socket(zmq.SUB)
        self._notices.subscribe(b"")
        self._watches = {one.get_monitor_socket(_WATCHED): one for one in (self._requests, self._notices)}
        self._connected: set[zmq.Socket[bytes]] = set()
        self._requests.connect(f"tcp://{address}")
        self._notices.connect(f"tcp://{address.host}:{address.port + 1}")
        self._number = 0

    @property
    def hears_notices(self) -> bool:
        return self._notices in self._connected

    def ask(self, request: Request, body: bytes | None = None) -> bytes:
        """The reply's body. Raises `Gone`, `Malformed` or `Refused`."""
        sent = self._send(request, body)
        while not self._requests.poll(_SLICE_MS):
            self._watch()
        _, header, *rest = [*self._requests.recv_multipart(), b"", b""]
        if header == b"error":
            raise Refused(f"it refuses {request.name}: {quoted(rest[0].decode(errors='replace'))}")
        if len(header) != _REPLY_BYTES:
            raise Malformed(request, f"has a header of {len(header):,} bytes, and not {_REPLY_BYTES}")
        if header[0] != PROTOCOL:
            raise Malformed(request, f"is in protocol {header[0]}, and Skulk speaks protocol {PROTOCOL}")
        if not header.startswith(sent):
            raise Malformed(request, "answers another request")
        return rest[0]

    def reached(self, seconds: float) -> Iterator[int]:
        """The uid of each node whose hook the program has come to. It waits that long for the first."""
        self._watch()
        waiting = self._notices.poll(round(seconds * 1000))
        for _ in range(_MOST_NOTICES if waiting else 0):
            header, uid, *_ = [*self._notices.recv_multipart(), b""]
            if header[1:2] != b"N" or not re.fullmatch(b"[0-9]{1,5}", uid):
                raise Malformed(INSERT, "is a notice that names no node")
            yield int(uid)
            if not self._notices.poll(0):
                return

    def leave(self) -> None:
        """Lets the program run as it would alone. A silent one finds these requests when it wakes."""
        if self._requests in self._connected:
            self._send(REMOVE_ALL, None)
            last, until = self._send(RECORD, b"stop"), monotonic() + _LEAVING_SECONDS
            while self._requests.poll(max(0, round((until - monotonic()) * 1000))) and monotonic() < until:
                if any(part.startswith(last) for part in self._requests.recv_multipart()):
                    break

    def close(self) -> None:
        for socket in self._watches.values():
            socket.disable_monitor()
        self._context.destroy(0)

    def _send(self, request: Request, body: bytes | None) -> bytes:
        self._number = (self._number + 1) & 0xFFFFFFFF
        header = _REQUEST.pack(PROTOCOL, request.letter, self._number)
        with suppress(zmq.Again):  # The peer is of another kind, and has been dropped.
            self._requests.send_multipart([b"", header, *([] if body is None else [body])], zmq.NOBLOCK)
        return header

    def _watch(self) -> None:
        for watch, socket in self._watches.items():
            while watch.poll(0):
                if recv_monitor_message(watch)["event"] == zmq.EVENT_HANDSHAKE_SUCCEEDED:
                    self._connected.add(socket)
                else:
                    self._connected.discard(socket)
                    if socket is self._requests:
                        raise Gone
        if not self._is_wanted():
            raise Gone
