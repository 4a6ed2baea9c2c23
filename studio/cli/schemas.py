"""`skulk schema`."""

import json
import sys
from contextlib import redirect_stdout

from behaviours.assets.problems import BadInput, Problem, Report
from runtime.project.folder import open_project
from runtime.project.schemas import schema_of


def print_schema(kind: str, source: str | None, trust: bool) -> None:
    """Raises `BadInput`, and does not print a schema that lacks what the project's Python adds."""
    project = None
    if source is not None:
        with redirect_stdout(sys.stderr):  # What that Python prints must not spoil the schema.
            project = open_project(source, trust)
        if project.code.awaits_trust:
            raise BadInput(Problem("nodes/", (), "the schema needs the project's own Python: pass --trust"))
        Report(project.code.problems).raise_errors()
    print(json.dumps(schema_of(kind, project), indent=2))
