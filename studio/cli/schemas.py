"""`skulk schema` and `skulk nodes`."""

import json
import sys
from contextlib import redirect_stdout

from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.custom.declared import DECLARATIONS, read_declarations
from behaviours.trees.reference import reference_page
from runtime.project.folder import open_project
from runtime.project.project import Project
from runtime.project.schemas import schema_of


def print_schema(kind: str, source: str | None, trust: bool) -> None:
    print(json.dumps(schema_of(kind, _with_all_types(source, trust)), indent=2))


def print_nodes(source: str | None, trust: bool) -> None:
    project = _with_all_types(source, trust)
    print(reference_page(project.catalog, project.functions), end="")


def _with_all_types(source: str | None, trust: bool) -> Project:
    """Raises `BadInput` if any of the project's own types would be left out."""
    if source is None:
        return Project({})
    with redirect_stdout(sys.stderr):  # What its Python prints must not spoil the output.
        project = open_project(source, trust)
    if project.code.awaits_trust:
        raise BadInput(Problem("nodes/", (), "its types are in the project's own Python: pass --trust"))
    report = Report(project.code.problems)
    for file in filter(DECLARATIONS.holds, project.library.broken):
        report.add(*project.library.broken[file])
    for file in filter(DECLARATIONS.holds, project.documents):
        read_declarations(project.documents[file], file, report)
    report.raise_errors()
    return project
