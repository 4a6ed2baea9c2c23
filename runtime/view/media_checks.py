"""The checks of pictures, looks and tilesets. They load Qt only once there is a picture to check."""

from collections.abc import Mapping

from behaviours.assets.annotations import PICTURES, MediaField
from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Problem, Report, quoted
from behaviours.assets.wording import first_few
from behaviours.projects.archetypes import BUILT_IN_LOOKS
from runtime.lint.media import MediaCheck
from runtime.looks.assets import LOOK
from runtime.names.media_names import media_names
from runtime.project.asset_kinds import LEVEL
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


def _cell_problems(project: Project, documents: Mapping[str, Document]) -> list[Problem]:
    """Of cells that a level uses and its tilesets lack, as when a picture has been made smaller."""
    report = Report()
    for file in (file for file in filter(LEVEL.holds, documents) if "art" in documents[file]):
        level = project.level(asset_name(file), Report())
        if level is None or level.art is None:
            continue
        from runtime.view.pictures import picture_of
        from runtime.view.tileset_cells import cells_of

        for key, tileset in level.art.fields.tilesets.items():
            if tileset.picture and picture_of(project, tileset.picture).fault:
                continue  # That is reported already.
            if lacking := sorted(level.art.numbers.get(key, set()).difference(cells_of(project, tileset))):
                message = f"it has no cell {first_few(lacking)}, which the level uses; a placeholder is drawn"
                report.warn(file, ("art", "tilesets", key), message)
    return report.problems


LINTS = (_look_problems, _cell_problems)
MEDIA_CHECKS = (MediaCheck(PICTURES, _picture_fault),)
