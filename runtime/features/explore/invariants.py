"""The expectations that a project's scenarios say must hold whatever the player does."""

from typing import NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from behaviours.engine.clock import NEVER
from behaviours.trees.document import members
from runtime.project.project import Project
from runtime.scenarios.assets import level_file_of
from runtime.scenarios.company import Company
from runtime.scenarios.expectations import Expectation
from runtime.scenarios.staging import LoadedLevels, read_scenario


class Invariant(NamedTuple):
    """One of them, with no end to the frames in which it is judged."""

    file: str
    position: int  # Among the file's expectations.
    raw: Document
    expectation: Expectation
    company: Company


def invariants_of(project: Project, level: str) -> list[Invariant]:
    """Raises `BadInput` if a scenario that has one has errors, so that none is passed over in silence."""
    found, report, loaded_levels = [], Report(), LoadedLevels()
    for name in project.library.names("scenarios"):
        document = project.documents.get(file := project.library.file("scenarios", name), {})
        marked = {index: raw for index, raw in members(document, "expect") if raw.get("invariant")}
        if not marked or level_file_of(project, document) != project.library.file("levels", level):
            continue
        stage = read_scenario(project, name, report, loaded_levels)
        report.raise_errors()
        assert stage is not None
        for index, raw in marked.items():
            one = stage.expectations[index]
            endless = one._replace(span=range(one.span.start, NEVER))
            found.append(Invariant(file, index, raw, endless, stage.company))
    return found
