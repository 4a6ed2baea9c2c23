"""An occupancy map: the tiles that an intruder could have got to, and how likely each is.

Likelihoods are kept as levels, whole numbers on a logarithmic scale. So a map is exact on every machine,
takes a byte a tile, and can shrink for ever without becoming impossible.
"""

import math
from itertools import accumulate

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point

Levels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Box = tuple[slice, slice]  # Rows and columns.

TRACE, FULL = 1, 255  # The least level that is possible, and the greatest. 0 is impossible.
HALVING = 16  # Levels.
LIKELY = FULL - 3 * HALVING
_RATIO = 0.9576032806985737  # Of one level's likelihood to the next one's.
_FALLING = accumulate([2.0**20] + [_RATIO] * (FULL - 1), float.__mul__)
WEIGHTS = np.array([0, *reversed([round(weight) for weight in _FALLING])], np.int64)  # By level.

_UNREACHED = 255
_GLIMPSE = 3 * HALVING  # What a tile loses at each look that takes in its middle, and not all of it.
_FADE = 3  # What searched ground loses at each step, unless its neighbours keep it up.
_HEADING_STEPS = 4
_MOVES = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def levels_lost(share: float) -> int:
    """The levels by which a likelihood falls when it is multiplied by this."""
    return FULL - int(np.searchsorted(WEIGHTS, share * WEIGHTS[FULL]))


def box_round(mask: NDArray[np.generic], margin: int = 0) -> Box:
    """Of all that is not 0. It is empty if there is none."""
    rows, columns = (np.flatnonzero(mask.any(axis)).tolist() for axis in (1, 0))
    if not rows:
        return slice(0, 0), slice(0, 0)
    down, across = (slice(max(0, own[0] - margin), own[-1] + 1 + margin) for own in (rows, columns))
    return down, across


class Occupancy(msgspec.Struct):
    """The map of one search, over a rectangle of a level. Its methods take tiles as [row, column] in that.

    A tile's level is what looking has left of it (`unseen`), less its `remoteness`, which is set for good
    when the map first gets there, by how far it is from the start and from the intruder's heading.
    """

    left: int
    top: int
    columns: int
    data: bytearray  # The three layers.
    steps: int = 0

    @classmethod
    def starting_at(cls, at: Point, reach: int, columns: int, rows: int) -> "Occupancy":
        """`columns` and `rows` are the level's."""
        x, y = math.floor(at[0]), math.floor(at[1])
        left, top = max(0, x - reach), max(0, y - reach)
        width, height = min(columns, x + reach + 1) - left, min(rows, y + reach + 1) - top
        made = cls(left, top, width, bytearray(3 * width * height))
        unseen, remoteness, _ = made.layers
        remoteness[:] = _UNREACHED
        unseen[y - top, x - left], remoteness[y - top, x - left] = FULL, 0
        return made

    @property
    def layers(self) -> Levels:
        """`unseen`, `remoteness`, and whether each tile has been looked at."""
        return np.frombuffer(self.data, np.uint8).reshape(3, -1, self.columns)

    @property
    def box(self) -> Box:
        """In the level."""
        return slice(self.top, self.top + self.layers.shape[1]), slice(self.left, self.left + self.columns)

    def levels(self) -> Levels:
        unseen, remoteness, _ = self.layers
        return _less(unseen, remoteness)

    def levels_unsearched(self) -> Levels:
        """As they would be if no one had looked."""
        return np.asarray(FULL - self.layers[1])

    def spread(self, free: Mask, shut: Mask, heading: Point, behind: float, doubles_back: float) -> None:
        """By one tile each way, over those that are `free`. No one stays in a door that is `shut`."""
        box = box_round(self.layers[0], 1)
        unseen, remoteness, looked = (layer[box] for layer in self.layers)
        if not unseen.size:
            return
        padded = np.zeros((3, unseen.shape[0] + 2, unseen.shape[1] + 2), np.int16)
        padded[:, 1:-1, 1:-1] = unseen, remoteness, free[box]

        def behind_by(dx: int, dy: int) -> NDArray[np.int16]:
            return padded[:, 1 - dy : padded.shape[1] - 1 - dy, 1 - dx : padded.shape[2] - 1 - dx]

        best, nearest = np.zeros(unseen.shape, np.int16), np.full(unseen.shape, _UNREACHED - 1, np.int16)
        turning = levels_lost(behind) / _HEADING_STEPS if self.steps < _HEADING_STEPS and any(heading) else 0
        for dx, dy in _MOVES:
            source, far, _ = behind_by(dx, dy)
            if dx and dy:
                source = source * (behind_by(dx, 0)[2] | behind_by(0, dy)[2])
            along = (dx * heading[0] + dy * heading[1]) / math.sqrt(dx * dx + dy * dy)
            np.maximum(best, source, out=best)
            cost = abs(dx) + abs(dy) + round(turning * (1 - along) / 2)
            np.minimum(nearest, far + cost, out=nearest, where=source > 0)
        entered = _less(best, looked * np.int16(max(1, levels_lost(doubles_back))))
        unseen[:] = np.maximum(entered, _less(unseen, _FADE * (looked | shut[box]))) * free[box]
        is_new = (unseen > 0) & (remoteness == _UNREACHED)
        remoteness[is_new] = nearest[is_new]
        self.steps += 1

    def clear(self, rows: NDArray[np.intp], columns: NDArray[np.intp], wholly: Mask, for_good: bool) -> None:
        """The middles of these tiles are in view, and some of them are so `wholly`.

        A tile can be ruled out `for_good` only as the map takes a step. In between, the intruder could walk
        into it after the look, and on out of it before the next step had brought the map back.
        """
        unseen, _, looked = self.layers
        unseen[rows, columns] = np.where(
            wholly, 0 if for_good else TRACE, _less(unseen[rows, columns], _GLIMPSE)
        )
        looked[rows, columns] = True


def _less(levels: NDArray[np.integer], loss: NDArray[np.integer] | int) -> Levels:
    """What is possible stays so."""
    return np.where(levels > 0, np.maximum(levels.astype(np.int16) - loss, TRACE), 0).astype(np.uint8)
