"""The scenario that is open, as far as it can be read."""

from functools import lru_cache
from typing import Any

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.staging import Stage, read_scenario
from studio.panels.context import Context


def open_scenario(context: Context) -> str:
    """The file of the scenario that is selected, or ""."""
    file = context.selection.subject.file if context.selection.subject else ""
    return file if SCENARIO.holds(file) and file in context.workspace.project.documents else ""


@lru_cache(2)
def staged(project: Project, file: str) -> tuple[Stage | None, Report]:
    report = Report()
    return read_scenario(project, asset_name(file), report), report


def items_of(project: Project, file: str, group: str) -> list[Any]:
    items = project.documents.get(file, {}).get(group)
    return list(items) if isinstance(items, list) else []
