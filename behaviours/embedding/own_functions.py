"""Makes a game's own functions safe for its trees' expressions to call."""

from collections.abc import Iterable
from functools import wraps
from pathlib import Path
from typing import Any

from behaviours.assets.problems import quoted
from behaviours.custom.guarding import Fault
from behaviours.custom.wrapping import report_fault
from behaviours.expressions.functions import Function
from behaviours.keys.types import ValueType


def own_functions(functions: Iterable[Function]) -> dict[str, Function]:
    """By name. Each checks its result, and an exception in it is reported and gives none."""
    found = {}
    for function in functions:
        if not isinstance(function, Function):
            raise TypeError(f"expected a function that has `@expression_function`, got {function!r}")
        found[function.run.__name__] = _guarded(function)
    return found


def _guarded(function: Function) -> Function:
    name, kind = function.run.__name__, ValueType(function.gives)
    source = Path(function.run.__code__.co_filename)

    @wraps(function.run)
    def run(mind: Any, *values: Any) -> Any:
        try:
            result = function.run(*((mind.body, *values) if function.needs else values))
            return None if result is None else kind.coerce(result)
        except Exception as error:
            fault = Fault(error, source.parent, source)
            report_fault(mind.engine, fault, f"agent {quoted(mind.id)}, in {name}()", mind.id, f"{name}()")
            return None

    return function._replace(run=run, is_own=True)
