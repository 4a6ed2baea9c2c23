"""The loops over a query's points, compiled by numba."""

import heapq
import math

import numpy as np

from runtime.kernels.compiling import Array, kernel
from runtime.kernels.cover import is_in_sight, screened_at
from runtime.kernels.geometry import bearing_of, direction_of, length_of, push_out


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
    left, right = points[:, 0].min() - radius, points[:, 0].max() + radius
    top, bottom = points[:, 1].min() - radius, points[:, 1].max() + radius
    for place in places:
        if left <= place[0] <= right and top <= place[1] <= bottom:
            for index in range(len(points)):
                gap = length_of(points[index, 0] - place[0], points[index, 1] - place[1])
                found[index] |= gap < radius or gap == 0
    return found


@kernel
def flood(regions: Array, cost: Array, weighted: bool, start: Array, goals: Array, most: float) -> Array:
    """The shortest way, on the 8-way grid with no corner cut, from one cell to each of some others.

    Cells are (column, row). It stops once it has reached them all, or at `most`; the rest get infinity.
    """
    rows, columns = regions.shape
    region, wanted = regions[start[1], start[0]], set()
    for goal in goals:
        if 0 <= goal[0] < columns and 0 <= goal[1] < rows and regions[goal[1], goal[0]] == region:
            wanted.add(goal[1] * columns + goal[0])
    first = start[1] * columns + start[0]
    best = {first: 0.0}  # Not an array, which would make a short flood cost more in a large level.
    waiting = [(0.0, first)]
    while waiting and wanted:
        spent, cell = heapq.heappop(waiting)
        y, x = cell // columns, cell % columns
        if spent > best[cell]:
            continue
        wanted.discard(cell)
        for row in range(max(y - 1, 0), min(y + 2, rows)):
            for column in range(max(x - 1, 0), min(x + 2, columns)):
                if regions[row, column] and regions[y, column] and regions[row, x]:
                    step = math.sqrt(2.0) if row != y and column != x else 1.0
                    total = spent + step * ((cost[y, x] + cost[row, column]) / 2 if weighted else 1.0)
                    other = row * columns + column
                    if total <= most and total < best.get(other, np.inf):
                        best[other] = total
                        heapq.heappush(waiting, (total, other))
    lengths = np.full(len(goals), np.inf)
    for index, goal in enumerate(goals):
        if 0 <= goal[0] < columns and 0 <= goal[1] < rows:
            lengths[index] = best.get(goal[1] * columns + goal[0], np.inf)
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
