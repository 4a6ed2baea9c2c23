"""What a sentence of Why states, as data."""

from typing import Any, Literal, NamedTuple

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan


class Writer(NamedTuple):
    """The source of a write to a key: a part of a tree, or something outside it, or unknown."""

    name: str
    agent: str
    frame: int  # Earlier than its event, if a hold kept the write back.
    part: PartPlan | None = None
    cause: Event | None = None  # If it was no part of a tree.
    is_known: bool = True
    hold: str = ""  # The name of the hold whose end let the value show.
    # That value is a write that the hold kept back, another hold's, or the one from before the hold.
    shown: Literal["", "kept", "held", "restored"] = ""
    restores: int | None = None  # The write of that last.


class Obstacle(NamedTuple):
    """What stops a transition, other than a false condition. The manual lists the kinds."""

    kind: str
    frames_left: int | None = None
    by: str | None = None  # The address of the transition or the node that is in its way.


class Input(NamedTuple):
    """A key that a test read, or something that it asked: a call, or the "clock", "world" or "dice"."""

    name: str
    value: Any
    words: str
    is_key: bool = False
    written: int | None = None
    is_news: bool = True  # False if it was just the same when the test last gave the other answer.


class Reading(NamedTuple):
    """The answer of a condition or a score, and the inputs that decided it."""

    part: PartPlan
    answer: Any
    inputs: tuple[Input, ...] | None  # None if the recording does not hold them.
    event: Event | None = None  # Of the test. None if it was worked out for the moment that is shown.

    @property
    def each_fact(self) -> list[str]:
        if self.inputs is None:
            return ["the recording does not hold what it read"]
        return [one.words for one in self.inputs if one.words]

    @property
    def facts(self) -> str:
        return ", ".join(self.each_fact)

    def since(self, number: int) -> "Reading":
        """With only the keys that were written after that event as news."""
        inputs = (
            one._replace(is_news=False) if one.is_key and (one.written or 0) <= number else one
            for one in self.inputs or ()
        )
        return self._replace(inputs=self.inputs and tuple(inputs))

    @property
    def writes(self) -> list[int]:
        """The events that wrote its deciding keys, latest first."""
        return sorted({one.written for one in self.inputs or () if one.written and one.is_news}, reverse=True)
