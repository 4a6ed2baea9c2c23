"""The weather at any frame, which follows from the level and the seed alone."""

import hashlib
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from behaviours.engine.clock import frames
from levels.weather import Kind, Spell, Weather

_CLEAR = Spell("clear")


class Conditions(NamedTuple):
    """The weather in one frame. While it turns, it is a mix of kinds."""

    shares: tuple[tuple[Kind, float], ...]  # They add up to 1.
    sight: float
    hearing: float

    @classmethod
    def of(cls, spell: Spell) -> "Conditions":
        return cls(((spell.kind, 1.0),), *spell.effects)

    @property
    def kind(self) -> Kind:
        """That of which there is most."""
        return max(self.shares, key=lambda one: one[1])[0]

    def turned(self, into: "Conditions", passed: int, length: int) -> "Conditions":
        """After so many frames of a change that takes `length`."""
        if passed >= length:
            return into
        part, shares = max(0, passed) / length, dict[Kind, float]()
        for conditions, weight in ((into, part), (self, 1 - part)):
            for kind, share in conditions.shares:
                shares[kind] = shares.get(kind, 0.0) + share * weight
        # In whole hundredths, so that what is cached by them is made again only now and then.
        return Conditions(
            tuple(one for one in shares.items() if one[1] > 0),
            round(self.sight + (into.sight - self.sight) * part, 2),
            round(self.hearing + (into.hearing - self.hearing) * part, 2),
        )


class Forecast:
    """The timetable of a level's spells in one run."""

    def __init__(self, weather: Weather, seed: int) -> None:
        self.weather, self.seed = weather, seed
        self._spells = weather.spells or (_CLEAR,)
        self._length = sum(frames(spell.seconds) for spell in self._spells)
        self._cycles: dict[int, tuple[list[Spell], list[int]]] = {}

    def spell_of(self, kind: Kind) -> Spell:
        """The level's first of that kind, or else the usual one."""
        return next((spell for spell in self._spells if spell.kind == kind), Spell(kind))

    def at(self, frame: int) -> Conditions:
        spell, began = self._spell_at(frame)
        change = frames(min(self.weather.change, spell.seconds))
        if not began or frame - began >= change:
            return Conditions.of(spell)
        return Conditions.of(self._spell_at(began - 1)[0]).turned(Conditions.of(spell), frame - began, change)

    def _spell_at(self, frame: int) -> tuple[Spell, int]:
        """With the frame in which it began."""
        number, passed = divmod(max(0, frame), self._length)
        spells, starts = self._cycle(number if self.weather.shuffled else 0)
        index = bisect_right(starts, passed) - 1
        return spells[index], number * self._length + starts[index]

    def _cycle(self, number: int) -> tuple[list[Spell], list[int]]:
        if number not in self._cycles:
            rest = list(range(1, len(self._spells)))
            if self.weather.shuffled:  # By a hash, so that no dice are rolled and no library has a say.
                rest.sort(key=lambda index: hashlib.sha256(f"{self.seed} {number} {index}".encode()).digest())
            spells = [self._spells[index] for index in (0, *rest)]
            if len(self._cycles) > 3:
                self._cycles.clear()
            self._cycles[number] = spells, [0, *accumulate(frames(spell.seconds) for spell in spells)]
        return self._cycles[number]
