"""The open ground of a cave: grown by a cellular automaton, and joined up."""

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.dice import Dice
from levels.generators.areas import Area, flood
from levels.noise import speckle

_GENERATIONS = 5
_SMALLEST_CAVE = 24  # Tiles. A smaller one is filled in.
_BORDER = 2


def caverns(seed: int, size: int, rock: float, dice: Dice) -> Area:
    """All of it is connected. `rock` is the share of rock that the automaton starts from."""
    return _joined(_grown(seed, size, rock), dice)


def _grown(seed: int, size: int, rock: float) -> Area:
    """A tile becomes rock if five or more of the nine round it are."""
    is_rock = speckle(seed, (size, size)) < rock
    for _ in range(_GENERATIONS):
        around = np.lib.stride_tricks.sliding_window_view(np.pad(is_rock, 1, constant_values=True), (3, 3))
        is_rock = around.sum(axis=(2, 3)) >= 5
    is_open = np.pad(~is_rock[_BORDER:-_BORDER, _BORDER:-_BORDER], _BORDER)
    is_open[8:14, 8:14] = is_open[-14:-8, -14:-8] = True  # So that no amount of rock leaves too little.
    return is_open


def _joined(is_open: Area, dice: Dice) -> Area:
    """Fills in the small caves, and digs from each of the rest to the nearest of those before it."""
    left, whole = is_open.copy(), np.zeros_like(is_open)
    while left.any():
        row, column = divmod(int(left.argmax()), len(left))
        here = _cave_from(left, row, column)
        left[tuple(here.T)] = False
        if len(here) >= _SMALLEST_CAVE:
            if whole.any():
                end = _nearest(whole, here.mean(axis=0))
                _dig(whole, here[((here - end) ** 2).sum(axis=1).argmin()].tolist(), end.tolist(), dice)
            whole[tuple(here.T)] = True
    return whole


def _round(area: Area, row: int, column: int, reach: int) -> tuple[Area, tuple[int, int]]:
    """The part within reach of a tile, and the row and column of its first."""
    top, left = max(0, row - reach), max(0, column - reach)
    return area[top : row + reach + 1, left : column + reach + 1], (top, left)


def _cave_from(area: Area, row: int, column: int) -> NDArray[np.int_]:
    """The rows and columns of the tiles that are joined to one. Most caves are a tiny part of the map."""
    reach = _SMALLEST_CAVE
    while True:
        part, (top, left) = _round(area, row, column, reach)
        tiles = np.argwhere(flood(np.pad(part, 1), (column - left + 1, row - top + 1)))
        tiles += top - 1, left - 1
        if abs(tiles - (row, column)).max() < reach:
            return tiles
        reach *= 8


def _nearest(area: Area, place: NDArray[np.float64]) -> NDArray[np.int_]:
    """Of those as near, the first in the order of the rows."""
    reach = _SMALLEST_CAVE
    while True:
        part, corner = _round(area, int(place[0]), int(place[1]), reach)
        tiles = np.argwhere(part) + corner
        squares = ((tiles - place) ** 2).sum(axis=1)
        if squares.min(initial=np.inf) < reach * reach:
            return np.asarray(tiles[squares.argmin()])
        reach *= 8


def _dig(is_open: Area, at: list[int], end: list[int], dice: Dice) -> None:
    while True:
        rows, columns = (slice(max(_BORDER, own - 1), min(len(is_open) - _BORDER, own + 2)) for own in at)
        is_open[rows, columns] = True
        if at == end:
            return
        axis = at[0] == end[0] or (at[1] != end[1] and dice.random() < 0.5)
        at[axis] += 1 if end[axis] > at[axis] else -1
