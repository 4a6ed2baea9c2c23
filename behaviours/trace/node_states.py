"""Works out the state of an agent's nodes at a moment, from a saved state and the changes since."""

from typing import Any

from behaviours.engine.state_changes import StateChange
from behaviours.trace.state_blocks import ANEW, changes_in
from behaviours.trace.trace import Moment, Trace


class NodeStates:
    """A reader of one agent's nodes' state. It keeps its place, so following a run reads each change once."""

    def __init__(self, recording: Trace, agent: str) -> None:
        self._recording, self._agent = recording, agent
        self._first = -1  # The frame of the saved state that it started from.
        self._moment = Moment(0, 0)
        self._saved: dict[str, dict[str, Any]] = {}
        self._changed: dict[str, dict[str, Any]] = {}
        self._is_known = False
        self._chunk = self._batch = 0  # The next to be read. The chunk counts from the saved state's.
        self._ahead: list[StateChange] = []  # Read, and not yet reached.

    def of(self, address: str, moment: Moment, with_saved: bool = True) -> dict[str, Any] | None:
        """A field that is left out has its default. None if the recording does not hold the part's state."""
        self._go_to(moment)
        saved = self._saved.get(address, {}) if with_saved else {}
        return saved | self._changed.get(address, {}) if self._is_known else None

    def _go_to(self, moment: Moment) -> None:
        recording = self._recording
        index = recording.checkpoint(moment.frame)
        if recording.chunks[index].first != self._first or moment < self._moment:
            self._start_from(index)
        self._moment = moment
        for at in range(index + self._chunk, recording.index_of(moment.frame) + 1):
            batches = recording.chunks[at].node_states
            if at > index + self._chunk:
                self._chunk, self._batch = at - index, 0
            if batches is None:
                self._is_known, self._ahead = False, []
            else:
                for batch in batches[self._batch :]:
                    self._ahead += changes_in(batch, self._agent)
                self._batch = len(batches)
        reached = next(
            (at for at, change in enumerate(self._ahead) if change[:2] >= moment), len(self._ahead)
        )
        for _, _, _, address, name, value in self._ahead[:reached]:
            if address == ANEW:
                self._saved, self._changed, self._is_known = {}, {}, True
            else:
                self._changed.setdefault(address, {})[name] = value
        del self._ahead[:reached]

    def _start_from(self, index: int) -> None:
        checkpoint = self._recording.state(index)
        mind = checkpoint.agent(self._agent)[1] if self._agent in checkpoint.rows else None
        self._first, self._saved = self._recording.chunks[index].first, mind["parts"] if mind else {}
        self._changed, self._ahead, self._is_known = {}, [], True
        self._chunk = self._batch = 0
