"""Boxes and line segments. A point is a complex number, so that numpy can test many against many."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

Points = NDArray[Any]
Flags = NDArray[np.bool_]
P = ParamSpec("P")
T = TypeVar("T")
_MOST_REMEMBERED = 1500


class Box(NamedTuple):
    """A rectangle, by its middle and half its size. Either can be an array, for many boxes."""

    middle: Any
    half: Any

    @classmethod
    def of_all(cls, boxes: Iterable["Box"]) -> "Box":
        table = np.array(list(boxes), complex).reshape(-1, 2)
        return cls(table[:, 0], table[:, 1])

    @classmethod
    def around(cls, points: Points) -> "Box":
        low, high = (
            complex(points.real.min(), points.imag.min()),
            complex(points.real.max(), points.imag.max()),
        )
        return cls((low + high) / 2, (high - low) / 2)

    @property
    def rect(self) -> QRectF:
        return QRectF(as_point(self.middle - self.half), as_point(self.middle + self.half))

    def grown(self, by: float) -> "Box":
        return Box(self.middle, self.half + complex(by, by))

    def only(self, which: Any) -> "Box":
        return Box(self.middle[which], self.half[which])

    def overlaps(self, other: "Box") -> Flags:
        apart, reach = self.middle - other.middle, self.half + other.half
        return np.asarray((abs(apart.real) < reach.real) & (abs(apart.imag) < reach.imag))

    def is_cut_by(self, start: Any, end: Any) -> Flags:
        """Whether the segment passes through it."""
        way, half, apart = (end - start) / 2, self.half, (start + end) / 2 - self.middle
        across, down = abs(way.real), abs(way.imag)
        is_near = (abs(apart.real) < half.real + across) & (abs(apart.imag) < half.imag + down)
        return np.asarray(is_near & (abs(_cross(way, apart)) < half.real * down + half.imag * across))

    def edge_towards(self, inside: complex, outside: complex) -> complex:
        """Where the segment between them leaves it."""
        way, at = outside - inside, inside - self.middle
        axes = (way.real, at.real, self.half.real), (way.imag, at.imag, self.half.imag)
        shares = ((half - own if step > 0 else half + own) / abs(step) for step, own, half in axes if step)
        return complex(inside + way * min(shares, default=0))


def crosses(start: Any, end: Any, other_start: Any, other_end: Any) -> Flags:
    """Segments that only meet at an end do not cross."""
    way, other_way = end - start, other_end - other_start
    parts_other = _cross(way, other_start - start) * _cross(way, other_end - start) < -1
    return np.asarray(
        parts_other & (_cross(other_way, start - other_start) * _cross(other_way, end - other_start) < -1)
    )


def remembered(work: Callable[P, T]) -> Callable[P, T]:
    """A cache for a function of arrays and boxes. Arrows that are far from an edit then cost little."""
    known: dict[object, T] = {}

    def recall(*given: P.args, **named: P.kwargs) -> T:
        if (key := _frozen((*given, *named.items()))) not in known:
            if len(known) >= _MOST_REMEMBERED:
                del known[next(iter(known))]
            known[key] = work(*given, **named)
        return known[key]

    return recall


def _frozen(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.tobytes()
    return tuple(map(_frozen, value)) if isinstance(value, tuple | list) else value


def as_point(point: complex) -> QPointF:
    return QPointF(point.real, point.imag)


def as_complex(point: QPointF) -> complex:
    return complex(point.x(), point.y())


def _cross(one: Any, other: Any) -> Any:
    return one.real * other.imag - one.imag * other.real
