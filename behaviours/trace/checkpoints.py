"""A run's saved state in a chunk, which is read one agent at a time."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple, cast

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document

# The standard library's, which keeps a NaN and a whole number of any size.
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def as_json(data: Any) -> bytes:
    return _ENCODER.encode(data).encode()


class PartLayout(NamedTuple):
    """What a part's row holds: a value for each of these names, or with None, JSON."""

    address: str
    usual: dict[str, Any] | None  # The values that a reader leaves out.


class PackedState(msgspec.Struct, array_like=True):
    """The stored form of a saved state, in parts that can be unpacked separately."""

    world: bytes  # JSON: all that is not below, the list of entities under "roll", and "layouts".
    bodies: dict[str, tuple[str, bytes]]  # Each column's type and values.
    agents: dict[str, bytes]  # MessagePack: an agent's own fields, and its mind without its nodes.
    nodes: dict[str, bytes]  # A JSON object; or MessagePack: a layout's number, and a row for each part.
    features: bytes  # MessagePack: the fields that features add.


class _Parts(msgspec.Struct, array_like=True):
    """A `PackedState` whose parts are still where they lie."""

    world: msgspec.Raw
    bodies: msgspec.Raw
    agents: msgspec.Raw
    nodes: msgspec.Raw
    features: bytes


class Packing:
    """A saved state: `packed` already, or as `fields` of which each `work` packs one.

    They may give `...` for a step that has not finished a field.
    """

    def __init__(self, packed: bytes = b"", fields: Iterator[object] | None = None) -> None:
        self.packed = packed
        self._fields = fields
        self._parts: list[msgspec.Raw] = []

    @property
    def is_empty(self) -> bool:
        return not self.packed and self._fields is None

    def work(self) -> bool:
        """Returns whether there is more to do."""
        if self._fields is None:
            return False
        if (field := next(self._fields, None)) is not None:
            if field is not ...:
                self._parts.append(msgspec.Raw(msgspec.msgpack.encode(field)))
            return True
        self.packed, self._parts, self._fields = msgspec.msgpack.encode(self._parts), [], None
        return False

    def whole(self) -> bytes:
        while self.work():
            continue
        return self.packed


class Checkpoint:
    """A reader of a chunk's saved state, which unpacks only the parts that are asked for."""

    def __init__(self, packed: bytes) -> None:
        self._packed = msgspec.msgpack.decode(packed, type=_Parts)

    @cached_property
    def world(self) -> Document:
        """All but bodies and agents. Its "roll" lists each row's id and source, and whether it is an agent.

        It is shared, and must not be changed.
        """
        state: Document = json.loads(_bytes_in(self._packed.world))
        return state

    @cached_property
    def bodies(self) -> dict[str, NDArray[Any]]:
        columns = msgspec.msgpack.decode(self._packed.bodies, type=dict[str, tuple[str, memoryview]])
        return {name: np.frombuffer(data, kind) for name, (kind, data) in columns.items()}

    @cached_property
    def features(self) -> Document:
        """The fields that features add. It too is shared."""
        fields: Document = msgspec.msgpack.decode(self._packed.features)
        return fields

    @cached_property
    def rows(self) -> dict[str, int]:
        """Of the agents."""
        return {own: row for row, (own, _, is_agent) in enumerate(self.world["roll"]) if is_agent}

    @cached_property
    def _agents(self) -> dict[str, msgspec.Raw]:
        return msgspec.msgpack.decode(self._packed.agents, type=dict[str, msgspec.Raw])

    @cached_property
    def _nodes(self) -> dict[str, msgspec.Raw]:
        return msgspec.msgpack.decode(self._packed.nodes, type=dict[str, msgspec.Raw])

    def agent(self, own: str) -> tuple[Document, Document | None]:
        """Its own fields, and its mind if it has one."""
        fields, mind = msgspec.msgpack.decode(_bytes_in(self._agents[own]))
        return fields, mind and mind | {"parts": self._parts(_bytes_in(self._nodes[own]))}

    def _parts(self, packed: bytes) -> Document:
        if packed.startswith(b"{"):
            return cast(Document, json.loads(packed))
        (number, *rows), parts = msgspec.msgpack.decode(packed), {}
        for (address, usual), row in zip(self.world["layouts"][number], rows, strict=True):
            if usual is None:
                data = json.loads(row)
            else:
                data = {name: value for name, value in zip(usual, row, strict=True) if value != usual[name]}
            if data:
                parts[address] = data
        return parts

    def whole(self) -> Document:
        """As `World.save` gives it."""
        state: Document = json.loads(_bytes_in(self._packed.world))
        state.pop("layouts", None)
        agents = {own: self.agent(own) for own in self.rows}
        state["entities"] = [
            {"id": own, "source": source, "agent": agents[own][0] if is_agent else None}
            for own, source, is_agent in state.pop("roll")
        ]
        state |= msgspec.msgpack.decode(self._packed.features)
        state["bodies"] = {name: column.tolist() for name, column in self.bodies.items()}
        state["trees"]["minds"] = {own: mind for own, (_, mind) in agents.items() if mind}
        return state


def _bytes_in(part: msgspec.Raw) -> bytes:
    return msgspec.msgpack.decode(part, type=bytes)
