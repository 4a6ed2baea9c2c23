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
from behaviours.recording.part_rows import PartRows
from behaviours.trace.checkpoints import Packing, as_json
from runtime.kernels.body_table import BODY, STATE
from runtime.world import saving
from runtime.world.entities import Agent
from runtime.world.world import World

_VALUES_A_STEP = 200_000


class WorldDraft(Draft):
    """A saved state of the world that is being made over several frames."""

    def __init__(self, world: World) -> None:
        super().__init__(world.engine, world.agents | world.out_of_play)
        self._world = world
        self._loaded = world.loaded
        self._rows = PartRows()
        self._listed: tuple[tuple[int, int], object, list[tuple[str, Any, bool]]] | None = None

    def note(self, entries: Iterable[Record | str], thought: Collection[str] | None) -> None:
        world = self._world
        if self._loaded is not world.loaded:
            self._loaded, thought = world.loaded, world.agents | world.out_of_play
        super().note(entries, thought)
        if thought is not None and world.node_commands.were_applied:
            super().note(entries, None)

    def work(self, frames_left: int) -> None:
        if self._listed is None:  # The last frame has enough to do.
            self._roll()
        super().work(frames_left)

    def _find(self, own: str) -> tuple[Agent, Mind | None] | None:
        agent = self._world.entities.get(own)
        return (agent, agent.mind) if isinstance(agent, Agent) else None

    def _fields_of(self, agent: Agent) -> object:
        return saving.fields_of(agent)

    def _parts_of(self, mind: Mind) -> bytes:
        return self._rows.packed(mind)

    def _packing(self) -> Packing:
        world = self._world
        outline = saving.outline(world) | {"roll": self._roll(), "layouts": self._rows.layouts}
        features = msgspec.msgpack.encode(saving.of_features(world))
        rows = np.frombuffer(world.bodies.rows.tobytes(), BODY)
        return Packing(fields=self._fields(outline, rows, features))

    def _roll(self) -> list[tuple[str, Any, bool]]:
        """Rows are never used twice, so whoever comes or goes changes one of the two counts."""
        world = self._world
        counts = len(world.ids), len(world.entities)
        if self._listed is None or self._listed[0] != counts or self._listed[1] is not world.project:
            roll: list[tuple[str, Any, bool]] = [(own, None, False) for own in world.ids]
            for entity in world.entities.values():
                roll[entity.row] = entity.id, entity.source, isinstance(entity, Agent)
            self._listed = counts, world.project, roll
        return self._listed[2]

    def _fields(self, outline: Document, rows: NDArray[Any], features: bytes) -> Iterator[object]:
        """Those of `PackedState`. The world has gone on by the time that they are asked for."""
        yield as_json(outline)
        columns = {}
        for name in STATE:
            columns[name] = rows[name].dtype.str, rows[name].tobytes()
            if len(columns) % max(1, _VALUES_A_STEP // max(1, len(rows))) == 0:
                yield ...
        yield from (columns, self._agents, self._nodes, features)


def checkpoint_of(world: World) -> bytes:
    return WorldDraft(world).finish().whole()
