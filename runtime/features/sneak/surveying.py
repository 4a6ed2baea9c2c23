"""Finds the places that no route gets round, and the guards who bear on any. In doubt, it claims nothing."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.features.sneak.answers import MOST_SPARE
from runtime.features.sneak.flags import SHUT, TICK
from runtime.features.sneak.graph import Indices, MoveGraph, Numbers
from runtime.features.sneak.jobs import Findings, Leg, Survey
from runtime.features.sneak.noticing import own_senses
from runtime.features.sneak.planning import Ending, Planner
from runtime.features.sneak.situation import Situation

DETOUR = frames(30)  # How much longer a safer leg may take. A way round is also looked for within this first.
_CLOSED = 1  # Tiles to each side of a place that are closed, to see if there is a way round it.

Nodes = NDArray[np.bool_]
WayFinder = Callable[[Nodes], list[int] | None]  # The nodes of a way that keeps out of those.


def surveys_of(quickest: Sequence[Leg], safest: Sequence[Leg], latest_start: int) -> list[Survey]:
    """One for each leg of the quickest route. The first watches the guards until any late start is over."""
    trodden = tuple(dict.fromkeys(tile for leg in (*quickest, *safest) for tile in leg.tiles))
    origin, arrival, spare = quickest[1].tiles[0], quickest[-1].end.frame, frames(MOST_SPARE)
    ends = [
        max(arrival, safest[-1].end.frame) + latest_start,
        *(leg.end.frame + spare for leg in quickest[2:]),
    ]
    return [
        Survey(before.end, origin, leg.tiles, trodden, end - before.end.frame, arrival)
        for (before, leg), end in zip(pairwise(quickest), ends, strict=True)
    ]


def bottlenecks_of(
    quickest: Sequence[Leg], safest: Sequence[Leg], found: Sequence[Findings]
) -> tuple[tuple[Point, ...], ...]:
    """What a leg cannot get round counts only if every route must come to where that leg starts."""
    other = np.array([tile for leg in safest for tile in leg.tiles])
    passed, is_forced = set(), True
    for leg, one in zip(quickest[1:], found, strict=True):
        tiles = (*one.passed_anyhow, *(one.passed_from_here if is_forced else ()))
        passed |= {tile for tile in tiles if _steps_apart(other, np.array(tile)).min() <= _CLOSED}
        is_forced = is_forced and one.choices == 1 and not leg.stop.ability
    way = dict.fromkeys(tile for leg in quickest for tile in leg.tiles)
    stretches = (list(tiles) for is_passed, tiles in groupby(way, passed.__contains__) if is_passed)
    return tuple(tuple((x + 0.5, y + 0.5) for x, y in stretch) for stretch in stretches)


def survey(situation: Situation, job: Survey, last_frame: int) -> Findings:
    graph, frames_left = situation.graph, last_frame - situation.frame
    ticks = max(1, job.frames // TICK)
    stays_shut = graph.is_barred & (situation.exposure.table(ticks)[:, : len(graph.tiles)] & SHUT).all(axis=0)
    stops = [one.stop for one in situation.options() if not one.is_barred or one.stop.is_goal]
    ends = [node for stop in stops for node in graph.nodes_on(stop.tiles)]
    way, goal, origin = graph.nodes_on(job.tiles), graph.nearest(situation.goal), graph.nearest(job.origin)
    stays_shut[graph.nodes_on(job.trodden)] &= not situation.distractions  # A guard may be lured to open it.

    all_open = partial(_way_on_foot, graph, origin, [goal], np.zeros_like(stays_shut), last_frame)
    anyhow = _unavoidable(graph, _clear_of(graph, way, [origin, goal]), all_open)
    suspects = _clear_of(graph, way, [graph.start, *ends])
    on_foot = partial(_way_on_foot, graph, graph.start, ends, stays_shut, frames_left)
    passed = _unavoidable(graph, suspects, on_foot)
    if not situation.distractions:  # Or else any guard who bars another way might be drawn off it.
        planner = Planner(situation.exposure, Ending(ends, -1, 0.0, 0.0))
        suspects = [node for node in suspects if node not in passed]
        for horizon in (min(job.arrival - situation.frame + DETOUR, frames_left), frames_left):
            if suspects:
                suspects = _unavoidable(graph, suspects, _ways_unseen(planner, horizon // TICK + 1))
        passed += suspects

    is_goal_open = np.isfinite(graph.ways_without(stays_shut, [graph.start])[0][goal])
    closed = stays_shut if len(stops) == 1 else np.zeros_like(stays_shut)  # An errand might open any.
    near = situation.exposure.ever_near(_times_that_count(situation, job, closed, ticks))
    return Findings(
        tuple(map(situation.tile, passed)),
        tuple(map(situation.tile, anyhow)),
        len(stops) - (not is_goal_open),
        tuple(situation.guards),
        tuple(situation.guards if own_senses(situation.world) else near),  # Their reach is not known.
    )


def _times_that_count(situation: Situation, job: Survey, closed: Nodes, ticks: int) -> Numbers:
    """By point, the last tick at which a guard there could spoil a route that was found, or a quicker one."""
    graph = situation.graph
    from_start, to_goal = (
        graph.ways_without(closed, [node])[0] for node in (graph.start, graph.nearest(situation.goal))
    )
    latest = job.arrival - situation.frame - to_goal
    by_node = np.where(from_start <= latest, np.minimum(latest / TICK + 1, ticks), -1.0)
    by_node[graph.nodes_on(job.trodden)] = ticks
    by_move = np.minimum(by_node[graph.moves["source"]], by_node[graph.target])
    until, is_checked = np.full(len(graph.points), -1.0), graph.checked >= 0
    np.maximum.at(until, graph.checked[is_checked], by_move[is_checked.nonzero()[0]])
    until[: len(by_node)] = by_node
    until[graph.first_site + len(graph.doors) :] = ticks  # The things of its errands, whose use may be heard.
    return until


def _unavoidable(graph: MoveGraph, suspects: list[int], find: WayFinder) -> list[int]:
    """Those that there is no way round; or none, if `find` knows of no way at all."""
    if not suspects or find(np.zeros(len(graph.tiles), np.bool_)) is None:
        return []
    passed = []
    while suspects:
        node, *suspects = suspects
        if (way := find(_steps_apart(graph.tiles, graph.tiles[node]) <= _CLOSED)) is None:
            passed.append(node)
        else:  # One way round clears every place that it keeps away from.
            cleared = _clear_of(graph, suspects, way)
            suspects = [one for one in suspects if one not in cleared]
    return passed


def _way_on_foot(
    graph: MoveGraph, start: int, ends: list[int], shut: Nodes, most_frames: float, closed: Nodes
) -> list[int] | None:
    least, onward = graph.ways_without(shut | closed, ends)
    if least[start] > most_frames:
        return None
    way = [start]
    while (node := int(onward[way[-1]])) >= 0:
        way.append(node)
    return way


def _ways_unseen(planner: Planner, ticks: int) -> WayFinder:
    graph, search = planner.graph, planner.searcher(planner.table(ticks, minds_scent=False))

    def find(closed: Nodes) -> list[int] | None:
        plan = search(np.where(closed[graph.target], np.inf, graph.lengths)).plan
        return None if plan is None else [graph.start, *(int(graph.target[move]) for _, move in plan.hops)]

    return find


def _clear_of(graph: MoveGraph, nodes: list[int], others: list[int]) -> list[int]:
    tiles = graph.tiles[others]
    return [node for node in nodes if _steps_apart(tiles, graph.tiles[node]).min() > _CLOSED]


def _steps_apart(tiles: Indices, tile: Indices) -> Indices:
    """As a king moves."""
    steps: Indices = np.abs(tiles - tile).max(axis=1)
    return steps
