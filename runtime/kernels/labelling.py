"""Finds connected regions. A cell's cost is 0 if it is blocked.

A mesh is cut into square blocks, and the connected *pieces* of each are numbered apart. Pieces that meet at a
block's edge are of one region. So a change of one cell needs only its block to be flooded again.
"""

import numpy as np

from runtime.kernels.compiling import Array, helper, kernel

SHIFT = 5
BLOCK = 1 << SHIFT  # Cells to a side. A block's numbers then fill one page of memory.


@helper
def region_in(pieces: Array, regions: Array, row: int, column: int) -> int:
    """`pieces` is indexed by a block's row and column, and then a cell's; `regions` by a piece."""
    return int(regions[pieces[row >> SHIFT, column >> SHIFT, row & (BLOCK - 1), column & (BLOCK - 1)]])


@kernel
def label_pieces(cost: Array, block_rows: Array, block_columns: Array, count: int) -> tuple[Array, int]:
    """Numbers the pieces of some blocks on from `count`, which it returns brought up to date.

    With no corner cutting, four neighbours decide them.
    """
    pieces = np.zeros((len(block_rows), BLOCK, BLOCK), np.int32)
    waiting = np.empty(BLOCK * BLOCK, np.int32)
    for block in range(len(block_rows)):
        top, left = block_rows[block] * BLOCK, block_columns[block] * BLOCK
        height, width = min(BLOCK, cost.shape[0] - top), min(BLOCK, cost.shape[1] - left)
        for seed in range(height * BLOCK):
            row, column = seed >> SHIFT, seed & (BLOCK - 1)
            if column >= width or pieces[block, row, column] or not cost[top + row, left + column]:
                continue
            count += 1
            pieces[block, row, column], waiting[0], size = count, seed, 1
            while size:
                size -= 1
                row, column = waiting[size] >> SHIFT, waiting[size] & (BLOCK - 1)
                for y, x in ((row, column - 1), (row, column + 1), (row - 1, column), (row + 1, column)):
                    is_inside = 0 <= y < height and 0 <= x < width
                    if is_inside and not pieces[block, y, x] and cost[top + y, left + x]:
                        pieces[block, y, x], waiting[size] = count, y * BLOCK + x
                        size += 1
    return pieces, count


@helper
def _root(regions: Array, piece: int) -> int:
    while regions[piece] != piece:
        regions[piece] = regions[regions[piece]]
        piece = regions[piece]
    return piece


@kernel
def join_pieces(pieces: Array, count: int, known: Array, is_stale: Array) -> tuple[Array, Array]:
    """Returns each piece's region, which is the number of its first piece; and the links between pieces.

    A link is a block's row and column, a piece of it, and one that meets that from the right or from below.
    Those that are `known` are kept, except for the blocks that are stale, whose links are found anew.
    """
    down, across = is_stale.shape
    stale = 0
    for block in range(down * across):
        stale += is_stale[block // across, block % across]
    links, made = np.empty((len(known) + stale * BLOCK, 4), np.int32), 0
    for link in range(len(known)):
        for part in range(4):
            links[made, part] = known[link, part]
        made += not is_stale[known[link, 0], known[link, 1]]
    for row in range(down):
        for column in range(across):
            for side in range(2 if is_stale[row, column] else 0):
                was_open = False
                for step in range(BLOCK if row + side < down and column + 1 - side < across else 0):
                    if side:
                        own, other = pieces[row, column, BLOCK - 1, step], pieces[row + 1, column, 0, step]
                    else:
                        own, other = pieces[row, column, step, BLOCK - 1], pieces[row, column + 1, step, 0]
                    is_open = own != 0 and other != 0
                    if is_open and not was_open:
                        links[made, 0], links[made, 1], links[made, 2], links[made, 3] = (
                            row,
                            column,
                            own,
                            other,
                        )
                        made += 1
                    was_open = is_open
    regions = np.empty(count + 1, np.int32)
    for piece in range(count + 1):
        regions[piece] = piece
    for link in range(made):
        first, second = _root(regions, links[link, 2]), _root(regions, links[link, 3])
        regions[max(first, second)] = min(first, second)
    for piece in range(count + 1):
        regions[piece] = regions[regions[piece]]
    return regions, links[:made]
