"""Divides building cells into rooms with doors, and traces their walls."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.dice import Dice

CELL = 4  # Tiles from one line of wall to the next.
Cell = tuple[int, int]
Edge = tuple[Cell, Cell]  # In order.

_ROOM_DEPTH = 2  # Steps from its door.
_ROOM_CELLS = 5
_EXTRA_DOORS = 0.2
_ROOMS_WITH_CRATES = 0.4
_OUTSIDE = -1


class Buildings:
    """The floor plan of a town's buildings: their rooms and doors."""

    def __init__(self, cells: set[Cell], dice: Dice) -> None:
        self._cells, self._dice = cells, dice
        self.room_of: dict[Cell, int] = {}
        self.doors: set[Edge] = set()
        self._rooms = 0
        outer = [(cell, other) for cell in sorted(cells) for other in _beside(cell) if other not in cells]
        for cell, outside in dice.shuffled(outer):
            if cell not in self.room_of:
                self._add_rooms(outside, cell)
        self.doors |= {edge for edge in self._walls() if dice.random() < _EXTRA_DOORS}

    def trace(self, tiles: NDArray[np.str_]) -> None:
        for ((x, y), (other_x, _)), has_door in self._walls().items():
            # It runs along the right of the first cell, or else along its bottom.
            line = (
                tiles[CELL * y : CELL * y + CELL + 1, CELL * x + CELL]
                if other_x > x
                else tiles[CELL * y + CELL, CELL * x : CELL * x + CELL + 1]
            )
            line[:] = "#"
            if has_door:
                gap = 1 + (self._dice.random() < 0.5)
                line[gap : gap + 2] = "."
        stocked = [self._dice.random() < _ROOMS_WITH_CRATES for _ in range(self._rooms)]
        for (x, y), room in self.room_of.items():
            if stocked[room] and self._dice.random() < 0.6:
                tiles[CELL * y + CELL // 2, CELL * x + CELL // 2] = "="

    def _add_rooms(self, outside: Cell, first: Cell) -> None:
        """A room behind the door, then rooms behind doors from that one, until the building is full."""
        waiting = [(outside, first)]
        while waiting:
            before, cell = waiting.pop()
            if cell not in self.room_of:
                self.doors.add((min(before, cell), max(before, cell)))
                room = self._carve(cell, _ROOM_DEPTH, [])
                self._rooms += 1
                waiting += self._dice.shuffled(
                    [(one, other) for one in room for other in self._free_beside(one)]
                )

    def _carve(self, cell: Cell, depth: int, room: list[Cell]) -> list[Cell]:
        self.room_of[cell] = self._rooms
        room.append(cell)
        if depth:
            for other in self._dice.shuffled(self._free_beside(cell)):
                if other not in self.room_of and len(room) < _ROOM_CELLS:
                    self._carve(other, depth - 1, room)
        return room

    def _free_beside(self, cell: Cell) -> list[Cell]:
        return [other for other in _beside(cell) if other in self._cells and other not in self.room_of]

    def _walls(self) -> dict[Edge, bool]:
        """Each, and whether it has a door."""
        edges = (
            (min(cell, other), max(cell, other))
            for cell, room in self.room_of.items()
            for other in _beside(cell)
            if self.room_of.get(other, _OUTSIDE) != room
        )
        return {edge: edge in self.doors for edge in edges}


def _beside(cell: Cell) -> Iterator[Cell]:
    x, y = cell
    return iter(((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)))
