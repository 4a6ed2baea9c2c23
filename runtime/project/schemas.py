"""JSON Schemas of the project's files, derived from the same declarations as everything else."""

from typing import Any

import msgspec

from behaviours.assets.kinds import TREE
from behaviours.assets.problems import BadInput, Problem, unknown
from behaviours.trees.schema import tree_schema
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.project import Project

_STRUCTS = {kind.noun: kind.struct for kind in ASSET_KINDS.values() if kind.struct} | {
    "project": lambda project: project.settings_type
}


def schema_of(kind: str, project: Project | None = None) -> dict[str, Any]:
    """It includes whatever the project's own Python adds."""
    project = project or Project({})
    if kind == TREE.noun:
        return tree_schema(project.catalog)
    if kind not in _STRUCTS:
        raise BadInput(Problem("", (), unknown("kind of file", kind, [TREE.noun, *_STRUCTS])))
    return msgspec.json.schema(_STRUCTS[kind](project))
