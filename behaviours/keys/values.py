"""A key's live value, which wakes those who watch it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

from behaviours.engine.events import PREVIOUS, EventLog, Writer
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import differs, frozen

THE_GAME = ("the game",)  # As the writer of a key.


class KeyReader(Protocol):
    """Whatever is told of a change to a key: an agent's mind."""

    def key_changed(self, bit: int) -> None: ...


class Key:
    """The live value of one blackboard key, which wakes the agents that watch it.

    Read `value`; change it only through `set`.
    """

    __slots__ = (
        "_beneath",
        "_bit",
        "_log",
        "_origin",
        "_others",
        "_reader",
        "fired",
        "holds",
        "on_value",
        "spec",
        "subject",
        "value",
        "written",
    )

    def __init__(self, spec: KeySpec, log: EventLog, subject: str = "") -> None:
        self.spec = spec
        self.subject = subject or spec.label  # What events call it.
        self.value: Any = spec.default
        self.written: int | None = None  # The number of the event that last changed it.
        self.fired: tuple[int, int] | None = None  # A trigger's latest firing: its event and its frame.
        # Its readers, each with the bit that stands for this key in its masks. Most keys have one at most.
        self._reader: KeyReader | None = None
        self._bit = 0
        self._others: dict[KeyReader, int] | None = None
        self.holds: tuple[tuple[str, Any], ...] = ()  # Who holds it at what. The last prevails.
        self._beneath: Any = None  # What it goes back to when the last lets go.
        # Of that value: the event of its write, or if a hold kept that back, its writer, agent and frame.
        self._origin: int | tuple[Writer, str, int] | None = None
        self._log = log
        self.on_value: Callable[[Key], None] | None = None  # Told when `all_values` may have changed.

    def __repr__(self) -> str:
        return f"Key({self.value!r})"

    def add_reader(self, reader: KeyReader, bit: int) -> None:
        """Readers are told of a change in the order in which they were added."""
        if self._reader is reader or (self._reader is None and not self._others):
            self._reader, self._bit = reader, bit
        elif self._others is None:
            self._others = {reader: bit}
        else:
            self._others[reader] = bit

    def remove_reader(self, reader: KeyReader) -> None:
        if self._reader is reader:
            self._reader = None
        elif self._others:
            self._others.pop(reader, None)

    def bit_for(self, reader: KeyReader) -> int:
        """0 if it is no reader."""
        if self._reader is reader:
            return self._bit
        return self._others.get(reader, 0) if self._others else 0

    def set(self, value: Any, cause: int | None = PREVIOUS, by: Writer = None) -> None:
        """Writes the key, or fires it if it is a trigger. Raises `ValueError` if the value does not fit.

        Its writer is `by`, or else the `cause` that is given, or else whichever part is running.
        """
        spec = self.spec
        if value is self.value and spec.expires is None and not self.holds:
            return
        try:
            value = spec.type.coerce(value)
        except ValueError as error:
            error.add_note(f"for the key {spec.name}")
            raise
        self.store(value, cause, by)

    def store(self, value: Any, cause: int | None, by: Writer = None) -> None:
        """As `set`, for a value that is known to fit and is in its stored form."""
        if self.holds:
            self._keep_back(value, cause, by)
        elif self.spec.expires is not None:
            self._announce("fire", value, cause, by)
            self.fired = self._log.end - 1, self._log.frame
        elif value is not self.value and value != self.value:
            self._announce("write", value, cause, by)

    def hold(self, holder: str, value: Any) -> None:
        """Keeps it at a value until `release`. A write meanwhile takes effect when the last hold ends."""
        if not self.holds:
            self._beneath, self._origin = self.value, self.written
        self.holds += ((holder, self.spec.type.coerce(value)),)
        if self.on_value:
            self.on_value(self)
        self._settle(self.holds[-1][1], PREVIOUS)

    def release(self, holder: str) -> None:
        if self.holds:
            self.holds = tuple(hold for hold in self.holds if hold[0] != holder)
            if self.holds:
                origin, value = self.holds[-1]
            else:
                origin, value = self._origin, self._beneath  # type: ignore[assignment]
                self._origin = self._beneath = None
            # Its basis is the hold that ends, and where the value that now shows came from.
            self._settle(value, PREVIOUS, (self._log.writer, origin))

    def mentions(self, item: Any) -> bool:
        """Whether its value, or one that a hold has put aside, is this or is a list that has it."""
        if not self.holds and type(self.value) is not tuple:
            return bool(self.value == item)
        return any(item in value if isinstance(value, tuple) else item == value for value in self.all_values)

    @property
    def all_values(self) -> tuple[Any, ...]:
        """Its value, and those that holds have put aside."""
        if not self.holds:
            return (self.value,)
        return self.value, self._beneath, *(value for _, value in self.holds)

    def amend(self, change: Callable[[Any], Any], cause: int | None = PREVIOUS) -> None:
        """Changes the value, and any that a hold has put aside, without firing a trigger."""
        if self.holds:
            self.holds = tuple((holder, change(value)) for holder, value in self.holds)
            self._keep_back(change(self._beneath), cause, None)
        self._settle(change(self.value), cause)

    def redeclare(self, spec: KeySpec) -> None:
        """Takes an edited declaration. A value that was still the old default follows the new one."""
        old, self.spec = self.spec, spec
        if spec.expires is None:
            self.fired = None
        if old.type.name != spec.type.name:
            self.holds, self._beneath, self.value = (), None, spec.default
            self._log.add("reset", self.subject)
            if self.on_value:
                self.on_value(self)

        def refitted(value: Any) -> Any:
            try:
                return spec.default if value == old.default else spec.type.coerce(value)
            except ValueError:
                return spec.default

        if (old.type, old.default) != (spec.type, spec.default):
            self.amend(refitted)

    def save(self) -> list[Any]:
        """Its value and the event that wrote it; then, if it has either, its firing and holds."""
        if self.holds:
            return [self.value, self.written, self.fired, self.holds, self._beneath, self._origin]
        if self.fired:
            return [self.value, self.written, self.fired, (), self._beneath]
        return [self.value, self.written]

    def load(self, saved: list[Any] | None) -> None:
        value, self.written, *more = frozen(saved or (self.spec.default, None))
        self.value = value
        self.fired, self.holds, self._beneath = more[:3] or (None, (), None)
        # A state from before origins were saved does not say who wrote what lies beneath its holds.
        self._origin = (more[3] if len(more) > 3 else (None, "", 0)) if self.holds else None
        if self.on_value:
            self.on_value(self)

    def _keep_back(self, value: Any, cause: int | None, by: Writer) -> None:
        if value != self._beneath:
            log = self._log
            self._origin = by or (log.writer if cause == PREVIOUS else cause), log.whose_turn, log.frame
        self._beneath = value
        if self.on_value:
            self.on_value(self)

    def _settle(self, value: Any, cause: int | None, by: Any = None) -> None:
        if differs(value, self.value):
            self._announce("write", value, cause, by)

    def _announce(self, kind: str, value: Any, cause: int | None, by: Any) -> None:
        self.value = value
        log = self._log  # As its `add` would, which this is too often called to afford.
        self.written = log.dropped + len(log.records)
        by = by or (log.writer if cause == PREVIOUS else cause)
        log.records.append((kind, self.subject, value, cause, by))
        if self.on_value:
            self.on_value(self)
        if self._reader is not None:
            self._reader.key_changed(self._bit)
        if self._others:
            for reader, bit in self._others.items():
                reader.key_changed(bit)
