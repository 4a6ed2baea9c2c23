"""Where things happened in a run, tile by tile, and the sum of that over many."""

from collections import deque

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.debugging.mistakes import STUCK_SECONDS
from runtime.features.senses.perceiving import senses_of
from runtime.kernels.bodies import AWAITING_PATH, WALKING
from runtime.scenarios.frames import Frame
from runtime.scenarios.watching import watch_tiles
from runtime.world.world import World

# What each map shows, and its unit.
MAPS = {
    "went": ("Where agents went", "s a run"),
    "spotted": ("Where someone was spotted", "times a run"),
    "died": ("Where agents died", "deaths a run"),
    "stuck": ("Where agents got stuck", "times a run"),
    "unwatched": ("Longest time unwatched", "s"),
}
_STRIDE = 6  # Frames between looks at places and cones.
_STUCK_WITHIN = 0.5  # Metres.


class Traces(msgspec.Struct, frozen=True):
    """Each map of one run as pairs of 32-bit numbers: a tile's index and its count. Zeros are left out.

    Times are in frames. "unwatched" is counted down from the run's length, so a tile never seen has none.
    """

    shape: tuple[int, int]
    counts: dict[str, bytes]


def guards_of(world: World) -> set[str]:
    """The teams whose sight counts: those with no player in them, or else all."""
    teams = {agent.team or "" for agent in world.agents.values()}
    return teams - {agent.team for agent in world.agents.values() if agent.spec.archetype.player} or teams


def detections(frame: Frame) -> list[tuple[float, float]]:
    """Where each enemy stood that a guard has just spotted."""
    agents = frame.world.agents
    return [
        one.detail
        for one in frame.happenings
        if one.kind == "saw"
        and (agent := agents.get(one.agent))
        and agent.is_hostile_to(one.subject)
        and agent.team in guards_of(frame.world)
    ]


class Tracer:
    """The collector of one run's heat maps, which counts what happens on each tile."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._shape = shape = world.grid.rows, world.grid.columns
        self._counts = {name: np.zeros(shape, np.int32) for name in MAPS}
        self._last_seen = np.zeros(shape, np.int32)
        self._watchers, self._roll = np.zeros(0, np.int64), (0, 0)
        self._places: deque[NDArray[np.float64]] = deque(maxlen=STUCK_SECONDS + 1)
        self._stuck: set[int] = set()

    def look(self, frame: Frame) -> None:
        world = self._world
        for place in detections(frame):
            self._count("spotted", *place)
        for one in frame.happenings:
            if one.kind == "died":
                self._count("died", *world.bodies.position(world.ids.index(one.agent)))
            elif one.kind == "gave_up" and one.detail == "it is stuck" and one.agent in world.agents:
                self._note_stuck(world.agents[one.agent].row)
        if frame.number % _STRIDE == 0:
            self._look_round(frame.number)
        if frame.number % FRAMES_A_SECOND == 0:
            self._find_stuck()

    def traces(self) -> Traces:
        end = self._world.frame
        longest = np.maximum(self._counts["unwatched"], end - self._last_seen)
        counts = self._counts | {"unwatched": end - longest}
        return Traces(self._shape, {name: _sparse(grid.ravel()) for name, grid in counts.items()})

    def _count(self, name: str, x: float, y: float) -> None:
        if self._world.grid.holds(x, y):
            self._counts[name][int(y), int(x)] += 1

    def _look_round(self, frame: int) -> None:
        world, bodies = self._world, self._world.bodies.rows
        if self._roll != (roll := (len(world.ids), len(world.agents))):
            guards, self._roll = guards_of(world), roll
            rows = [one.row for one in world.agents.values() if senses_of(one).sight and one.team in guards]
            self._watchers = np.array(rows, np.int64)
        here = bodies["present"] & bodies["collides"]
        tiles = bodies["y"][here].astype(int), bodies["x"][here].astype(int)
        np.add.at(self._counts["went"], tiles, _STRIDE)
        longest = self._counts["unwatched"]
        watch_tiles(
            bodies, self._watchers, world.grid.opaque, world.sight_scale, frame, self._last_seen, longest
        )

    def _find_stuck(self) -> None:
        """As the debugger does: under way at each of the last few seconds, and still where it was."""
        bodies = self._world.bodies.rows
        under_way = (bodies["moving"] == WALKING) | (bodies["moving"] == AWAITING_PATH)
        self._places.append(np.where(under_way, (bodies["x"], bodies["y"]), np.nan))
        if len(self._places) > STUCK_SECONDS:
            places = np.array([one[:, : self._places[0].shape[1]] for one in self._places])
            rows = (np.ptp(places, axis=0) < _STUCK_WITHIN).all(axis=0).nonzero()[0].tolist()
            for row in rows:
                self._note_stuck(row)
            self._stuck = set(rows)

    def _note_stuck(self, row: int) -> None:
        if row not in self._stuck:
            self._stuck.add(row)
            self._count("stuck", *self._world.bodies.position(row))


def _sparse(counts: NDArray[np.int32]) -> bytes:
    tiles = counts.nonzero()[0]
    return np.array([tiles, counts[tiles]], "<i4").tobytes()


class Heat:
    """The maps of many runs. They are sums of whole numbers, so the order of the runs makes no difference."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.shape = shape
        self.runs = self._frames = 0
        self._sums = {name: np.zeros(shape[0] * shape[1], np.int64) for name in MAPS}

    def add(self, traces: Traces, frames: int) -> None:
        self.runs += 1
        self._frames += frames
        for name, packed in traces.counts.items():
            tiles, counts = np.frombuffer(packed, "<i4").reshape(2, -1)
            self._sums[name][tiles] += counts

    def mean(self, name: str) -> NDArray[np.float64]:
        """By row and column, in the map's unit."""
        sums = self._frames - self._sums[name] if name == "unwatched" else self._sums[name]
        scale = FRAMES_A_SECOND if name in ("went", "unwatched") else 1
        return sums.reshape(self.shape) / (self.runs * scale)
