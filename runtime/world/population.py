"""Brings entities into the world, refits them when their assets are edited, and takes them out."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec.structs import replace

from behaviours.assets import limits
from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from behaviours.bodies.leaving import drop_from_keys
from behaviours.engine.editing import change_tree
from behaviours.engine.key_users import actor_keys
from behaviours.engine.pausing import give_way
from behaviours.keys.types import Point, checked_point
from behaviours.projects.placements import Placement
from behaviours.projects.specs import AgentSpec, check_keys_agree
from levels.document import Thing
from levels.level import Level
from levels.vectors import lengths
from runtime.kernels import bodies as body
from runtime.kernels.discs import fixed_discs
from runtime.kernels.geometry import line_is_clear, push_out
from runtime.paths.lattice import Lattice
from runtime.project import loading
from runtime.project.project import Project
from runtime.snapshots.entities import ThingView
from runtime.world.entities import Agent
from runtime.world.feature import Feature

if TYPE_CHECKING:
    from runtime.world.world import World


def add_placed(world: World, skipping: Level | None = None) -> None:
    """Adds what the level places, under its ids there, apart from what an earlier revision of it did."""
    level = world.level
    agents = [own for own in level.agents if not (skipping and own in skipping.agents)]
    things = [own for own in level.things if not (skipping and own in skipping.things)]
    ids = {own: _as_recorded(world, own, row) for row, own in enumerate((*agents, *things), len(world.ids))}
    returning = world.used_ids.intersection(ids.values())
    # A spawned agent is named after its archetype, and gives way if the level now wants that id.
    for fallen in filter(None, [world.out_of_play.get(own) for own in ids.values()]):
        remove(world, fallen)
    for old in filter(None, [world.agents.get(own) for own in ids.values()]):
        at, health = old.at, old.health
        remove(world, old)
        put(agent := spawn(world, old.source, old.placement, old.spec), at)
        world.bodies.set(agent.row, health=health)
    world.bodies.reserve(len(ids))
    for own in agents:
        give_way()
        _add_agent(world, ids[own], own, level.agents[own].placement, world.loaded.specs[own])
    for own in things:
        _add_thing(world, ids[own], level.things[own])
    if returning:
        _point_keys_again(world, returning)


def spawn(world: World, fields: str | Document, placement: Placement, spec: AgentSpec) -> Agent:
    """Adds an agent that is not in the level, with an id that nothing has had."""
    own_id = _unused_id(world, placement.id or placement.archetype or "agent")
    return _add_agent(world, own_id, fields, placement, spec)


def spawn_as(world: World, fields: Document) -> Agent:
    """`fields` are as a level would give them. Raises `BadInput` or `ValueError`, having changed nothing."""
    placement, spec = loading.spec_of_spawned(world.project, world.level, fields)
    check_shared_keys(world.project, [*(agent.spec for agent in world.agents.values()), spec])
    return spawn(world, fields, placement, spec)


def spawn_copy(world: World, own_id: str, thing: Thing, at: Point) -> ThingView:
    """Adds another of one of the level's things."""
    return _add_thing(world, _unused_id(world, own_id), replace(thing, at=at))


def room_near(world: World, point: Point, radius: float) -> Point:
    """The nearest place where a body fits. Raises `ValueError` if there is none."""
    x, y = world.navigator.free_place(checked_point(point), radius)
    if not push_out(world.grid.solid, x, y, radius)[2]:
        raise ValueError("the level has no room for it")
    return float(x), float(y)


def check_shared_keys(project: Project, specs: Iterable[AgentSpec]) -> None:
    report = Report()
    check_keys_agree(list(dict.fromkeys(spec.plan for spec in specs if spec.plan)), project, report)
    report.raise_errors()


def _unused_id(world: World, wanted: str) -> str:
    own_id, number = wanted, len(world.ids)
    while own_id in world.used_ids:
        own_id, number = f"{wanted}~{number}", number + 1
    return own_id


def _as_recorded(world: World, own: str, row: int) -> str:
    recorded = world.recorded_ids.get(row, "")
    return recorded if recorded.rpartition("~")[0] == own and recorded not in world.used_ids else own


def _point_keys_again(world: World, returning: set[str]) -> None:
    """Gives these back to the keys that started with them and lost them, unless a key has changed since."""
    for agent in world.agents.values():
        if (mind := agent.mind) is None:
            continue
        for label in actor_keys(mind.plan):
            start, now = agent.spec.keys.get(label, mind.plan.keys[label].default), mind.keys[label].value
            if isinstance(start, tuple):
                here = tuple(own for own in start if own in world.entities)
                if now == tuple(own for own in here if own not in returning):
                    _write(agent, {label: here}, None)
            elif now is None and start in returning:
                _write(agent, {label: start}, None)


def _add_agent(
    world: World, own_id: str, source: str | Document, placement: Placement, spec: AgentSpec
) -> Agent:
    if len(world.agents) >= limits.AGENTS:
        raise ValueError(f"the world is at the limit of {limits.AGENTS:,} agents")
    agent = Agent(world, own_id, world.bodies.add(), source)
    world.add_entity(agent)
    agent.fit(placement, spec)
    world.bodies.set(agent.row, facing=placement.facing % 360, health=agent.max_health)
    put(agent, placement.at)
    world.log.add_for(agent.id, "spawn", agent.id)
    if spec.plan:
        _add_mind(agent)
    for feature in world.features:
        feature.entered(agent)
    return agent


def _add_thing(world: World, own_id: str, thing: Thing) -> ThingView:
    entity = ThingView(world, own_id, world.bodies.add(), thing.id)
    world.add_entity(entity)
    entity.fit(thing)
    world.bodies.set(entity.row, x=thing.at[0], y=thing.at[1], facing=thing.facing % 360)
    return entity


def put(agent: Agent, point: Point) -> None:
    """Sets an agent down at the nearest place where it fits."""
    is_held_there = agent.placement.mounted and agent.world.grid.holds(*point)
    x, y = point if is_held_there else agent.world.navigator.free_place(point, agent.radius)
    if (x, y) != agent.at:
        agent.world.bodies.set(agent.row, x=x, y=y, mantling=False, settled=False)


def put_beside_fixed(agent: Agent) -> None:
    """Moves one that has been put down in a fixed body to the nearest place in plain view that is clear."""
    world, at = agent.world, agent.at
    fixed = fixed_discs(world.bodies.rows)
    reach = 2 * (agent.radius + float(fixed[:, 2].max())) + 1
    places, _ = Lattice(world.grid, world.navigator.cost[:0], fixed, agent.radius, at, reach, 0.125).places()
    for x, y in places[np.argsort(lengths(*(places - at).T), kind="stable")].tolist():
        if line_is_clear(world.grid.solid, *at, x, y):
            put(agent, (x, y))
            return world.movement.plan_again(agent)
    return None


def refit_agent(agent: Agent, placement: Placement, spec: AgentSpec, cause: int) -> None:
    """Applies an edit. The agent keeps its keys and position unless the edit is to those."""
    world, was, old = agent.world, agent.placement, agent.spec
    kind, before, whole = spec.archetype, old.archetype, agent.max_health
    features = () if agent.out_of_play else world.features
    for feature in features:
        feature.before_edit(agent, spec)
    agent.fit(placement, spec)
    for feature in features:
        feature.refitted(agent, old, cause)
    if placement.facing != was.facing:
        world.bodies["facing"][agent.row] = placement.facing % 360
    if agent.max_health != whole:
        world.bodies["health"][agent.row] = agent.max_health * (agent.health / whole if whole else 1)
    if (placement.at, placement.mounted, kind.radius, kind.speed) != (
        was.at,
        was.mounted,
        before.radius,
        before.speed,
    ):
        put(agent, agent.at if placement.at == was.at and not placement.mounted else placement.at)
        world.movement.plan_again(agent)
    if agent.mind is None:
        if spec.plan:
            world.log.add_for(agent.id, "forget", spec.plan.name, None, cause)
            _add_mind(agent)
    elif spec.plan is None:
        world.engine.remove(agent.mind)
        agent.mind = None
    else:
        if not spec.plan.same_as(agent.mind.plan) or kind.team != before.team:
            change_tree(agent.mind, spec.plan, cause, kind.team)
        values = {name: value for name, value in spec.keys.items() if old.keys.get(name, ...) != value}
        values |= {
            name: spec.plan.keys[name].default
            for name in old.keys
            if name not in spec.keys and name in spec.plan.keys
        }
        _write(agent, agent.own_values() | values, cause)
    if agent.out_of_play and agent.mind:
        world.engine.suspend(agent.mind, True)
    for feature in features:
        feature.after_edit(agent, old)


def remove(world: World, entity: Agent | ThingView, cause: int | None = None) -> None:
    """Takes an entity out. Keys that held it become null, and moves towards it fail."""
    gone = world.log.add_for(entity.id, "gone", entity.id, None, cause)
    if isinstance(entity, Agent) and entity.mind:
        world.engine.remove(entity.mind)
    world.bodies.set(entity.row, present=False, moving=body.STANDING, lingers=0, turning=body.FACE_TRAVEL)
    world.remove_entity(entity)
    world.knowers.drop(entity.row)
    _let_go_of(world, entity, gone)


def take_out_of_play(agent: Agent, cause: int, is_forgotten: bool = True) -> None:
    """For one that a feature's `out_of_play` now names. To the rest it is as if it had been removed, but
    it stays as an entity that keys can come to hold. Its tree stops, and its own keys are kept."""
    world = agent.world
    if agent.mind:
        world.engine.suspend(agent.mind, True, cause)
    for owner in sorted({order.owner for order in agent.orders.values()}):
        agent.withdraw(owner)
    at_rest = {"vx": 0.0, "vy": 0.0, "z": 0.0, "vz": 0.0, "lingers": 0, "mantling": False, "settled": False}
    world.bodies.set(agent.row, reeling=body.STEADY, gait=body.UPRIGHT, **at_rest)
    put(agent, agent.at)
    agent.out_of_play = next(filter(None, (one.out_of_play(agent.id) for one in world.features)))
    entities = world.entities.copy()
    world.remove_entity(agent)
    _let_go_of(world, agent, cause if is_forgotten else None)
    if len(entities) != len(world.entities) + 1:  # A feature has removed something else too.
        entities = {own: one for own, one in entities.items() if one is agent or own in world.entities}
    world.entities = entities
    agent.note_known()
    agent.fit(agent.placement, agent.spec)
    lying = list(world.out_of_play.items())
    insort(lying, (agent.id, agent), key=lambda pair: pair[1].row)
    world.agents, world.out_of_play = world.agents.copy(), dict(lying)


def bring_into_play(agent: Agent, cause: int, is_possessed: bool) -> None:
    """For one that no feature's `out_of_play` names any more. Its tree starts from the root."""
    world = agent.world
    agent.fit(agent.placement, agent.spec)
    world.sort_agents()
    put(agent, agent.at)
    if agent.mind:
        world.engine.suspend(agent.mind, is_possessed, cause)
    for feature in world.features:
        feature.entered(agent)
    _point_keys_again(world, {agent.id})


def _let_go_of(world: World, entity: Agent | ThingView, gone: int | None) -> None:
    """With no event, the keys that hold it keep it."""
    world.movement.lose_goal(entity.row, entity.id)
    for feature in world.features:
        feature.removed(entity)
    holders = [] if gone is None else [mind.body for mind in world.engine.minds_holding(entity.id)]
    left = {*world.knowers_of(entity.id), *(one for one in holders if one.id in world.entities)}
    forgetting = [one.forget for one in world.features if type(one).forget is not Feature.forget]
    for agent in sorted(left, key=lambda agent: (agent.id in world.out_of_play, agent.row)):
        for forget in forgetting:
            forget(agent, entity.id)
        if agent.mind and gone is not None:
            drop_from_keys(agent.mind, entity.id, gone)


def _add_mind(agent: Agent) -> None:
    world, spec = agent.world, agent.spec
    assert spec.plan is not None
    agent.mind = world.engine.add(agent.id, spec.plan, spec.archetype.team, agent, agent.row)
    for label, value in agent.own_values().items():
        agent.mind.keys[label].value = value
    _write(agent, spec.keys, None)
    agent.mind.use_common_keys()


def _write(agent: Agent, values: dict[str, Any], cause: int | None) -> None:
    assert agent.mind is not None
    world, keys = agent.world, agent.mind.keys
    for label, value in values.items():
        has_gone = (
            keys[label].spec.type.name == "actor" and value in world.used_ids and value not in world.entities
        )
        if keys[label].value != value and not has_gone:
            world.log.turn_to(agent.id)
            agent.mind.own_key(label).set(value, cause, ("its starting value",) if cause is None else None)
