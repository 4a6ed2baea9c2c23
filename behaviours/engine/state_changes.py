"""Tells a recorder of each change to a part's own state. These are no events, and have no numbers."""

from operator import attrgetter
from sys import intern
from typing import Any, Protocol

# The frame, the number of the next event, the agent, the part's address, the attribute and its value.
StateChange = tuple[int, int, str, str, str, Any]


class StateObserver(Protocol):
    """What an engine tells of its parts' state, while it is being recorded."""

    changes: list[StateChange]

    def building(self, mind: Any) -> None:
        """All of a mind's parts are about to be made anew."""

    def examine(self, part: Any) -> None:
        """The code of a project's own part has run, and may have changed any attribute."""


def observed_field(name: str) -> property:
    """The descriptor of a built-in part's `state` field. Reading the field runs no Python.

    It sees only assignment, so a built-in part must replace a list or a dict, and not change it in place.
    The value has a name of its own: going through `__dict__` would slow all the part's attributes.
    """
    stored = stored_name(name)

    def assign(part: Any, value: Any) -> None:
        old = getattr(part, stored)
        if old is not value:
            setattr(part, stored, value)
            if (mind := getattr(part, "mind", None)) and (observer := mind.engine.observer) and old != value:
                event = mind.log.dropped + len(mind.records)
                observer.changes.append((mind.engine.frame, event, mind.id, part.plan.address, name, value))

    return property(attrgetter(stored), assign)


def stored_name(name: str) -> str:
    return intern(f"_state_{name}")


class OwnField:
    """The descriptor of a `state` field of a project's own part, which is compared with how it was instead.

    It has no `__get__`, so reading the field runs no Python; and no `__delete__`, so it is always there.
    """

    __slots__ = ("_name",)

    def __init__(self, name: str) -> None:
        self._name = name

    def __set__(self, part: Any, value: Any) -> None:
        part.__dict__[self._name] = value
