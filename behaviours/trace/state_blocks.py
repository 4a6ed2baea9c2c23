"""A chunk's changes to the state of nodes."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice
from operator import sub
from typing import Any

import msgspec

from behaviours.engine.state_changes import StateChange

BEFORE_FRAME = -1  # As a change's event: it was made before its frame began.
ANEW = ""  # As its address: all the agent's parts have their defaults again.
PROGRESS = ""  # As its attribute: what a project's own part gave as its progress.
_BATCH = 200
_ENCODER = msgspec.msgpack.Encoder(enc_hook=str)
_DECODER = msgspec.msgpack.Decoder(list[StateChange])
_RAW_DECODER = msgspec.msgpack.Decoder(list[tuple[int, int, str, msgspec.Raw, msgspec.Raw, msgspec.Raw]])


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


class StateIndex(msgspec.Struct, array_like=True):
    """When each change in some batches was made, and to whom, in columns that compress well."""

    counts: list[int]  # Of each batch's changes.
    frames: list[int]
    events: list[int]  # What each adds to the one before.
    agents: list[str]


def split_changes(batches: Sequence[bytes]) -> tuple[StateIndex, bytes]:
    """Their index; and their addresses, attributes and values."""
    unpacked = [_RAW_DECODER.decode(batch) for batch in batches]
    changes: list[Any] = list(chain.from_iterable(unpacked))
    frames, events, agents = ([change[at] for change in changes] for at in range(3))
    index = StateIndex(list(map(len, unpacked)), frames, list(map(sub, events, [0, *events])), agents)
    return index, _ENCODER.encode([change[3:] for change in changes])


def joined_changes(index: StateIndex, rest: bytes) -> list[bytes]:
    """The batches again. Raises `ValueError` if the two do not fit."""
    tails = msgspec.msgpack.decode(rest, type=list[tuple[msgspec.Raw, msgspec.Raw, msgspec.Raw]])
    heads = zip(index.frames, accumulate(index.events), index.agents, strict=True)
    changes = iter([head + tail for head, tail in zip(heads, tails, strict=True)])
    return [_ENCODER.encode(list(islice(changes, count))) for count in index.counts]
