"""One end of a connection. It never waits unless it is told to."""

import selectors
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from behaviours.trace.chunks import PackedChunk
from behaviours.wire.messages import Bye, Message
from behaviours.wire.parsing import BadMessage, parse

HELLO_BYTES = 1 << 10
REQUEST_BYTES = 4 << 20
NEWS_BYTES = 32 << 20
BACKLOG_BYTES = 64 << 20
_LENGTH = struct.Struct("<I")
_READ = 1 << 18
_LAST_READS = 16
AS_JSON = msgspec.json.Encoder().encode
AS_MESSAGEPACK = msgspec.msgpack.Encoder(enc_hook=str).encode


class Gone(Exception):
    """The connection has been closed or has broken."""


class Link:
    """A socket that carries messages, each after its length.

    It holds at most one message and one read of input. Its owner bounds the `backlog` of output.
    """

    def __init__(
        self, connected: socket.socket, kinds: Any, limit: int, encode: Callable[[Any], bytes]
    ) -> None:
        self.limit = limit  # On a message that it receives, in bytes.
        self._socket, self._kinds, self._encode = connected, kinds, encode
        self._inbox, self._outbox = bytearray(), bytearray()
        self._has_finished = False
        connected.setblocking(False)
        with suppress(OSError):  # Some systems refuse this once the other side has gone.
            connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._selector = selectors.DefaultSelector()
        self._selector.register(connected, selectors.EVENT_READ)

    @property
    def backlog(self) -> int:
        """The bytes that the system has yet to take."""
        return len(self._outbox)

    def put(self, message: Message | PackedChunk, limit: int) -> None:
        """For the next `flush`. Raises `ValueError`, with nothing queued, if it is over the limit."""
        data = self._encode(message)
        if len(data) > limit:
            name = message.__struct_config__.tag
            raise ValueError(f'the message "{name}" has {len(data):,} bytes, and the limit is {limit:,}')
        self._outbox += _LENGTH.pack(len(data))
        self._outbox += data

    def flush(self) -> None:
        """Sends as much as the system takes. A broken connection shows in `receive`, after all that came."""
        try:
            if self._outbox:
                del self._outbox[: self._socket.send(self._outbox, getattr(socket, "MSG_NOSIGNAL", 0))]
        except BlockingIOError:
            pass
        except OSError:
            self._outbox.clear()

    def receive(self) -> Any:
        """The next message, or None if it has not all come. Raises `BadMessage` or `Gone`."""
        while (data := self._take()) is None:
            if not self._read():
                return None
        return parse(data, self._kinds)

    def wait(self, seconds: float) -> None:
        """Until something has come, or for that long."""
        self._selector.select(seconds)

    def say_bye(self, reason: str) -> None:
        self.put(Bye(reason[:1000]), REQUEST_BYTES)
        self.flush()

    def wind_down(self) -> bool:
        """After the last message. Drops what comes, and returns whether both ends have finished.

        To close sooner would reset the connection at the other's next message, and lose what it has not read.
        """
        self.flush()
        try:
            if not self._outbox and not self._has_finished:
                self._has_finished = True
                self._socket.shutdown(socket.SHUT_WR)
            return not all(self._socket.recv(_READ) for _ in range(_LAST_READS)) and not self._outbox
        except OSError as error:
            return not isinstance(error, BlockingIOError)

    def close(self, reason: str = "") -> None:
        """It says bye if there is a reason. Whatever the system has not taken by then is lost."""
        if reason:
            self.say_bye(reason)
        with suppress(OSError):  # With input unread, closing would reset it and lose what was sent last.
            for _ in range(_LAST_READS):
                self._socket.recv(_READ)
        self._selector.close()
        self._socket.close()
        self._inbox, self._outbox = bytearray(), bytearray()

    def _take(self) -> bytearray | None:
        inbox = self._inbox
        if len(inbox) < _LENGTH.size:
            return None
        (length,) = _LENGTH.unpack_from(inbox)
        if length > self.limit:
            if inbox[:4].replace(b" ", b"A").isalpha():
                raise BadMessage(
                    f"this is not Skulk's attach protocol: it starts with {inbox[:4].decode()!r}"
                )
            raise BadMessage(f"a message has {length:,} bytes, and the limit is {self.limit:,}")
        if len(inbox) < (end := _LENGTH.size + length):
            return None
        data, inbox[:end] = inbox[_LENGTH.size : end], b""
        return data

    def _read(self) -> bool:
        try:
            data = self._socket.recv(min(_READ, self.limit))
        except BlockingIOError:
            return False
        except OSError:
            raise Gone from None
        if not data:
            raise Gone
        self._inbox += data
        return True
