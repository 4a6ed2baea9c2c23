"""Turns wall shapes into wall tiles, so that they seal what they sealed and leave open what was open.

A tile is wall if a shape holds its middle. Where a shape passes between the middles of two neighbours, it
cuts the link between them, and one of the two must be wall too. The work is in choosing which.
"""

import heapq
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.importing.sources import Mask
from levels.importing.tiled.shapes import Footprint, Points

Cell = tuple[int, int]
Link = tuple[Cell, Cell]  # The left or upper tile first.

_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_TOUCHING = 1e-5
_ROOMY = 3  # With this many tiles of floor, one side of a wall is as good as any wider.
_DETOUR = 8  # How many tiles away to look for a way round.
_RETRY_REACH, _ORDERS = 3, 6
_MOST_RETRIES = 100  # A map with more closed ways than this needs a finer grid.


@dataclass
class Cut:
    """A wall's crossing of a link, with its distance from the middle of each of the two tiles."""

    gaps: tuple[float, float]
    is_thin: bool


class Cost(NamedTuple):
    """The harm in making a tile wall, from the gravest to mere looks."""

    closes: bool  # No way round is near.
    forces_detour: bool
    is_lane: bool
    is_occupied: bool
    gap: float  # From the wall as it was drawn.
    looks: tuple[int, int, int]


class Drawing:
    """The walls of one level. Shapes are added to `solid`, and `finish` then settles the thin ones."""

    def __init__(self, solid: Mask) -> None:
        self.solid = solid
        self._rows, self._columns = solid.shape
        self._placed: list[tuple[Footprint, Points]] = []
        self._cuts: dict[Link, Cut] = {}
        self._chosen: set[Cell] = set()
        self._occupied: Collection[Cell] = ()

    def add(self, shape: Footprint) -> None:
        (left, top), (height, width) = shape.corner, shape.inside.shape
        self.solid[top : top + height, left : left + width] |= shape.inside
        self.add_outlines(shape, np.zeros((1, 2)))

    def add_outlines(self, shape: Footprint, offsets: Points) -> None:
        """For a shape that is repeated, and whose insides are in `solid` already."""
        self._placed.append((shape, offsets))

    def finish(self, occupied: Collection[Cell]) -> list[Cell]:
        """Spares the `occupied` tiles if it can. Returns where a way had to be closed, for want of room."""
        self._occupied = occupied
        for shape, offsets in self._placed:
            if shape.is_thin:
                self._mark_touched(shape, offsets)
        spare = [cell for shape, offsets in self._placed for cell in self._find_cuts(shape, offsets)]
        for link in [link for link, cut in self._cuts.items() if not cut.is_thin and self._is_tip(link)]:
            del self._cuts[link]
        fixed = set(self._chosen)
        closed = set(self._settle(sorted(self._cuts, reverse=True)))
        for cell in sorted(closed)[:_MOST_RETRIES]:
            if cell in closed:
                closed -= self._settle_again(cell, fixed)
        for shape, offsets in self._placed:
            corners = (shape.corners[:, None] + offsets).reshape(-1, 2).tolist()
            for x, y in corners:
                spare += self._notch(x, y) if len(shape.crossings) else [(math.floor(x), math.floor(y))]
        for cell in spare:
            if self._is_floor(cell) and cell not in occupied and not self._parts(cell, 1):
                self._mark(cell)
        return sorted(closed)

    def _mark_touched(self, shape: Footprint, offsets: Points) -> None:
        """Marks the tiles whose middles it runs through."""
        axes, parts = shape.crossings[:, 0].astype(int), shape.crossings[:, 3]
        nearest = shape.crossings[:, 1:3] + np.eye(2)[axes] * parts.round()[:, None]
        touched = nearest[np.abs(parts - parts.round()) < _TOUCHING]
        for x, y in (touched[:, None] + offsets).reshape(-1, 2).astype(int).tolist():
            self._mark((x, y))

    def _find_cuts(self, shape: Footprint, offsets: Points) -> Iterator[Cell]:
        """Yields the tiles at the map's edge that a thin shape runs through, where it has nothing to seal."""
        for_all = np.repeat(shape.crossings, len(offsets), axis=0)
        axes, parts = for_all[:, 0].astype(int), for_all[:, 3]
        firsts = (for_all[:, 1:3] + np.tile(offsets, (len(shape.crossings), 1))).astype(int)
        seconds = firsts + np.eye(2, dtype=int)[axes]
        matters = ~(self._are_solid(firsts) | self._are_solid(seconds))
        found = zip(firsts[matters].tolist(), seconds[matters].tolist(), parts[matters].tolist(), strict=True)
        for (x, y), (next_x, next_y), part in found:
            link = (x, y), (next_x, next_y)
            if all(map(self._is_floor, link)):
                old = self._cuts.get(link, Cut((1, 1), False))
                gaps = min(old.gaps[0], part), min(old.gaps[1], 1 - part)
                self._cuts[link] = Cut(gaps, old.is_thin or shape.is_thin)
            elif shape.is_thin:
                yield link[part > 0.5]

    def _are_solid(self, cells: NDArray[np.int_]) -> Mask:
        inside = cells.clip(0, (self._columns - 1, self._rows - 1))
        result: Mask = self.solid[inside[:, 1], inside[:, 0]] & (inside == cells).all(1)
        return result

    def _is_tip(self, link: Link) -> bool:
        """Whether what cuts it is only a corner of a thick wall beside it, with room to walk round."""
        first, second = link
        for step in _sideways(link):
            ahead = _moved(first, step), _moved(second, step)
            way = ((first, ahead[0]), ahead, (ahead[1], second))
            behind = _moved(first, step, -1), _moved(second, step, -1)
            if all(self._leads(*pair) for pair in way) and not all(map(self._is_floor, behind)):
                return True
        return False

    def _settle(self, links: list[Link], first: Link | None = None) -> Iterator[Cell]:
        """Starts at the tightest place, and follows each wall from there, so that it keeps to one side."""
        order = count(0, -1)
        waiting = [(0 if link == first else self._tightness(link), next(order), link) for link in links]
        heapq.heapify(waiting)
        filled_lanes: set[Cell] = set()
        while waiting:
            link = heapq.heappop(waiting)[2]
            if not all(map(self._is_floor, link)):
                continue
            cost, cell = min((self._cost(link, end), link[end]) for end in (0, 1))
            # A dead end may lose its last tile, but one after another is the loss of the passage.
            if cost.closes or (cost.is_lane and not filled_lanes.isdisjoint(self._linked(cell))):
                yield cell
            if cost.is_lane:
                filled_lanes.add(cell)
            self._mark(cell)
            beside = [(_moved(link[0], step), _moved(link[1], step)) for step in _sideways(link)]
            beyond = [_link(_moved(cell, step), _moved(cell, step, 2)) for step in _STEPS]
            for other in (*beyond, *beside):
                if other in self._cuts:
                    heapq.heappush(
                        waiting, (0 if other in beside else self._tightness(other), next(order), other)
                    )

    def _settle_again(self, cell: Cell, fixed: set[Cell]) -> set[Cell]:
        """Tries the choices round a closed way in other orders. Returns the tiles, if one closes nothing."""
        near = {_moved(cell, (x, y)) for x, y in product(range(-_RETRY_REACH, _RETRY_REACH + 1), repeat=2)}
        undone = (near & self._chosen) - fixed
        links = {_link(one, _moved(one, step)) for one in undone for step in _STEPS} & self._cuts.keys()
        nearest_first = sorted(links, key=lambda link: (sum(math.dist(cell, end) for end in link), link))
        free = {end for link in links for end in link if end in undone or self._is_floor(end)}
        for first in nearest_first[:_ORDERS]:
            self._unmark(free)
            if not list(self._settle(nearest_first[::-1], first)):
                return free
        self._unmark(free)
        for one in undone:
            self._mark(one)
        return set()

    def _unmark(self, cells: set[Cell]) -> None:
        self._chosen -= cells
        for x, y in cells:
            self.solid[y, x] = False

    def _tightness(self, link: Link) -> int:
        return min(self._room(link, 0), self._room(link, 1))

    def _cost(self, link: Link, end: int) -> Cost:
        cell, room, gap = link[end], self._room(link, end), self._cuts[link].gaps[end]
        is_lane = self._is_lane(cell, _sideways(link))
        is_whole_room = is_lane and not any(self._neighbours(cell))
        parts_here = is_whole_room or self._parts(cell, 1)
        closes = is_whole_room or (parts_here and self._parts(cell, _DETOUR))
        in_line = sum(_moved(cell, step) in self._chosen for step in _sideways(link))
        return Cost(
            closes, parts_here, is_lane, cell in self._occupied, round(gap, 4), (-in_line, -room, -end)
        )

    def _is_lane(self, cell: Cell, along_wall: tuple[Cell, Cell]) -> bool:
        """Whether it is the only tile across a passage that was drawn a tile wide or more."""
        linked = set(self._linked(cell))
        for steps in (_STEPS[::2], _STEPS[1::2]):
            sides = [_moved(cell, step) for step in steps]
            # A wall that runs into a corner makes no passage of the last tile before it.
            is_wall_end = steps[0] in along_wall and not self._chosen.isdisjoint(linked.intersection(sides))
            if not is_wall_end and not any(self._leads(cell, side) for side in sides):
                cuts = ((self._cuts.get(_link(cell, side)), side < cell) for side in sides)
                if sum(cut.gaps[end] if cut else 0.5 for cut, end in cuts) > 0.95:
                    return True
        return False

    def _room(self, link: Link, end: int) -> int:
        """The tiles of floor in a row from that end, away from the wall."""
        cell, step, room = link[end], _away(link, end), 1
        while room < _ROOMY and self._leads(cell, _moved(cell, step)):
            cell, room = _moved(cell, step), room + 1
        return room

    def _parts(self, cell: Cell, reach: int) -> bool:
        """Whether, with a wall there, its neighbours would have no way to each other within that reach."""
        unreached = set(self._neighbours(cell))
        frontier = [unreached.pop()] if unreached else []
        seen = {cell, *frontier}
        for here in frontier:
            if not unreached:
                break
            for there in self._neighbours(here):
                if there not in seen and max(abs(there[0] - cell[0]), abs(there[1] - cell[1])) <= reach:
                    seen.add(there)
                    unreached.discard(there)
                    frontier.append(there)
        return bool(unreached)

    def _notch(self, x: float, y: float) -> list[Cell]:
        """The tile outside a line's bend, if the walls on either side of it meet only at a corner."""
        left, top = math.floor(x - 0.5), math.floor(y - 0.5)
        square = [(left, top), (left + 1, top), (left + 1, top + 1), (left, top + 1)]
        return [
            cell
            for at, cell in enumerate(square)
            if self._is_floor(square[at - 2])
            and math.dist(cell, (x - 0.5, y - 0.5)) < 1
            and all(
                side in self._chosen and _link(cell, side) not in self._cuts
                for side in (square[at - 1], square[at - 3])
            )
        ]

    def _neighbours(self, cell: Cell) -> Iterator[Cell]:
        return filter(self._is_floor, self._linked(cell))

    def _linked(self, cell: Cell) -> Iterator[Cell]:
        """Its neighbours that no shape parts it from, floor or not."""
        return (other for step in _STEPS if _link(cell, other := _moved(cell, step)) not in self._cuts)

    def _leads(self, cell: Cell, to: Cell) -> bool:
        return self._is_floor(to) and _link(cell, to) not in self._cuts

    def _is_floor(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self._columns and 0 <= y < self._rows and not self.solid[y, x]

    def _mark(self, cell: Cell) -> None:
        if self._is_floor(cell):
            self.solid[cell[1], cell[0]] = True
            self._chosen.add(cell)


def _moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + step[0] * times, cell[1] + step[1] * times


def _link(one: Cell, other: Cell) -> Link:
    return (one, other) if one < other else (other, one)


def _away(link: Link, end: int) -> Cell:
    return _moved(link[end], link[1 - end], -1)


def _sideways(link: Link) -> tuple[Cell, Cell]:
    x, y = _away(link, 1)
    return (y, x), (-y, -x)
