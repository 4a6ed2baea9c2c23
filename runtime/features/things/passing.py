"""Doors that are opened on the way, and shut again behind."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from runtime.features.things.archetype_fields import ThingUser
from runtime.features.things.loading import PlacedThing
from runtime.features.things.rules import rows_on, tile_of, why_not
from runtime.features.things.using import PASSING, Job, Uses
from runtime.kernels import bodies as body
from runtime.paths.doors import Tile, first_touch
from runtime.world import population
from runtime.world.entities import Agent
from runtime.world.feature import system

if TYPE_CHECKING:
    from runtime.world.world import World

_AHEAD = 0.35  # Metres short of a door at which a walker stops to open it.
_CLEAR = 0.7  # How far past its middle a walker's edge must be to shut it,
_ARM = 2.5  # and how far it can then be.


class Passing(Uses):
    """The feature that keeps the grid in step with what things block, and lets walkers through doors."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.ajar: dict[str, str] = {}  # The doors that walkers mean to shut, each with the use that does it.
        self._beside: NDArray[np.bool_] | None = None

    def lay_again(self, things: list[PlacedThing]) -> None:
        """Whoever stands where one now blocks is moved out, and whoever is affected plans again."""
        world, before = (
            self.world,
            {tile: self.world.planner.obstacles.get(tile) for thing in things for tile in thing.tiles},
        )
        self.lay(things)
        rows = world.bodies.rows
        for tile, old in before.items():
            now = self.world.planner.obstacles.get(tile)
            is_solid, was_solid = bool(now and now.blocks_movement), bool(old and old.blocks_movement)
            if is_solid and not was_solid:
                for agent in map(world.agent_in, rows_on(world, tile)):
                    world.log.turn_to(agent.id)
                    population.put(agent, agent.at)
                    world.movement.plan_again(agent)
                if tile not in self.shut:  # One that may open is found out by whoever comes up to it.
                    world.movement.door_moved([tile], False)
            elif was_solid:
                for row in (rows["falls_short"] & (rows["moving"] == body.WALKING)).nonzero()[0].tolist():
                    world.movement.plan_again(world.agent_in(row))

    def adopt(self) -> None:
        super().adopt()
        self._beside = None

    def changed(self, thing: str, key: str, event: int) -> None:
        if self.placed[thing].kind.fields.blocks:
            self.lay_again([self.placed[thing]])
        super().changed(thing, key, event)

    @system("rules", order=78, every=0.05)
    def open_on_the_way(self) -> None:
        if not self.shut:
            return
        world, bodies = self.world, self.world.bodies.rows
        rows = (bodies["present"] & (bodies["moving"] == body.WALKING)).nonzero()[0]
        beside = self._tiles_beside_doors()
        cells = (
            np.clip(bodies[axis][rows].astype(int), 0, side - 1)
            for axis, side in zip("yx", beside.shape, strict=True)
        )
        for agent in map(world.agent_in, rows[beside[tuple(cells)]].tolist()):
            if not self.job_of(agent.id, PASSING) and (tile := self._door_ahead(agent)):
                self._come_to(agent, self.shut[tile])

    def _tiles_beside_doors(self) -> NDArray[np.bool_]:
        if self._beside is None:
            self._beside = np.zeros(self.world.grid.solid.shape, np.bool_)
            for column, row in (tile for thing in self.blockers for tile in thing.tiles):
                self._beside[max(0, row - 2) : row + 3, max(0, column - 2) : column + 3] = True
        return self._beside

    def _door_ahead(self, agent: Agent) -> Tile | None:
        (x, y), reach = agent.at, agent.radius + _AHEAD
        near = [
            (column, row)
            for column in range(math.floor(x - reach), math.floor(x + reach) + 1)
            for row in range(math.floor(y - reach), math.floor(y + reach) + 1)
            if (column, row) in self.shut
        ]
        touch = first_touch(near, [agent.at, *agent.path[:3]], agent.radius - 0.02) if near else None
        return touch[1] if touch and math.dist(touch[0], agent.at) <= 2 * _AHEAD else None

    def _come_to(self, agent: Agent, door: PlacedThing) -> None:
        world, order = self.world, agent.orders.get("move")
        use, reason = self.way_through(agent, door)
        cause = order.given if order else None
        if use is None:
            world.log.add_for(agent.id, "use_refused", door.id, reason, cause)
            return world.movement.plan_again(agent)
        if any(job.owner == PASSING for job in self.holding.get(door.id, ())):
            return None  # Another is opening it.
        job = self.reserve(agent, door, use, PASSING, cause)
        if reason := self.begin(job, job.event):
            return self.release(job, reason)
        return world.bodies.set(agent.row, moving=body.AWAITING_PATH)

    def pass_on(self, job: Job, is_open: bool) -> None:
        """After a walker has opened a door, or has stopped trying."""
        if agent := self.world.agents.get(job.agent):
            self.world.movement.plan_again(agent)
            if (
                is_open
                and ThingUser.of(agent.spec.archetype).shuts_doors
                and (undo := self.parts_of(job)[1].fields.undone_by)
            ):
                self.ajar[job.thing] = undo

    @system("rules", order=79, every=0.1)
    def shut_behind(self) -> None:
        for own, name in sorted(self.ajar.items()):
            door = self.placed.get(own)
            use = (
                door.kind.uses.get(name)
                if door and tile_of(door) not in self.world.planner.obstacles
                else None
            )
            if door is None or use is None or own not in self.world.entities:
                del self.ajar[own]
                continue
            near = self.world.agents_near(door.placement.at, _ARM + door.spread)
            if any(_is_going_through(agent, door) for agent in near):
                continue
            del self.ajar[own]
            if agent := next(
                (one for one in near if self._would_shut(one) and not why_not(one, door, use)), None
            ):
                order = agent.orders.get("move")
                event = self.world.log.add_for(
                    agent.id, "used_thing", own, name, order.given if order else None
                )
                self.carry_out(agent, door, use, event)

    def _would_shut(self, agent: Agent) -> bool:
        habits, cells = ThingUser.of(agent.spec.archetype), self.world.bodies.cells
        is_hurrying = agent.gait == "sprint" or (agent.path and cells["pace"][agent.row] > 1)
        return (
            habits.opens_doors and habits.shuts_doors and not (is_hurrying or self.world.is_steered(agent.id))
        )


def _is_going_through(agent: Agent, door: PlacedThing) -> bool:
    if agent.world.bodies.cells["moving"][agent.row] == body.AWAITING_PATH:
        return True
    if math.dist(agent.at, door.part_nearest(agent.at)) < _CLEAR + agent.radius:
        return True
    return (
        bool(agent.path)
        and first_touch(list(door.tiles), [agent.at, *agent.path[:3]], agent.radius) is not None
    )
