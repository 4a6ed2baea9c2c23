"""Finds what a live edit has renamed, so that whatever was made from it in play can stay."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from behaviours.assets.files import Document
from levels.level import Level
from runtime.project.project import Project
from runtime.snapshots.entities import ThingView

if TYPE_CHECKING:
    from runtime.world.world import World


def renamed_sources(world: World, project: Project, level: Level) -> dict[str, str | Document]:
    """By id, the new source of each entity made in play whose archetype, patrol or original is renamed."""
    before = world.level
    originals = _renames(_placed(before), _placed(level))
    by_field = {
        "archetype": _renames(_archetypes(world.project), _archetypes(project)),
        "patrol": _renames(before.document.get("patrols") or {}, level.document.get("patrols") or {}),
    }
    sources: dict[str, str | Document] = {}
    for own, entity in world.entities.items() if originals or any(by_field.values()) else ():
        if not isinstance(old := entity.source, str):
            new = {field: names[old[field]] for field, names in by_field.items() if old.get(field) in names}
            if new:
                sources[own] = old | new
        elif isinstance(entity, ThingView) and entity.is_copy and old in originals:
            sources[own] = originals[old]
    return sources


def _renames(before: Mapping[str, object], after: Mapping[str, object]) -> dict[str, str]:
    """A name is taken to have changed if it goes, and just one other comes with its value."""
    come = after.keys() - before.keys()
    matches = {
        old: [new for new in come if after[new] == before[old]] for old in before.keys() - after.keys()
    }
    return {old: found[0] for old, found in matches.items() if len(found) == 1}


def _archetypes(project: Project) -> dict[str, object]:
    library = project.library
    return {
        name: project.documents.get(library.file("archetypes", name)) for name in library.names("archetypes")
    }


def _placed(level: Level) -> dict[str, object]:
    return {own: (one.kind, one.type, one.at) for own, one in level.things.items()}
