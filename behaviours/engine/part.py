"""What nodes, decorators and services have in common: a declaration, parameters and saved state."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import msgspec

from behaviours.engine.declaring import GIVEN, Param, StateField, read_declarations
from behaviours.engine.plan import PartPlan
from behaviours.engine.state_changes import OwnField, observed_field, stored_name
from behaviours.keys.declarations import KeySpec
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import ValueType, frozen

if TYPE_CHECKING:
    from behaviours.engine.dice import Dice
    from behaviours.engine.mind import Mind

_UNSET = object()
_PLAIN = frozenset({bool, int, float, str})
# A node's own attribute does not hide these.
_OF_THE_CLASS = ("is_own", "is_declared", "for_viewing", "search_words")
_RESERVED = frozenset(
    {"name", "id", "status", "parent", "children", "mind", "mind_view", "plan", "node", "steps"}
)

# Its name in a saved state, the attribute that has it, and the value at which it is left out.
SavedField = tuple[str, str, Any]


class _PlansName:
    """A part's `name`, unless it sets its own. A copy in each part would add up in a crowd."""

    def __get__(self, part: Part | None, cls: type) -> Any:
        return self if part is None else part.plan.name


class Part:
    """One agent's copy of a node, decorator or service."""

    kind: ClassVar[str]
    icon: ClassVar[str] = "language-python"  # A Material Design icon's name.
    label: ClassVar[str] = ""  # Its settings as a phrase, with `{parameter}` fields.
    search_words: ClassVar[str] = ""  # What a designer may type to find it, with commas; the aptest first.
    is_own: ClassVar[bool] = False  # It is a project's, so the debugger never tries it.
    is_declared: ClassVar[bool] = False  # It is made from a document, and so an edit can replace it.
    name: str = cast(str, _PlansName())
    params: ClassVar[dict[str, Param]] = {}
    state_fields: ClassVar[dict[str, StateField]] = {}
    _stored_fields: ClassVar[tuple[tuple[str, str, StateField], ...]] = ()  # With the attribute of each.
    # The engine's own state. A base lists it and leaves `save` alone, so that a recorder can take it quickly.
    _engine_fields: ClassVar[tuple[SavedField, ...]] = ()
    _saved_fields: ClassVar[tuple[SavedField, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        params, fields = read_declarations(cls)
        for name in (*(param.attribute for param in params.values()), *fields):
            inherited = name.removeprefix(GIVEN) in cls.params or name in cls.state_fields
            is_taken = name not in _OF_THE_CLASS and any(hasattr(base, name) for base in cls.__bases__)
            if name in _RESERVED or (is_taken and not inherited):
                raise TypeError(f"{cls.__name__}.{name}: that name is taken by the engine; choose another")
            delattr(cls, name)
        cls.params = params | {name: old for name, old in cls.params.items() if name not in params}
        cls.state_fields = cls.state_fields | fields
        for name in cls.state_fields:
            setattr(cls, name, OwnField(name) if cls.is_own else observed_field(name))
        cls._stored_fields = tuple(
            (name, name if cls.is_own else stored_name(name), field)
            for name, field in cls.state_fields.items()
        )
        cls._saved_fields = (
            *((name, stored, field.default) for name, stored, field in cls._stored_fields),
            *(field for base in reversed(cls.__mro__) for field in vars(base).get("_engine_fields", ())),
        )

    def __init__(self, plan: PartPlan, mind: Mind) -> None:
        self.mind = mind
        self._take_settings(plan, mind)

    @classmethod
    def for_viewing(cls, plan: PartPlan, mind_view: MindView, saved: Mapping[str, Any]) -> Self:
        """A copy with no `mind`. It can be asked what it would answer, and can never be run."""
        copy = cls.__new__(cls)
        copy._take_settings(plan, mind_view)
        Part.load(copy, saved)
        return copy

    def _take_settings(self, plan: PartPlan, mind_view: MindView) -> None:
        self.plan = plan
        self.mind_view = mind_view
        for name, value in plan.values.items():
            setattr(self, name, value)
        for name in plan.bound:
            setattr(self, name, None)
        for name, label in plan.keys.items():
            setattr(self, name, mind_view.keys[label])
        for _, stored, field in self._stored_fields:
            setattr(self, stored, field.fresh() if field.is_mutable else field.default)

    @classmethod
    def title(cls) -> str:
        """The type's name in words: "Move To"."""
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cls.__name__)

    @classmethod
    def summary(cls) -> str:
        return " ".join((inspect.getdoc(cls) or "").split("\n\n")[0].replace("`", "").split())

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        """Its settings for the canvas, from the text of each parameter."""
        return cls.label.format_map(text)

    @classmethod
    def faults(
        cls, given: Mapping[str, Any], key_types: Mapping[str, ValueType]
    ) -> Iterator[tuple[str, str]]:
        """Errors in how its parameters go together, as (parameter, cause). `given` is as in the file."""
        return iter(())

    @classmethod
    def hidden_keys(cls, values: Mapping[str, Any]) -> dict[str, KeySpec]:
        """Keys that it makes for its own use, by the attribute that gets each."""
        return {}

    def progress(self) -> str:
        """A few words on its state, for the canvas. A built-in one reads only that and `mind_view`."""
        return ""

    @property
    def owner(self) -> str:
        """Names this part of this agent among all agents' parts."""
        return f"{self.mind.id}/{self.plan.address}"

    @property
    def frame(self) -> int:
        return self.mind_view.frame

    @property
    def dice(self) -> Dice:
        """The agent's own random stream."""
        return self.mind.dice

    def read_bound(self, following: bool = False) -> str:
        """Reads the parameters that are bound to keys. Returns why one cannot be used, or ""."""
        keys = self.mind_view.keys
        for name, (param, label) in self.plan.bound.items():
            if param.follows or not following:
                value = keys[label].value
                if type(value) is str and value is getattr(self, name):  # It has been checked.
                    continue
                try:
                    setattr(self, name, param.coerce(value))
                except ValueError as error:
                    return f"{param.name} comes from the key {label}, and {error}"
        return ""

    def log_state(self, name: str) -> None:
        """Puts a state field's new value in the log, where the debugger can find it for a past frame."""
        self.mind.log.add("note", self.plan.address, (name, getattr(self, name)))

    def last_write(self) -> int | None:
        """The number of the latest event that changed a key which it uses."""
        latest = None
        for label in self.plan.uses:
            written = self.mind.keys[label].written
            if written is not None and (latest is None or written > latest):
                latest = written
        return latest

    def _fields_to_save(self) -> tuple[SavedField, ...]:
        bound = self.plan.bound
        return (*self._saved_fields, *((name, name, None) for name in bound)) if bound else self._saved_fields

    def save(self) -> dict[str, Any]:
        """Whatever differs from a new copy, as data."""
        data = {}
        for name, attribute, usual in self._fields_to_save():
            value = getattr(self, attribute)
            if value is not usual and value != usual:
                data[name] = (
                    value if type(value) in _PLAIN else msgspec.to_builtins(value, order="deterministic")
                )
        return data

    def load(self, data: Mapping[str, Any]) -> None:
        for name, stored, field in self._stored_fields:
            if name in data:
                setattr(self, name, field.loaded(data[name]))
            elif field.is_mutable or getattr(self, stored, _UNSET) is not field.default:
                setattr(self, name, field.fresh())
        for name in self.plan.bound:
            setattr(self, name, frozen(data.get(name)))
