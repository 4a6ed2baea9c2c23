"""Shots and lobs in flight, and what an ability does where it lands."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from behaviours.angles import bearing
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.expressions.functions import offset, towards
from behaviours.keys.types import Point
from behaviours.senses.hearing import make_noise
from runtime.features.combat.abilities import Ability
from runtime.features.combat.blocks import block_of
from runtime.features.combat.breaking import batter
from runtime.features.combat.damage_model import Casualties, DamageModel
from runtime.features.combat.defence import evades, meet_hit
from runtime.features.combat.harm import hurt
from runtime.features.combat.shot_kernels import NOTHING, fly_all
from runtime.features.combat.stagger import unbalance
from runtime.kernels.geometry import line_is_clear
from runtime.kernels.hills import cut_at_skyline
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

EDGE_OF_BLAST = 0.25  # The share of its damage that a blast does at its edge.
_OVERSHOOT = 1.25  # How far a shot flies, as a multiple of its range.
_BOUNCE_REACH = 7.0
_CLEARANCE = 0.15  # More than a body moves in a frame.
_AIMED_AT = 0.5  # Metres from one who is lying down.
_SHORT = 0.01  # Metres before a tile at which a shot lands.


class Missile(msgspec.Struct):
    """A shot or a lob in flight.

    It carries its ability, so that it lands the same though its user has died or been edited.
    """

    name: str
    ability: Ability
    by: str
    team: str
    start: Point
    end: Point
    event: int
    flown: float = 0.0
    struck: tuple[str, ...] = ()  # Those that it has bounced from.

    @classmethod
    def sent_by(cls, agent: Agent, name: str, ability: Ability, end: Point, event: int) -> Missile:
        return cls(name, ability, agent.id, agent.team or "", agent.at, end, event)


class LandingListener:
    """A second base for a `Feature` that is to be told where each ability lands."""

    def ability_landed(self, missile: Missile, at: Point, event: int) -> None:
        """It has yet to harm anyone there."""


class _Saved(msgspec.Struct):
    """The missiles' part of a world's saved state."""

    missiles: list[Missile] = []


class Missiles(Feature):
    """The feature that launches shots and lobs, moves them and lands them."""

    saved_type = _Saved

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.flying: list[Missile] = []

    def adopt(self) -> None:
        self.listeners = [one for one in self.world.features if isinstance(one, LandingListener)]

    def save(self) -> _Saved:
        return _Saved(self.flying)

    def load(self, saved: _Saved) -> None:
        self.flying = saved.missiles

    def reset(self) -> None:
        self.flying.clear()
        self.world.bodies.rows["fallen"] = False

    def launch(self, missile: Missile, stray: float) -> None:
        """A shot goes past its aim, `stray` degrees to one side. A lob comes down on the nearest floor."""
        world, ability, (x, y) = self.world, missile.ability, missile.start
        if ability.delivery == "shot":
            angle = bearing(missile.end[0] - x, missile.end[1] - y) + stray
            reach = max(_SHORT, ability.range * _OVERSHOOT)
            missile.end = offset(missile.start, angle, reach)
            if len(hills := world.grid.hills):
                end = cut_at_skyline(hills, x, y, np.array([missile.end], np.float64))
                missile.end = end.item(0), end.item(1)
        else:
            inside = (
                min(max(missile.end[0], 0.0), world.grid.columns),
                min(max(missile.end[1], 0.0), world.grid.rows),
            )
            missile.end = world.navigator.free_place(inside, 0.05)
        detail = missile.start, missile.end, ability.speed, ability.delivery
        missile.event = world.show("launch", missile.name, detail, missile.event)
        self.flying.append(missile)

    @system("rules", order=30)
    def fly(self) -> None:
        if not self.flying:
            return
        world, landed = self.world, []
        shots = [one for one in self.flying if one.ability.delivery == "shot"]
        table = np.array([(*_step_of(one), one.flown, world.side_of(one.team)) for one in shots]).reshape(
            -1, 6
        )
        grid = world.grid
        hits, parts = fly_all(world.bodies.rows, table, grid.tall_cover, grid.low_cover, grid.hills)
        results = zip(table.tolist(), hits.tolist(), parts.tolist(), strict=True)
        flying, self.flying = self.flying, []
        for missile in flying:
            missile.flown += missile.ability.speed / FRAMES_A_SECOND
            at, row = missile.end, NOTHING
            if missile.ability.delivery == "shot":
                (x, y, dx, dy, *_), row, part = next(results)
                part = max(0.0, part - _SHORT / math.hypot(dx, dy)) if dx or dy else 0.0
                at = x + dx * part, y + dy * part
            if row == NOTHING and missile.flown < math.dist(missile.start, missile.end):
                self.flying.append(missile)
            else:
                landed.append((missile, at, world.ids[row] if row >= 0 else ""))
        for missile, at, victim in landed:
            missile.event = world.show("impact", missile.name, (at, bool(victim)), missile.event)
            rebound = self._rebound(missile, world.agents.get(victim))
            land(world, missile, at, world.agents.get(victim))
            if rebound:
                self.launch(rebound, 0.0)

    def _rebound(self, missile: Missile, victim: Agent | None) -> Missile | None:
        """From the victim's edge to the nearest enemy that it has not struck, if it has a bounce left."""
        if victim is None or len(missile.struck) >= missile.ability.bounces:
            return None
        world, struck = self.world, (*missile.struck, victim.id)
        others = (
            one
            for one in world.agents_near(victim.at, _BOUNCE_REACH)
            if one.id not in struck
            and one.is_enemy_of(missile.team)
            and victim.surroundings.shot_is_clear(one.at)
        )
        if (other := min(others, key=lambda one: math.dist(one.at, victim.at), default=None)) is None:
            return None
        start = towards(victim.at, other.at, victim.radius + _CLEARANCE)
        end = towards(victim.at, other.at, 2 * _BOUNCE_REACH)
        return msgspec.structs.replace(missile, start=start, end=end, flown=0.0, struck=struck)


def land(world: World, missile: Missile, at: Point, victim: Agent | None) -> None:
    """Cover shields from a blast. A mark is for enemies, in a clear line."""
    ability, cause, model = missile.ability, missile.event, DamageModel.find(world)
    for listener in Missiles.of(world).listeners:
        listener.ability_landed(missile, at, cause)
    struck = [(victim, 1.0)] if victim else []
    if ability.blast:
        cause = world.show("blast", missile.name, (at, ability.blast, ability.damage > 0), cause)
        shield = world.grid.shielding if ability.damage else world.grid.opaque
        near = (
            (agent, math.dist(agent.at, at) / ability.blast) for agent in world.agents_near(at, ability.blast)
        )
        struck = [
            (agent, 1 - (1 - EDGE_OF_BLAST) * gap)
            for agent, gap in near
            if agent is victim or line_is_clear(shield, *at, *agent.at)
        ]
        for agent in _helpless_near(world, missile, at, ability.blast):
            if line_is_clear(shield, *at, *agent.at):
                share = 1 - (1 - EDGE_OF_BLAST) * math.dist(agent.at, at) / ability.blast
                hurt(agent, ability.damage * share, missile.by, missile.start, cause, missile.name)
    if ability.blast or (victim is None and ability.delivery == "shot"):
        batter(world, at, ability.blast + 3 * _SHORT, ability, cause)
    for agent, share in struck:
        is_hostile = agent.is_enemy_of(missile.team)
        is_spared = ability.damage > 0 and not (is_hostile or ability.friendly_fire or model)
        if is_spared or agent.id not in world.agents:
            continue
        stagger = ability.stagger
        if ability.is_harmful and (is_hostile or not model):
            if evades(agent, missile.name, cause):
                continue
            origin = at if ability.blast and agent is not victim else missile.start
            block = block_of(agent)
            through = meet_hit(agent, missile.name, ability, missile.by, origin, share, cause)
            if through is not None:  # What gets through a block only wounds.
                if through and model:
                    model.strike(missile, agent, share * through, cause)
                elif through:
                    hurt(
                        agent,
                        ability.damage * share * through,
                        missile.by,
                        missile.start,
                        cause,
                        missile.name,
                    )
                continue
            if block and agent.is_staggered and block.ability.break_stagger >= stagger:
                stagger = 0.0  # It would cut short that of the broken guard.
        if (casualties := Casualties.find(world)) and casualties.strike(missile, agent, cause):
            continue
        if ability.marks and is_hostile:
            world.bodies["marked_until"][agent.row] = world.frame + frames(ability.marks)
            world.log.add_for(agent.id, "marked", missile.by, None, cause)
        is_felt = model is None or model.strike(missile, agent, share, cause)
        if model is None:
            hurt(agent, ability.damage * share, missile.by, missile.start, cause, missile.name)
        if is_felt and agent.id in world.agents:
            unbalance(agent, stagger, ability.knock_down, cause)
    if ability.landing_noise:
        make_noise(world, at, ability.landing_noise, ability.noise_kind or missile.name, cause)


def helpless_at(world: World, missile: Missile, aim: Point) -> Agent | None:
    """One who lies where an attack is aimed. Whatever is aimed past it goes over it."""
    near = [] if missile.ability.blast else _helpless_near(world, missile, aim, _AIMED_AT)
    return near[0] if near and not world.rows_near(aim, _AIMED_AT) else None


def _helpless_near(world: World, missile: Missile, at: Point, reach: float) -> list[Agent]:
    casualties = Casualties.find(world) if missile.ability.damage > 0 else None
    return casualties.helpless_near(missile, at, reach) if casualties else []


def _step_of(shot: Missile) -> tuple[float, float, float, float]:
    (x, y), length = shot.start, math.dist(shot.start, shot.end)
    across, down = (shot.end[0] - x) / length, (shot.end[1] - y) / length
    stride = min(shot.ability.speed / FRAMES_A_SECOND, length - shot.flown)
    return x + across * shot.flown, y + down * shot.flown, across * stride, down * stride
