"""The RPG's rules in a running world. The world's own combat calls on it at each step of using an ability."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
from msgspec.structs import replace

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.dice import Dice
from behaviours.keys.types import Point
from runtime.project.abilities import Ability
from runtime.project.loading import AgentSpec
from runtime.rpg import blows, hero, minions, statuses, talents
from runtime.rpg.character import Character, Item
from runtime.rpg.options import Creature
from runtime.rpg.rules import Rules
from runtime.rpg.sheets import Affliction, Minion, Sheet
from runtime.rpg.stats import Stats, abilities_of, fitted, total_stats
from runtime.world.combat import harm
from runtime.world.entities import Agent
from runtime.world.gaits import fit_speed

if TYPE_CHECKING:
    from runtime.world.combat.missiles import Missile
    from runtime.world.world import World

_PERIOD = 6  # Frames between looks at regeneration, statuses, minions and what lies on the ground.
_ELITE_MIGHT = 1.4
_NO_ONE = Sheet()


class _Saved(msgspec.Struct):
    """The RPG's part of a world's saved state."""

    dice: int
    inventory: list[Item]
    afflictions: list[tuple[str, list[tuple[str, Affliction]]]]
    minions: list[tuple[str, Minion]]


class Rpg:
    """The RPG's rules and state in a running world.

    The first agent that is a `player` is the hero.
    """

    def __init__(self, world: World, rules: Rules) -> None:
        self.world = world
        self.dice = Dice(world.engine.seed, "rpg")
        self.sheets: dict[str, Sheet] = {}
        self.afflictions: dict[str, dict[str, Affliction]] = {}
        self.minions: dict[str, Minion] = {}
        self.adopt(rules)
        character = hero.new_character(rules, Character())
        self.inventory = list(character.inventory)  # Replaced or added to; never changed otherwise.
        if world.game_state.hero is None:
            world.update_state(
                hero=replace(character, inventory=()), monster_level=self.monster_level_for(character)
            )

    def adopt(self, rules: Rules) -> None:
        self.rules = rules
        self._hero = next((own for own, spec in self.world.loaded.specs.items() if spec.archetype.player), "")
        self._shaped: dict[tuple[int, tuple[str, ...]], tuple[AgentSpec, Stats, AgentSpec]] = {}

    @property
    def hero(self) -> Agent | None:
        return self.world.agents.get(self._hero)

    @property
    def character(self) -> Character:
        """Without its inventory, which is apart so that a recording need not note it with each change."""
        return self.world.game_state.hero or Character()

    def sheet_of(self, own: str) -> Sheet:
        return self.sheets.get(own, _NO_ONE)

    def mana_of(self, agent: Agent) -> float:
        return float(self.world.bodies["mana"][agent.row])

    def statuses_of(self, agent: Agent) -> list[str]:
        """In the past too."""
        bits = int(self.world.bodies["statuses"][agent.row])
        return [name for index, name in enumerate(self.rules.statuses) if bits >> index & 1] if bits else []

    def chance(self, percent: float) -> bool:
        return percent > 0 and 100 * self.dice.random() < percent

    def monster_level_for(self, character: Character) -> int:
        return max(1, (2 * (character.floor or self.world.level.floor) + character.level) // 2)

    def fit(self, agent: Agent, spec: AgentSpec) -> None:
        """Sets all that follows from its spec, its statuses and, for the hero, its character."""
        character, options, minion = self.character, self.rules.options, self.minions.get(agent.id)
        creature, borne = spec.archetype.creature or Creature(), tuple(self.afflictions.get(agent.id, ()))
        sheet = self.sheets[agent.id] = Sheet(spec, creature)
        kept = {"mana": 1.0, "health": 1.0}
        if agent.id == self._hero:
            sheet.stats, agent.spec = self._shape(spec, borne, character)
            self._fit_hero(sheet, kept)
            toughness = 1.0
        else:
            if (key := (id(spec), borne)) not in self._shaped:
                self._shaped[key] = spec, *self._shape(spec, borne, None)
            _, sheet.stats, agent.spec = self._shaped[key]
            sheet.level = minion.level if minion else self.world.game_state.monster_level
            is_foe = not (minion and minion.master == self._hero)
            toughness = (1 + options.growth * (sheet.level - 1)) * (minion.might if minion else 1)
            toughness *= getattr(options, character.difficulty, 1.0) if is_foe else 1
            sheet.might = toughness * (_ELITE_MIGHT if creature.rarity == "elite" else 1)
            toughness *= options.elite if creature.rarity == "elite" else 1
        agent.haste = max(0.05, sheet.stats.more("speed"))
        self.world.bodies.set(
            agent.row,
            max_health=max(1.0, (spec.archetype.health + sheet.stats["health"]) * toughness * kept["health"]),
            max_mana=max(0.0, sheet.stats["mana"] * kept["mana"]),
            mana_regen=sheet.stats["mana_regen"],
            health_regen=sheet.stats["health_regen"] * toughness,
            statuses=sum(1 << index for index, name in enumerate(self.rules.statuses) if name in borne)
            if borne
            else 0,
        )
        fit_speed(agent)

    def refit(self, agent: Agent, cause: int | None, is_healed: bool = False) -> None:
        """After a change in play. It leaves the log in the agent's turn."""
        own, spec = self.world.bodies.rows[agent.row], self.sheets[agent.id].spec
        assert spec is not None
        self.fit(agent, spec)
        for column in ("health", "mana"):
            own[column] = own[f"max_{column}"] if is_healed else min(own[column], own[f"max_{column}"])
        self.world.log.turn_to(agent.id)
        agent.fill("self.max_health", agent.max_health, cause)
        agent.fill("self.health", agent.health, cause)

    def forget(self, own: str) -> None:
        for known in (self.sheets, self.afflictions, self.minions):
            known.pop(own, None)

    def lacking(self, agent: Agent, ability: Ability) -> str:
        mana = self.mana_of(agent)
        return f"it needs {ability.cost:g} mana, and has {int(mana)}" if mana < ability.cost else ""

    def cast(self, agent: Agent, name: str, at: Point, event: int) -> None:
        """An ability has been released: pays for it, and does what is not a matter of whom it hits."""
        ability, known = agent.spec.abilities[name], self.rules.talents.get(name)
        self.world.bodies["mana"][agent.row] = max(0.0, self.mana_of(agent) - ability.cost)
        harm.heal(agent, ability.cost * self.sheets[agent.id].stats["life_on_mana"] / 100, event)
        if ability.summons:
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

    def step(self) -> None:
        world, phase = self.world, self.world.frame % _PERIOD
        if phase == 0:
            bodies = world.bodies.rows
            regained = bodies["mana"] + bodies["mana_regen"] * _PERIOD / FRAMES_A_SECOND
            bodies["mana"] = np.clip(regained, 0, bodies["max_mana"])
            if agent := self.hero:
                hero.pick_up(self, agent)
        elif phase == 1:
            minions.dismiss_the_spent(self)
        if world.frame % statuses.TICK == 2:
            self._regenerate()
        if self.afflictions:
            statuses.wear_on(self)

    def state(self) -> _Saved:
        """It shares the live objects, so encode it at once."""
        afflictions = [(own, list(borne.items())) for own, borne in self.afflictions.items()]
        return _Saved(self.dice.state, self.inventory, afflictions, list(self.minions.items()))

    def load(self, data: Any) -> None:
        """Before the agents are fitted."""
        saved = msgspec.convert(data, _Saved)
        self.dice.state, self.inventory, self.minions = saved.dice, saved.inventory, dict(saved.minions)
        self.sheets, self.afflictions = {}, {own: dict(borne) for own, borne in saved.afflictions}

    def _shape(
        self, spec: AgentSpec, borne: tuple[str, ...], character: Character | None
    ) -> tuple[Stats, AgentSpec]:
        rules, kind = self.rules, spec.archetype
        beyond = [rules.statuses[name].stats for name in borne if name in rules.statuses]
        stats = total_stats(rules, character, [*beyond, (kind.creature or Creature()).stats])
        known = spec.abilities | (abilities_of(rules, character) if character else {})
        if character:
            kind = replace(kind, colour=character.colour or kind.colour, look=character.look or kind.look)
        return stats, replace(
            spec, archetype=kind, abilities={name: fitted(name, one, stats) for name, one in known.items()}
        )

    def _fit_hero(self, sheet: Sheet, kept: dict[str, float]) -> None:
        character = self.character
        worn, known = character.equipped, talents.learned(self.rules, character)
        held = [worn[slot].weapon_class for slot in ("weapon", "off hand") if slot in worn]
        sheet.level, sheet.effects = (
            character.level,
            tuple(item.effect for item in worn.values() if item.effect),
        )
        sheet.gear = (
            *(f"{own}_damage" for own in dict.fromkeys(held) if own),
            *["dual_wield_damage"] * (len(held) > 1),
        )
        for talent in (known[name] for name in character.sustained if name in known):
            kept[talent.resource] *= 1 - talent.reserves / 100

    def _regenerate(self) -> None:
        world, bodies = self.world, self.world.bodies.rows
        mending = bodies["present"] & (bodies["health_regen"] > 0) & (bodies["health"] < bodies["max_health"])
        for agent in map(world.agent_in, mending.nonzero()[0].tolist()):
            gained = float(bodies["health_regen"][agent.row]) * statuses.TICK / FRAMES_A_SECOND
            bodies["health"][agent.row] = min(agent.max_health, agent.health + gained)
            world.log.turn_to(agent.id)
            agent.fill("self.health", agent.health, None)
