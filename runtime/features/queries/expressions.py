"""The expressions that a query works out for each of its candidates."""

from collections.abc import Mapping

from behaviours.expressions.compiling import Expression, compile_expression
from behaviours.expressions.functions import Function
from behaviours.expressions.parsing import parse_expression
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import ValueType

CANDIDATE = "candidate"
CANDIDATE_LABEL = f"{CANDIDATE}@query"  # No key of a tree can have it.


def compile_for_candidates(
    source: str, scope: Mapping[str, KeySpec], functions: Mapping[str, Function], of_entities: bool
) -> Expression:
    """Raises `ExpressionError`."""
    candidate = KeySpec(CANDIDATE_LABEL, ValueType("actor" if of_entities else "point"), None)
    return compile_expression(source, "number", {**scope, CANDIDATE: candidate}, functions)


def keys_named(source: str) -> set[str]:
    """There are none if it does not parse."""
    try:
        return {one.value for one in parse_expression(source).walk() if one.kind == "key"}
    except ExpressionError:
        return set()
