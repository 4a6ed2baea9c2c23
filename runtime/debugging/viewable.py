"""Loads as much of a recorded level and its agents as this install can read. Nothing here is an error."""

from typing import Any

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from behaviours.projects.placements import Placement
from behaviours.projects.specs import AgentSpec
from behaviours.senses.bindings import unbound
from levels.level import Level, read_level
from levels.rounds import RoundSeed
from runtime.project.loading import LoadedLevel, SpecBuilder
from runtime.project.project import Project

NO_LEVEL: Document = {"tiles": ["."]}


def viewable_level(project: Project, name: str | None, round_seed: RoundSeed) -> LoadedLevel:
    """With no level, or one that cannot be read, it has a blank one whose document is `NO_LEVEL`."""
    report = Report()
    level = None if name is None else project.level(name, report, round_seed)
    level = level or _blank_level()
    builder = SpecBuilder(project, report)
    specs = {
        own: builder.spec(placed, level.file) or _spec_of(project, placed.placement, placed.overrides)
        for own, placed in level.agents.items()
    }
    return LoadedLevel(project.settings(report), level, specs)


def viewable_agent(project: Project, fields: Document) -> tuple[Placement, AgentSpec]:
    """One that is not in the loaded level. The fields are as a level would give them."""
    placement = msgspec.convert(_readable(fields, Placement, {"at": (0, 0)}), Placement)
    return placement, _spec_of(project, placement, fields)


def placed_fields(project: Project, level: str, agent: str) -> Document:
    """An agent's entry in a level that cannot be read, if it has one."""
    entries = project.documents.get(project.library.file("levels", level), {}).get("agents")
    if not isinstance(entries, list):
        return {}
    return next((entry for entry in entries if isinstance(entry, dict) and entry.get("id") == agent), {})


def _blank_level() -> Level:
    level = read_level(NO_LEVEL, "", Report(), ())
    assert level is not None
    return level


def _spec_of(project: Project, placement: Placement, overrides: Document) -> AgentSpec:
    """If its tree cannot be compiled, it has none."""
    report, name = Report(), placement.archetype
    lineage = project.library.lineage("archetypes", name, "", (), report) if name else ()
    sources = (*lineage, ("", overrides))
    layers = [(file, (), _readable(fields, project.archetype_type, {})) for file, fields in sources]
    builder = SpecBuilder(project, report)
    spec = builder.combine(layers) or builder.combine([*layers, ("", (), {"tree": None})])
    assert spec is not None
    return spec


def _readable(fields: Document, struct: type[Any], required: Document) -> Document:
    """Without the fields whose values this install does not know."""

    def fits(some: Document) -> bool:
        try:
            msgspec.convert(unbound(required | some, struct), struct)
        except msgspec.ValidationError:
            return False
        return True

    return required | (
        fields if fits(fields) else {name: raw for name, raw in fields.items() if fits({name: raw})}
    )
