"""Where an intruder can stand, and the moves between those places, with no regard to guards."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.keys.types import Point
from behaviours.senses.events import FOOTSTEPS
from runtime.features.senses.footsteps import loudness_of_tread
from runtime.features.sneak.barriers import Barrier, Site, barriers_for
from runtime.features.sneak.flags import AVOIDED, SHUT, USE_NOTICED
from runtime.features.sneak.graph_kernels import can_pass, spread
from runtime.features.sneak.intruder import Intruder
from runtime.kernels.bodies import CROUCHING, SPRINTING, UPRIGHT
from runtime.kernels.leaping import frames_to_mantle
from runtime.paths.doors import Tile
from runtime.world.entities import Agent

STEP, DOOR, CLIMB = range(3)  # The kinds of move.
MOST_NODES = 6000
BARRED = 3600.0  # Frames that a barrier counts for, in an estimate.
HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_MOST_CHECKS = 7
_WIDEST_CLIMB = 2  # Tiles.
_FUMBLE = 1.0  # Frames that each use of a door takes beyond its duration.

_MOVE = np.dtype(
    [
        *((name, np.int64) for name in ("source", "target", "heading", "gait", "kind")),
        ("frames", np.float64),
        # What must be clear: at each point, in half metres, from and until so many frames after leaving.
        ("places", np.int32, (_MOST_CHECKS, 2)),
        ("spans", np.float64, (_MOST_CHECKS, 2)),
        ("masks", np.uint8, _MOST_CHECKS),
        ("site", np.int64),
    ]
)
Numbers = NDArray[np.float64]
Indices = NDArray[np.int64]


class Noise(NamedTuple):
    """A noise that the intruder might make."""

    kind: str
    loudness: float


class MoveGraph:
    """The moves that one intruder could make between the middles of tiles, as it now is and with its items.

    A node is a tile. Exposure is worked out at points: the nodes, then the places half-way along the moves,
    then the sites of things that might be used.
    """

    def __init__(self, agent: Agent, intruder: Intruder, goal: Point, uses: Sequence[Site]) -> None:
        self._intruder, self._grid = intruder, agent.world.grid
        self.barriers = barriers_for(agent)
        self.doors = {tile: one.door for tile, one in self.barriers.items() if one.door}
        self.sites = [*self.doors.values(), *uses]
        self._walls = self._grid.solid.copy()
        for column, row in self.barriers:
            self._walls[row, column] = False
        rows, columns = (~self._walls).nonzero()
        tiles = np.column_stack((columns, rows))
        self._lay_out(tiles[can_pass(self._walls, tiles + 0.5, tiles + 0.5, intruder.radius)])
        if len(self.tiles) > MOST_NODES:
            self._lay_out(self._handiest(agent.at, goal))
        self._number_points()
        self.start = self.nearest(agent.at)
        self.is_barred = np.zeros(len(self.tiles), np.bool_)
        self.is_barred[self.nodes_on([tile for tile, one in self.barriers.items() if one.why_barred])] = True

    def node_at(self, point: Point) -> int:
        """That of its tile, or -1."""
        return int(self._node_at[int(point[1]), int(point[0])]) if self._grid.holds(*point) else -1

    def nodes_on(self, tiles: Collection[Tile]) -> list[int]:
        return [node for tile in tiles if (node := self.node_at(tile)) >= 0]

    def nearest(self, point: Point) -> int:
        node = self.node_at(point)
        return node if node >= 0 else int(self.gaps_to(point).argmin())

    def gaps_to(self, point: Point) -> Numbers:
        """From each node, in a straight line."""
        gaps: Numbers = np.sqrt(((self.tiles + 0.5 - point) ** 2).sum(axis=1))
        return gaps

    def place(self, point: int) -> Point:
        return float(self.points[point, 0]), float(self.points[point, 1])

    def barrier_at(self, node: int) -> Barrier:
        column, row = self.tiles[node].tolist()
        return self.barriers[column, row]

    def least_frames(self, nodes: Sequence[int]) -> Numbers:
        """Between those and each node, if every barrier were open. Each move takes as long either way."""
        return self._spread(self.lengths, nodes)[0]

    def ways_without(self, is_closed: NDArray[np.bool_], nodes: Sequence[int]) -> tuple[Numbers, Indices]:
        """The same if no move enters the closed nodes; and the next node of each way."""
        return self._spread(np.where(is_closed[self.target], np.inf, self.lengths), nodes)

    def estimates(self, nodes: Sequence[int], opened: Collection[str] = ()) -> tuple[Numbers, Indices]:
        """The same with `BARRED` for each barrier that is not among those; and the next node of each way."""
        is_barred = self.is_barred.copy()
        is_barred[self.nodes_on([tile for tile, one in self.barriers.items() if one.name in opened])] = False
        return self._spread(self.lengths + BARRED * is_barred[self.target], nodes)

    def metres(self, nodes: Sequence[int], through_barriers: bool = True) -> Numbers:
        across, down = (self.tiles[self.target] - self.tiles[self.moves["source"]]).T
        lengths = np.sqrt(across * across + down * down)
        return self._spread(np.where(self.is_barred[self.target] > through_barriers, np.inf, lengths), nodes)[
            0
        ]

    def _spread(self, costs: Numbers, nodes: Sequence[int]) -> tuple[Numbers, Indices]:
        return spread(self.first_move, self.target, costs, np.array(sorted(nodes), np.int64))

    def _handiest(self, start: Point, goal: Point) -> Indices:
        """The tiles that are least out of the way."""
        from_start, from_goal = (self.least_frames([self.nearest(at)]) for at in (start, goal))
        detours = from_start + np.where(np.isfinite(from_goal), from_goal, 0)
        return self.tiles[np.sort(np.argsort(detours, kind="stable")[:MOST_NODES])]

    def _lay_out(self, tiles: Indices) -> None:
        self.tiles = tiles
        self._node_at = np.full(self._walls.shape, -1)
        self._node_at[tiles[:, 1], tiles[:, 0]] = np.arange(len(tiles))
        moves = np.concatenate([*self._steps(), *self._doorways(), *self._climbs()])
        self.moves = moves = moves[np.argsort(moves["source"], kind="stable")]
        self.first_move = np.searchsorted(moves["source"], np.arange(len(tiles) + 1))
        self.target, self.lengths, self.spans, self.masks = (
            np.ascontiguousarray(moves[name]) for name in ("target", "frames", "spans", "masks")
        )
        self.courses = moves["heading"] + len(HEADINGS) * moves["gait"]

    def _pairs(self, heading: int, length: int) -> tuple[Indices, Indices]:
        """The nodes that have another so many tiles away, and those others."""
        columns, rows = (self.tiles + np.multiply(HEADINGS[heading], length)).T
        others = np.pad(self._node_at, length, constant_values=-1)[rows + length, columns + length]
        return (others >= 0).nonzero()[0], others[others >= 0]

    def _frames_a_metre(self, nodes: Any, gait: int) -> Any:
        columns, rows = self.tiles[nodes].T
        pace = 1.0 if self._intruder.kind.hovers else self._grid.pace[rows, columns].astype(np.float64)
        return FRAMES_A_SECOND / (self._intruder.speeds[gait] * pace)

    def _made(self, pairs: tuple[Any, Any], heading: int, gait: int, kind: int, times: list[Any]) -> Any:
        """Moves that pass a point every half tile, at these times after leaving."""
        moves = np.zeros(len(pairs[0]), _MOVE)
        moves["source"], moves["target"], moves["frames"] = *pairs, times[-1]
        moves["heading"], moves["gait"], moves["kind"], moves["site"] = heading, gait, kind, -1
        for index in range(len(times)):
            moves["places"][:, index] = 2 * self.tiles[pairs[0]] + 1 + np.multiply(HEADINGS[heading], index)
            moves["spans"][:, index, 0] = times[max(0, index - 1)]
            moves["spans"][:, index, 1] = times[min(len(times) - 1, index + 1)]
            moves["masks"][:, index] = AVOIDED[gait] & (255 if kind == STEP else 255 - SHUT)
        return moves

    def _steps(self) -> Iterator[Any]:
        for heading, way in enumerate(HEADINGS):
            nodes, others = self._pairs(heading, 1)
            fits = can_pass(
                self._walls, self.tiles[nodes] + 0.5, self.tiles[others] + 0.5, self._intruder.radius
            )
            pairs, half = (nodes[fits], others[fits]), math.sqrt(abs(way[0]) + abs(way[1])) / 2
            for gait in self._intruder.speeds:
                first, second = (half * self._frames_a_metre(one, gait) for one in pairs)
                yield self._made(pairs, heading, gait, STEP, [0.0, first, first + second])

    def _doorways(self) -> Iterator[Any]:
        """Each opens a door, goes through and shuts it again, which leaves the level as the guards had it."""
        for site, ((column, row), door) in enumerate(self.doors.items()):
            for heading, (dx, dy) in enumerate(HEADINGS[:4]):
                near, own, far = (self.node_at((column + dx * step, row + dy * step)) for step in (-1, 0, 1))
                if min(near, own, far) < 0 or any(
                    (column + dx * s, row + dy * s) in self.barriers for s in (-1, 1)
                ):
                    continue
                opening, shutting = (frames(one) + _FUMBLE for one in (door.duration, door.undoing))
                for gait in (one for one in (UPRIGHT, CROUCHING) if one in self._intruder.speeds):
                    half = float(np.mean(self._frames_a_metre([near, own, own, far], gait))) / 2
                    times = [opening + half * index for index in range(5)]
                    move = self._made(([near], [far]), heading, gait, DOOR, times)
                    move["frames"] = total = times[-1] + shutting
                    move["spans"][0, 0, 0], move["spans"][0, 4:6, 1] = 0.0, total
                    move["site"], move["masks"][0, 5] = site, USE_NOTICED
                    yield move

    def _climbs(self) -> Iterator[Any]:
        """One climbs crouching, since that lands silently."""
        if not self._intruder.climbs:
            return
        tops = np.where(self._walls, self._grid.tops, np.inf).astype(np.float64)
        for heading, way in enumerate(HEADINGS[:4]):
            for width in range(1, _WIDEST_CLIMB + 1):
                nodes, others = self._pairs(heading, width + 1)
                over = (self.tiles[nodes] + np.multiply(way, step + 1) for step in range(width))
                top = np.max([tops[tiles[:, 1], tiles[:, 0]] for tiles in over], axis=0)
                is_low = top <= self._intruder.climbs
                across, falling = frames_to_mantle(width + 0.8, top[is_low])
                times = [across * index / (2 * width + 2) for index in range(2 * width + 2)]
                pairs = nodes[is_low], others[is_low]
                yield self._made(pairs, heading, CROUCHING, CLIMB, [*times, across + falling])

    def _number_points(self) -> None:
        rows, columns = self._walls.shape
        is_checked = self.moves["places"][..., 0] > 0
        across, down = self.moves["places"][is_checked].T
        self.point_at = point_at = np.full((2 * rows + 1, 2 * columns + 1), -1, np.int32)  # In half metres.
        point_at[down, across] = -2
        point_at[2 * self.tiles[:, 1] + 1, 2 * self.tiles[:, 0] + 1] = np.arange(len(self.tiles))
        between = np.argwhere(point_at == -2)[:, ::-1]
        point_at[between[:, 1], between[:, 0]] = len(self.tiles) + np.arange(len(between))
        self.first_site = len(self.tiles) + len(between)
        sites = np.array([site.at for site in self.sites], np.float64).reshape(-1, 2)
        self.points: Numbers = np.concatenate([self.tiles + 0.5, between / 2, sites])
        self.checked = np.full(is_checked.shape, -1, np.int32)
        self.checked[is_checked] = point_at[down, across]
        is_door = self.moves["kind"] == DOOR
        self.checked[is_door, 5] = self.first_site + self.moves["site"][is_door]
        self._number_noises()

    def _number_noises(self) -> None:
        """`noise_at` has two indices into `noises` for each point: walking or using, and sprinting."""
        terrain, floor = self._grid.terrain, self.points[: self.first_site].astype(int)
        grounds = terrain.noise[floor[:, 1], floor[:, 0]] if terrain else np.zeros(len(floor))
        sorts, sort_at = np.unique(grounds, return_inverse=True)
        self.noises = [
            Noise(FOOTSTEPS, loudness_of_tread(self._intruder.kind, ground, gait == SPRINTING))
            for ground in sorts.tolist()
            for gait in (UPRIGHT, SPRINTING)
        ]
        of_sites = [Noise(site.noise_kind, site.noise) for site in self.sites]
        self.noises += dict.fromkeys(of_sites)
        at_sites = np.array([self.noises.index(one) for one in of_sites], np.int64)
        self.noise_at = np.concatenate(
            [np.column_stack((2 * sort_at, 2 * sort_at + 1)), np.column_stack((at_sites, at_sites))]
        )
