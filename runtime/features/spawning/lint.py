"""Spawns that name what is not there, or give a key what it cannot hold."""

from collections.abc import Collection, Iterable

from behaviours.assets.problems import Report, quoted, unknown
from behaviours.engine.declaring import bound_key
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.declarations import KeySpec
from behaviours.projects.specs import AgentSpec
from runtime.features.spawning.newcomers import (
    keys_of,
    parts_called,
    spec_of_archetype,
    starting_value,
    why_not_copied,
)
from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class SpawnLint(Lint):
    """The checks of the nodes that spawn."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level, plans = loaded.level, dict.fromkeys(spec.plan for spec in loaded.specs.values() if spec.plan)
        for part in parts_called("Spawn", plans):
            if (patrol := part.values.get("patrol")) and patrol not in level.patrols:
                message = f"in {level.file}: {unknown('patrol', patrol, level.patrols)}"
                self.report.warn(part.file, (*part.place, "params", "patrol"), message)
        for part in parts_called("SpawnThing", plans):
            if (name := part.values.get("original")) and (reason := why_not_copied(level.things, name)):
                self.report.warn(part.file, (*part.place, "params", "original"), f"in {level.file}: {reason}")

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        for plan in plans:
            for part in parts_called("Spawn", [plan]):
                name = part.values.get("archetype")
                if name and (spec := spec_of_archetype(self.project, name, Report())):
                    self._check_keys(plan, part, keys_of(spec))

    def _check_keys(self, plan: TreePlan, part: PartPlan, declared: dict[str, KeySpec]) -> None:
        for name, raw in (part.values.get("keys") or {}).items():
            place, source = (*part.place, "params", "keys", name), plan.keys.get(bound_key(raw) or "")
            try:
                if source is None or name not in declared:
                    starting_value(declared, name, raw)
                elif not (kind := declared[name].type).takes(source.type):
                    raise ValueError(
                        f"needs a key of type {kind}, but {quoted(source.name)} is {source.type}"
                    )
            except ValueError as error:
                self.report.error(part.file, place, str(error))

    def keys_written(self, specs: Collection[AgentSpec]) -> Iterable[str]:
        parts = parts_called("Spawn", {spec.plan for spec in specs if spec.plan})
        return (name for part in parts for name in part.values.get("keys") or ())
