"""What expressions and conditions read of an agent, whether it is running or recorded."""

from collections.abc import Mapping
from typing import Any, Protocol

from behaviours.engine.dice import Dice
from behaviours.keys.values import Key


class Unanswerable(Exception):
    """The error of a question that a recording does not hold the answer to. Its message says why."""


class MindView(Protocol):
    """The readable part of an agent's mind. A `Mind` is one, and so is a snapshot of a recorded tree."""

    @property
    def id(self) -> str: ...

    @property
    def frame(self) -> int:
        """Of its latest pass."""

    @property
    def now(self) -> int:
        """The run's frame, which is later while the agent sleeps."""

    @property
    def keys(self) -> Mapping[str, Key]: ...

    @property
    def consumed(self) -> Mapping[str, int]:
        """The latest firing that it has used up, for each trigger."""

    @property
    def body(self) -> Any:
        """Its agent in the world, or None if the tree runs alone. It may raise `Unanswerable`."""

    @property
    def dice(self) -> Dice:
        """It may raise `Unanswerable`."""
