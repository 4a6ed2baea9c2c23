"""The heat maps of what guards see."""

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.senses.perceiving import senses_of
from runtime.features.senses.concealment import varies_by_place
from runtime.features.senses.heat_map_kernels import watch_tiles
from runtime.features.senses.perceiving import cones_holding, sight_scale
from runtime.features.senses.traits import SenseTraits
from runtime.scenarios.frames import Frame
from runtime.scenarios.heat_map import STRIDE, HeatMap
from runtime.world.world import World


def _guards_of(world: World) -> set[str]:
    """The teams whose sight counts: those with no player in them, or else all."""
    teams = {agent.team or "" for agent in world.agents.values()}
    return teams - {agent.team for agent in world.agents.values() if agent.spec.archetype.player} or teams


def sightings(frame: Frame) -> list[tuple[float, float]]:
    """Where each enemy stood that a guard has just spotted."""
    agents = frame.world.agents
    return [
        one.detail
        for one in frame.happenings
        if one.kind == "saw"
        and (agent := agents.get(one.agent))
        and agent.is_hostile_to(one.subject)
        and agent.team in _guards_of(frame.world)
    ]


class SpottedMap(HeatMap):
    """The map of where enemies stood when a guard spotted them."""

    name, title, unit, order = "spotted", "Where someone was spotted", "times a run", 20

    def look(self, frame: Frame) -> None:
        for place in sightings(frame):
            self.count(*place)


class UnwatchedMap(HeatMap):
    """The map of the most frames for which each tile was in no guard's cone."""

    name, title, unit, order = "unwatched", "Longest time unwatched", "s", 50

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._last_seen = np.zeros_like(self.counts)
        self._watchers, self._population = np.zeros(0, np.int64), (0, 0)

    def look(self, frame: Frame) -> None:
        if frame.number % STRIDE:
            return None
        world = self.world
        if self._population != (population := (len(world.ids), len(world.agents))):
            guards, self._population = _guards_of(world), population
            rows = [one.row for one in world.agents.values() if senses_of(one).sight and one.team in guards]
            self._watchers = np.array(rows, np.int64)
        if varies_by_place(world):
            return self._look_by_light(frame.number)
        bodies, layers, scale = world.bodies.rows, (world.grid.opaque, world.grid.hills), sight_scale(world)
        cones = SenseTraits.of(world).cones
        watch_tiles(bodies, cones, self._watchers, *layers, scale, frame.number, self._last_seen, self.counts)
        return None

    def _look_by_light(self, frame: int) -> None:
        """The light is worked out only on the tiles that a guard would see if they were lit."""
        world, in_line = self.world, np.zeros_like(self.counts)
        bodies, cones = world.bodies.rows, SenseTraits.of(world).cones
        watch_tiles(
            bodies,
            cones,
            self._watchers,
            world.grid.opaque,
            world.grid.hills,
            1.0,
            1,
            in_line,
            in_line.copy(),
        )
        rows, columns = in_line.nonzero()
        seen = cones_holding(world, np.column_stack((columns, rows)) + 0.5, self._watchers)[:, 1]
        tiles = rows[seen], columns[seen]
        self.counts[tiles] = np.maximum(self.counts[tiles], frame - self._last_seen[tiles])
        self._last_seen[tiles] = frame

    def result(self) -> NDArray[np.int32]:
        """It is counted down from the run's length, so that a tile which was never seen has 0."""
        return np.minimum(self.world.frame - self.counts, self._last_seen)

    @staticmethod
    def mean(sums: NDArray[np.int64], runs: int, frames: int) -> NDArray[np.float64]:
        return (frames - sums) / (runs * FRAMES_A_SECOND)
