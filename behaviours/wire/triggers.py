"""Finds, in a game, the events at which the studio may want to stop."""

from collections.abc import Callable, Iterable
from typing import Any

from behaviours.assets.library import asset_name
from behaviours.wire.messages import Trigger

FileOf = Callable[[str, str], str | None]  # The file of an agent's part, by its address.


class Triggers:
    """A set of triggers, indexed by the kind of event."""

    def __init__(self, triggers: Iterable[Trigger] = ()) -> None:
        self.by_kind: dict[str, list[Trigger]] = {}
        for trigger in triggers:
            for kind in set(trigger.kinds):
                self.by_kind.setdefault(kind, []).append(trigger)

    def match(self, entries: Iterable[Any], file_of: FileOf) -> Trigger | None:
        """A trigger that one of these log entries matches: a sure one, if there is one."""
        found, agent, by_kind = None, "", self.by_kind
        for entry in entries:
            if type(entry) is str:
                agent = entry
                continue
            for trigger in by_kind.get(entry[0], ()):
                name = str(entry[2]) if trigger.in_detail else entry[1]
                if (
                    trigger.id in ("", name.rpartition("/")[2])
                    and (trigger.agent in ("", agent) or entry[1].startswith("/"))
                    and (
                        not trigger.file or asset_name(trigger.file) == asset_name(file_of(agent, name) or "")
                    )
                ):
                    if trigger.is_sure:
                        return trigger
                    found = trigger
        return found
