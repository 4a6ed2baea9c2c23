"""Rows of tiles, or of a picture layer's cells, compared cell by cell."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from operator import itemgetter

Tile = tuple[int, int]  # Column and row.
OUTSIDE = ""  # The cell beyond a grid's edge.


@dataclass(frozen=True)
class Grid:
    """Rows of text with a character for each tile."""

    rows: tuple[str, ...]
    blank: str = ""  # What every tile is when there are no rows, if that is allowed.

    @property
    def size(self) -> Tile:
        return max(map(len, self.rows), default=0), len(self.rows)

    @property
    def beyond(self) -> str:
        """What a cell that is not written is."""
        return OUTSIDE if self.rows else self.blank

    def row(self, y: int) -> str:
        return self.rows[y] if 0 <= y < len(self.rows) else ""

    def cells(self, y: int) -> list[str]:
        return list(self.row(y))

    def text(self, cells: list[str]) -> str:
        return "".join(cells)

    def painted(self, cells: Mapping[Tile, str]) -> "Grid":
        """It grows to hold them."""
        changed: dict[int, list[str]] = {}
        for (x, y), cell in cells.items():
            if y not in changed:
                changed[y] = self.cells(y)
            changed[y] += [self.blank or "."] * (x + 1 - len(changed[y]))
            changed[y][x] = cell
        height = max(len(self.rows), max(changed, default=-1) + 1)
        rows = (self.text(changed[y]) if y in changed else self.row(y) for y in range(height))
        return replace(self, rows=tuple(rows))

    def sized_as(self, other: "Grid") -> "Grid":
        """Cut to the other's size, or made up to it with the other's cells."""
        rows = (self.row(y)[: len(row)] + row[len(self.row(y)) :] for y, row in enumerate(other.rows))
        return replace(self, rows=tuple(rows))


class RaggedGrid(Grid):
    """Rows that stop where only blanks are left, and so have no size of their own."""

    @property
    def beyond(self) -> str:
        return self.blank

    def text(self, cells: list[str]) -> str:
        return "".join(cells).rstrip(self.blank)


class PictureGrid(RaggedGrid):
    """The rows of a picture layer, which have a word for each cell."""

    def cells(self, y: int) -> list[str]:
        """Raises `ValueError`."""
        from levels.art.cells import Cell, decoded_row  # numpy is slow to import, and seldom needed.

        codes = decoded_row(self.row(y)).tolist()
        words = {code: str(Cell.of(code)) if code else "." for code in set(codes)}
        return [words[code] for code in codes]

    def text(self, cells: list[str]) -> str:
        import numpy as np

        from levels.art.cells import Cell, encoded_row

        codes = {word: 0 if word == "." else Cell.parse(word).code for word in set(cells)}
        return encoded_row(np.array([codes[word] for word in cells], np.uint32))


def changed_cells(before: Grid, after: Grid) -> dict[Tile, tuple[str, str]]:
    """Raises `ValueError` if a row that differs cannot be read."""
    changed = {}
    for y in range(max(len(before.rows), len(after.rows))):
        if before.row(y) != after.row(y):
            for x, (old, new) in enumerate(zip_longest(before.cells(y), after.cells(y))):
                if (pair := (old or before.beyond, new or after.beyond))[0] != pair[1]:
                    changed[x, y] = pair
    return changed


def patches(tiles: Collection[Tile]) -> Iterator[list[Tile]]:
    """Groups of tiles that touch, by a side or a corner, from the top down. It joins whole runs of a row."""
    rows: dict[int, list[list[Tile]]] = {}
    last: Tile | None = None
    run: list[Tile] = []
    for x, y in sorted(tiles, key=itemgetter(1, 0)):
        if last != (x - 1, y):
            rows.setdefault(y, []).append(run := [])
        run.append(last := (x, y))
    waiting = {run[0]: run for runs in rows.values() for run in runs}
    for start in list(waiting):
        joined = [waiting.pop(start)] if start in waiting else []
        for run in joined:
            (left, y), right = run[0], run[-1][0]
            for runs in (rows.get(y - 1, []), rows.get(y + 1, [])):
                first = bisect_left(runs, left - 1, key=lambda one: one[-1][0])
                last_near = bisect_right(runs, right + 1, key=lambda one: one[0][0])
                joined += [waiting.pop(one[0]) for one in runs[first:last_near] if one[0] in waiting]
        if joined:
            yield [tile for run in joined for tile in run]
