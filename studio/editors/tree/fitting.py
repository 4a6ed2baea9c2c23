"""Chooses the level of detail and the arrangement in which a tree suits the room that it has."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from studio.editors.tree.cards import Card, counts_by_depth
from studio.editors.tree.layout import ARRANGEMENTS, BRIEF, FULL, NAMES, Detail, Format
from studio.editors.tree.lettering import LEAST_ZOOM

LARGE = 200  # A tree of more nodes is not wrapped to see if that helps, since an edit would move most of it.


class Level(NamedTuple):
    """One step of zooming: a level of detail, and how deep into the tree it shows."""

    detail: Detail
    depth: float = math.inf


EVERY_NODE = (Level(FULL), Level(BRIEF), Level(NAMES))


def levels_of(tops: Sequence[Card]) -> list[Level]:
    """From the nearest to the furthest, at which only the top branches are named."""
    return [*EVERY_NODE, *(Level(NAMES, depth) for depth in range(len(counts_by_depth(tops)) - 2, 0, -1))]


def zoom_to_fit(bounds: QRectF, room: QSizeF) -> float:
    return min(room.width() / max(bounds.width(), 1), room.height() / max(bounds.height(), 1))


class Fitter:
    """The search for a format. `lay_out` lays the tree out in one, and returns its bounds."""

    def __init__(
        self, tops: Sequence[Card], lay_out: Callable[[Format], QRectF], room: QSizeF, arrangement: str
    ) -> None:
        """With no `arrangement` it tries each."""
        self._counts, self._lay_out, self._room = counts_by_depth(tops), lay_out, room
        self._arrangements = [arrangement] if arrangement else ARRANGEMENTS

    def best(self, levels: Sequence[Level]) -> Format:
        """At the first level at which all of the tree can be read; or else at the last, to be scrolled."""
        for level in levels:
            area = self._room.width() * self._room.height() / LEAST_ZOOM**2
            if self._count(level) * level.detail.least_area <= area:
                for form in self._formats(level):
                    if zoom_to_fit(self._lay_out(form), self._room) >= LEAST_ZOOM:
                        return form
        forms = self._formats(levels[-1])
        if (
            self._count(levels[-1]) > LARGE
            or self._lay_out(forms[0]).width() * LEAST_ZOOM <= self._room.width()
        ):
            return forms[0]
        return forms[-1]  # So it scrolls one way only.

    def _count(self, level: Level) -> int:
        return sum(count for depth, count in enumerate(self._counts) if depth <= level.depth)

    def _formats(self, level: Level) -> list[Format]:
        heights = [math.floor(self._room.height() / zoom) for zoom in (1, LEAST_ZOOM)]
        return [
            Format(level.detail, arrangement, level.depth, height)
            for arrangement in self._arrangements
            for height in (heights if arrangement == "wrapped" else [math.inf])
        ]
