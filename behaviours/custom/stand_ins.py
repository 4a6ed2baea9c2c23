"""Node types and functions as data, so that a tree can be shown without their code."""

from collections.abc import Mapping
from typing import Any, Literal, NoReturn

import msgspec

from behaviours.engine.attachments import Condition, Limit, Modifier, Rating, Repeater, Scope, Service
from behaviours.engine.declaring import REQUIRED, Param
from behaviours.engine.node import Composite
from behaviours.engine.part import Part
from behaviours.engine.selecting import OrderedSelectorBase, SelectorBase
from behaviours.engine.task import Task
from behaviours.expressions.functions import Function
from behaviours.keys.mind_view import Unanswerable
from behaviours.nodes.composites.sequence import Sequence
from behaviours.trace.words import filled
from behaviours.trees.catalog import Catalog

_KINDS: tuple[type[Part], ...] = (
    Task,
    Composite,
    Condition,
    Service,
    Limit,
    Repeater,
    Modifier,
    Scope,
    Rating,
)
_BASES = {base.kind: base for base in _KINDS}
_FLOWS: dict[str, type[Part]] = {"rated": OrderedSelectorBase, "selector": SelectorBase, "sequence": Sequence}


class Declaration(msgspec.Struct, omit_defaults=True):
    """A node type as plain data: its kind, wording and parameters."""

    kind: str  # A `Part.kind`. One that this release lacks is shown as a decorator.
    doc: str
    icon: str
    label: str
    params: list[dict[str, Any]]  # The fields of each `Param`, without those that are not given.
    flow: str = ""  # How a composite picks its children, if Why knows that way: one of `_FLOWS`.

    def fits(self, cls: type[Part] | None) -> bool:
        """Whether that type takes whatever a tree could have given to this one."""
        if cls is None or cls.kind != self.kind:
            return False
        params = self.read_params()
        has_needed = all(name in params for name, param in cls.params.items() if param.required)
        return has_needed and all(_takes(cls.params.get(name), param) for name, param in params.items())

    def read_params(self) -> dict[str, Param]:
        """Raises `ValueError` for one with no name."""
        return {param.name: param for param in map(_param_of, self.params)}


class Signature(msgspec.Struct):
    """A function of expressions as plain data: a `Function` without its code."""

    takes: tuple[str, ...]
    gives: str
    doc: str = ""
    needs: Literal["", "agent", "world", "clock", "dice"] = ""

    def fits(self, function: Function | None) -> bool:
        return function is not None and (function.takes, function.gives) == (self.takes, self.gives)


class StandIn:
    """The marker base of a type that has another's declaration and none of its code. It is never run."""

    is_own = True


def declarations_of(catalog: Catalog) -> dict[str, Declaration]:
    def fields(param: Param) -> dict[str, Any]:
        given = {
            name: value for name, value in msgspec.structs.asdict(param).items() if value is not REQUIRED
        }
        return dict(msgspec.to_builtins(given, enc_hook=str))

    return {
        name: Declaration(
            cls.kind,
            cls.summary(),
            str(cls.icon),
            str(cls.label),
            [fields(param) for param in cls.params.values()],
            next((flow for flow, base in _FLOWS.items() if issubclass(cls, base)), ""),
        )
        for name, cls in catalog.items()
    }


def signatures_of(functions: Mapping[str, Function]) -> dict[str, Signature]:
    return {name: Signature(one.takes, one.gives, one.doc, one.needs) for name, one in functions.items()}


def stand_ins(declarations: Mapping[str, Declaration]) -> Catalog:
    """Raises `ValueError` for a declaration that makes no sense."""
    return {name: _stand_in(name, declared) for name, declared in declarations.items()}


def stand_in_functions(signatures: Mapping[str, Signature]) -> dict[str, Function]:
    """Expressions that call them compile, and raise `Unanswerable` if they come to the call."""

    def stand_in(name: str, signature: Signature) -> Function:
        def run(*arguments: Any) -> NoReturn:
            raise Unanswerable(f"the code of {name}() is not loaded")

        return Function(signature.takes, signature.gives, signature.doc, run, signature.needs, is_own=True)

    return {name: stand_in(name, signature) for name, signature in signatures.items()}


def _stand_in(name: str, declared: Declaration) -> type[Part]:
    def phrase(cls: type[Part], text: dict[str, str]) -> str:
        return filled(declared.label, **text)

    base = _BASES.get(declared.kind, Scope)
    if base is Composite:
        base = _FLOWS.get(declared.flow, base)
    body = {"__doc__": declared.doc, "icon": declared.icon, "phrase": classmethod(phrase), "rated_by": Rating}
    cls: type[Part] = type(name, (StandIn, base), body)
    cls.params = declared.read_params()
    if base is Condition:
        cls.params.setdefault("abort", Condition.params["abort"])
    return cls


def _param_of(fields: dict[str, Any]) -> Param:
    """One with a role that this release lacks takes any value."""
    name = fields.get("name")
    if not isinstance(name, str):
        raise ValueError("a node type's parameter has no name")
    try:
        return msgspec.convert({"attribute": name} | fields, Param)
    except msgspec.ValidationError:
        return Param(name=name, attribute=name, nullable=True, default=None)


def _takes(param: Param | None, declared: Param) -> bool:
    if param is None or param.role != declared.role:
        return False
    choices = {value for kind in param.types for value in kind.values}
    return all(param.takes(kind) and choices.issuperset(kind.values) for kind in declared.types)
