"""Reads one message, whoever sent it. Nothing that it gives is code, or can become code."""

from itertools import chain
from typing import Any

import msgspec

from behaviours.assets.problems import quoted
from behaviours.wire.messages import PROTOCOL

DEPTH = 256
_PLAIN = {type(None), bool, int, float, str, list, dict}


class BadMessage(Exception):
    """The other side has broken the protocol. The text names the message and the cause."""


def parse(data: bytes | bytearray, kinds: Any) -> Any:
    """A message of one of those kinds, from JSON or MessagePack. Raises only `BadMessage`."""
    is_json = data[:1] == b"{"
    try:
        fields = msgspec.json.decode(data) if is_json else msgspec.msgpack.decode(data)
    except RecursionError:
        raise BadMessage(f"a message is nested more than {DEPTH} deep") from None
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError) as error:
        raise BadMessage(f"a message is not a JSON object or a MessagePack map: {error}") from None
    if not isinstance(fields, dict) or not isinstance(name := fields.get("type"), str):
        raise BadMessage('a message has no "type"')
    # Before anything else, since a later version may have changed the rest.
    if type(version := fields.get("protocol")) is int and version > PROTOCOL:
        raise BadMessage(
            f"protocol {quoted(version)} is newer than this side speaks ({PROTOCOL}); upgrade it"
        )
    try:
        if name != "chunk":  # Its parts are packed, and are checked as they are unpacked.
            check_plain([fields])
        return msgspec.convert(fields, kinds)
    except (msgspec.DecodeError, ValueError, OverflowError) as error:
        raise BadMessage(f"the message {quoted(name)} is bad: {str(error)[:300]}") from None


def check_plain(level: list[Any]) -> None:
    """Raises `ValueError` unless all these can be stored in a recording, and walked by recursion."""
    for _ in range(DEPTH):
        kinds = set(map(type, level))
        if not kinds <= _PLAIN:
            raise ValueError("it holds a value that JSON does not have")
        wholes = [one for one in level if type(one) is int] if int in kinds else ()
        if wholes and not -(1 << 63) <= min(wholes) <= max(wholes) < 1 << 64:
            raise ValueError("it holds a whole number of more than 64 bits")
        maps = [one for one in level if type(one) is dict] if dict in kinds else ()
        if not set(map(type, chain.from_iterable(maps))) <= {str}:
            raise ValueError("it holds a map whose keys are not text")
        lists = [one for one in level if type(one) is list] if list in kinds else ()
        if not (level := [*chain.from_iterable(lists), *chain.from_iterable(map(dict.values, maps))]):
            return
    raise ValueError(f"it is nested more than {DEPTH} deep")
