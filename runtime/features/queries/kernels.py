"""The loops over a query's points, compiled by numba."""

import heapq
import math

import numpy as np

from runtime.kernels.compiling import Array, kernel
from runtime.kernels.cover import is_in_sight, screened_at
from runtime.kernels.geometry import bearing_of, direction_of, length_of, push_out
from runtime.kernels.labelling import region_in

_FIRST_REACH = 32  # Cells.


@kernel
def standing_room(solid: Array, points: Array, radius: float) -> Array:
    """The points at which a body fits, each moved clear of any wall that it would overlap."""
    kept, count = np.empty_like(points), 0
    for index in range(len(points)):
        x, y, fits = push_out(solid, points[index, 0], points[index, 1], radius)
        if fits:
            kept[count, 0], kept[count, 1] = x, y
            count += 1
    return kept[:count]


@kernel
def clear_lines(layer: Array, hills: Array, points: Array, places: Array) -> Array:
    """For each point, how many of the places have a clear line to it."""
    counts = np.zeros(len(points))
    for index in range(len(points)):
        for place in places:
            counts[index] += is_in_sight(layer, hills, place[0], place[1], points[index, 0], points[index, 1])
    return counts


@kernel
def open_lines(
    opaque: Array, screening: Array, hills: Array, crouching: bool, points: Array, eyes: Array
) -> Array:
    """For each point, how many of its own row of eyes could see someone there, past walls and bushes."""
    counts = np.zeros(len(points))
    for index in range(len(points)):
        x, y = points[index, 0], points[index, 1]
        for eye in eyes[index]:
            is_screened = crouching and screened_at(screening, hills, x, y, eye[0], eye[1]) < math.inf
            counts[index] += not is_screened and is_in_sight(opaque, hills, x, y, eye[0], eye[1])
    return counts


@kernel
def any_near(points: Array, places: Array, radius: float) -> Array:
    """For each point, whether a place is on it or nearer than the radius."""
    found = np.zeros(len(points), np.bool_)
    left, right, top, bottom = math.inf, -math.inf, math.inf, -math.inf
    for index in range(len(points)):  # An array's own `min` takes far longer to compile.
        x, y = points[index, 0], points[index, 1]
        left, right = min(left, x - radius), max(right, x + radius)
        top, bottom = min(top, y - radius), max(bottom, y + radius)
    for place in places:
        if left <= place[0] <= right and top <= place[1] <= bottom:
            for index in range(len(points)):
                gap = length_of(points[index, 0] - place[0], points[index, 1] - place[1])
                found[index] |= gap < radius or gap == 0
    return found


@kernel
def flood(
    pieces: Array,
    regions: Array,
    cells: Array,
    cost: Array,
    weighted: bool,
    start: Array,
    goals: Array,
    most: float,
) -> Array:
    """The shortest way, on the 8-way grid with no corner cut, from one cell to each of some others.

    Cells are (column, row). It stops once it has reached them all, or at `most`; the rest get infinity.
    The mesh's `cells` are 0 where it is blocked. They and its regions have a border, which `cost` has not.
    """
    rows, columns = cost.shape
    region, lengths = region_in(pieces, regions, start[1] + 1, start[0] + 1), np.empty(len(goals))
    # It keeps to a square, or a short flood would cost more in a large level. At its edge, it starts again.
    reach, is_cramped = _FIRST_REACH, True
    while is_cramped:
        left, top = max(start[0] - reach, 0), max(start[1] - reach, 0)
        width, height = min(start[0] + reach + 1, columns) - left, min(start[1] + reach + 1, rows) - top
        best, wanted, to_reach = np.empty(width * height), np.zeros(width * height, np.int32), 0
        for cell in range(len(best)):
            best[cell] = math.inf
        for index in range(len(goals)):
            x, y = goals[index, 0], goals[index, 1]
            if 0 <= x < columns and 0 <= y < rows and region_in(pieces, regions, y + 1, x + 1) == region:
                to_reach += 1
                if 0 <= x - left < width and 0 <= y - top < height:
                    wanted[(y - top) * width + x - left] += 1
        first = (start[1] - top) * width + start[0] - left
        best[first], waiting, is_cramped = 0.0, [(0.0, first)], False
        while len(waiting) > 0 and to_reach > 0 and not is_cramped:
            spent, cell = heapq.heappop(waiting)
            if spent > best[cell]:
                continue
            y, x = top + cell // width, left + cell % width
            to_reach -= wanted[cell]
            is_cramped = abs(x - start[0]) == reach or abs(y - start[1]) == reach
            for row in range(max(y - 1, top), min(y + 2, top + height)):
                for column in range(max(x - 1, left), min(x + 2, left + width)):
                    if cells[row + 1, column + 1] and cells[y + 1, column + 1] and cells[row + 1, x + 1]:
                        step = math.sqrt(2.0) if row != y and column != x else 1.0
                        both = float(np.float32(cost[y, x] + cost[row, column])) if weighted else 2.0
                        total = spent + step * (both / 2)
                        other = (row - top) * width + column - left
                        if total <= most and total < best[other]:
                            best[other] = total
                            heapq.heappush(waiting, (total, other))
        for index in range(len(goals)):
            x, y = goals[index, 0] - left, goals[index, 1] - top
            lengths[index] = best[y * width + x] if 0 <= x < width and 0 <= y < height else math.inf
        reach *= 2
    return lengths


@kernel
def directions(degrees: Array) -> Array:
    """The unit vector at each angle."""
    vectors = np.empty((len(degrees), 2))
    for index in range(len(degrees)):
        vectors[index, 0], vectors[index, 1] = direction_of(degrees[index])
    return vectors


@kernel
def bearings(vectors: Array) -> Array:
    degrees = np.empty(len(vectors))
    for index in range(len(vectors)):
        degrees[index] = bearing_of(vectors[index, 0], vectors[index, 1])
    return degrees
