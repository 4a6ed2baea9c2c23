"""Where things happened in a run, tile by tile, and the sum of that over many."""

from collections import deque

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.debugging.mistakes import STUCK_SECONDS
from runtime.kernels.bodies import AWAITING_PATH, WALKING
from runtime.plugins.discovery import classes_of
from runtime.scenarios.frames import Frame
from runtime.scenarios.heat_map import STRIDE, HeatMap
from runtime.world.world import World

_STUCK_WITHIN = 0.5  # Metres.


class WentMap(HeatMap):
    """The map of the frames that agents spent on each tile."""

    name, title, unit, order = "went", "Where agents went", "s a run", 10

    def look(self, frame: Frame) -> None:
        if frame.number % STRIDE == 0:
            bodies = self.world.bodies.rows
            here = bodies["present"] & bodies["collides"]
            np.add.at(self.counts, (bodies["y"][here].astype(int), bodies["x"][here].astype(int)), STRIDE)

    @staticmethod
    def mean(sums: NDArray[np.int64], runs: int, frames: int) -> NDArray[np.float64]:
        return sums / (runs * FRAMES_A_SECOND)


class StuckMap(HeatMap):
    """The map of where agents got stuck."""

    name, title, unit, order = "stuck", "Where agents got stuck", "times a run", 40

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._places: deque[NDArray[np.float64]] = deque(maxlen=STUCK_SECONDS + 1)
        self._stuck: set[int] = set()

    def look(self, frame: Frame) -> None:
        for one in frame.happenings:
            if one.kind == "gave_up" and one.detail == "it is stuck" and one.agent in self.world.agents:
                self._note_stuck(self.world.agents[one.agent].row)
        if frame.number % FRAMES_A_SECOND == 0:
            self._find_stuck()

    def _find_stuck(self) -> None:
        """As the debugger does: under way at each of the last few seconds, and still where it was."""
        bodies = self.world.bodies.rows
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
            self.count(*self.world.bodies.position(row))


_FOUND: list[type[HeatMap]] = [WentMap, StuckMap, *classes_of("heat_maps", HeatMap)]
MAPS = {kind.name: kind for kind in sorted(_FOUND, key=lambda kind: kind.order)}


class Traces(msgspec.Struct, frozen=True):
    """Each map of one run as pairs of 32-bit numbers: a tile's index and its count. Zeros are left out."""

    shape: tuple[int, int]
    counts: dict[str, bytes]


def traces_of(maps: list[HeatMap]) -> Traces:
    rows, columns = maps[0].counts.shape
    return Traces((rows, columns), {one.name: _sparse(one.result().ravel()) for one in maps})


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
        return MAPS[name].mean(self._sums[name].reshape(self.shape), self.runs, self._frames)
