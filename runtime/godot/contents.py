"""The files that an export to Godot holds: the add-on, and a project's assets as plain data."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from behaviours.assets.json_text import json_text
from behaviours.assets.problems import Report
from behaviours.keys.declarations import blackboard_keys
from behaviours.plan.data import PLAN_FORMAT, PlanData, key_data, value_data
from behaviours.plan.writing import plan_data
from runtime.project.loading import SpecBuilder
from runtime.project.project import Project

ADDON = Path(__file__).with_name("addon")


class Contents(NamedTuple):
    """An export, before it is written."""

    files: dict[str, bytes]  # By their paths within the add-on's folder.
    plans: list[PlanData]
    archetypes: dict[str, dict[str, Any]]  # The fields of each that has a tree.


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
    builder = SpecBuilder(project, report)
    for name in library.names("archetypes"):
        layers = builder.layers(name, library.file("archetypes", name), ())
        if spec := builder.combine(layers) if layers else None:
            fields = msgspec.to_builtins(spec.archetype)
            own = plan_data(spec.plan, project.functions) if spec.plan else None
            if own:
                contents.plans.append(own)
                contents.archetypes[name] = fields
            assets[f"archetypes/{name}"] = {
                "format": PLAN_FORMAT,
                "name": name,
                "fields": fields,
                "keys": {label: value_data(value) for label, value in spec.keys.items()},
                "plan": own,
            }
    report.raise_errors()
    contents.files.update({f"project/{name}.json": asset_bytes(data) for name, data in assets.items()})
    return contents


def asset_bytes(data: Any) -> bytes:
    return json_text(json.loads(msgspec.json.encode(data))).encode()
