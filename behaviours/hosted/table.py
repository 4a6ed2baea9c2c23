"""The numbers of a game's bodies, and who is near a place."""

from collections.abc import Callable, Iterable
from math import floor
from typing import Any

from behaviours.bodies.interface import NO_ROW
from behaviours.keys.types import Point

Sort = tuple[str | None, tuple[str, ...]]  # A team and tags.
_CELL = 8.0
_SCANS = 2  # Going through all bodies so many times costs less than sorting them into squares.
_FEW_SORTS = 12  # With more, it is quicker to go through all who are near than through each sort.
# The columns that the shared nodes and senses read and write, as a new body has them.
COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("x", "y", "facing", "vx", "vy", "radius", "speed", "health", "range_cut"), 0.0),
    **dict.fromkeys(("suspicion", "level_at", "next_at", "falls_at", "calming"), 0.0),
    **dict.fromkeys(("gait", "lingers", "seen_cone", "forgets_at", "measured"), 0),
    **dict.fromkeys(("alertness", "alert_level", "alert_floor"), 0),
    **dict.fromkeys(("seen", "touched"), NO_ROW),
    **dict.fromkeys(("has_looked", "has_walked"), False),
    "pace": 1.0,
}


class BodyTable:
    """The numbers of all bodies, by column and row. A row is never used twice.

    Bodies fall into a few sorts, so that one who looks for enemies does not go through its friends.
    """

    def __init__(self) -> None:
        self.cells: dict[str, dict[int, Any]] = {name: {} for name in COLUMNS}
        self._sorts: dict[Sort, dict[int, None]] = {}  # The rows of each.
        self._sort_of: dict[int, Sort] = {}
        self._x, self._y = self.cells["x"], self.cells["y"]
        self._squares: dict[Sort | None, dict[int, dict[int, list[int]]]] = {}  # None has all.
        self._scans: dict[Sort | None, int] = {}  # How often each has been gone through since it moved.
        self._tagged: dict[tuple[str, ...], list[Sort]] = {}  # The sorts that have any of some tags.

    def add(self, row: int) -> None:
        self.set(row, **COLUMNS)

    def drop(self, row: int) -> None:
        for column in self.cells.values():
            del column[row]

    def sort(self, row: int, sort: Sort | None) -> None:
        """With None, it is no longer found."""
        if old := self._sort_of.pop(row, None):
            del self._sorts[old][row]
            if not self._sorts[old]:
                del self._sorts[old]
                self._tagged.clear()
        if sort:
            if sort not in self._sorts:
                self._tagged.clear()
            self._sort_of[row] = sort
            self._sorts.setdefault(sort, {})[row] = None
        self.note_moves()

    def set(self, row: int, **values: Any) -> None:
        for name, value in values.items():
            self.cells[name][row] = value

    def position(self, row: int) -> Point:
        return self._x[row], self._y[row]

    def note_moves(self) -> None:
        self._squares.clear()
        self._scans.clear()

    def near(
        self, point: Point, reach: float, wanted: Callable[[Sort], bool], tags: tuple[str, ...] = ()
    ) -> list[tuple[float, int]]:
        """The square of the distance, and the row, of each body of a wanted sort within reach.

        If there are `tags`, only a sort that has one of them can be wanted.
        """
        if (sorts := self._tagged.get(tags)) is None:
            sorts = [sort for sort in self._sorts if not tags or any(tag in sort[1] for tag in tags)]
            self._tagged[tags] = sorts
        if len(sorts) > _FEW_SORTS:
            return [found for found in self._within(None, point, reach) if wanted(self._sort_of[found[1]])]
        near = []
        for sort in sorts:
            if wanted(sort):
                near += self._within(sort, point, reach)
        return near

    def _within(self, sort: Sort | None, point: Point, reach: float) -> list[tuple[float, int]]:
        (x, y), xs, ys, most, found = point, self._x, self._y, reach * reach + 1e-9, []
        for row in self._roughly_near(sort, x, y, reach):
            dx, dy = xs[row] - x, ys[row] - y
            if (square := dx * dx + dy * dy) <= most:
                found.append((square, row))
        return found

    def _roughly_near(self, sort: Sort | None, x: float, y: float, reach: float) -> Iterable[int]:
        rows, across = self._sorts[sort] if sort else self._sort_of, 2 * reach / _CELL + 2
        if across * across >= len(rows):
            return rows
        if (squares := self._squares.get(sort)) is None:
            self._scans[sort] = scans = self._scans.get(sort, 0) + 1
            if scans <= _SCANS:
                return rows
            squares = self._squares[sort] = {}
            for row in rows:
                strip = squares.setdefault(floor(self._x[row] / _CELL), {})
                strip.setdefault(floor(self._y[row] / _CELL), []).append(row)
        lines, found = range(floor((y - reach) / _CELL), floor((y + reach) / _CELL) + 1), []
        for column in range(floor((x - reach) / _CELL), floor((x + reach) / _CELL) + 1):
            if column in squares:
                strip = squares[column]
                for line in lines:
                    if line in strip:
                        found += strip[line]
        return found
