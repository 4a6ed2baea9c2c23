"""The sense that finds trails."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.engine.clock import frames
from behaviours.projects.specs import AgentSpec
from behaviours.senses import suspicion
from runtime.features.trails.agent_fields import Known, TrailKnowledge
from runtime.features.trails.archetype_fields import TrailFields
from runtime.features.trails.finding import Find, finds_of, known_to, tracking_of
from runtime.features.trails.marks import Mark
from runtime.features.trails.traits import TrailTraits, marks_of
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView, EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

_PERIOD, _TURNS = 4, 3  # Every so many frames, one in so many agents looks.


class Tracker(Feature):
    """The feature that runs all agents' tracking."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._rows: set[int] = set()

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return TrailTraits.is_wanted(project, loaded)

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        (self._rows.add if TrailFields.of(spec.archetype).tracking else self._rows.discard)(agent.row)

    def removed(self, entity: EntityView) -> None:
        self._rows.discard(entity.row)

    def fit_thing(self, thing: EntityView) -> None:
        self.removed(thing)

    def reset(self) -> None:
        self._rows.clear()

    def load(self, saved: None) -> None:
        self.reset()

    @system("senses", order=25, every=_PERIOD / 60)
    def look(self) -> None:
        world = self.world
        turn = world.frame // _PERIOD % _TURNS
        agents = [world.agent_in(row) for row in sorted(self._rows) if row % _TURNS == turn]
        finds = finds_of(world, agents)
        for agent in agents:
            if find := finds.get(agent.id):
                _report(agent, find)


def come_to_know(agent: Agent, mark: Mark, quiet_for: int) -> None:
    """Makes all that there is of its trail, up to the end of the mark's stretch, no news to the agent."""
    world, trails = agent.world, marks_of(agent.world).trails
    known = dict(known_to(agent))
    for gone in sorted(known.keys() - trails.keys()):
        del known[gone]
        world.log.add_for(agent.id, "knows_trail", gone)
    stretch = max(mark.stretch, known[mark.trail].stretch if mark.trail in known else 0)
    known[mark.trail] = Known(stretch, world.frame - 1, world.frame + quiet_for)
    TrailKnowledge.of(agent.state).known_trails = known
    world.log.add_for(agent.id, "knows_trail", mark.trail, tuple(known[mark.trail]))


def _report(agent: Agent, find: Find) -> None:
    world, mark, sense = agent.world, find.mark, tracking_of(agent)
    assert sense is not None
    come_to_know(agent, mark, frames(sense.again_after))
    cause = world.log.add("found_mark", mark.kind, mark.frame, None)
    event = world.log.add("smelt_trail" if find.is_smelt else "saw_trail", mark.left_by, mark.at, cause)
    agent.fill(sense.writes.kind, mark.kind, event)
    agent.fill(sense.writes.left_by, mark.left_by if mark.left_by in world.entities else None, event)
    agent.fill(sense.writes.found_at, mark.at, event)
    if sense.raises_by:
        suspicion.change(agent, sense.raises_by, mark.title, event, sense.up_to)
