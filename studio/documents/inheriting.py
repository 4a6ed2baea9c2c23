"""An asset that extends others, as one document."""

from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from behaviours.projects.archetypes import merged
from runtime.project.project import Project


def whole_asset(project: Project, folder: str, name: object) -> Document:
    """With all that it inherits, errors and all. It is empty if there is none of that name."""
    whole: Document = {}
    if isinstance(name, str):
        for _, document in project.library.lineage(folder, name, "", (), Report()):
            whole = merged(whole, document)
    return whole
