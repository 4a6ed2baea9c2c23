"""A world's whole state as plain data. Rewinding, saved games and tests all use this."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import asdict, astuple

from behaviours.assets.fields import read_struct
from behaviours.assets.files import FORMAT, Document, check_format
from behaviours.assets.problems import BadInput, Problem, Report, quoted
from behaviours.bodies.body import Order, PatrolProgress
from behaviours.bodies.interface import Channel
from behaviours.keys.types import Point
from levels.rounds import RoundSeed
from runtime.project.loading import load_level, spec_of_agent
from runtime.snapshots.entities import FeatureState, ThingView
from runtime.snapshots.game_state import GameState
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.world.world import World

_NAME = "saved state"


class _SavedAgent(FeatureState, kw_only=True):
    """All that an agent has beside its body and its mind."""

    orders: dict[Channel, Order]
    corners: tuple[Point, ...]
    progress: PatrolProgress


class _SavedEntity(msgspec.Struct):
    id: str
    source: str | Document | None = None  # None once it has gone.
    agent: _SavedAgent | None = None


class _Saved(GameState, frozen=True, kw_only=True):
    """A world's whole saved state."""

    format: int
    level: str
    seed: int
    commands: int  # How many had been applied.
    edits: dict[str, Document | None]  # The files that differ from those the run started with.
    tiles: list[tuple[int, int, str]]
    entities: list[_SavedEntity]
    bodies: dict[str, list[Any]]
    paths_waiting: list[int]
    paths_overspent: int
    trees: dict[str, Any]
    node_commands: list[tuple[int, Any]] = msgspec.field(default_factory=list)


def save(world: World) -> Document:
    entities = [_SavedEntity(own_id) for own_id in world.ids]
    for entity in world.entities.values():
        entities[entity.row].source = entity.source
        entities[entity.row].agent = fields_of(entity) if isinstance(entity, Agent) else None
    return outline(world) | {
        "entities": msgspec.to_builtins(entities),
        "bodies": world.bodies.save(),
        "trees": world.engine.save(),
        **msgspec.to_builtins(of_features(world)),
    }


def fields_of(agent: Agent) -> _SavedAgent:
    orders = dict(sorted(agent.orders.items())) if len(agent.orders) > 1 else agent.orders
    return _SavedAgent(*astuple(agent.state), orders=orders, corners=agent.corners, progress=agent.progress)


def of_features(world: World) -> dict[str, Any]:
    """The fields that features add. They share live objects, so encode them at once."""
    fields: dict[str, Any] = {}
    for kind in world.feature_types():
        if kind.saved_type:
            fields |= asdict(feature.save() if (feature := kind.find(world)) else kind.saved_type())
    return {name: value for name, value in fields.items() if value is not msgspec.UNSET}


def outline(world: World) -> Document:
    """The state without its entities, bodies and minds, and what features save."""
    saved = _Saved(
        format=FORMAT,
        level=world.level_name,
        seed=world.engine.seed,
        commands=world.commands_applied,
        edits={},
        tiles=sorted((column, row, symbol) for (column, row), symbol in world.changed_tiles.items()),
        entities=[],
        bodies={},
        paths_waiting=list(world.movement.waiting),
        paths_overspent=world.movement.overspent,
        trees={},
        node_commands=world.node_commands.waiting,
        **asdict(world.game_state),
    )
    # These are plain data already, and may be large.
    edits = world.first_project.changes_to(world.project.documents)
    plain = {"edits": edits, "trees": world.engine.save_shared()}
    return dict(msgspec.to_builtins(saved)) | plain


def restore(world: World, data: Document) -> None:
    check_format(data, _NAME)
    report = Report()
    saved = read_struct(data, _Saved, _NAME, (), report)
    kinds = {kind: kind.saved_type for kind in world.feature_types()}
    by_feature = {
        kind: own and read_struct(data, own, _NAME, (), report, data) for kind, own in kinds.items()
    }
    report.raise_errors()
    assert saved is not None
    if saved.level != world.level_name:
        raise BadInput(
            Problem(_NAME, ("level",), f"it is of {quoted(saved.level)}, not {quoted(world.level_name)}")
        )
    project, loaded = world.project, world.loaded
    changes, round_seed = (
        project.changes_to(world.first_project.edited(saved.edits).documents),
        RoundSeed(saved.seed, saved.round),
    )
    if changes or round_seed != world.round_seed:
        project = project.edited(changes)
        loaded = load_level(project, saved.level, report, round_seed) or loaded
        report.raise_errors()
    for index, entry in enumerate(saved.entities):
        if isinstance(entry.source, str) and entry.source not in (
            loaded.specs if entry.agent else loaded.level.things
        ):
            raise BadInput(Problem(_NAME, ("entities", index), f"the level has no {quoted(entry.source)}"))
    world.adopt(project, loaded)
    world.lay_tiles({(column, row): symbol for column, row, symbol in saved.tiles})
    world.engine.seed = saved.seed
    world.game_state = msgspec.convert(data, GameState)
    for feature in world.features:
        feature.load(by_feature[type(feature)])
    _restore_entities(world, saved.entities)
    world.bodies.load(saved.bodies)
    for agent in world.agents.values():
        agent.fit_speed()
    world.shown.clear()
    world.movement.has_lingered |= bool(world.bodies.rows["lingers"].any())
    world.movement.has_leapt |= any(agent.is_aloft for agent in world.agents.values())
    world.movement.waiting = deque(saved.paths_waiting)
    world.movement.overspent = saved.paths_overspent
    world.engine.load(saved.trees)
    world.node_commands.waiting = saved.node_commands
    world.rewind_history(saved.commands)


def _restore_entities(world: World, entries: list[_SavedEntity]) -> None:
    """Agents that are still there, with the same trees, keep their nodes."""
    known = world.agents | world.out_of_play
    world.clear_entities()
    world.bodies.resize(len(entries))
    needing_minds = []
    for row, entry in enumerate(entries):
        if entry.source is None:
            world.add_entity(gone := ThingView(world, entry.id, row, ""))
            world.remove_entity(gone)
            world.bodies.set(row, radius=0.0)
        elif entry.agent is None:
            world.add_entity(thing := ThingView(world, entry.id, row, entry.source))
            thing.fit(world.level.things[str(entry.source)])
        else:
            placement, spec = spec_of_agent(world.project, world.loaded, entry.source)
            old = known.get(entry.id)
            mind = old.mind if old and old.row == row and old.team == spec.archetype.team else None
            reusable = mind is not None and spec.plan is not None and spec.plan.same_as(mind.plan)
            agent = known.pop(entry.id) if reusable else Agent(world, entry.id, row, entry.source)
            agent.source, agent.orders, agent.corners = entry.source, entry.agent.orders, entry.agent.corners
            agent.progress = entry.agent.progress
            agent.state = FeatureState(
                *(getattr(entry.agent, name) for name in FeatureState.__struct_fields__)
            )
            world.add_entity(agent)
            agent.note_known()
            agent.fit(placement, spec)
            if not reusable:
                needing_minds.append(agent)
    world.sort_agents()
    for agent in known.values():
        if agent.mind:
            world.engine.forget(agent.mind)
    for agent in needing_minds:
        if plan := agent.spec.plan:
            agent.mind = world.engine.add(agent.id, plan, agent.spec.archetype.team, agent, agent.row)
