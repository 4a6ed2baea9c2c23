"""Compiles a live edit for a game that runs only plans."""

from collections import defaultdict
from collections.abc import Mapping

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from behaviours.engine.plan import TreePlan
from behaviours.plan.writing import plan_data
from behaviours.wire.messages import Edit
from runtime.godot.contents import archetype_data, archetype_spec
from runtime.project.project import Project


def compiled_edit(running: Project, documents: dict[str, Document | None]) -> Edit:
    """With each plan that those files bear on, changed or not, since an earlier edit may be on its way.

    Raises `BadInput` if any tree or archetype would no longer build.
    """
    project, report = running.edited(documents), Report()
    edit = Edit({}, {file: msgspec.json.encode(one).decode() for file, one in documents.items()})
    is_of_trees = all(file.startswith(("trees/", "blackboards/")) for file in documents)

    def is_affected(plan: TreePlan | None) -> bool:
        return not is_of_trees or (plan is not None and not plan.sources.keys().isdisjoint(documents))

    for name in project.library.names("trees"):
        if (plan := project.plan(name, report)) and is_affected(plan):
            edit.trees[name] = plan_data(plan, project.functions)
    for name in project.library.names("archetypes"):
        if (spec := archetype_spec(project, name, report)) and is_affected(spec.plan):
            edit.archetypes[name] = archetype_data(project, name, spec)
    report.raise_errors()
    edit.copies = _copies(running.documents, project.documents)
    return edit


def _copies(before: Mapping[str, Document], after: Mapping[str, Document]) -> dict[str, list[str]]:
    holders = defaultdict(list)
    for file, document in after.items():
        if file.startswith("trees/"):
            holders[msgspec.json.encode(document, order="sorted")].append(file)
    return {
        file: others
        for file, document in before.items()
        if file.startswith("trees/")
        if (others := [one for one in holders[msgspec.json.encode(document, order="sorted")] if one != file])
    }
