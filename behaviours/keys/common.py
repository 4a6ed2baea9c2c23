"""One copy, for all agents, of each `self.` key that their trees do not read and that has yet to change."""

from functools import lru_cache
from typing import Any

from behaviours.engine.events import EventLog
from behaviours.keys.declarations import OWN_KEYS
from behaviours.keys.values import Key

# Those that many agents start alike.
ALIKE = ("self.team", "self.home_facing", "self.health", "self.max_health", "self.ammo", "self.weapon")
_NO_LOG = EventLog()


class CommonKey(Key):
    """A key that many minds hold. To write it, ask the mind for `own_key`."""

    __slots__ = ()

    def _announce(self, kind: str, value: Any, cause: int | None, by: Any) -> None:
        raise TypeError(f"{self.subject} is common to many agents, and cannot be written")


@lru_cache(maxsize=1024, typed=True)
def common_key(label: str, value: Any) -> CommonKey:
    key = CommonKey(OWN_KEYS[label], _NO_LOG)
    key.value = value
    return key
