"""Checks one part's parameters against its declaration, and resolves the keys that they name."""

from collections.abc import Mapping
from typing import Any

from behaviours.assets.problems import Report, quoted, unknown
from behaviours.engine.declaring import Param, bound_key
from behaviours.engine.plan import PartPlan
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import NUMBERS, ValueType


class ParameterReader:
    """Fills in a plan's parameters. `scope` holds the keys that its tree can see, by name."""

    def __init__(self, plan: PartPlan, scope: Mapping[str, KeySpec], report: Report) -> None:
        self._plan = plan
        self._scope = scope
        self._report = report
        self._key_types: dict[str, ValueType] = {}
        # The labels of the keys that it reads for as long as it is active.
        self.followed: list[str] = []

    def read(self, given: Mapping[str, Any]) -> None:
        plan, declared = self._plan, self._plan.cls.params
        for name in given:
            if name not in declared:
                message = unknown(f"{plan.cls.__name__} parameter", name, declared)
                self._report.warn(plan.file, (*plan.place, "params", name), message)
        # Keys first, since other parameters take their type from them.
        for param in sorted(declared.values(), key=lambda param: param.role != "key"):
            try:
                self._read_one(param, given)
            except ValueError as error:
                self._error(param.name, str(error))
        for name, cause in plan.cls.faults(given, self._key_types):
            self._error(name, cause)
        plan.uses = (*plan.keys.values(), *(label for _, label in plan.bound.values()))

    def key(self, name: str) -> KeySpec:
        if name not in self._scope:
            declared = [known for known, spec in self._scope.items() if "self" in name or not spec.read_only]
            raise ValueError(unknown("key", name, declared))
        return self._scope[name]

    def _read_one(self, param: Param, given: Mapping[str, Any]) -> None:
        raw = given.get(param.name)
        if param.name not in given or (raw is None and param.role == "key"):
            if param.required:
                raise ValueError(f"{self._plan.cls.__name__} needs the parameter {quoted(param.name)}")
            self._plan.values[param.name] = param.default
        elif param.role == "key":
            self._read_key(param, bound_key(raw) or raw)
        elif param.role == "value":
            self._read_value(self._typed(param), raw)
        else:
            self._plan.values[param.name] = raw

    def _read_key(self, param: Param, name: object) -> None:
        if not isinstance(name, str):
            raise ValueError(f"expected a key's name, got {quoted(name)}")
        spec = self._fitting_key(param, name)
        if param.writes and spec.read_only:
            raise ValueError(f"the key {quoted(name)} is read-only")
        self._plan.keys[param.name] = spec.label
        self._key_types[param.name] = spec.type
        if param.reads:
            self.followed.append(spec.label)

    def _read_value(self, param: Param, raw: Any) -> None:
        name = bound_key(raw)
        if name is None:
            self._plan.values[param.name] = param.coerce(raw)
            return
        if param.fixed:
            raise ValueError("it shapes the tree, so it needs a value and cannot come from a key")
        label = self._fitting_key(param, name).label
        self._plan.bound[param.name] = (param, label)
        if param.follows or self._plan.cls.kind == "condition":
            self.followed.append(label)

    def _typed(self, param: Param) -> Param:
        kind = self._key_types.get(param.like)
        if kind is None:
            return param
        # A whole number can be compared with 2.5, though it cannot be set to it.
        only_compared = kind.name in NUMBERS and not self._plan.cls.params[param.like].writes
        return param.typed_as(ValueType("float") if only_compared else kind)

    def _fitting_key(self, param: Param, name: str) -> KeySpec:
        spec = self.key(name)
        if not param.takes(spec.type):
            wanted = " or ".join(map(str, param.types))
            raise ValueError(f"needs a key of type {wanted}, but {quoted(name)} is of type {spec.type}")
        return spec

    def _error(self, name: str, message: str) -> None:
        self._report.error(self._plan.file, (*self._plan.place, "params", name), message)
