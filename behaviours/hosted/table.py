"""The numbers of a game's bodies, and who is near a place."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from behaviours.bodies.interface import NO_ROW
from behaviours.keys.types import Point

Sort = tuple[str | None, tuple[str, ...]]  # A team and tags.
_CELL = 8.0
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
        self._squares: dict[Sort | None, dict[tuple[int, int], list[int]]] = {}  # None has all.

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
        if sort:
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

    def near(self, point: Point, reach: float, wanted: Callable[[Sort], bool]) -> list[tuple[float, int]]:
        """The square of the distance, and the row, of each body of a wanted sort within reach."""
        if len(self._sorts) > _FEW_SORTS:
            return [found for found in self._within(None, point, reach) if wanted(self._sort_of[found[1]])]
        return [found for sort in filter(wanted, self._sorts) for found in self._within(sort, point, reach)]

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
            squares = self._squares[sort] = defaultdict(list)
            for row in rows:
                squares[math.floor(self._x[row] / _CELL), math.floor(self._y[row] / _CELL)].append(row)
        columns, lines = (
            range(math.floor((middle - reach) / _CELL), math.floor((middle + reach) / _CELL) + 1)
            for middle in (x, y)
        )
        return [row for column in columns for line in lines for row in squares.get((column, line), ())]
