"""The reference page of node types, made from their declarations."""

import inspect
import json
from collections.abc import Mapping

from behaviours.engine.declaring import Param
from behaviours.expressions.functions import Function
from behaviours.trees.catalog import Catalog

_SECTIONS = {
    "Composites": ("composite",),
    "Tasks": ("task",),
    "Conditions": ("condition",),
    "Decorators for state machines": ("transition",),
    "Other decorators": ("limit", "loop", "modifier", "scope", "rating"),
    "Services": ("service",),
}
_ROLES = {
    "keys": "keys' names",
    "condition": "expression",
    "number": "expression (number)",
    "script": "assignments",
}
_INTRODUCTION = """# Nodes

`skulk nodes` prints this page from the nodes' declarations. [How a tree runs](trees.md) has the exact rules.
A parameter with no default is required. One that is not marked *fixed* can be bound to a key, as
`{"key": "patience"}`. Words in brackets are the inspector's, where they differ from the file's.
"""


def reference_page(catalog: Catalog, functions: Mapping[str, Function]) -> str:
    lines = [_INTRODUCTION]
    for title, kinds in _SECTIONS.items():
        lines.append(f"## {title}\n")
        for name, cls in sorted(catalog.items()):
            if cls.kind not in kinds:
                continue
            lines.append(f"### {name}\n\n{inspect.getdoc(cls)}\n")
            if cls.params:
                rows = "".join(map(_row, cls.params.values()))
                lines.append(f"| Parameter | Type | Default | Meaning |\n| --- | --- | --- | --- |\n{rows}")
    lines.append("## Functions\n\nFor [expressions](expressions.md). A *place* is a point or an actor.\n")
    lines += ["| Function | Gives | Meaning |", "| --- | --- | --- |"]
    lines += [
        f"| `{name}({', '.join(one.takes)})` | {one.gives} | {one.doc} |" for name, one in functions.items()
    ]
    return "\n".join(lines) + "\n"


def _row(param: Param) -> str:
    default = "" if param.required else f"`{json.dumps(param.default)}`"
    return f"| {_worded(param.name, param.title)} | {_type(param)} | {default} | {param.doc} |\n"


def _worded(name: str, words: str) -> str:
    return f"`{name}`" if words.casefold() in ("", name.replace("_", " ")) else f"`{name}` ({words})"


def _type(param: Param) -> str:
    kinds = " or ".join(
        ", ".join(_worded(value, param.choices.get(value, "")) for value in kind.values) or str(kind)
        for kind in param.types
    )
    if param.role == "key":
        return f"a key's name ({kinds})" if kinds else "a key's name"
    if param.role != "value":
        return _ROLES.get(param.role, param.role)
    if param.like:
        return f"{'a list of ' if param.many else ''}the type of `{param.like}`"
    bounds = (
        f"{sign} {bound:g}"
        for sign, bound in (("≥", param.minimum), ("≤", param.maximum))
        if bound is not None
    )
    return " ".join(filter(None, (kinds, *bounds, param.unit, "*fixed*" if param.fixed else "")))
