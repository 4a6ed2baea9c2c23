"""The checks of pictures and of looks. They load Qt only once there is a picture to check."""

from collections.abc import Mapping

from behaviours.assets.annotations import PICTURES, MediaField
from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Problem, Report, quoted
from runtime.lint.media import MediaCheck
from runtime.looks.assets import LOOK
from runtime.names.media_names import media_names
from runtime.project.archetypes import BUILT_IN_LOOKS
from runtime.project.media import is_path
from runtime.project.project import Project


def _picture_fault(project: Project, path: str, field: MediaField) -> str:
    from runtime.view.pictures import picture_of

    return picture_of(project, path).fault


def _look_problems(project: Project, documents: Mapping[str, Document]) -> list[Problem]:
    """Of each look's file, and of each sheet that is used as a look."""
    report = Report()
    looks = {name.path for name in media_names(project, documents) if name.field.assets and name.path}
    for file in filter(LOOK.holds, documents):
        if (name := asset_name(file)) in BUILT_IN_LOOKS:
            report.warn(file, (), f"it is never used, since {quoted(name)} is a built-in look; rename it")
        elif is_path(name):
            report.warn(file, (), "it is never used, since a name with a dot is taken for a path; rename it")
        else:
            looks.add(name)
    for look in sorted(looks):
        from runtime.view.own_art import art_named

        art_named(project, look, report=report)
    return report.problems


LINTS = (_look_problems,)
MEDIA_CHECKS = (MediaCheck(PICTURES, _picture_fault),)
