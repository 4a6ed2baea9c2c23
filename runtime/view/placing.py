"""Finds free rectangles in a view. It imports no Qt."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable

Box = tuple[float, float, float, float]  # Left, top, right and bottom, in pixels.
Start = tuple[float, float, float]  # A cost in pixels, and a top left corner.

SPACING = 1.5  # Pixels between two boxes, so that they are still apart once each is on whole pixels.
_EDGE = 2
_BAND = 24  # The height of the strips by which boxes are looked up.
_SIDEWAYS = 0.6  # The cost of a pixel across. Text is wide, so it has further to go that way.


class Obstacles:
    """A set of boxes, indexed by the strips of the view that they lie in."""

    def __init__(self, height: float) -> None:
        self._height = height
        self._bands: defaultdict[int, list[Box]] = defaultdict(list)

    def add(self, box: Box) -> None:
        left, top, right, bottom = box
        padded = left - SPACING, top - SPACING, right + SPACING, bottom + SPACING
        for band in range(int(max(0, padded[1]) // _BAND), int(min(self._height, padded[3]) // _BAND) + 1):
            self._bands[band].append(padded)

    def met_by(self, left: float, top: float, right: float, bottom: float) -> list[Box]:
        """With their spacing. One may be listed twice."""
        left, top, right, bottom = left + 1e-6, top + 1e-6, right - 1e-6, bottom - 1e-6  # Touching is fine.
        return [
            box
            for band in range(int(top // _BAND), int(bottom // _BAND) + 1)
            for box in self._bands[band]
            if box[0] < right and left < box[2] and box[1] < bottom and top < box[3]
        ]


def free_box(
    starts: Iterable[Start],
    size: tuple[float, float],
    view: tuple[float, float],
    obstacles: Obstacles,
    reach: float,
    tries: int,
) -> Box | None:
    """The cheapest box in the view that meets no obstacle, within `reach` of a start; if `tries` find one.

    A box that meets something is moved just clear of it, so it slides aside as that comes nearer, and
    does not jump between fixed places.
    """
    width, height = size
    last_x, last_y = view[0] - _EDGE - width, view[1] - _EDGE - height
    if last_x < _EDGE or last_y < _EDGE:
        return None
    waiting = []
    for cost, x, y in starts:
        x, y = min(max(x, _EDGE), last_x), min(max(y, _EDGE), last_y)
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
            if moved <= reach and _EDGE <= to[0] <= last_x and _EDGE <= to[1] <= last_y and to not in seen:
                seen.add(to)
                heapq.heappush(waiting, (base + moved, to[0], to[1], base, from_x, from_y))
    return None
