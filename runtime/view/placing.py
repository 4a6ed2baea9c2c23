"""Finds free rectangles in a view. It imports no Qt."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

Box = tuple[float, float, float, float]  # Left, top, right and bottom, in pixels.
Size = tuple[float, float]
Start = tuple[float, float, float]  # A cost in pixels, and a top left corner.

SPACING = 1.5  # Pixels between two boxes, so that they are still apart once each is on whole pixels.
_EDGE = 2
_TOUCH = 1e-3  # Boxes that share less than this only touch. A recording's places are out by as much.
_BAND = 24  # The height of the strips by which boxes are looked up.
_FEW = 64  # So many are sooner looked through than indexed.
_SIDEWAYS = 0.6  # The cost of a pixel across. Text is wide, so it has further to go that way.


class Obstacles:
    """A set of boxes. Once they are many, they are indexed by the strips of the view that they lie in."""

    def __init__(self, height: float) -> None:
        self._height = height
        self._loose: list[Box] = []
        self._bands: defaultdict[int, list[Box]] = defaultdict(list)

    def add(self, *boxes: Box) -> None:
        self._loose += map(_padded, boxes)
        if len(self._loose) > (0 if self._bands else _FEW):
            for box in self._loose:
                for band in range(int(max(0, box[1]) // _BAND), int(min(self._height, box[3]) // _BAND) + 1):
                    self._bands[band].append(box)
            self._loose = []

    def met_by(self, left: float, top: float, right: float, bottom: float) -> list[Box]:
        """With their spacing. One may be listed twice."""
        left, top, right, bottom = left + _TOUCH, top + _TOUCH, right - _TOUCH, bottom - _TOUCH
        near = self._loose
        if self._bands:
            near = [
                box
                for band in range(int(top // _BAND), int(bottom // _BAND) + 1)
                for box in self._bands[band]
            ]
        return [box for box in near if box[1] < bottom and top < box[3] and box[0] < right and left < box[2]]


def _padded(box: Box) -> Box:
    return box[0] - SPACING, box[1] - SPACING, box[2] + SPACING, box[3] + SPACING


def free_in_column(start: Start, size: Size, view: Size, obstacles: Obstacles, reach: float) -> Box | None:
    """The nearest free box straight above or below the start. With one way to move, a label seldom jumps."""
    (width, height), x, y = size, *_kept_in(view, size, *start[1:])
    met = obstacles.met_by(x, max(0, y - reach), x + width, min(view[1], y + height + reach))
    down = up = y
    for _, top, _, bottom in sorted(met, key=itemgetter(1)):
        if top < down + height - _TOUCH and down < bottom - _TOUCH:
            down = bottom
    for _, top, _, bottom in sorted(met, key=itemgetter(3), reverse=True):
        if top < up + height - _TOUCH and up < bottom - _TOUCH:
            up = top - height
    for to in (down, up) if down - y <= y - up + _TOUCH else (up, down):
        if abs(to - y) <= reach and _is_in(view, size, x, to):
            return x, to, x + width, to + height
    return None


def widened(box: Box, size: Size, view: Size, obstacles: Obstacles) -> Box | None:
    """One of the obstacles, grown if that meets no other. It grows to the right, so its words stay put."""
    x, y = _kept_in(view, size, *box[:2])
    grown = x, y, x + size[0], y + size[1]
    return grown if _is_in(view, size, x, y) and {_padded(box)}.issuperset(obstacles.met_by(*grown)) else None


def _kept_in(view: Size, size: Size, x: float, y: float) -> tuple[float, float]:
    return max(_EDGE, min(x, view[0] - _EDGE - size[0])), max(_EDGE, min(y, view[1] - _EDGE - size[1]))


def _is_in(view: Size, size: Size, x: float, y: float) -> bool:
    return _EDGE <= x <= view[0] - _EDGE - size[0] and _EDGE <= y <= view[1] - _EDGE - size[1]


def free_box(
    starts: Iterable[Start], size: Size, view: Size, obstacles: Obstacles, reach: float, tries: int
) -> Box | None:
    """The cheapest box in the view that meets no obstacle, within `reach` of a start; if `tries` find one.

    A box that meets something is moved just clear of it, so it slides aside as that comes nearer, and
    does not jump between fixed places.
    """
    width, height = size
    if not _is_in(view, size, _EDGE, _EDGE):
        return None
    waiting = []
    for cost, x, y in starts:
        x, y = _kept_in(view, size, x, y)
        waiting.append((cost, x, y, cost, x, y))
    seen = set()
    while waiting and tries:
        _, x, y, base, from_x, from_y = heapq.heappop(waiting)
        if not (met := obstacles.met_by(x, y, x + width, y + height)):
            return x, y, x + width, y + height
        if not (tries := tries - 1):
            break
        lefts, tops, rights, bottoms = zip(*met, strict=True)
        for to in ((x, max(bottoms)), (x, min(tops) - height), (max(rights), y), (min(lefts) - width, y)):
            moved = math.hypot(_SIDEWAYS * (to[0] - from_x), to[1] - from_y)
            if moved <= reach and to not in seen and _is_in(view, size, *to):
                seen.add(to)
                heapq.heappush(waiting, (base + moved, to[0], to[1], base, from_x, from_y))
    return None
