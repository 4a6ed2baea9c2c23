"""Logs the tests that cannot be worked out again from recorded keys: of the world, the clock or own code.

Such a test is a "test" event. Its detail is the answer, and its basis is the labels of the keys that own code
read, with what was asked: "clock", "world" or "dice", or the span and result of each call in an expression.
"""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Any

from behaviours.keys.values import Key

if TYPE_CHECKING:
    from behaviours.engine.part import Part
    from behaviours.expressions.compiling import Expression

Inputs = tuple[tuple[str, ...], tuple[Any, ...]]

_ASKED = ("clock", "world", "dice")
# The keys read and the things asked by the `check` that is running. A window that reads in a pause has none.
_reads: ContextVar[list[object] | None] = ContextVar("reads", default=None)


def log_test(part: Part, answer: Any, inputs: Inputs) -> None:
    part.mind.records.append(("test", part.plan.address, answer, part.last_write(), inputs))


def evaluate(part: Part, expression: Expression) -> Any:
    """The value of one of a part's expressions, which is logged if it can change with no key changing."""
    if not expression.asks:
        return expression.run(part.mind)
    expression.results.clear()
    part.mind.log.writer = part.plan.address
    value = expression.run(part.mind)
    if expression.polled or expression.random or (expression.hidden and part.kind != "condition"):
        log_test(part, value, calls_of(expression))
    return value


def evaluate_again(part: Part, expression: Expression, last: Any) -> tuple[Any, Any]:
    """For one that hidden keys wake. Gives its value, and what to pass as `last` the next time.

    It is logged only if it is news, since a restored agent tests everything once more.
    """
    expression.results.clear()
    part.mind.log.writer = part.plan.address
    value = expression.run(part.mind)
    if (now := (value, part.last_write())) != last:
        log_test(part, value, calls_of(expression))
    return value, now


def calls_of(expression: Expression) -> Inputs:
    return (), tuple(expression.results.items())


def noting_reads(check: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps a project's `check`, so that it leaves what it read in its condition's `_test_inputs`.

    The mind and its keys change class for this one call, so every other read stays a plain attribute's.
    """

    def noting(part: Any) -> Any:
        mind = part.mind
        reads: list[object] = []
        keys, cls = mind.keys, mind.__class__
        # It can reach other keys only through the mind, or through an attribute that it has added.
        labels = part.plan.keys.values() if part._skipping.issuperset(vars(part)) else keys
        for label in labels:
            keys[label].__class__ = _NotingKey
        mind.__class__ = _noting_mind(cls)
        outer = _reads.set(reads)
        try:
            return check(part)
        finally:
            _reads.reset(outer)
            mind.__class__ = cls
            read = []
            for label in keys if "keys" in reads else labels:
                keys[label].__class__ = Key
                if keys[label] in reads:
                    read.append(label)
            part._test_inputs = tuple(read), tuple(filter(reads.__contains__, _ASKED))

    return noting


def _noted(cls: type, name: str, note: Callable[[Any, Any], object]) -> property:
    """In place of a slot. `note` gives what to note, from the object and the value."""
    slot = getattr(cls, name)

    def read(self: object) -> Any:
        value = slot.__get__(self)
        if (reads := _reads.get()) is not None:
            reads.append(note(self, value))
        return value

    return property(read, slot.__set__)


class _NotingKey(Key):
    """A key, while a project's condition is being tested."""

    __slots__ = ()
    value = _noted(Key, "value", lambda key, _: key)
    fired = _noted(Key, "fired", lambda key, _: key)


def _note_any_of(mind: object, keys: dict[str, Key]) -> str:
    for key in keys.values():
        key.__class__ = _NotingKey
    return "keys"


@cache
def _noting_mind(cls: type) -> type:
    body = {
        "keys": _noted(cls, "keys", _note_any_of),
        "frame": _noted(cls, "frame", lambda *_: "clock"),
        "body": _noted(cls, "body", lambda *_: "world"),
        "engine": _noted(cls, "engine", lambda *_: "world"),
        "dice": _noted(cls, "dice", lambda *_: "dice"),
        "now": property(lambda mind: mind.frame),  # They are the same during a pass.
    }
    return type(cls.__name__, (cls,), {"__slots__": (), **body})
