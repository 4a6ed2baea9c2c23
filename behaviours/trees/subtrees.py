"""Works out which key each of a subtree's names stands for."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report, quoted, unknown
from behaviours.engine.declaring import bound_key
from behaviours.engine.plan import PartPlan
from behaviours.keys.declarations import OWN_KEYS, KeySpec, describe


def subtree_scope(
    use: PartPlan, file: str, declared: Mapping[str, KeySpec], outer: Mapping[str, KeySpec], report: Report
) -> dict[str, KeySpec]:
    """The keys that one use of a subtree sees, by name. `outer` are those that its caller sees."""
    place, bind = (*use.place, "params", "bind"), use.values.get("bind")
    if not isinstance(bind, dict):
        if bind is not None:
            report.error(use.file, place, f"expected an object of keys and values, got {quoted(bind)}")
        bind = {}
    for name in bind:
        if name not in declared:
            report.error(use.file, (*place, name), unknown(f"key of {asset_name(file)}", name, declared))
    scope = dict(OWN_KEYS if use.values.get("isolated") else outer)
    for name, own in declared.items():
        if scope.get(name) is own and name not in bind:  # Both have it from one blackboard.
            continue
        try:
            scope[name] = _resolved(own, bind, use, outer)
        except ValueError as error:
            scope[name] = own
            report.error(use.file, (*place, name) if name in bind else use.place, str(error))
    return scope


def _resolved(own: KeySpec, bind: Mapping[str, Any], use: PartPlan, outer: Mapping[str, KeySpec]) -> KeySpec:
    name = own.label
    private = replace(own, label=f"{use.address}/{name}", scope="agent")
    is_shared = name in outer and not use.values.get("isolated")
    pointed_at = bound_key(bind[name]) if name in bind else name if is_shared else None
    if pointed_at is not None:
        if pointed_at not in outer:
            raise ValueError(
                unknown("key", pointed_at, (key for key, spec in outer.items() if not spec.read_only))
            )
        spec = outer[pointed_at]
        if spec.kind != own.kind:
            theirs, ours = (
                f"{quoted(name)} is {describe(own)}",
                f"{quoted(pointed_at)} here is {describe(spec)}",
            )
            raise ValueError(f"the subtree's {theirs}, but {ours}")
        return spec
    if name not in bind:
        return private if own.scope == "agent" else replace(own, label=f"{own.scope}/{name}")
    if own.is_trigger:
        raise ValueError("a trigger can be pointed at another, but cannot be given a value")
    use.gives[private.label] = value = own.type.coerce(bind[name])
    return replace(private, default=value, has_default=True)
