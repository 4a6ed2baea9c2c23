"""A scenario as the debugger runs it."""

from typing import NamedTuple

from behaviours.assets.problems import BadInput, Report
from runtime.project.project import Project
from runtime.scenarios.staging import Stage, read_scenario
from runtime.scenarios.sweeps import swept


class DebugRun(NamedTuple):
    """A scenario to run in the debugger, with the value of any number being swept."""

    name: str
    sweeping: str = ""
    value: float | None = None

    def file_in(self, project: Project) -> str:
        return project.library.file("scenarios", self.name)

    def stage(self, project: Project) -> Stage:
        """It can be watched while it is half written. Raises `BadInput` if it has no world to run in."""
        report = Report()
        if (stage := read_scenario(swept(project, self.sweeping, self.value), self.name, report)) is None:
            raise BadInput(*report.errors)
        return stage
