"""What an agent can ask of its team's map."""

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from runtime.features.queries.contexts import Points, as_points, gaps
from runtime.features.queries.kernels import clear_lines
from runtime.features.searching.kernels import sum_round
from runtime.features.searching.maps import SearchMap
from runtime.features.things.rules import why_not
from runtime.features.things.traits import ThingTraits
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot

_USUAL_RADIUS = 0.3


def hiding_places(found: SearchMap, world: Snapshot, agent: AgentView | None = None) -> dict[str, Point]:
    """The place of each that the intruder could be in. With an agent, only of those that it could search."""
    things, places = ThingTraits.find(world), {}
    for own in found.hidden:
        if things and own in world.entities and (thing := things.placed.get(own)):
            uses = (use for use in thing.kind.uses.values() if use.fields.evicts)
            if agent is None or any(not why_not(agent, thing, use) for use in uses):
                at = thing.placement.at
                places[own] = world.navigator.free_place(at, _USUAL_RADIUS) if world.grid.blocker(*at) else at
    return places


def weights_round(
    found: SearchMap, world: Snapshot, points: Points, radius: float, hiding: dict[str, Point]
) -> NDArray[np.int64]:
    """For each point, the weight of the tiles and of those hiding places near it, with no wall between."""
    walls = world.grid.opaque
    sums: NDArray[np.int64] = sum_round(found.weights, found.left, found.top, walls, points, float(radius))
    for thing, at in hiding.items():
        place = as_points([at])
        near = (gaps(points, place)[:, 0] <= max(radius, 0.5)).nonzero()[0]
        sums[near] += found.hidden_weights[thing] * (
            clear_lines(walls, world.grid.hills, points[near], place) > 0
        )
    return sums


def share_round(found: SearchMap, world: Snapshot, at: Point, radius: float) -> float:
    """Of all the map's likelihood."""
    weight = weights_round(found, world, as_points([at]), radius, hiding_places(found, world)).item()
    return weight / max(1, found.total)
