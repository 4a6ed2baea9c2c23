"""Runs a kernel's own source as Python, to the very bits that it gives when it is compiled.

Python and numba differ in a few operators and functions. Each is replaced here by one that does as numba's
does, and `plain_values.py` does the same for arrays. A test holds every kernel of a run to its compiled form.
"""

import __future__

import ast
import inspect
import math
from collections.abc import Callable
from functools import cache
from types import FunctionType, SimpleNamespace
from typing import Any, get_args, get_origin

import numpy as np

from runtime.kernels.compiling import Kernel
from runtime.kernels.plain_values import PlainNumpy, for_kernel, from_kernel

Function = Callable[..., Any]


def _divide(above: float, below: float) -> float:
    if below:
        return above / below
    return math.copysign(math.inf, below) * above  # Which for 0 / 0 is not a number.


def _remainder(above: float, below: float) -> float:
    if below:
        return above % below
    return math.nan if isinstance(above, float) or isinstance(below, float) else 0


def _quotient(above: float, below: float) -> float:
    if below:
        return above // below
    return _divide(above, below) if isinstance(above, float) or isinstance(below, float) else 0


def _power(base: float, exponent: float) -> float:
    """By squaring. Python's own calls the system's `pow`, which now and then rounds the other way."""
    if not isinstance(exponent, int) or exponent < 0:
        raise TypeError("a kernel's powers must be whole and not negative, or systems would differ")
    result: float = 1
    while exponent > 0:
        if exponent & 1:
            result *= base
        base, exponent = base * base, exponent >> 1
    return result


def _invert(value: int) -> int:
    return not value if isinstance(value, bool) else ~value


def _sqrt(number: float) -> float:
    return math.sqrt(number) if number >= 0 else math.nan


_OPERATORS: dict[type[ast.AST], Function] = {
    ast.Div: _divide,
    ast.Mod: _remainder,
    ast.FloorDiv: _quotient,
    ast.Pow: _power,
    ast.Invert: _invert,
}
_MODULES = {np: PlainNumpy(), math: SimpleNamespace(**vars(math) | {"sqrt": _sqrt})}


class _Operators(ast.NodeTransformer):
    """Turns each of `_OPERATORS` into a call, under the name of its class."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        is_safe = isinstance(node.right, ast.Constant) and node.right.value and type(node.op) is not ast.Pow
        return node if is_safe else self._call(node, node.op, node.left, node.right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        return self._call(node, node.op, node.operand)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if type(node.op) not in _OPERATORS:
            return self.generic_visit(node)
        read = ast.parse(ast.unparse(node.target), mode="eval").body
        value = ast.copy_location(ast.BinOp(read, node.op, node.value), node)
        return ast.copy_location(ast.Assign([node.target], self.visit(value)), node)

    def _call(self, node: ast.expr, operator: ast.AST, *operands: ast.expr) -> ast.AST:
        if type(operator) not in _OPERATORS:
            return node
        name = ast.Name(f"__{type(operator).__name__}", ast.Load())
        return ast.copy_location(ast.Call(name, list(operands), []), node)


@cache
def as_python(function: Function) -> Function:
    """It takes and gives what the compiled kernel does."""
    plain, kinds = _rewritten(function), inspect.get_annotations(function)
    parameters = [kinds.get(name) for name in inspect.signature(function).parameters]

    def call(*arguments: Any) -> Any:
        result = plain(*map(_as_declared, for_kernel(arguments), parameters))
        return _as_declared(from_kernel(result), kinds.get("return"))

    return call


def _as_declared(value: Any, kind: Any) -> Any:
    """numba has one type for a value that may be whole or not, where Python would keep a 0 whole."""
    if kind is float:
        return float(value)
    if get_origin(kind) is tuple and ... not in (kinds := get_args(kind)):
        return tuple(map(_as_declared, value, kinds))
    return value


@cache
def _definitions(module: Any) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(module))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


@cache
def _rewritten(function: Function) -> Function:
    definition = _definitions(inspect.getmodule(function))[function.__name__]
    definition.decorator_list = []
    tree = ast.fix_missing_locations(ast.Module([_Operators().visit(definition)], []))
    names = {f"__{operator.__name__}": own for operator, own in _OPERATORS.items()}
    nodes = (node for part in (*definition.args.defaults, *definition.body) for node in ast.walk(part))
    named = {node.id for node in nodes if isinstance(node, ast.Name)} - {*function.__code__.co_varnames}
    names |= {name: _stand_in(value) for name, value in function.__globals__.items() if name in named}
    exec(compile(tree, function.__code__.co_filename, "exec", __future__.annotations.compiler_flag), names)
    return names[function.__name__]


def _stand_in(value: Any) -> Any:
    """For something that a kernel names."""
    if isinstance(value, Kernel):
        return _rewritten(value.function)
    if isinstance(value, FunctionType):
        return _rewritten(value)
    return _MODULES.get(value, value) if inspect.ismodule(value) else for_kernel(value)
