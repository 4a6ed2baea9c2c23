"""Why an agent is as alert as it is, has the target that it has, and has senses with such numbers."""

from collections.abc import Iterator

from behaviours.assets.wording import first_few
from behaviours.engine.events import Event
from behaviours.keys.types import shown
from behaviours.senses.bindings import number_at
from behaviours.senses.levels import next_down
from behaviours.senses.perceiving import senses_of
from behaviours.trace.trace import Moment
from behaviours.trace.words import seconds
from runtime.debugging.event_index import EventIndex, just_after
from runtime.debugging.why.causes import Causes
from runtime.debugging.why.explainer import RECENT
from runtime.debugging.why.lines import Line, Section, beneath
from runtime.features.senses.perceiving import level_of

_MOST_SCORES = 8


def scoring(event_index: EventIndex, event: Event) -> Line:
    """The scores of a look, and what came of them."""
    (scores, rival), target = event.detail, event.subject
    ranked = sorted(scores, key=lambda pair: (pair[1] is None, -(pair[1] or 0)))
    listed = first_few([f"{other} {shown(score)}" for other, score in ranked], _MOST_SCORES)
    agent = event_index.snapshot_at(just_after(event)).agents.get(event.agent)
    sight = senses_of(agent).sight if agent else None
    by = f" by “{sight.choose}”" if sight else ""
    if not target:
        outcome = "One with no score is never its target"
    elif sight and rival:
        outcome = f"It keeps to {target}, who has been beaten for {seconds(event.frame - rival[1])}"
        outcome += f" of the {sight.switch_after:g} s that it takes"
    elif sight and dict(scores)[target] < ranked[0][1]:
        outcome = f"It keeps to {target}, who is not beaten by {sight.switch_margin:.0%}"
    else:
        outcome = f"Its target is {target}"
    return Line(f"{event.agent} scored those in sight{by}: {listed}. {outcome}.", event)


def latest_scores(event_index: EventIndex, own: str, moment: Moment) -> list[Line]:
    sight = senses_of(event_index.snapshot_at(moment).agents[own]).sight
    event = event_index.events_of(own).latest(("scored",), moment.event) if sight and sight.choose else None
    return [scoring(event_index, event)] if event else []


def alertness(event_index: EventIndex, own: str, moment: Moment) -> Iterator[Section]:
    """For one whose levels are named, or that something other than sight has lately stirred."""
    agent, events = event_index.snapshot_at(moment).agents[own], event_index.events_of(own)
    meter, level = senses_of(agent).suspicion, level_of(agent)
    stirred = events.latest(("stirred",), moment.event) if meter else None
    if stirred and stirred.frame < moment.frame - RECENT:
        stirred = None
    if not (meter and level and (meter.levels or stirred)):
        return
    levels, cells = meter.ladder, agent.world.bodies.cells
    index, floor = levels.index(level), cells["alert_floor"][agent.row]
    text = f"Its suspicion is {cells['suspicion'][agent.row]:.2g}."
    if meter.levels and index + 1 < len(levels):
        text += f" At {levels[index + 1].at:g} it would be {levels[index + 1].name}."
    if (lower := next_down(levels, index, floor)) < index:
        text += f" At {levels[lower].at:g} it would be {levels[lower].name}."
    elif index:
        setter = next((one.name for one in levels if one.floor >= floor), level.name)
        text += f" It calms down no further, since it has been {setter}."
    causes, mood = Causes(event_index, own), events.latest(("mood",), moment.event)
    lines = [Line(text), *causes.trace(mood, 4)]
    if stirred and (mood is None or stirred.number > mood.number):
        lines += causes.trace(stirred, 3)
    yield Section(f"Is {level.name}", lines)


def bound_numbers(event_index: EventIndex, own: str, moment: Moment) -> Iterator[Section]:
    world = event_index.snapshot_at(moment)
    agent, lines = world.agents[own], []
    if not agent.spec.bindings or (tree := world.tree_snapshot(own)) is None:
        return
    kind, keys, causes = agent.bound_archetype, tree.keys, Causes(event_index, own)
    for binding in agent.spec.bindings:
        key, used = keys[binding.key], number_at(kind, binding.path)
        text = f"Its {binding.words} is {shown(used)}, from {binding.key}"
        if used != key.value:
            text += f", since it cannot be that key's {shown(key.value)}"
        lines.append(Line(f"{text}.", is_mistake=used != key.value))
        lines += beneath(causes.trace(event_index.recording.event(key.written), 1))
    yield Section("Its senses follow keys", lines)
