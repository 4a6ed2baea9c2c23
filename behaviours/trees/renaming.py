"""Renames a key wherever a tree names it."""

import copy
from contextlib import suppress
from typing import Any

from behaviours.assets.files import Document
from behaviours.custom.plain import PlainTask
from behaviours.engine.declaring import Param, bound_key
from behaviours.expressions.parsing import renamed
from behaviours.expressions.tokens import ExpressionError
from behaviours.trees.catalog import Catalog
from behaviours.trees.document import walk


def with_key_renamed(tree: Document, old: str, new: str, catalog: Catalog) -> Document:
    """In its declaration, parameters, bindings and expressions. One that does not parse is left alone."""
    tree = copy.deepcopy(tree)
    if isinstance(keys := tree.get("keys"), dict):
        tree["keys"] = {new if name == old else name: fields for name, fields in keys.items()}
    for _, part in walk(tree):
        cls, given = catalog.get(str(part.get("type"))), part.get("params")
        if isinstance(given, dict):
            for name in given:
                part["params"][name] = _renamed(
                    cls.params.get(name) if cls else None, part["params"][name], old, new
                )
        if cls and issubclass(cls, PlainTask) and old in (*cls.inputs, *cls.outputs):
            _wire_port(part, cls.params[old], new)
    return tree


def _wire_port(part: Document, port: Param, key: str) -> None:
    """A py_trees port that the tree leaves out uses the key of its own name, so it needs the new name."""
    given = part.setdefault("params", {})
    if isinstance(given, dict) and given.get(port.name) is None:
        given[port.name] = key if port.role == "key" else {"key": key}


def _renamed(param: Param | None, raw: Any, old: str, new: str) -> Any:
    role = param.role if param else "value"
    if role == "ports" and isinstance(raw, dict):
        return {name: _renamed(None, value, old, new) for name, value in raw.items()}
    if bound_key(raw) == old:
        return {"key": new}
    if role == "key" and raw == old:
        return new
    if role == "keys" and isinstance(raw, list):
        return [new if name == old else name for name in raw]
    if role == "bindings" and isinstance(raw, dict):
        return {new if name == old else name: _renamed(None, value, old, new) for name, value in raw.items()}
    if param and param.is_expression and isinstance(raw, str):
        with suppress(ExpressionError):
            return renamed(raw, old, new, script=role == "script")
    return raw
