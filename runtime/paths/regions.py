"""Which cells of a mesh are connected."""

import copy

import numpy as np
from numpy.typing import NDArray

from levels.originals import Original
from runtime.kernels.labelling import BLOCK, join_pieces, label_pieces, region_in

Wholes = NDArray[np.int32]


class Regions:
    """The connected regions of the cells whose cost is not 0. Their numbers start at 1, and may have gaps.

    Kernels take `arrays`, and read them with `region_in`.
    """

    def __init__(self, cost: Wholes) -> None:
        self.shape = len(cost), cost.shape[1]
        blocks = np.ones([-(-side // BLOCK) for side in self.shape], np.bool_)
        labels, self._count = label_pieces(cost, *_places_of(blocks), 0)
        pieces = labels.reshape(*blocks.shape, BLOCK, BLOCK)
        regions, self._links = join_pieces(pieces, self._count, np.zeros((0, 4), np.int32), blocks)
        self.arrays = pieces, regions
        self.original = Original({"pieces": pieces})

    def mended(self, cost: Wholes, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> "Regions":
        """Of costs that differ only at these cells from those that the first `Regions` was made of."""
        is_stale = np.zeros(self.arrays[0].shape[:2], np.bool_)
        is_stale[rows // BLOCK, columns // BLOCK] = True
        down, across = blocks = _places_of(is_stale)
        labels, count = label_pieces(cost, down, across, self._count)
        pieces = self.original.patched({"pieces": (blocks, labels)})["pieces"]
        is_stale[down - 1, across] = is_stale[down, across - 1] = True  # These hold the links into them.
        other = copy.copy(self)
        other.arrays = pieces, join_pieces(pieces, count, self._links, is_stale)[0]
        return other

    def of(self, cell: int) -> int:
        """Cells are counted row by row. -1 is none, and is in no region."""
        return region_in(*self.arrays, *divmod(cell, self.shape[1])) if cell >= 0 else 0

    def whole(self) -> Wholes:
        """Each cell's region, or 0, by [row, column]. It takes time in proportion to the mesh."""
        pieces, regions = self.arrays
        by_row = regions.take(pieces).swapaxes(1, 2).reshape(len(pieces) * BLOCK, -1)
        return np.ascontiguousarray(by_row[: self.shape[0], : self.shape[1]])


def _places_of(blocks: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    return np.divmod(np.flatnonzero(blocks), blocks.shape[1])
