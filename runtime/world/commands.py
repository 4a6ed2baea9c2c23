"""The only ways to change a world from outside. Each is plain data, so a run can be replayed."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from behaviours.assets import limits
from behaviours.assets.files import Document
from behaviours.assets.problems import quoted, unknown
from behaviours.keys.types import Point
from runtime.rpg.commands import Arrive, HeroInput, SpawnItem
from runtime.world import live_edits, population
from runtime.world.bodies import GAITS
from runtime.world.combat import harm
from runtime.world.combat.direct_use import reload_directly, use_directly
from runtime.world.command import Command as Command
from runtime.world.command import checked_point
from runtime.world.entities import PLAYER, Agent
from runtime.world.gaits import Gait, set_gait
from runtime.world.senses import orders
from runtime.world.senses.hearing import make_noise
from runtime.world.senses.orders import OrderKind

if TYPE_CHECKING:
    from runtime.world.world import World


class Steer(Command, frozen=True):
    """Walks an agent in a direction until told otherwise. A length below 1 is slower; (0, 0) stops."""

    agent: str
    direction: Point

    def apply(self, world: World) -> None:
        agent, direction = _agent(world, self.agent), checked_point(self.direction)
        if math.hypot(*direction) == 0:
            agent.withdraw(PLAYER, "move")
        else:
            agent.take("move", PLAYER, world.log.end - 1)
            world.movement.steer(agent, direction)


class GoTo(Command, frozen=True):
    """Sends an agent to a point, or as near as it can get."""

    agent: str
    point: Point

    def apply(self, world: World) -> None:
        agent, point = _agent(world, self.agent), checked_point(self.point)
        agent.take("move", PLAYER, world.log.end - 1)
        world.movement.go_to(agent, point, within=0.1, partial=True, pace=1.0)


class GiveOrder(Command, frozen=True):
    """A player's order to a unit, which its tree carries out. A `queued` move follows those it has."""

    agent: str
    kind: OrderKind
    point: Point | None = None
    target: str | None = None
    ability: str | None = None
    queued: bool = False

    def apply(self, world: World) -> None:
        point = None if self.point is None else checked_point(self.point)
        orders.give(_agent(world, self.agent), self.kind, point, self.target, self.ability, self.queued)


class Aim(Command, frozen=True):
    """Keeps an agent facing an angle, wherever it walks. With None it faces where it walks again."""

    agent: str
    degrees: float | None

    def apply(self, world: World) -> None:
        agent = _agent(world, self.agent)
        if self.degrees is None:
            agent.withdraw(PLAYER, "face")
        elif math.isfinite(self.degrees):
            agent.take("face", PLAYER, world.log.end - 1)
            world.movement.turn_to(agent, float(self.degrees % 360), 0.0, hold=True)
        else:
            raise ValueError(f"expected an angle, got {quoted(self.degrees)}")


class Use(Command, frozen=True):
    """Has an agent under direct control use an ability at once: towards a point, or else straight ahead.

    With an empty magazine it reloads instead.
    """

    agent: str
    ability: str
    point: Point | None = None

    def apply(self, world: World) -> None:
        agent, point = _agent(world, self.agent), None if self.point is None else checked_point(self.point)
        use_directly(agent, self.ability, point)


class Reload(Command, frozen=True):
    """Has an agent under direct control fill a magazine: by default, its weapon's."""

    agent: str
    ability: str | None = None

    def apply(self, world: World) -> None:
        reload_directly(_agent(world, self.agent), self.ability)


class Jump(Command, frozen=True):
    """Has an agent mantle a low obstacle just ahead, or else jump."""

    agent: str

    def apply(self, world: World) -> None:
        if reason := world.movement.jump(_agent(world, self.agent)):
            raise ValueError(reason)


class SetGait(Command, frozen=True):
    agent: str
    gait: Gait

    def apply(self, world: World) -> None:
        if self.gait not in GAITS:
            raise ValueError(unknown("gait", str(self.gait), GAITS))
        set_gait(_agent(world, self.agent), self.gait)


class Kill(Command, frozen=True):
    agent: str

    def apply(self, world: World) -> None:
        harm.kill(_agent(world, self.agent), "", world.log.end - 1)


class WriteKey(Command, frozen=True):
    agent: str
    key: str
    value: Any

    def apply(self, world: World) -> None:
        agent = _agent(world, self.agent)
        if agent.mind is None or self.key not in agent.keys:
            raise ValueError(unknown(f"key of {self.agent}", self.key, agent.keys))
        key = agent.mind.keys[self.key]
        value = key.spec.type.coerce(self.value)
        if key.spec.type.name == "actor" and value is not None and value not in world.entities:
            raise ValueError(unknown("entity", value, world.entities))
        key.set(value)


class Spawn(Command, frozen=True):
    """Adds an agent. `fields` are those of a placed agent in a level file."""

    fields: Document

    def apply(self, world: World) -> None:
        placement, spec = population.spec_of_spawned(world.project, world.level, self.fields)
        live_edits.check_shared_keys(world.project, [*(agent.spec for agent in world.agents.values()), spec])
        population.add_agent(world, self.fields, placement, spec)


class Remove(Command, frozen=True):
    entity: str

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
        agent = _agent(world, self.agent)
        population.put(agent, checked_point(self.point))
        world.movement.plan_again(agent)


class Possess(Command, frozen=True):
    """Stops an agent's tree, so that a player can steer it. With `on` false, its tree starts again."""

    agent: str
    on: bool = True

    def apply(self, world: World) -> None:
        agent = _agent(world, self.agent)
        if agent.mind is None:
            raise ValueError(f"{self.agent} has no tree to stop")
        world.engine.suspend(agent.mind, self.on)
        agent.withdraw(PLAYER)


class MakeNoise(Command, frozen=True):
    """A noise that carries `loudness` metres from a point."""

    point: Point
    loudness: float = 8.0
    kind: str = "noise"

    def apply(self, world: World) -> None:
        if not 0 <= self.loudness <= limits.NUMBER:
            raise ValueError(f"expected a loudness of 0 m or more, got {quoted(self.loudness)}")
        make_noise(world, checked_point(self.point), float(self.loudness), self.kind, world.log.end - 1)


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


PlayerInput = Steer | GoTo | Aim | Use | Reload | Jump | GiveOrder | SetGait | HeroInput
AnyCommand = (
    PlayerInput
    | WriteKey
    | Spawn
    | Remove
    | Kill
    | Teleport
    | Possess
    | MakeNoise
    | SetTiles
    | EditAssets
    | Arrive
    | SpawnItem
)


def _agent(world: World, name: str) -> Agent:
    if name not in world.agents:
        raise ValueError(unknown("agent", name, world.agents))
    return world.agents[name]
