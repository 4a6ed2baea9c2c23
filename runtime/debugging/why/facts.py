"""The values that a condition's answer rests on."""

from collections.abc import Iterator
from contextlib import suppress

from behaviours.engine.plan import PartPlan
from behaviours.expressions.compiling import Expression, compile_expression
from behaviours.expressions.parsing import Syntax, parse_expression
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys import triggers
from behaviours.keys.mind_view import Unanswerable
from behaviours.keys.values import Key
from runtime.debugging.sentences import key_title, value_words
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.debugging.why.causes import keys_read


def facts_about(part: PartPlan, now: TreeSnapshot) -> str:
    """What each number that it asks the world for comes to, and what each key that it reads holds."""
    expression = part.values.get("condition")
    figures = list(_figures(expression.source, part, now)) if isinstance(expression, Expression) else []
    keys = (
        _fact(key, now, tested=key in map(now.keys.get, part.keys.values()))
        for key in keys_read(part, now.keys)
    )
    return ", ".join([*figures, *keys])


def _fact(key: Key, now: TreeSnapshot, tested: bool) -> str:
    name = key_title(key.subject)
    if not (key.spec.is_trigger and tested):
        return f"{name} is {value_words(key.subject, key.value, now.frame)}"
    if key.fired is None or triggers.is_pending(key, now, now.frame):
        return f"{name} has fired" if key.fired else f"{name} has not fired"
    return f"{name}'s last firing {'was used up' if key.spec.identity in now.consumed else 'expired'}"


def _figures(source: str, part: PartPlan, now: TreeSnapshot) -> Iterator[str]:
    for call in _outermost_calls(parse_expression(source)):
        text = source[call.start : call.end]
        with suppress(ExpressionError, Unanswerable):  # It gives no number, or none is known.
            expression = compile_expression(text, "number", part.scope, now.agent.world.project.functions)
            if text != source.strip() and not expression.random:
                value = expression.run(now)
                yield f"{text} is {'none' if value is None else f'{round(value, 1):g}'}"


def _outermost_calls(syntax: Syntax) -> Iterator[Syntax]:
    if syntax.kind == "call":
        yield syntax
    else:
        for part in syntax.parts:
            yield from _outermost_calls(part)
