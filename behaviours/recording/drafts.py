"""Makes the saved state of a chunk, a few agents at a time."""

from collections.abc import Iterable
from itertools import islice

import msgspec

from behaviours.engine.engine import Engine
from behaviours.engine.events import Record
from behaviours.engine.mind import Mind
from behaviours.engine.pausing import offer_pause
from behaviours.trace.checkpoints import Packing, as_json

_LAST_FRAMES = 6  # In these a draft keeps up with all that changes, so that none is left with much to do.


class Draft:
    """The base of a saved state that is being made over several frames.

    Saving thousands of agents at once would stall the game. So each frame saves some, and any that has
    had a pass or a turn in the log since is saved again. `finish` gives the state as it is by then.
    """

    def __init__(self, engine: Engine, agents: Iterable[str]) -> None:
        self._engine = engine
        self._agents: dict[str, bytes] = {}
        self._nodes: dict[str, bytes] = {}
        self._due: dict[str, int] = {}
        # Those still to be saved, the oldest first, and whether their nodes are too.
        self._stale = dict.fromkeys(agents, True)
        self._put_off: dict[str, bool] = {}

    def note(self, entries: Iterable[Record | str], thought: Iterable[str] | None) -> None:
        """Takes the latest log entries, and who had a pass in them: None if commands may have changed any."""
        named, stale = [entry for entry in entries if type(entry) is str], self._stale
        for own in named:
            stale.setdefault(own, False)
        stale.update(dict.fromkeys(named if thought is None else thought, True))

    def work(self, frames_left: int) -> None:
        self._save(self._share(frames_left))

    def _share(self, frames_left: int) -> int:
        return len(self._stale) // max(1 + (frames_left > 2), frames_left - _LAST_FRAMES)

    def finish(self) -> Packing:
        for mind in self._engine.minds.values():  # A wake-up leaves no mark in the log.
            if self._due.get(mind.id) != mind.due:
                self._stale.setdefault(mind.id, False)
        for own in self._put_off:
            self._stale.setdefault(own, False)
        self._save(len(self._stale))
        return self._packing()

    def _packing(self) -> Packing:
        """Of a `PackedState`, once all the agents are saved."""
        raise NotImplementedError

    def _find(self, own: str) -> tuple[object, Mind | None] | None:
        """An agent's own fields and its mind; or None if that is no agent's id."""
        raise NotImplementedError

    def _own_of(self, mind: Mind) -> object:
        return mind.save_own()

    def _parts_of(self, mind: Mind) -> bytes:
        return as_json(mind.save_parts())

    def _save(self, count: int, before: int = 0) -> None:
        """It puts off any that will have a pass before that frame, and so would be saved again."""
        for own in list(islice(self._stale, count)):
            offer_pause(is_last=True)
            has_thought = self._stale.pop(own)
            if (found := self._find(own)) is None:
                continue
            fields, mind = found
            if mind and mind.due < before:
                self._put_off[own] = has_thought or self._put_off.get(own, False)
                continue
            has_thought |= self._put_off.pop(own, False)
            self._agents[own] = msgspec.msgpack.encode((fields, mind and self._own_of(mind)))
            if mind:
                self._due[own] = mind.due
                if has_thought or own not in self._nodes:
                    self._nodes[own] = self._parts_of(mind)
