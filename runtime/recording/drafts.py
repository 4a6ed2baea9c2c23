"""Makes a world's saved state for a chunk, a few agents at a time."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from behaviours.engine.events import Record
from behaviours.engine.mind import Mind
from behaviours.recording.drafts import Draft
from behaviours.trace.checkpoints import Packing, as_json
from runtime.kernels.body_table import BODY, STATE
from runtime.world import saving
from runtime.world.entities import Agent
from runtime.world.world import World


class WorldDraft(Draft):
    """A saved state of the world that is being made over several frames."""

    def __init__(self, world: World) -> None:
        super().__init__(world.engine, world.agents | world.out_of_play)
        self._world = world
        self._loaded = world.loaded

    def note(self, entries: Iterable[Record | str], thought: Collection[str] | None) -> None:
        world = self._world
        if self._loaded is not world.loaded:
            self._loaded, thought = world.loaded, world.agents | world.out_of_play
        super().note(entries, thought)
        if thought is not None and world.node_commands.were_applied:
            super().note(entries, None)

    def _find(self, own: str) -> tuple[Agent, Mind | None] | None:
        agent = self._world.entities.get(own)
        return (agent, agent.mind) if isinstance(agent, Agent) else None

    def _fields_of(self, agent: Agent) -> object:
        return saving.fields_of(agent)

    def _packing(self) -> Packing:
        world = self._world
        roll: list[tuple[str, Any, bool]] = [(own, None, False) for own in world.ids]
        for entity in world.entities.values():
            roll[entity.row] = entity.id, entity.source, isinstance(entity, Agent)
        outline, rows = saving.outline(world) | {"roll": roll}, world.bodies.rows.tobytes()
        features = msgspec.msgpack.encode(saving.of_features(world))
        return Packing(fields=self._fields(outline, np.frombuffer(rows, BODY), features))

    def _fields(self, outline: Document, rows: NDArray[Any], features: bytes) -> Iterator[object]:
        """Those of `PackedState`. The world has gone on by the time that they are asked for."""
        yield as_json(outline)
        yield {name: (rows[name].dtype.str, rows[name].tobytes()) for name in STATE}
        yield from (self._agents, self._nodes, features)


def checkpoint_of(world: World) -> bytes:
    return WorldDraft(world).finish().whole()
