"""Scripted players of `relics`. They press a player's buttons, and know only what the screen showed a moment ago.

They know the map, as one who has played before does.
"""

import json
import math
import random
from collections import deque
from typing import NamedTuple

from behaviours.expressions.functions import offset, towards
from runtime import World
from runtime.features.combat.blocks import block_of
from runtime.features.combat.missiles import Missiles
from runtime.features.combat.player.driver import SIGHTS, FighterDriver
from runtime.features.combat.sights import spread_share
from runtime.features.combat.timing import stroke_of
from runtime.features.combat.view.weapons import gear_of
from runtime.features.combat.weapons import recoil_of, supply_of
from runtime.features.missions.progress import quest_log
from runtime.player.controls.driver import degrees_between
from runtime.world.leaps import way_over
from tests.support.worlds import room

GLANCE = 3  # Frames from one look to the next.
REACTION = 15  # Frames: a quarter of a second. Turning to another target takes as long again.
AIM_ERROR = 2.5  # Degrees: the standard deviation of its hand.
LAPSES = 0.15  # The share of half seconds in which it heeds no warning.
VIEW = 18.6, 10.5  # Metres to the edges of the window, from a middle that leans
LEAN = 1.5  # this far towards the pointer.
LEVEL = "levels/highlands.json"
FIRE = "ability_1"
SPOTTER, SNIPER, FLANKER, MENDER, PLAIN, WARDEN = "dish", "rifle", "blades", "cross", "", "fortress"


class Seen(NamedTuple):
    """What the screen shows of one drone."""

    id: str
    gear: str
    at: tuple[float, float]
    velocity: tuple[float, float]
    is_shielded: bool


class Danger(NamedTuple):
    """A lane, a line or a ring that is about to hurt."""

    start: tuple[float, float]
    end: tuple[float, float]
    width: float

    def holds(self, point):
        length = math.dist(self.start, self.end)
        along = sum((p - s) * (e - s) for p, s, e in zip(point, self.start, self.end, strict=True))
        nearest = towards(self.start, self.end, min(max(along / length, 0), length)) if length else self.end
        return math.dist(point, nearest) < self.width + 0.45


def look(world, hero, ahead):
    middle, foes, dangers = offset(hero.at, hero.facing, LEAN + ahead), [], []

    def shows(at):
        return all(abs(own - mid) < half for own, mid, half in zip(at, middle, VIEW, strict=True))

    for foe in (one for one in world.agents.values() if one is not hero and shows(one.at)):
        is_shielded = bool((block := block_of(foe)) and foe.angle_to(hero.at) <= block.ability.block_angle)
        velocity = hero.surroundings.velocity_of(foe.id)
        foes.append(Seen(foe.id, gear_of(foe.spec), foe.at, velocity, is_shielded))
        if (stroke := stroke_of(foe)) and stroke.ability.delivery == "swing" and stroke.phase != "recovery":
            blow = stroke.ability
            end = offset(foe.at, foe.facing, blow.lunge * blow.active + blow.range * bool(blow.lunge))
            dangers.append(Danger(foe.at, end, blow.width if blow.lunge else blow.range))
    for shot in (one for one in Missiles.of(world).flying if one.team != hero.team):
        if shot.ability.blast:
            dangers.append(Danger(shot.end, shot.end, shot.ability.blast))
        elif shot.ability.speed < 16 and shows(at := towards(shot.start, shot.end, shot.flown)):
            dangers.append(Danger(at, shot.end, 0))
    return foes, dangers


class Stander:
    """One who goes where the quests lead, and stands with the trigger held when there is a drone to shoot."""

    order = ()  # The gear that it shoots first. Otherwise it takes the nearest.
    reach = 12

    def __init__(self, project, seed, errand=None):
        """With an `errand`, it walks to that point, and has won when no drone is left."""
        self.snapshot = self.world = World(project, seed=seed)
        self.hero, self.dice, self.errand = self.world.agents["seeker"], random.Random(seed), errand
        self.driver = FighterDriver(self, "seeker", lambda _: None)
        self.memory = deque(maxlen=REACTION // GLANCE + 1)
        self.target, self.turned, self.error, self.harm = None, 0, 0.0, 0.0
        self.held, self.kills = set(), []

    def send(self, command):
        self.world.send(command)
        self.world.apply_commands()

    def play(self, seconds=900):
        """Returns whether it won."""
        world = self.world
        while self.hero.id in world.agents and world.frame < seconds * 60 and not self.has_won:
            self.memory.append(look(world, self.hero, self.driver.look_ahead()))
            self.decide(*self.memory[0])
            health = self.hero.health
            for _ in range(GLANCE):
                self.driver.drive()
                world.step()
            self.harm += max(0, health - self.hero.health)
        return self.has_won

    @property
    def has_won(self):
        is_alone = list(self.world.agents) == ["seeker"]
        return is_alone if self.errand else self.world.outcome == "won"

    @property
    def rounds(self):
        return sum(supply_of(self.hero, "carbine")[:2])

    def decide(self, foes, dangers):
        can_hit = self.hero.surroundings.shot_is_clear
        near = [one for one in foes if self.gap(one) < self.reach and can_hit(one.at) and self.rounds]
        if not near:
            self.target = None
            self.hold(FIRE, False)
            self.hold(SIGHTS, False)
            self.driver.aim_at(None)
            self.driver.toggle("reload")
            self.driver.release("reload")
            self.travel(foes, dangers)
            return
        kept = [one for one in near if one.id == self.target and self.world.frame < self.turned + 30]
        foe = min(kept or near, key=self.rank)
        if foe.id != self.target:
            self.target, self.turned = foe.id, self.world.frame + REACTION
        if self.world.frame % REACTION == 0:
            self.error = self.dice.gauss(0, AIM_ERROR)
        ahead = REACTION / 60 + self.gap(foe) / 40
        at = foe.at[0] + foe.velocity[0] * ahead, foe.at[1] + foe.velocity[1] * ahead
        self.driver.aim_at(
            offset(self.hero.at, degrees_between(self.hero.at, at) + self.error, self.gap(foe))
        )
        self.fight(foe, dangers, self.world.frame >= self.turned)

    def rank(self, foe):
        place = self.order.index(foe.gear) if foe.gear in self.order else len(self.order)
        return foe.is_shielded and bool(self.order), place, self.gap(foe) - 3 * (foe.id == self.target)

    def fight(self, foe, dangers, is_on_target):
        self.driver.move((0, 0))
        self.hold(FIRE, is_on_target)

    def hold(self, action, is_down):
        if is_down or action in self.held:
            (self.driver.press if is_down else self.driver.release)(action)
        (self.held.add if is_down else self.held.discard)(action)

    def gap(self, foe):
        return math.dist(self.hero.at, foe.at)

    def walk(self, angle, dangers):
        self.driver.move((0, 0) if angle is None else offset((0, 0), angle, 1))

    def travel(self, foes, dangers):
        if self.world.frame % 6 or self.hero.is_aloft:
            return
        goal, hero = self.goal(foes), self.hero
        way = hero.surroundings.way_to(goal, partial=True)
        corner = next((one for one in way[1:] if math.dist(one, hero.at) > 0.3), goal)
        self.walk(degrees_between(hero.at, corner) if math.dist(hero.at, goal) > 0.3 else None, dangers)
        if corner == goal and way_over(hero) and not hero.surroundings.can_reach(goal):
            self.driver.press("jump")
            self.driver.release("jump")

    def goal(self, foes):
        """Supplies that it needs, or else a drone that it is after, or else the next quest's place."""
        world, hero = self.world, self.hero
        wanted = [
            thing.at
            for own, thing in world.level.things.items()
            if own in world.entities
            and ((thing.health and hero.health <= 60) or (thing.ability and self.rounds < 150))
            and math.dist(thing.at, hero.at) < (12 if self.rounds > 12 or thing.health else 99)
        ]
        wanted = wanted or [one.at for one in foes if self.rounds and (self.errand or one.gear == WARDEN)]
        if self.errand:
            if math.dist(hero.at, self.errand) < 1.5:  # It casts about for those that are left.
                self.errand = hero.surroundings.floor_near(offset(self.errand, self.dice.uniform(0, 360), 12))
            wanted = wanted or [self.errand]
        wanted = wanted or next(quest.places for quest in quest_log(world) if quest.state == "open")
        return min(wanted, key=lambda place: math.dist(place, hero.at))


class Skirmisher(Stander):
    """One who strafes, steps out of warnings, fires in bursts, spares a shield, and aims down the sights."""

    order = (SPOTTER, FLANKER, MENDER)
    reach = 14
    uses_sights = True
    side, lapses = 1, False

    def fight(self, foe, dangers, is_on_target):
        gap, hero = self.gap(foe), self.hero
        if self.world.frame % 30 == 0:
            self.side *= -1 if self.dice.random() < 0.35 else 1
            self.lapses = self.dice.random() < LAPSES
        turn = 55 if gap > 9 else 125 if gap < 4.5 else 90
        is_pressed = self.walk(degrees_between(hero.at, foe.at) + self.side * turn, dangers)
        self.hold(SIGHTS, self.uses_sights and gap > 7 and not (is_pressed or foe.is_shielded))
        spread = recoil_of(hero) * spread_share(hero, "carbine")
        is_steady = math.tan(math.radians(spread)) * gap < (1.0 if foe.gear == WARDEN else 0.6)
        self.hold(FIRE, is_on_target and is_steady and not foe.is_shielded)
        if foe.is_shielded and supply_of(hero, "carbine").loaded < 8:
            self.driver.press("reload")
            self.driver.release("reload")

    def walk(self, angle, dangers):
        """The safest way, and of those the nearest to the one that it wants. Returns whether it is in danger."""
        hero, dangers = self.hero, [] if self.lapses else dangers
        is_pressed = any(one.holds(hero.at) for one in dangers)
        self.hold("run", is_pressed)
        if dangers or self.target:

            def cost(turn):
                steps = [offset(hero.at, (angle or 0) + turn, far) for far in (0.7, 1.4, 2.2)]
                is_blocked = not hero.surroundings.can_slide_to(steps[0])
                return 9 * is_blocked + sum(one.holds(at) for one in dangers for at in steps), abs(turn)

            if angle is not None or is_pressed:
                angle = (angle or 0) + min(range(-180, 180, 30), key=cost)
        super().walk(angle, dangers)
        return is_pressed


def playing(base, **habits):
    return type(base.__name__, (base,), habits)


def against_warden(project, seed):
    """The tower's yard with no one else, for one who is whole and has 120 rounds. Returns it, and the way."""
    level, carbine = project.documents[LEVEL], project.documents["abilities/carbine.json"]
    seeker = {"id": "seeker", "archetype": "seeker", "at": [42.5 + seed % 3, 27.5]}
    changes = {
        "agents": [next(one for one in level["agents"] if one["id"] == "warden"), seeker],
        "things": [one for one in level["things"] if one["id"].startswith(("tower", "yard"))],
    }
    edits = {LEVEL: level | changes, "abilities/carbine.json": carbine | {"rounds": 120}}
    return project.edited(edits), (43.5, 14.5)


def against_squad(project, seed):
    """A field with some rocks, in which drones stand about the middle and look its way, more or less."""
    dice, rows = random.Random(seed), [list(row) for row in room(64, 48)]
    for x, y in ((dice.randrange(6, 56), dice.randrange(4, 42)) for _ in range(14)):
        if abs(x - 40) > 7 or abs(y - 24) > 7:
            rows[y][x : x + 2] = rows[y + 1][x : x + 2] = "##"
    squad = "drone", "spotter", "sniper", "flanker", "mender"
    places = dice.sample([[x + 0.5, y + 0.5] for x in range(36, 46, 3) for y in range(19, 31, 3)], len(squad))
    agents = [
        {"id": f"{kind}{number}", "archetype": kind, "at": at, "facing": dice.uniform(130, 230)}
        for number, (kind, at) in enumerate(zip(squad, places, strict=True))
    ]
    agents.append({"id": "seeker", "archetype": "seeker", "at": [3.5, dice.uniform(10, 38)]})
    carbine = project.documents["abilities/carbine.json"] | {"rounds": 240}
    level = {"tiles": ["".join(row) for row in rows], "agents": agents}
    return project.edited({LEVEL: level, "abilities/carbine.json": carbine}), (40.5, 24.5)


def each_for_itself(project):
    """The same drones with no calls, marks or repairs for each other, and yet each with a way to fight.

    The spotter has a bolt in place of its mark. The sniper has a spotter's eyes, and fires at what it sees.
    """
    files, edits = project.documents, {}
    for file, changes in {
        "archetypes/drone.json": {"reports": None},
        "archetypes/spotter.json": {"slots": {}, "abilities": ["bolt"]},
        "archetypes/sniper.json": {
            "reports": None,
            "sight": files["archetypes/spotter.json"]["sight"] | {"writes": {"seen": "quarry"}},
        },
    }.items():
        edits[file] = files[file] | changes
    for file, old, new in (
        ("trees/sniper.json", "is_marked(quarry)", "quarry"),
        ("trees/mender.json", "neediest_ally(14)", "neediest_ally(0)"),
    ):
        edits[file] = json.loads(json.dumps(files[file]).replace(old, new))
    return project.edited(edits)
