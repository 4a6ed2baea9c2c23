"""Which of a map's tiles an agent sees."""

import math

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from behaviours.senses.perceiving import senses_of
from levels.vectors import lengths
from runtime.features.searching.kernels import would_see
from runtime.features.searching.occupancy import TRACE, Levels, Occupancy
from runtime.features.senses.perceiving import sight_scale, sight_scales_at
from runtime.features.senses.traits import SenseTraits
from runtime.snapshots.entities import AgentView

_BRIGHTEST = 2.0  # The most that light is supposed to do to a range.
_UNDERFOOT = 0.75  # Metres from a tile's middle at which it is searched, however dark it is.
_PROBES = 0.499 * np.array([(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)])  # A tile's middle and corners.


def tiles_near(
    levels: Levels, corner: tuple[int, int], at: Point, reach: float, above: int
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float64]]:
    """The rows, columns and middles of the tiles in a square that are above a level."""
    starts = [max(0, math.floor(own - first - reach)) for own, first in zip(at, corner, strict=True)]
    ends = [max(0, math.floor(own - first + reach) + 1) for own, first in zip(at, corner, strict=True)]
    rows, columns = (levels[starts[1] : ends[1], starts[0] : ends[0]] > above).nonzero()
    rows, columns = rows + starts[1], columns + starts[0]
    return rows, columns, np.column_stack((columns + corner[0] + 0.5, rows + corner[1] + 0.5))


def look_over(occupancy: Occupancy, agent: AgentView, for_good: bool) -> None:
    """Clears the tiles in which the agent would notice even someone who crouched, by the light there."""
    world, sight = agent.world, senses_of(agent).sight
    widest = _BRIGHTEST * sight_scale(world)
    reach, corner = 2 + (sight.reach * widest if sight else 0), (occupancy.left, occupancy.top)
    rows, columns, middles = tiles_near(
        occupancy.layers[0], corner, agent.at, reach, 0 if for_good else TRACE
    )
    if not len(rows):
        return
    seen = np.zeros((len(rows), len(_PROBES)), np.bool_)
    # The light is asked about only where it could matter.
    if sight and (in_line := _would_see(agent, middles, np.full(len(rows), widest))).any():
        probes = (middles[in_line, None] + _PROBES).reshape(-1, 2)
        seen[in_line] = _would_see(agent, probes, sight_scales_at(world, probes, agent)).reshape(
            -1, len(_PROBES)
        )
    looked = seen[:, 0] | (lengths(*(middles - agent.at).T) <= _UNDERFOOT)
    occupancy.clear(rows[looked], columns[looked], np.asarray(seen[looked].all(axis=1)), for_good)


def _would_see(
    agent: AgentView, points: NDArray[np.float64], scales: NDArray[np.float64]
) -> NDArray[np.bool_]:
    world, grid = agent.world, agent.world.grid
    cones = SenseTraits.of(world).cones
    return np.asarray(
        would_see(
            world.bodies.rows, agent.row, cones, points, scales, grid.opaque, grid.screening, grid.hills
        )
    )
