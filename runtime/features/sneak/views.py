"""What each guard would see of an intruder, at each point."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from runtime.features.senses.concealment import raised, varies_by_place
from runtime.features.senses.perceiving import place_factors, sight_scale
from runtime.features.senses.sight import Seeing
from runtime.features.sneak.exposure_kernels import Marks, in_cones, mark_seen, seen_as
from runtime.features.sneak.graph import Indices, MoveGraph, Numbers
from runtime.world.entities import Agent

_BESIDE = ((0.6, 0), (-0.6, 0), (0, 0.6), (0, -0.6))  # Just off a door's tile, on each side.


class Views:
    """The guards' views in one run. Those of a guard who has not stirred are kept from tick to tick."""

    def __init__(self, intruder: Agent, graph: MoveGraph) -> None:
        self._world, self._graph = intruder.world, graph
        self._stand_in = self._world.bodies.rows[intruder.row : intruder.row + 1].copy()
        self._stand_in["range_cut"] = 0
        self._doorways = np.array(list(graph.doors), np.int64).reshape(-1, 2)
        self._opaque: object = None
        self._poses: dict[int, bytes] = {}  # By row, all that its cones depend on.
        self._pairs: Indices = np.zeros((0, 3), np.int64)  # As `in_cones` gives them,
        self._scales: Numbers = np.zeros(0)  # each with the scale of its light,
        self._bits: NDArray[np.uint8] = np.zeros(0, np.uint8)  # and what came of it.

    def mark(self, guards: Indices, opaque: NDArray[np.bool_], marks: Marks) -> None:
        """`opaque` may be written to, and is another object whenever the grid has changed."""
        world, graph, seeing = self._world, self._graph, Seeing.of(self._world)
        bodies = world.bodies.rows
        rows = guards[bodies["look_period"][guards] > 0]
        rows = rows[seeing.notices[bodies["looks_for"][rows], self._stand_in["looks_like"][0]]]
        is_still = self._note_poses(rows, seeing.cones, opaque)
        is_kept = is_still[self._pairs[:, 0]]
        fresh = in_cones(
            bodies,
            seeing.cones,
            rows[~is_still[rows]],
            graph.point_at,
            self._doorways,
            opaque,
            world.grid.hills,
        )
        self._pairs = pairs = np.concatenate([np.compress(is_kept, self._pairs, axis=0), fresh])
        before = np.concatenate([self._scales[is_kept], np.full(len(fresh), -1.0)])
        self._bits = np.concatenate([self._bits[is_kept], np.zeros(len(fresh), np.uint8)])
        self._scales = self._scales_now(seeing)
        due = np.flatnonzero(self._scales != before)
        self._bits[due] = seen_as(
            bodies,
            seeing.cones,
            pairs[due],
            self._scales[due],
            self._stand_in,
            graph.points,
            self._doorways,
            (opaque, world.grid.screening, world.grid.hills),
        )
        mark_seen(pairs, self._bits, graph.first_site, marks)

    def _note_poses(self, rows: Indices, cones: Any, opaque: object) -> NDArray[np.bool_]:
        """Returns, by row, whether it has the very view that it had."""
        bodies = self._world.bodies
        columns = [bodies[name][rows] for name in ("x", "y", "facing", "cones")]
        table = np.column_stack([*columns, cones.reshape(len(cones), -1)[bodies["cone_row"][rows]]])
        before = self._poses if opaque is self._opaque else {}
        self._poses, self._opaque = dict(zip(rows.tolist(), map(bytes, table), strict=True)), opaque
        is_still = np.zeros(len(bodies), np.bool_)
        is_still[[row for row, pose in self._poses.items() if before.get(row) == pose]] = True
        return is_still

    def _scales_now(self, seeing: Seeing) -> Numbers:
        world, pairs = self._world, self._pairs
        if not (varies_by_place(world) and len(pairs)):
            return np.full(len(pairs), sight_scale(world))
        doors = pairs[:, 2]
        # Light comes through an open door, so a doorway counts as being as bright as its brighter side.
        beside = (self._doorways[doors[doors >= 0], None] + 0.5 + _BESIDE).reshape(-1, 2)
        found = place_factors(world, np.concatenate([self._graph.points[pairs[:, 1]], beside]))
        factors, brightest = found[: len(pairs)], found[len(pairs) :].reshape(-1, len(_BESIDE)).max(axis=1)
        factors[doors >= 0] = np.maximum(factors[doors >= 0], brightest)
        leasts = np.zeros(len(world.bodies))
        for row, (least, _) in seeing.keen.items():
            leasts[row : row + 1] = least
        return sight_scale(world) * raised(factors, leasts[pairs[:, 0]])
