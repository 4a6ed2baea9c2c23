"""A chunk's changes to the state of nodes."""

from collections.abc import Iterator, Sequence

import msgspec

from behaviours.engine.state_changes import StateChange

BEFORE_FRAME = -1  # As a change's event: it was made before its frame began.
ANEW = ""  # As its address: all the agent's parts have their defaults again.
PROGRESS = ""  # As its attribute: what a project's own part gave as its progress.
_BATCH = 200
_ENCODER = msgspec.msgpack.Encoder(enc_hook=str)
_DECODER = msgspec.msgpack.Decoder(list[StateChange])


class StateBlock:
    """The changes to nodes' state in one chunk, in order, packed in batches.

    A built-in part's values are data. Those of a project's own are text, or None for one that has gone.
    """

    def __init__(self, batches: Sequence[bytes] = ()) -> None:
        self.batches = list(batches)
        self.size = sum(map(len, batches))
        self._waiting: list[StateChange] = []

    def add(self, changes: list[StateChange], can_wait: bool = False) -> None:
        """With `can_wait`, the caller expects a better time to ask for them `packed`."""
        self._waiting += changes
        if len(self._waiting) >= _BATCH and not can_wait:
            self.packed()

    def packed(self) -> list[bytes]:
        if self._waiting:
            self.batches.append(_ENCODER.encode(self._waiting))
            self.size += len(self.batches[-1])
            self._waiting = []
        return self.batches


def changes_in(batch: bytes, agent: str | None = None) -> Iterator[StateChange]:
    if agent is None or _ENCODER.encode(agent) in batch:  # Most of a crowd's batches need not be unpacked.
        yield from (change for change in _DECODER.decode(batch) if agent in (None, change[2]))
