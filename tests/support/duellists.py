"""Scripted players of `duel`. They press a player's buttons, and know only what the screen showed a moment ago."""

import math
import random
from collections import deque
from itertools import cycle
from typing import NamedTuple

from runtime import World
from runtime.features.combat.blocks import block_of
from runtime.features.combat.player.driver import FighterDriver, slots_of
from runtime.features.combat.stamina import stamina_of
from runtime.features.combat.timing import stroke_of

REACTION = 15  # Frames: a quarter of a second.
LAPSES = 0.1  # The share of wind-ups that a fencer fails to answer.
TIMING = 0.07  # Seconds: the standard deviation of its dodges.
LONGEST = 180 * 60  # Frames. A fight that lasts longer is not won.


class Seen(NamedTuple):
    """What the screen shows of one foe."""

    id: str
    at: tuple[float, float]
    phase: str
    lands_in: float  # Seconds, by how full its warning is.
    reach: float
    is_violet: bool
    is_open: bool  # It is down or staggered, or has only just finished a heavy swing.


def look(world, hero):
    foes = []
    for foe in world.agents.values():
        if hero.is_hostile_to(foe.id):
            phase = "reeling" if foe.is_staggered else "blocking" if block_of(foe) else foe.phase
            if (stroke := stroke_of(foe)) and not stroke.ability.is_defence:
                blow = stroke.ability
                lands_in = blow.wind_up * (1 - stroke.share) if phase == "wind_up" else 0.0
                is_open = phase == "recovery" and blow.recovery * (1 - stroke.share) > 0.4
                reach = blow.range + blow.lunge * blow.active
                foes.append(Seen(foe.id, foe.at, phase, lands_in, reach, blow.unblockable, is_open))
            else:
                is_open = foe.pose in ("stagger", "knocked_down")
                foes.append(Seen(foe.id, foe.at, "" if stroke else phase, 0.0, 0.0, False, is_open))
    return sorted(foes, key=lambda foe: math.dist(foe.at, hero.at))


class Player:
    """The base of a player, who has the hero's controls. It walks up to the foes, and then fights."""

    def __init__(self, project, level, seed):
        self.snapshot = self.world = World(project, level, seed)
        self.hero, self.dice = self.world.agents["hero"], random.Random(seed)
        self.driver = FighterDriver(self, "hero", lambda _: None)
        self.buttons = {name: action for action, name in slots_of(self.hero).items()}
        self.sights = deque(maxlen=REACTION + 1)
        self.has_met = False
        self.world.step(self.dice.randrange(300))

    def send(self, command):
        self.world.send(command)
        self.world.apply_commands()

    def play(self):
        """Returns whether it won."""
        while self.world.outcome is None and self.world.frame < LONGEST:
            self.sights.append(look(self.world, self.hero))
            if foes := self.sights[0]:
                self.has_met |= self.gap(foes[0]) < 2.5
                self.fight(foes)
            self.driver.drive()
            self.world.step()
        return self.world.outcome == "won"

    def fight(self, foes):
        raise NotImplementedError

    def gap(self, foe):
        return math.dist(self.hero.at, foe.at)

    def tap(self, name):
        self.driver.press(self.buttons[name])
        self.driver.release(self.buttons[name])

    def push(self, point, turn=0.0):
        angle = math.atan2(point[1] - self.hero.at[1], point[0] - self.hero.at[0]) + math.radians(turn)
        self.driver.move((math.cos(angle), math.sin(angle)))

    def close_to(self, foe, gap):
        """Round whatever is in the way."""
        if self.gap(foe) <= gap:
            self.driver.move((0, 0))
        elif self.world.frame % 6 == 0:
            way = self.hero.surroundings.way_to(foe.at, partial=True)
            self.push(way[1] if len(way) > 1 else foe.at)


class Looper(Player):
    """One who presses the same keys over and over, or any at random, whatever the foe does.

    Once the foe is near it stands still, and faces as it last did, unless it `chases`.
    """

    def __init__(self, project, level, seed, keys, chases=False, is_random=False):
        super().__init__(project, level, seed)
        keys = [key for key in keys if key in self.buttons]
        self.keys = iter(lambda: self.dice.choice(keys), None) if is_random else cycle(keys)
        self.chases, self.beat, self.due = chases, self.dice.randint(4, 30), 0

    def fight(self, foes):
        if self.chases or not self.has_met:
            self.driver.aim_at(foes[0].at)
            self.close_to(foes[0], 1.3)
        else:
            self.driver.move((0, 0))
        if self.has_met and self.world.frame >= self.due:
            self.tap(next(self.keys))
            self.due = self.world.frame + self.beat + self.dice.randint(-2, 2)


class Fencer(Player):
    """One who blocks a red warning, dodges a violet one, and strikes when the foe is open."""

    def __init__(self, project, level, seed, blocks=True, dodges=True):
        super().__init__(project, level, seed)
        self.blocks, self.dodges = blocks and "block" in self.buttons, dodges and "roll" in self.buttons
        self.answers = {}  # By foe, while it attacks: how early it will dodge, or None for a lapse.
        self.is_blocking = False

    def fight(self, foes):
        attacking = [one for one in foes if one.phase in ("wind_up", "active") and one.reach]
        self.answers = {one.id: self.answers.get(one.id, self._answer()) for one in attacking}
        threats = [
            one for one in attacking if self.gap(one) < one.reach + 0.9 and self.answers[one.id] is not None
        ]
        threat = min(threats, key=lambda one: one.lands_in, default=None)
        self.driver.aim_at((threat or foes[0]).at)
        dodges = threat and self.dodges and (threat.is_violet or not self.blocks)
        self._hold(bool(threat and self.blocks and not dodges))
        if threat is None:
            self._press(foes[0])
        elif dodges:
            self.push(threat.at, 80)
            if threat.lands_in - REACTION / 60 < self.answers[threat.id]:
                self.answers[threat.id] = -math.inf
                self.tap("roll")
        elif self.blocks:
            self.driver.move((0, 0))
        else:
            self.push(threat.at, 150)

    def _answer(self):
        return None if self.dice.random() < LAPSES else self.dice.gauss(0.1, TIMING)

    def _hold(self, is_blocking):
        if is_blocking != self.is_blocking:
            self.is_blocking = is_blocking
            (self.driver.press if is_blocking else self.driver.release)(self.buttons["block"])

    def _press(self, foe):
        """It keeps enough stamina to defend itself."""
        left = stamina_of(self.hero)
        is_fresh = left is None or left > 38
        is_open = foe.is_open
        self.close_to(foe, 1.45 if is_fresh and (is_open or foe.phase == "blocking") else 1.9)
        if is_fresh and not self.hero.phase and self.gap(foe) < 1.8:
            if is_open:
                self.tap("sword")
            elif foe.phase == "blocking" and self.gap(foe) < 1.6:
                self.tap("kick")
