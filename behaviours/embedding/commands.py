"""The changes that a debugger can ask of a runner. Each is plain data, with its class's name as "type"."""

from typing import Any

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import unknown


class WriteKey(msgspec.Struct, frozen=True, tag=True):
    """Writes one of an agent's keys, or fires a trigger."""

    agent: str
    key: str
    value: Any


class EditAssets(msgspec.Struct, frozen=True, tag=True):
    """A live edit: the new revision of each file, or None to delete it. One with errors is rejected whole."""

    documents: dict[str, Document | None]


Command = WriteKey | EditAssets
COMMANDS: dict[str, type[Command]] = {kind.__name__: kind for kind in (WriteKey, EditAssets)}


def read_command(data: Document) -> Command:
    """Raises `ValueError` if it is none."""
    if (name := str(data.get("type"))) not in COMMANDS:
        raise ValueError(unknown("command", name, COMMANDS))
    return msgspec.convert(data, COMMANDS[name])
