"""Mistakes in a project's stamps."""

from behaviours.assets.problems import Report, unknown
from levels.stamp import read_stamp
from runtime.names.finding import names_in
from runtime.names.media_names import media_names
from runtime.project.asset_kinds import ASSET_KINDS, STAMP
from runtime.project.project import Project


def lint_stamps(project: Project, report: Report) -> None:
    """An asset that is missing is only a warning, since the rest of the stamp can be placed without it."""
    files = {file for file in project.documents if STAMP.holds(file)}
    for file in sorted(files):
        read_stamp(project.documents[file], file, report, project.overridable)
    if not files:
        return
    # A look may be a path or a built-in figure, and is checked with the other media.
    media = {name.text for name in media_names(project, {file: project.documents[file] for file in files})}
    for text, kinds, _ in names_in(project):
        if text.file not in files or text in media:
            continue
        if len(kinds) == 1 and (kind := ASSET_KINDS.get(next(iter(kinds)))):
            names = project.library.names(kind.folder)
            if text.value and text.value not in names:
                report.warn(text.file, text.place, unknown(kind.noun, text.value, names))
