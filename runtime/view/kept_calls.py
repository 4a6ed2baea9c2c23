"""Keeps the calls that drew something, to make them again without working them out."""

from collections.abc import Callable
from typing import Any, cast

from PySide6.QtGui import QPainter

_Call = tuple[Callable[..., object], tuple[object, ...]]


class KeptCalls:
    """A list of a painter's calls, which stands for the code that made them until its facts change.

    Unlike an image it takes no memory to speak of, and gives the very pixels that the code would.
    """

    def __init__(self) -> None:
        self._drawn_for: object = None
        self._calls: list[_Call] | None = None

    def paint(self, painter: QPainter, facts: object, draw: Callable[[QPainter], None]) -> bool:
        """Returns whether it has had to call `draw`, which must not change what it has given the painter."""
        if self._drawn_for != (wanted := (facts, type(painter))):
            self._drawn_for, self._calls = wanted, None
            draw(painter)  # Nothing is noted until the facts hold still, which in a pan they do not.
        elif self._calls is None:
            calls: list[_Call] = []
            draw(cast(QPainter, _Noting(painter, calls)))
            self._calls = calls
        else:
            for call, arguments in self._calls:
                call(painter, *arguments)
            return False
        return True


class _Noting:
    """A stand-in for a painter, which passes each call on. It notes those that give no answer."""

    def __init__(self, painter: QPainter, calls: list[_Call]) -> None:
        self._painter, self._calls = painter, calls

    def __getattr__(self, name: str) -> Callable[..., Any]:
        method = getattr(type(self._painter), name)

        def call(*arguments: object) -> Any:
            if (answer := method(self._painter, *arguments)) is None:
                self._calls.append((method, arguments))
            return answer

        return call
