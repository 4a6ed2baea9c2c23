"""The marks that trails are made of, and the store that finds them by place."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from behaviours.keys.types import Point

STRIDE = 0.6  # Metres between marks.
MOST_MARKS = 1000  # Of one trail. Beyond that the oldest go early.
_CELL = 4.0  # Metres.


class Mark(NamedTuple):
    """One step of a trail; or, with a `gap`, a note for Why of where the trail stopped."""

    kind: str
    left_by: str
    team: str
    step: int  # It counts up along the trail.
    stretch: int  # The frame in which its unbroken part of the trail began.
    frame: int
    fades: int  # The first frame in which it is gone.
    at: Point
    heading: float
    look: str
    colour: str | None
    gap: str = ""

    @property
    def trail(self) -> str:
        """What tells its trail from all others."""
        return f"{self.kind!r} of {self.left_by}"

    @property
    def title(self) -> str:
        return f"{self.left_by}'s {self.kind}"

    def strength(self, frame: int) -> float:
        """From 1 when it is left to 0 when it is gone."""
        return (self.fades - frame) / (self.fades - self.frame)


class Marks:
    """All the marks of a level, by trail and by place. Its answers do not depend on when it is swept."""

    def __init__(self, marks: Iterable[Mark] = ()) -> None:
        self.trails: dict[str, deque[Mark]] = {}  # The oldest first.
        self._cells: dict[tuple[int, int], dict[tuple[str, int], Mark]] = {}
        for mark in marks:
            self.add(mark)

    def add(self, mark: Mark) -> None:
        trail = self.trails.setdefault(name := mark.trail, deque())
        trail.append(mark)
        self._cells.setdefault(_cell_of(*mark.at), {})[name, mark.step] = mark
        if len(trail) > MOST_MARKS:
            self._drop_oldest(name)

    def sweep(self, frame: int) -> None:
        """Frees those that have faded."""
        for name in list(self.trails):
            while name in self.trails and self.trails[name][0].fades <= frame:
                self._drop_oldest(name)

    def near(self, at: Point, reach: float, frame: int) -> list[Mark]:
        """Those that can be found there in that frame, in no order."""
        box = self.inside(at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach, frame)
        return [mark for mark in box if not mark.gap and math.dist(mark.at, at) <= reach]

    def inside(self, left: float, top: float, right: float, bottom: float, frame: int) -> Iterator[Mark]:
        """Those in a box and some round it, notes included."""
        (first_column, first_row), (last_column, last_row) = _cell_of(left, top), _cell_of(right, bottom)
        for row in range(first_row, last_row + 1):
            for column in range(first_column, last_column + 1):
                if cell := self._cells.get((column, row)):
                    yield from (mark for mark in cell.values() if mark.fades > frame)

    def after(self, trail: str, step: int, frame: int) -> Mark | None:
        """The next of a trail that has not faded, wherever it is."""
        marks = self.trails.get(trail, ())
        return next((mark for mark in marks if mark.step > step and mark.fades > frame), None)

    def _drop_oldest(self, name: str) -> None:
        mark = self.trails[name].popleft()
        cell = _cell_of(*mark.at)
        del self._cells[cell][name, mark.step]
        if not self._cells[cell]:
            del self._cells[cell]
        if not self.trails[name]:
            del self.trails[name]


def _cell_of(x: float, y: float) -> tuple[int, int]:
    return math.floor(x / _CELL), math.floor(y / _CELL)
