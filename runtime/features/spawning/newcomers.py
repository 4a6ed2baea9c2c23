"""What a node would spawn, by the assets alone."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from behaviours.assets.problems import Place, Report, unknown
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.declarations import KeySpec
from behaviours.projects.specs import AgentSpec
from levels.document import Thing
from runtime.project.loading import SpecBuilder
from runtime.project.project import Project


def parts_called(name: str, plans: Iterable[TreePlan]) -> Iterator[PartPlan]:
    return (part for plan in plans for part in plan.parts_of_type(name))


def spec_of_archetype(
    project: Project, name: str, report: Report, file: str = "spawn", place: Place = ()
) -> AgentSpec | None:
    builder = SpecBuilder(project, report)
    layers = builder.layers(name, file, place)
    return builder.combine(layers) if layers else None


def keys_of(spec: AgentSpec | None) -> dict[str, KeySpec]:
    """Those that can be given a starting value."""
    keys = spec.plan.keys.items() if spec and spec.plan else ()
    return {label: key for label, key in keys if key.is_declared and "/" not in label and not key.is_trigger}


def starting_value(declared: Mapping[str, KeySpec], name: str, raw: Any) -> Any:
    """Raises `ValueError`."""
    if name not in declared:
        raise ValueError(unknown("key of the newcomer", name, declared))
    try:
        return declared[name].type.coerce(raw)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def why_not_copied(things: Mapping[str, Thing], name: str) -> str:
    return "" if name in things else unknown("thing", name, things)
