"""A plain player of `dungeon`, who takes a new character across a floor with only a player's input."""

import math
from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from behaviours.expressions.functions import offset
from runtime import Aim, GoTo, Steer, Use
from runtime.features.combat.timing import stroke_of
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.features.rpg import floors, talents
from runtime.features.rpg.character import Character
from runtime.features.rpg.commands import Learn
from runtime.features.rpg.item_commands import Equip
from runtime.features.rpg.systems import Rpg

GLANCE, REACTION = 6, 18  # Frames between looks at the screen, and from a look to what it does about it.
BUILDS = {
    "mage": ("fireball", "kindling", "deep_well"),
    "sword": ("attack",),  # It never finds the talents, and has only its sword.
}
_VIEW, _NEAR = 10.0, 6.0  # Metres within which it sees a monster, and stops resting to fight one.


class Seen(NamedTuple):
    """A monster as it was on the screen."""

    id: str
    at: tuple[float, float]
    threatens: float  # How far the red on the ground reaches, if it is a boss.


class Newcomer:
    """It attacks the nearest monster, drinks, rests, picks up loot, and knows the way to the stairs.

    It does not kite, choose targets or avoid shots. It only steps away from a boss's blows.
    """

    def __init__(self, project, seed, build="mage", difficulty="normal", character=None):
        character = character or replace(floors.create(project, Character(difficulty=difficulty)), floor=1)
        self.world = floors.enter(project, character, seed)
        self.world.step()
        self.rpg, self.build = Rpg.of(self.world), BUILDS[build]
        self.hero, self.stairs = self.rpg.hero, self.world.level.things["way down"].at
        self.first_hurt = None
        self._glances = deque([[]] * (REACTION // GLANCE + 1), REACTION // GLANCE + 1)
        self._goal, self._passed = None, set()

    def play(self, seconds=600):
        """Returns "won", "lost", or None if the time ran out."""
        while self.world.outcome is None and self.world.frame < 60 * seconds:
            if self.rpg.hero:
                self._glances.append(self._look())
                for command in [*self._prepare(), *self._decide(self._glances[0])]:
                    self.world.send(command)
                if self.first_hurt is None and self.hero.health < self.hero.max_health:
                    self.first_hurt = self.world.frame
            self.world.step(GLANCE)
        return self.world.outcome

    def _look(self):
        hero, seen = self.hero, []
        for one in self.world.agents_near(hero.at, _VIEW):
            if hero.is_hostile_to(one.id) and hero.surroundings.shot_is_clear(one.at):
                seen.append(Seen(one.id, one.at, self._threat_of(one)))
        return sorted(seen, key=lambda one: math.dist(one.at, hero.at))

    def _threat_of(self, monster):
        is_boss = self.rpg.sheet_of(monster.id).creature.rarity == "boss"
        if not is_boss or monster.phase != "wind_up":
            return 0
        ability = stroke_of(monster).ability
        is_blow = ability.damage > 0 and ability.delivery in ("swing", "direct")
        return ability.range + ability.blast + 1 if is_blow else 0

    def _prepare(self):
        character = self.rpg.character
        for item in self.rpg.inventory:
            worn = character.equipped.get(item.type)
            if item.type not in ("consumable", "flask", "ring", "weapon") and (
                not worn or len(worn.stats) < len(item.stats)
            ):
                return [Equip("hero", item.id)]
        if sum(character.talents.values()) < character.level:
            for name in self.build:
                if name in self.rpg.rules.talents and not talents.why_not_spend(
                    self.rpg.rules, character, name
                ):
                    return [Learn("hero", name)]
        return []

    def _decide(self, foes):
        hero = self.hero
        if hero.phase or hero.is_staggered:
            return []
        if hero.health < hero.max_health / 2 and self._is_ready("flask 1"):
            return [Use("hero", "flask 1")]
        if foes and self.rpg.mana_of(hero) < 10 and self._is_ready("flask 2"):
            return [Use("hero", "flask 2")]
        for foe in foes:
            if math.dist(foe.at, hero.at) < foe.threatens:
                return self._steer(offset((0, 0), self._bearing(foe.at) + 135, 1))
        is_hurt = hero.health < 0.7 * hero.max_health
        if foes and (not is_hurt or math.dist(foes[0].at, hero.at) < _NEAR or self._is_under_fire()):
            return self._fight(foes[0])
        if is_hurt:
            return [Use("hero", "flask 1")] if self._is_ready("flask 1") else self._steer((0, 0))
        return self._go(self._next_place())

    def _fight(self, foe):
        """As with a click on a monster, which the hero then follows and aims at by itself."""
        if foe.id not in self.world.agents:
            return self._steer((0, 0))
        foe = self.world.agents[foe.id]
        gap, abilities = math.dist(foe.at, self.hero.at), abilities_of(self.hero.spec)
        for name in (self.build[0], "attack"):
            if name in abilities and gap < abilities[name].range and self._is_ready(name):
                return [*self._steer((0, 0)), Aim("hero", self._bearing(foe.at)), Use("hero", name, foe.at)]
        return self._go(foe.at)

    def _next_place(self):
        hero = self.hero
        for drop in self.world.game_state.drops:
            if math.dist(drop.at, hero.at) < _NEAR and hero.surroundings.shot_is_clear(drop.at):
                self._passed.add(drop.at)
            if drop.at in self._passed and hero.surroundings.can_reach(drop.at):
                return drop.at
        if "boss" in self.world.game_state.done:
            return self.stairs
        (boss,) = self.world.level.missions["boss"].targets  # The map shows it.
        return self.world.agents[boss].at if boss in self.world.agents else self.stairs

    def _is_under_fire(self):
        return any(event.kind == "blow" and event.subject == "hero" for event in self.world.recent)

    def _is_ready(self, name):
        ability = abilities_of(self.hero.spec).get(name)
        is_rested = ability and supply_of(self.hero, name).ready <= self.world.frame
        return is_rested and not self.rpg.lacking(self.hero, ability)

    def _bearing(self, at):
        return math.degrees(math.atan2(at[1] - self.hero.at[1], at[0] - self.hero.at[0])) % 360

    def _steer(self, push):
        self._goal = None
        return [Steer("hero", push)]

    def _go(self, at):
        if self._goal and self.hero.path and math.dist(at, self._goal) < 1:
            return []
        self._goal = at
        return [Aim("hero", None), GoTo("hero", self.world.navigator.free_place(at, self.hero.radius))]
