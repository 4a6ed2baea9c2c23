"""Plays the courtyard as a player would: it looks at the world, and gives only orders."""

import math
from itertools import product

from runtime import GiveOrder, SetGait
from runtime.features.combat.weapons import supply_of, weapon_of
from runtime.features.doors.game_fields import DoorState
from runtime.features.senses.perceiving import alertness_of

UNITS = ("scout", "runner", "rifleman")
WINCH, LEVER = (46.0, 31.0), (20.0, 25.5)


class Squad:
    def __init__(self, world):
        self.world = world
        self.send, self.step = world.send, world.step

    @property
    def units(self):
        return [self.world.agents[own] for own in UNITS if own in self.world.agents]

    @property
    def guards(self):
        return [agent for agent in self.world.agents.values() if agent.team == "guards"]

    def wait(self, done, seconds=60):
        """Until it is done, or the game is over. Returns whether it is done."""
        for _ in range(seconds * 60):
            if done() or self.world.outcome:
                break
            self.step()
        return bool(done())

    def walk(self, unit, point):
        self.send(GiveOrder(unit.id, "move", point))
        return self.wait(lambda: unit.id not in self.world.agents or math.dist(unit.at, point) < 0.5)

    def kill(self, own, gait="walk"):
        """The healthiest unit goes at a guard with its knife. Whoever is alerted is then fought by all."""
        for _ in range(300):
            if self.world.outcome:
                return
            first, *others = sorted(self.units, key=lambda unit: -unit.health)
            alert = [
                one
                for one in self.guards
                if alertness_of(one) == "alert" and first.surroundings.can_reach(one.at)
            ]
            if not alert and own not in self.world.agents:
                return
            victim = (
                min(alert, key=lambda one: math.dist(one.at, first.at), default=None)
                or self.world.agents[own]
            )
            self.send(
                SetGait(first.id, gait if math.dist(first.at, victim.at) < 12 and not alert else "walk")
            )
            for unit in (first, *others):
                self._order(unit, victim, bool(alert), first)
            self.step(20)

    def _order(self, unit, victim, is_fight, leader):
        supply = supply_of(unit, weapon_of(unit))
        if is_fight and (supply.loaded or supply.spare):
            if unit.keys["attack"] != victim.id:
                self.send(GiveOrder(unit.id, "attack", target=victim.id))
        elif (is_fight or unit is leader) and (unit.keys["on"], unit.keys["ability"]) != (victim.id, "knife"):
            self.send(GiveOrder(unit.id, "use", target=victim.id, ability="knife"))

    def open_the_gate(self):
        goer, holder = sorted(self.units, key=lambda unit: -unit.health)[:2]
        for unit in self.units:
            self.send(SetGait(unit.id, "walk"))
        self.walk(holder, WINCH)
        self.walk(goer, (24.5, 28.6))
        self.send(GiveOrder(goer.id, "move", LEVER))
        return self.wait(lambda: DoorState.of(self.world.game_state).unlocked)

    def sneak(self):
        """Tries each kill in several ways from a saved game, as a patient player would, and keeps the best."""

        def carefully(guards):
            saved, ways = self.world.save(), []
            health = sum(unit.health for unit in self.units)
            for wait, own, gait in product((0, 4, 9), [guard.id for guard in guards[:2]], ("walk", "crouch")):
                self._try(wait, own, gait)
                ways.append((sum(unit.health for unit in self.units), wait, own, gait))
                if ways[-1][0] >= health:
                    return
                self.world.restore(saved)
            self._try(*max(ways, key=lambda way: way[0])[1:])

        self._clear(carefully)

    def _try(self, wait, own, gait):
        self.step(60 * wait)
        self.kill(own, gait)
        self.step(90)
        self.kill(own)

    def _clear(self, attack):
        while not self.world.outcome and self.world.frame < 60 * 60 * 15:
            leader = max(self.units, key=lambda unit: unit.health)
            near = [guard for guard in self.guards if leader.surroundings.can_reach(guard.at)]
            if near:
                attack(sorted(near, key=lambda guard: math.dist(guard.at, leader.at)))
            elif len(self.units) < 2 or not self.open_the_gate():
                return
