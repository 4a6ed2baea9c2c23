"""Compiles the light of each kind of thing, and checks the keys that lamps and torches name."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from behaviours.assets.problems import Report, unknown
from behaviours.engine.plan import TreePlan
from behaviours.expressions.compiling import Expression
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from levels.level import Level
from runtime.features.light.thing_fields import Lamp, Light
from runtime.features.things.compiling import CompiledKind, kind_named, place_of, state_test
from runtime.project.project import Project


class CompiledLight(NamedTuple):
    """The light of a kind of thing, with its test compiled."""

    fields: Light
    when: Expression | None

    def reaching(self, reach: float | None) -> "CompiledLight":
        """With a placed lamp's own reach, if it has one."""
        return self._replace(fields=replace(self.fields, reach=reach)) if reach else self


def light_of(project: Project, kind: CompiledKind, report: Report) -> CompiledLight | None:
    """None if it gives none, or after an error."""
    if (light := Lamp.of(kind.fields).light) is None:
        return None
    if light.doused_key and light.doused_key not in (flags := switches_among(kind.keys.values())):
        report.error(*place_of(kind, "light", "doused_key"), unknown("bool key", light.doused_key, flags))
        return None
    try:
        return CompiledLight(light, state_test(project, kind, light.when) if light.when.strip() else None)
    except ExpressionError as error:
        report.error(*place_of(kind, "light", "when"), str(error))
        return None


def switches_among(keys: Iterable[KeySpec]) -> list[str]:
    """The labels of those that can turn a light on and off."""
    return [key.label for key in keys if key.type.name == "bool" and not key.is_trigger]


def check_level(project: Project, level: Level, plans: Collection[TreePlan], report: Report) -> None:
    if level.lighting:
        for name in dict.fromkeys(thing.type for thing in level.things.values() if thing.type):
            if kind := kind_named(project, name, Report()):
                light_of(project, kind, report)
