"""Makes the saved state of a chunk, a few agents at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from behaviours.engine.events import Record
from behaviours.trace.checkpoints import Packing, as_json
from runtime.kernels.body_table import BODY, STATE
from runtime.world import saving
from runtime.world.entities import Agent
from runtime.world.world import World

_LAST_FRAMES = 6  # In these a draft keeps up with all that changes, so that none is left with much to do.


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
        self._stale = dict.fromkeys(world.agents | world.out_of_play, True)

    def note(self, entries: Iterable[Record | str], thought: Iterable[str] | None) -> None:
        """Takes the latest log entries, and who had a pass in them: None if commands may have changed any."""
        named, stale = [entry for entry in entries if type(entry) is str], self._stale
        if self._loaded is not self._world.loaded:
            self._loaded, thought = self._world.loaded, self._world.agents | self._world.out_of_play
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
        """Those of `PackedState`. The world has gone on by the time that they are asked for."""
        yield as_json(outline)
        yield {name: (rows[name].dtype.str, rows[name].tobytes()) for name in STATE}
        yield from (self._agents, self._nodes, features)

    def _save(self, count: int) -> None:
        for own in list(islice(self._stale, count)):
            has_thought, agent = self._stale.pop(own), self._world.entities.get(own)
            if not isinstance(agent, Agent):
                continue
            mind = agent.mind
            self._agents[own] = msgspec.msgpack.encode((saving.fields_of(agent), mind and mind.save_own()))
            if mind:
                self._due[own] = mind.due
                if has_thought or own not in self._nodes:
                    self._nodes[own] = as_json(mind.save_parts())


def checkpoint_of(world: World) -> bytes:
    return Draft(world).finish().whole()
