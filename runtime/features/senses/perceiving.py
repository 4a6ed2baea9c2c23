"""What can be asked of an agent's senses, in the present and the past."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from behaviours.keys.types import Point
from behaviours.senses.levels import Level
from behaviours.senses.perceiving import all_seen, level_index, senses_of
from behaviours.senses.perception import Perception
from behaviours.senses.sight_settings import ConeShape
from runtime.features.senses.columns import ALERTNESS, KEEP, RANGE
from runtime.features.senses.concealment import concealments_of, factors_of, least_factors_of, raised
from runtime.features.senses.sight_kernels import cone_seeing, eye_of, hold_points, holds_point
from runtime.features.senses.traits import SenseTraits
from runtime.kernels.bodies import NOBODY
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot


def level_of(agent: AgentView) -> Level | None:
    """None if it has no meter."""
    meter = senses_of(agent).suspicion
    # Inside the frame of an edit, a recorded index may be for the levels that the edit brought.
    return meter.ladder[min(level_index(agent), len(meter.ladder) - 1)] if meter else None


def alertness_of(agent: AgentView) -> str:
    """What its level is shown as: one of `ALERTNESS`, whatever its designer named that."""
    return ALERTNESS[agent.world.bodies.cells["alertness"][agent.row]]


def known_enemies(agent: AgentView) -> list[Point]:
    """Where it sees a hostile agent, or remembers one."""
    known = {other: memory.at for other, memory in Perception.of(agent.state).memories}
    known |= {
        other: agent.world.entities[other].at for other in all_seen(agent) if agent.is_hostile_to(other)
    }
    return list(known.values())


def can_see(agent: AgentView, entity: str) -> bool:
    """Whether it is in view by the rules of the agent's sight, whoever that is looking for."""
    other = agent.world.entities.get(entity)
    return other is not None and cone_holding(agent, other) is not None


def cone_holding(agent: AgentView, other: EntityView, keeping: bool = False) -> int | None:
    """The index of the cone that sees it best. `keeping` is for one that it has in sight."""
    world, sight = agent.world, senses_of(agent).sight
    if sight is None:
        return None
    rows, grid, out_to = world.bodies.rows, world.grid, KEEP if keeping else RANGE
    body, scale = rows[agent.row], sight_scale(world)
    target = rows[other.row]
    if target["range_cut"] > 0:
        target = rows[other.row : other.row + 1].copy()[0]
        target["range_cut"] = 1 - factors_of(other, agent)[0]
    cone = cone_seeing(body, target, sight.table, 0, out_to, scale, grid.opaque, grid.screening, grid.hills)
    return None if cone == NOBODY else cone


def sees_place(agent: AgentView, at: Point) -> bool:
    world, sight = agent.world, senses_of(agent).sight
    if sight is None:
        return False
    scale = float(sight_scales_at(world, np.array([at], np.float64), agent)[0])
    body, layers = world.bodies.rows[agent.row], (world.grid.opaque, world.grid.hills)
    return scale > 0 and holds_point(body, sight.table, 0, float(at[0]), float(at[1]), scale, *layers)


def eyes_of(agent: AgentView) -> list[tuple[ConeShape, Point, float]]:
    """Each of its cones, the main one first, with where it starts and the angle that it faces."""
    if (sight := senses_of(agent).sight) is None:
        return []
    world, eyes = agent.world, []
    for index, cone in enumerate(sight.all_cones.values()):
        if cone.ahead or cone.aside or agent.placement.mounted:
            x, y = eye_of(world.bodies.rows[agent.row], sight.table, 0, index, world.grid.opaque)
        else:
            x, y = agent.at
        eyes.append((cone, (float(x), float(y)), agent.facing + cone.turn))
    return eyes


def cones_holding(
    world: Snapshot,
    points: ArrayLike,
    among: Sequence[int] | NDArray[np.int64] | None = None,
    are_plain: ArrayLike = False,
) -> NDArray[np.int64]:
    """(An agent's row, a point's index) for each point that is in an agent's view now, in that order.

    `among` are the rows to ask; by default, all that have sight. Walls, the hour and concealment count,
    though only walls do for the points that `are_plain`.
    """
    places = np.ascontiguousarray(points, np.float64).reshape(-1, 2)
    watchers = world.bodies.rows["look_period"] > 0
    if among is not None:
        watchers &= np.isin(np.arange(len(watchers)), among)
    traits, factors, pairs = SenseTraits.of(world), place_factors(world, places), []
    for least, group in traits.groups_of(watchers):
        scales = np.where(are_plain, 1.0, sight_scale(world) * (raised(factors, least) if least else factors))
        pairs += hold_points(
            world.bodies.rows, traits.cones, group, places, scales, world.grid.opaque, world.grid.hills
        )
    return np.array(sorted(pairs), np.int64).reshape(-1, 2)


def sight_scales_at(
    world: Snapshot, places: NDArray[np.float64], watcher: AgentView | None = None
) -> NDArray[np.float64]:
    """The share of a range from which each place is seen: by this watcher, or by one with ordinary eyes."""
    least = least_factors_of(watcher, senses_of(watcher).sight)[0] if watcher else 0.0
    return sight_scale(world) * raised(place_factors(world, places), least)


def place_factors(world: Snapshot, places: NDArray[np.float64]) -> NDArray[np.float64]:
    """What concealment does to the range from which each place is seen."""
    factors = np.ones(len(places))
    for concealment in concealments_of(world):
        factors *= concealment.range_factors_at(places)
    return factors


def sight_scale(world: Snapshot) -> float:
    """What the hour and the air do to every sight range."""
    return _scale_by_hour(world) * world.air.sight


def sight_cutters(world: Snapshot) -> list[str]:
    """What makes that less than 1, such as "the dark" and "the fog"."""
    causes = "the dark" if _scale_by_hour(world) < 1 else "", world.air.sight_cause
    return [cause for cause in causes if cause]


def _scale_by_hour(world: Snapshot) -> float:
    """In a level with lighting, that goes by the place instead."""
    day = world.level.daylight
    return 1 - (1 - day.night_sight) * (1 - world.light) if day and not world.level.lighting else 1.0
