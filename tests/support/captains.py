"""Scripted players of the courtyard's mill and farm.

Each looks twice a second at what the screen shows, and gives only a player's orders. None loads a save.
"""

import math
import random
from itertools import product

from runtime import GiveOrder, SetGait, World
from runtime.features.combat.missiles import Missiles
from runtime.features.combat.weapons import abilities_of, armour_against, supply_of, weapon_of
from runtime.features.missions.progress import quest_log
from runtime.features.senses.perceiving import alertness_of
from runtime.features.squads.commands import ChooseSquad
from runtime.kernels.geometry import line_is_clear

LOOK_EVERY = 30  # Frames.
DAWDLES = {"mill": 20 * 60, "farm": 4 * 60}  # The most that it waits before its first order.
GIVE_UP_AT = 11 * 60 * 60


class Idler:
    """Chooses a squad, and then does nothing."""

    def __init__(self, project, level, seed, squad=None):
        self.world = World(project, level, seed)
        if squad:
            self.world.send(ChooseSquad(squad))
        # Or each seed would meet the patrols, and look at the waves, at the same moments.
        self.world.step(1 + random.Random(seed).randrange(DAWDLES[level]))

    @property
    def units(self):
        return [one for one in self.world.agents.values() if one.spec.archetype.player]

    @property
    def foes(self):
        return [one for one in self.world.agents.values() if one.team == "guards"]

    @property
    def zone(self):
        return self.world.level.zones[quest_log(self.world)[0].mission.zone]

    @property
    def flag(self):
        return self.world.entities["flag"].at

    def play(self):
        """Returns "won", "lost", or None after eleven minutes."""
        for _ in self.plan():
            if self.world.outcome or self.world.frame >= GIVE_UP_AT:
                break
            self.world.step(LOOK_EVERY)
        return self.world.outcome

    def plan(self):
        while True:
            self.look()
            yield

    def look(self):
        pass

    def order(self, unit, kind, point=None, target=None, ability=None):
        self.world.send(GiveOrder(unit.id, kind, point, target, ability))

    def move(self, unit, point):
        if math.dist(unit.at, point) > 0.3 and tuple(unit.keys["moves"]) != (point,):
            self.order(unit, "move", point)

    def attack(self, unit, foe):
        """With a knife, once its gun is empty."""
        if not supply_of(unit, weapon_of(unit)).is_spent:
            if unit.keys["attack"] != foe.id:
                self.order(unit, "attack", target=foe.id)
        elif (unit.keys["ability"], unit.keys["on"]) != ("knife", foe.id):
            self.order(unit, "use", target=foe.id, ability="knife")

    def gait(self, gait, units=None):
        for unit in self.units if units is None else units:
            if unit.gait != gait:
                self.world.send(SetGait(unit.id, gait))


class Rusher(Idler):
    """Sprints at the nearest enemy that is between it and the goal, and otherwise to the flag."""

    def look(self):
        self.gait("sprint")
        for unit in self.units:
            near = [
                one for one in self.foes if alertness_of(one) == "alert" or math.dist(one.at, unit.at) < 9
            ]
            if foe := min(near, key=lambda one: math.dist(one.at, unit.at), default=None):
                self.attack(unit, foe)
            else:
                self.move(unit, self.flag)


class Runner(Idler):
    """Sprints to the flag and stands there. Its units shoot back by themselves."""

    def look(self):
        self.gait("sprint")
        for index, unit in enumerate(self.units):
            self.move(unit, (self.flag[0] + 0.8 * (index - 1), self.flag[1]))


class Defender(Idler):
    """Keeps each unit behind the crates that face the enemy. It dodges, heals, throws and restocks."""

    position = None  # The corner and size of the ground that it holds, if that is not the zone.

    def look(self):
        foes = [
            one for one in self.foes if alertness_of(one) == "alert" and math.dist(one.at, self.flag) < 20
        ]
        lobs = [one.end for one in Missiles.of(self.world).flying if one.ability.blast]
        taken = []
        for unit in self.units:
            is_safe = all(math.dist(unit.at, end) > 2.5 for end in lobs)
            if is_safe and (unit.keys["ability"] or self.throw(unit, foes) or self.heal(unit, foes)):
                taken.append(unit.at)
            elif not (is_safe and not foes and self.restock(unit)):
                taken.append(post := self.post_for(unit, foes, lobs, taken))
                self.fight_from(unit, post, foes)

    def fight_from(self, unit, post, foes):
        is_there = math.dist(unit.at, post) < 0.35
        self.gait("walk" if is_there else "sprint", [unit])
        weapon = "knife" if supply_of(unit, weapon_of(unit)).is_spent else weapon_of(unit)
        reach = 5 if weapon == "knife" else abilities_of(unit.spec)[weapon].range
        open_to_it = [
            one
            for one in foes
            if math.dist(one.at, unit.at) < reach
            and unit.surroundings.shot_is_clear(one.at)
            and not armour_against(one.spec, weapon)
        ]
        if open_to_it and (is_there or weapon == "knife"):
            self.attack(unit, min(open_to_it, key=lambda one: one.health + 5 * math.dist(one.at, unit.at)))
        elif not is_there:
            self.move(unit, post)
        elif unit.keys["attack"]:  # Or it would leave its cover to get a shot.
            self.order(unit, "stop")

    def post_for(self, unit, foes, lobs, taken):
        (left, top), (wide, deep) = self.position or (self.zone.at, self.zone.size)
        grid = self.world.grid

        def danger(post):
            guns = [
                one for one in foes if math.dist(one.at, post) < 14 and one.surroundings.shot_is_clear(post)
            ]
            beside = sum(grid.low_cover[int(post[1]) + y, int(post[0]) + x] for x, y in _SIDES)
            return (
                3 * len(guns)
                + 10 * sum(math.dist(post, end) < 2.5 for end in lobs)
                + 20 * sum(math.dist(post, other) < 0.9 for other in taken)
                + 0.5 * math.dist(post, unit.at)
                - 1.5 * beside
            )

        return min(
            ((left + x + 0.5, top + y + 0.5) for x, y in product(range(int(wide)), range(int(deep)))),
            key=danger,
        )

    def is_ready(self, unit, name):
        supply = name in abilities_of(unit.spec) and supply_of(unit, name)
        return supply and not supply.is_spent and supply.ready <= self.world.frame

    def throw(self, unit, foes):
        """At whoever stands still with the most health round him, if that is more than one man's."""
        for name in (name for name in ("grenade", "powder_keg") if self.is_ready(unit, name)):
            ability = abilities_of(unit.spec)[name]

            def worth(foe):
                near = (one for one in foes if math.dist(one.at, foe.at) < 2)
                return sum(
                    one.health for one in near if line_is_clear(self.world.grid.shielding, *foe.at, *one.at)
                )

            targets = (
                one
                for one in foes
                if math.dist(one.at, unit.at) < ability.range
                and all(math.dist(one.at, own.at) > ability.blast + 0.4 for own in self.units)
            )
            if (foe := max(targets, key=worth, default=None)) and worth(foe) > 90:
                self.order(unit, "use", foe.at, ability=name)
                return True
        return False

    def heal(self, unit, foes):
        if not self.is_ready(unit, "bandage"):
            return False
        hurt = (one for one in self.units if one.max_health - one.health >= 40)
        within = (one for one in hurt if not foes or math.dist(one.at, unit.at) < 1.6)
        if patient := min(within, key=lambda one: one.health, default=None):
            self.order(unit, "use", target=patient.id, ability="bandage")
        return bool(patient)

    def restock(self, unit):
        for own, thing in self.world.level.things.items():
            is_wanted = thing.ability in abilities_of(unit.spec) or (
                thing.health and unit.health < unit.max_health - 30
            )
            if is_wanted and own in self.world.entities and self.world.level_name == "farm":
                self.gait("sprint", [unit])
                self.move(unit, thing.at)
                return True
        return False


_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Infiltrator(Defender):
    """Takes the mill by the ford and the postern. The hunter silences whoever would raise the alarm."""

    def plan(self):
        for unit in self.units:
            self.order(unit, "hold_fire")
        yield from self.walk((13.5, 32.5))
        yield from self.wait_until_he_leaves("lane")
        yield from self.walk((25.8, 34.9))
        yield from self.snipe("lane")
        yield from self.walk((33.5, 29.6))
        yield from self.snipe("runner")
        yield from self.ambush((35, 33), (4, 1))
        yield from self.hold()

    @property
    def is_found_out(self):
        near = (one for one in self.foes if any(math.dist(one.at, own.at) < 10 for own in self.units))
        return any(alertness_of(one) == "alert" for one in near)

    def walk(self, point):
        """It ends with them crouching there."""
        self.gait("walk")
        places = {unit: (point[0] + 0.8 * (index - 1), point[1]) for index, unit in enumerate(self.units)}
        for _ in range(80):
            if self.is_found_out or all(math.dist(unit.at, place) < 0.6 for unit, place in places.items()):
                break
            for unit, place in places.items():
                self.move(unit, place)
            yield
        self.gait("crouch")

    def wait_until_he_leaves(self, own):
        """For the east, with his back turned."""
        while (foe := self.world.agents.get(own)) and not self.is_found_out:
            if 32 < foe.at[0] < 36 and math.cos(math.radians(foe.facing)) > 0.7:
                return
            yield

    def snipe(self, own):
        """It waits for the guard to come near, unless he stands still."""
        for _ in range(120):
            hunter, foe = self.world.agents.get("hunter"), self.world.agents.get(own)
            if not hunter or not foe or self.is_found_out:
                return
            if math.dist(hunter.at, foe.at) < 9 or not foe.patrol:
                self.attack(hunter, foe)
            yield

    def ambush(self, corner, size):
        """One shot brings the yard out to the crates there. When no more come, it goes for the flag."""
        for unit in self.units:
            self.order(unit, "fire_at_will")
        self.position, quiet = (corner, size), 0
        standoff = 0
        while left := self.in_the_way():
            standoff = standoff + 1 if len(left) == 1 else 0
            if standoff > 12:  # He has dug in, and it is three against one.
                yield from self.hunt(left[0].id)
                continue
            self.look()
            quiet = 0 if any(map(self.is_coming, left)) else quiet + 1
            if quiet > 12 and self.units:
                yield from self.provoke(left)
                quiet = 0
            yield
        self.position = None

    def hunt(self, own):
        while foe := self.world.agents.get(own):
            for unit in self.units:
                if not armour_against(foe.spec, weapon_of(unit)):
                    self.attack(unit, foe)
            yield

    def hold(self):
        return super().plan()

    def in_the_way(self):
        """One lone guard who keeps his distance is not."""
        left = [one for one in self.foes if math.dist(one.at, self.flag) < 8.5 or self.is_coming(one)]
        return [] if len(left) == 1 and math.dist(left[0].at, self.position[0]) > 8 else left

    def is_coming(self, foe):
        return alertness_of(foe) == "alert" and "long_rifle" not in abilities_of(foe.spec)

    def provoke(self, foes):
        unit = max(self.units, key=lambda one: (weapon_of(one) == "rifle", one.health))
        foe, rounds = min(foes, key=lambda one: math.dist(one.at, unit.at)), supply_of(unit, weapon_of(unit))
        while foe.id in self.world.agents and unit.id in self.world.agents and not self.is_found_out:
            if supply_of(unit, weapon_of(unit)).loaded < rounds.loaded:
                return
            self.attack(unit, foe)
            yield


class Breacher(Infiltrator):
    """Takes the mill by the weir, and through the cracked wall."""

    def plan(self):
        for unit in self.units:
            self.order(unit, "hold_fire")
        yield from self.snipe("hound")
        for point in ((3.5, 20.5), (3.0, 5.5), (15.5, 5.5)):
            yield from self.walk(point)
        yield from self.wait_until_he_leaves("north")
        yield from self.walk((31.5, 6.0))
        yield from self.snipe("north")
        yield from self.walk((39.5, 3.5))
        if sapper := self.world.agents.get("sapper"):
            self.order(sapper, "use", (39.5, 7.6), ability="powder_keg")
            yield from range(4)
        yield from self.ambush((38, 3), (3, 1))
        yield from self.hunt("bugler")  # The bell has brought soldiers enough.
        yield from self.hold()
