"""Where and when an intruder would be noticed, from a run of the real guards without it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from behaviours.bodies.interface import Dulled
from behaviours.engine.clock import frames
from behaviours.senses.hearing import carry
from behaviours.senses.perceiving import senses_of
from behaviours.senses.settings import Hearing
from levels.vectors import lengths
from runtime.features.queries.kernels import clear_lines
from runtime.features.sneak.exposure_kernels import Marks, mark_near
from runtime.features.sneak.flags import SHUT, TICK
from runtime.features.sneak.graph import MoveGraph
from runtime.features.sneak.graph_kernels import can_pass
from runtime.features.sneak.intruder import Intruder
from runtime.features.sneak.noticing import Lookout, Notice, is_guard
from runtime.features.sneak.views import Views
from runtime.features.trails.finding import tracking_of
from runtime.scenarios.frames import Frame
from runtime.scenarios.running import Stopped
from runtime.world.entities import Agent
from runtime.world.world import World

Table = NDArray[np.uint8]  # By tick and point, the bits of `flags`.

_NEVER = np.iinfo(np.int16).max
_BERTH = 0.25  # Metres to keep from a walking guard's touch, since it steps aside for a body that is nearer.
_SLACK = 0.1  # Metres added to earshot and touch, for the ground between two points.


class Exposure:
    """The exposure of each point of a graph, tick by tick from one moment of a run.

    Guards who notice nothing do the same whatever the intruder does, so one run serves for every route. The
    run goes on only as far as it is asked about, and no answer depends on how much further it has gone.
    """

    def __init__(
        self, world: World, intruder: Intruder, graph: MoveGraph, stopped: Callable[[], bool]
    ) -> None:
        """It takes the world over."""
        self.graph, self.first_frame, self.stopped = graph, world.frame, stopped
        self._world, self._intruder = world, intruder
        agent = world.agents[intruder.id]
        self._frame, self._lookout = Frame(world), Lookout(agent)
        self._views = Views(agent, graph)
        world.bodies["present"][agent.row] = False
        self._layout = graph.point_at, graph.points, graph.noise_at, graph.first_site
        self._earshots: dict[object, NDArray[np.float64]] = {}
        self._shut: tuple[object, Table, NDArray[np.bool_]] | None = None
        self._bits: list[Table] = []
        self._who: list[NDArray[np.int32]] = []
        self._places: list[NDArray[np.float64]] = []
        self._first_marked = np.zeros((0, len(graph.points)), np.int16)  # By row and point, as a tick.
        self._doom: Notice | None = None
        self.scent = max((frames(one.lasts) for one in intruder.trails.values()), default=0) // TICK
        self._ears = {
            one.id: (one.row, senses_of(one).hearing, world.dulled.get(one.id))
            for one in world.agents.values()
        }
        self._sample()

    def table(self, ticks: int) -> Table:
        """A copy. Each tick has what was so at either of its ends."""
        while len(self._bits) <= ticks:
            if self.stopped():
                raise Stopped
            for _ in range(TICK):
                self._world.step()
                self._frame.catch_up()
                self._doom = self._doom or self._lookout.look(self._frame)
            self._sample()
        samples = np.array(self._bits[: ticks + 1])
        table: Table = samples[:-1] | samples[1:]
        return table

    def doom(self, ticks: int) -> Notice | None:
        """How the intruder is noticed by then whatever it does, as by a trail that it has left already."""
        return self._doom if self._doom and self._doom.frame < self.first_frame + ticks * TICK else None

    def who(self, tick: int, point: int) -> str:
        """One of those that make it unsafe then, or ""."""
        row = max(self._who[tick][point], self._who[tick + 1][point])
        return self._world.ids[row] if row >= 0 else ""

    def watchers(self, ticks: int, points: list[int], mask: int) -> dict[str, int]:
        """For each agent, how many (tick, point)s it sets one of these bits at; the most first."""
        bits = np.array([one[points] for one in self._bits[: ticks + 1]])
        who = np.array([one[points] for one in self._who[: ticks + 1]])
        rows, counts = np.unique(who[(bits & mask > 0) & (who >= 0)], return_counts=True)
        order = np.argsort(-counts, kind="stable")
        return {self._world.ids[rows[index]]: int(counts[index]) for index in order}

    def ever_near(self, until: NDArray[np.float64]) -> list[str]:
        """Those who could notice it at any point by the tick given for that. The run must have got there."""
        rows = np.flatnonzero((self._first_marked <= until).any(axis=1))
        return [self._world.ids[row] for row in rows.tolist()]

    def places(self, tick: int) -> NDArray[np.float64] | None:
        """Of the bodies, by row."""
        return self._places[tick] if tick < len(self._places) else None

    def places_of(self, guard: str, ticks: NDArray[np.int64]) -> NDArray[np.float64]:
        """Of one that was there at the start."""
        return np.array([self._places[tick][self._ears[guard][0]] for tick in ticks.tolist()])

    def earshot_of(self, guard: str, kind: str, loudness: float) -> tuple[float, float]:
        """From how far it would have heard a noise at the start: in the open, and past a wall."""
        return _earshot(*self._ears[guard][1:], kind, loudness)

    def _sample(self) -> None:
        world, graph, bodies = self._world, self.graph, self._world.bodies.rows
        shut, opaque = self._of_grid()
        if more := len(bodies) - len(self._first_marked):
            self._first_marked = np.pad(self._first_marked, ((0, more), (0, 0)), constant_values=_NEVER)
        marks = shut.copy(), np.full(len(graph.points), -1, np.int32), self._first_marked, len(self._bits)
        others = [agent for agent in world.agents.values() if agent.id != self._intruder.id]
        guards = [agent for agent in others if is_guard(agent, self._intruder.team)]
        self._mark_near(others, {agent.id for agent in guards}, opaque, marks)
        self._views.mark(np.array([agent.row for agent in guards], np.int64), opaque, marks)
        self._bits.append(marks[0])
        self._who.append(marks[1])
        self._places.append(np.column_stack((bodies["x"], bodies["y"])))

    def _of_grid(self) -> tuple[Table, NDArray[np.bool_]]:
        """The points that are shut, and a copy of what blocks sight, in which kernels may try a door."""
        grid, graph = self._world.grid, self.graph
        if self._shut is None or self._shut[0] is not grid:
            is_shut = ~can_pass(grid.solid, graph.points, graph.points, self._intruder.radius)
            self._shut = grid, (is_shut * SHUT).astype(np.uint8), grid.opaque.copy()
        return self._shut[1:]

    def _mark_near(
        self, others: list[Agent], guards: set[str], opaque: NDArray[np.bool_], marks: Marks
    ) -> None:
        cells, noises = self._world.bodies.cells, len(self.graph.noises)
        reaches, earshot = np.zeros((len(others), 3)), np.zeros((len(others), noises, 2))
        for index, agent in enumerate(others):
            bump = agent.radius + self._intruder.radius
            if agent.id in guards:
                is_moving = cells["vx"][agent.row] or cells["vy"][agent.row]
                bump += cells["touch_reach"][agent.row] + (_BERTH if is_moving else _SLACK)
                earshot[index] = self._earshot(agent)
                if self.scent and (nose := tracking_of(agent)) and self._intruder.trails.keys() & nose.smells:
                    reaches[index, 1] = nose.smell_range + _BERTH
            reaches[index, 0] = bump
        reaches[:, 2] = earshot[:, :, 0].max(axis=1, initial=0)
        rows = np.array([agent.row for agent in others], np.int64)
        bodies = self._world.bodies.rows
        if not len(self._world.grid.hills):
            mark_near(bodies, rows, reaches, earshot, self._layout, opaque, marks)
            return
        # Each noise gets a twin that carries only as far as it would past a wall.
        twinned = np.concatenate((earshot, earshot[:, :, [1, 1]]), axis=1)
        point_at, points, noise_at, first_site = self._layout
        for index, agent in enumerate(others):
            own, heard_as = slice(index, index + 1), noise_at.copy()
            heard_as[self._hidden_from(agent, reaches[index, 2], opaque)] += noises
            layout = point_at, points, heard_as, first_site
            mark_near(bodies, rows[own], reaches[own], twinned[own], layout, opaque, marks)

    def _hidden_from(self, agent: Agent, reach: float, opaque: NDArray[np.bool_]) -> NDArray[np.intp]:
        """The points within a distance that are behind a hill or a wall."""
        points, ear = self.graph.points, np.array([agent.at], np.float64)
        near = np.flatnonzero(lengths(*(points - ear).T) < reach)
        hidden: NDArray[np.intp] = near[clear_lines(opaque, self._world.grid.hills, points[near], ear) == 0]
        return hidden

    def _earshot(self, agent: Agent) -> NDArray[np.float64]:
        hearing, dulled = senses_of(agent).hearing, self._world.dulled.get(agent.id)
        key = hearing, dulled, self._world.air.hearing
        if (found := self._earshots.get(key)) is None:
            noises = ((kind, self._world.carry_of(loudness)) for kind, loudness in self.graph.noises)
            found = np.array([_earshot(hearing, dulled, *noise) for noise in noises])
            found = self._earshots[key] = np.where(found > 0, found + _SLACK, 0)
        return found


def _earshot(
    hearing: Hearing | None, dulled: Dulled | None, kind: str, loudness: float
) -> tuple[float, float]:
    if hearing is None or not hearing.notices(kind):
        return 0.0, 0.0
    clear, muffled = (min(hearing.range, carry(hearing, dulled, loudness, one)) for one in (False, True))
    return clear, muffled
