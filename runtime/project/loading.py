"""Works out what each agent of a level is: its archetype with overrides, its tree, its starting keys."""

import json
from collections.abc import Callable, Collection, Sequence
from typing import Any

import msgspec

from behaviours.assets import limits
from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.problems import Place, Report
from behaviours.engine.pausing import give_way
from behaviours.engine.plan import TreePlan
from behaviours.projects.placements import Placement
from behaviours.projects.specs import AgentSpec, BaseSpecBuilder, Layer, check_keys_agree, origin
from behaviours.senses.bindings import unbound
from levels.level import Level, read_agent
from levels.rounds import RoundSeed
from runtime.plugins.discovery import modules_named
from runtime.project.archetypes import Archetype
from runtime.project.asset_kinds import ARCHETYPE, ASSET_KINDS
from runtime.project.asset_library import AssetLibrary
from runtime.project.missing_features import check_own_sections
from runtime.project.project import Project
from runtime.project.settings import Settings

_MOST_KEPT = 4096  # Specs. A long game may spawn agents with ever new overrides.


class LoadedLevel(msgspec.Struct, frozen=True, eq=False):
    """A level that is ready to run."""

    settings: Settings
    level: Level
    specs: dict[str, AgentSpec]


def load_level(
    project: Project, name: str, report: Report, round_seed: RoundSeed | None = None
) -> LoadedLevel | None:
    """The level and its agents, or None after an error."""
    found = Report()
    settings, level = project.settings(found), project.level(name, found, round_seed)
    specs: dict[str, AgentSpec] = {}
    if level:
        builder = SpecBuilder(project, found, {*level.agents, *level.things})
        for own, agent in level.agents.items():
            give_way()
            if spec := builder.spec(agent, level.file):
                specs[own] = spec
        plans = [spec.plan for spec in specs.values() if spec.plan]
        if (total := sum(len(plan.parts) for plan in plans)) > limits.LEVEL_NODES:
            message = f"their trees have {total:,} nodes in all, past the limit of {limits.LEVEL_NODES:,}"
            found.error(level.file, ("agents",), message)
        check_keys_agree(list(dict.fromkeys(plans)), project, found)
        check_named_assets(dict.fromkeys(plans), project, found)
        for module in modules_named("loading"):
            if hasattr(module, "check_level") and not project.code.why_not_run:
                module.check_level(project, level, dict.fromkeys(plans), found)
    report.add(*found.problems)
    return LoadedLevel(settings, level, specs) if level and not found.errors else None


def check_named_assets(plans: Collection[TreePlan], project: Project, report: Report) -> None:
    if not project.code.why_not_run:  # Or what they need may have no stand-in.
        for module in modules_named("loading"):
            if hasattr(module, "check"):
                module.check(project, plans, report)
    for part in (part for plan in plans for part in plan.parts.values()):
        for param in part.cls.params.values():
            if param.names and (name := part.values.get(param.attribute)):
                project.library.follow(
                    param.names, name, part.file, (*part.place, "params", param.name), report
                )


class SpecBuilder(BaseSpecBuilder):
    """The builder of agents' specs, with all that the features and the project's own Python add."""

    _project: Project

    def _read(self, fields: Document, kind: type[Archetype], file: str, place: Place, report: Report) -> bool:
        known: dict[str, tuple[bool, Report]] = self._kept("archetypes read", ARCHETYPE.holds)
        is_file = fields is self._project.documents.get(file)
        if not (is_file and file in known):
            found = Report()
            missing = check_own_sections(fields, kind, self._project.code, file, place, found)
            struct = read_struct(unbound(fields, kind), kind, file, place, found, missing)
            known = known if is_file else {}
            known[file] = struct is not None and not missing, found
        report.add(*known[file][1].problems)
        return known[file][0]

    def combine(self, layers: Sequence[Layer]) -> AgentSpec | None:
        """A spec with no problem of its own is kept for other levels, scenarios and revisions."""
        known: dict[tuple[str, ...], AgentSpec] = self._kept("specs", _is_read_by_specs)
        documents = self._project.documents
        sources = (file if own is documents.get(file) else json.dumps(own) for file, _, own in layers)
        key = tuple(one for one in sources if one != "{}")
        if (spec := known.get(key)) and self._has_plan_of(spec, self._report):
            return spec
        told, self._report, of_tree = self._report, Report(), Report()
        spec = super().combine(layers)
        found, self._report = self._report, told
        told.add(*found.problems)
        is_clean = spec and self._has_plan_of(spec, of_tree) and found.problems == of_tree.problems
        if spec and is_clean and not _names_entities(spec):
            if len(known) >= _MOST_KEPT:
                known.clear()
            known[key] = spec
        return spec

    def _kept(self, title: str, reads: Callable[[str], bool]) -> dict[Any, Any]:
        return self._project.derived(title, lambda _: {}, reads, self._report)

    def _has_plan_of(self, spec: AgentSpec, report: Report) -> bool:
        """If so, it reports the tree's warnings."""
        found, plan = Report(), spec.plan
        if plan and self._project.plan(plan.name, found, slots=tuple(plan.slots.items())) is not plan:
            return False
        report.add(*found.problems)
        return True

    def _assets(self, archetype: Archetype, layers: Sequence[Layer]) -> dict[str, dict[str, Any]]:
        return {
            folder: self._listed(getattr(archetype, folder), kind.read, *origin(layers, folder))
            for folder, kind in ASSET_KINDS.items()
            if kind.read
        }

    def _given(self, archetype: Archetype, layers: Sequence[Layer], report: Report) -> list[tuple[str, str]]:
        makers = (getattr(module, "given_children", None) for module in modules_named("loading"))
        return [pair for make in makers if make for pair in make(self._project, archetype, layers, report)]

    def _listed(
        self, names: Sequence[str], read: Callable[..., Any], file: str, place: Place
    ) -> dict[str, Any]:
        return {
            name: asset
            for index, name in enumerate(names)
            if (asset := read(self._project.library, name, file, (*place, index), self._report))
        }


def _is_read_by_specs(file: str) -> bool:
    """Its tree is checked each time that a spec is wanted."""
    table = AssetLibrary.table_in(file)
    return ARCHETYPE.holds(file) or bool(AssetLibrary.kind_of(table.asset_kind if table else file).read)


def _names_entities(spec: AgentSpec) -> bool:
    """Whether such a spec is right depends on the level."""
    return bool(spec.plan and any(spec.plan.keys[name].type.name == "actor" for name in spec.keys))


def spec_of_spawned(project: Project, level: Level, fields: Document) -> tuple[Placement, AgentSpec]:
    """What an agent that is not in the level file is. Raises `BadInput`."""
    report = Report()
    placed = read_agent(fields, "spawn", (), report, project.overridable, level)
    spec = SpecBuilder(project, report).spec(placed, "spawn") if placed else None
    report.raise_errors()
    assert placed is not None and spec is not None
    return placed.placement, spec


def spec_of_agent(
    project: Project, loaded: LoadedLevel, source: str | Document
) -> tuple[Placement, AgentSpec]:
    if isinstance(source, str):
        return loaded.level.agents[source].placement, loaded.specs[source]
    return spec_of_spawned(project, loaded.level, source)
