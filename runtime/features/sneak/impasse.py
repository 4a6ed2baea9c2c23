"""Works out where a search got stuck and who stopped it, and which distractions might help."""

import math
from collections.abc import Iterator
from itertools import zip_longest

import numpy as np

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.features.combat.abilities import Ability
from runtime.features.light.ability_fields import Dousing
from runtime.features.sneak.answers import Blocked
from runtime.features.sneak.flags import BUMPED, SEEN_CROUCHING, SMELT, THREATS, TICK, USE_NOTICED
from runtime.features.sneak.graph import BARRED, DOOR, Indices, Numbers
from runtime.features.sneak.jobs import Option, Stop
from runtime.features.sneak.planning import Planner, Reach, in_seconds
from runtime.features.sneak.situation import Situation
from runtime.kernels.cover import is_in_sight
from runtime.kernels.geometry import line_is_clear

MOST_DISTRACTIONS = 12
_AHEAD = 8  # Moves beyond the furthest place in which to look for what stopped it.
_MOST_BLAMED = 3
_STANDS = 3  # Places to throw from, for each guard and ability,
_AIMS = 2  # and places to aim at from each.
_APART = 3.0  # Metres between any two of either.
_SETTLED = frames(1)  # For how long a place must be safe, to be thrown from.
_SHORT_OF_RANGE = 0.4  # Metres.


class Impasse:
    """The furthest place that a search which failed got to, and what lies beyond it."""

    def __init__(
        self,
        situation: Situation,
        planner: Planner,
        reach: Reach,
        stop: Stop,
        most_ticks: float,
        seen_by: tuple[str, ...],
    ) -> None:
        """`seen_by` noticed it when a plan was played, and so are to blame if the model names no one."""
        self._situation, self._graph, self._exposure = situation, situation.graph, planner.exposure
        self._reach, self._stop, graph = reach, stop, situation.graph
        self._left, onward = graph.estimates(planner.ending.nodes)
        self._metres = graph.metres(planner.ending.nodes)
        if not np.isfinite(self._left[graph.start]):
            self._left = self._metres = graph.gaps_to(graph.place(planner.ending.nodes[0]))
        reached = reach.reached
        if np.isfinite(planner.least):
            # A place that it gets to too late is beyond where it was held up, which is what counts.
            to_go = planner.to_go[reach.spells[reached, 0]] + planner.ending.dwell
            reached = reached[reach.times[reached, 0] + to_go < most_ticks * TICK]
        self._in_time = reached
        self._spell, self._node = -1, graph.start
        if len(reached):
            order = np.lexsort((reach.times[reached, 0], self._left[reach.spells[reached, 0]]))
            self._spell = int(reached[order[0]])
            self._node = int(reach.spells[self._spell, 0])
        self._way = [self._node]
        while len(self._way) <= _AHEAD and (node := int(onward[self._way[-1]])) >= 0:
            self._way.append(node)
        self._points = self._points_ahead(planner)
        self.frames_left = float(self._left[self._node])
        self._barrier = self._barrier_ahead(planner)
        self._guards = [] if self._barrier else self._blamed() or list(seen_by)

    def blocked(self) -> Blocked:
        graph, reach, is_off = self._graph, self._reach, self._spell >= 0
        hops = reach.hops_to(self._spell) if is_off else []
        frame = self._situation.frame + (reach.times[self._spell, 0] if is_off else 0)
        doom = self._exposure.doom(reach.ticks + 1)
        return Blocked(
            graph.place(self._node),
            in_seconds(frame),
            round(float(self._metres[self._node]), 1),
            (doom.by,) if doom else tuple(self._guards),
            self._barrier,
            self._stop.errand,
            (graph.place(graph.start), *(graph.place(graph.target[move]) for _, move in hops)),
        )

    def _barrier_ahead(self, planner: Planner) -> str:
        graph = self._graph
        if not np.isfinite(planner.to_go[graph.start]):
            return "there is no way there on foot"
        if self._left[self._node] >= BARRED and (
            barred := [one for one in self._way[:3] if graph.is_barred[one]]
        ):
            barrier = graph.barrier_at(barred[0])
            return f"{barrier.name} is in the way: {barrier.why_barred}"
        return ""

    def _points_ahead(self, planner: Planner) -> list[int]:
        graph, points = self._graph, list(self._way)
        for node, other in zip(self._way, self._way[1:], strict=False):
            moves = graph.moves[graph.first_move[node] : graph.first_move[node + 1]]
            points += (graph.first_site + moves["site"][moves["kind"] == DOOR]).tolist()
            between = graph.point_at[tuple((graph.tiles[node] + graph.tiles[other] + 1)[::-1])]
            points += [int(between)] if between >= 0 else []
        if planner.ending.site >= 0 and self._way[-1] in planner.ending.nodes:
            points.append(planner.ending.site)
        return points

    def _blamed(self) -> list[str]:
        """Those who watch the next places, or who would hear the thing there being used."""
        for mask in (SEEN_CROUCHING | BUMPED | USE_NOTICED, THREATS | SMELT):
            if counts := self._exposure.watchers(self._reach.ticks, self._points, mask):
                return [own for own, count in counts.items() if count >= max(counts.values()) / 10][
                    :_MOST_BLAMED
                ]
        return []

    def distractions(self) -> list[Option]:
        """The likeliest first, taking guards and abilities in turn."""
        kinds = [
            self._against(guard, name, ability)
            for guard in self._guards
            for name, (ability, _) in self._situation.distractions.items()
            if guard in self._situation.guards
        ]
        kinds += [
            self._dousings(name, ability)
            for name, (ability, _) in self._situation.distractions.items()
            if self._guards and ability.aim == "point" and Dousing.of(ability).douses
        ]
        stops = dict.fromkeys(stop for some in zip_longest(*kinds) for stop in some if stop)
        frame = self._situation.frame
        return [
            Option(stop, max(0, stop.not_before - frame) + self.frames_left)
            for stop in list(stops)[:MOST_DISTRACTIONS]
        ]

    def _stands(self) -> tuple[Indices, Numbers]:
        """The nodes at which it can get to stay for a while, each with the frame at which it arrives."""
        reach, spells = self._reach, self._in_time
        spells = spells[reach.spells[spells, 1] * TICK - reach.times[spells, 0] >= _SETTLED]
        return reach.spells[spells, 0], reach.times[spells, 0]

    def _dousings(self, name: str, ability: Ability) -> Iterator[Stop]:
        """Of the lamps that shine on the way ahead, the nearest to it first."""
        graph, (nodes, arrivals) = self._graph, self._stands()
        lamps = [
            (gap, flame)
            for flame, reach in self._situation.lamps
            if (gap := float(_lengths(graph.points[self._points] - flame).min())) < reach
        ]
        for _, flame in sorted(lamps):
            is_near = graph.gaps_to(flame)[nodes] <= ability.range - _SHORT_OF_RANGE
            costs = np.where(is_near, self._left[nodes] + arrivals / 10, np.inf)
            for index in _spaced(graph.points[nodes], costs, _STANDS):
                if self._can_hit(ability, graph.place(nodes[index]), flame):
                    frame = self._situation.frame + math.ceil(arrivals[index])
                    yield Stop(
                        (self._situation.tile(nodes[index]),), ability=name, aim=flame, not_before=frame
                    )
                    break

    def _can_hit(self, ability: Ability, at: Point, aim: Point) -> bool:
        grid = self._situation.grid
        return ability.delivery == "lob" or line_is_clear(grid.opaque | grid.shielding, *at, *aim)

    def _against(self, guard: str, name: str, ability: Ability) -> Iterator[Stop]:
        graph, kind = self._graph, ability.noise_kind or name
        is_thrown = ability.aim == "point" and ability.landing_noise > 0
        earshot = self._exposure.earshot_of(
            guard, kind, ability.landing_noise if is_thrown else ability.noise
        )
        nodes, arrivals = self._stands()
        if not (earshot[0] and len(nodes)):
            return
        guard_at = self._exposure.places_of(guard, (arrivals / TICK).astype(np.int64))
        gaps = _lengths(graph.points[nodes] - guard_at)
        is_near = gaps < earshot[0] + (ability.range if is_thrown else 0) - 1
        watched = graph.points[self._points].mean(axis=0)
        # A thrower wants to be ready to go; a whistler wants to draw the guard off the way.
        away = 0 if is_thrown else 60 * _turned(guard_at, watched, graph.points[nodes])
        costs = np.where(is_near, self._left[nodes] + arrivals / 10 - away, np.inf)
        stands = _spaced(graph.points[nodes], costs, _STANDS if is_thrown else 2 * _STANDS)
        found: list[list[Stop]] = []
        for index in stands:
            node, frame = int(nodes[index]), self._situation.frame + math.ceil(arrivals[index])
            hearer, tile = (float(guard_at[index, 0]), float(guard_at[index, 1])), self._situation.tile(node)
            if is_thrown:
                aims = self._aims(ability, graph.place(node), hearer, earshot, watched)
                found.append([Stop((tile,), ability=name, aim=aim, not_before=frame) for aim in aims])
            elif self._hears(hearer, graph.place(node), earshot):
                aim = graph.place(node) if ability.aim == "point" else None
                found.append([Stop((tile,), ability=name, aim=aim, not_before=frame)])
        yield from (stop for some in zip_longest(*found) for stop in some if stop)

    def _aims(
        self, ability: Ability, at: Point, guard: Point, earshot: tuple[float, float], watched: Numbers
    ) -> list[Point]:
        """Where it would turn the guard furthest from the way, and draw him furthest from it."""
        graph = self._graph
        is_near = (graph.gaps_to(at) <= ability.range - _SHORT_OF_RANGE) & (graph.gaps_to(guard) > 1)
        is_near &= graph.gaps_to(guard) < earshot[0]
        places = [
            place
            for place in map(graph.place, is_near.nonzero()[0].tolist())
            if self._hears(guard, place, earshot) and self._can_hit(ability, at, place)
        ]
        if not places:
            return []
        points = np.array(places)
        gains = 4 * (
            _turned(np.array(guard), watched, points) + _turned(np.array(guard), np.array(at), points)
        )
        return [places[index] for index in _spaced(points, -gains - _lengths(points - watched), _AIMS)]

    def _hears(self, guard: Point, place: Point, earshot: tuple[float, float]) -> bool:
        grid = self._situation.grid
        is_clear = is_in_sight(grid.opaque, grid.hills, *guard, *place)
        return math.dist(guard, place) < earshot[0 if is_clear else 1] - _SHORT_OF_RANGE


def _lengths(vectors: Numbers) -> Numbers:
    lengths: Numbers = np.sqrt((vectors * vectors).sum(axis=-1))
    return lengths


def _turned(guard: Numbers, before: Numbers, after: Numbers) -> Numbers:
    """How far he turns to look from the one to the other: 0 for not at all, and 2 for right round."""
    one, other = before - guard, after - guard
    turned: Numbers = 1 - (one * other).sum(axis=-1) / np.maximum(_lengths(one) * _lengths(other), 1e-9)
    return turned


def _spaced(points: Numbers, costs: Numbers, count: int) -> Indices:
    """The indices of the cheapest few that are not near each other."""
    costs, chosen = costs.copy(), list[int]()
    while len(chosen) < count and np.isfinite(costs).any():
        chosen.append(best := int(costs.argmin()))
        costs[_lengths(points - points[best]) < _APART] = np.inf
    return np.array(chosen, np.int64)
