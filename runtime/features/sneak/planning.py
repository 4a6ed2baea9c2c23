"""Plans one leg against a table of exposure."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.keys.types import Point
from runtime.features.sneak.answers import MOST_SPARE, CloseCall
from runtime.features.sneak.exposure import Exposure, Table
from runtime.features.sneak.flags import AVOIDED, SMELT, THREATS, TICK, USE_NOTICED, WAITING
from runtime.features.sneak.graph import Indices, Numbers
from runtime.features.sneak.graph_kernels import find_way, safe_spells

_LEAST_GROWTH = 20  # Ticks by which a search that has failed looks further.
_A_WAIT = 1.0  # Frames. Less is the cost of turning.

Pose = tuple[Point, int]  # A place and a gait.


class Ban(NamedTuple):
    """Bits that are set round a place for a time, since a route that was played there was noticed."""

    at: Point
    reach: float
    first: int  # Ticks.
    last: int
    bits: int


class Ending(NamedTuple):
    """What a leg must do at its end. Frames are counted from the leg's start."""

    nodes: list[int]
    site: int  # The point of the thing that is used, or -1.
    dwell: float
    soonest: float


class Plan(NamedTuple):
    """Moves, each with the frame at which it leaves; and the frame at which the ending begins."""

    hops: list[tuple[float, int]]
    begins: float


class Reach(NamedTuple):
    """All that a search got to, by safe spell: see `find_way`."""

    ticks: int
    spells: Indices
    times: Numbers
    links: Indices
    plan: Plan | None

    @property
    def reached(self) -> Indices:
        return np.isfinite(self.times[:, 0]).nonzero()[0]

    @property
    def survives(self) -> int:
        """Until which tick it can stay unnoticed."""
        return int(self.spells[self.reached, 1].max(initial=0))

    def hops_to(self, spell: int) -> list[tuple[float, int]]:
        hops = []
        while self.links[spell, 1] >= 0:
            hops.append((float(self.times[spell, 1]), int(self.links[spell, 1])))
            spell = self.links[spell, 0]
        return hops[::-1]


class Planner:
    """The planner of one leg, which remembers where its plans have gone wrong."""

    def __init__(self, exposure: Exposure, ending: Ending) -> None:
        self.exposure, self.graph, self.ending = exposure, exposure.graph, ending
        self.bans: list[Ban] = []
        self.to_go = self.graph.least_frames(ending.nodes)
        self._bounds = np.minimum(self.to_go, 1e9)

    @property
    def least(self) -> float:
        """The frames that it would take with no guards."""
        return max(float(self.to_go[self.graph.start]), self.ending.soonest) + self.ending.dwell

    def quickest(self, most_ticks: int, margin: int = 0, from_ticks: int = 0) -> Reach:
        """It looks only as far ahead as it must, since running the guards is most of the cost."""
        ticks = min(most_ticks, max(from_ticks, int(min(self.least, 1e9) * 1.1 / TICK) + _LEAST_GROWTH))
        while True:
            table = self.table(ticks, margin)
            reach = self.search(table)
            # Scent that is found after the leg is over does not spoil it, so a replay is left to decide.
            is_over = ticks >= most_ticks or len(table) < ticks
            if not reach.plan and (is_over or reach.survives < ticks) and (table & SMELT).any():
                reach = self.search(self.table(ticks, margin, minds_scent=False))
            if reach.plan:
                return reach._replace(plan=self._with_fewer_waits(reach.plan, table))
            if is_over or reach.survives < ticks:
                return reach
            ticks = min(most_ticks, ticks + max(_LEAST_GROWTH, ticks // 4))

    def _with_fewer_waits(self, plan: Plan, table: Table) -> Plan:
        """The soonest arrival everywhere has it stop and start behind a guard. Each wait is added to the one
        before it, if that is as safe."""
        hops, lengths = list(plan.hops), self.graph.lengths
        arrivals = [0.0, *(leaves + lengths[move] for leaves, move in hops)]
        waits = [index for index, (leaves, _) in enumerate(hops) if leaves - arrivals[index] >= _A_WAIT]
        for first, last in reversed(list(pairwise(waits))):
            delay = hops[last][0] - arrivals[last]
            later = [(leaves + delay, move) for leaves, move in hops[first:last]]
            if not any(
                (table[int(start / TICK) : int(end / TICK) + 1, point] & mask).any()
                for point, start, end, mask in self._along(later, arrivals[first])
            ):
                hops[first:last] = later
        return plan._replace(hops=hops)

    def table(self, ticks: int, margin: int = 0, minds_scent: bool = True) -> Table:
        table = self.exposure.table(ticks)
        if margin:
            threats = table & np.uint8(THREATS)
            table |= _earlier(threats, margin) | _earlier(threats[::-1], margin)[::-1]
        if minds_scent and self.exposure.scent and (smelt := table & np.uint8(SMELT)).any():
            table |= _earlier(smelt, self.exposure.scent)
        for ban in self.bans:
            is_near = ((self.graph.points - ban.at) ** 2).sum(axis=1) <= ban.reach**2
            table[max(0, ban.first) : max(0, ban.last + 1), is_near] |= ban.bits
        if doom := self.exposure.doom(ticks):
            return table[: max(1, (doom.frame - self.exposure.first_frame) // TICK)]
        return table

    def search(self, table: Table) -> Reach:
        return self.searcher(table)(self.graph.lengths)

    def searcher(self, table: Table) -> Callable[[Numbers], Reach]:
        """It takes the moves' frames, in which infinity rules a move out."""
        graph, ending = self.graph, self.ending
        spell_at, spells = safe_spells(table, len(graph.tiles))

        def search(lengths: Numbers) -> Reach:
            found, begins, times, links = find_way(
                table,
                spell_at,
                spells,
                (graph.first_move, graph.target, lengths, graph.courses),
                (graph.checked, graph.spans, graph.masks),
                graph.start,
                self._bounds,
                (ending.site, float(ending.dwell), float(ending.soonest)),
            )
            reach = Reach(len(table), spells, times, links, None)
            return reach._replace(plan=Plan(reach.hops_to(found), begins)) if found >= 0 else reach

        return search

    def tightest(self, plan: Plan, track: Sequence[Pose] = ()) -> CloseCall | None:
        """The least time between being somewhere and when that would have been noticed.

        `track` is where it was in each frame, if it did not keep to the plan.
        """
        most = frames(MOST_SPARE) // TICK + 1
        table = self.exposure.table(int((plan.begins + self.ending.dwell) / TICK) + most + 1)
        calls = []
        for point, start, end, mask in self._tracked(plan, track) if track else self._occupied(plan):
            first, last = int(start / TICK), int(end / TICK)
            low = max(0, first - most + 1)
            for tick in (low + (table[low : last + most, point] & mask & THREATS).nonzero()[0]).tolist():
                calls.append((max(first - tick, tick - last, 1), min(max(tick, first), last), tick, point))
        if not calls:
            return None
        gap, when, tick, point = min(calls)
        spare, frame = (gap - 1) * TICK, self.exposure.first_frame + when * TICK
        by = self.exposure.who(tick, point)
        return CloseCall(in_seconds(spare), in_seconds(frame), self.graph.place(point), by)

    def _occupied(self, plan: Plan) -> Iterator[tuple[int, float, float, int]]:
        """Each point that it is at, from and until which frame, with the bits that matter there."""
        graph, node, now = self.graph, self.graph.start, 0.0
        yield from self._along(plan.hops, now)
        for leaves, move in plan.hops[-1:]:
            node, now = int(graph.target[move]), leaves + graph.lengths[move]
        yield node, now, plan.begins + self.ending.dwell, WAITING
        if self.ending.site >= 0:
            yield self.ending.site, plan.begins, plan.begins + self.ending.dwell, USE_NOTICED

    def _tracked(self, plan: Plan, track: Sequence[Pose]) -> Iterator[tuple[int, float, float, int]]:
        for frame, ((x, y), gait) in enumerate(track):
            if (point := int(self.graph.point_at[round(2 * y), round(2 * x)])) >= 0:
                yield point, frame, frame, AVOIDED[gait]
        yield from (one for one in self._occupied(plan) if one[0] >= self.graph.first_site)

    def _along(self, hops: list[tuple[float, int]], now: float) -> Iterator[tuple[int, float, float, int]]:
        """The same for some hops, with the wait before each."""
        graph = self.graph
        for leaves, move in hops:
            yield int(graph.moves["source"][move]), now, leaves, WAITING
            checks = zip(graph.checked[move].tolist(), graph.spans[move], graph.masks[move], strict=True)
            for point, (start, end), mask in checks:
                if point >= 0:
                    yield point, leaves + start, leaves + end, mask
            now = leaves + graph.lengths[move]


def in_seconds(frame_count: float) -> float:
    """Rounded so that it gives the same frame again."""
    return round(float(frame_count) / FRAMES_A_SECOND, 3)


def _earlier(table: Table, ticks: int) -> Table:
    """With each bit also set for that many ticks before."""
    table, done = table.copy(), 0
    while done < min(ticks, len(table) - 1):
        shift = min(done + 1, ticks - done)
        table[:-shift] |= table[shift:].copy()
        done += shift
    return table
