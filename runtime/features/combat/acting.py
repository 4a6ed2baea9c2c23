"""The act channel: using an ability, from its wind-up to its recovery, and reloading."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from behaviours.angles import bearing, direction
from behaviours.engine.clock import FRAMES_A_SECOND, NEVER, frames
from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from behaviours.senses.hearing import make_noise
from runtime.features.combat import defence, readiness
from runtime.features.combat.abilities import Ability
from runtime.features.combat.acts import Act, active_frames
from runtime.features.combat.agent_fields import Supplies, Supply
from runtime.features.combat.archetype_fields import Combatant
from runtime.features.combat.blocks import block_of
from runtime.features.combat.damage_model import DamageModel
from runtime.features.combat.harm import hurt
from runtime.features.combat.missiles import Missile, Missiles, helpless_at, land
from runtime.features.combat.sighting import check_sights
from runtime.features.combat.sights import spread_share
from runtime.features.combat.swings import swing_on
from runtime.features.combat.traits import CombatTraits
from runtime.features.combat.weapons import abilities_of, ammo_of, recoil_of, supply_of, weapon_of
from runtime.kernels import bodies as body
from runtime.snapshots.entities import AgentView
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    pass

_SLACK = 0.4  # Metres that a target may have moved out of range during the wind-up.
_MOST_SHOTS = 6  # Recoil builds up to this many shots' worth.


class _Saved(msgspec.Struct):
    """The acts' part of a world's saved state."""

    acts: list[tuple[str, Act]] = []


class Acting(CombatTraits, Feature):
    """The feature that takes agents' abilities from wind-up to recovery, and runs their reloads."""

    saved_type = _Saved

    def save(self) -> _Saved:
        return _Saved(list(self.acts.items()))

    def load(self, saved: _Saved) -> None:
        self.acts = dict(saved.acts)

    def reset(self) -> None:
        self.acts.clear()

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        super().fit(agent, spec)
        defence.fit_pace(agent)

    def refitted(self, agent: Agent, old: AgentSpec, cause: int) -> None:
        """What it has left of an ability is counted afresh when the ability's stock is edited."""
        supplies = Supplies.of(agent.state).supplies
        for name in [name for name in supplies if _stock_of(agent.spec, name) != _stock_of(old, name)]:
            del supplies[name]
            self.world.log.add_for(agent.id, "stock", name, None, cause)
        check_sights(agent, cause)
        act = self.acts.get(agent.id)
        if act and act.swept >= 0 and _delivery_of(agent.spec, act.ability) != _delivery_of(old, act.ability):
            self.stop_acting(agent)
            agent.finish("act", "gave_up", f"{act.ability} was edited")

    def use(self, agent: Agent, name: str, target: readiness.Target, is_held: bool = False) -> None:
        """Starts the act whose order the agent has just taken. Call it in the agent's turn in the log."""
        ability = abilities_of(agent.spec)[name]
        self.stop_acting(agent)
        self.acts[agent.id] = Act(
            name, self.world.frame + frames(ability.wind_up), target, is_held=is_held or msgspec.UNSET
        )
        if not ability.is_defence:
            self._face(agent, readiness.aim_point(agent, ability, target))
        self.world.bodies["phase"][agent.row] = body.WINDING_UP
        self.world.log.add("wind_up", name, None, agent.orders["act"].given)

    def reload(self, agent: Agent, name: str) -> None:
        self.stop_acting(agent)
        self.acts[agent.id] = Act(
            name, self.world.frame + frames(abilities_of(agent.spec)[name].reload), is_reload=True
        )

    def let_go(self, agent: Agent) -> None:
        """A block that it holds comes down, once it has been up for its least time."""
        if (act := self.acts.get(agent.id)) and act.is_held:
            act.is_held = msgspec.UNSET
            if block := block_of(agent):
                act.due = self.world.frame + max(0, active_frames(block.ability) - block.age)

    def stop_acting(self, agent: Agent) -> None:
        if self.acts.pop(agent.id, None):
            defence.lower_block(agent)
            self.world.bodies.set(agent.row, phase=body.NOT_ACTING, lunge_x=0.0, lunge_y=0.0)

    @system("rules", order=20)
    def go_on(self) -> None:
        if not self.acts:
            return
        world = self.world
        for own, act in [pair for pair in self.acts.items() if pair[1].due <= world.frame]:
            agent = world.agents.get(own)
            if agent is None or self.acts.get(own) is not act:
                continue  # It was killed by an act before this one.
            failure = "" if act.ability in abilities_of(agent.spec) else readiness.lacking(agent, act.ability)
            if not failure and act.swept < 0 and not act.is_recovering:
                failure = self._refill(agent, act.ability) if act.is_reload else self._release(agent, act)
            elif not failure and not act.is_recovering:
                self._keep_on(agent, act)
            if self.acts.get(own) is act and (failure or act.due <= world.frame):
                self.stop_acting(agent)
                agent.finish("act", "gave_up" if failure else "acted", failure)

    def _release(self, agent: Agent, act: Act) -> str:
        """Returns why it has no effect, or ""."""
        world, name, ability = self.world, act.ability, abilities_of(agent.spec)[act.ability]
        at = aim = readiness.aim_point(agent, ability, act.target)
        is_swing = ability.delivery == "swing"
        if (at := agent.at if is_swing else at) is None:
            return "its target has gone"
        if reason := readiness.lacking(agent, name) or (
            ability.delivery == "direct" and readiness.obstacle(agent, ability, at, _SLACK)
        ):
            return reason
        event = world.log.add_for(agent.id, "used", name, act.target, agent.orders["act"].given)
        old = supply_of(agent, name)
        spare = old.spare if ability.magazine or old.spare is None else old.spare - 1
        loaded, ready = old.loaded - bool(ability.magazine), world.frame + frames(ability.cooldown)
        shaken, steadied = recoil_of(agent, name), spread_share(agent, name)
        recoil = min(shaken + ability.recoil, _MOST_SHOTS * ability.recoil)
        stock(agent, name, Supply(loaded, spare, ready, recoil, world.frame), event)
        act.fired += 1
        if ability.stamina_cost and act.fired == 1:
            defence.spend_stamina(agent, ability.stamina_cost, event)
        if ability.is_defence:
            self._defend(agent, act, at, event)
            return ""
        if ability.delivery == "shot" and act.fired < ability.burst and not readiness.lacking(agent, name):
            act.due = world.frame + max(1, frames(ability.burst_gap))
        elif not is_swing:
            self._recover(agent, act)
        lead = max(ability.lead, Combatant.of(agent.spec.archetype).aim_lead)
        if lead and ability.delivery in ("shot", "lob") and isinstance(act.target, str):
            at = agent.surroundings.meeting_point(act.target, ability.speed, lead) or at
        self._face(agent, at)
        noise = 0.0 if readiness.is_silent(agent, ability, act.target) else ability.noise
        missile = Missile.sent_by(agent, name, ability, at, event)
        helpless = helpless_at(world, missile, aim) if aim and ability.delivery != "lob" else None
        if helpless and not readiness.obstacle(agent, ability, helpless.at, _SLACK):
            hurt(helpless, ability.damage, agent.id, agent.at, event, name)
        if is_swing:  # It goes the way that the body faces, so one who has stepped aside is missed.
            act.swept, act.facing, act.event, act.due = 0, agent.facing, event, world.frame + 1
            across, down = direction(agent.facing)
            lunge = {"lunge_x": ability.lunge * across, "lunge_y": ability.lunge * down}
            world.bodies.set(agent.row, phase=body.ACTIVE, **lunge)
        elif ability.delivery == "direct":
            missile.event = world.show("strike", name, (agent.at, at), event)
            target = world.agents.get(act.target) if isinstance(act.target, str) else None
            land(world, missile, at, agent if ability.aim == "self" else target)
        else:
            for stray in _strays(agent, ability, shaken):
                Missiles.of(world).launch(msgspec.structs.replace(missile), stray * steadied)
        if (model := DamageModel.find(world)) and act.fired == 1 and agent.id in world.agents:
            model.released(agent, name, at, event)
        if noise:
            make_noise(world, missile.start, noise, ability.noise_kind or name, event, agent.id)
        return ""

    def _defend(self, agent: Agent, act: Act, at: Point, event: int) -> None:
        world, ability = self.world, abilities_of(agent.spec)[act.ability]
        act.swept, act.event = 0, event
        act.due = NEVER if act.is_held else world.frame + active_frames(ability)
        if ability.delivery == "block":  # With no phase, it is free to turn.
            world.bodies.set(agent.row, phase=body.NOT_ACTING)
            defence.raise_block(agent, act.ability, event)
        else:
            way = agent.facing + 180
            if at != agent.at:
                way = bearing(at[0] - agent.at[0], at[1] - agent.at[1]) + 180 * isinstance(act.target, str)
            reach = 0.0 if agent.placement.mounted else ability.range
            (across, down), speed = direction(way), reach * FRAMES_A_SECOND / active_frames(ability)
            world.bodies.set(agent.row, phase=body.ACTIVE, lunge_x=speed * across, lunge_y=speed * down)
            world.show("dash", act.ability, (agent.at, offset(agent.at, way, reach)), event)
        if model := DamageModel.find(world):
            model.released(agent, act.ability, at, event)
        if ability.noise:
            make_noise(world, agent.at, ability.noise, ability.noise_kind or act.ability, event, agent.id)

    def _keep_on(self, agent: Agent, act: Act) -> None:
        """Between wind-up and recovery."""
        ability, act.due = abilities_of(agent.spec)[act.ability], self.world.frame + 1
        if ability.is_defence:
            defence.lower_block(agent)
            self._recover(agent, act)
            return
        swing_on(agent, act, ability)
        # A charge ends on whoever it meets.
        if self.acts.get(agent.id) is act and (
            act.swept >= active_frames(ability) or (ability.lunge and act.struck)
        ):
            self._recover(agent, act)

    def _recover(self, agent: Agent, act: Act) -> None:
        act.is_recovering, act.due = (
            True,
            self.world.frame + frames(abilities_of(agent.spec)[act.ability].recovery),
        )
        self.world.bodies.set(agent.row, phase=body.RECOVERING, lunge_x=0.0, lunge_y=0.0)

    def _refill(self, agent: Agent, name: str) -> str:
        old = supply_of(agent, name)
        wanted = max(0, abilities_of(agent.spec)[name].magazine - old.loaded)
        taken = wanted if old.spare is None else min(wanted, old.spare)
        event = self.world.log.add_for(agent.id, "reloaded", name, None, agent.orders["act"].given)
        stock(
            agent,
            name,
            Supply(old.loaded + taken, None if old.spare is None else old.spare - taken, old.ready),
            event,
        )
        return ""

    def _face(self, agent: Agent, at: Point | None) -> None:
        """At once, unless something else has its face channel or it is walking."""
        own = self.world.bodies.rows[agent.row]
        if at and at != agent.at and own["turning"] == body.FACE_TRAVEL and own["moving"] == body.STANDING:
            own["facing"] = bearing(at[0] - own["x"], at[1] - own["y"]) % 360


def _delivery_of(spec: AgentSpec, name: str) -> str:
    ability = abilities_of(spec).get(name)
    return ability.delivery if ability else ""


def _stock_of(spec: AgentSpec, name: str) -> tuple[int, int | None] | None:
    ability = abilities_of(spec).get(name)
    return (ability.magazine, ability.rounds) if ability else None


def _strays(agent: Agent, ability: Ability, recoil: float) -> list[float]:
    """Degrees off its aim, for each pellet. Several are fanned evenly, and stray together."""
    count = ability.pellets if ability.delivery == "shot" else 1
    skill = Combatant.of(agent.spec.archetype)
    error = recoil + skill.aim_error * skill.aim_scale + ability.spread * (count == 1)
    stray = agent.dice.uniform(-error, error) if error else 0.0
    return [stray + ability.spread * (2 * index - count + 1) / max(1, count - 1) for index in range(count)]


def stock(agent: Agent, name: str, supply: Supply, cause: int) -> None:
    """Call it in the agent's turn in the log."""
    Supplies.of(agent.state).supplies[name] = supply
    agent.world.log.add("stock", name, tuple(supply), cause)
    agent.fill("self.weapon", weapon_of(agent), cause)
    agent.fill("self.ammo", ammo_of(agent), cause)
    check_sights(agent, cause)
