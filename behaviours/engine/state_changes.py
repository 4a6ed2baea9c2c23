"""Tells a recorder of each change to a part's own state. These are no events, and have no numbers."""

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


class ObservedField:
    """The descriptor of a `state` field. It has no `__get__`, so reading the field runs no Python.

    It sees only assignment, so a built-in part must replace a list or a dict, and not change it in place.
    """

    __slots__ = ("_name",)

    def __init__(self, name: str) -> None:
        self._name = name

    def __set__(self, part: Any, value: Any) -> None:
        name, fields = self._name, part.__dict__
        old, fields[name] = fields.get(name, value), value
        if old is not value and (mind := fields.get("mind")):
            engine = mind.engine
            if (observer := engine.observer) and not part.is_own and old != value:
                event = mind.log.dropped + len(mind.records)
                observer.changes.append((engine.frame, event, mind.id, part.plan.address, name, value))
