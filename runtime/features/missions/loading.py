"""Compiles the expressions of a level's missions, which read world keys and call functions."""

from collections.abc import Collection, Mapping
from types import SimpleNamespace
from typing import cast

from msgspec.structs import replace

from behaviours.assets.problems import Report
from behaviours.engine.plan import TreePlan
from behaviours.expressions.compiling import Expression, compile_expression
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import OWN_KEYS, KeySpec
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import frozen
from levels.level import Level
from levels.missions import CONDITIONS
from runtime.plugins.discovery import modules_named
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView

Conditions = dict[tuple[str, str], Expression]  # By mission and field.


def plans_of(loaded: LoadedLevel) -> Collection[TreePlan]:
    return dict.fromkeys(spec.plan for spec in loaded.specs.values() if spec.plan)


def world_keys(project: Project, level: Level, plans: Collection[TreePlan]) -> dict[str, KeySpec]:
    """By name, those that a level's trees declare, and those in any feature's `loading.shared_keys`."""
    specs = [spec for plan in plans for spec in plan.keys.values()]
    for module in modules_named("loading"):
        if hasattr(module, "shared_keys"):
            specs += module.shared_keys(project, level, plans)
    return {
        spec.name: replace(spec, label=spec.name)
        for spec in specs
        if spec.scope == "world" and spec.is_declared
    }


def scope_of(project: Project, level: Level, plans: Collection[TreePlan]) -> dict[str, KeySpec]:
    """All that a mission's expression can name. `self` is the player."""
    return {"self": OWN_KEYS["self"], **world_keys(project, level, plans)}


def read_conditions(
    project: Project, level: Level, plans: Collection[TreePlan], report: Report
) -> Conditions:
    """Whatever has an error is left out."""
    sources = [
        (index, mission.id, field, source)
        for index, mission in enumerate(level.missions.values())
        for field in CONDITIONS
        if (source := getattr(mission, field)).strip()
        and (field == "fails_when" or mission.kind == "condition")
    ]
    scope, conditions = scope_of(project, level, plans) if sources else {}, {}
    for index, mission, field, source in sources:
        try:
            conditions[mission, field] = compile_expression(source, "condition", scope, project.functions)
        except ExpressionError as error:
            report.error(level.file, ("missions", index, field), str(error))
    return conditions


def check_level(project: Project, level: Level, plans: Collection[TreePlan], report: Report) -> None:
    read_conditions(project, level, plans, report)


def holds_for(player: AgentView, condition: Expression, scope: Mapping[str, KeySpec]) -> bool:
    world, keys = player.world, {"self": SimpleNamespace(value=player.id)}
    for name in scope.keys() & set(condition.reads) - {"self"}:
        keys[name] = SimpleNamespace(value=frozen(world.shared_value(scope[name].subject(""))))
    mind = SimpleNamespace(body=player, id=player.id, keys=keys, frame=world.frame, now=world.frame)
    return bool(condition.run(cast(MindView, mind)))
