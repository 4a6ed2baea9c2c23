"""The JSON Schema of a tree file."""

from typing import Any

import msgspec

from behaviours.engine.declaring import Param
from behaviours.engine.part import Part
from behaviours.keys.types import ValueType
from behaviours.trees.catalog import Catalog
from behaviours.trees.compiler import group_of
from behaviours.trees.document import GROUPS, AttachmentFields, NodeFields, TreeFile

Schema = dict[str, Any]

_PLAIN = {"bool": "boolean", "int": "integer", "float": "number"}
_BOUND = {"type": "object", "properties": {"key": {"type": "string"}}, "required": ["key"]}


def tree_schema(catalog: Catalog) -> Schema:
    schema = msgspec.json.schema(TreeFile)
    definitions = schema["$defs"]
    definitions["TreeFile"]["properties"]["root"] = {"$ref": "#/$defs/children"}
    for group in GROUPS:
        types = {name: cls for name, cls in catalog.items() if group_of(cls.kind) == group}
        fields = NodeFields if group == "children" else AttachmentFields
        definitions[group] = shared = msgspec.json.schema(fields)["$defs"][fields.__name__]
        shared["properties"]["type"] = {"enum": list(types)}
        # What it holds is outside the choice of type, or a validator would go through it once for each type.
        for held in GROUPS if group == "children" else ():
            shared["properties"][held] = {"type": "array", "items": {"$ref": f"#/$defs/{held}"}}
        shared["oneOf"] = [_part(name, cls) for name, cls in types.items()]
    return schema


def _part(name: str, cls: type[Part]) -> Schema:
    required = [param.name for param in cls.params.values() if param.required]
    params = {param.name: _param(param) for param in cls.params.values()}
    fields = {
        "type": {"const": name},
        "params": {
            "type": "object",
            "properties": params,
            "required": required,
            "additionalProperties": False,
        },
    }
    needs = ["type", "params"] if required else ["type"]
    return {"type": "object", "description": cls.summary(), "properties": fields, "required": needs}


def _param(param: Param) -> Schema:
    schema: Schema = {"description": param.doc}
    if param.role == "value" and param.types:
        bounds = {"minimum": param.minimum, "maximum": param.maximum}
        options = [
            _type(kind) | {name: at for name, at in bounds.items() if at is not None} for kind in param.types
        ]
        schema["anyOf"] = (
            options + ([{"type": "null"}] if param.nullable else []) + ([] if param.fixed else [_BOUND])
        )
    elif param.role == "tree":
        schema["type"] = "string"
    return schema if param.required else schema | {"default": param.default}


def _type(kind: ValueType) -> Schema:
    if kind.of:
        return {"type": "array", "items": _type(kind.of)}
    if kind.values:
        return {"enum": list(kind.values)}
    if kind.name == "point":
        return {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
    return {"type": _PLAIN.get(kind.name, "string")}
