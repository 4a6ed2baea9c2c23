"""Checks one part's parameters against its declaration, and resolves the keys that they name."""

import json
from collections.abc import Mapping
from typing import Any

from behaviours.assets.library import Library
from behaviours.assets.problems import MISSPELT, Report, quoted, unknown
from behaviours.engine.declaring import Param, bound_key
from behaviours.engine.plan import PartPlan
from behaviours.expressions.compiling import Purpose, compile_expression
from behaviours.expressions.installed import InstalledFunctions
from behaviours.expressions.tokens import UnknownFunction, spelled
from behaviours.keys.declarations import KeySpec
from behaviours.keys.misspelling import unknown_key
from behaviours.keys.types import NUMBERS, ValueType


class ParameterReader:
    """The reader that checks one part's parameters and fills them into its plan.

    `scope` holds the keys that its tree can see, by name.
    """

    def __init__(
        self, plan: PartPlan, scope: Mapping[str, KeySpec], library: Library, report: Report
    ) -> None:
        self._library = library
        self._plan = plan
        self._scope = scope
        self._report = report
        self._key_types: dict[str, ValueType] = {}
        # The labels of the keys that it reads for as long as it is active.
        self.followed: list[str] = []
        self.read_on_entry: list[str] = []
        self.hidden: dict[str, KeySpec] = {}

    def read(self, given: Mapping[str, Any]) -> None:
        plan, declared = self._plan, self._plan.cls.params
        plan.scope = self._scope
        for name in given:
            if name not in declared:
                message = unknown(f"{plan.cls.__name__} parameter", name, declared)
                self._report.warn(plan.file, (*plan.place, "params", name), message, MISSPELT)
        # Keys first, since other parameters take their type from them.
        for param in sorted(declared.values(), key=lambda param: (param.role != "key", bool(param.like))):
            try:
                self._read_one(param, given)
            except UnknownFunction as error:
                self._error(param.name, f"{error}{self._library.note_on_unknown_types}")
            except ValueError as error:
                self._error(param.name, str(error))
        for name, cause in plan.cls.faults(given, self._key_types):
            self._error(name, cause)
        for attribute, spec in plan.cls.hidden_keys(plan.values).items():
            self.hidden[attribute] = spec
            plan.keys[attribute] = spec.label
            self.followed.append(spec.label)
        self.read_on_entry += [label for _, label in plan.bound.values()]
        plan.uses = tuple(dict.fromkeys((*plan.keys.values(), *self.followed, *self.read_on_entry)))

    def key(self, name: str) -> KeySpec:
        if name not in self._scope:
            raise ValueError(unknown_key(name, self._scope))
        return self._scope[name]

    def _read_one(self, param: Param, given: Mapping[str, Any]) -> None:
        raw = given.get(param.name)
        if param.name not in given or (raw is None and param.role == "key") or _is_blank(param, raw):
            if param.required:
                raise ValueError(f"{self._plan.cls.__name__} needs the parameter {quoted(param.name)}")
            self._plan.values[param.attribute] = param.default
        elif param.role == "key":
            self._read_key(self._typed(param), bound_key(raw) or raw)
        elif param.role == "keys":
            if not isinstance(raw, list) or not all(isinstance(name, str) for name in raw):
                raise ValueError(f"expected a list of keys' names, got {quoted(raw)}")
            self._plan.values[param.attribute] = tuple(self._fitting_key(param, name).label for name in raw)
        elif param.role in ("condition", "number", "script"):
            self._read_expression(param.attribute, param.role, raw)
        elif param.role == "ports":
            self._read_ports(param, {} if raw is None else raw)
        elif param.role == "value":
            self._read_value(self._typed(param), raw)
        else:
            self._plan.values[param.attribute] = raw

    def _read_key(self, param: Param, name: object) -> None:
        if not isinstance(name, str):
            raise ValueError(f"expected a key's name, got {quoted(name)}")
        spec = self._fitting_key(param, name)
        if param.like and param.types and spec.type != param.types[0] and spec.type.name != "float":
            raise ValueError(
                f"needs a key of type {param.types[0]}, but {quoted(name)} is of type {spec.type}"
            )
        self._plan.keys[param.attribute] = spec.label
        self._key_types[param.name] = spec.type
        if param.reads:
            self.followed.append(spec.label)
        elif not param.writes:
            self.read_on_entry.append(spec.label)

    def _read_ports(self, param: Param, raw: object) -> None:
        if not isinstance(raw, dict):
            raise ValueError(f"expected an object of names and values, got {quoted(raw)}")
        self._plan.values[param.attribute] = ports = dict(raw)
        for name, value in raw.items():
            if (key := bound_key(value)) is not None:
                ports[name] = {"key": self.key(key).label}
                self.followed += [self.key(key).label] * param.follows
            elif isinstance(value, dict):
                raise ValueError(f"expected a value or a key for {quoted(name)}, got {quoted(value)}")

    def _read_expression(self, name: str, purpose: Purpose, raw: object) -> None:
        if (key := bound_key(raw)) is not None:
            raw = spelled(key)
        elif isinstance(raw, bool | int | float):
            raw = json.dumps(raw)
        if not isinstance(raw, str):
            raise ValueError(f"expected an expression as text, got {quoted(raw)}")
        functions = self._library.functions or InstalledFunctions()
        self._plan.values[name] = expression = compile_expression(raw, purpose, self._scope, functions)
        (self.followed if purpose == "condition" else self.read_on_entry).extend(expression.reads)
        self._plan.writes += expression.writes
        self.hidden |= {spec.label: spec for spec in expression.hidden}

    def _read_value(self, param: Param, raw: Any) -> None:
        name = bound_key(raw)
        if name is None:
            self._plan.values[param.attribute] = param.coerce(raw)
            return
        if param.fixed:
            raise ValueError("it shapes the tree, so it needs a value and cannot come from a key")
        label = self._fitting_key(param, name).label
        self._plan.bound[param.attribute] = (param, label)
        if param.follows or self._plan.cls.kind == "condition":
            self.followed.append(label)

    def _typed(self, param: Param) -> Param:
        kind = self._key_types.get(param.like)
        if kind is None:
            return param
        # A whole number can be compared with 2.5, though it cannot be set to it.
        only_compared = (
            param.role == "value" and kind.name in NUMBERS and not self._plan.cls.params[param.like].writes
        )
        return param.typed_as(ValueType("float") if only_compared else kind)

    def _fitting_key(self, param: Param, name: str) -> KeySpec:
        spec = self.key(name)
        if fault := param.key_fault(spec):
            raise ValueError(fault)
        if param.writes and param.role == "key":
            self._plan.writes += (spec.label,)
        return spec

    def _error(self, name: str, message: str) -> None:
        self._report.error(self._plan.file, (*self._plan.place, "params", name), message)


def _is_blank(param: Param, raw: object) -> bool:
    return param.is_expression and not param.required and raw in (None, "")
