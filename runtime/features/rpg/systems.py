"""The RPG's rules in a running world."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec
import numpy as np
from msgspec.structs import replace

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.dice import Dice
from behaviours.keys.types import Point
from runtime.features.combat import harm
from runtime.features.combat.abilities import Ability
from runtime.features.combat.damage_model import DamageModel
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import blows, ground, hero, minions, statuses, trade
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.character import Character, Item
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.sheets import Affliction, Minion
from runtime.features.rpg.traits import RpgTraits
from runtime.snapshots.entities import EntityView
from runtime.world.entities import Agent
from runtime.world.feature import system

if TYPE_CHECKING:
    from runtime.features.combat.missiles import Missile
    from runtime.world.world import World

_PERIOD = 6  # Frames between looks at regeneration, statuses, minions and what lies on the ground.


class _State(msgspec.Struct):
    """The RPG's state, apart from its columns and its part of the game's state."""

    dice: int
    inventory: list[Item]
    afflictions: list[tuple[str, list[tuple[str, Affliction]]]]
    minions: list[tuple[str, Minion]]


class _Saved(msgspec.Struct):
    """The RPG's part of a world's saved state."""

    rpg: _State | None = None


class Rpg(RpgTraits, DamageModel):
    """The RPG's rules and state in a running world."""

    saved_type = _Saved

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.adopt()
        self.dice = Dice(world.seed, "rpg")
        character = hero.new_character(self.rules, Character())
        self.inventory = list(character.inventory)  # Replaced or added to; never changed otherwise.
        if RpgState.of(world.game_state).hero is None:
            world.update_state(
                hero=replace(character, inventory=()), monster_level=self.monster_level_for(character)
            )

    def save(self) -> _Saved:
        afflictions = [(own, list(borne.items())) for own, borne in self.afflictions.items()]
        return _Saved(_State(self.dice.state, self.inventory, afflictions, list(self.minions.items())))

    def load(self, saved: _Saved) -> None:
        if state := saved.rpg:
            self.dice.state, self.inventory, self.minions = state.dice, state.inventory, dict(state.minions)
            self.sheets, self.afflictions = {}, {own: dict(borne) for own, borne in state.afflictions}

    def entered(self, agent: Agent) -> None:
        self.world.bodies["mana"][agent.row] = self.world.bodies["max_mana"][agent.row]

    def removed(self, entity: EntityView) -> None:
        for known in (self.sheets, self.afflictions, self.minions):
            known.pop(entity.id, None)

    def force_of(self, ability: Ability) -> float:
        return ability.damage + Spell.of(ability).weapon_share

    @property
    def hero(self) -> Agent | None:
        return self.world.agents.get(self._hero)

    def chance(self, percent: float) -> bool:
        return percent > 0 and 100 * self.dice.random() < percent

    def monster_level_for(self, character: Character) -> int:
        return max(1, (2 * (character.floor or self.world.level.floor) + character.level) // 2)

    def refit(self, agent: Agent, cause: int | None, is_healed: bool = False) -> None:
        """After a change in play. It leaves the log in the agent's turn."""
        own, spec = self.world.bodies.rows[agent.row], self.sheets[agent.id].spec
        assert spec is not None
        self.fit(agent, spec)
        agent.fit_speed()
        for column in ("health", "mana"):
            own[column] = own[f"max_{column}"] if is_healed else min(own[column], own[f"max_{column}"])
        self.world.log.turn_to(agent.id)
        agent.fill("self.max_health", agent.max_health, cause)
        agent.fill("self.health", agent.health, cause)

    def released(self, agent: Agent, name: str, at: Point, event: int) -> None:
        """Pays for it, summons, or switches a sustained talent."""
        ability, known = abilities_of(agent.spec)[name], self.rules.talents.get(name)
        self.world.bodies["mana"][agent.row] = max(0.0, self.mana_of(agent) - Spell.of(ability).cost)
        harm.heal(agent, Spell.of(ability).cost * self.sheets[agent.id].stats["life_on_mana"] / 100, event)
        blows.augments_cast(self, agent, name, event)
        if Spell.of(ability).summons:
            minions.summon(self, agent, ability, at, event)
        if agent.id == self._hero and known and known[0].kind == "sustained":
            hero.toggle(self, name)

    def strike(self, missile: Missile, victim: Agent, share: float, cause: int | None) -> bool:
        return blows.strike(self, missile, victim, share, cause)

    def wound(
        self,
        victim: Agent,
        amount: float,
        kind: str,
        by: str,
        name: str,
        note: str,
        cause: int | None,
        origin: Point | None = None,
    ) -> None:
        """Damage of a type, before resistances. Only a blow has an `origin`."""
        if victim.id in self.world.agents:
            amount *= blows.taken(self.sheets[victim.id], self.sheet_of(by), kind, origin is not None)
            event = self.world.show("blow", victim.id, (victim.at, amount, kind, note, by, name), cause)
            source = self.world.agents.get(by)
            harm.hurt(victim, amount, by, origin or (source or victim).at, event)

    def note_death(self, agent: Agent, by: str, cause: int) -> None:
        killer = self.world.agents.get(by)
        if killer and killer is not agent and killer.health > 0:
            harm.heal(killer, self.sheets[by].stats["life_on_kill"], cause)
            blows.set_off(self, killer, "kill", None, 0.0, cause)
        if agent.id == self._hero:
            self.world.update_state(hero=replace(self.character, hardcore=False))
        elif self.hero and self.hero.is_hostile_to(agent.id) and agent.id not in self.minions:
            hero.reward(self, agent, cause)

    @system("rules", order=40)
    def step(self) -> None:
        world, phase = self.world, self.world.frame % _PERIOD
        if phase == 0:
            bodies = world.bodies.rows
            regained = bodies["mana"] + bodies["mana_regen"] * _PERIOD / FRAMES_A_SECOND
            bodies["mana"] = np.clip(regained, 0, bodies["max_mana"])
            if agent := self.hero:
                ground.walk_over(self, agent)
                trade.pick_up_coins(self, agent)
        elif phase == 1:
            minions.dismiss_the_spent(self)
        if world.frame % statuses.TICK == 2:
            self._regenerate()
        if self.afflictions:
            statuses.wear_on(self)

    def _regenerate(self) -> None:
        world, bodies = self.world, self.world.bodies.rows
        mending = bodies["present"] & (bodies["health_regen"] > 0) & (bodies["health"] < bodies["max_health"])
        for agent in map(world.agent_in, mending.nonzero()[0].tolist()):
            gained = float(bodies["health_regen"][agent.row]) * statuses.TICK / FRAMES_A_SECOND
            bodies["health"][agent.row] = min(agent.max_health, agent.health + gained)
            world.log.turn_to(agent.id)
            agent.fill("self.health", agent.health, None, "regeneration")


FEATURES = (Rpg,)
