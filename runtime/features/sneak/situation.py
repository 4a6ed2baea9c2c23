"""All that is known at one checkpoint: the moves, the stops that could be next, and the guards' future."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.features.combat import readiness
from runtime.features.combat.abilities import Ability
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.features.light.traits import LightTraits
from runtime.features.sneak.barriers import Errand, errands_for
from runtime.features.sneak.exposure import Exposure
from runtime.features.sneak.graph import MoveGraph, Numbers
from runtime.features.sneak.intruder import Intruder
from runtime.features.sneak.jobs import Option, Stop
from runtime.features.sneak.noticing import guards_of, is_distraction
from runtime.features.sneak.planning import Ending, Planner
from runtime.features.things.rules import is_reached_from
from runtime.features.things.traits import ThingTraits
from runtime.paths.doors import Tile
from runtime.world.world import World

_FUMBLE = 12  # Frames that a use takes beyond its duration, as in turning to throw.
_SHORT_OF_REACH = -0.25  # Metres, since no one stops on the very middle of a tile.


class Situation:
    """The intruder's prospects at a checkpoint. It keeps the world, in which it runs the guards on."""

    def __init__(self, world: World, agent_id: str, goal: Point, stopped: Callable[[], bool]) -> None:
        agent = world.agents[agent_id]
        self.world, self.frame, self.goal, self._stopped = world, world.frame, goal, stopped
        self.intruder, self.grid = Intruder(agent), world.grid
        self.guards = [one.id for one in guards_of(world, self.intruder.team)]
        errands = errands_for(agent)
        self.graph = MoveGraph(agent, self.intruder, goal, [one.site for one in errands if one.site])
        self._errands = [(errand, self._tiles_for(errand)) for errand in errands]
        # Each with the frame at which it is ready.
        self.distractions: dict[str, tuple[Ability, int]] = {
            name: (ability, supply_of(agent, name).ready)
            for name, ability in abilities_of(agent.spec).items()
            if is_distraction(ability) and not readiness.lacking(agent, name)
        }
        self.lamps: list[tuple[Point, float]] = []  # The flame and the reach of each that could be doused.
        if light := LightTraits.find(world):
            lit = ((own, light.lights[own].fields) for own in sorted(light.shining))
            self.lamps = [(light.flame(own), fields.reach) for own, fields in lit if fields.doused_key]

    @cached_property
    def exposure(self) -> Exposure:
        return Exposure(self.world, self.intruder, self.graph, lambda: self._stopped())

    def options(self) -> list[Option]:
        graph, goal = self.graph, (int(self.goal[0]), int(self.goal[1]))
        from_here, ends = graph.estimates([graph.start])[0], graph.nodes_on([goal])
        direct = float(from_here[ends].min(initial=np.inf))
        is_open = np.isfinite(graph.metres([graph.start], through_barriers=False))
        options = [Option(Stop((goal,)), direct, not is_open[ends].any())]
        for errand, tiles in self._errands:
            if nodes := [node for node in graph.nodes_on(tiles) if is_open[node]]:
                onward = graph.estimates(ends, errand.opens)[0] if ends else np.zeros(len(graph.tiles))
                stop = Stop(tiles, errand.name, errand.site)
                options.append(Option(stop, float((from_here + onward)[nodes].min())))
        return options

    @cached_property
    def to_goal(self) -> Numbers:
        """The least frames from each node, with no guards and every barrier open."""
        return self.graph.least_frames([self.graph.nearest(self.goal)])

    def least_onward(self, stop: Stop) -> float:
        """The same from a stop; or 0 if there is no way, which is for the last leg to report."""
        least = float(self.to_goal[self.graph.nodes_on(stop.tiles)].min(initial=np.inf))
        return least if np.isfinite(least) else 0.0

    def planner(self, stop: Stop) -> Planner | None:
        """None if it is no longer something that can be done."""
        graph, site, dwell = self.graph, -1, 0.0
        if not (nodes := graph.nodes_on(stop.tiles)):
            return None
        if stop.site:
            if stop.site not in graph.sites:
                return None
            site, dwell = graph.first_site + graph.sites.index(stop.site), frames(stop.site.duration)
        elif stop.ability:
            if stop.ability not in self.distractions:
                return None
            ability = self.distractions[stop.ability][0]
            dwell = frames(ability.wind_up + ability.recovery)
        soonest = max(stop.not_before, self.distractions[stop.ability][1] if stop.ability else 0) - self.frame
        ending = Ending(nodes, site, dwell + (0 if stop.is_goal else _FUMBLE), max(0, soonest))
        return Planner(self.exposure, ending)

    def tile(self, node: int) -> Tile:
        return int(self.graph.tiles[node, 0]), int(self.graph.tiles[node, 1])

    def _tiles_for(self, errand: Errand) -> tuple[Tile, ...]:
        graph = self.graph
        if errand.site is None:
            rows, columns = self.world.level.zones[errand.name].tiles
            return tuple(
                (x, y) for y in range(rows.start, rows.stop) for x in range(columns.start, columns.stop)
            )
        thing = ThingTraits.of(self.world).placed[errand.site.thing]
        use = thing.kind.uses[errand.site.use]
        near = (graph.gaps_to(errand.site.at) <= use.fields.reach + thing.spread).nonzero()[0].tolist()
        for slack in (_SHORT_OF_REACH, 0.0):
            if nodes := [
                one for one in near if is_reached_from(self.grid, graph.place(one), thing, use, slack)
            ]:
                return tuple(map(self.tile, nodes))
        return ()
