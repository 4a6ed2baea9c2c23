"""A scenario as the debugger runs it."""

from typing import NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Report
from runtime.project.project import Project
from runtime.scenarios.staging import Stage, read_scenario
from runtime.scenarios.sweeps import swept


class DebugRun(NamedTuple):
    """A scenario to run in the debugger, with the value of any number being swept."""

    name: str
    sweeping: str = ""
    value: float | None = None
    draft: Document | None = None  # The scenario itself, if it is not one of the project's.

    def file_in(self, project: Project) -> str:
        return project.library.file("scenarios", self.name)

    def stage(self, project: Project) -> Stage:
        """It can be watched while it is half written. Raises `BadInput` if it has no world to run in."""
        report = Report()
        if self.draft:
            project = project.edited({self.file_in(project): self.draft})
        if (stage := read_scenario(swept(project, self.sweeping, self.value), self.name, report)) is None:
            raise BadInput(*report.errors)
        return stage
