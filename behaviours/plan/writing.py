"""Turns a compiled tree into a plan's data."""

import hashlib
from collections.abc import Iterator, Mapping

import msgspec

from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.engine.transitions import TransitionBase, target_address
from behaviours.expressions.compiling import Expression
from behaviours.expressions.functions import Function
from behaviours.plan.data import (
    PLAN_FORMAT,
    BindingData,
    PartData,
    PlanData,
    TermData,
    key_data,
    type_data,
    value_data,
)
from behaviours.plan.terms import expression_data


def plan_data(plan: TreePlan, functions: Mapping[str, Function]) -> PlanData:
    """`functions` are those that the tree was compiled with."""
    keys = {label: key_data(spec) for label, spec in plan.keys.items()}
    root = _part_data(plan.root, list(plan.bits), functions)
    digest = hashlib.sha256(msgspec.json.encode((keys, root))).hexdigest()[:16]
    return PlanData(PLAN_FORMAT, plan.name, digest, keys, root)


def parts_of(part: PartData) -> Iterator[PartData]:
    """It and all beneath it, in reading order."""
    yield part
    for one in (*part.decorators, *part.services, *part.children):
        yield from parts_of(one)


def asked_by(part: PartData) -> list[str]:
    """The functions of the game that its expressions call."""
    return [name for expression in part.expressions.values() for name in asked_in(expression.term)]


def asked_in(term: TermData) -> Iterator[str]:
    if term.op == "ask":
        yield term.name
    for part in term.parts:
        yield from asked_in(part)


def _labels(mask: int, labels: list[str]) -> tuple[str, ...]:
    found = []
    while mask:
        found.append(labels[(mask & -mask).bit_length() - 1])
        mask &= mask - 1
    return tuple(found)


def _part_data(part: PartPlan, labels: list[str], functions: Mapping[str, Function]) -> PartData:
    """`labels` are the keys that a mask's bits stand for, from the lowest."""
    cls = part.cls
    params = {param.attribute: param for param in cls.params.values()}
    data = PartData(
        cls.__name__,
        cls.kind,
        part.address,
        part.name,
        part.file,
        own=cls.is_own or cls.is_declared,
        gives={label: value_data(value) for label, value in part.gives.items()},
        follows=_labels(part.mask, labels),
        reads_on_entry=_labels(part.entry_mask & ~part.mask, labels),
        decorators=tuple(_part_data(one, labels, functions) for one in part.decorators),
        services=tuple(_part_data(one, labels, functions) for one in part.services),
        children=tuple(_part_data(one, labels, functions) for one in part.children),
    )
    for attribute, value in part.values.items():
        param = params[attribute]
        if isinstance(value, Expression):
            data.expressions[param.name] = expression_data(value, param.role, part.scope, functions)
        elif param.role in ("value", "keys", "ports"):
            data.values[param.name] = value_data(value)
    if issubclass(cls, TransitionBase):
        data.values["to"] = target_address(part)
    for attribute, label in part.keys.items():
        data.keys[params[attribute].name if attribute in params else attribute] = label
    for param, label in part.bound.values():
        types, limits = tuple(map(type_data, param.types)), value_data((param.minimum, param.maximum))
        data.bound[param.name] = BindingData(label, types, param.nullable, param.follows, *limits)
    return data
