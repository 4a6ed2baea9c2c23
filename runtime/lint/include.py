"""Checks the `include` list of project.json."""

from collections.abc import Sequence

from behaviours.assets.problems import Report, quoted
from runtime.project import settings
from runtime.project.include_patterns import IncludePattern, parts_of, why_not_includable
from runtime.project.project import Project


def lint_include(project: Project, entries: Sequence[str], report: Report) -> None:
    for index, entry in enumerate(entries):
        cause = why_not_includable(entry)
        if (
            not cause
            and project.folder
            and not IncludePattern(parts_of(entry)).files(project.folder, project.documents)
        ):
            cause = "fits no file in the project; hidden files and links that lead out of it do not count"
        if cause:
            report.error(settings.FILE, ("include", index), f"{quoted(entry)} {cause}")
