"""Keeps the light on each body for sight, and works, drops and douses torches."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from msgspec import UNSET

from behaviours.engine.clock import frames
from behaviours.expressions.functions import towards
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from runtime.features.combat.missiles import LandingListener, Missile
from runtime.features.light.ability_fields import Dousing
from runtime.features.light.game_fields import DroppedTorch, LightState
from runtime.features.light.sources import Numbers, Sources
from runtime.features.light.traits import LightTraits
from runtime.features.things.state import ThingListener
from runtime.features.things.systems import Things
from runtime.kernels.geometry import line_is_clear
from runtime.snapshots.entities import AgentView, EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World


class Lights(LightTraits, Feature, ThingListener, LandingListener):
    """The feature that runs light."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._held: Sources | None = None  # The torches, for as long as senses and trees may ask.
        self._cast: tuple[Sources, Numbers, Numbers] | None = None  # Lamps, bodies' places, and their light.

    def load(self, saved: None) -> None:
        self.forget_lamps()

    def reset(self) -> None:
        self.forget_lamps()
        self.world.update_state(torches_switched=UNSET, torches_dropped=UNSET)

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        super().fit(agent, spec)
        if agent.out_of_play:  # It has dropped its torch already, and must not when its body is removed.
            self.bearers.pop(agent.id, None)

    def fit_thing(self, thing: EntityView) -> None:
        self.forget_lamps()

    def thing_changed(self, thing: str, key: str, event: int) -> None:
        if thing in self.lights and self.shines(thing) != (thing in self.shining):
            self.shining.symmetric_difference_update({thing})
            self._lamps = None

    @property
    def torches(self) -> Sources:
        return self._held or super().torches

    @system("senses", order=1)
    def hold_torches(self) -> None:
        self._held = super().torches

    @system("rules", order=0)
    def burn(self) -> None:
        self._held = None
        for one in self.dropped:
            if one.until <= self.world.frame:
                self._take_up(one)
                self.world.log.add_for("", "torch", one.bearer, "burns out")

    def sight_factors(self) -> tuple[Numbers, Numbers]:
        """Lamps are cast again only on the bodies that have moved, unless a lamp or the grid has changed."""
        bodies, lamps, grid = self.world.bodies.rows, self.lamps, self.world.grid
        places = np.stack((bodies["x"], bodies["y"]), axis=1)
        if self._cast and self._cast[0] is lamps and len(self._cast[1]) == len(places):
            _, before, from_lamps = self._cast
            moved = (places != before).any(axis=1)
            from_lamps[moved] = lamps.cast(grid, places[moved])[:, 0]
        else:
            from_lamps = lamps.cast(grid, places)[:, 0]
        self._cast = lamps, places, from_lamps
        return self.factors(self.levels_at(places, from_lamps))

    def switch(self, agent: Agent, lit: bool, cause: int | None) -> None:
        """Lights its torch, or puts it out. Raises `ValueError` if it has none that can be."""
        if (torch := self.bearers.get(agent.id)) is None:
            raise ValueError("it carries no light")
        key = agent.mind.keys.get(torch.key) if agent.mind and torch.key else None
        if torch.key and (key is None or key.spec.type.name != "bool"):
            raise ValueError(f"its light follows {torch.key}, which is not a bool key of its tree")
        if lit != self.is_lit(agent):
            event = self.world.log.add_for(
                agent.id, "torch", agent.id, "is lit" if lit else "goes out", cause
            )
            if key:
                key.set(lit, event)
            else:
                self._set_switched(self._switched ^ {agent.id})

    @property
    def _switched(self) -> set[str]:
        return set(LightState.of(self.world.game_state).torches_switched or ())

    def _set_switched(self, agents: set[str]) -> None:
        self.world.update_state(torches_switched=tuple(sorted(agents)) or UNSET)

    def _take_up(self, torch: DroppedTorch) -> None:
        self.world.update_state(torches_dropped=tuple(one for one in self.dropped if one != torch) or UNSET)

    def entered(self, agent: Agent) -> None:
        """One that comes round picks its torch up."""
        for one in self.dropped:
            if one.bearer == agent.id:
                self._take_up(one)

    def removed(self, entity: EntityView) -> None:
        world = self.world
        if entity.id in self.lights:
            self.forget_lamps()
        if not (isinstance(entity, Agent) and (torch := self.bearers.get(entity.id))):
            return
        if self.is_lit(entity) and world.bodies["fallen"][entity.row]:
            world.log.add_for("", "torch", entity.id, "falls" if torch.burns_for else "goes out")
            if torch.burns_for:
                dropped = DroppedTorch(entity.id, entity.at, torch, world.frame + frames(torch.burns_for))
                world.update_state(torches_dropped=(*self.dropped, dropped))
        del self.bearers[entity.id]
        if entity.id in self._switched:
            self._set_switched(self._switched - {entity.id})

    def ability_landed(self, missile: Missile, at: Point, event: int) -> None:
        if not (reach := Dousing.of(missile.ability).douses):
            return
        world, start = self.world, missile.start if missile.ability.delivery == "shot" else at

        def wets(place: Point) -> bool:
            nearest = _nearest_on(start, at, place)
            return math.dist(nearest, place) <= reach and line_is_clear(world.grid.opaque, *nearest, *place)

        def log(what: str) -> int:
            return world.show("doused", what, f"{missile.by}'s {missile.name}", event)

        for lamp in sorted(self.shining):
            if (key := self.lights[lamp].fields.doused_key) and wets(self.flame(lamp)):
                by = missile.by if missile.by in world.agents else ""
                Things.of(world).write(lamp, key, False, log(lamp), by)
        for own in (one.id for one in self.lit_bearers if one.id != missile.by):
            if self.bearers[own].can_be_doused and wets(world.agents[own].at):
                self.switch(world.agents[own], False, log(f"{own}'s torch"))
        for one in self.dropped:
            if one.torch.can_be_doused and wets(one.at):
                self._take_up(one)
                log(f"the torch that {one.bearer} dropped")


def _nearest_on(start: Point, end: Point, place: Point) -> Point:
    """The point of a line that is nearest to a place."""
    length = math.dist(start, end)
    along = (place[0] - start[0]) * (end[0] - start[0]) + (place[1] - start[1]) * (end[1] - start[1])
    return towards(start, end, min(max(along / length, 0.0), length)) if length else end


FEATURES = (Lights,)
