"""The searches over a graph of moves: with no guards, and through space and time."""

import heapq
import math

import numpy as np

from runtime.features.sneak.flags import TICK, USE_NOTICED, WAITING
from runtime.kernels.compiling import Array, helper, kernel
from runtime.kernels.geometry import disc_can_pass

_HAIR = 1e-6  # Frames.
_TURNING = 0.25  # Frames that a change of course or gait costs, so that routes do not zigzag.


@kernel
def can_pass(solid: Array, starts: Array, ends: Array, radius: float) -> Array:
    passes = np.zeros(len(starts), np.bool_)
    for one in range(len(starts)):
        passes[one] = disc_can_pass(solid, starts[one, 0], starts[one, 1], ends[one, 0], ends[one, 1], radius)
    return passes


@kernel
def spread(first_move: Array, target: Array, costs: Array, sources: Array) -> tuple[Array, Array]:
    """The least cost from any source to each node, and the node before it on that way, or -1."""
    least, before = np.full(len(first_move) - 1, math.inf), np.full(len(first_move) - 1, -1)
    heap = [(0.0, node) for node in sources]
    for node in sources:
        least[node] = 0.0
    while heap:
        cost, node = heapq.heappop(heap)
        if cost > least[node]:
            continue
        for move in range(first_move[node], first_move[node + 1]):
            if cost + costs[move] < least[target[move]]:
                least[target[move]], before[target[move]] = cost + costs[move], node
                heapq.heappush(heap, (cost + costs[move], target[move]))
    return least, before


@kernel
def safe_spells(table: Array, nodes: int) -> tuple[Array, Array]:
    """Numbers each run of ticks for which one could wait at a node.

    Returns the number by tick and node, or -1; and by number, (the node, the tick after the run).
    """
    spell_at, count = np.full((len(table), nodes), -1, np.int32), 0
    for tick in range(len(table)):
        for node in range(nodes):
            if not table[tick, node] & WAITING:
                if tick and spell_at[tick - 1, node] >= 0:
                    spell_at[tick, node] = spell_at[tick - 1, node]
                else:
                    spell_at[tick, node] = count
                    count += 1
    spells = np.empty((count, 2), np.int64)
    for tick in range(len(table)):
        for node in range(nodes):
            if spell_at[tick, node] >= 0:
                spells[spell_at[tick, node], 0], spells[spell_at[tick, node], 1] = node, tick + 1
    return spell_at, spells


@helper
def _delay(table: Array, points: Array, spans: Array, masks: Array, move: int, leaves: float) -> float:
    """0 if a move that leaves then is clear, and otherwise the least that it must be put off by."""
    for check in range(points.shape[1]):
        point = points[move, check]
        if point < 0:
            break
        start, end = leaves + spans[move, check, 0], leaves + spans[move, check, 1]
        for tick in range(min(int(end / TICK), len(table) - 1), int(start / TICK) - 1, -1):
            if table[tick, point] & masks[move, check]:
                return float((tick + 1) * TICK - start + _HAIR)
    return 0.0


@helper
def _first_chance(table: Array, site: int, start: float, dwell: float, end: float) -> float:
    """When, from `start`, something that takes `dwell` frames can first be done by `end`; or infinity."""
    while start + dwell < end:
        tick = int((start + dwell) / TICK)
        while site >= 0 and tick >= int(start / TICK) and not table[tick, site] & USE_NOTICED:
            tick -= 1
        if site < 0 or tick < int(start / TICK):
            return start
        start = (tick + 1.0) * TICK
    return math.inf


@kernel
def find_way(
    table: Array,
    spell_at: Array,
    spells: Array,
    moves: tuple[Array, Array, Array, Array],
    checks: tuple[Array, Array, Array],
    start: int,
    to_go: Array,
    ending: tuple[int, float, float],
) -> tuple[Array, float, Array, Array]:
    """A* over safe spells, which finds the soonest arrival in each (Safe Interval Path Planning).

    `to_go` is a lower bound by node, and is 0 at the targets alone. `ending` is the point of the thing to
    be used or -1, the frames that this takes, and the soonest that it may begin. Returns the spell at a
    target or -1, and when the ending begins; then by spell, (arrival, departure from the one before) and
    (that one, the move).
    """
    (first_move, target, lengths, courses), (points, spans, masks) = moves, checks
    site, dwell, soonest = ending
    times, links = np.full((len(spells), 2), math.inf), np.full((len(spells), 2), -1)
    found, begins, spell = np.int64(-1), math.inf, np.int64(spell_at[0, start])
    if spell < 0:
        return found, begins, times, links
    times[spell, 0] = 0.0
    heap = [(to_go[start], spell)]
    while heap:
        bound, spell = heapq.heappop(heap)
        node, end, now = spells[spell, 0], spells[spell, 1] * TICK, times[spell, 0]
        if bound >= begins or begins <= soonest:
            break
        if bound > now + to_go[node]:
            continue
        if to_go[node] == 0:
            chance = _first_chance(table, site, max(now, soonest), dwell, end)
            if chance < begins:
                found, begins = spell, chance
        course = courses[links[spell, 1]] if links[spell, 1] >= 0 else -1
        for move in range(first_move[node], first_move[node + 1]):
            other, length = target[move], lengths[move]
            leaves = now if courses[move] == course else now + _TURNING
            while leaves < end and leaves + length < len(table) * TICK:
                tick = int((leaves + length) / TICK)
                reached = np.int64(spell_at[tick, other])
                if reached < 0:
                    leaves = (tick + 1) * TICK - length + _HAIR
                elif times[reached, 0] <= leaves + length + _HAIR:
                    leaves = spells[reached, 1] * TICK - length + _HAIR
                else:
                    delay = _delay(table, points, spans, masks, move, leaves)
                    if delay == 0:
                        times[reached, 0], times[reached, 1] = leaves + length, leaves
                        links[reached, 0], links[reached, 1] = spell, move
                        heapq.heappush(heap, (times[reached, 0] + to_go[other], reached))
                    leaves += delay
    return found, begins, times, links
