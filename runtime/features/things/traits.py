"""A level's usable things and their keys, in the present and the past."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import chain
from types import SimpleNamespace
from typing import Any, cast

from behaviours.assets.problems import Report
from behaviours.expressions.compiling import Expression
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import frozen
from levels.document import Thing
from levels.grid import Obstacle
from runtime.features.senses.concealment import Concealment
from runtime.features.senses.traits import SenseTraits
from runtime.features.things.archetype_fields import ThingUser
from runtime.features.things.compiling import ITSELF, CompiledUse
from runtime.features.things.document import StateLook
from runtime.features.things.game_fields import Copies, ThingState
from runtime.features.things.loading import PlacedThing, copy_of, read_things, subject_of
from runtime.features.things.rules import holders_of, why_not_offered, why_refused
from runtime.paths.doors import Tile
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot


class ThingTraits(Concealment):
    """The usable things of a snapshot. `placed` also has those that have left the world."""

    placed: dict[str, PlacedThing]

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        """Agents' items are kept here too, which matters if they can be looted."""
        archetypes = (spec.archetype for spec in loaded.specs.values())
        return any(thing.type for thing in loaded.level.things.values()) or any(
            ThingUser.of(one).carries and getattr(one, "can_be_looted", None) is True for one in archetypes
        )

    def adopt(self) -> None:
        world = self.world
        plans = dict.fromkeys(spec.plan for spec in world.loaded.specs.values() if spec.plan)
        self.placed, self.links, self.shared = read_things(world.project, world.level, plans, Report())
        self.copies: Copies = {}
        self.follow_copies()
        self._make_lists()
        self.shut: dict[Tile, PlacedThing] = {}  # Those that block walking, and that someone might open.
        # Of those, the ones that may not open for everyone, in groups that open for the same agents.
        self._choosy: dict[Hashable, dict[Tile, PlacedThing]] = {}
        self._groups: dict[Tile, Hashable] = {}

    def follow_copies(self) -> None:
        """Brings `placed` up to date with the things made in play. It is then another object."""
        if (copies := copies_in(self.world)) is self.copies or not (copies or self.copies):
            return
        stale = {own for own, one in self.copies.items() if copies.get(own) != one}
        placed = {own: thing for own, thing in self.placed.items() if own not in stale}
        for own, (original, at) in copies.items():
            if own not in placed and original in placed:
                placed[own] = copy_of(placed[original], own, at, self.world.level)
        self.placed, self.copies = placed, copies
        self._make_lists()

    def _make_lists(self) -> None:
        uses = (use for thing in self.placed.values() for use in thing.kind.fields.uses.values())
        self.longest_reach = max((use.reach for use in uses), default=0.0)
        self.longest_reach += max((thing.spread for thing in self.placed.values()), default=0.0)
        self.blockers = [thing for thing in self.placed.values() if thing.kind.fields.blocks]
        self._giving = [
            (thing, use)
            for thing in self.placed.values()
            for use in thing.kind.uses.values()
            if use.fields.gives
        ]
        self._posing = [
            thing
            for thing in self.placed.values()
            if any(use.pose for use in thing.kind.fields.uses.values())
        ]
        self.covers = [
            thing
            for thing in self.placed.values()
            if any(use.hides for use in thing.kind.fields.uses.values())
        ]
        self._beds = [
            thing
            for thing in self.placed.values()
            if any(use.dulling("") for use in thing.kind.uses.values())
        ]

    def drop(self) -> None:
        self.world.lay_obstacles(dict.fromkeys(self.world.planner.obstacles))
        self.world.dulled.clear()

    def follow_game_state(self) -> None:
        self.lay_all()
        world, dulled = self.world, {}
        for thing in self._beds:
            for one in holders_of(world, thing.id):
                if one.is_staying and (use := thing.kind.uses.get(one.use)):
                    dulled[one.agent] = use.dulling(thing.id)
        for agent in dulled.keys() | world.dulled.keys():
            SenseTraits.of(world).dull(agent, dulled.get(agent))

    def lay_all(self) -> None:
        self.shut, self._choosy, self._groups = {}, {}, {}
        self.lay(self.blockers, dict.fromkeys(self.world.planner.obstacles))

    def lay(self, things: Iterable[PlacedThing], cleared: Mapping[Tile, None] = {}) -> None:
        """Brings the grid up to date with what these things block."""
        obstacles: dict[Tile, Obstacle | None] = dict(cleared)
        for thing, tile in ((one, tile) for one in things for tile in one.tiles):
            blocks, kind = thing.kind.fields.blocks, thing.kind
            obstacles[tile] = None
            self.shut.pop(tile, None)
            if (group := self._groups.pop(tile, None)) is not None:
                del self._choosy[group][tile]
            if blocks and thing.id in self.world.entities and self.passes(thing.id, kind.blocks_when):
                can_open = blocks.movement and bool(kind.ways_through)
                obstacles[tile] = Obstacle(blocks.movement, blocks.sight, blocks.shots, can_open)
                if can_open:
                    self._note_shut(tile, thing)
        self.world.lay_obstacles(obstacles)

    def _note_shut(self, tile: Tile, thing: PlacedThing) -> None:
        self.shut[tile], ways = thing, thing.kind.ways_through
        if not any(self._is_for_all(thing, use) for use in ways):
            tests = (test for use in ways for test in (use.when, use.requires) if test)
            is_singular = any(ITSELF.label in test.reads for test in tests)
            group = thing.id if is_singular else (thing.kind.name, *self.keys_of(thing.id).values())
            self._groups[tile] = group
            self._choosy.setdefault(group, {})[tile] = thing

    def _is_for_all(self, thing: PlacedThing, use: CompiledUse) -> bool:
        tests = [test for test in (use.when, use.requires) if test]
        is_general = use.fields.who == "anyone" and not (use.fields.user_tags or use.fields.takes)
        return is_general and all(
            not test.asks and thing.keys.keys() >= set(test.reads) and self.passes(thing.id, test)
            for test in tests
        )

    def way_through(self, agent: AgentView, thing: PlacedThing) -> tuple[CompiledUse | None, str]:
        """The use by which an agent would open a door on its way, or else why there is none."""
        if not ThingUser.of(agent.spec.archetype).opens_doors:
            return None, "it does not open doors"
        offered = [use for use in thing.kind.ways_through if not why_not_offered(agent, thing, use)]
        reasons = [why_refused(agent, thing, use) for use in offered]
        if "" in reasons:
            return offered[reasons.index("")], ""
        return None, reasons[0] if reasons else why_not_offered(agent, thing, thing.kind.ways_through[0])

    def barred_for(self, agent: AgentView) -> Iterable[Tile]:
        if not ThingUser.of(agent.spec.archetype).opens_doors:
            return self.shut
        groups = (doors for doors in self._choosy.values() if doors)
        return chain(*(doors for doors in groups if self.way_through(agent, next(iter(doors.values())))[1]))

    def why_barred(self, agent: AgentView, tile: Tile) -> str:
        thing = self.shut.get(tile)
        return f"{thing.id} is in the way: {self.way_through(agent, thing)[1]}" if thing else ""

    def held_poses(self) -> dict[str, tuple[str, int]]:
        held = (
            (thing.kind.uses.get(one.use), one)
            for thing in self._posing
            for one in holders_of(self.world, thing.id)
        )
        return {
            one.agent: (use.fields.pose, one.began)
            for use, one in held
            if use and use.fields.pose and one.began is not None
        }

    def why_concealed(self, entity: EntityView) -> str:
        return f"it was hidden in {place}" if (place := self.hiding_place_of(entity)) else ""

    def thing_on(self, tile: Tile) -> str:
        obstacle = self.world.planner.obstacles.get(tile)
        things = (one.id for one in self.blockers if tile in one.tiles)
        return next(things, "") if obstacle and obstacle.blocks_sight else ""

    def writes_behind(self, thing: str, tests: Iterable[Expression | None]) -> list[int]:
        """The latest write of each of its keys that these read, in a recorded frame."""
        keys = [key for test in tests if test for key in test.reads if key in self.placed[thing].keys]
        return sorted({one for key in keys if (one := self.world.last_write(subject_of(thing, key)))})

    def hiding_place_of(self, entity: EntityView) -> str:
        """The id of the thing that an agent is hidden in, or ""."""
        world = self.world
        for thing in self.covers if entity.id in world.agents else ():
            for one in holders_of(world, thing.id):
                use = thing.kind.uses.get(one.use)
                if one.agent == entity.id and use and use.fields.hides and one.is_staying:
                    return thing.id
        return ""

    def watch(self, agent: AgentView, subject: str) -> None:
        """The agent's tree has read this key, and is to be woken when it changes."""

    def sources_of(self, item: str) -> list[str]:
        players = [agent for agent in self.world.agents.values() if agent.spec.archetype.player]
        return [
            thing.id
            for thing, use in self._giving
            if thing.id in self.world.entities
            and self.value_of(thing.id, use.fields.gives) == item
            and any(not why_not_offered(player, thing, use) for player in players)
        ]

    def tags_of(self, thing: Thing) -> tuple[str, ...]:
        return self.placed[thing.id].kind.tags if thing.id in self.placed else ()

    def fit_thing(self, thing: EntityView) -> None:
        self.follow_copies()
        if placed := self.placed.get(thing.id):
            self.world.bodies.set(thing.row, radius=max(placed.kind.fields.radius, placed.spread))

    def value_of(self, thing: str, key: str) -> Any:
        """None if there is no such thing or key."""
        return frozen(self.world.shared_value(subject_of(thing, key)))

    def keys_of(self, thing: str) -> dict[str, Any]:
        return {key: self.value_of(thing, key) for key in self.placed[thing].keys}

    def passes(self, thing: str, test: Expression | None) -> bool:
        """Whether a test from `state_test` is true of a thing. With none, it is."""
        return is_true_of(test, lambda key: self.value_of(thing, key))

    def look_of(self, thing: str) -> StateLook:
        return next(
            (look for test, look in self.placed[thing].kind.looks if self.passes(thing, test)), StateLook()
        )


def copies_in(world: Snapshot) -> Copies:
    return ThingState.of(world.game_state).thing_copies or {}


def is_true_of(test: Expression | None, value_of: Callable[[str], Any]) -> bool:
    if test is None:
        return True
    keys = {key: SimpleNamespace(value=value_of(key)) for key in test.reads}
    return bool(test.run(cast(MindView, SimpleNamespace(keys=keys))))


TRAITS = (ThingTraits,)
