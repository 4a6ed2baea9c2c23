"""Reads a path that Python puts together as a pattern: `ROOT / "lore" / f"act_{n}.csv"` is lore/act_*.csv."""

import ast
import glob
import posixpath
import re
from collections.abc import Mapping

from runtime.project.include_patterns import parts_of

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[\d.]*[sdi]")
_JOINERS = ("join", "Path")


def template_of(expression: ast.AST, values: Mapping[str, ast.expr]) -> tuple[str, ...]:
    """Its parts, from the first that is spelled out. `values` has what each variable is set to.

    There are none unless something in it is worked out, and the file's name has a written word and suffix.
    `*.json` would take files that have nothing to do with the game.
    """
    if not isinstance(expression, ast.JoinedStr | ast.BinOp | ast.Call):
        return ()
    try:
        parts = list(parts_of(re.sub(r"\*+", "*", _written(expression, values))))
    except RecursionError:
        return ()
    while parts and parts[0] in ("*", ".."):
        del parts[0]
    stem, suffix = posixpath.splitext(parts[-1] if parts else "")
    is_particular = re.search(r"[^\W_]", stem) and suffix[1:].isalnum()
    return tuple(parts) if is_particular and any("*" in part for part in parts) else ()


def _written(node: ast.AST, values: Mapping[str, ast.expr]) -> str:
    """With `*` for what is worked out. Only a variable at the start, such as a folder's, is looked up."""

    def joined(between: str, first: ast.AST, *rest: ast.AST) -> str:
        return between.join([_written(first, values), *(_written(one, {}) for one in rest)])

    match node:
        case ast.Constant(str(text)):
            return glob.escape(text.replace("*", ""))
        case ast.Name(name) if name in values:
            return _written(values[name], {own: value for own, value in values.items() if own != name})
        case ast.FormattedValue(value):
            return _written(value, values)
        case ast.JoinedStr([first, *rest]):
            return joined("", first, *rest)
        case ast.BinOp(left, ast.Add() | ast.Div() as operator, right):
            return joined("/" if isinstance(operator, ast.Div) else "", left, right)
        case ast.BinOp(form, ast.Mod()) | ast.Call(ast.Attribute(form, "format")):
            return _PLACEHOLDER.sub("*", _written(form, values))
        case ast.Call(ast.Attribute(folder, "joinpath"), rest):
            return joined("/", folder, *rest)
        case ast.Call(ast.Attribute(_, name) | ast.Name(name), [first, *rest]) if name in _JOINERS:
            return joined("/", first, *rest)
    return "*"
