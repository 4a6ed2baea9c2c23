"""The suspicion meter: sight fills it, other things raise and calm it, and it sets the level of alert."""

from __future__ import annotations

from behaviours.bodies.body import Body
from behaviours.keys.values import Key
from behaviours.senses.levels import (
    choices_for,
    index_at,
    index_named,
    limits_of,
    meter_for,
    next_down,
)
from behaviours.senses.perceiving import level_index, senses_of
from behaviours.senses.perception import Perception
from behaviours.senses.settings import Senses
from behaviours.senses.suspicion_settings import ANY_NOISE, Alarm, Suspicion


def take_news(agent: Body, is_crossing: bool) -> None:
    """Sight or time has moved its meter by a step, or out of its level."""
    meter, cause = senses_of(agent).suspicion, Perception.of(agent.state).noticed
    assert meter is not None
    if not is_crossing:
        return report(agent, meter)
    reading, was = _reading(agent), meter.ladder[level_index(agent)].at
    if reading < was and (meter.levels or meter.noises):  # It may never have seen anyone.
        cause = agent.world.log.add_for(agent.id, "stirred", "time passing", (was, reading))
    return _put(agent, meter, reading, _settled(agent, meter, reading), cause)


def alarm(agent: Body, by: Alarm, cause: int) -> None:
    """Raises the meter at once, if that is something that alerts this agent."""
    meter = senses_of(agent).suspicion
    if meter and by in meter.alerted_by:
        index = _named(meter, meter.alerted_to)
        if index >= level_index(agent):
            reading = min(max(meter_for(meter.ladder, index), _reading(agent)), meter.ladder[-1].at)
            _put(agent, meter, reading, index, cause)


def hear(agent: Body, kind: str, nearness: float, cause: int) -> None:
    """`nearness` is 1 at the noise's source, and 0 as far off as it carries."""
    meter = senses_of(agent).suspicion
    if meter and (effect := meter.noises.get(kind) or meter.noises.get(ANY_NOISE)):
        amount = effect.by * (effect.faint + (1 - effect.faint) * nearness)
        change(agent, amount, f"the {kind}", cause, effect.up_to)


def change(agent: Body, amount: float, reason: str, cause: int | None, up_to: str | None = None) -> None:
    """Raises the meter, or with a negative amount calms it. Nothing happens to an agent that has none.

    `reason` is for Why, such as "the body of guard_2". It does not raise the meter past the threshold of
    the level `up_to`, so `math.inf` takes it to that level, or to its highest. Mind whose turn it then is
    in the log.
    """
    if (meter := senses_of(agent).suspicion) is None:
        return
    levels, before, index = meter.ladder, _reading(agent), level_index(agent)
    if amount <= 0:
        after = max(before + amount, min(before, levels[_floor(agent)].at))
    elif index <= (highest := _named(meter, up_to)):
        # Like a sighting, it starts the calming of the present level afresh.
        after = max(before, min(max(before, levels[index].at) + amount, meter_for(levels, highest)))
    else:
        return
    if after != before:
        _put(agent, meter, after, _settled(agent, meter, after), cause, reason)


def set_level(agent: Body, index: int, reason: str, cause: int | None, reading: float | None = None) -> None:
    """Puts it at a level, beneath its floor too. The meter goes to `reading`, or else to that level's."""
    meter = senses_of(agent).suspicion
    assert meter is not None
    before, after = _reading(agent), meter_for(meter.ladder, index) if reading is None else reading
    if (after, index) != (before, level_index(agent)):
        agent.world.bodies.set(agent.row, alert_floor=min(index, _floor(agent)))
        _put(agent, meter, after, index, cause, reason)


def take_write(agent: Body, key: Key) -> None:
    """Something other than a sense has written a key that shows the meter or the level, and so sets it."""
    meter, value = senses_of(agent).suspicion, key.value
    assert meter is not None
    levels, reason = meter.ladder, f"a write to {key.spec.name}"
    if key.spec.type.values:
        if value in (choices := choices_for(levels, key.spec.type.values, bool(meter.levels))):
            set_level(agent, choices.index(value), reason, key.written)
    elif isinstance(value, float) and value == value:
        reading = min(max(value, 0.0), levels[-1].at)
        is_under_floor = reading < levels[_floor(agent)].at
        index = index_at(levels, reading) if is_under_floor else _settled(agent, meter, reading)
        set_level(agent, index, reason, key.written, reading)
        if key.spec.scope == "agent":  # A shared one has yet to reach the others.
            report(agent, meter)


def follow_levels(agent: Body, before: Suspicion) -> None:
    """After its settings have changed. It keeps to the level of the same name, or else goes by the meter."""
    meter, cells = senses_of(agent).suspicion, agent.world.bodies.cells
    assert meter is not None
    was = cells["alert_level" if before.levels else "alertness"][agent.row]
    index, floor = (index_named(meter.ladder, before.ladder[one].name) for one in (was, _floor(agent)))
    index = index_at(meter.ladder, _reading(agent)) if index is None else index
    _place(agent, meter, index, min(index, floor or 0))


def fit_level(agent: Body) -> None:
    """Sets the columns that follow from its level, which a saved state does not hold."""
    if meter := Senses.of(agent.bound_archetype).suspicion:
        _place(agent, meter, level_index(agent), _floor(agent))


def _reading(agent: Body) -> float:
    return float(agent.world.bodies.cells["suspicion"][agent.row])


def _floor(agent: Body) -> int:
    return int(agent.world.bodies.cells["alert_floor"][agent.row])


def _named(meter: Suspicion, name: str | None) -> int:
    """With no such level, the highest."""
    index = index_named(meter.ladder, name)
    return len(meter.ladder) - 1 if index is None else index


def _settled(agent: Body, meter: Suspicion, reading: float) -> int:
    """The level that it comes to from its present one, when the meter holds this."""
    levels, index = meter.ladder, level_index(agent)
    while (lower := next_down(levels, index, _floor(agent))) < index and reading <= levels[lower].at:
        index = lower
    return max(index, index_at(levels, reading))


def _put(
    agent: Body, meter: Suspicion, reading: float, index: int, cause: int | None, reason: str = ""
) -> None:
    was, log = level_index(agent), agent.world.log
    if reason:
        cause = log.add_for(agent.id, "stirred", reason, (_reading(agent), reading), cause)
    agent.world.bodies.cells["suspicion"][agent.row] = reading
    _place(agent, meter, index, max(_floor(agent), meter.ladder[index].floor if index > was else 0))
    if index != was:
        Perception.of(agent.state).stirred = cause = log.add_for(
            agent.id, "mood", meter.ladder[index].name, None, cause
        )
    elif not reason:
        log.turn_to(agent.id)
    _fill(agent, meter, cause if reason else None)


def _place(agent: Body, meter: Suspicion, index: int, floor: int) -> None:
    agent.world.bodies.set(
        agent.row,
        alertness=meter.ladder[index].mood,
        alert_level=index if meter.levels else 0,
        alert_floor=floor,
        **limits_of(meter, index, floor),
    )


def report(agent: Body, meter: Suspicion) -> None:
    """Brings its keys up to date."""
    agent.world.log.turn_to(agent.id)
    _fill(agent, meter, None)


def _fill(agent: Body, meter: Suspicion, cause: int | None) -> None:
    """With no `cause`, the keys' is its latest change of level."""
    cause = Perception.of(agent.state).stirred if cause is None else cause
    agent.fill(meter.writes.level, int(10 * _reading(agent) + 1e-9) / 10, cause, "suspicion")
    if (label := meter.writes.state) and agent.mind:
        levels = (senses_of(agent).suspicion or meter).ladder  # They may follow the key just written.
        choices = choices_for(levels, agent.mind.keys[label].spec.type.values, bool(meter.levels))
        agent.fill(label, choices[level_index(agent)], cause, "suspicion")
