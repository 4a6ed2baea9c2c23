"""Places an export's notes by the names on the cards."""

from collections.abc import Iterable

from behaviours.assets.problems import Problem
from runtime.names.naming import Mention
from runtime.project.project import Project
from studio.documents.assets import where


def by_name(project: Project, notes: Iterable[Problem]) -> list[Problem]:
    return [
        Problem(where(project, Mention(one.file, one.place)), (), one.message, one.severity) for one in notes
    ]
