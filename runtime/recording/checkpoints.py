"""A world's saved state in a chunk. It is made a few agents at a time, and read one agent at a time."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from behaviours.engine.events import Record
from runtime.kernels.body_table import BODY, STATE
from runtime.world import saving
from runtime.world.entities import Agent
from runtime.world.world import World

# The standard library's, which keeps a NaN and a whole number of any size.
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_LAST_FRAMES = 6  # In these a draft keeps up with all that changes, so that none is left with much to do.


def as_json(data: Any) -> bytes:
    return _ENCODER.encode(data).encode()


class _Packed(msgspec.Struct, array_like=True):
    """The stored form of a saved state, in parts that can be unpacked separately."""

    world: bytes  # JSON: all that is not below, and the list of entities under "roll".
    bodies: dict[str, tuple[str, bytes]]  # Each column's type and values.
    agents: dict[str, bytes]  # MessagePack: an agent's own fields, and its mind without its nodes.
    nodes: dict[str, bytes]  # JSON.
    rpg: bytes  # MessagePack. Only format 1 has it, as the one feature that saved anything here.
    features: bytes = b""  # MessagePack: the fields that features add.


class Packing:
    """A saved state: `packed` already, or as `fields` of which each `work` packs one."""

    def __init__(self, packed: bytes = b"", fields: Iterator[object] | None = None) -> None:
        self.packed = packed
        self._fields = fields
        self._parts: list[msgspec.Raw] = []

    def work(self) -> bool:
        """Returns whether there is more to do."""
        if self._fields is None:
            return False
        if (field := next(self._fields, None)) is not None:
            self._parts.append(msgspec.Raw(msgspec.msgpack.encode(field)))
            return True
        self.packed, self._parts, self._fields = msgspec.msgpack.encode(self._parts), [], None
        return False

    def whole(self) -> bytes:
        while self.work():
            continue
        return self.packed


class Draft:
    """A saved state of the world that is being made over several frames.

    Saving thousands of agents at once would stall the game. So each frame saves some, and any that has
    had a pass or a turn in the log since is saved again. `finish` gives the state as it is by then.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._loaded = world.loaded
        self._agents: dict[str, bytes] = {}
        self._nodes: dict[str, bytes] = {}
        self._due: dict[str, int] = {}
        # Those still to be saved, the oldest first, and whether their nodes are too.
        self._stale = dict.fromkeys(world.agents, True)

    def note(self, entries: Iterable[Record | str], thought: Iterable[str] | None) -> None:
        """Takes the latest log entries, and who had a pass in them: None if commands may have changed any."""
        named, stale = [entry for entry in entries if type(entry) is str], self._stale
        if self._loaded is not self._world.loaded:
            self._loaded, thought = self._world.loaded, self._world.agents
        for own in named:
            stale.setdefault(own, False)
        stale.update(dict.fromkeys(thought or (), True))
        if thought is None or self._world.node_commands.were_applied:
            stale.update(dict.fromkeys(named, True))

    def work(self, frames_left: int) -> None:
        self._save(len(self._stale) // max(1 + (frames_left > 2), frames_left - _LAST_FRAMES))

    def finish(self) -> Packing:
        world, due = self._world, self._due
        for mind in world.engine.minds.values():  # A wake-up leaves no mark in the log.
            if due.get(mind.id) != mind.due:
                self._stale.setdefault(mind.id, False)
        self._save(len(self._stale))
        roll: list[tuple[str, Any, bool]] = [(own, None, False) for own in world.ids]
        for entity in world.entities.values():
            roll[entity.row] = entity.id, entity.source, isinstance(entity, Agent)
        outline, rows = saving.outline(world) | {"roll": roll}, world.bodies.rows.tobytes()
        features = msgspec.msgpack.encode(saving.of_features(world))
        return Packing(fields=self._fields(outline, np.frombuffer(rows, BODY), features))

    def _fields(self, outline: Document, rows: NDArray[Any], features: bytes) -> Iterator[object]:
        """Those of `_Packed`. The world has gone on by the time that they are asked for."""
        yield as_json(outline)
        yield {name: (rows[name].dtype.str, rows[name].tobytes()) for name in STATE}
        yield from (self._agents, self._nodes, b"", features)

    def _save(self, count: int) -> None:
        for own in list(islice(self._stale, count)):
            has_thought, agent = self._stale.pop(own), self._world.agents.get(own)
            if agent is None:
                continue
            mind = agent.mind
            self._agents[own] = msgspec.msgpack.encode((saving.fields_of(agent), mind and mind.save_own()))
            if mind:
                self._due[own] = mind.due
                if has_thought or own not in self._nodes:
                    self._nodes[own] = as_json(mind.save_parts())


def checkpoint_of(world: World) -> bytes:
    return Draft(world).finish().whole()


class Checkpoint:
    """A reader of a chunk's saved state, which unpacks only the parts that are asked for."""

    def __init__(self, packed: bytes) -> None:
        self._packed = msgspec.msgpack.decode(packed, type=_Packed)

    @cached_property
    def world(self) -> Document:
        """All but bodies and agents. Its "roll" lists each row's id and source, and whether it is an agent.

        It is shared, and must not be changed.
        """
        state: Document = json.loads(self._packed.world)
        return state

    @cached_property
    def bodies(self) -> dict[str, NDArray[Any]]:
        return {name: np.frombuffer(data, kind) for name, (kind, data) in self._packed.bodies.items()}

    @cached_property
    def rows(self) -> dict[str, int]:
        """Of the agents."""
        return {own: row for row, (own, _, is_agent) in enumerate(self.world["roll"]) if is_agent}

    def agent(self, own: str) -> tuple[Document, Document | None]:
        """Its own fields, and its mind if it has one."""
        fields, mind = msgspec.msgpack.decode(self._packed.agents[own])
        return fields, mind and mind | {"parts": json.loads(self._packed.nodes[own])}

    def whole(self) -> Document:
        """As `World.save` gives it."""
        state: Document = json.loads(self._packed.world)
        agents = {own: self.agent(own) for own in self.rows}
        state["entities"] = [
            {"id": own, "source": source, "agent": agents[own][0] if is_agent else None}
            for own, source, is_agent in state.pop("roll")
        ]
        if self._packed.features:
            state |= msgspec.msgpack.decode(self._packed.features)
        else:
            state["rpg"] = msgspec.msgpack.decode(self._packed.rpg)
        state["bodies"] = {name: column.tolist() for name, column in self.bodies.items()}
        state["trees"]["minds"] = {own: mind for own, (_, mind) in agents.items() if mind}
        return state
