"""Puts what happens to a hero into words."""

from collections import deque
from itertools import takewhile
from typing import NamedTuple

from behaviours.assets.ids import label_of
from behaviours.engine.clock import frames
from behaviours.engine.events import Event
from runtime.features.rpg.archetype_fields import CreatureField
from runtime.features.rpg.player.sheets import journal
from runtime.features.rpg.rules import title_of
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.view.colours import QUALITY_COLOURS
from runtime.features.rpg.view.town import COIN
from runtime.player.drawing.panels import BAD, DIM, GOOD, TEXT, WARM
from runtime.world.entities import Agent
from runtime.world.world import World

_KEPT = 200
_REPEAT_FRAMES = frames(3)
_TOLD = ("blow", "wound", "loot", "level_up", "mission", "coins", "bought", "sold", *journal.QUEST_EVENTS)
_HEAVY = 0.08  # Of the hero's health.


class LogLine(NamedTuple):
    """One message of the combat log."""

    text: str
    colour: str
    frame: int


def name_of(world: World, own: str) -> str:
    """What a player calls an agent, alive or dead."""
    one = world.agents.get(own) or world.level.agents.get(own)
    spec = one.spec if isinstance(one, Agent) else world.loaded.specs.get(own)
    kind = ((one and one.placement.archetype) or label_of(own).partition("~")[0] or own).replace("_", " ")
    creature = spec and CreatureField.of(spec.archetype).creature
    return (f"elite {kind}" if creature and creature.rarity == "elite" else kind).capitalize()


class CombatLog:
    """The latest messages about what has happened to the hero, read from the world's events."""

    def __init__(self, rpg: Rpg) -> None:
        self._rpg, self._hero, self._read = rpg, rpg.hero.id if rpg.hero else "", -1
        self.lines: deque[LogLine] = deque(maxlen=_KEPT)
        self._latest, self._times = "", 0
        self.killer = ""  # Whoever last hurt the hero.
        self.hit_hard_in = -1000  # The frame of the latest heavy blow to the hero.

    def catch_up(self) -> None:
        fresh = list(takewhile(lambda event: event.number > self._read, reversed(self._rpg.world.shown)))
        self._read = fresh[0].number if fresh else self._read
        own = [one for one in reversed(fresh) if one.kind in _TOLD]
        last = {event.subject: event for event in own if event.kind == "blow"}
        for event in own:
            if told := self._told(event, last.get(event.subject) is event):
                self._add(*told, event.frame)

    def _add(self, text: str, colour: str, frame: int) -> None:
        """A line that repeats is counted, so that a poison does not push out all else."""
        is_repeat = text == self._latest and frame - self.lines[-1].frame <= _REPEAT_FRAMES
        self._latest, self._times = text, self._times + 1 if is_repeat else 1
        if is_repeat:
            self.lines.pop()
            text += f" ×{self._times}"
        self.lines.append(LogLine(text, colour, frame))

    def _told(self, event: Event, is_last: bool) -> tuple[str, str] | None:
        world, kind = self._rpg.world, event.kind
        if kind == "blow" and self._hero in (event.subject, event.detail[4]):
            return self._blow(event, is_last and event.subject not in world.agents)
        if kind == "wound" and event.subject == self._hero and event.detail[1] <= -5:
            return f"You are healed for {-event.detail[1]:.0f}", GOOD
        if kind == "loot":
            return f"You pick up {event.subject}", QUALITY_COLOURS[event.detail[1]]
        if kind in ("coins", "bought", "sold") and (town := self._rpg.town):
            if kind == "coins":
                return f"You pick up {int(event.subject):,} {town.options.currency}", COIN
            return f"You {'buy' if kind == 'bought' else 'sell'} {event.subject} for {event.detail:,}", COIN
        if kind in journal.QUEST_EVENTS:
            return journal.news_of(self._rpg, event)
        if kind == "level_up":
            return f"You reach level {event.detail[1]}", WARM
        if (
            kind == "mission"
            and event.detail == "done"
            and (mission := world.level.missions.get(event.subject))
        ):
            return f"Done: {mission.title or label_of(mission.id)}", GOOD
        return None

    def _blow(self, event: Event, is_fatal: bool) -> tuple[str, str] | None:
        world, (_, amount, kind, note, by, name) = self._rpg.world, event.detail
        status = self._rpg.rules.statuses.get(name)  # If it is damage over time.
        harm = f"{max(1, amount):.0f}"
        if kind != "physical":
            harm += f" {kind}"
        if note:
            harm += f" ({note})"
        if event.subject == self._hero:
            who = name_of(world, by)
            if amount > 0:
                self.killer, hero = who, self._rpg.hero
                if hero and amount > _HEAVY * hero.max_health:
                    self.hit_hard_in = event.frame
                return (
                    f"{title_of(name, status)}: you take {harm}" if status else f"{who} hits you for {harm}",
                    BAD,
                )
            return (f"You dodge {who.lower()}", DIM) if note == "dodged" else None
        if status and not is_fatal:
            return None
        whom = name_of(world, event.subject).lower()
        if amount <= 0:
            return f"{whom.capitalize()} {'dodges' if note == 'dodged' else f'is immune to {kind}'}", DIM
        return (f"You slay {whom} with {harm}", TEXT) if is_fatal else (f"You hit {whom} for {harm}", DIM)
