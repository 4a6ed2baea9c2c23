"""The levels of alert through which a suspicion meter takes an agent."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from behaviours.senses.suspicion_settings import Suspicion

ALERTNESS = ("idle", "suspicious", "alert")
IDLE, SUSPICIOUS, ALERT = range(3)
_ABOVE_ZERO = 1e-300
_APART = 0.01  # The least between two thresholds, which keys could otherwise make equal.


class Level(NamedTuple):
    """One level of alert, with the others that it names as indexes."""

    name: str
    at: float
    mood: int  # One of `ALERTNESS`, for whatever knows only those.
    calm_after: float | None = None
    falls_to: int = 0
    floor: int = 0  # The highest that it, or any level below it, sets.
    colour: str | None = None


def levels_of(meter: Suspicion) -> tuple[Level, ...]:
    """From the lowest, which is at 0."""
    named = sorted(((name, one) for name, one in meter.levels.items() if one), key=lambda pair: pair[1].at)
    levels = [] if named and named[0][1].at == 0 else [Level(ALERTNESS[IDLE], 0.0, IDLE)]
    if not named:
        levels.append(Level(ALERTNESS[SUSPICIOUS], _ABOVE_ZERO, SUSPICIOUS))
        levels.append(Level(ALERTNESS[ALERT], meter.alert_at, ALERT, meter.calm_after))
    indexes = {level.name: index for index, level in enumerate(levels)}
    for name, one in named:
        index = indexes[name] = len(levels)
        usual = IDLE if index == 0 else ALERT if name == named[-1][0] else SUSPICIOUS
        mood = ALERTNESS.index(one.shown_as) if one.shown_as else usual
        at = max(one.at, levels[-1].at + _APART) if levels else 0.0
        falls_to = indexes.get(one.falls_to or "", index)
        falls_to = falls_to if falls_to < index else max(0, index - 1)
        floor = max(indexes.get(one.floor or "", 0), levels[-1].floor if levels else 0)
        levels.append(Level(name, at, mood, one.calm_after, falls_to, floor, one.colour))
    return tuple(levels)


def index_named(levels: tuple[Level, ...], name: str | None) -> int | None:
    return next((index for index, level in enumerate(levels) if level.name == name), None)


def index_at(levels: tuple[Level, ...], meter: float) -> int:
    """Of the highest level whose threshold the meter has reached."""
    return max(0, sum(level.at <= meter for level in levels) - 1)


def next_down(levels: tuple[Level, ...], index: int, floor: int) -> int:
    """The level that one calms down to, which is itself if it cannot."""
    return min(index, max(levels[index].falls_to, floor))


def meter_for(levels: tuple[Level, ...], index: int) -> float:
    """What the meter holds when it is put at a level. One that any suspicion reaches is half way up."""
    return levels[index + 1].at / 2 if levels[index].at == _ABOVE_ZERO else levels[index].at


def limits_of(meter: Suspicion, index: int, floor: int) -> dict[str, float]:
    """The columns by which the kernel runs the meter while the agent is at a level."""
    levels = meter.ladder
    level, lower = levels[index], levels[next_down(levels, index, floor)]
    return {
        "level_at": level.at,
        "next_at": levels[index + 1].at if index + 1 < len(levels) else math.inf,
        "falls_at": lower.at,
        "calming": (level.at - lower.at) / level.calm_after if level.calm_after else meter.decay,
    }


def choices_for(levels: tuple[Level, ...], values: tuple[str, ...], by_name: bool) -> tuple[str, ...]:
    """The value of an enum that stands for each level: that of its name if all have one, or else in order."""
    names = tuple(level.name for level in levels)
    return names if by_name and set(names).issubset(values) else values[: len(names)]
