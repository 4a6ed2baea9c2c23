"""Lays whole numbers out so that they compress well: all their lowest bytes, then all the next, and so on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def to_planes(numbers: NDArray[Any], kind: str = "<i4") -> bytes:
    own = np.ascontiguousarray(numbers, kind)
    return own.view(np.uint8).reshape(-1, own.itemsize).T.tobytes()


def from_planes(data: bytes, kind: str = "<i4") -> NDArray[Any]:
    planes = np.frombuffer(data, np.uint8).reshape(np.dtype(kind).itemsize, -1)
    return np.stack(list(planes), axis=1).view(kind).reshape(-1)


def gaps_to_planes(rising: NDArray[Any], kind: str = "<i4") -> bytes:
    return to_planes(np.diff(rising, prepend=0), kind)


def from_gap_planes(data: bytes, kind: str = "<i4") -> NDArray[Any]:
    return np.cumsum(from_planes(data, kind), dtype=kind)
