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


class _Extras:
    """The fields that few keys use. A crowd has a dozen keys to an agent, so the rest do without them."""

    __slots__ = ("beneath", "fired", "holds", "origin", "readers", "subject")

    def __init__(self) -> None:
        self.fired: tuple[int, int] | None = None
        self.holds: tuple[tuple[str, Any], ...] = ()
        self.beneath: Any = None  # What it goes back to when the last hold ends.
        # Of that value: the event of its write, or if a hold kept that back, its writer, agent and frame.
        self.origin: int | tuple[Writer, str, int] | None = None
        self.readers: dict[KeyReader, int] | None = None  # Those after the first.
        self.subject = ""  # If it is not the label.


_NO_EXTRAS = _Extras()  # Shared, and so never changed.


class Key:
    """The live value of one blackboard key, which wakes the agents that watch it.

    Read `value`; change it only through `set`.
    """

    __slots__ = ("_bit", "_extras", "_log", "_reader", "on_value", "spec", "value", "written")

    def __init__(self, spec: KeySpec, log: EventLog, subject: str = "") -> None:
        self.spec = spec
        self.value: Any = spec.default
        self.written: int | None = None  # The number of the event that last changed it.
        # Its first reader, and the bit that stands for this key in that one's masks.
        self._reader: KeyReader | None = None
        self._bit = 0
        self._log = log
        self.on_value: Callable[[Key], None] | None = None  # Told when `all_values` may have changed.
        self._extras = _NO_EXTRAS
        if subject and subject != spec.label:
            self._own_extras().subject = subject

    def __repr__(self) -> str:
        return f"Key({self.value!r})"

    def _own_extras(self) -> _Extras:
        if self._extras is _NO_EXTRAS:
            self._extras = _Extras()
        return self._extras

    @property
    def subject(self) -> str:
        """What events call it."""
        return self._extras.subject or self.spec.label

    @property
    def fired(self) -> tuple[int, int] | None:
        """A trigger's latest firing: its event and its frame."""
        return self._extras.fired

    @fired.setter
    def fired(self, firing: tuple[int, int] | None) -> None:
        if firing != self._extras.fired:
            self._own_extras().fired = firing

    @property
    def holds(self) -> tuple[tuple[str, Any], ...]:
        """Who holds it at what. The last prevails."""
        return self._extras.holds

    def add_reader(self, reader: KeyReader, bit: int) -> None:
        """Readers are told of a change in the order in which they were added."""
        others = self._extras.readers
        if self._reader is reader or (self._reader is None and not others):
            self._reader, self._bit = reader, bit
        elif others is None:
            self._own_extras().readers = {reader: bit}
        else:
            others[reader] = bit

    def remove_reader(self, reader: KeyReader) -> None:
        if self._reader is reader:
            self._reader = None
        elif others := self._extras.readers:
            others.pop(reader, None)

    def bit_for(self, reader: KeyReader) -> int:
        """0 if it is no reader."""
        if self._reader is reader:
            return self._bit
        others = self._extras.readers
        return others.get(reader, 0) if others else 0

    def set(self, value: Any, cause: int | None = PREVIOUS, by: Writer = None) -> None:
        """Writes the key, or fires it if it is a trigger. Raises `ValueError` if the value does not fit.

        Its writer is `by`, or else the `cause` that is given, or else whichever part is running.
        """
        spec = self.spec
        if value is self.value and spec.expires is None and not self._extras.holds:
            return
        try:
            value = spec.type.coerce(value)
        except ValueError as error:
            error.add_note(f"for the key {spec.name}")
            raise
        self.store(value, cause, by)

    def store(self, value: Any, cause: int | None, by: Writer = None) -> None:
        """As `set`, for a value that is known to fit and is in its stored form."""
        if self._extras.holds:
            self._keep_back(value, cause, by)
        elif self.spec.expires is not None:
            self._announce("fire", value, cause, by)
            self.fired = self._log.end - 1, self._log.frame
        elif value is not self.value and value != self.value:
            self._announce("write", value, cause, by)

    def hold(self, holder: str, value: Any) -> None:
        """Keeps it at a value until `release`. A write meanwhile takes effect when the last hold ends."""
        own = self._own_extras()
        if not own.holds:
            own.beneath, own.origin = self.value, self.written
        own.holds += ((holder, self.spec.type.coerce(value)),)
        self._tell_of_value()
        self._settle(own.holds[-1][1], PREVIOUS)

    def release(self, holder: str) -> None:
        own = self._extras
        if own.holds:
            own.holds = tuple(hold for hold in own.holds if hold[0] != holder)
            if own.holds:
                origin, value = own.holds[-1]
            else:
                origin, value = own.origin, own.beneath  # type: ignore[assignment]
                own.origin = own.beneath = None
            # Its basis is the hold that ends, and where the value that now shows came from.
            self._settle(value, PREVIOUS, (self._log.writer, origin))

    def mentions(self, item: Any) -> bool:
        """Whether its value, or one that a hold has put aside, is this or is a list that has it."""
        if not self._extras.holds and type(self.value) is not tuple:
            return bool(self.value == item)
        return any(item in value if isinstance(value, tuple) else item == value for value in self.all_values)

    @property
    def all_values(self) -> tuple[Any, ...]:
        """Its value, and those that holds have put aside."""
        own = self._extras
        if not own.holds:
            return (self.value,)
        return self.value, own.beneath, *(value for _, value in own.holds)

    def amend(self, change: Callable[[Any], Any], cause: int | None = PREVIOUS) -> None:
        """Changes the value, and any that a hold has put aside, without firing a trigger."""
        own = self._extras
        if own.holds:
            own.holds = tuple((holder, change(value)) for holder, value in own.holds)
            self._keep_back(change(own.beneath), cause, None)
        self._settle(change(self.value), cause)

    def redeclare(self, spec: KeySpec) -> None:
        """Takes an edited declaration. A value that was still the old default follows the new one."""
        old, self.spec = self.spec, spec
        if spec.expires is None:
            self.fired = None
        if old.type.name != spec.type.name:
            own = self._own_extras()
            own.holds, own.beneath, self.value = (), None, spec.default
            self._log.add("reset", self.subject)
            self._tell_of_value()

        def refitted(value: Any) -> Any:
            try:
                return spec.default if value == old.default else spec.type.coerce(value)
            except ValueError:
                return spec.default

        if (old.type, old.default) != (spec.type, spec.default):
            self.amend(refitted)

    def save(self) -> list[Any]:
        """Its value and the event that wrote it; then, if it has either, its firing and holds."""
        own = self._extras
        if own.holds:
            return [self.value, self.written, own.fired, own.holds, own.beneath, own.origin]
        if own.fired:
            return [self.value, self.written, own.fired, (), own.beneath]
        return [self.value, self.written]

    def load(self, saved: list[Any] | None) -> None:
        self.value, self.written, *more = frozen(saved or (self.spec.default, None))
        if more or self._extras is not _NO_EXTRAS:
            own = self._own_extras()
            own.fired, own.holds, own.beneath = more[:3] or (None, (), None)
            # A state from before origins were saved does not say who wrote what lies beneath its holds.
            own.origin = (more[3] if len(more) > 3 else (None, "", 0)) if own.holds else None
        self._tell_of_value()

    def _keep_back(self, value: Any, cause: int | None, by: Writer) -> None:
        own, log = self._extras, self._log
        if value != own.beneath:
            own.origin = by or (log.writer if cause == PREVIOUS else cause), log.whose_turn, log.frame
        own.beneath = value
        self._tell_of_value()

    def _tell_of_value(self) -> None:
        if self.on_value:
            self.on_value(self)

    def _settle(self, value: Any, cause: int | None, by: Any = None) -> None:
        if differs(value, self.value):
            self._announce("write", value, cause, by)

    def _announce(self, kind: str, value: Any, cause: int | None, by: Any) -> None:
        self.value = value
        log = self._log  # As its `add` would, which this is too often called to afford.
        records, own = log.records, self._extras
        self.written = log.dropped + len(records)
        by = by or (log.writer if cause == PREVIOUS else cause)
        records.append((kind, own.subject or self.spec.label, value, cause, by))
        if self.on_value:
            self.on_value(self)
        if self._reader is not None:
            self._reader.key_changed(self._bit)
        if own.readers:
            for reader, bit in own.readers.items():
                reader.key_changed(bit)
