"""Finds how far a level's tiles have moved between two versions of different sizes."""

import numpy as np

from levels.art.reading import symbols_of
from runtime.versioning.grids import Tile

_KINDS = 4  # The commonest kinds of landmark that are lined up.


class Landmarks:
    """What a level had inside its outer wall, other than its commonest tile, and a later version's tiles."""

    def __init__(self, before: list[str], after: list[str]) -> None:
        old, self._new = (symbols_of(rows, (len(rows), len(rows[0]))) for rows in (before, after))
        self._growth = np.subtract(self._new.shape, old.shape)
        self._old = old[1:-1, 1:-1]
        kinds, counts = np.unique(self._old, return_counts=True)
        self._kinds = kinds[np.argsort(-counts, kind="stable")]

    def likeliest_shift(self) -> Tile:
        """The one by which most of them line up, of those that adding or cutting at the edges can give."""
        if len(self._kinds) < 2:
            return 0, 0
        shape = self._old.shape[0] + self._new.shape[0] + 2, self._old.shape[1] + self._new.shape[1] + 2
        spectrum = sum(
            np.fft.rfft2(self._new == kind, shape) * np.fft.rfft2(self._old == kind, shape).conj()
            for kind in self._kinds[: _KINDS + 1]
        )
        down, across = (np.arange(min(0, by), max(0, by) + 1) for by in self._growth)
        matches = np.fft.irfft2(spectrum, shape).round()[np.ix_(down + 1, across + 1)]
        row, column = np.unravel_index(matches.argmax(), matches.shape)
        return int(across[column]), int(down[row])

    def found(self, shift: Tile) -> tuple[int, int]:
        """After that shift, how many are the same in both; and how many either has, where they overlap."""
        left, top = shift[0] + 1, shift[1] + 1
        old = self._old[max(0, -top) :, max(0, -left) :]
        new = self._new[max(0, top) : -1, max(0, left) : -1][: old.shape[0], : old.shape[1]]
        old = old[: new.shape[0], : new.shape[1]]
        if not old.size:
            return 0, 0
        is_landmark = (old != self._kinds[0]) | (new != self._kinds[0])
        return int((is_landmark & (old == new)).sum()), int(is_landmark.sum())
