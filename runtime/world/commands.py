"""The only ways to change a world from outside. Each is plain data, so a run can be replayed."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Any

from behaviours.assets.annotations import labelled
from behaviours.assets.files import Document
from behaviours.assets.problems import quoted, unknown
from behaviours.bodies.body import PLAYER
from behaviours.keys.types import Point, checked_point
from runtime.kernels.bodies import GAITS
from runtime.world import live_edits, population
from runtime.world.command import Command, agent_named
from runtime.world.gaits import Gait, set_gait

if TYPE_CHECKING:
    from runtime.world.world import World


class Steer(Command, frozen=True):
    """Walks an agent in a direction until told otherwise. A length below 1 is slower; (0, 0) stops."""

    is_input = True

    agent: str
    direction: Point

    def apply(self, world: World) -> None:
        agent, direction = agent_named(world, self.agent), checked_point(self.direction)
        if math.hypot(*direction) == 0:
            agent.withdraw(PLAYER, "move")
        else:
            agent.take("move", PLAYER, world.log.end - 1)
            world.movement.steer(agent, direction)


class GoTo(Command, frozen=True):
    """Sends an agent to a point, or as near as it can get."""

    is_input = True

    agent: str
    point: Point

    def apply(self, world: World) -> None:
        agent, point = agent_named(world, self.agent), checked_point(self.point)
        agent.take("move", PLAYER, world.log.end - 1)
        world.movement.go_to(agent, point, within=0.1, partial=True, pace=1.0)


class Aim(Command, frozen=True):
    """Keeps an agent facing an angle, wherever it walks. With None it faces where it walks again."""

    is_input = True

    agent: str
    degrees: Annotated[float | None, labelled("Angle")]

    def apply(self, world: World) -> None:
        agent = agent_named(world, self.agent)
        if self.degrees is None:
            agent.withdraw(PLAYER, "face")
        elif math.isfinite(self.degrees):
            agent.take("face", PLAYER, world.log.end - 1)
            world.movement.turn_to(agent, float(self.degrees % 360), 0.0, hold=True)
        else:
            raise ValueError(f"expected an angle, got {quoted(self.degrees)}")


class Jump(Command, frozen=True):
    """Has an agent mantle a low obstacle just ahead, or else jump."""

    is_input = True

    agent: str

    def apply(self, world: World) -> None:
        if reason := world.movement.jump(agent_named(world, self.agent)):
            raise ValueError(reason)


class SetGait(Command, frozen=True):
    """Has an agent walk, crouch or sprint from now on."""

    is_input = True

    agent: str
    gait: Gait

    def apply(self, world: World) -> None:
        if self.gait not in GAITS:
            raise ValueError(unknown("gait", str(self.gait), GAITS))
        set_gait(agent_named(world, self.agent), self.gait)


class WriteKey(Command, frozen=True):
    """Writes one of an agent's keys, or fires a trigger."""

    agent: str
    key: str
    value: Any

    def apply(self, world: World) -> None:
        key = agent_named(world, self.agent).declared_key(self.key)
        value = key.spec.type.coerce(self.value)
        if key.spec.type.name == "actor" and value is not None and value not in world.entities:
            raise ValueError(unknown("entity", value, world.entities))
        key.set(value)


class Spawn(Command, frozen=True):
    """Adds an agent. `fields` are those of a placed agent in a level file."""

    fields: Document

    def apply(self, world: World) -> None:
        population.spawn_as(world, self.fields)


class Remove(Command, frozen=True):
    """Takes an agent or a thing out of the world."""

    entity: Annotated[str, labelled("Agent or thing")]

    def apply(self, world: World) -> None:
        if self.entity not in world.entities:
            raise ValueError(unknown("entity", self.entity, world.entities))
        population.remove(world, world.entities[self.entity])
        world.engine.drop_unused_keys()


class Teleport(Command, frozen=True):
    """Sets an agent down at a point, or as near as it fits. It goes on with what it was doing."""

    agent: str
    point: Point

    def apply(self, world: World) -> None:
        agent = agent_named(world, self.agent)
        population.put(agent, checked_point(self.point))
        world.movement.plan_again(agent)


class Possess(Command, frozen=True):
    """Stops an agent's tree, so that a player can steer it. With `on` false, its tree starts again."""

    agent: str
    on: Annotated[bool, labelled("Player steers it")] = True

    def apply(self, world: World) -> None:
        agent = agent_named(world, self.agent)
        if agent.mind is None:
            raise ValueError(f"{self.agent} has no tree to stop")
        world.engine.suspend(agent.mind, self.on)
        agent.withdraw(PLAYER)


class SetTiles(Command, frozen=True):
    """Changes tiles in play, as a door or a broken wall would. Each is (column, row, character)."""

    tiles: tuple[tuple[int, int, str], ...]

    def apply(self, world: World) -> None:
        for column, row, symbol in self.tiles:
            if not world.grid.holds(column, row):
                raise ValueError(f"the tile ({column}, {row}) is {world.grid.blocker(column, row)}")
            if symbol not in world.grid.legend:
                raise ValueError(f"unknown tile {quoted(symbol)}")
        world.lay_tiles(world.changed_tiles | {(column, row): symbol for column, row, symbol in self.tiles})
        live_edits.settle_on_new_ground(world)


class EditAssets(Command, frozen=True):
    """A live edit: the new revision of each file, or None to delete it. One with errors is rejected whole."""

    documents: dict[str, Document | None]

    def apply(self, world: World) -> None:
        live_edits.apply_edit(world, self.documents)
