"""What a runner keeps about a game's bodies, as data: their senses, orders and paths."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import msgspec

from behaviours.bodies.body import Order, PatrolProgress
from behaviours.bodies.interface import Channel
from behaviours.hosted.bodies import GameBody, GameThing, Turn, Walk
from behaviours.hosted.table import COLUMNS
from behaviours.keys.types import Point
from behaviours.projects.placements import Area, Patrol, Placement
from behaviours.projects.specs import AgentSpec
from behaviours.senses.perception import Perception

if TYPE_CHECKING:
    from behaviours.hosted.world import GameWorld

# The rest follow from an archetype and a level of alert. One of those may be infinite, which JSON lacks.
_SAVED = [name for name in COLUMNS if name not in ("speed", "level_at", "next_at", "falls_at", "calming")]


class _Agent(msgspec.Struct):
    placement: Placement
    overrides: dict[str, Any]
    perception: Perception
    orders: dict[Channel, Order]
    progress: PatrolProgress
    walk: Walk | None
    heading: Point | None
    turn: Turn | None
    lingers_at: Walk | None


class _Entity(msgspec.Struct):
    id: str
    row: int
    tags: tuple[str, ...]
    cells: dict[str, bool | int | float]
    agent: _Agent | None


class _Saved(msgspec.Struct):
    next_row: int
    patrols: dict[str, Patrol]
    zones: dict[str, Area]
    entities: list[_Entity]


def save(world: GameWorld) -> Any:
    cells = world.bodies.cells
    entities = [
        _Entity(own, one.row, one.tags, {name: cells[name][one.row] for name in _SAVED}, _agent(one))
        for own, one in world.entities.items()
    ]
    return msgspec.json.decode(
        msgspec.json.encode(_Saved(world.next_row, world.patrols, world.zones, entities))
    )


def _agent(one: GameThing) -> _Agent | None:
    if not isinstance(one, GameBody):
        return None
    moves = one.walk, one.heading, one.turn, one.lingers_at
    return _Agent(one.placement, one.overrides, one.state, one.orders, one.progress, *moves)


def kinds_in(state: Any) -> list[tuple[str | None, dict[str, Any]]]:
    """The archetype and overrides of each agent in a runner's state. A damaged one is refused later."""
    try:
        entities = msgspec.convert(state["extensions"]["bodies"], _Saved).entities
    except (LookupError, TypeError, msgspec.ValidationError):
        return []
    return [(one.agent.placement.archetype, one.agent.overrides) for one in entities if one.agent]


def load(world: GameWorld, data: Any, with_trees: dict[str, AgentSpec]) -> None:
    """The runner's minds are the saved state's by now, and `with_trees` has the spec of each."""
    saved = msgspec.convert(data, _Saved)
    specs = {
        one.id: with_trees.get(one.id) or world.kind_of(own.placement.archetype, own.overrides).spec
        for one in saved.entities
        if (own := one.agent)
    }
    for old in list(world.entities.values()):
        world.forget(old)
        world.bodies.drop(old.row)
    world.ids.clear()
    world.patrols, world.zones = saved.patrols, saved.zones
    minds = {mind.id: mind for mind in world.engine.minds.values()}
    for one in saved.entities:
        entity = (GameBody if one.agent else GameThing)(world, one.id, one.row)
        entity.tags = one.tags
        world.enter(entity, one.cells["radius"])
        world.bodies.set(one.row, **one.cells)
        if isinstance(entity, GameBody) and (own := one.agent):
            entity.placement, entity.overrides, entity.state = own.placement, own.overrides, own.perception
            entity.orders, entity.progress, entity.lingers_at = own.orders, own.progress, own.lingers_at
            entity.walk, entity.heading, entity.turn = own.walk, own.heading, own.turn
            world.fit(entity, specs[one.id])
            if entity.spec.plan:
                entity.mind = minds[one.id]
                entity.mind.body = entity
            world.senses.fit(entity)
            world.movement.busy[one.row] = world.movement.lingering[one.row] = entity
    world.next_row = saved.next_row
