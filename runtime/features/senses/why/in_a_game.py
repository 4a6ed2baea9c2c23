"""Why an agent in someone else's game does or does not see something.

Ranges and angles are worked out from the recorded poses. The game's answers about lines of sight are not
recorded, so the game is named only when nothing else can have been in the way.
"""

import math
from collections.abc import Iterator

import numpy as np

from behaviours.engine.clock import frames
from behaviours.engine.events import Event
from behaviours.senses.cones import eye_at
from behaviours.senses.perceiving import senses_of
from behaviours.senses.perception import Perception
from behaviours.senses.sight_settings import Sight
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief
from levels.vectors import lengths
from runtime.debugging.event_index import EventIndex, just_after
from runtime.debugging.why.lines import Line, Section
from runtime.features.senses.why import seeing, tuning
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.recording import Recording

_HIDDEN = "the game said that the line was blocked, or that {it} was too hard to see from there"


def has_skulks_senses(recording: Recording) -> bool:
    """Another engine may send archetypes, and see by rules of its own."""
    return recording.header is not None and any(one.name == "saw" for one in recording.header.built_in.events)


def is_disabled(event_index: EventIndex, own: str, moment: Moment) -> bool:
    states = event_index.snapshot_at(moment).agent_states
    return bool(states.state_of(own, moment).kept.get("disabled", {}).get(own))


class GameSight:
    """One agent's sight at one moment of a game's trace."""

    def __init__(self, event_index: EventIndex, own: str, moment: Moment) -> None:
        self._index, self._own, self._moment = event_index, own, moment

    def sections(self, but: str) -> Iterator[Section]:
        """About its target, or else the nearest that it looks for."""
        if senses_of(self._agent).sight and (other := self._target() or self._nearest()) and other != but:
            yield self.about(other)

    def about(self, other: str) -> Section:
        target, agent = self._target(), self._agent
        entity, sight = agent.world.entities.get(other), senses_of(agent).sight
        if entity is None or not agent.world.has_place(entity):
            lines = [Line(f"{other} is not in the world.")]
        elif sight is None or entity is agent:
            lines = [Line("An agent does not notice itself." if sight else f"{agent.id} has no sight.")]
        elif is_disabled(self._index, self._own, self._moment):
            lines = [Line(f"The game has turned off the senses of {agent.id}.")]
        elif other == target or other in (Perception.of(agent.state).in_sight or ()):
            where = f"{other} is {math.dist(agent.at, entity.at):.1f} m away, at {brief(entity.at)}."
            lines = [Line(where, place=entity.at), *seeing.untold(sight)]
            scores = tuning.latest_scores(self._index, self._own, self._moment)
            return Section(f"Sees {other}", lines + scores)
        else:
            lines = self._why_not(agent, sight, entity, target)
        return Section(f"Cannot see {other}, because", lines)

    @property
    def _agent(self) -> AgentView:
        return self._index.snapshot_at(self._moment).agents[self._own]

    def _target(self) -> str:
        """One that knows all that it sees can give up its target with no loss of sight."""
        latest, agent = self._latest_target(), self._agent
        sight = senses_of(agent).sight
        is_over = sight and sight.sees_all and latest not in (Perception.of(agent.state).in_sight or ())
        return "" if is_over else latest

    def _latest_target(self) -> str:
        recording, events = self._index.recording, self._index.events_of(self._own)
        if latest := events.latest(("saw", "lost", "spawn"), self._moment.event):
            return latest.subject if latest.kind == "saw" else ""
        state = recording.state(recording.checkpoint(self._moment.frame))
        return str(state.agent(self._own)[0].get("seen", "")) if self._own in state.rows else ""

    def _nearest(self) -> str:
        agent = self._agent
        world, (x, y) = agent.world, agent.at
        gaps = lengths(world.bodies.rows["x"] - x, world.bodies.rows["y"] - y)
        others = (world.entities.get(world.ids[row]) for row in np.argsort(gaps, kind="stable").tolist())
        placed = (one for one in others if one and one is not agent and world.has_place(one))
        return next((one.id for one in placed if not _ignores(agent, one)), "")

    def _why_not(self, agent: AgentView, sight: Sight, entity: EntityView, target: str) -> list[Line]:
        other, at = entity.id, entity.at
        if lines := _ignores(agent, entity) + _outside_cones(agent, entity):
            return lines
        if target and not sight.sees_all:
            return [Line(f"It is watching {target}, and keeps to one until it loses it.")]
        if self._has_looked_at(other, max(1, frames(sight.interval))):
            text = f"{other} is in range and in its cone, but {_HIDDEN.format(it=other)}."
        else:
            text = f"{other} is in range and in its cone. It may not have looked since, as it looks every "
            text += f"{sight.interval:g} s; or else {_HIDDEN.format(it=other)}."
        return [Line(text, place=at)]

    def _has_looked_at(self, other: str, period: int) -> bool:
        """Whether the other has been in its cone since before its last look, with nobody else in sight."""
        recording, now = self._index.recording, self._moment
        if (start := now.frame - period - 1) < recording.first:
            return False
        latest = self._index.events_of(self._own).latest(("saw", "lost", "disabled"), now.event)
        if latest and latest.frame >= start and latest.subject != other:
            return False
        for frame in range(start, now.frame):
            world = self._index.snapshot_at(recording.start_of(frame))
            agent, entity = world.agents.get(self._own), world.entities.get(other)
            if not (agent and entity) or _ignores(agent, entity) or _outside_cones(agent, entity):
                return False
        return True


def why_lost(event_index: EventIndex, loss: Event) -> Line:
    """A body that the game has moved by itself is recorded there only from the next frame."""
    recording, other = event_index.recording, loss.subject
    for moment in (just_after(loss), recording.start_of(min(loss.frame + 1, recording.end))):
        world = event_index.snapshot_at(moment)
        agent, entity = world.agents.get(loss.agent), world.entities.get(other)
        if entity is None:
            return Line(f"{other} has gone.")
        if agent is None or senses_of(agent).sight is None:
            return Line("")
        if lines := _ignores(agent, entity) + _outside_cones(agent, entity, keeping=True):
            return lines[0]
    if loss.number < recording.start_of(loss.frame).event:  # Between frames, by an edit, and not by a look.
        return Line("")
    return Line(f"It was still in its cone, but {_HIDDEN.format(it=other)}.")


def _ignores(agent: AgentView, other: EntityView) -> list[Line]:
    """Of a body with no tree, only the list of entities has the team and the tags."""
    if isinstance(other, AgentView) or not isinstance(other.source, dict):
        return seeing.ignores(agent, other)
    team, tags = other.source.get("team"), other.source.get("tags")
    if not isinstance(tags, list | tuple):
        return [Line(f"{other.id} is only drawn in the view: the game has not added it to the runner.")]
    return seeing.ignores_sort(agent, other, None if team is None else str(team), tuple(tags))


def _outside_cones(agent: AgentView, other: EntityView, keeping: bool = False) -> list[Line]:
    sight = senses_of(agent).sight
    by_cone = [
        seeing.out_of_reach(
            other, cone, eye_at(agent.at, agent.facing, cone), agent.facing + cone.turn, keeping
        )
        for cone in (sight.all_cones.values() if sight else ())
    ]
    return seeing.for_all_cones(sight, by_cone)
