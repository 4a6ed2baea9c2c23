"""Steps a project's agents in a game that has its own bodies."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, cast

import msgspec

from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.problems import Report, quoted, unknown
from behaviours.embedding.agents import Agent
from behaviours.embedding.loading import Tree
from behaviours.embedding.runner import Runner
from behaviours.hosted import saving
from behaviours.hosted.bodies import GameBody, GameThing
from behaviours.hosted.levels import Level, read_agent
from behaviours.hosted.project import OWN_FIELDS_ADVICE, AgentTree, Kind, Project
from behaviours.hosted.world import GameWorld
from behaviours.keys.types import Point, checked_point
from behaviours.projects.placements import PatrolFields, PlacedAgent, Placement, checked_patrol
from behaviours.senses.feeling import feel_harm
from behaviours.senses.hearing import NOISE, make_noise
from behaviours.senses.perceiving import level_index, senses_of
from behaviours.senses.sight_settings import ConeShape


class GameRunner(Runner):
    """A runner whose agents have bodies in your game, and so can move and sense."""

    def __init__(self, project: Project, game: Any, seed: int = 0, reload: bool = False) -> None:
        """`game` has those of the methods of `Game` that the project needs. The rest is as for `Runner`."""
        given = project.supplied.game
        if not isinstance(game, loaded_for := given if isinstance(given, type) else type(given)):
            raise TypeError(f"the project was loaded for a {loaded_for.__name__}, and this is {game!r}")
        super().__init__(seed, reload)
        self._project = project
        self._world = GameWorld(project, game, self._engine, self.view, self._latest)
        self._checked: dict[Any, Any] = {}  # A spec for each plan whose shared keys agree with the others'.
        self.extensions.append(self._world)

    def add_level(
        self, level: Level, only: Iterable[str] | None = None, hosts: Mapping[str, Any] | None = None
    ) -> None:
        """Adds its patrols and zones, and its agents and things, or those whose ids are in `only`.

        The game must have a body for each already. `hosts` are your own objects for its agents, by id.
        """
        self._check_between_frames()
        placed = [*level.placed, *level.things]
        wanted = dict.fromkeys(placed if only is None else only)
        for own in wanted:
            if own not in level.placed and own not in level.things:
                raise ValueError(unknown("id in the level", own, placed))
            self._check_new(own)
            self._world.game.pose(own)
        self._world.patrols |= level.patrols
        self._world.zones |= level.zones
        for own in filter(wanted.__contains__, placed):
            if thing := level.things.get(own):
                self.add_thing(own, thing.tags, thing.radius)
            else:
                self._spawn(level.placed[own], level.file, (hosts or {}).get(own))

    def add_patrol(self, name: str, points: Iterable[Any], mode: str = "loop") -> None:
        """Each point is a pair of numbers, or as in a level's file: `{"at": …, "wait": …, "facing": …}`."""
        if name in self._world.patrols:
            raise ValueError(f"there is a patrol called {quoted(name)} already")
        report = Report()
        raw = [point if isinstance(point, dict) else checked_point(point) for point in points]
        fields = read_struct({"points": raw, "mode": mode}, PatrolFields, "add_patrol", (name,), report)
        report.raise_errors()
        self._world.patrols[name] = checked_patrol(cast(PatrolFields, fields))

    def spawn(self, id: str, archetype: str | None = None, host: Any = None, **fields: Any) -> Agent | None:
        """Adds an agent, wherever the game has its body. `fields` are those that a level could give it.

        Returns None for one that has no tree, such as the player. Raises `BadInput`.
        """
        self._check_between_frames()
        self._check_new(id)
        (at, facing), report = self._world.game.pose(id), Report()
        raw = {"id": id, "archetype": archetype, "at": at, "facing": facing} | fields
        raw = msgspec.json.decode(msgspec.json.encode(raw, enc_hook=tuple))
        placed = read_agent(raw, "spawn", (), self._world.patrols, report)
        known = (*Placement.__struct_fields__, *self._project.agent_fields)
        for name in (name for name in fields if name not in known):
            report.error("spawn", (name,), f"{unknown('field', name, known)} ({OWN_FIELDS_ADVICE})")
        report.raise_errors()
        return self._spawn(cast(PlacedAgent, placed), "spawn", host)

    def add_thing(self, id: str, tags: Iterable[str] = (), radius: float = 0.25) -> None:
        """Adds something with no team and no mind, which agents can see and walk to."""
        self._check_between_frames()
        self._check_new(id)
        world = self._world
        ((x, y), facing), thing = world.game.pose(id), GameThing(world, id, world.next_row)
        thing.tags = (tags,) if isinstance(tags, str) else tuple(tags)
        world.enter(thing, _length(radius, "radius"))
        world.bodies.set(thing.row, x=x, y=y, facing=facing)

    def despawn(self, id: str) -> None:
        """Takes out an agent or a thing. Keys that held it become unset, and moves towards it fail."""
        self._check_between_frames()
        if _checked_id(id) not in self._world.entities:
            raise ValueError(unknown("agent or thing", id, self._world.entities))
        if id in self.agents:
            self.remove(self.agents[id])
        else:
            self._world.leave(self._world.entities[id], self._engine.log.add_for(id, "gone", id))

    def add(self, id: str, tree: Tree, host: Any = None, team: str = "") -> Agent:
        if not isinstance(tree, AgentTree):
            self._check_new(id)
        return super().add(id, tree, host, team)

    def noise(self, at: Any, loudness: float, kind: str = NOISE, by: str = "") -> None:
        """It carries `loudness` metres. `by` is the agent that makes it, whom those that hear it remember."""
        make_noise(self._world, checked_point(at), _length(loudness, "loudness"), str(kind), None, str(by))
        self._engine.resume_turn()

    def hurt(self, id: str, amount: float, by: str = "", origin: Any = None) -> None:
        """Tells an agent's sense of damage. `origin` is by default where the attacker is, or else itself."""
        agent = self._body(id)
        at = self._world.entities.get(by, agent).at if origin is None else checked_point(origin)
        feel_harm(agent, _length(amount, "amount"), by, at, None)
        self._engine.resume_turn()

    def fields(self, id: str) -> Document:
        """All that its archetypes and its placement give it, as their files have it."""
        agent = self._body(id)
        return self._latest(agent.placement.archetype, agent.overrides).fields

    def radius(self, id: str) -> float:
        return self._body(id).radius

    def path(self, id: str) -> list[Point]:
        """The corners that it has still to walk."""
        return self._body(id).path

    def cones(self, id: str) -> list[ConeShape]:
        """Its fields of view, the main one first. Each has a `range`, a `half_angle` and a `turn`."""
        sight = senses_of(self._body(id)).sight
        return list(sight.all_cones.values()) if sight else []

    def suspicion(self, id: str) -> tuple[float, str]:
        """Its meter, and the name of its level of alert. With no meter, 0 and ""."""
        agent = self._body(id)
        if (meter := senses_of(agent).suspicion) is None:
            return 0.0, ""
        return self._world.bodies.cells["suspicion"][agent.row], meter.ladder[level_index(agent)].name

    def step(self, frames: int = 1) -> None:
        self._world.is_new_step = True
        super().step(frames)

    def restore(
        self, state: Document, trees: Iterable[Tree] = (), hosts: Mapping[str, Any] | None = None
    ) -> None:
        """It finds the project's trees itself. Put the game's own bodies back before the next step."""
        for archetype, overrides in saving.kinds_in(state):
            self._latest(archetype, overrides)
        self._world.is_restoring = True
        try:
            super().restore(state, trees, hosts)
        finally:
            self._world.is_restoring = False

    def _latest(self, archetype: str | None, overrides: Document) -> Kind:
        """With any edits that have been made. Raises `BadInput`."""
        kind = self._project.kind(archetype, overrides, "saved state", (), report := Report())
        if kind and kind.tree:
            tree = cast(AgentTree, self._revisions.latest[self._revisions.take(kind.tree)])
            kind = tree.project.kind(archetype, overrides, "saved state", (), report)
        report.raise_errors()
        return cast(Kind, kind)

    def _spawn(self, placed: PlacedAgent, file: str, host: Any) -> Agent | None:
        world, report, placement = self._world, Report(), placed.placement
        kind = self._project.kind(placement.archetype, placed.overrides, file, placed.place, report)
        report.raise_errors()
        assert kind is not None
        spec = self._latest(placement.archetype, placed.overrides).spec
        if kind.spec.plan not in self._checked:
            self._project.check_together([*self._checked.values(), kind.spec], report)
            report.raise_errors()
            self._checked[kind.spec.plan] = kind.spec
        (x, y), facing = world.game.pose(placement.id)
        body, agent = GameBody(world, placement.id, world.next_row), None
        body.placement, body.overrides = placement, placed.overrides
        world.enter(body, spec.archetype.radius)
        world.fit(body, spec)
        world.bodies.set(body.row, x=x, y=y, facing=facing, health=spec.archetype.health)
        if kind.tree:
            agent = self.add(body.id, kind.tree, host, spec.archetype.team)
            body.mind = agent._mind
            for label, value in body.own_values().items():
                body.mind.keys[label].value = value
            world.write(body, spec.keys, None)
        if follower := world.senses.fit(body):
            follower.start()
        return agent

    def _check_new(self, own: str) -> None:
        if _checked_id(own) in self._world.entities or own in self.agents:
            raise ValueError(f"there is something called {quoted(own)} already")

    def _body(self, own: str) -> GameBody:
        if _checked_id(own) not in self._world.agents:
            raise ValueError(unknown("agent", own, self._world.agents))
        return self._world.agents[own]


def _checked_id(own: str) -> str:
    if not isinstance(own, str) or not own:
        raise ValueError(f"expected some text as an id, got {quoted(own)}")
    return own


def _length(value: float, name: str) -> float:
    if not 0 <= value < math.inf:
        raise ValueError(f"expected a number from 0 up as the {name}, got {value!r}")
    return float(value)
