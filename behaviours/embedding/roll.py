"""Gives each body of a recorded runner a row, and says how the rows change."""

from collections.abc import Callable

import numpy as np

from behaviours.embedding.view import View
from behaviours.trace.chunks import MOVE, Newcomer
from behaviours.trace.shapes import REPORTED

_WIDTH = len(REPORTED)
_MOST_GONE = 1000


class Roll:
    """A trace's list of entities, with a copy of their latest poses.

    A view uses a slot again, but a trace gives whatever comes a new row, until the next saved state.
    """

    def __init__(self, view: View, describe: Callable[[str], Newcomer]) -> None:
        self.entries: list[Newcomer] = []
        self.table = np.zeros((0, _WIDTH), "<i4")  # The bits of each float32, so that a NaN equals itself.
        self._still = self.table, b""  # A table is replaced, and never changed.
        self._view, self._describe = view, describe
        self._rows: dict[str, int] = {}  # Of those that are still there.
        self._slots = np.zeros(0, np.intp)  # By row. Those that have gone have the empty one.
        view.turnover, view.changed = dict.fromkeys(view.offsets), {}

    def newcomers(self) -> list[Newcomer]:
        """Since the last call."""
        view = self._view
        if not view.turnover:
            return []
        for row in [self._rows.pop(own) for own in view.turnover if own in self._rows]:
            self._slots[row], self.entries[row] = 0, Newcomer(self.entries[row].id, None, False)
        come = [self._describe(own) for own in view.turnover if own in view.offsets]
        self._rows.update((one.id, row) for row, one in enumerate(come, len(self.entries)))
        self.entries += come
        slots = np.array([view.offsets[one.id] // (4 * _WIDTH) for one in come], np.intp)
        self._slots = np.concatenate([self._slots, slots])
        self.table = np.concatenate([self.table, np.zeros((len(come), _WIDTH), "<i4")])
        view.turnover, view.has_moved = {}, True
        return come

    def moves(self) -> memoryview | None:
        """Since the last call, as `MOVE`s; None if there are sure to be none."""
        if not self._view.has_moved:
            return None
        self._view.has_moved = False
        now = np.frombuffer(self._view.table, "<i4").reshape(-1, _WIDTH).take(self._slots, axis=0)
        places = np.flatnonzero(now != self.table)
        moves = np.empty(len(places), MOVE)
        moves["place"], moves["value"] = places, now.take(places).view("<f4")
        self.table = now
        return moves.view(np.uint8).data

    def still(self) -> bytes:
        """The table as a chunk has it."""
        if self._still[0] is not self.table:
            self._still = self.table, self.table.tobytes()
        return self._still[1]

    def drop_the_gone(self) -> None:
        """Before a saved state. Otherwise a game that keeps spawning would make each chunk larger."""
        if len(self.entries) - len(self._rows) > max(_MOST_GONE, len(self._rows)):
            kept = sorted(self._rows.values())
            self.entries = [self.entries[row] for row in kept]
            self.table, self._slots = self.table[kept], self._slots[kept]
            self._rows = {one.id: row for row, one in enumerate(self.entries)}
