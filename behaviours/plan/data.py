"""The format of a plan, which `docs/plan.md` describes. Keys are named by their labels."""

import math
import struct
from typing import Any

import msgspec

from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import ValueType

PLAN_FORMAT = 1


class TypeData(msgspec.Struct, omit_defaults=True):
    """The type of a key or a parameter."""

    name: str
    values: tuple[str, ...] = ()
    of: "TypeData | None" = None


class KeyData(msgspec.Struct, omit_defaults=True):
    """A declared key. Team and world keys of one `name` are one key."""

    name: str
    type: TypeData
    default: Any
    scope: str
    expires: int | None = None  # In frames. Only a trigger has it.


class TermData(msgspec.Struct, omit_defaults=True):
    """One operation of an expression, with its operands."""

    op: str
    parts: tuple["TermData", ...] = ()
    name: str = ""  # Of the key or the function.
    value: Any = None
    choices: tuple[str, ...] = ()  # Those of the enum that it tests or orders.
    span: tuple[int, ...] = ()  # In the source, of a call whose result the debugger must be told.


class ExpressionData(msgspec.Struct, omit_defaults=True):
    """A checked expression or script."""

    source: str
    term: TermData
    reads: tuple[str, ...] = ()
    polled: bool = False
    random: bool = False
    asks: bool = False


class BindingData(msgspec.Struct, omit_defaults=True):
    """A parameter that comes from a key, and the values that it can use."""

    key: str
    types: tuple[TypeData, ...] = ()
    nullable: bool = False
    follows: bool = False
    minimum: Any = None
    maximum: Any = None


class PartData(msgspec.Struct, omit_defaults=True):
    """A node, decorator or service."""

    type: str
    kind: str
    address: str
    name: str
    file: str
    own: bool = False  # Its type is the project's or the game's, whatever it is called.
    values: dict[str, Any] = {}
    keys: dict[str, str] = {}
    bound: dict[str, BindingData] = {}
    expressions: dict[str, ExpressionData] = {}
    gives: dict[str, Any] = {}
    follows: tuple[str, ...] = ()  # The keys that it reads for as long as it is active.
    reads_on_entry: tuple[str, ...] = ()
    decorators: tuple["PartData", ...] = ()
    services: tuple["PartData", ...] = ()
    children: tuple["PartData", ...] = ()


class PlanData(msgspec.Struct):
    """A tree with its subtrees expanded."""

    format: int
    name: str
    digest: str  # Of its keys and nodes. A saved state fits the plan that has the same one.
    keys: dict[str, KeyData]
    root: PartData


def value_data(value: Any) -> Any:
    """A bare number is a whole one. A float has its bits too, since some JSON readers misround."""
    if isinstance(value, float):
        return {"float": value if math.isfinite(value) else None, "bits": struct.pack("<d", value).hex()}
    if isinstance(value, list | tuple):
        return [value_data(item) for item in value]
    if isinstance(value, dict):
        return {"object": {name: value_data(item) for name, item in value.items()}}
    return value


def type_data(kind: ValueType) -> TypeData:
    return TypeData(kind.name, tuple(kind.values), type_data(kind.of) if kind.of else None)


def key_data(spec: KeySpec) -> KeyData:
    return KeyData(spec.name, type_data(spec.type), value_data(spec.default), spec.scope, spec.expires)
