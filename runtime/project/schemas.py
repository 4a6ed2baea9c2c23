"""JSON Schemas of the project's files, derived from the same declarations as everything else."""

from typing import Any

import msgspec

from behaviours.assets.kinds import TREE
from behaviours.assets.problems import BadInput, Problem, unknown
from behaviours.trees.schema import tree_schema
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.project import Project

_STRUCTS = {kind.noun: kind.struct for kind in ASSET_KINDS.values() if kind.struct} | {
    "project": lambda project: project.settings_type
}
_BINDING = {
    "type": "object",
    "properties": {"key": {"type": "string"}},
    "required": ["key"],
    "maxProperties": 1,
}


def schema_of(kind: str, project: Project | None = None) -> dict[str, Any]:
    """It includes whatever the project's own Python adds."""
    project = project or Project({})
    if kind == TREE.noun:
        return tree_schema(project.catalog)
    if kind not in _STRUCTS:
        raise BadInput(Problem("", (), unknown("kind of file", kind, [TREE.noun, *_STRUCTS])))
    schema = msgspec.json.schema(_STRUCTS[kind](project))
    for sense in project.senses.values():
        _allow_bindings(schema["$defs"].get(sense.__name__), schema["$defs"])
    return schema


def _allow_bindings(schema: Any, definitions: dict[str, Any]) -> None:
    """Lets each number within it be taken from a key."""
    if not isinstance(schema, dict) or _BINDING in schema.get("anyOf", ()):
        return
    if schema.get("type") in ("number", "integer"):
        schema["anyOf"] = [{"type": schema.pop("type")}, _BINDING]
        return
    named = definitions.get(schema.get("$ref", "").rpartition("/")[2])
    for inner in (
        named,
        schema.get("additionalProperties"),
        *schema.get("anyOf", ()),
        *schema.get("properties", {}).values(),
    ):
        _allow_bindings(inner, definitions)
