"""Finds the places that a leg cannot get round, and the guards who bear on it."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from behaviours.engine.clock import frames
from runtime.features.sneak.flags import TICK
from runtime.features.sneak.graph import Indices, Numbers
from runtime.features.sneak.jobs import Findings, Survey
from runtime.features.sneak.situation import Situation

DETOUR = frames(30)  # A way round may take this much longer.
_CLOSED = 1  # Tiles to each side of a place that are closed, to see if there is a way round it.


def survey(situation: Situation, job: Survey, last_frame: int) -> Findings:
    graph, planner = situation.graph, situation.planner(job.stop)
    assert planner is not None
    ticks = max(1, min(job.frames + DETOUR, last_frame - situation.frame) // TICK)
    way, ends = graph.nodes_on(job.tiles), [graph.start, *planner.ending.nodes]
    suspects = [node for node in way if _steps_apart(graph.tiles[ends], graph.tiles[node]).min() > _CLOSED]
    passed: set[int] = set()
    table = planner.table(ticks, minds_scent=False)

    def closings() -> Iterator[Numbers]:
        while suspects:
            is_closed = _steps_apart(graph.tiles, graph.tiles[suspects[0]]) <= _CLOSED
            yield np.where(is_closed[graph.target] | is_closed[graph.moves["source"]], np.inf, graph.lengths)

    for reach in planner.searches(table, closings()):
        node = suspects.pop(0)
        if reach.plan is None:
            passed.add(node)
        elif reach.plan.hops:  # One way round clears every place that it keeps away from.
            other = graph.tiles[[graph.target[move] for _, move in reach.plan.hops]]
            suspects[:] = [one for one in suspects if _steps_apart(other, graph.tiles[one]).min() <= _CLOSED]
    stretches = (nodes for is_passed, nodes in groupby(way, passed.__contains__) if is_passed)
    on_a_way = (
        graph.metres([graph.start], False) + graph.metres(planner.ending.nodes, False) <= job.metres + 0.01
    )
    on_a_way[way] = True
    return Findings(
        tuple(tuple(map(graph.place, nodes)) for nodes in stretches),
        tuple(situation.guards),
        tuple(planner.exposure.ever_near(ticks, on_a_way)),
    )


def _steps_apart(tiles: Indices, tile: Indices) -> Indices:
    """As a king moves."""
    steps: Indices = np.abs(tiles - tile).max(axis=1)
    return steps
