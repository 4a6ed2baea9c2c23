"""The files that an export to Godot holds: the add-on, and a project's assets as plain data."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from behaviours.assets.json_text import json_text
from behaviours.assets.problems import Report
from behaviours.custom.stand_ins import declarations_of, signatures_of
from behaviours.keys.declarations import blackboard_keys
from behaviours.plan.data import PLAN_FORMAT, PlanData, key_data, value_data
from behaviours.plan.writing import plan_data
from behaviours.projects.specs import AgentSpec
from behaviours.senses.events import EVENTS as SENSE_EVENTS
from behaviours.trace.header import Declarations
from runtime.godot.bodies import choice_of, derived_from
from runtime.project.loading import SpecBuilder
from runtime.project.own_code import built_in_nodes
from runtime.project.project import Project

ADDON = Path(__file__).with_name("addon")
_UNSHOWN = ("levels/", "stamps/", "scenarios/")  # The game has its own levels.


class Contents(NamedTuple):
    """An export, before it is written."""

    files: dict[str, bytes]  # By their paths within the add-on's folder.
    plans: list[PlanData]
    archetypes: dict[str, AgentSpec]


def addon_files() -> dict[str, bytes]:
    return {path.relative_to(ADDON).as_posix(): path.read_bytes() for path in sorted(ADDON.rglob("*.gd"))}


def contents_of(project: Project) -> Contents:
    """Raises `BadInput` if any of it cannot be built."""
    report, library = Report(), project.library
    contents, assets = Contents(addon_files(), [], {}), dict[str, Any]()
    for name in library.names("trees"):
        if plan := project.plan(name, report):
            contents.plans.append(data := plan_data(plan, project.functions))
            assets[f"trees/{name}"] = data
    for name in library.names("blackboards"):
        specs = blackboard_keys(library, name, "", (), report, {})
        keys = {label: key_data(spec) for label, spec in specs.items()}
        assets[f"blackboards/{name}"] = {"format": PLAN_FORMAT, "name": name, "keys": keys}
    for name in library.names("archetypes"):
        if spec := archetype_spec(project, name, report):
            assets[f"archetypes/{name}"] = archetype = archetype_data(project, name, spec)
            if spec.plan:
                contents.plans.append(archetype["plan"])
            contents.archetypes[name] = spec
    assets["sources"] = _sources_of(project)
    assets["types"] = _types_of(project)
    report.raise_errors()
    contents.files.update({f"project/{name}.json": asset_bytes(data) for name, data in assets.items()})
    return contents


def archetype_spec(project: Project, name: str, report: Report) -> AgentSpec | None:
    builder = SpecBuilder(project, report)
    layers = builder.layers(name, project.library.file("archetypes", name), ())
    return builder.combine(layers) if layers else None


def archetype_data(project: Project, name: str, spec: AgentSpec) -> dict[str, Any]:
    return {
        "format": PLAN_FORMAT,
        "name": name,
        "fields": msgspec.to_builtins(spec.archetype),
        "derived": value_data(derived_from(spec, project.settings(Report()).attitudes)),
        "keys": {label: value_data(value) for label, value in spec.keys.items()},
        "choose": choice_of(spec, project.functions),
        "plan": plan_data(spec.plan, project.functions) if spec.plan else None,
    }


def _sources_of(project: Project) -> dict[str, Any]:
    """The fields of the attach protocol's `begin`, as JSON, for a debug build to pass on."""
    code = project.code
    begin = {
        "documents": {file: one for file, one in project.documents.items() if not file.startswith(_UNSHOWN)},
        "own": Declarations(declarations_of(code.nodes), signatures_of(code.functions)),
    }
    texts = {name: msgspec.json.encode(value).decode() for name, value in begin.items()}
    senses = {"built_in": msgspec.json.encode(Declarations(events=list(SENSE_EVENTS))).decode()}
    return {"format": PLAN_FORMAT, "begin": texts, "senses": senses}


def _types_of(project: Project) -> dict[str, Any]:
    """The types that Skulk has code for, which `declare.gd` must not replace with stubs."""
    types = built_in_nodes() | project.code.nodes
    nodes = {name: {"kind": cls.kind, "params": list(cls.params)} for name, cls in sorted(types.items())}
    return {"format": PLAN_FORMAT, "nodes": nodes}


def asset_bytes(data: Any) -> bytes:
    return json_text(json.loads(msgspec.json.encode(data))).encode()
