"""What must be right in the archetypes that a level's trees spawn, before it can run."""

from collections.abc import Collection

from behaviours.assets.problems import Report
from behaviours.engine.plan import TreePlan
from behaviours.projects.specs import check_keys_agree
from runtime.features.spawning.newcomers import parts_called, spec_of_archetype
from runtime.project.project import Project


def check(project: Project, plans: Collection[TreePlan], report: Report) -> None:
    found, names = list(plans), set[str]()
    for plan in found:  # It grows, since a newcomer may spawn in its turn.
        for part in parts_called("Spawn", [plan]):
            if (name := part.values.get("archetype")) and name not in names:
                names.add(name)
                spec = spec_of_archetype(
                    project, name, report, part.file, (*part.place, "params", "archetype")
                )
                if spec and spec.plan and spec.plan not in found:
                    found.append(spec.plan)
    if len(found) > len(plans):
        check_keys_agree(found, project, report)
