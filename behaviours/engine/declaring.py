"""How a node declares its parameters and state. Everything else about a node type is derived from this."""

import copy
import types
import typing
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec.structs import replace

from behaviours.assets.problems import quoted
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import Actor, Asset, Point, ValueType, frozen, shown

REQUIRED: Any = msgspec.UNSET

# Before an attribute's name, lets a parameter have a name that the engine itself uses.
GIVEN = "_given_"

Role = Literal["value", "key", "keys", "tree", "bindings", "ports", "condition", "number", "script"]

_NUMBERS = (int, float)
_MUTABLE = (list, dict, set)
_TRIGGER = ValueType("trigger")
_TYPE_NAMES: dict[Any, str] = {
    bool: "bool",
    int: "int",
    float: "float",
    str: "string",
    Point: "point",
    Actor: "actor",
    Asset: "asset",
}


class Param(msgspec.Struct, frozen=True, kw_only=True):
    """One declared parameter. Its `role` says what a file gives for it."""

    name: str = ""  # As files write it.
    attribute: str = ""  # Where the node finds it: its name, or that after GIVEN.
    doc: str = ""
    role: Role = "value"
    types: tuple[ValueType, ...] = ()
    nullable: bool = False
    many: bool = False
    default: Any = REQUIRED
    suggest: Any = REQUIRED
    unit: str = ""
    minimum: float | None = None
    maximum: float | None = None
    like: str = ""
    follows: bool = False
    fixed: bool = False
    reads: bool = False
    writes: bool = False
    lasting: bool = False
    names: str = ""  # The kind of asset that its value names, such as "abilities".
    # The rest are only for forms.
    title: str = ""
    choices: dict[str, str] = {}  # The words for each value of an enum.
    only_if: dict[str, Any] = {}  # As `Conditions`.
    among: str = ""  # The kind of name that its text is, such as "teams".

    @property
    def is_expression(self) -> bool:
        return self.role in ("condition", "number", "script")

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    def typed_as(self, key: ValueType) -> "Param":
        """This parameter, given the type of the key that it is `like`."""
        if self.role == "key":
            return replace(self, types=(key.of or key,))
        return replace(self, types=(ValueType("list", of=key) if self.many else key,), nullable=not self.many)

    def takes(self, key: ValueType) -> bool:
        return not self.types or any(kind.takes(key) for kind in self.types)

    def key_fault(self, key: KeySpec) -> str:
        """Why this key cannot be named by, or bound to, the parameter; "" if it can."""
        name = quoted(key.name)
        if self.role == "key" and _TRIGGER in self.types:
            return "" if key.is_trigger else f"needs a trigger, but {name} is of type {key.type}"
        if not self.takes(key.type):
            return (
                f"needs a key of type {' or '.join(map(str, self.types))}, but {name} is of type {key.type}"
            )
        if self.writes and key.read_only:
            return f"the key {name} is read-only"
        if self.role == "key" and key.is_trigger and (self.reads or self.lasting):
            return f"{name} is a trigger, which has no lasting value; use OnTrigger or WaitFor"
        return ""

    def coerce(self, value: Any) -> Any:
        """The value in its stored form. Raises `ValueError`, with the cause, if it cannot be used."""
        if value is None and not self.nullable:
            raise ValueError("it is unset")
        if not self.types:
            return frozen(value)
        kinds = self.types
        value = kinds[0].coerce(value) if len(kinds) == 1 else self._of_any_type(value)
        if isinstance(value, _NUMBERS):
            if value != value:
                raise ValueError("it is not a number (NaN)")
            if self.minimum is not None and value < self.minimum:
                negative = "negative" if self.minimum == 0 else f"below the minimum of {self.minimum:g}"
                raise ValueError(f"{shown(value)} is {negative}")
            if self.maximum is not None and value > self.maximum:
                raise ValueError(f"{shown(value)} is above the maximum of {self.maximum:g}")
        return value

    def _of_any_type(self, value: Any) -> Any:
        for kind in self.types:
            if kind.name == "point" and isinstance(value, str):
                continue  # Wording the error would take longer than all the rest of a move.
            try:
                return kind.coerce(value)
            except ValueError:
                continue
        raise ValueError(f"expected {' or '.join(kind.expected for kind in self.types)}, got {quoted(value)}")

    def text(self, raw: Any) -> str:
        """What a file gives for it, as a label shows it."""
        if self.role == "ports":
            ports = raw.items() if isinstance(raw, dict) else ()
            return ", ".join(_port_text(name, value) for name, value in ports)
        if (key := bound_key(raw)) is not None:
            return key
        if raw is REQUIRED:
            return "?"
        if self.role == "keys" and isinstance(raw, list):
            return ", ".join(map(str, raw))
        unit = self.unit if type(raw) in (int, float) else ""
        return shown(raw) + (unit if unit in ("", "°") else f" {unit}")


class StateField(msgspec.Struct, frozen=True, dict=True):
    """One declared piece of state."""

    default: Any
    annotation: Any = Any

    @cached_property
    def is_mutable(self) -> bool:
        return isinstance(self.default, _MUTABLE)

    def fresh(self) -> Any:
        return copy.copy(self.default) if self.is_mutable else self.default

    def loaded(self, data: Any) -> Any:
        return frozen(data) if self.annotation is Any else msgspec.convert(data, self.annotation)


def param(
    default: Any = REQUIRED,
    *,
    doc: str,
    unit: str = "",
    minimum: float | None = None,
    maximum: float | None = None,
    suggest: Any = REQUIRED,
    like: str = "",
    follows: bool = False,
    fixed: bool = False,
    title: str = "",
    choices: Mapping[str, str] = {},
    only_if: Mapping[str, Any] = {},
    among: str = "",
) -> Any:
    """Declares a parameter that a designer gives a value or binds to a key. The annotation is its type.

    With no default it is required, and `suggest` is what a new node gets in the studio. `like` names a
    `key_param` whose key's type it takes. A bound key is read on entry, or before every update if the
    parameter `follows` it. A `fixed` parameter cannot be bound.

    The inspector labels it `title`, words its values by `choices`, and shows it `only_if` other parameters
    are so. It offers a text from `among` the project's names of a kind, such as "teams" or "zones".
    """
    return Param(
        default=frozen(default),
        doc=doc,
        unit=unit,
        minimum=minimum,
        maximum=maximum,
        suggest=suggest,
        like=like,
        follows=follows,
        fixed=fixed,
        title=title,
        choices=dict(choices),
        only_if=dict(only_if),
        among=among,
    )


def key_param(
    *,
    doc: str,
    types: tuple[str, ...] = (),
    reads: bool = False,
    writes: bool = False,
    optional: bool = False,
    like: str = "",
    lasting: bool = False,
    values: tuple[str, ...] = (),
    title: str = "",
    only_if: Mapping[str, Any] = {},
) -> Any:
    """Declares a parameter that names a key of one of `types`. The node gets the `Key` itself.

    A key that it `reads` wakes the agent when it changes. `like` names another key parameter, whose value
    (or whose items) this key must be able to hold. A `lasting` key cannot be a trigger. An enum key
    that the studio makes for it gets the `values`.
    """
    return Param(
        doc=doc,
        role="key",
        types=tuple(ValueType(name, values if name == "enum" else ()) for name in types),
        default=None if optional else REQUIRED,
        reads=reads,
        writes=writes,
        like=like,
        lasting=lasting,
        title=title,
        only_if=dict(only_if),
    )


def asset_param(kind: str, *, doc: str) -> Any:
    """Declares a parameter that names an asset, or is bound to an `asset` key. Annotate it `Asset`."""
    return Param(doc=doc, names=kind)


def expression_param(
    purpose: Literal["condition", "number", "script"],
    *,
    doc: str,
    optional: bool = False,
    suggest: Any = REQUIRED,
    title: str = "",
) -> Any:
    """Declares a parameter written in the expression language. The node gets an `Expression`."""
    return Param(doc=doc, role=purpose, default=None if optional else REQUIRED, suggest=suggest, title=title)


def state(default: Any) -> Any:
    """Declares state: each agent has its own, and it is saved, rewound and kept through live edits."""
    return StateField(default)


def bound_key(raw: object) -> str | None:
    """The name in `{"key": name}`, or None for any other value."""
    if isinstance(raw, dict) and len(raw) == 1 and isinstance(raw.get("key"), str):
        return str(raw["key"])
    return None


def _port_text(name: str, raw: object) -> str:
    if (key := bound_key(raw)) is None:
        return f"{name}: {shown(raw)}"
    return f"{{{key}}}" if key == name else f"{name}: {{{key}}}"


def read_declarations(cls: type) -> tuple[dict[str, Param], dict[str, StateField]]:
    """The parameters and state in the body of this one class."""
    declared = {name: value for name, value in vars(cls).items() if isinstance(value, Param | StateField)}
    annotations = annotations_of(cls, declared)
    params, fields = {}, {}
    for name, value in declared.items():
        if isinstance(value, StateField):
            fields[name] = replace(value, annotation=annotations[name])
        else:
            named = replace(value, name=name.removeprefix(GIVEN), attribute=name)
            params[named.name] = (
                _typed_param(named, annotations[name], cls) if value.role == "value" else named
            )
    return params, fields


def annotations_of(cls: type, declared: Mapping[str, object]) -> dict[str, Any]:
    written = cls.__annotations__
    if missing := [name for name in declared if name not in written]:
        raise TypeError(f"{cls.__name__}.{missing[0]} needs a type annotation")
    # Only these are resolved: the class's other annotations may name types that it never imports.
    fields = {"__annotations__": {name: written[name] for name in declared}, "__module__": cls.__module__}
    return typing.get_type_hints(type("Declared", (), fields))


def _typed_param(declared: Param, annotation: Any, cls: type) -> Param:
    if declared.like:
        return replace(declared, many=get_origin(annotation) is tuple, nullable=True)
    if annotation is Any:
        return replace(declared, nullable=True)
    union = get_origin(annotation) in (typing.Union, types.UnionType)
    options = get_args(annotation) if union else (annotation,)
    try:
        kinds = tuple(_value_type(option) for option in options if option is not type(None))
    except KeyError:
        raise TypeError(f"{cls.__name__}.{declared.name}: a parameter cannot be {annotation}") from None
    return replace(declared, types=kinds, nullable=type(None) in options)


def _value_type(annotation: Any) -> ValueType:
    arguments = get_args(annotation)
    if get_origin(annotation) is Literal:
        return ValueType("enum", arguments)
    if arguments[1:] == (...,):
        return ValueType("list", of=_value_type(arguments[0]))
    return ValueType(_TYPE_NAMES[annotation])
