"""Logs the tests that cannot be worked out again from recorded keys: of the world, the clock or own code.

Such a test is a "test" event. Its detail is the answer, and its basis is the labels of the keys that own code
read, with what was asked: "clock", "world" or "dice", or the span and result of each call in an expression.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from behaviours.engine.part import Part
    from behaviours.expressions.compiling import Expression

Inputs = tuple[tuple[str, ...], tuple[Any, ...]]

_ASKED = {"frame": "clock", "now": "clock", "body": "world", "engine": "world", "dice": "dice"}
_NOTED = frozenset({"value", "fired", *_ASKED})
_reads: list[tuple[object, str]] = []


def log_test(part: Part, answer: Any, inputs: Inputs) -> None:
    part.mind.records.append(("test", part.plan.address, answer, part.last_write(), inputs))


def evaluate(part: Part, expression: Expression) -> Any:
    """The value of one of a part's expressions, which is logged if it can change with no key changing."""
    if not expression.asks:
        return expression.run(part.mind)
    expression.results.clear()
    part.mind.log.writer = part.plan.address
    value = expression.run(part.mind)
    if expression.polled or expression.random:
        log_test(part, value, calls_of(expression))
    return value


def calls_of(expression: Expression) -> Inputs:
    return (), tuple(expression.results.items())


def noting_reads(check: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps a project's `check`, so that it leaves what it read in its condition's `_test_inputs`."""

    def noting(part: Any) -> Any:
        # A change of class for this one call leaves every other read of a key as a plain attribute.
        keys, mark = part.mind.keys, len(_reads)
        watched: list[tuple[object, type]] = [
            (one, type(one)) for one in dict.fromkeys((part.mind, *keys.values()))
        ]
        try:
            for one, cls in watched:
                one.__class__ = _noting(cls)
            return check(part)
        finally:
            for one, cls in watched:
                one.__class__ = cls
            reads, _reads[mark:] = _reads[mark:], []
            read = {one for one, _ in reads}
            asked = {_ASKED[name] for _, name in reads if name in _ASKED}
            part._test_inputs = (
                tuple(label for label, key in keys.items() if key in read),
                tuple(sorted(asked)),
            )

    return noting


@cache
def _noting(cls: type) -> type:
    def read(self: object, name: str) -> Any:
        if name in _NOTED:
            _reads.append((self, name))
        return object.__getattribute__(self, name)

    return type(cls.__name__, (cls,), {"__slots__": (), "__getattribute__": read})
