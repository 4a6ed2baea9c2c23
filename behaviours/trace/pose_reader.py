"""Works out the bodies' poses in a frame, from a chunk's first poses and its moves."""

from collections import deque
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from behaviours.trace.chunks import PLACED, Chunk

_KEPT = 6


class PoseReader:
    """A reader of poses, which goes on from one of the last that it read, if earlier in the same chunk."""

    def __init__(self) -> None:
        # Each with its chunk, and the bytes of moves in it.
        self._latest: deque[tuple[Chunk, int, NDArray[np.float32]]] = deque(maxlen=_KEPT)

    def forget_before(self, frame: int) -> None:
        self._latest = deque((one for one in self._latest if one[0].first >= frame), _KEPT)

    def pose_in(self, chunk: Chunk, frame: int) -> dict[str, NDArray[np.float32]]:
        values, stop = np.zeros(chunk.rows * len(chunk.columns), np.float32), chunk.moved[frame - chunk.first]
        earlier = (one for one in self._latest if one[0] is chunk and one[1] <= stop)
        _, start, known = max(earlier, key=itemgetter(1), default=None) or (
            chunk,
            0,
            np.frombuffer(chunk.still, "<f4"),
        )
        values[: len(known)] = known
        if stop > start:  # A file's chunk need not unpack its moves for its first frame.
            chunk.apply_moves(values, start, frame)
        self._latest.append((chunk, stop, values))
        columns = zip(chunk.columns, values.reshape(-1, len(chunk.columns)).T, strict=True)
        return dict.fromkeys(PLACED, np.zeros(chunk.rows, np.float32)) | dict(columns)
