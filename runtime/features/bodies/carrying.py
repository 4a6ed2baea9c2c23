"""Picking up, carrying, putting down and hiding."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from behaviours.angles import direction
from behaviours.expressions.functions import offset, towards
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from runtime.features.bodies.falling import Falling
from runtime.features.bodies.state import bodies_hidden_in, bodies_of, carrier_of, loads_of
from runtime.features.bodies.use_fields import BodyUse
from runtime.features.things.state import ThingListener
from runtime.features.things.traits import ThingTraits
from runtime.kernels.geometry import line_is_clear
from runtime.snapshots.entities import EntityView
from runtime.world.entities import Agent
from runtime.world.feature import system
from runtime.world.gaits import set_gait

_AHEAD = 0.35  # Metres beyond its carrier's edge at which a load is put down.


class Carrying(Falling, ThingListener):
    """The feature that moves loads with their carriers, and bodies into hiding places and out again."""

    _is_restored = False
    _specs: Mapping[str, AgentSpec] | None = None

    def load(self, saved: Any) -> None:
        self._is_restored = True

    def adopt(self) -> None:
        old, self._specs = self._specs, self.world.loaded.specs
        self.world.unstored.append(partial(self._catch_up, old))

    def _catch_up(self, old: Mapping[str, AgentSpec] | None) -> None:
        """After an edit, which puts every thing back where the level places it."""
        world = self.world
        self.place_usable_things()
        if self._is_restored:
            self._is_restored = False
            return
        self.follow_starts(old)
        for own in self.moved_things():
            if own in world.entities:
                self._move(world.entities[own], self.resting_place(own))
        for own, body in bodies_of(world).items():
            if body.hidden_in:
                self._move(world.entities[own], world.entities[body.hidden_in].at)
        self._hold_loads()

    def pick_up(self, agent: Agent, own: str, cause: int | None) -> int:
        """It must be able to: see `why_not_picked_up`. Returns the event."""
        event = self.world.log.add_for(agent.id, "lifted", own, None, cause)
        self._load(agent, own, event)
        if agent.gait == "sprint":
            set_gait(agent, "walk")
        self._hold_loads()
        self.world.engine.resume_turn()
        return event

    def put_down(self, agent: Agent, cause: int | None, reason: str = "") -> int:
        """Just ahead of it, or at its feet if there is no room there. Returns the event."""
        world, own = self.world, loads_of(self.world)[agent.id]
        event = world.log.add_for(agent.id, "set_down", own, reason or None, cause)
        self._load(agent, None, event)
        if load := world.entities.get(own):
            self._lay(load, agent.at, offset(agent.at, agent.facing, agent.radius + _AHEAD))
            if own in bodies_of(world):
                world.bodies.set(load.row, facing=(agent.facing + 65) % 360)  # Across its way.
            else:
                self.note("put_down", own, (self.origin_of(own), load.at), event)
                self.place_usable_things()
        world.engine.resume_turn()
        return event

    def _load(self, agent: Agent, own: str | None, event: int) -> None:
        self.note("loads", agent.id, own, event)
        self.fit(agent, agent.spec)
        agent.fit_speed()

    def _move(self, entity: EntityView, to: Point) -> None:
        self.world.bodies.set(entity.row, x=to[0], y=to[1])

    def _lay(self, load: EntityView, start: Point, wanted: Point) -> None:
        """Never in a wall, nor on the far side of one from `start`."""
        navigator = self.world.navigator
        start, at = (navigator.free_place(point, load.radius) for point in (start, wanted))
        is_there = math.dist(at, wanted) <= load.radius and line_is_clear(self.world.grid.solid, *start, *at)
        self._move(load, at if is_there else start)

    @system("rules", order=14)
    def carry(self) -> None:
        for own in loads_of(self.world):
            if (agent := self.world.agents[own]).is_staggered:
                self.put_down(agent, None, "it was staggered")
            elif agent.phase:
                self.put_down(agent, None, "it used an ability")

    @system("rules", order=85)
    def _hold_loads(self) -> None:
        """A body is on its carrier's shoulder, and a thing in its hands."""
        world = self.world
        for carrier, own in loads_of(world).items():
            agent, load = world.agents[carrier], world.entities[own]
            if own in bodies_of(world):
                self._move(load, agent.at)
                world.bodies.set(load.row, facing=agent.facing)
            else:
                (x, y), (across, down), reach = agent.at, direction(agent.facing), 0.98 * agent.radius
                self._move(load, (x + across * reach, y + down * reach))

    @system("rules", order=86, every=0.1)
    def clear_doorways(self) -> None:
        """A door that shuts on a body, or on a thing that was put down there, pushes it aside."""
        world = self.world
        lying = [own for own, body in bodies_of(world).items() if not body.hidden_in]
        for own in (*lying, *self.moved_things()):
            load = world.entities.get(own)
            if load and world.grid.blocker(*load.at) and not carrier_of(world, own):
                if own not in lying and self.resting_place(own) == self.origin_of(own):
                    continue  # An edit has since put it there.
                self._move(load, world.navigator.free_place(load.at, load.radius))
                if own not in lying:
                    self.note("put_down", own, (self.origin_of(own), load.at))
                    self.place_usable_things()

    def thing_used(self, agent: Agent, thing: str, use: str, event: int) -> None:
        world, fields = self.world, ThingTraits.of(self.world).placed[thing].kind.uses[use].fields
        if fields.evicts:
            for own in bodies_hidden_in(world, thing):
                found = world.log.add_for(agent.id, "uncovered", own, thing, event)
                self._bring_out(own, world.entities[thing], agent, found)
        load = loads_of(world).get(agent.id)
        if load in bodies_of(world) and load and BodyUse.of(fields).hides_body:
            stowed = world.log.add_for(agent.id, "stowed", load, thing, event)
            self._load(agent, None, stowed)
            self._move(world.entities[load], world.entities[thing].at)
            self._set_hidden(load, thing, stowed)
        elif load and fields.stays:
            self.put_down(agent, event, f"it is using {thing}")

    def _set_hidden(self, own: str, thing: str, event: int | None) -> None:
        self.note("fallen", own, replace(bodies_of(self.world)[own], hidden_in=thing), event)
        body = self.world.out_of_play[own]
        body.fit(body.placement, body.spec)

    def _bring_out(self, own: str, thing: EntityView, finder: Agent | None, event: int | None) -> None:
        body = self.world.entities[own]
        self._set_hidden(own, "", event)
        wanted = offset(thing.at, thing.facing, thing.radius + body.radius)
        if finder and finder.at != thing.at:
            wanted = towards(thing.at, finder.at, thing.radius)
        self._lay(body, finder.at if finder else thing.at, wanted)

    def wake(self, agent: Agent, by: str, cause: int | None) -> None:
        world = self.world
        if carrier := carrier_of(world, agent.id):
            self.put_down(world.agents[carrier], cause, f"{agent.id} came round")
        elif place := self.hiding_place_of(agent):
            self._bring_out(agent.id, world.entities[place], None, cause)
        super().wake(agent, by, cause)

    def removed(self, entity: EntityView) -> None:
        world = self.world
        if isinstance(entity, Agent) and entity.id in loads_of(world):
            self.put_down(entity, None, "it fell" if world.bodies["fallen"][entity.row] else "it has gone")
        if carrier := carrier_of(world, entity.id):
            self.put_down(world.agents[carrier], None, f"{entity.id} has gone")
        if not isinstance(entity, Agent):  # Only things hide bodies, and a crowd may be falling.
            for own in bodies_hidden_in(world, entity.id):
                self._bring_out(own, entity, None, None)
        self.note("put_down", entity.id, None)
        super().removed(entity)
