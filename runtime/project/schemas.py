"""JSON Schemas of the project's files, derived from the same declarations as everything else."""

from typing import Any

import msgspec

from behaviours.assets.files import SCHEMA
from behaviours.assets.kinds import TABLE, TREE
from behaviours.assets.problems import BadInput, Problem, unknown
from behaviours.projects.placements import Placement
from behaviours.trees.schema import tree_schema
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.project import Project

_STRUCTS = {kind.noun: kind.struct for kind in ASSET_KINDS.values() if kind.struct} | {
    "project": lambda project: project.settings_type
}
KINDS = (TREE.noun, *_STRUCTS)
_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_BINDING = {
    "type": "object",
    "properties": {"key": {"type": "string"}},
    "required": ["key"],
    "maxProperties": 1,
}


def schema_of(kind: str, project: Project | None = None) -> dict[str, Any]:
    """It includes the types that the project's Python adds, and those that it declares."""
    project = project or Project({})
    if kind == TABLE.noun:
        raise BadInput(Problem("", (), "a table is CSV, so it has no JSON Schema; `skulk check` checks it"))
    if kind not in KINDS:
        raise BadInput(Problem("", (), unknown("kind of file", kind, KINDS)))
    if kind == TREE.noun:
        schema = tree_schema(project.catalog)
    else:
        schema = msgspec.json.schema(_with_agents(_STRUCTS[kind](project), project))
    definitions = schema["$defs"]
    for sense in project.senses.values():
        _allow_bindings(definitions.get(sense.__name__), definitions)
    whole = definitions[schema["$ref"].rpartition("/")[2]]
    whole["properties"][SCHEMA] = {"type": "string", "description": "Where a text editor finds this schema."}
    return {SCHEMA: _DIALECT} | schema


def _with_agents(struct: type, project: Project) -> type:
    """An agent that a file places can have any field of an archetype, those of a project's senses too."""
    if "agents" not in getattr(struct, "__struct_fields__", ()):
        return struct
    own = [
        (field.name, field.type, _optional(field))
        for source in (project.archetype_type, Placement)
        for field in msgspec.structs.fields(source)
    ]
    agent: Any = msgspec.defstruct("PlacedAgent", list({one[0]: one for one in own}.values()))
    whole = msgspec.defstruct(struct.__name__, [("agents", list[agent], [])], bases=(struct,))
    whole.__doc__ = struct.__doc__
    return whole


def _optional(field: msgspec.structs.FieldInfo) -> Any:
    """A scenario's agent can take even its position from the level."""
    return msgspec.UNSET if field.default is msgspec.NODEFAULT else field.default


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
