"""What can be asked of an agent's senses, in the present and the past."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from behaviours.keys.types import Point
from runtime.features.senses.agent_fields import Perception
from runtime.features.senses.archetype_fields import Senses
from runtime.features.senses.columns import ALERTNESS
from runtime.features.senses.concealment import concealments_of
from runtime.features.senses.sight_kernels import hold_points, in_view
from runtime.kernels.bodies import NOBODY
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot


def senses_of(agent: AgentView) -> Senses:
    return Senses.of(agent.spec.archetype)


def alertness_of(agent: AgentView) -> str:
    return ALERTNESS[agent.world.bodies["alertness"].item(agent.row)]


def known_enemies(agent: AgentView) -> list[Point]:
    """Where it sees a hostile agent, or remembers one."""
    world, seen = agent.world, agent.world.bodies["seen"].item(agent.row)
    known = {other: memory.at for other, memory in Perception.of(agent.state).memories}
    if seen != NOBODY and agent.is_hostile_to(world.ids[seen]):
        known[world.ids[seen]] = world.bodies.position(seen)
    return list(known.values())


def can_see(agent: AgentView, entity: str) -> bool:
    """Whether it is in view by the rules of the agent's sight, whoever that is looking for."""
    world, sight = agent.world, senses_of(agent).sight
    if sight is None or (other := world.entities.get(entity)) is None:
        return False
    rows, grid, reach = world.bodies.rows, world.grid, sight.range * sight_scale(world)
    return bool(in_view(rows[agent.row], rows[other.row], reach, grid.opaque, grid.screening))


def cones_holding(
    world: Snapshot, points: ArrayLike, among: Sequence[int] | NDArray[np.int64] | None = None
) -> NDArray[np.int64]:
    """(An agent's row, a point's index) for each point that is in an agent's view now, in that order.

    `among` are the rows to ask; by default, all that have sight. Walls, the hour and concealment count.
    """
    places = np.ascontiguousarray(points, np.float64).reshape(-1, 2)
    watchers = world.bodies.rows["look_period"] > 0
    if among is not None:
        watchers &= np.isin(np.arange(len(watchers)), among)
    scales = np.full(len(places), sight_scale(world))
    for concealment in concealments_of(world):
        scales *= concealment.range_factors_at(places)
    pairs: NDArray[np.int64] = hold_points(world.bodies.rows, watchers, places, scales, world.grid.opaque)
    return pairs[np.lexsort(pairs.T[::-1])]


def sight_scale(world: Snapshot) -> float:
    """What the light does to every sight range."""
    return 1 - (1 - day.night_sight) * (1 - world.light) if (day := world.level.daylight) else 1.0
