"""Keeps a program's hooks as the debugger wants them. A hook holds a node, or replaces its result."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from runtime.targets.groot.client import INSERT, REMOVE, UNLOCK, Client, Refused

BEFORE, AFTER = 0, 1
HOLD = ""  # In place of a result.


class Spot(NamedTuple):
    """Where a hook is: before or after each tick of a node."""

    uid: int
    position: int


Wanted = Mapping[Spot, str]  # `HOLD`, "success" or "failure".


class Hooks:
    """The hooks of one connection, and the one at which the program waits."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.placed: dict[Spot, str] = {}
        self.held: Spot | None = None
        self.holds_after: bool | None = None  # Whether the program can, once that has been tried.
        self._in_tick: set[int] = set()  # The nodes that have passed one hook, and will come to the other.

    def settle(self, wanted: Wanted) -> None:
        """Takes one step: it removes hooks or else places them, so that notices can be read in between."""
        if wanted and self.holds_after is None:
            self.holds_after = self._try_after(next(iter(wanted)).uid)
        stale, new = self._stale(wanted), self._new(wanted)
        for spot in stale:
            self._client.ask(REMOVE, msgspec.json.encode(spot._asdict()))
            self._forget(spot)
        if new and not stale:
            self._client.ask(INSERT, msgspec.json.encode([_hook(*one) for one in sorted(new.items())]))
            self.placed |= new

    def is_settled(self, wanted: Wanted) -> bool:
        return not (self._stale(wanted) or self._new(wanted))

    def _stale(self, wanted: Wanted) -> list[Spot]:
        """Removing the one that the program waits at would let it go on."""
        return [spot for spot, does in self.placed.items() if wanted.get(spot) != does and spot != self.held]

    def _new(self, wanted: Wanted) -> dict[Spot, str]:
        served = (spot for spot in wanted if spot.position == BEFORE or self.holds_after)
        return {spot: wanted[spot] for spot in served if spot not in self.placed}

    def reach(self, uid: int) -> bool:
        """Takes a notice, and returns whether the program now waits.

        A notice does not say which of a node's two hooks it is from, so they are taken to alternate.
        """
        before, after = Spot(uid, BEFORE), Spot(uid, AFTER)
        spot = before if before in self.placed and uid not in self._in_tick else after
        self._in_tick.discard(uid)
        if spot == before and after in self.placed:
            self._in_tick.add(uid)
        if is_held := self.placed.get(spot) == HOLD:
            self.held = spot
        return is_held

    def release(self, result: str, wanted: Wanted) -> None:
        """With no result, the node runs as usual."""
        if (spot := self.held) is None:
            return
        # Removing it afterwards could undo the result, or find the program at it again.
        is_last = wanted.get(spot) != HOLD
        fields = {"desired_status": result.upper() or "SKIPPED", "remove_when_done": is_last}
        self._client.ask(UNLOCK, msgspec.json.encode(spot._asdict() | fields))
        self.held = None
        if is_last:
            self._forget(spot)

    def _forget(self, spot: Spot) -> None:
        del self.placed[spot]
        if spot.position == AFTER:
            self._in_tick.discard(spot.uid)

    def _try_after(self, uid: int) -> bool:
        """Before 4.10, a hook that is asked for after a tick is silently put before it."""
        self._client.ask(INSERT, msgspec.json.encode(_hook(Spot(uid, AFTER), HOLD) | {"enabled": False}))
        try:
            self._client.ask(REMOVE, msgspec.json.encode(Spot(uid, AFTER)._asdict()))
        except Refused:
            self._client.ask(REMOVE, msgspec.json.encode(Spot(uid, BEFORE)._asdict()))
            return False
        return True


def _hook(spot: Spot, does: str) -> dict[str, object]:
    status = does.upper() or "SKIPPED"
    return spot._asdict() | {
        "enabled": True,
        "mode": int(does != HOLD),
        "once": False,
        "desired_status": status,
    }
