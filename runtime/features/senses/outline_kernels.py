"""Outlines the part of a cone that is seen, where that varies from place to place. It is only for drawing."""

import numpy as np

from runtime.kernels.compiling import Array, helper, kernel


@kernel
def outline_seen(angles: Array, along: Array, spare: Array) -> Array:
    """Each corner's angle and distance. A ray's places `along` it are seen where `spare` > 0.

    Stretches of rays are joined into strips, and those by lines that go there and back and so fill nothing.
    """
    rays, places = along.shape
    edges, counts = np.empty((rays, places + 1)), np.empty(rays, np.int64)  # Starts and ends, in turn.
    total = most = 0
    for ray in range(rays):
        counts[ray] = _find_edges(along[ray], spare[ray], edges[ray])
        total, most = total + counts[ray], max(most, counts[ray])
    corners = np.empty((1 + 4 * total, 2))
    size = _add(corners, 0, 0.0, 0.0)
    for start in range(0, most, 2):
        end, first = start + 1, 0
        for last in range(rays):
            if counts[last] <= start:
                first = last + 1
            elif not (
                last + 1 < rays
                and counts[last + 1] > start
                and edges[last + 1, start] < edges[last, end]
                and edges[last + 1, end] > edges[last, start]
            ):
                opening = (angles[max(first - 1, 0)] + angles[first]) / 2
                closing = (angles[last] + angles[min(last + 1, rays - 1)]) / 2
                size = _add(corners, size, opening, edges[first, start])
                size = _add(corners, size, opening, edges[first, end])
                for ray in range(first, last + 1):
                    size = _add(corners, size, angles[ray], edges[ray, end])
                size = _add(corners, size, closing, edges[last, end])
                size = _add(corners, size, closing, edges[last, start])
                for ray in range(last, first - 1, -1):
                    size = _add(corners, size, angles[ray], edges[ray, start])
                size = _add(corners, size, opening, edges[first, start])
                size = _add(corners, size, 0.0, 0.0)
                first = last + 1
    return corners[:size]


@helper
def _find_edges(along: Array, spare: Array, edges: Array) -> int:
    """The distances at which a ray comes into view and leaves it. Returns how many there are."""
    count = 0
    for step in range(len(along) + 1):
        if (step < len(along) and spare[step] > 0) != (count % 2 == 1):
            before, after = max(step - 1, 0), min(step, len(along) - 1)
            fall = spare[before] - spare[after]
            share = spare[before] / fall if fall != 0 else 0.0
            edges[count] = along[before] + share * (along[after] - along[before])
            count += 1
    return count


@helper
def _add(corners: Array, size: int, angle: float, distance: float) -> int:
    corners[size, 0], corners[size, 1] = angle, distance
    return size + 1
