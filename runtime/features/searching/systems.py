"""Starts searches at last sightings, spreads and clears their maps, and ends them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.engine.clock import frames
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import Point
from behaviours.keys.values import Key
from behaviours.projects.specs import AgentSpec
from behaviours.senses.perceiving import all_seen
from behaviours.senses.perception import Perception
from levels.grid import Grid
from runtime.features.searching.archetype_fields import Searcher, TeamSearch
from runtime.features.searching.looking import look_over
from runtime.features.searching.maps import SearchMap
from runtime.features.searching.occupancy import TRACE, Mask, Occupancy
from runtime.features.searching.search import Search, ground_of
from runtime.features.searching.traits import GOALS, STATE, SearchGoal, SearchTraits, goals_of
from runtime.features.things.rules import tile_of
from runtime.features.things.state import ThingListener
from runtime.features.things.traits import ThingTraits
from runtime.kernels.bodies import NOBODY
from runtime.paths.doors import Tile
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import SHOWN_FRAMES
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

LOOK_FRAMES = 6
_STILL = 0.2  # Metres a second, below which it had no heading.


class Sighting(msgspec.Struct):
    """A team's latest look at an enemy that it has in sight."""

    by: str
    whom: str
    at: Point
    velocity: Point
    frame: int


class SavedSearches(msgspec.Struct, omit_defaults=True):
    """What the feature saves, by team."""

    team_searches: dict[str, Search] = {}
    team_sightings: dict[str, Sighting] = {}


class Searching(SearchTraits, Feature, ThingListener):
    """The feature that runs each team's search. It knows of an enemy only what a member sees."""

    saved_type = SavedSearches

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._kept: dict[str, Key] = {}
        self.load(SavedSearches())

    def save(self) -> SavedSearches:
        return SavedSearches(dict(sorted(self.searches.items())), dict(sorted(self.sightings.items())))

    def load(self, saved: Any) -> None:
        self.searches: dict[str, Search] = saved.team_searches
        self.sightings: dict[str, Sighting] = saved.team_sightings
        self.members: dict[str, TeamSearch] = {}
        self._rows: NDArray[np.intp] | None = None
        self._maps = {team: search.as_map() for team, search in self.searches.items()}
        self._grounds: dict[str, tuple[Grid, tuple[Mask, Mask], dict[str, Tile]]] = {}

    def maps(self) -> dict[str, SearchMap]:
        return self._maps

    def adopt(self) -> None:
        self._grounds = {}

    def drop(self) -> None:
        self.reset()
        self.world.engine.kept.difference_update(self._kept.values())

    def reset(self) -> None:
        self.sightings = {}
        for team in sorted(self.searches):
            self.end(team, "called off")

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        self.members.pop(agent.id, None)
        self._rows = None
        if settings := Searcher.of(spec.archetype).team_search:
            self.members[agent.id] = settings
            for one in (STATE, GOALS):
                self._key(one, spec.archetype.team)

    def fit_thing(self, thing: EntityView) -> None:
        """A body searches no more."""
        self.members.pop(thing.id, None)

    def after_edit(self, agent: Agent, old: AgentSpec) -> None:
        for search in self.searches.values():
            if search.by == agent.id:
                search.settings = self.members.get(agent.id, search.settings)

    def removed(self, entity: EntityView) -> None:
        if self.members.pop(entity.id, None):
            self._rows = None
            self.set_goal(entity, None)

    def _key(self, spec: KeySpec, team: str) -> Key:
        engine, subject = self.world.engine, spec.subject(team)
        key = self._kept[subject] = engine.key_called(subject, spec)
        engine.kept.add(key)
        return key

    @property
    def rows(self) -> NDArray[np.intp]:
        """Of the members, in order."""
        if self._rows is None:
            self._rows = np.array(sorted(self.world.agents[own].row for own in self.members), np.intp)
        return self._rows

    def set_goal(self, agent: EntityView, at: Point | None, hiding_place: str = "") -> None:
        """Tells its team where it is going to search; or with None, that it no longer is."""
        team = agent.team or ""
        goals = [one for one in goals_of(self.world, team) if one.agent != agent.id]
        goals += [SearchGoal(agent.id, at, hiding_place)] if at else []
        self._key(GOALS, team).set(tuple(map(tuple, goals)), None, ("the search",))

    def start(
        self, agent: Agent, at: Point, way: Point, head_start: int, whom: str, cause: int | None
    ) -> None:
        """It replaces the team's last. The intruder was there `head_start` frames ago, going that `way`."""
        world, team, settings = self.world, agent.team or "", self.members[agent.id]
        if world.grid.blocker(*at):
            inside = (
                min(max(at[0], 0.0), world.grid.columns - 0.01),
                min(max(at[1], 0.0), world.grid.rows - 0.01),
            )
            at = world.navigator.free_place(inside, agent.radius)
        reach, speed = math.ceil(settings.range), math.sqrt(way[0] * way[0] + way[1] * way[1])
        heading = (way[0] / speed, way[1] / speed) if speed > _STILL else (0.0, 0.0)
        event = world.show("search_began", team, (agent.id, whom, at), cause)
        occupancy = Occupancy.starting_at(at, reach, world.grid.columns, world.grid.rows)
        search = Search(agent.id, settings, at, heading, world.frame, event, occupancy, whom)
        self.searches[team] = search
        self._grounds.pop(team, None)
        for _ in range(min(4 * reach, max(1, math.ceil(head_start / search.period)))):
            self._step(team, search)
        self._publish(team, search)
        self._announce(team, "searching", event)

    def end(self, team: str, how: str, by: str = "", cause: int | None = None) -> None:
        if search := self.searches.pop(team, None):
            detail = how, by, self.world.frame - search.began, self._maps.pop(team).share_left
            self._grounds.pop(team, None)
            self._announce(team, how, self.world.show("search_ended", team, detail, cause))

    def _announce(self, team: str, state: str, event: int) -> None:
        self._key(STATE, team).set(state, event)
        self._key(GOALS, team).set((), event)
        self.world.engine.resume_turn()

    def thing_added(self, thing: str) -> None:
        self._grounds = {}

    def thing_used(self, agent: Agent, thing: str, use: str, event: int) -> None:
        search = self.searches.get(agent.team or "") if agent.id in self.members else None
        if (
            search
            and thing in search.hiding
            and ThingTraits.of(self.world).placed[thing].kind.uses[use].fields.evicts
        ):
            search.hiding[thing].unseen, search.hiding[thing].is_searched = TRACE, True
            self._publish(agent.team or "", search)

    @system("senses", order=45)
    def run_searches(self) -> None:
        self._follow_sightings()
        for team, search in sorted(self.searches.items()):
            self._advance(team, search)

    def _follow_sightings(self) -> None:
        world, bodies, seeing = self.world, self.world.bodies, set()
        seen = bodies["seen"][self.rows]
        for row in self.rows[seen != NOBODY].tolist():
            agent, other = world.agent_in(row), world.agents.get(world.ids[bodies["seen"].item(row)])
            if other is None or not agent.is_hostile_to(other.id):
                continue
            seeing.add(team := agent.team or "")
            # Between its looks, the one that it sees may have gone out of view.
            if team not in self.sightings or self._since_look(row) == 0:
                velocity = bodies["vx"].item(other.row), bodies["vy"].item(other.row)
                self.sightings[team] = Sighting(agent.id, other.id, other.at, velocity, world.frame)
            if (search := self.searches.get(team)) and search.whom in ("", *all_seen(agent)):
                self.end(team, "found", agent.id, Perception.of(agent.state).noticed)
        for team in sorted(self.sightings.keys() - seeing):
            last = self.sightings.pop(team)
            settings = self.members.get(last.by)
            if settings and settings.from_sightings and last.whom in world.agents:
                agent = world.agents[last.by]
                cause = Perception.of(agent.state).noticed
                self.start(agent, last.at, last.velocity, world.frame - last.frame, last.whom, cause)

    def _since_look(self, row: int) -> int:
        return (self.world.frame + row) % max(1, int(self.world.bodies["look_period"][row]))

    def _advance(self, team: str, search: Search) -> None:
        world, age = self.world, self.world.frame - search.began
        if age >= frames(search.settings.seconds):
            return self.end(team, "old")
        if world.grid.solid[search.occupancy.box].shape != search.occupancy.layers[0].shape:
            return self.end(team, "called off")  # An edit has made the level smaller.
        is_step = world.frame >= search.next_step
        if not is_step and (age == 0 or age % LOOK_FRAMES):
            return None
        if is_step:
            self._step(team, search)
        for row in self.rows.tolist():
            if (agent := world.agent_in(row)).team == team and self._since_look(row) < LOOK_FRAMES:
                look_over(search.occupancy, agent, is_step)
        self._publish(team, search)
        return self.end(team, "exhausted") if search.is_exhausted else None

    def _step(self, team: str, search: Search) -> None:
        world, (down, across) = self.world, search.occupancy.box
        if team not in self._grounds or self._grounds[team][0] is not world.grid:
            things = ThingTraits.find(world)
            tiles = {thing.id: tile_of(thing) for thing in things.covers} if things else {}
            inside = {
                thing: (x, y)
                for thing, (x, y) in tiles.items()
                if across.start <= x < across.stop and down.start <= y < down.stop
            }
            self._grounds[team] = world.grid, ground_of(world, (down, across)), inside
        _, ground, hiding_places = self._grounds[team]
        search.step(ground, {thing: tile for thing, tile in hiding_places.items() if thing in world.entities})
        search.next_step = world.frame + search.period

    def _publish(self, team: str, search: Search) -> None:
        """Logs what has changed; and the whole, often enough that a past frame's recent events have it."""
        world, before, now = self.world, self._maps.get(team), search.as_map()
        if world.frame >= search.next_whole:
            before, search.next_whole = None, world.frame + SHOWN_FRAMES * 3 // 4
        elif before and before.is_like(now):
            return
        self._maps[team] = now
        world.show("search_map", team, now.packed(before), None)


FEATURES = (Searching,)
