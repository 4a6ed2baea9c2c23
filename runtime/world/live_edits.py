"""Applies an edit of the project to a world that is running."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from behaviours.assets.files import Document, check_format
from behaviours.assets.problems import Report
from behaviours.bodies import patrols
from behaviours.engine.pausing import giving_way, offer_pause
from levels.grid import Grid
from levels.level import Level
from runtime.paths.doors import Tile
from runtime.project import loading
from runtime.project.loading import spec_of_agent
from runtime.project.project import Project
from runtime.snapshots.entities import NUMBER_SIGN
from runtime.world import population
from runtime.world.entities import Agent
from runtime.world.renames import renamed_sources

if TYPE_CHECKING:
    from runtime.world.world import World


def apply_edit(world: World, documents: Mapping[str, Document | None]) -> None:
    """Raises `BadInput`, having changed nothing, if the level would no longer build."""
    for file, document in documents.items():
        check_format(document or {}, file)
    project, report = world.project.edited(documents), Report()
    with giving_way():
        loaded = loading.load_level(project, world.level_name, report, world.round_seed)
    report.raise_errors()
    assert loaded is not None
    old, level = world.level, loaded.level
    renamed = renamed_sources(world, project, level)
    staying = {
        agent: spec_of_agent(project, loaded, source)
        for agent in (world.agents | world.out_of_play).values()
        if _stays(agent, source := renamed.get(agent.id, agent.source), project, level)
    }
    population.check_shared_keys(project, [*loaded.specs.values(), *(spec for _, spec in staying.values())])

    cause = world.log.add("revise", ", ".join(documents))
    for entity in list(world.entities.values()):
        entity.source = renamed.get(entity.id, entity.source)
        if entity not in staying and (isinstance(entity, Agent) or entity.source not in level.things):
            population.remove(world, entity)
    was_walking = {agent: agent.patrol for agent in staying}
    world.adopt(project, loaded)
    is_relaid = not world.planner.fits(level)
    if is_relaid:
        world.lay_tiles(_still_changed(world.changed_tiles, old.grid, level.grid))
    # Only then can a window make sense of the agents that are still as they were.
    can_pause = level.document is old.document and not is_relaid and None not in documents.values()
    for agent, (placement, spec) in staying.items():
        if can_pause:
            offer_pause(is_last=True)
        population.refit_agent(agent, placement, spec, cause)
        if agent.patrol != was_walking[agent]:
            world.log.add_for(agent.id, "edit", placement.patrol or "", None, cause)
            patrols.follow_edit(agent, was_walking[agent])
    if is_relaid:
        settle_on_new_ground(world)
    for entity in world.entities.values():
        if not isinstance(entity, Agent):
            thing = level.things[str(entity.source)]
            entity.fit(thing)
            if not entity.is_copy:
                world.bodies.set(entity.row, x=thing.at[0], y=thing.at[1], facing=thing.facing % 360)
    population.add_placed(world, skipping=old)
    world.engine.drop_unused_keys()


def _stays(agent: Agent, source: str | Document, project: Project, level: Level) -> bool:
    """One that a tree spawned must not hold up the deleting of its archetype or patrol, so it leaves."""
    if isinstance(source, str):
        return source in level.agents
    return NUMBER_SIGN not in agent.id or (
        source.get("archetype") in project.library.names("archetypes")
        and source.get("patrol") in (None, *level.patrols)
    )


def _still_changed(changes: Mapping[Tile, str], old: Grid, new: Grid) -> dict[Tile, str]:
    """Where the edit has put another tile, as by moving an open door, what play did there is forgotten."""
    before, after = list(old.legend), list(new.legend)
    return {
        (x, y): symbol
        for (x, y), symbol in changes.items()
        if new.holds(x, y) and symbol in new.legend and before[old.tiles[y, x]] == after[new.tiles[y, x]]
    }


def settle_on_new_ground(world: World) -> None:
    """After tiles have changed: moves agents out of new walls, and plans their paths again."""
    for agent in world.agents.values():
        population.put(agent, agent.at)
        world.movement.plan_again(agent)
