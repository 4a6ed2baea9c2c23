"""Makes the saved state of a chunk, a few agents at a time."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import Any

import msgspec

from behaviours.engine.clock import NEVER
from behaviours.engine.engine import Engine
from behaviours.engine.events import Record
from behaviours.engine.mind import Mind
from behaviours.engine.pausing import offer_pause
from behaviours.trace.checkpoints import Packing

# One that has changed within so many frames is likely to again, as its sight looks that often by default.
_BUSY_FRAMES = 6
_ENCODER = msgspec.msgpack.Encoder()


class _Backlog:
    """The agents that are still to be saved, in the order of the frames in which they last changed."""

    def __init__(self, agents: Iterable[str]) -> None:
        self._changed = dict.fromkeys(agents, -NEVER)
        self._shared_at = -1

    def __contains__(self, own: str) -> bool:
        return own in self._changed

    def add(self, agents: Iterable[str], frame: int) -> None:
        changed = self._changed
        for own in agents:
            changed.pop(own, None)
            changed[own] = frame

    def take_share(self, frame: int, frames_left: int) -> list[str]:
        """The busy are left until the last frames, in which each is saved as it changes."""
        changed, taken = self._changed, []
        if frames_left != self._shared_at:
            self._shared_at = frames_left
            # A little more than an even share, since some will change and be owed again.
            share = islice(changed, len(changed) // max(1, (frames_left - _BUSY_FRAMES) * 4 // 5))
            taken = list(takewhile(lambda own: changed[own] <= frame - _BUSY_FRAMES, share))
        if frames_left < _BUSY_FRAMES:
            taken += takewhile(lambda own: changed[own] == frame, reversed(changed))
        for own in taken:
            del changed[own]
        return taken

    def take_all(self) -> list[str]:
        taken, self._changed = list(self._changed), {}
        return taken


class Draft:
    """The base of a saved state that is being made over several frames.

    Saving thousands of agents at once would stall the game. So each frame saves some. One that has since had
    a turn in the log is saved again, and so are its nodes after a pass. `finish` gives the state by then.
    """

    def __init__(self, engine: Engine, agents: Collection[str]) -> None:
        self._engine = engine
        self._agents: dict[str, bytes] = {}
        self._nodes: dict[str, bytes] = {}
        self._due: dict[int, int] = {}  # By index, which is quicker to look up than an id.
        self._stale, self._stale_nodes = _Backlog(agents), _Backlog(agents)
        self._put_off: dict[str, None] = {}  # Until a pass that is to come.

    def note(self, entries: Iterable[Record | str], thought: Collection[str] | None) -> None:
        """Takes the latest log entries, and who had a pass in them: None if commands may have changed any."""
        named, frame = [entry for entry in entries if type(entry) is str], self._engine.frame
        self._stale.add(chain(named, thought or ()), frame)
        self._stale_nodes.add(named if thought is None else thought, frame)
        for own in thought or ():
            self._put_off.pop(own, None)

    def work(self, frames_left: int) -> None:
        """It can be called in the middle of a frame too, before that frame is noted."""
        frame = self._engine.frame
        nodes, agents = (stale.take_share(frame, frames_left) for stale in (self._stale_nodes, self._stale))
        self._save(nodes, agents, frame + frames_left)

    def finish(self) -> Packing:
        due, frame, woken, stopped = self._due, self._engine.frame, [], []
        for mind in self._engine.minds.values():
            if due.get(mind.index) != mind.due:  # A wake-up leaves no mark in the log.
                woken.append(mind.id)
            # Suspending one aborts its nodes, and its next pass may be still to come.
            if mind.suspended and mind.due <= frame:
                stopped.append(mind.id)
        self._stale.add(chain(woken, self._put_off), frame)
        self._stale_nodes.add(chain(stopped, self._put_off), frame)
        self._save(self._stale_nodes.take_all(), self._stale.take_all(), 0)
        return self._packing()

    def _packing(self) -> Packing:
        """Of a `PackedState`, once all the agents are saved."""
        raise NotImplementedError

    def _find(self, own: str) -> tuple[Any, Mind | None] | None:
        """An agent and its mind; or None if that is no agent's id."""
        raise NotImplementedError

    def _fields_of(self, agent: Any) -> object:
        raise NotImplementedError

    def _own_of(self, mind: Mind) -> object:
        return mind.save_own()

    def _parts_of(self, mind: Mind) -> bytes:
        raise NotImplementedError

    def _save(self, nodes: list[str], agents: list[str], before: int) -> None:
        """It puts off any that will have a pass before that frame, and so would be saved again."""
        for own, _, mind in self._ready(nodes, before):
            if mind:
                self._nodes[own] = self._parts_of(mind)
        for own, agent, mind in self._ready(agents, before):
            self._agents[own] = _ENCODER.encode((self._fields_of(agent), mind and self._own_of(mind)))
            if mind:
                self._due[mind.index] = mind.due
                if own not in self._nodes and own not in self._stale_nodes:  # It has come meanwhile.
                    self._nodes[own] = self._parts_of(mind)

    def _ready(self, ids: list[str], before: int) -> Iterator[tuple[str, Any, Mind | None]]:
        for own in ids:
            offer_pause(is_last=True)
            if found := self._find(own):
                agent, mind = found
                if mind and mind.due < before:
                    self._put_off[own] = None
                else:
                    yield own, agent, mind
