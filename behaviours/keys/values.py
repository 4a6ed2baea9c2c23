"""A key's live value, which wakes those who watch it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from behaviours.engine.events import PREVIOUS, EventLog
from behaviours.keys.declarations import KeySpec

if TYPE_CHECKING:
    from behaviours.engine.mind import Mind


class Key:
    """Read `value`; change it only through `set`."""

    __slots__ = ("_log", "readers", "spec", "value", "written")

    def __init__(self, spec: KeySpec, log: EventLog) -> None:
        self.spec = spec
        self.value: Any = spec.default
        self.written: int | None = None  # The number of the event that last changed it.
        self.readers: dict[Mind, int] = {}  # Each with the bit that stands for this key in its masks.
        self._log = log

    def set(self, value: Any, cause: int | None = PREVIOUS) -> None:
        """Writes the key. Raises `ValueError` if the value is of another type."""
        value = self.spec.type.coerce(value)
        if value is self.value or value == self.value:
            return
        self.value = value
        self.written = self._log.add("write", self.spec.label, value, cause)
        for mind, bit in self.readers.items():
            mind.key_changed(bit)

    def redeclare(self, spec: KeySpec) -> None:
        """Takes an edited declaration. A value that was still the old default follows the new one."""
        old, self.spec = self.spec, spec
        try:
            value = spec.default if self.value == old.default else spec.type.coerce(self.value)
        except ValueError:
            value = spec.default
        if old.type.name != spec.type.name:
            self.value = value
        self.set(value)
