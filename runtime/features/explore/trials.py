"""One exploring run: the player tries a few things, hides, and waits for the level to settle."""

import math
from collections.abc import Callable
from random import Random

import msgspec

from behaviours.assets.files import Document
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from runtime.features.explore.archetype_fields import settings_of
from runtime.features.explore.detectors import FROZEN_SECONDS, is_thinking
from runtime.features.explore.findings import Sighting
from runtime.features.explore.player import Player, Steps
from runtime.features.explore.posts import is_at_post, walks_a_patrol
from runtime.features.explore.setting import Setting
from runtime.features.explore.tactics import MOVES, NOISES
from runtime.features.explore.vitals import SAMPLE
from runtime.features.explore.watching import Watch
from runtime.scenarios.conduct import as_time
from runtime.scenarios.coverage import Mark
from runtime.world.command import read_command

_TENTH = FRAMES_A_SECOND // 10  # Inputs come at whole tenths of a second, which read well in a file.
_SURVEY_SECONDS = 40
_LEAST_STAND = 20 * FRAMES_A_SECOND  # One that is left in peace for less may only have been pausing.
_LEAST_WAIT = 6  # Seconds.
# Many runs are quiet, since a general alarm wipes out what one noise or glimpse has left wrong.
_TACTICS_IN_A_RUN = 1, 1, 1, 2, 2, 3, 5
_MOST_HIDES = 3
_SPARE = 30  # Seconds that the fuss may take to die down, before an agent's time to return begins.


class Opening(msgspec.Struct, frozen=True):
    """The start of an earlier run, up to the frame by which it had covered something new."""

    seed: int
    leaps: bool
    inputs: tuple[Document, ...] = ()
    frames: int = 0


class Trial(msgspec.Struct, frozen=True):
    """A run to be made. Number 0 is the survey, in which the player does nothing."""

    number: int
    dice: str
    opening: Opening
    keepers: frozenset[str] = frozenset()
    weights: dict[str, float] = {}  # By tactic.
    interest: dict[str, int] = {}  # How much each tree has left to cover.
    covered: frozenset[Mark] = frozenset()


class Outcome(msgspec.Struct, frozen=True):
    """What came of a trial."""

    inputs: tuple[Document, ...] = ()
    frames: int = 0
    sightings: tuple[Sighting, ...] = ()
    marks: frozenset[Mark] = frozenset()
    is_over: bool = False  # The game was decided, or an error ended it.
    tried: tuple[tuple[str, int, bool], ...] = ()  # Each tactic, when it ended, and whether it covered more.
    keepers: frozenset[str] = frozenset()  # Of the survey: those that it shows to have a post.


def run_trial(setting: Setting, trial: Trial, stopped: Callable[[], bool] = bool) -> Outcome:
    """Raises `Stopped`."""
    opening = trial.opening
    world = setting.world(opening.seed, opening.inputs)
    # An invariant is about what a player could do, which leaping is not.
    watch = Watch(world, trial.keepers, () if opening.leaps else setting.invariants, stopped)
    if trial.number == 0:
        return _survey(watch)
    player = Player(world, Random(trial.dice), opening.leaps, trial.interest, setting.noises_in(world))
    return _Playing(watch, player, trial).play()


def _survey(watch: Watch) -> Outcome:
    """An agent has a post if, left alone, it walks its patrol or stands where it was put."""
    world, keepers, roamers = watch.world, set[str](), set[str]()
    while world.frame < frames(_SURVEY_SECONDS) and not watch.is_over:
        watch.step()
        for agent in filter(is_thinking, world.agents.values()) if world.frame % SAMPLE == 0 else ():
            if agent.spec.archetype.player or watch.signs.of[agent.id].disturbed > 0 or not agent.placed:
                continue
            has_stayed = math.dist(agent.at, agent.placement.at) < 0.25
            if not has_stayed:
                roamers.add(agent.id)
            if walks_a_patrol(agent) or (not has_stayed and is_at_post(agent) and agent.patrol):
                keepers.add(agent.id)
            elif agent.id in roamers:
                keepers.discard(agent.id)
            elif world.frame >= _LEAST_STAND:
                keepers.add(agent.id)
    marks = frozenset(watch.marker.marks(()))
    return Outcome((), world.frame, tuple(watch.sightings), marks, keepers=frozenset(keepers))


class _Playing:
    """The loop of one trial, which turns the player's steps into inputs."""

    def __init__(self, watch: Watch, player: Player, trial: Trial) -> None:
        self._watch, self._world, self._player, self._trial = watch, watch.world, player, trial
        self._inputs = list(trial.opening.inputs)
        self._covered = set(trial.covered)
        self._tried: list[tuple[str, int, bool]] = []

    def play(self) -> Outcome:
        player, dice, watch = self._player, self._player.dice, self._watch
        self._wait(self._trial.opening.frames or frames(dice.uniform(0.1, 5)))
        self._perform(player.enter())
        count = dice.choice(_TACTICS_IN_A_RUN)
        if player.leaps and count > 2 and not self._trial.opening.frames:
            self._perform(player.send_a_double())
        for _ in range(4 * count):  # Many tactics find nothing to do in a given level.
            if len(self._tried) < count and not watch.is_over:
                self._try_something()
        self._settle()
        marks = frozenset(watch.marker.marks(()))
        return Outcome(
            tuple(self._inputs),
            self._world.frame,
            tuple(watch.sightings),
            marks,
            watch.is_over,
            tuple(self._tried),
        )

    def _try_something(self) -> None:
        player, dice, before = self._player, self._player.dice, len(self._inputs)
        own = dice.choice(characters) if (characters := player.characters) else None
        if (target := player.target(own)) is None:
            return
        names = [*NOISES, *(MOVES if own else ())]
        name = dice.choices(names, [self._trial.weights.get(one, 1.0) for one in names])[0]
        self._perform(
            MOVES[name](player, target, own) if own and name in MOVES else NOISES[name](player, target)
        )
        if len(self._inputs) > before:
            marks = set(self._watch.marker.marks(()))
            self._tried.append((name, self._world.frame, not marks <= self._covered))
            self._covered |= marks

    def _settle(self) -> None:
        """The player keeps out of sight, until all have gone back to their business or had time to."""
        world, watch, hides = self._world, self._watch, 0
        keepers = (one for one in world.agents.values() if one.id in watch.keepers)
        times = [settings_of(one.spec.archetype).returns_within for one in keepers]
        end, quiet = world.frame + frames(max([FROZEN_SECONDS, *times]) + _SPARE), 0
        while world.frame < end and not watch.is_over and (quiet < _LEAST_WAIT or not watch.is_settled()):
            seen = {
                watch.signs.of[one.id].sees
                for one in world.agents.values()
                if watch.signs.has_enemy_in_sight(one)
            }
            exposed = [one for one in self._player.characters if one.id in seen]
            if exposed and hides < _MOST_HIDES:
                hides, quiet = hides + 1, 0
                for character in exposed:
                    self._perform(self._player.hide(character))
            elif exposed and quiet > _SPARE:
                return  # There will be no peace.
            self._wait(FRAMES_A_SECOND)
            quiet += 1

    def _perform(self, steps: Steps) -> None:
        """It gives up once one of its characters is out of play."""
        characters = self._player.characters
        while not self._watch.is_over and all(self._world.agents.get(one.id) is one for one in characters):
            if (step := next(steps, None)) is None:
                return
            if isinstance(step, dict):
                self._give(step)
            else:
                self._wait(frames(step))

    def _give(self, fields: Document) -> None:
        """One that the world refuses has changed nothing and would spoil a scenario, so it is not kept."""
        world, time = self._world, as_time(self._world.frame)
        world.send(read_command(fields, world.project))
        self._watch.step()
        first = next((one for one in self._watch.frame.happenings if one.kind in ("reject", "sent")), None)
        if first is None or first.kind != "reject":
            self._inputs.append({"time": time, **fields})
        self._wait(0)

    def _wait(self, count: int) -> None:
        """And on to the next tenth of a second."""
        end = -(-(self._world.frame + count) // _TENTH) * _TENTH
        while self._world.frame < end and not self._watch.is_over:
            self._watch.step()
