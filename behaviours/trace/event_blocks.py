"""A chunk's events, packed turn by turn, so that reading one agent's does not unpack anyone else's."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, chain, count, islice, pairwise
from sys import intern
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.engine.events import PREVIOUS, Event, Record
from behaviours.trace.planes import from_gap_planes, from_planes, gaps_to_planes, to_planes

SHARED = "/"  # In place of an agent: whoever wrote a key of a team, a thing or the world.
_ENDLESS = 1 << 62
_SEARCHED_APART = 8  # With under one turn in so many, an agent's own are quicker to search than all.
_SHARED_KEY = re.compile(b"/team/|/world/|/thing/")


class _Packed(msgspec.Struct, array_like=True):
    """The stored form of an event block: its turns, and an index of them.

    A turn is events of one agent that follow each other. The last three have an int32 for each.
    """

    turns: bytes  # Each is a MessagePack list.
    agents: list[str]
    whose: bytes  # Its agent's index.
    places: bytes  # Of its first event among the chunk's log entries.
    offsets: bytes  # Where it starts in `turns`; and where the last ends.


class _Flat(msgspec.Struct):
    """The other stored form, with no index: the log's entries in order, a few frames' to a batch."""

    batches: list[list[Any]]


class StoredRecord(NamedTuple):
    """A record as it is unpacked. Most have no basis."""

    kind: str
    subject: str
    detail: Any
    cause: int | None
    basis: Any = None


_ENCODER = msgspec.msgpack.Encoder(enc_hook=str)
_WORTH_SIFTING = 32  # Turns.
_ONE_EVENT = 0x91  # A list of one.
_NO_EVENTS = _ENCODER.encode([])
_TURN = msgspec.msgpack.Decoder(list[StoredRecord])


class EventBlock:
    """The events of one chunk, packed by agent.

    `starts` has the number of each frame's first entry. With nothing `packed`, it starts empty and is filled
    by `take`.
    """

    def __init__(self, first: int, starts: list[int], packed: bytes = b"") -> None:
        self._first = first
        self._starts = starts
        form: type[_Flat | _Packed] = _Flat if is_flat(packed) else _Packed
        stored = msgspec.msgpack.decode(packed, type=form) if packed else _Flat([])
        own = stored if isinstance(stored, _Packed) else _Packed(b"", [], b"", b"", bytes(4))
        self._turns, self._agents = bytearray(own.turns), own.agents
        self._whose, self._places, self._offsets = (
            array("i", data) for data in (own.whose, own.places, own.offsets)
        )
        self.taken = 0  # Log entries.
        self._last: list[Any] = [""]  # The entries of the latest turn, which may yet go on.
        if isinstance(stored, _Flat) and stored.batches:
            self.take(list(chain(*stored.batches)))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """Asking for a new agent's gives it the next."""
        return defaultdict(count(len(self._agents)).__next__, zip(self._agents, count()))

    @property
    def size(self) -> int:
        return len(self._turns) + 12 * len(self._places)

    def take(self, entries: list[Any]) -> None:
        """The next log entries of a chunk that is being recorded."""
        turns, numbers, whose, places, offsets = (
            self._turns,
            self._numbers,
            self._whose,
            self._places,
            self._offsets,
        )
        base, self.taken = self.taken, self.taken + len(entries)
        if entries and type(entries[0]) is not str:
            if len(self._last) > 1:
                del turns[offsets[-2] :], whose[-1], places[-1], offsets[-1]
            base, entries = base - len(self._last), self._last + entries
        marks = [index for index, entry in enumerate(entries) if type(entry) is str]
        self._last, encode = entries[marks[-1] :] if marks else self._last, _ENCODER.encode
        packed = [encode(entries[mark + 1 : end]) for mark, end in pairwise([*marks, len(entries)])]
        if _NO_EVENTS in packed:
            marks = [mark for mark, turn in zip(marks, packed, strict=True) if turn != _NO_EVENTS]
            packed = [turn for turn in packed if turn != _NO_EVENTS]
        offsets.fromlist(list(accumulate(map(len, packed), initial=offsets.pop())))
        turns += b"".join(packed)
        whose.fromlist([numbers[entries[mark]] for mark in marks])
        places.fromlist([base + 1 + mark for mark in marks])
        self._agents += reversed(list(islice(reversed(numbers), len(numbers) - len(self._agents))))

    def packed(self) -> bytes:
        index = (numbers.tobytes() for numbers in (self._whose, self._places, self._offsets))
        return _ENCODER.encode((self._turns, self._agents, *index))

    def entries(self, count: int) -> list[Record | str]:
        """The first of the log entries, as `take` was given them."""
        entries: list[Record | str] = [""] * count
        base = self._starts[0]
        for first, agent, records in self.turns(base, base + count, None):
            entries[first - base - 1 : first - base + len(records)] = [agent, *records]
        return entries[:count]

    def events(
        self, start: int, stop: int, agent: str | None = None, kinds: Collection[str] = ()
    ) -> Iterator[Event]:
        """Those numbered from `start` up to `stop`."""
        if kinds and self.lacks(kinds, agent, start, stop):
            return
        for first, whose, records in self.turns(start, stop, agent, kinds):
            for number, (kind, subject, detail, cause, basis) in enumerate(records, first):
                if kinds and kind not in kinds:
                    continue
                if start <= number < stop and (agent != SHARED or subject[:1] == SHARED):
                    if cause == PREVIOUS:
                        cause = number - 1 if number > first else None
                    detail = _tupled(detail) if type(detail) is list else detail
                    basis = _tupled(basis) if type(basis) is list else basis
                    kind, subject = intern(kind), intern(subject)  # An index keeps many events.
                    yield Event(number, self.frame_of(number), whose, kind, subject, detail, cause, basis)

    def lacks(self, words: Collection[str], agent: str | None, start: int = 0, stop: int = _ENDLESS) -> bool:
        """Whether it is sure, without unpacking them, that none of those events has any of these texts."""
        (low, high), offsets = self._reaching(start, stop), self._offsets
        among = range(low, high) if agent == SHARED else self._among(low, high, agent)
        if len(among) * _SEARCHED_APART < high - low:
            text = b"".join([self._turns[offsets[turn] : offsets[turn + 1]] for turn in among])
            return not any(_ENCODER.encode(word) in text for word in words)
        span = offsets[low], offsets[high]
        return all(self._turns.find(_ENCODER.encode(word), *span) < 0 for word in words)

    def frame_of(self, number: int) -> int:
        return self._first + bisect_right(self._starts, number) - 1

    def turns(
        self, start: int, stop: int, agent: str | None, kinds: Collection[str] = ()
    ) -> list[tuple[int, str, list[StoredRecord]]]:
        """Each that reaches into the range, whole and in order, with the number of its first event.

        It may leave out those that have none of the kinds.
        """
        base, places, offsets, found = self._starts[0], self._places, self._offsets, []
        low, high = self._reaching(start, stop)
        is_sifted = kinds and agent is None and high - low > _WORTH_SIFTING
        # Not kept once unpacked: it is quick, and so many small objects would slow the collector.
        for turn in self._likely(low, high, kinds) if is_sifted else self._among(low, high, agent):
            said = _TURN.decode(self._turns[offsets[turn] : offsets[turn + 1]])
            is_wanted = agent != SHARED or any(record[1][:1] == SHARED for record in said)
            if is_wanted and base + places[turn] + len(said) > start:
                found.append((base + places[turn], self._agents[self._whose[turn]], said))
        return found

    def _reaching(self, start: int, stop: int) -> tuple[int, int]:
        """The range of turns that may have those numbers."""
        base, places = self._starts[0], self._places
        return max(0, bisect_right(places, start - base) - 1), bisect_left(places, stop - base)

    def _likely(self, low: int, high: int, kinds: Collection[str]) -> list[int]:
        """Most of a crowd's turns are one write. The first bytes of such a turn rule out most kinds."""
        data, starts = np.frombuffer(self._turns, np.uint8), np.frombuffer(self._offsets, np.int32)[low:high]
        is_likely = (data[starts] != _ONE_EVENT) | _initials(frozenset(kinds))[
            data[starts + 2], data[starts + 3]
        ]
        turns: list[int] = (is_likely.nonzero()[0] + low).tolist()
        return turns

    def _among(self, low: int, high: int, agent: str | None) -> Collection[int]:
        """That agent's turns; or for `SHARED`, at least those in which a shared key is written."""
        if agent is None or low >= high:
            return range(low, high)
        if agent == SHARED:
            hits = _SHARED_KEY.finditer(self._turns, self._offsets[low], self._offsets[high])
            return dict.fromkeys([bisect_right(self._offsets, hit.start()) - 1 for hit in hits])
        if agent not in self._numbers:
            return ()
        own = np.frombuffer(self._whose, np.int32)[low:high] == self._numbers[agent]
        turns: list[int] = (own.nonzero()[0] + low).tolist()
        return turns


class FlatEventBlock(EventBlock):
    """One that is only written. Indexing costs far more than packing, so a game leaves it to readers."""

    def __init__(self, first: int, starts: list[int]) -> None:  # It has no index to set up.
        self._batches: list[msgspec.Raw] = []

    @property
    def size(self) -> int:
        return sum(map(len, self._batches))

    def take(self, entries: list[Any]) -> None:
        self._batches.append(msgspec.Raw(_ENCODER.encode(entries)))

    def packed(self) -> bytes:
        return _ENCODER.encode({"batches": self._batches})


@lru_cache(16)
def _initials(kinds: frozenset[str]) -> NDArray[np.bool_]:
    """By the first two bytes of a packed text, whether it may be one of these."""
    table = np.zeros((256, 256), bool)
    for kind in kinds:
        table[tuple(_ENCODER.encode(kind)[:2])] = True
    return table


def is_flat(packed: bytes) -> bool:
    return packed[:1] == b"\x81"  # A map of one field.


def stored_index(packed: bytes) -> tuple[list[bytes], bytes]:
    """A packed block's index, in a form that compresses well; and its turns."""
    own = msgspec.msgpack.decode(packed, type=_Packed)
    whose, *rising = (np.frombuffer(data, "<i4") for data in (own.whose, own.places, own.offsets))
    return [_ENCODER.encode(own.agents), to_planes(whose), *map(gaps_to_planes, rising)], own.turns


def with_index(index: list[bytes], turns: bytes) -> bytes:
    """The packed block again. Raises `ValueError` if the index does not fit."""
    agents, whose, places, offsets = index
    names, numbers = msgspec.msgpack.decode(agents, type=list[str]), from_planes(whose)
    if not len(whose) == len(places) == len(offsets) - 4 or ((numbers < 0) | (numbers >= len(names))).any():
        raise ValueError("its events do not fit")
    rising = (from_gap_planes(data).tobytes() for data in (places, offsets))
    return _ENCODER.encode(_Packed(turns, names, numbers.tobytes(), *rising))


def _tupled(items: list[Any]) -> tuple[Any, ...]:
    return tuple([_tupled(item) if type(item) is list else item for item in items])
